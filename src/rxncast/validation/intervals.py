"""90% intervals from out-of-fold errors, apart for known molecules and for each kind of new one."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import pandas as pd

LEVEL = 0.9
FEWEST_MOLECULES = 5  # with fewer, errors say little about the next molecule
_FEWEST_ROWS = 15


@dataclass(frozen=True)
class Width:
    """An interval reaches `multiple` times the model's spread, and `least` at the least."""

    multiple: float
    least: float = 0.0

    @classmethod
    def learn(cls, ratios: np.ndarray, groups: int, deviation: float) -> Width:
        """`ratios` are errors over spreads, from `groups` independent reactions or molecules."""
        if not len(ratios):
            return cls(0.0, _wide(deviation))
        level = min(1.0, LEVEL * (1 + 1 / len(ratios)))
        # Rows of one molecule err together, so few molecules understate the next one's error.
        multiple = np.quantile(np.abs(ratios), level) * np.sqrt(1 + 1 / groups)
        few = groups < FEWEST_MOLECULES or len(ratios) < _FEWEST_ROWS
        return cls(float(multiple), _wide(deviation) if few else 0.0)

    def reach(self, spread: np.ndarray) -> np.ndarray:
        return np.maximum(self.multiple * spread, self.least)


def _wide(deviation: float) -> float:
    """The reach of an interval that knows only how much the outcome varies."""
    return NormalDist().inv_cdf((1 + LEVEL) / 2) * deviation


@dataclass(frozen=True)
class Calibration:
    known: Width
    new: dict[str, Width]  # by column
    deviation: float  # of the measured outcomes
    shape: list[float]  # percentiles 0 to 100 of an error's size over its interval's reach

    def reach(self, spread: np.ndarray, unfamiliar: pd.DataFrame) -> np.ndarray:
        """Half of each row's interval. The spread itself grows with each new molecule."""
        known = self.known.reach(spread)
        reach = np.where(unfamiliar.any(axis=1), 0.0, known)
        for column in unfamiliar:
            # A column that could not be validated gets the widest treatment.
            widest = max(width.multiple for width in [self.known, *self.new.values()])
            width = self.new.get(column, Width(widest, _wide(self.deviation)))
            reach = np.maximum(reach, np.where(unfamiliar[column], width.reach(spread), 0))
        return reach

    def chance_above(self, value: float, mean: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """The probability of an outcome above `value`, from the out-of-fold errors' shape."""
        distance = (mean - value) / np.maximum(reach, 1e-12)
        within = np.interp(np.abs(distance), self.shape, np.linspace(0, 0.99, len(self.shape)))
        return 0.5 + np.sign(distance) * within / 2


def interval(
    mean: np.ndarray, reach: np.ndarray, bounds: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    return (mean - reach).clip(*bounds), (mean + reach).clip(*bounds)
