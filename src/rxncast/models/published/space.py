"""Padded descriptors as the few, evenly weighted numbers that a learner is given.

A column has hundreds of padded descriptors but only tens of molecules, so all the work is done
once for each molecule, and its descriptors are rotated without loss into fewer columns.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.errors import InputError
from rxncast.features.library import Library
from rxncast.features.mirror import molecule_columns
from rxncast.features.padded import MLD_NAMES, Padded
from rxncast.features.scaling import Scaling
from rxncast.models.published.names import DescriptorSet, LearnerName
from rxncast.models.training import Training

_MOST_AXES = 64  # for each column
_FAINT = 0.03  # an axis with a smaller deviation is stretched no further


@dataclass(frozen=True)
class Block:
    """One column's descriptors, scaled to a total variance of 1 over its training values."""

    scaling: Scaling
    weights: Array
    axes: Array  # (descriptors, rank): orthonormal, by falling variance
    stretch: Array  # of the leading axes, for a learner
    distinct: Array  # one descriptor for each way of ordering the training values

    @classmethod
    def fit(cls, values: np.ndarray, whole_molecule: int) -> Block:
        """The first `whole_molecule` descriptors together weigh as much as all the rest."""
        scaling = Scaling.fit(values)
        part = (scaling.kept >= whole_molecule).astype(int)
        weights = (np.bincount(part)[part] * len(set(part))) ** -0.5
        scores = scaling.apply(values) * weights
        _, singular, axes = np.linalg.svd(scores, full_matrices=False)
        axes = axes[singular > 1e-6]
        # The sign of an axis is arbitrary, and differs between builds of LAPACK.
        axes *= np.where(axes.sum(axis=1, keepdims=True) < 0, -1, 1)
        # Padding puts most variance into molecular size. Going halfway to equal axes, on a log
        # scale, lets a learner also tell molecules of one size apart.
        deviations = singular[: min(len(axes), _MOST_AXES)] / np.sqrt(len(scores))
        stretch = np.hypot(deviations, _FAINT) ** -0.5
        stretch /= np.linalg.norm(stretch * deviations)
        return cls(scaling, weights, axes.T, stretch, _distinct_orders(scores))

    def scores(self, values: np.ndarray) -> np.ndarray:
        return self.scaling.apply(values) * self.weights

    def rotated(self, values: np.ndarray) -> np.ndarray:
        return self.scores(values) @ self.axes

    def evened(self, values: np.ndarray) -> np.ndarray:
        return self.rotated(values)[:, : len(self.stretch)] * self.stretch

    def unrotated(self, values: np.ndarray) -> np.ndarray:
        return self.scores(values)[:, self.distinct]


def _distinct_orders(scores: np.ndarray) -> np.ndarray:
    """A tree can make the same splits with any two descriptors that order the values alike."""
    from scipy.stats import rankdata

    first: dict[bytes, int] = {}
    orders = zip(*(rankdata(s, "dense", axis=0).T for s in (scores, -scores)), strict=True)
    for index, (rising, falling) in enumerate(orders):
        first.setdefault(min(rising.tobytes(), falling.tobytes()), index)
    return np.array(list(first.values()), dtype=int)


@dataclass(frozen=True)
class Space:
    padded: Padded
    blocks: dict[str, Block]

    @classmethod
    def fit(cls, training: Training, descriptors: DescriptorSet) -> Space:
        require_descriptors(training)
        roles = dict(sorted(training.roles.items()))
        padded, blocks = Padded.fit(training.inputs, roles, descriptors), {}
        for column, role in roles.items():
            _, values = padded.levels(training.inputs[column], training.library)
            both = role == "molecule" and descriptors == "mald"
            blocks[column] = Block.fit(values, len(MLD_NAMES) if both else 0)
        return cls(padded, blocks)

    def coordinates(self, inputs: pd.DataFrame, library: Library) -> np.ndarray:
        """Training rows, as far from one another as their full scaled descriptors are."""
        return self._joined(Block.rotated, inputs, library)

    def features(self, learner: LearnerName, inputs: pd.DataFrame, library: Library) -> np.ndarray:
        """What a learner is given. Trees split on one descriptor at a time, so get no rotation."""
        trees = learner in ("adaboost", "forest")
        return self._joined(Block.unrotated if trees else Block.evened, inputs, library)

    def _joined(
        self,
        form: Callable[[Block, np.ndarray], np.ndarray],
        inputs: pd.DataFrame,
        library: Library,
    ) -> np.ndarray:
        # scikit-learn needs one column even if nothing varies in the training rows.
        parts = [np.zeros((len(inputs), 1), np.float32)]
        for column, block in self.blocks.items():
            codes, values = self.padded.levels(inputs[column], library)
            parts.append(form(block, values).astype(np.float32)[codes])
        return np.hstack(parts)


def require_descriptors(training: Training) -> None:
    cells = training.inputs[molecule_columns(training.roles)]
    if not training.library.described and (cells != "").any(axis=None):
        raise InputError(
            "MLD, ALD and MALD are quantum descriptors, so they need an engine: leave out "
            "--engine none."
        )
