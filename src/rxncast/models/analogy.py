"""A new molecule as a weighted mean of its column's training molecules.

A table's many rows tell what each training molecule does, but only its few molecules tell how
structure decides that. So this is learned with one observation for each molecule, its profile of
outcomes, and averaged over many plausible kernels instead of trusting the best one.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg
from scipy.special import softmax

from rxncast.arrays import Array
from rxncast.features.factors import Factor
from rxncast.models.forest import Forest
from rxncast.models.kernels import fixed_similarities, matern, varying_blocks

MOLECULES = range(3, 121)  # with more, the process's own kernel is well determined
_KERNELS, _TREES = 64, 96
_SHARES = (0.1, 0.2, 0.7)  # of those kernels, of the forest and of the process's own kernel
_RELEVANCE = 0.07  # small, so that a kernel is nearly linear and follows a trend
# The share of the differences between molecules that their structures explain.
_EXPLAINED = np.linspace(0.025, 0.975, 20)[:, None, None]


@dataclass(frozen=True)
class Analogy:
    smoothers: Array  # (views, molecules, molecules)
    offset: Array
    explained: float  # the posterior mean of that share
    forest: Forest  # sorts the molecules by their profiles

    @classmethod
    def fit(cls, trained: Factor, profiles: np.ndarray, seed: int) -> Analogy:
        """`profiles` has each training molecule's outcome under the same conditions, one a row."""
        count = len(profiles)
        contrasts = linalg.helmert(count)
        views = _views(trained, trained)
        centred = contrasts @ views @ contrasts.T
        sizes = np.trace(centred, axis1=1, axis2=2) / (count - 1) + 1e-9
        mixes = np.random.default_rng(seed).dirichlet([0.8] + [0.4] * (len(views) - 1), _KERNELS)
        mixes /= sizes
        values, vectors = np.linalg.eigh(np.tensordot(mixes, centred, axes=1))
        variances = _EXPLAINED * values.clip(min=0) + 1 - _EXPLAINED

        patterns, strengths, _ = np.linalg.svd(contrasts @ profiles, full_matrices=False)
        shares = (strengths**2 + 1e-12) / (strengths**2 + 1e-12).sum()
        misfit = np.einsum("ekm,kmp->ekp", 1 / variances, (vectors.mT @ patterns) ** 2)
        likelihood = -np.log(variances).sum(axis=2) - (count - 1) * np.log(misfit) @ shares
        # Each pattern is evidence in proportion to its share, times their effective number.
        belief = softmax(likelihood / 2 / (shares**2).sum())

        gains = (belief[..., None] * _EXPLAINED / variances).sum(axis=0)
        inverses = (vectors * gains[:, None]) @ vectors.mT
        smoothers = contrasts.T @ np.tensordot(mixes.T, inverses, axes=1) @ contrasts
        offset = 1 / count - np.tensordot(views.mean(axis=1), smoothers, axes=2)
        targets = contrasts.T @ (patterns * strengths)[:, :6]
        forest = Forest.grow(np.hstack(trained.blocks), targets, _TREES, seed, max_features=0.12)
        return cls(smoothers, offset, float(belief.sum(axis=1) @ _EXPLAINED.ravel()), forest)

    def similarities(
        self, query: Factor, trained: Factor, by_kernel: np.ndarray, among: np.ndarray
    ) -> np.ndarray:
        """What to give the process in place of its own `by_kernel`. `among` is its kernel between
        the training molecules."""
        means = self.weights(query, trained), _neighbours(self.forest, query, trained)
        return np.tensordot(_SHARES, [*(weights @ among for weights in means), by_kernel], axes=1)

    def weights(self, query: Factor, trained: Factor) -> np.ndarray:
        """Of shape (query levels, training molecules); each row sums to 1."""
        return self.offset + (_views(query, trained) @ self.smoothers).sum(axis=0)


def _neighbours(forest: Forest, query: Factor, trained: Factor) -> np.ndarray:
    """As `Analogy.weights`, but by how often the forest puts two molecules in one leaf."""
    asked, known = (forest.leaves(np.hstack(each.blocks)) for each in (query, trained))
    together = asked[:, None] == known
    return (together / together.sum(axis=1, keepdims=True)).mean(axis=2)


def _views(query: Factor, trained: Factor) -> np.ndarray:
    """Similarity by all descriptors together, by each block of them, and by each fingerprint."""
    pairs = list(zip(varying_blocks(query), varying_blocks(trained), strict=True))
    pairs.insert(0, (np.hstack(query.blocks), np.hstack(trained.blocks)))
    smooth = [
        matern(a, b, np.full(a.shape[1], _RELEVANCE / max(a.shape[1], 1)))[0] for a, b in pairs
    ]
    return np.array(smooth + fixed_similarities(query, trained)[2:])
