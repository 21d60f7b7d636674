"""90% intervals from out-of-fold errors, apart for known molecules and for each kind of new one."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
import pandas as pd

from rxncast.models.training import Estimate
from rxncast.table.outcome import Outcome
from rxncast.validation.ranges import Range

LEVEL = 0.9
_NORMAL_REACH = NormalDist().inv_cdf((1 + LEVEL) / 2)
FEWEST_MOLECULES = 5  # with fewer, errors say little about the next molecule
FEWEST_ROWS = 15
_USUAL_SLOPE = 0.07  # the standard deviation of its prior
_FARTHEST = 3.0  # heights beyond this count as it


@dataclass(frozen=True)
class Measured:
    """The outcomes that intervals are calibrated on."""

    centre: float
    deviation: float
    signed: bool  # then only an outcome's size counts, so that mirror images are treated alike
    usual_deviation: float = 0.0  # of this kind of outcome, in other tables

    @classmethod
    def of(cls, outcomes: np.ndarray, outcome: Outcome) -> Measured:
        centre = np.mean(np.abs(outcomes) if outcome.signed else outcomes)
        return cls(float(centre), float(outcomes.std()), outcome.signed, outcome.usual_deviation)

    def heights(self, mean: np.ndarray) -> np.ndarray:
        """How far predictions lie above the usual outcome, in standard deviations."""
        above = (np.abs(mean) if self.signed else mean) - self.centre
        return (above / (self.deviation or 1)).clip(-_FARTHEST, _FARTHEST)

    @property
    def wide(self) -> float:
        """The reach of an interval that knows only how much the outcome varies."""
        return _NORMAL_REACH * self.deviation

    @property
    def shortfall(self) -> float:
        """How much less that is than usual. That a few ligands all fail, or all work, does not show
        that the next one will."""
        return max(_NORMAL_REACH * self.usual_deviation - self.wide, 0.0)

    def least(self, groups: int, rows: int, new: bool) -> float:
        """The least reach of intervals calibrated on so many `rows`, from `groups` independent
        reactions or, for a `new` value, molecules."""
        few = groups < FEWEST_MOLECULES or rows < FEWEST_ROWS
        alike = self.shortfall * (FEWEST_MOLECULES / max(groups, FEWEST_MOLECULES)) ** 2
        return few * self.wide + new * alike


@dataclass(frozen=True)
class Width:
    """An interval reaches the model's spread times `multiple` × exp(`slope` × height), cut to
    `most` and then raised to `least`. Those two are in the outcome's units."""

    multiple: float
    slope: float
    most: float
    least: float = 0.0

    @classmethod
    def learn(
        cls, errors: np.ndarray, spread: np.ndarray, heights: np.ndarray, groups: int
    ) -> Width:
        """From the sizes of `errors` on `groups` independent reactions or molecules."""
        if not len(errors):
            return cls(0.0, 0.0, 0.0)
        ratios = errors / spread
        slope = _slope(ratios, heights, evidence=np.sqrt(groups * len(ratios)))
        level = min(1.0, LEVEL * (1 + 1 / len(ratios)))
        multiple = np.quantile(ratios * np.exp(-slope * heights), level)
        # Rows of one molecule err together, so few molecules understate the next one's error.
        allowance = np.sqrt(1 + 1 / groups)
        # A fold that lacked the only active molecule was sure of itself, and gives a huge multiple.
        # The model of all rows doubts more, so without a limit that surprise would count twice.
        return cls(float(multiple * allowance), slope, float(errors.max() * allowance))

    def reach(
        self, spread: np.ndarray, heights: np.ndarray, new_values: np.ndarray | int = 1
    ) -> np.ndarray:
        """The errors of a row's several `new_values` may add up, so they raise its `most`."""
        scaled = self.multiple * spread * np.exp(self.slope * heights)
        return np.maximum(np.minimum(scaled, self.most * np.sqrt(new_values)), self.least)


def _slope(ratios: np.ndarray, heights: np.ndarray, evidence: float) -> float:
    """One Newton step from 0 on the posterior of a Laplace error's log scale against height."""
    weights = ratios + 1e-12
    centre = np.average(heights, weights=weights)
    curvature = np.average((heights - centre) ** 2, weights=weights)
    return float((centre - heights.mean()) / (curvature + 1 / (evidence * _USUAL_SLOPE**2)))


@dataclass(frozen=True)
class Calibration:
    known: Width
    new: dict[str, Width]  # by column
    measured: Measured
    ranges: dict[str, Range]  # of the numbers
    shape: list[float]  # percentiles 0 to 100 of an error's size over its interval's reach

    def reach(
        self,
        estimate: Estimate,
        unfamiliar: pd.DataFrame,
        overshoots: pd.DataFrame,
        between: np.ndarray | float = 0.0,
    ) -> np.ndarray:
        """Half of each row's interval. The spread itself grows with each new molecule.
        `overshoots` are those of the rows' numbers past `ranges`. `between` is a further reach
        for rows that lie between the measured ones, in the outcome's units."""
        rows = estimate.spread, self.measured.heights(estimate.mean)
        new_values = unfamiliar.to_numpy(int).sum(axis=1)
        reach = np.where(new_values, 0.0, self.known.reach(*rows))
        # A column that could not be validated gets the widest treatment.
        widest = max([self.known, *self.new.values()], key=lambda width: width.multiple)
        for column in unfamiliar:
            width = self.new.get(column, replace(widest, least=self.measured.least(0, 0, new=True)))
            by_column = width.reach(*rows, new_values)
            reach = np.maximum(reach, np.where(unfamiliar[column], by_column, 0))
        # What folds do not test: the outcome is taken to drift by its deviation over one span past
        # the measured numbers, and by as much for a wholly novel molecule.
        untested = overshoots.to_numpy().sum(axis=1) + estimate.novelty**2
        drift = np.hypot(self.measured.deviation * np.sqrt(untested), between)
        reach = np.hypot(reach, drift.clip(max=self.measured.wide))
        return np.maximum(reach, self.measured.shortfall * untested.clip(max=1))

    def chance_above(self, value: float, mean: np.ndarray, reach: np.ndarray) -> np.ndarray:
        """The probability of an outcome above `value`, from the out-of-fold errors' shape."""
        distance = (mean - value) / np.maximum(reach, 1e-12)
        within = np.interp(np.abs(distance), self.shape, np.linspace(0, 0.99, len(self.shape)))
        return 0.5 + np.sign(distance) * within / 2


def interval(
    mean: np.ndarray, reach: np.ndarray, bounds: tuple[float, float]
) -> tuple[np.ndarray, np.ndarray]:
    return (mean - reach).clip(*bounds), (mean + reach).clip(*bounds)
