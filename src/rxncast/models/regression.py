"""A learner with the physics around it: mirror symmetry and the outcome's bounds."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rxncast.features import mirror
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice, Predictor
from rxncast.models.symmetry import Symmetry
from rxncast.models.training import Estimate, Training
from rxncast.table.outcome import Outcome


@dataclass(frozen=True)
class Regression:
    predictor: Predictor
    outcome: Outcome
    molecule_columns: list[str]
    symmetry: Symmetry | None  # for a signed outcome
    seen: dict[str, list[str]]  # the training values of each molecule and label column

    @classmethod
    def fit(cls, training: Training, choice: ModelChoice) -> Regression:
        columns = mirror.molecule_columns(training.roles)
        seen = {column: sorted(set(training.inputs[column])) for column in training.named_columns}
        symmetry = Symmetry.learn(training) if training.outcome.signed else None
        predictor = choice.fit(symmetrised(training, symmetry))
        return cls(predictor, training.outcome, columns, symmetry, seen)

    def predict(self, inputs: pd.DataFrame, library: Library) -> Estimate:
        if not len(inputs):
            return Estimate(*np.empty((3, 0)))
        if self.symmetry is None:
            inputs = mirror.oriented(inputs, self.molecule_columns)
        mean, spread, novelty = self.predictor.predict(inputs, library)
        if self.symmetry is not None:
            achiral, handed = self.symmetry.classify(inputs)
            if handed.any():
                images = mirror.mirrored(inputs, self.molecule_columns, handed)[handed]
                image = self.predictor.predict(images, library)
                mean[handed] = (mean[handed] - image.mean) / 2
                spread[handed] = (spread[handed] + image.spread) / 2
            mean[achiral] = 0
        return Estimate(mean.clip(*self.outcome.bounds), spread, novelty)

    def unseen(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """For each molecule and label column, whether a row's value is not in the training rows."""
        return pd.DataFrame(
            {column: ~inputs[column].isin(values) for column, values in self.seen.items()},
            index=inputs.index,
            dtype=bool,
        )

    def unfamiliar(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """As `unseen`, but a reaction whose mirror image is made of known molecules is known."""
        unseen = self.unseen(inputs)
        rows = ~mirror.any_cell(mirror.is_unstated, inputs, self.molecule_columns)
        if self.symmetry is not None:
            rows = self.symmetry.classify(inputs)[1]
        image = self.unseen(mirror.mirrored(inputs, self.molecule_columns, rows))
        closer = image.sum(axis=1) < unseen.sum(axis=1)
        unseen.loc[closer] = image.loc[closer]
        return unseen


def symmetrised(training: Training, symmetry: Symmetry | None) -> Training:
    """The rows that a learner is given: mirror images written alike, or added with their sign."""
    inputs, outcomes = training.inputs, training.outcomes
    columns = mirror.molecule_columns(training.roles)
    if symmetry is None:
        return replace(training, inputs=mirror.oriented(inputs, columns)).sorted()
    _, handed = symmetry.classify(inputs)
    images = mirror.mirrored(inputs, columns, handed)[handed]
    return replace(
        training,
        inputs=pd.concat([inputs, images], ignore_index=True),
        outcomes=np.concatenate([outcomes, -outcomes[handed]]),
    ).sorted()
