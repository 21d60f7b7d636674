"""How much more a prediction errs on a new plate or paper.

Rows of one batch share reagent lots, hands and choices, and in other folds they vouch for each
other. The next experiment has no such company.
"""

from dataclasses import dataclass

import numpy as np

from rxncast.models.training import Training
from rxncast.validation.folds import held_out_rows
from rxncast.validation.gaps import untested_gaps
from rxncast.validation.intervals import FEWEST_ROWS, LEVEL
from rxncast.validation.ranges import measured_ranges, overshoots


@dataclass(frozen=True)
class Shift:
    """What is added in quadrature to an interval's reach, in the outcome's units."""

    known: float  # for a row of known molecules and labels
    new: float

    @classmethod
    def learn(
        cls, errors: np.ndarray, reach: np.ndarray, has_new_value: np.ndarray, batches: int
    ) -> Shift:
        """The least with which the intervals hold on the rows of so many held-out `batches`."""
        # Rows of one batch err together, so few batches understate the next one's error.
        lacking = errors**2 * (1 + 1 / batches) - reach**2
        known, new = (
            float(np.quantile(each, LEVEL).clip(min=0) ** 0.5) if len(each) >= FEWEST_ROWS else 0.0
            for each in (lacking[~has_new_value], lacking[has_new_value])
        )
        return cls(known, new)

    def added(self, has_new_value: np.ndarray) -> np.ndarray:
        return np.where(has_new_value, self.new, self.known)


def comparable_rows(training: Training, fold: np.ndarray) -> np.ndarray:
    """The held-out rows whose numbers their fold had met. Where each plate has a temperature of
    its own, the error on a new one is not the plate's."""
    comparable = np.zeros(len(fold), dtype=bool)
    for rows in held_out_rows(fold):
        rest, asked = training.inputs[~rows], training.inputs[rows]
        ranges = measured_ranges(rest, training.roles)
        untested = overshoots(ranges, asked).to_numpy().any(axis=1)
        for column in ranges:
            for low, high in untested_gaps(rest[column]):
                untested |= asked[column].between(low, high, inclusive="neither").to_numpy()
        comparable[rows] = ~untested
    return comparable
