"""Five of the protocol's learners. scikit-learn trains them; they are kept as plain arrays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from rxncast.arrays import Array
from rxncast.models.forest import Forest

NEIGHBOURS = 5
SVM_PENALTY = 10.0
TREES = 100
BOOSTED_TREES, BOOSTED_DEPTH = 50, 10
_MOST_ROWS = 8192  # that the SVM, AdaBoost or one tree of the forest is given
_CHUNK = 512


def svm_gamma(inputs: np.ndarray) -> float:
    """The kernel of two average rows is 1/e."""
    return 0.5 / (float(inputs.var(axis=0).sum()) or 1.0)


def tree_settings(inputs: np.ndarray) -> dict[str, Any]:
    """Each split chooses among a third of the descriptors, but at least 8 and at most 100."""
    return {"max_features": min(inputs.shape[1], max(8, inputs.shape[1] // 3), 100)}


def some_rows(rows: int, seed: int) -> np.ndarray:
    """All rows, or a sample where a learner would take hours over them."""
    return np.sort(np.random.default_rng(seed).permutation(rows)[:_MOST_ROWS])


def _by_chunks(predict: Callable[[np.ndarray], np.ndarray], inputs: np.ndarray) -> np.ndarray:
    chunks = np.array_split(inputs.astype(float), len(inputs) // _CHUNK + 1)
    return np.concatenate([predict(chunk) for chunk in chunks])


@dataclass(frozen=True)
class Linear:
    """Ridge regression, whose penalty is chosen by leaving out each training row."""

    slopes: Array
    intercept: float
    kind: Literal["linear"] = "linear"

    @classmethod
    def fit(cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int) -> Linear:
        from sklearn.linear_model import RidgeCV

        model = RidgeCV(np.logspace(-3, 3, 13)).fit(inputs.astype(float), outcomes)
        return cls(model.coef_, float(model.intercept_))

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self.slopes + self.intercept


@dataclass(frozen=True)
class Neighbours:
    """Weighted by inverse distance. Screens are full of ties, and all of a tie count."""

    inputs: Array
    outcomes: Array
    kind: Literal["knn"] = "knn"

    @classmethod
    def fit(cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int) -> Neighbours:
        return cls(inputs, outcomes)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        from sklearn.metrics.pairwise import euclidean_distances

        known, last = self.inputs.astype(float), min(NEIGHBOURS, len(self.inputs)) - 1

        def average(chunk: np.ndarray) -> np.ndarray:
            squares = euclidean_distances(chunk, known, squared=True)
            near = squares <= np.partition(squares, last, axis=1)[:, [last]] + 1e-5
            weights = near / np.sqrt(squares + 1e-6)
            return weights @ self.outcomes / weights.sum(axis=1)

        return _by_chunks(average, inputs)


@dataclass(frozen=True)
class SupportVectors:
    """With a Gaussian kernel, on the standardised outcome."""

    vectors: Array
    weights: Array
    intercept: float
    gamma: float
    kind: Literal["svm"] = "svm"

    @classmethod
    def fit(cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int) -> SupportVectors:
        from sklearn.metrics.pairwise import rbf_kernel
        from sklearn.svm import SVR

        centre, scale = outcomes.mean(), outcomes.std() or 1.0
        rows, gamma = some_rows(len(inputs), seed), svm_gamma(inputs)
        kernel = rbf_kernel(inputs[rows].astype(float), gamma=gamma)
        model = SVR(kernel="precomputed", C=SVM_PENALTY, epsilon=0.05, tol=0.01)
        model.fit(kernel, (outcomes[rows] - centre) / scale)
        intercept = float(centre + scale * model.intercept_[0])
        return cls(inputs[rows[model.support_]], scale * model.dual_coef_[0], intercept, gamma)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        from sklearn.metrics.pairwise import rbf_kernel

        if not len(self.vectors):
            return np.full(len(inputs), self.intercept)
        return self.intercept + _by_chunks(
            lambda chunk: rbf_kernel(chunk, self.vectors, self.gamma) @ self.weights, inputs
        )


@dataclass(frozen=True)
class Boosted:
    """AdaBoost.R2, which answers with its trees' weighted median."""

    forest: Forest
    weights: Array
    kind: Literal["adaboost"] = "adaboost"

    @classmethod
    def fit(cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int) -> Boosted:
        from sklearn.ensemble import AdaBoostRegressor
        from sklearn.tree import DecisionTreeRegressor

        tree = DecisionTreeRegressor(max_depth=BOOSTED_DEPTH, **tree_settings(inputs))
        model = AdaBoostRegressor(tree, n_estimators=BOOSTED_TREES, random_state=seed)
        rows = some_rows(len(inputs), seed)
        trees = model.fit(inputs[rows], outcomes[rows]).estimators_
        return cls(Forest.of(trees), model.estimator_weights_[: len(trees)].clip(1e-12))

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        def median(chunk: np.ndarray) -> np.ndarray:
            votes = self.forest.votes(chunk).astype(float)
            return np.quantile(votes, 0.5, axis=1, method="inverted_cdf", weights=self.weights)

        return _by_chunks(median, inputs)


@dataclass(frozen=True)
class Bagged:
    forest: Forest
    kind: Literal["forest"] = "forest"

    @classmethod
    def fit(cls, inputs: np.ndarray, outcomes: np.ndarray, seed: int) -> Bagged:
        from sklearn.ensemble import RandomForestRegressor

        sample = min(len(inputs), _MOST_ROWS)
        model = RandomForestRegressor(
            TREES, max_samples=sample, random_state=seed, **tree_settings(inputs)
        )
        return cls(Forest.of(model.fit(inputs, outcomes).estimators_))

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return _by_chunks(lambda chunk: self.forest.votes(chunk).mean(axis=1, dtype=float), inputs)
