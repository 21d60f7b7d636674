"""How alike the levels of one factor are."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rxncast.features.factors import Factor, Kind
from rxncast.models.kernels import FactorKernel, varying_blocks

_FINGERPRINT_WEIGHT = 5.0  # against 1 for each block of descriptors
_RELEVANCE = {"molecule": 0.4, "number": 0.3}  # of a block's mean squared difference
_TRIABLE = 15  # molecules of one column, of which a campaign can try every one
_REFERENCES = 128


class Likeness:
    """Each level's similarities are computed when they are first needed."""

    def __init__(self, factor: Factor, between: Callable[[Factor, Factor], np.ndarray]) -> None:
        self.factor, self.between = factor, between
        self._known: dict[int, np.ndarray] = {}

    @classmethod
    def untrained(cls, factor: Factor, kind: Kind) -> Likeness:
        """Before any result, when the descriptors of a block all count alike."""
        blocks = varying_blocks(factor)
        if kind == "molecule":
            blocks = list(map(_drawn_in, blocks))
        weights = [_FINGERPRINT_WEIGHT] * len(factor.fingerprints) + [1.0] * len(blocks)
        mix = np.array([0, not weights, *weights], dtype=float)
        relevances = (np.full(b.shape[1], _RELEVANCE[kind] / b.shape[1]) for b in blocks)
        kernel = FactorKernel(mix / mix.sum(), tuple(relevances))
        return cls(replace(factor, blocks=tuple(blocks)), kernel.between)

    def __len__(self) -> int:
        return len(self.factor.identity)

    def to(self, levels: np.ndarray) -> np.ndarray:
        """Of shape (`levels`, all levels)."""
        if new := sorted(set(levels.tolist()) - self._known.keys()):
            found = self.between(self.factor.levels(new), self.factor)
            self._known.update(zip(new, found.astype(np.float32), strict=True))
        rows = [self._known[level] for level in levels.tolist()]
        return np.array(rows, dtype=np.float32).reshape(len(levels), len(self))

    def typicality(self) -> np.ndarray:
        """How much more like the others each level is than most are.

        It counts only where there are too many to try: there the odd ones, about which least is
        known, would otherwise take every experiment.
        """
        references = np.linspace(0, len(self) - 1, min(len(self), _REFERENCES)).astype(int)
        usual = self.to(references).mean(axis=0)
        return max(0, 1 - _TRIABLE / len(self)) * (usual - usual.mean())


def _drawn_in(block: np.ndarray) -> np.ndarray:
    """Standard scores with far-off molecules pulled in, so that they do not set the scale."""
    squares = (block**2).sum(axis=1, keepdims=True)
    block = block / np.sqrt(squares + squares.mean())
    block = block - block.mean(axis=0)
    return block / np.sqrt((block**2).mean())
