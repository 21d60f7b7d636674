"""The default model's networks. They read each level as its coordinates in the process's kernel."""

from dataclasses import dataclass, replace

import numpy as np

from rxncast.arrays import Array
from rxncast.features.factors import Factor, by_row
from rxncast.models.feed_forward import FeedForward, Plan

_COORDINATES = 32  # for each factor
_PLAIN = Plan(members=2, hidden=(96, 96, 96), dropout=0.1, epochs=150, decay=0.05)
_GATED = replace(
    _PLAIN,
    hidden=(48,) * 4,
    dropout=0.05,
    epochs=110,
    decay=0.3,
    batch=256,
    margin=0.06,
    gated=True,
)
# The two kinds err differently, so their mean beats either. A small table needs more restraint.
_LARGE, _SMALL = (_PLAIN, _GATED), (replace(_PLAIN, decay=0.2), _GATED)
_LARGE_FROM = 1000  # rows
_CHUNK = 8192


@dataclass(frozen=True)
class Networks:
    """`among` compares each factor's training levels, and `similarities` the query's with them."""

    projections: tuple[Array, ...]
    kinds: tuple[FeedForward, ...]

    @classmethod
    def fit(
        cls, trained: list[Factor], among: list[np.ndarray], outcomes: np.ndarray, seed: int
    ) -> Networks:
        projections = tuple(map(_projection, among))
        inputs = by_row(_coordinates(among, among, projections), trained, slice(None))
        plans = _LARGE if len(outcomes) >= _LARGE_FROM else _SMALL
        return cls(projections, tuple(FeedForward.fit(inputs, outcomes, seed, p) for p in plans))

    def predict(
        self, query: list[Factor], similarities: list[np.ndarray], among: list[np.ndarray]
    ) -> np.ndarray:
        tables = _coordinates(similarities, among, self.projections)
        starts = range(0, len(query[0].codes), _CHUNK)
        chunks = (by_row(tables, query, slice(start, start + _CHUNK)) for start in starts)
        return np.concatenate([np.mean([k.predict(c) for k in self.kinds], axis=0) for c in chunks])


def _projection(among: np.ndarray) -> np.ndarray:
    """Kernel principal components of a factor's levels, scaled to unit total variance."""
    centring = np.eye(len(among)) - 1 / len(among)
    values, vectors = np.linalg.eigh(centring @ among @ centring)
    kept = np.flatnonzero(values > 1e-8)[-_COORDINATES:]
    return vectors[:, kept] / np.sqrt(values[kept] * values[kept].sum() / len(among))


def _coordinates(
    similarities: list[np.ndarray], among: list[np.ndarray], projections: tuple[np.ndarray, ...]
) -> list[np.ndarray]:
    parts = zip(similarities, among, projections, strict=True)
    return [((s - a.mean(axis=0)) @ p).astype(np.float32) for s, a, p in parts]
