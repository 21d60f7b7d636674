"""The default model: a Gaussian process, trees and, where rows repeat values, networks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.features.design import Design
from rxncast.features.factors import Factor
from rxncast.features.library import Library
from rxncast.models.analogy import MOLECULES, Analogy
from rxncast.models.likelihood import learn
from rxncast.models.networks import Networks
from rxncast.models.novelty import familiar_similarity, novelty
from rxncast.models.process import Process
from rxncast.models.reliance import VIEWS, reliances
from rxncast.models.shares import DENSE, Shares, density, known_shares
from rxncast.models.spread import spread
from rxncast.models.training import Estimate, Training
from rxncast.models.trees import Trees

_MOST_LEVELS = 2048  # of one column, predicted at a time: bounds the memory
# Trust in a new molecule's structure, by the share of its column that structure explains. Where
# that is nearly all of a screen, a mean of several models is a little too timid. A sparse table's
# share is flattered, since most of each profile was filled in from similar molecules.
_SCREEN_TRUST = (0.3, 0.55, 0.75, 0.95), (0.0, 1.0, 1.0, 1.1)
_SPARSE_TRUST = (0.3, 0.7), (0.0, 1.0)
# A process overshoots where two near twins, such as E and Z isomers, behave very differently. Trees
# cannot, so it may stray only this far from them, in standard deviations of the outcome.
_LEEWAY = 0.5


@dataclass(frozen=True)
class Ensemble:
    design: Design
    codes: Array  # (factors, rows) of the training rows
    centre: float
    scale: float
    bounds: tuple[float, float] | None  # of a yield or an ee, standardised
    process: Process
    analogies: tuple[Analogy | None, ...]  # for each factor
    reliances: Array  # for each factor, the shares of the analogy and of each set of trees
    trees: tuple[Trees, ...]  # for the first few VIEWS
    networks: Networks | None
    shares: Shares
    familiar: dict[int, Array]  # for each factor of molecules

    @classmethod
    def fit(cls, training: Training) -> Ensemble:
        library, seed = training.library, training.seed
        design = Design.fit(training.inputs, training.roles, library, training.outcome.signed)
        trained = design.encode(training.inputs, library)
        centre, scale = float(training.outcomes.mean()), float(training.outcomes.std()) or 1.0
        outcomes = (training.outcomes - centre) / scale
        hyperparameters = learn(trained, outcomes, seed)
        among = hyperparameters.similarities(trained, trained)
        process = Process.fit(hyperparameters, trained, among, outcomes, seed)
        molecules = [len(e.levels) if e.kind == "molecule" else 0 for e in design.encoders]
        novel = [
            i
            for i, e in enumerate(design.encoders)
            if molecules[i] and e.column not in training.closed
        ]
        analogies = tuple(
            Analogy.fit(factor, process.profiles(among, index, seed), seed)
            if index in novel and molecules[index] in MOLECULES
            else None
            for index, factor in enumerate(trained)
        )
        sparse = density(design, len(outcomes)) < DENSE
        relied = reliances(trained, outcomes, novel if sparse else [], seed)
        views = VIEWS if sparse else VIEWS[:2]
        if max(molecules) < 2:
            views = VIEWS[:1]
        trees = tuple(Trees.fit(trained, outcomes, view, seed) for view in views)
        shares = known_shares(design, among, len(outcomes))
        wanted = shares.networks > 0 and not training.for_new_molecules
        networks = Networks.fit(trained, among, outcomes, seed) if wanted else None
        codes = np.array([factor.codes for factor in trained], dtype=np.int32)
        low, high = ((bound - centre) / scale for bound in training.outcome.bounds)
        bounds = (low, high) if np.isfinite([low, high]).all() else None
        parts = process, analogies, relied, trees, networks
        familiar = {i: familiar_similarity(trained[i]) for i, n in enumerate(molecules) if n}
        return cls(design, codes, centre, scale, bounds, *parts, shares, familiar)

    def predict(self, inputs: pd.DataFrame, library: Library) -> Estimate:
        distinct = inputs.nunique()
        if distinct.max() <= _MOST_LEVELS:
            return self._predict(self.design.encode(inputs, library))
        estimate = np.empty((3, len(inputs)))
        for rows in np.array_split(np.argsort(pd.factorize(inputs[distinct.idxmax()])[0]), 2):
            estimate[:, rows] = self.predict(inputs.iloc[rows], library)
        return Estimate(*estimate)

    def _predict(self, query: list[Factor]) -> Estimate:
        trained, hyperparameters = self.design.trained(self.codes), self.process.hyperparameters
        similarities = hyperparameters.similarities(query, trained)
        among = hyperparameters.similarities(trained, trained)
        smooth = self.process.predict(query, similarities)
        # The label trees serve new values only.
        votes = np.array([each.predict(query, trained) for each in self.trees[:2]])
        stepped, among_trees = votes.mean(axis=0)
        # A new number lies among or beside known ones, so every part can place it.
        named = [e.kind != "number" for e in self.design.encoders]
        new = _unknown(query)[named].any(axis=0)
        learned = smooth
        if self.networks is not None and not new.all():
            learned = self.networks.predict(query, similarities, among)
        mean = np.dot(self.shares, [learned, smooth, stepped])
        if new.any():
            asked = [factor.rows(new) for factor in query]
            mean[new] = self._of_new(asked, trained, similarities, among, list(votes[:, 0, new]))
        doubt = self.process.doubt(query, similarities, among)
        disagreement = np.hypot(among_trees, smooth - stepped)
        unsure = spread(mean, doubt, disagreement, self.bounds)
        far = [novelty(query[i], trained[i], usual) for i, usual in self.familiar.items()]
        strangest = np.max([*far, np.zeros(len(mean))], axis=0)
        return Estimate(self.centre + self.scale * mean, unsure, strangest)

    def _of_new(
        self,
        query: list[Factor],
        trained: list[Factor],
        similarities: list[np.ndarray],
        among: list[np.ndarray],
        by_trees: list[np.ndarray],
    ) -> np.ndarray:
        """Rows with a new value. With no trust in its structure, a molecule is its column's average
        one in a screen, and a bare label in a sparse table, where that average is poorly known."""
        by_labels = [each.predict(query, trained)[0] for each in self.trees[2:]]
        votes, unknown = np.array(by_trees + by_labels), _unknown(query)
        analogous, average = list(similarities), list(similarities)
        ramp = _SPARSE_TRUST if by_labels else _SCREEN_TRUST
        trust, molecules = np.zeros((2, len(query[0].codes)))
        for index, (asked, analogy) in enumerate(zip(query, self.analogies, strict=True)):
            if analogy is not None and unknown[index].any():
                new, own, by_kernel = asked.identity[:, None] < 0, among[index], similarities[index]
                by_analogy = analogy.similarities(asked, trained[index], by_kernel, own)
                analogous[index] = np.where(new, by_analogy, by_kernel)
                average[index] = np.where(new, own.mean(axis=0), by_kernel)
                trust += unknown[index] * np.interp(analogy.explained, *ramp)
                molecules += unknown[index]
        trust = np.divide(trust, molecules, out=np.ones_like(trust), where=molecules > 0)

        ends = votes.min(axis=0) - _LEEWAY, votes.max(axis=0) + _LEEWAY
        opinions = np.vstack([self.process.predict(query, analogous).clip(*ends), votes])
        # A new label or hand sets the shares only where no molecule is new.
        says = [1 if e.kind == "molecule" else 1e-6 for e in self.design.encoders]
        blend = np.average(opinions, 0, (self.reliances.T[: len(opinions)] * says) @ unknown)
        plain = by_labels[0] if by_labels else self.process.predict(query, average)
        return plain + trust * (blend - plain)


def _unknown(query: list[Factor]) -> np.ndarray:
    """Of shape (factors, rows): whether training lacked the row's value."""
    return np.array([factor.identity[factor.codes] < 0 for factor in query])
