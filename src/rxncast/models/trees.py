"""Extremely randomised trees on a design's factors."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from rxncast.arrays import Array
from rxncast.features.factors import Factor, by_row, covering_sample
from rxncast.models.forest import Forest

# What the trees see of a molecule besides its name.
View = Literal["descriptors", "substructures", "labels"]
# The share of the inputs that each split tries.
TRIED: dict[View, float] = {"descriptors": 0.12, "substructures": 0.3, "labels": 0.3}
_TREES = 48
_MOST_ROWS = 10_000
_MOST_LABELS = 64  # only a factor's commonest levels get a column of their own
_MOST_BITS = 512
_CHUNK = 4096


@dataclass(frozen=True)
class Trees:
    view: View
    columns: tuple[Array, ...]  # of each factor's `_level_values`, those that are used
    forest: Forest

    @classmethod
    def fit(cls, trained: list[Factor], outcomes: np.ndarray, view: View, seed: int) -> Trees:
        rows = covering_sample(trained, _MOST_ROWS, seed)
        columns, inputs = seen_in(view, trained, rows)
        tried, leaf = TRIED[view], 1 + len(rows) // 1000
        forest = Forest.grow(
            inputs, outcomes[rows], _TREES, seed, max_features=tried, min_samples_leaf=leaf
        )
        return cls(view, columns, forest)

    def predict(self, query: list[Factor], trained: list[Factor]) -> tuple[np.ndarray, np.ndarray]:
        """The trees' mean and standard deviation."""
        tables = [
            _level_values(asked, known, self.view)[:, columns]
            for asked, known, columns in zip(query, trained, self.columns, strict=True)
        ]
        results = []
        for start in range(0, len(query[0].codes), _CHUNK):
            inputs = by_row(tables, query, slice(start, start + _CHUNK))
            votes = self.forest.votes(inputs).astype(float)
            results.append([votes.mean(axis=1), votes.std(axis=1)])
        mean, deviation = np.hstack(results)
        return mean, deviation


def seen_in(
    view: View, trained: list[Factor], rows: np.ndarray
) -> tuple[tuple[np.ndarray, ...], np.ndarray]:
    """`Trees.columns`, and those columns side by side for some training rows."""
    values = [_level_values(factor, factor, view) for factor in trained]
    columns = tuple(
        _distinct_columns(each[np.unique(factor.codes)])
        for each, factor in zip(values, trained, strict=True)
    )
    tables = [each[:, used] for each, used in zip(values, columns, strict=True)]
    return columns, by_row(tables, trained, rows)


def _distinct_columns(values: np.ndarray) -> np.ndarray:
    """The first of each that varies. Dozens of substructures can mark the same few molecules, and
    would crowd out the rest."""
    first = {values[:, index].tobytes(): index for index in np.flatnonzero(np.ptp(values, 0))[::-1]}
    return np.sort(np.fromiter(first.values(), int))


def _level_values(factor: Factor, trained: Factor, view: View) -> np.ndarray:
    commonest = np.argsort(-np.bincount(trained.codes), kind="stable")[:_MOST_LABELS]
    values = factor.blocks
    if factor.fingerprints and view == "labels":
        values = ()
    elif factor.fingerprints and (view == "substructures" or not values):
        values = (factor.fingerprints[0][:, :-1][:, :_MOST_BITS],)
    return np.hstack([*values, factor.identity[:, None] == commonest], dtype=np.float32)
