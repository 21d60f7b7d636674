"""How alike two levels of one factor are. Every similarity lies in (0, 1] and is 1 for a level
with itself."""

from dataclasses import dataclass

import numpy as np

from rxncast.arrays import Array
from rxncast.features.factors import Factor


def fixed_similarities(query: Factor, trained: Factor) -> list[np.ndarray]:
    """Those with nothing to learn: a constant, identity, and Tanimoto on each fingerprint."""
    same = (query.identity[:, None] == trained.identity).astype(float)
    return [np.ones_like(same), same, *overlaps(query, trained)]


def overlaps(query: Factor, trained: Factor) -> list[np.ndarray]:
    return list(map(_tanimoto, query.fingerprints, trained.fingerprints, strict=True))


def _tanimoto(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    shared, by_feature = np.empty((len(a), len(b))), np.ascontiguousarray(b.T)
    for row, counts in zip(shared, a, strict=True):
        present = np.flatnonzero(counts)
        row[:] = np.minimum(counts[present, None], by_feature[present]).sum(axis=0)
    union = a.sum(axis=1)[:, None] + b.sum(axis=1) - shared
    return np.divide(shared, union, out=np.ones_like(union), where=union > 1e-9)


def matern(a: np.ndarray, b: np.ndarray, relevance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Matérn 3/2 similarity, and its derivative by the squared distance."""
    a, b = a * np.sqrt(relevance), b * np.sqrt(relevance)
    squared = (a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T
    distance = np.sqrt(3 * squared.clip(min=0))
    decay = np.exp(-distance)
    return (1 + distance) * decay, -1.5 * decay


def varying_blocks(factor: Factor) -> list[np.ndarray]:
    return [block for block in factor.blocks if block.shape[1]]


@dataclass(frozen=True)
class FactorKernel:
    """A weighted mean of the fixed similarities and of one Matérn for each descriptor block."""

    weights: Array
    relevances: tuple[Array, ...]  # each descriptor's weight in the squared distance

    def between(self, query: Factor, trained: Factor) -> np.ndarray:
        blocks = zip(varying_blocks(query), varying_blocks(trained), self.relevances, strict=True)
        parts = fixed_similarities(query, trained) + [matern(*block)[0] for block in blocks]
        return np.tensordot(self.weights, parts, axes=1)
