"""How alike two reactions' outcomes are: a product over factors, as in the default model.

A handful of results cannot settle how much each column matters. So many plausible kernels are
drawn, for the results to weigh; only a larger table learns its one kernel.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, logit

from rxncast.features.factors import Kind
from rxncast.models.likelihood import JITTER, OFFSET_VARIANCE, learn
from rxncast.planning.levels import Levels
from rxncast.planning.likeness import Likeness

DRAWS = 200
# The median share of an outcome's variance that survives any change in a column of five levels.
_SHARED: dict[Kind, float] = {"molecule": 0.64, "label": 0.64, "number": 0.75, "hand": 0.3}
_FALL = 0.2  # of its logit with the logarithm of the levels: what is screened widely matters more
_OWN = 0.05  # of the rest, the share that belongs to one level alone
_NOISE = 0.02
_OFFSET = 0.5  # the variance of the unknown mean


@dataclass(frozen=True)
class Kernels:
    """Several kernels at once. Variances are relative to the signal's."""

    likenesses: list[Likeness]
    shares: np.ndarray  # (kernels, factors, 3): for all levels, for one level, and by likeness
    noise: np.ndarray
    offset: float

    @classmethod
    def drawn(cls, levels: Levels, random: np.random.Generator) -> Kernels:
        shape = (DRAWS, len(levels.factors))
        medians = logit([_SHARED[encoder.kind] for encoder in levels.encoders])
        medians -= _FALL * np.log([len(likeness) / 5 for likeness in levels.likenesses])
        shared = expit(random.normal(medians, 0.8, shape))
        own = (1 - shared) * expit(random.normal(logit(_OWN), 1.0, shape))
        return cls(
            levels.likenesses,
            np.stack([shared, own, 1 - shared - own], axis=-1),
            _NOISE * random.lognormal(0, 0.7, DRAWS),
            _OFFSET,
        )

    @classmethod
    def learned(cls, levels: Levels, codes: np.ndarray, outcomes: np.ndarray, seed: int) -> Kernels:
        trained = [replace(f, codes=rows) for f, rows in zip(levels.factors, codes, strict=True)]
        found = learn(trained, (outcomes - outcomes.mean()) / (outcomes.std() or 1), seed)
        return cls(
            [Likeness(f, k.between) for f, k in zip(levels.factors, found.kernels, strict=True)],
            np.tile([0.0, 0.0, 1.0], (1, len(codes), 1)),
            np.array([(found.noise + JITTER) / found.amplitude]),
            OFFSET_VARIANCE / found.amplitude,
        )

    def only(self, which: np.ndarray) -> Kernels:
        return replace(self, shares=self.shares[which], noise=self.noise[which])

    def between(self, few: np.ndarray, many: np.ndarray) -> np.ndarray:
        """Of shape (kernels, `few`, `many`), from two arrays of codes."""
        product = np.ones((len(self.noise), few.shape[1], many.shape[1]), dtype=np.float32)
        for index, likeness in enumerate(self.likenesses):
            shared, own, alike = self.shares[:, index].T.astype(np.float32)[:, :, None, None]
            levels, places = np.unique(many[index], return_inverse=True)
            table = alike * likeness.to(few[index])[:, levels]
            table += shared + own * (few[index][:, None] == levels)
            product *= np.take(table, places, axis=2)
        return product + np.float32(self.offset)
