"""A Gaussian process whose kernel is the product of one small kernel for each factor."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg

from rxncast.arrays import Array
from rxncast.features.factors import Factor, covering_sample
from rxncast.models.likelihood import JITTER, OFFSET_VARIANCE, Hyperparameters

MOST_ROWS = 4500  # the exact solve is cubic, so a larger table is sampled
_MOST_HALVES = 4096  # bounds the memory of a prediction on a grid
_PROFILE_ROWS = 256
_CHUNK = 256  # rows at a time, to stay in the processor's cache


@dataclass(frozen=True)
class Process:
    """Outcomes are standardised. `trained` always means the training rows' factors, and `among`
    the similarities between their levels."""

    hyperparameters: Hyperparameters
    codes: Array  # (factors, rows): the levels of the rows that it is conditioned on
    weights: Array

    @classmethod
    def fit(
        cls,
        hyperparameters: Hyperparameters,
        trained: list[Factor],
        among: list[np.ndarray],
        outcomes: np.ndarray,
        seed: int,
    ) -> Process:
        rows = covering_sample(trained, MOST_ROWS, seed)
        codes = np.array([factor.codes[rows] for factor in trained], dtype=np.int32)
        root = cls(hyperparameters, codes, np.empty(0)).cholesky(among)
        return cls(hyperparameters, codes, linalg.cho_solve((root, True), outcomes[rows]))

    def cholesky(self, similarities: list[np.ndarray]) -> np.ndarray:
        """The lower factor of the conditioning rows' covariance, noise included."""
        covariance = self._signal(self._tables(similarities), self.codes).astype(float)
        covariance *= self.hyperparameters.amplitude
        covariance += OFFSET_VARIANCE
        covariance.flat[:: len(covariance) + 1] += self.hyperparameters.noise + JITTER
        return linalg.cholesky(covariance.T, lower=True, overwrite_a=True, check_finite=False)

    def predict(self, query: list[Factor], similarities: list[np.ndarray]) -> np.ndarray:
        tables = self._tables(similarities)
        codes = np.array([factor.codes for factor in query])
        few, many = sorted(_halves(codes), key=lambda half: len(half.rows))
        signal = np.empty(codes.shape[1])
        if len(few.rows) <= _MOST_HALVES and len(few.rows) * len(many.rows) <= 30 * len(signal):
            # The rows fill much of a grid, which one matrix product gives far sooner.
            left = self._signal(tables, codes[:, few.rows], few.factors) * self.weights
            grid = [
                self._signal(tables, codes[:, rows], many.factors) @ left.T
                for rows in _chunks(many.rows)
            ]
            signal = np.concatenate(grid)[many.codes, few.codes]
        else:
            for rows in _chunks(np.arange(len(signal))):
                signal[rows] = np.einsum(
                    "ij,j->i", self._signal(tables, codes[:, rows]), self.weights
                )
        return self.hyperparameters.amplitude * signal + OFFSET_VARIANCE * self.weights.sum()

    def profiles(self, among: list[np.ndarray], factor: int, seed: int) -> np.ndarray:
        """Each level's outcome, were it put into the same sample of the training rows."""
        rows = np.random.default_rng(seed).permutation(len(self.weights))[:_PROFILE_ROWS]
        tables = self._tables(among)
        others = [index for index in range(len(tables)) if index != factor]
        return (tables[factor] * self.weights) @ self._signal(tables, self.codes[:, rows], others).T

    def _tables(self, similarities: list[np.ndarray]) -> list[np.ndarray]:
        pairs = zip(similarities, self.codes, strict=True)
        return [
            np.take(similarity.astype(np.float32), codes, axis=1) for similarity, codes in pairs
        ]

    def _signal(
        self, tables: list[np.ndarray], codes: np.ndarray, factors: list[int] | None = None
    ) -> np.ndarray:
        """The product of the factors' similarities, between `codes` and the conditioning rows."""
        product = np.ones((codes.shape[1], self.codes.shape[1]), dtype=np.float32)
        for index in range(len(tables)) if factors is None else factors:
            product *= tables[index][codes[index]]
        return product

    def doubt(
        self, query: list[Factor], similarities: list[np.ndarray], among: list[np.ndarray]
    ) -> np.ndarray:
        """A standard deviation that grows as a row's levels get rarer or further from training.

        It is each level's posterior variance, were its factor the only one: far cheaper than the
        exact variance, and as good for ranking.
        """
        amplitude, noise = self.hyperparameters.amplitude, self.hyperparameters.noise
        explained = np.ones(len(query[0].codes))
        for factor, similarity, own, codes in zip(
            query, similarities, among, self.codes, strict=True
        ):
            rows = np.bincount(codes, minlength=len(own)) + 1e-6
            root = linalg.cholesky(own + np.diag(0.3 / rows), lower=True)
            reduced = linalg.solve_triangular(root, similarity.T, lower=True)
            explained *= (reduced**2).sum(axis=0).clip(max=1)[factor.codes]
        return np.sqrt(noise + amplitude * (1 - explained))


class _Half(NamedTuple):
    factors: list[int]
    rows: np.ndarray  # one row for each combination of these factors' levels
    codes: np.ndarray  # each row's combination


def _halves(codes: np.ndarray) -> list[_Half]:
    """The factors in two groups with about as many combinations each."""
    halves = [_Half([], np.zeros(1, int), np.zeros(codes.shape[1], int))] * 2
    for index in np.argsort(-codes.max(axis=1), kind="stable").tolist():
        smaller, larger = sorted(halves, key=lambda half: len(half.rows))
        joined = smaller.codes * (codes[index].max() + 1) + codes[index]
        _, rows, combinations = np.unique(joined, return_index=True, return_inverse=True)
        halves = [_Half([*smaller.factors, index], rows, combinations), larger]
    return halves


def _chunks(rows: np.ndarray) -> list[np.ndarray]:
    return np.split(rows, range(_CHUNK, len(rows), _CHUNK))
