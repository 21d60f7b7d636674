"""SMOTE for regression: new rows between measured ones, outcome included."""

from dataclasses import dataclass

import numpy as np

from rxncast.models.published.space import Space
from rxncast.models.training import Training


@dataclass(frozen=True)
class Blend:
    """Each new row lies `share` of the way from the row `start` to the row `end`."""

    start: np.ndarray
    end: np.ndarray
    share: np.ndarray

    @classmethod
    def draw(cls, points: np.ndarray, amount: float, neighbours: int, seed: int) -> Blend:
        """`amount` new rows for each of `points`, each towards one of its nearest `neighbours`."""
        from sklearn.neighbors import NearestNeighbors

        random, rows = np.random.default_rng(seed), len(points)
        nearest = NearestNeighbors(n_neighbors=min(neighbours, rows - 1), algorithm="brute")
        candidates = nearest.fit(points).kneighbors(return_distance=False)
        start = np.resize(random.permutation(rows), round(amount * rows))
        end = candidates[start, random.integers(candidates.shape[1], size=len(start))]
        return cls(start, end, random.random(len(start)))

    @classmethod
    def in_mald_space(cls, training: Training, amount: float, neighbours: int) -> Blend:
        points = Space.fit(training, "mald").coordinates(training.inputs, training.library)
        return cls.draw(points.astype(float), amount, neighbours, training.seed)

    def grow(self, values: np.ndarray) -> np.ndarray:
        """`values`, one for each measured row, followed by those of the new rows."""
        step = (values[self.end] - values[self.start]).T * self.share
        return np.concatenate([values, values[self.start] + step.T], dtype=values.dtype)
