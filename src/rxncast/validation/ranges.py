"""How far a row's numbers lie outside those that were measured. Folds hardly ever test that."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.table.reactions import InputRole

_LEAST_SPAN = 0.1  # of the values' size: a column that never varied has no span of its own
_ROUNDING = 1e-6  # in spans


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    blank_is_known: bool

    def overshoot(self, values: np.ndarray) -> np.ndarray:
        """In spans of the range. A blank could be anywhere in it, so counts as one."""
        span = max(self.high - self.low, _LEAST_SPAN * abs(self.high)) or 1.0
        spans = np.maximum(self.low - values, values - self.high) / span
        return np.where(np.isnan(values), not self.blank_is_known, spans * (spans > _ROUNDING))


def measured_ranges(inputs: pd.DataFrame, roles: dict[str, InputRole]) -> dict[str, Range]:
    numbers = inputs[[column for column, role in roles.items() if role == "number"]]
    return {
        str(column): Range(
            float(values.min()),
            float(values.max()),
            bool(values.isna().any() or values.nunique() == 1),
        )
        for column, values in numbers.dropna(axis=1, how="all").items()
    }


def overshoots(ranges: dict[str, Range], inputs: pd.DataFrame) -> pd.DataFrame:
    found = {name: each.overshoot(inputs[name].to_numpy(float)) for name, each in ranges.items()}
    return pd.DataFrame(found, index=inputs.index, dtype=float)
