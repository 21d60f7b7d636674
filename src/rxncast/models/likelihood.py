"""Learn a Gaussian process's kernels by maximising the posterior of their parameters.

Each step uses a random batch of rows, so the cost does not grow with the table.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from rxncast.features.factors import Factor
from rxncast.models.kernels import FactorKernel, fixed_similarities, matern, varying_blocks

OFFSET_VARIANCE = 0.3  # of the unknown mean; outcomes are standardised
JITTER = 1e-3
STEPS = 50
BATCH = 600
_RATE = 0.12


@dataclass(frozen=True)
class Hyperparameters:
    amplitude: float
    noise: float  # both are variances
    kernels: tuple[FactorKernel, ...]

    def similarities(self, query: list[Factor], trained: list[Factor]) -> list[np.ndarray]:
        """For each factor, between the query's levels and the training levels."""
        return list(map(FactorKernel.between, self.kernels, query, trained, strict=True))


class Batch(NamedTuple):
    """For each factor: the rows' levels, a matrix that sums rows by level, and those levels'
    descriptor blocks and fixed similarities."""

    outcomes: np.ndarray
    factors: list[tuple[np.ndarray, sparse.csr_array, list[np.ndarray], list[np.ndarray]]]


class Posterior:
    """Parameters are one vector of logarithms, with independent normal priors."""

    def __init__(self, factors: list[Factor], outcomes: np.ndarray) -> None:
        self.factors, self.outcomes = factors, outcomes.astype(np.float32)
        self.fixed = [list(np.array(fixed_similarities(f, f), np.float32)) for f in factors]
        self.centre, self.deviation = np.array([0.0, -2.5]), np.array([1.0, 1.5])
        self.mixes, self.blocks = [], []
        # With many columns each must matter less, or no two rows would be alike.
        varying = sum(len(factor.identity) > 1 for factor in factors)
        constant = 1 + np.log(max(varying, 4) / 4)
        for factor, fixed in zip(factors, self.fixed, strict=True):
            blocks = varying_blocks(factor)
            self.mixes.append(self._add([constant, -1] + [0] * (len(fixed) + len(blocks) - 2), 1.5))
            self.blocks.append(
                [(self._add([0], 0.7), self._add([0] * b.shape[1], 1.0)) for b in blocks]
            )

    def _add(self, centre: list[float], deviation: float) -> slice:
        start = len(self.centre)
        self.centre = np.append(self.centre, centre)
        self.deviation = np.append(self.deviation, [deviation] * len(centre))
        return slice(start, len(self.centre))

    def unpack(self, logs: np.ndarray) -> Hyperparameters:
        kernels = (
            FactorKernel(
                _shares(logs[mix]),
                tuple(np.exp(logs[scale]) * _shares(logs[shares]) / 2 for scale, shares in blocks),
            )
            for mix, blocks in zip(self.mixes, self.blocks, strict=True)
        )
        return Hyperparameters(float(np.exp(logs[0])), float(np.exp(logs[1])), tuple(kernels))

    def batch(self, rows: np.ndarray) -> Batch:
        factors = []
        for factor, fixed in zip(self.factors, self.fixed, strict=True):
            levels, codes = np.unique(factor.codes[rows], return_inverse=True)
            ones = np.ones(len(rows), np.float32)
            gather = sparse.csc_array((ones, codes, np.arange(len(rows) + 1))).tocsr()
            blocks = [block[levels].astype(np.float32) for block in varying_blocks(factor)]
            factors.append((codes, gather, blocks, [f[np.ix_(levels, levels)] for f in fixed]))
        return Batch(self.outcomes[rows], factors)

    def gradient(self, logs: np.ndarray, batch: Batch) -> np.ndarray:
        """Of the negative log posterior, given only the batch's rows."""
        current = self.unpack(logs)
        signal = np.full((len(batch.outcomes),) * 2, current.amplitude, dtype=np.float32)
        pieces = []
        for (codes, gather, blocks, fixed), kernel in zip(
            batch.factors, current.kernels, strict=True
        ):
            materns = [
                matern(b, b, r.astype(np.float32))
                for b, r in zip(blocks, kernel.relevances, strict=True)
            ]
            parts = np.array(fixed + [m for m, _ in materns])
            mixed = np.tensordot(kernel.weights.astype(np.float32), parts, axes=1)
            signal *= mixed.take(codes, axis=1).take(codes, axis=0)
            pieces.append((gather, blocks, [slope for _, slope in materns], parts, mixed))

        by_covariance = _gradient_by_covariance(signal, current.noise, batch.outcomes)
        by_log_signal = by_covariance * signal
        gradient = np.zeros_like(logs)
        gradient[:2] = by_log_signal.sum(), np.trace(by_covariance) * current.noise
        for index, (gather, blocks, slopes, parts, mixed) in enumerate(pieces):
            kernel = current.kernels[index]
            by_mixed = gather @ (gather @ by_log_signal).T / mixed
            by_weight = np.tensordot(parts, by_mixed, axes=2)
            gradient[self.mixes[index]] = kernel.weights * (by_weight - kernel.weights @ by_weight)
            for number, (scale, shares) in enumerate(self.blocks[index]):
                block, relevance = blocks[number], kernel.relevances[number]
                pulls = by_mixed * slopes[number]
                spread = pulls.sum(axis=1) @ block**2 - (pulls @ block * block).sum(axis=0)
                by_log = 2 * spread * relevance * kernel.weights[number - len(blocks)]
                gradient[scale] = by_log.sum()
                gradient[shares] = by_log - relevance / relevance.sum() * by_log.sum()
        return gradient + (logs - self.centre) / self.deviation**2


def _shares(logs: np.ndarray) -> np.ndarray:
    return (values := np.exp(logs)) / values.sum()


def _gradient_by_covariance(signal: np.ndarray, noise: float, outcomes: np.ndarray) -> np.ndarray:
    covariance = signal + np.float32(OFFSET_VARIANCE)
    covariance.flat[:: len(outcomes) + 1] += noise + JITTER
    root = linalg.cholesky(covariance.T, lower=True, overwrite_a=True, check_finite=False)
    weights = linalg.cho_solve((root, True), outcomes, check_finite=False)
    inverse, _ = linalg.lapack.spotri(root, lower=True, overwrite_c=True)
    gradient = np.add(inverse, inverse.T, order="C")  # LAPACK fills one triangle only
    np.fill_diagonal(gradient, inverse.diagonal())
    gradient -= np.outer(weights, weights)
    gradient /= 2
    return gradient


def learn(factors: list[Factor], outcomes: np.ndarray, seed: int) -> Hyperparameters:
    """Adam from the priors' centres. `outcomes` are standardised."""
    posterior, random = Posterior(factors, outcomes), np.random.default_rng(seed)
    logs = posterior.centre.copy()
    first, second = np.zeros((2, len(logs)))
    for step in range(1, STEPS + 1):
        if step == 1 or len(outcomes) > BATCH:
            batch = posterior.batch(random.permutation(len(outcomes))[:BATCH])
        gradient = posterior.gradient(logs, batch)
        first += 0.2 * (gradient - first)
        second += 0.05 * (gradient**2 - second)
        direction = first / (1 - 0.8**step) / (np.sqrt(second / (1 - 0.95**step)) + 0.01)
        rate = _RATE * min(1, 2 * (STEPS + 1 - step) / STEPS)
        logs -= rate * posterior.deviation.clip(max=1) * direction
    return posterior.unpack(logs)
