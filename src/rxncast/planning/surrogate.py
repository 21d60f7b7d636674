"""What the results so far say about one outcome: an average of Gaussian processes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import linalg
from scipy.special import softmax

from rxncast.features import mirror
from rxncast.models.regression import symmetrised
from rxncast.models.symmetry import Symmetry
from rxncast.models.training import Training
from rxncast.planning.covariance import Kernels
from rxncast.planning.levels import Levels
from rxncast.planning.scale import stretched

LEARNED_FROM = 150  # results; with fewer, kernels are drawn and weighed
MOST_ROWS = 2500  # conditioned on
_KEPT = 8  # of the drawn kernels
_PRIOR_ROWS = 4  # the prior spread counts for as much as this many results
# In shares of the full scale: a screen's mean, and how yields tend to vary.
_USUAL = 0.35
_FOR_TYPICAL, _FOR_WARM = 0.2, 0.05

Prior = Callable[[np.ndarray], np.ndarray]  # from rows' codes to their expected outcomes


class Forecast:
    """The joint belief about some candidates, on the scale of the results that it was given."""

    def __init__(self, surrogate: Surrogate, inputs: pd.DataFrame) -> None:
        self._kernels, self._codes = surrogate.kernels, surrogate.codes_of(inputs)
        self._amplitudes = surrogate.amplitudes / len(surrogate.amplitudes)
        self._explained = surrogate.whitening @ self._kernels.between(surrogate.codes, self._codes)
        # Without a source of chirality the product is racemic, whatever its neighbours gave.
        self._free = np.ones(len(inputs))
        if surrogate.symmetry is not None:
            self._free -= surrogate.symmetry.classify(inputs)[0]
        means = (surrogate.whitened[:, None] @ self._explained)[:, 0]
        self._departures = (means - means.mean(axis=0)) / np.sqrt(len(means))
        left = 1 + self._kernels.offset - np.einsum("kij,kij->kj", self._explained, self._explained)
        variance = self._amplitudes @ left.clip(min=1e-6) + (self._departures**2).sum(axis=0)
        self.mean = self._free * (surrogate.prior(self._codes) + means.mean(axis=0))
        self.variance = self._free * variance
        self.noise = float(self._amplitudes @ self._kernels.noise)

    def covariance(self, rows: np.ndarray) -> np.ndarray:
        """Of shape (`rows`, all candidates), without the noise."""
        left = self._kernels.between(self._codes[:, rows], self._codes)
        left -= self._explained[:, :, rows].transpose(0, 2, 1) @ self._explained
        total = np.tensordot(self._amplitudes, left, axes=1)
        total += self._departures[:, rows].T @ self._departures
        return total * self._free[rows, None] * self._free


@dataclass(frozen=True)
class Surrogate:
    """Arrays are by kernel first. Each kernel has its own signal variance, its amplitude."""

    levels: Levels
    symmetry: Symmetry | None
    oriented_columns: list[str]  # where mirror images give the same outcome
    kernels: Kernels
    codes: np.ndarray  # of the results
    prior: Prior
    amplitudes: np.ndarray
    whitening: np.ndarray  # inverse Cholesky factors of the results' covariance
    whitened: np.ndarray  # the results, less the prior's, times those

    @classmethod
    def fit(cls, training: Training, levels: Levels) -> Surrogate:
        """`training` may have no rows. Its outcomes are `stretched`."""
        random = np.random.default_rng(training.seed)
        symmetry = Symmetry.learn(training) if training.outcome.signed else None
        oriented = []
        if symmetry is None and levels.mirrored:
            oriented = mirror.molecule_columns(training.roles)
        training = symmetrised(training, symmetry) if levels.mirrored else training.sorted()
        codes, (prior, spread) = levels.codes(training.inputs), _expectation(training, levels)
        outcomes = training.outcomes - prior(codes)
        if len(outcomes) >= LEARNED_FROM and len(codes):
            kernels = Kernels.learned(levels, codes, outcomes, training.seed)
        else:
            kernels = Kernels.drawn(levels, random)
        if len(outcomes) > MOST_ROWS:
            rows = _telling_rows(outcomes, random)
            codes, outcomes = codes[:, rows], outcomes[rows]

        count = len(outcomes)
        covariances = kernels.between(codes, codes) + kernels.noise[:, None, None] * np.eye(count)
        roots = np.linalg.cholesky(covariances)
        whitened = np.array([_solve(root, outcomes) for root in roots])
        # The amplitude has an inverse-gamma prior, and is integrated out.
        amplitudes = (_PRIOR_ROWS * spread**2 + (whitened**2).sum(axis=1)) / (_PRIOR_ROWS + count)
        evidence = -np.log(np.einsum("kii->ki", roots)).sum(axis=1)
        evidence -= (_PRIOR_ROWS + count) / 2 * np.log(amplitudes)
        quantiles = (np.arange(kept := min(_KEPT, len(roots))) + 0.5) / kept
        chosen = np.searchsorted(np.cumsum(softmax(evidence)), quantiles)
        whitening = np.array([_solve(root, np.eye(count)) for root in roots[chosen]], np.float32)
        return cls(
            levels,
            symmetry,
            oriented,
            kernels.only(chosen),
            codes,
            prior,
            amplitudes[chosen],
            whitening,
            whitened[chosen].astype(np.float32),
        )

    @property
    def spread(self) -> float:
        """The standard deviation of the outcome over all reactions."""
        return float(np.sqrt(self.amplitudes.mean()))

    def codes_of(self, inputs: pd.DataFrame) -> np.ndarray:
        return self.levels.codes(mirror.oriented(inputs, self.oriented_columns))


def _solve(root: np.ndarray, values: np.ndarray) -> np.ndarray:
    return linalg.solve_triangular(root, values, lower=True, check_finite=False)


def _expectation(training: Training, levels: Levels) -> tuple[Prior, float]:
    """An outcome's mean and spread before any result, where its kind says what is usual."""
    outcome, outcomes = training.outcome, training.outcomes
    if outcome.kind in ("yield", "ee"):
        centre = float(stretched(np.array(_USUAL * outcome.full_scale), outcome))
        spread = outcome.usual_deviation
    elif len(outcomes):
        centre = float(outcomes.mean())
        spread = float(outcomes.std()) if np.ptp(outcomes) else abs(centre) or 1.0
    else:
        centre, spread = 0.0, 1.0
    if outcome.signed:
        centre, spread = 0.0, float(np.hypot(centre, spread))

    def prior(codes: np.ndarray) -> np.ndarray:
        if outcome.kind != "yield":
            return np.full(codes.shape[1], centre)
        lean = _FOR_TYPICAL * levels.typicality(codes) + _FOR_WARM * levels.warmth(codes)
        return centre + outcome.full_scale * lean

    return prior, spread


def _telling_rows(outcomes: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The highest and the lowest results, since one end is the goal, and others at random."""
    order, ends = np.argsort(outcomes, kind="stable"), MOST_ROWS // 10
    between = random.choice(order[ends:-ends], MOST_ROWS - 2 * ends, replace=False)
    return np.concatenate([order[:ends], between, order[-ends:]])
