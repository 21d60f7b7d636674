"""Tree ensembles as plain arrays, which any later library version can read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from rxncast.arrays import Array


@dataclass(frozen=True)
class Forest:
    """The nodes of all trees, end to end. A leaf's feature is negative."""

    roots: Array
    features: Array
    thresholds: Array
    children: Array  # (nodes, 2): at or under the threshold, and over it
    values: Array

    @classmethod
    def of(cls, estimators: Sequence[Any]) -> Forest:
        """From fitted scikit-learn regression trees."""
        trees = [estimator.tree_ for estimator in estimators]
        roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
        children = [
            np.column_stack([tree.children_left, tree.children_right]) + root
            for tree, root in zip(trees, roots, strict=True)
        ]
        return cls(
            roots,
            np.concatenate([tree.feature for tree in trees]).astype(np.int32),
            np.concatenate([tree.threshold for tree in trees]),
            np.concatenate(children).astype(np.int32),
            np.concatenate([tree.value[:, 0, 0] for tree in trees]).astype(np.float32),
        )

    @classmethod
    def grow(
        cls,
        inputs: np.ndarray,
        targets: np.ndarray,
        trees: int,
        seed: int,
        taught: np.ndarray | None = None,
        **settings: float,
    ) -> Forest:
        """Extremely randomised trees. On small tables scikit-learn's own ensemble takes longer to
        clone and seed a tree than to grow it.

        `taught`, of shape (trees, rows), marks the rows that each tree may learn from.
        """
        from sklearn import config_context
        from sklearn.tree import ExtraTreeRegressor

        # A constant column, since there may be no other.
        inputs = np.asfortranarray(np.pad(inputs, [(0, 0), (0, 1)]), np.float32)
        random = np.random.RandomState(seed)
        estimators = [ExtraTreeRegressor(random_state=random, **settings) for _ in range(trees)]
        with config_context(skip_parameter_validation=True):
            for index, each in enumerate(estimators):
                weights = None if taught is None else taught[index]
                each.fit(inputs, targets, weights, check_input=False)
        return cls.of(estimators)

    def votes(self, inputs: np.ndarray) -> np.ndarray:
        """Each tree's prediction, of shape (rows, trees)."""
        return self.values[self.leaves(inputs)]

    def leaves(self, inputs: np.ndarray) -> np.ndarray:
        """The node in which each row ends, of shape (rows, trees)."""
        nodes = np.tile(self.roots, len(inputs))
        flat, children = inputs.astype(np.float32, copy=False).ravel(), self.children.ravel()
        starts = np.repeat(np.arange(len(inputs)) * inputs.shape[1], len(self.roots))
        walking = np.flatnonzero(self.features[nodes] >= 0)
        while len(walking):
            here = nodes[walking]
            over = flat[starts[walking] + self.features[here]] > self.thresholds[here]
            nodes[walking] = here = children[2 * here + over]
            walking = walking[self.features[here] >= 0]
        return nodes.reshape(len(inputs), -1)
