"""Standard scores that tolerate missing values and far-off molecules."""

from dataclasses import dataclass

import numpy as np

from rxncast.arrays import Array

_FARTHEST = 4.0  # standard deviations


@dataclass(frozen=True)
class Scaling:
    """Features that do not vary in training are dropped, and a missing value scores 0."""

    kept: Array
    centre: Array
    spread: Array

    @classmethod
    def fit(cls, values: np.ndarray) -> Scaling:
        masked = np.ma.masked_invalid(values)
        centre, spread = masked.mean(axis=0).filled(0), masked.std(axis=0).filled(0)
        kept = np.flatnonzero(spread > 1e-6 * np.maximum(np.abs(centre), 1e-3))
        return cls(kept, centre[kept], spread[kept])

    def apply(self, values: np.ndarray) -> np.ndarray:
        scores = (values[:, self.kept] - self.centre) / self.spread
        return np.nan_to_num(scores).clip(-_FARTHEST, _FARTHEST)
