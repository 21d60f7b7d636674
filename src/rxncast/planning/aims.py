"""What counts as better, for one outcome or two.

A result's worth is its outcome turned so that more is better. With two outcomes the best so far
is a front: the results that no other matches in both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr, stdtrit

from rxncast.planning.scale import stretched
from rxncast.table.outcome import Outcome

Direction = Literal["max", "min", "either"]
_SIGNS = {"max": (1,), "min": (-1,), "either": (1, -1)}
# In shares of the full scale. A belief past a bound stands for a result at it, so gains count a
# little further, and candidates can still be ranked once the best result is at the bound.
_FULL, _BEYOND = 0.03, 0.05
_NEARLY_FULL = 0.9
# Surprises are commoner than a normal distribution allows.
_DEGREES_OF_FREEDOM = 5


class Belief(NamedTuple):
    """An outcome for each candidate, before it is clipped to its bounds.

    Gains take it as normal. Chances and intervals, which users rely on, take it as Student's t.
    """

    mean: np.ndarray
    deviation: np.ndarray

    def reach(self, level: float) -> np.ndarray:
        """Half the width of the interval that holds the result with this probability."""
        return stdtrit(_DEGREES_OF_FREEDOM, (1 + level) / 2) * self.deviation


class Top(NamedTuple):
    """How the results so far crowd their upper end. Counts are of different reactions."""

    worth: float = np.inf  # the highest, `stretched`
    ties: int = 1  # gave exactly that
    nearly_full: int = 0  # came close to 100%


@dataclass(frozen=True)
class Aim:
    outcome: Outcome
    direction: Direction = "max"
    top: Top = field(default_factory=Top)

    def worth(self, outcomes: np.ndarray) -> np.ndarray:
        return np.max([sign * outcomes for sign in _SIGNS[self.direction]], axis=0)

    @property
    def ceiling(self) -> float:
        return float(self.worth(np.array(self.outcome.bounds)).max())

    def floor(self, worths: np.ndarray) -> float:
        """The worth of a useless result: no yield, no selectivity, or the worst seen."""
        if self.outcome.signed or (self.outcome.kind != "number" and self.direction == "max"):
            return 0.0
        return float(worths.min() - 0.1 * np.ptp(worths)) if len(worths) else 0.0

    def excess(self, belief: Belief, worth: float) -> np.ndarray:
        """The expected worth above `worth`, counting little above the ceiling."""

        def above(level: float) -> np.ndarray:
            total = np.zeros_like(belief.mean)
            for sign in _SIGNS[self.direction]:
                z = (sign * belief.mean - level) / belief.deviation
                total += z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi)
            return total * belief.deviation

        if np.isinf(self.ceiling):
            return above(worth)
        full, beyond = self.ceiling + self.outcome.full_scale * np.array([_FULL, _BEYOND])
        return above(min(worth, full)) - above(beyond)

    def worse(self, mean: float) -> int:
        """The sign of a change that would make this outcome worth less."""
        return -max(_SIGNS[self.direction], key=lambda sign: sign * mean)

    def chance(self, belief: Belief, worth: float) -> np.ndarray:
        """The probability of a worth above `worth`."""

        def above(level: float) -> np.ndarray:
            leads = np.multiply.outer(_SIGNS[self.direction], belief.mean) - level
            return np.minimum(stdtr(_DEGREES_OF_FREEDOM, leads / belief.deviation).sum(axis=0), 1)

        if worth >= self.ceiling:
            return 0 * belief.mean
        # No reaction gives one enantiomer alone. A yield can be quantitative, but as in the rule
        # of succession, each that stops just short makes that less likely.
        attainable = 0 if self.outcome.kind == "ee" else 1 / (1 + self.top.nearly_full)
        impossible = (1 - attainable) * above(self.ceiling) if self.ceiling else 0
        chance = (above(worth) - impossible) / np.maximum(1 - impossible, 1e-12)
        # Results pile up at the most that an assay reports, such as 99% ee.
        ties = self.top.ties if worth >= self.top.worth else 1
        return chance / (chance + ties * (1 - chance))

    def after(self, outcomes: np.ndarray, reactions: np.ndarray) -> Aim:
        """With the `top` of these results, NaN where missing. `reactions` numbers their inputs."""
        worths = pd.Series(self.worth(outcomes)).groupby(reactions).max().dropna().to_numpy()
        best = worths.max()
        if best <= self.floor(worths):
            return self
        nearly_full = (worths > _NEARLY_FULL * self.ceiling) & (worths < self.ceiling)
        worth = float(stretched(best, self.outcome))
        return replace(self, top=Top(worth, np.sum(worths == best), nearly_full.sum()))


def worths_of(aims: Sequence[Aim], outcomes: np.ndarray) -> np.ndarray:
    """Both arrays are (rows, aims)."""
    return np.column_stack([aim.worth(each) for aim, each in zip(aims, outcomes.T, strict=True)])


def front(worths: np.ndarray) -> np.ndarray:
    """The rows that no other matches in every worth, the best in the first worth last."""
    rows = np.flatnonzero(~np.isnan(worths).any(axis=1))
    rows = rows[np.lexsort(-worths[rows].T[::-1])]
    last = worths[rows, -1]
    return rows[last > np.maximum.accumulate(np.append(-np.inf, last))[:-1]][::-1]


def expected_gain(aims: Sequence[Aim], beliefs: Sequence[Belief], worths: np.ndarray) -> np.ndarray:
    """The expected improvement; for two aims, the expected area added under the front."""
    floors = [aim.floor(each[~np.isnan(each)]) for aim, each in zip(aims, worths.T, strict=True)]
    return _beyond_front(Aim.excess, aims, beliefs, np.maximum(worths, floors), floors)


def chance_of_best(
    aims: Sequence[Aim], beliefs: Sequence[Belief], worths: np.ndarray
) -> np.ndarray:
    """The probability of a result that nothing in `worths` matches in every aim."""
    return _beyond_front(Aim.chance, aims, beliefs, worths, [-np.inf] * len(aims))


def _beyond_front(
    above: Callable[[Aim, Belief, float], np.ndarray],
    aims: Sequence[Aim],
    beliefs: Sequence[Belief],
    worths: np.ndarray,
    floors: list[float],
) -> np.ndarray:
    """Sums over the steps of the front's staircase. Two outcomes are taken as independent."""
    corners = worths[front(worths)]
    if len(aims) == 1:
        return above(aims[0], beliefs[0], corners.max(initial=floors[0]))
    edges = [above(aims[0], beliefs[0], edge) for edge in (floors[0], *corners[:, 0])]
    heights = [above(aims[1], beliefs[1], height) for height in (*corners[:, 1], floors[1])]
    widths = -np.diff(edges, axis=0, append=0)
    return (widths * heights).sum(axis=0)
