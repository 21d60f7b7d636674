"""A suggested batch, with what is expected of each reaction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rxncast.explanation.nearest import differences, nearest_rows
from rxncast.features.library import Library
from rxncast.planning.aims import Aim, Belief, chance_of_best, front, worths_of
from rxncast.planning.scale import stretched, unstretched
from rxncast.table.reactions import Schema
from rxncast.validation.folds import reaction_groups
from rxncast.validation.intervals import LEVEL, interval
from rxncast.workflows import columns
from rxncast.workflows.suggest_reading import Rows

_LEAST_EE_GAIN = 0.005  # of the full scale; an ee is seldom recorded more finely


@dataclass(frozen=True, repr=False, eq=False)
class Plan:
    """Made by `rxncast.plan`. `table` is what `rxncast.suggest` returns."""

    aims: list[Aim]
    exploring: bool
    cells: pd.DataFrame  # of the batch, under the table's own headers
    inputs: pd.DataFrame
    beliefs: list[Belief]  # for each aim, `stretched` and with the noise; NaN before any result
    measured: Rows
    outcomes: np.ndarray  # (measured, aims)
    rivals: np.ndarray  # the positions in `measured` among which the best so far is found
    pending: int
    candidates: int  # before exclusions and repeats are taken out
    schema: Schema
    display_names: dict[str, dict[str, str]]
    library: Library
    seed: int

    def __repr__(self) -> str:
        return repr(self.table)

    @property
    def best(self) -> np.ndarray:
        """Positions in `measured`: the best result or, for two aims, those that none matches."""
        return self.rivals[front(worths_of(self.aims, self.outcomes[self.rivals]))]

    @cached_property
    def nearest(self) -> np.ndarray:
        """For each suggestion, a position in `measured`; empty before the first result."""
        if not len(self.outcomes):
            return np.empty(0, dtype=int)
        return nearest_rows(self.inputs, self.measured.inputs, self.schema.inputs)[:, 0]

    @property
    def changes(self) -> pd.DataFrame:
        """Whether each input differs from that of the nearest measured reaction."""
        return differences(self.inputs, self.measured.inputs.iloc[self.nearest])

    @cached_property
    def chance(self) -> np.ndarray:
        if not len(self.best):
            return np.full(len(self.inputs), np.nan)
        worths = worths_of(self.aims, self.outcomes[self.best])
        reactions, aims = reaction_groups(self.measured.inputs, self.schema.inputs), []
        for aim, column, results in zip(self.aims, worths.T, self.outcomes.T, strict=True):
            step = _LEAST_EE_GAIN * aim.outcome.full_scale * (aim.outcome.kind == "ee")
            column[:] = stretched(column + step, aim.outcome)
            aims.append(aim.after(results, reactions))
        return chance_of_best(aims, self.beliefs, worths)

    @property
    def predictions(self) -> list[np.ndarray]:
        """For each aim, (3, batch): the prediction, and the ends of its 90% interval."""
        found = []
        for aim, belief in zip(self.aims, self.beliefs, strict=True):
            bounds = aim.outcome.bounds
            values = [
                belief.mean.clip(*bounds),
                *interval(belief.mean, belief.reach(LEVEL), bounds),
            ]
            found.append(_rounded(unstretched(np.array(values), aim.outcome)))
        return found

    @cached_property
    def table(self) -> pd.DataFrame:
        added: dict[str, Any] = {}
        for place, (aim, values) in enumerate(zip(self.aims, self.predictions, strict=True)):
            stem = f"predicted_{aim.outcome.name}"
            names = (
                (stem, f"{stem}_lower", f"{stem}_upper")
                if place
                else ("predicted", "lower", "upper")
            )
            added |= zip(names, values, strict=True)
        added["chance_of_best"] = self.chance.round(3)
        started = len(self.nearest) > 0
        added["nearest_row"] = self.measured.numbers[self.nearest] if started else np.nan
        for aim, values in zip(self.aims, self.outcomes.T, strict=True):
            added[f"nearest_{aim.outcome.name}"] = values[self.nearest] if started else np.nan
        added["nearest_differs"] = columns.listed(self.changes) if started else ""
        unseen = {
            column: ~self.inputs[column].isin(self.measured.inputs[column])
            for column, role in self.schema.inputs.items()
            if role != "number"
        }
        added["unseen"] = columns.listed(pd.DataFrame(unseen, index=self.inputs.index))
        added["caution"] = columns.without_descriptors(self.inputs, self.schema, self.library)
        return self.cells.assign(**added)


def _rounded(values: np.ndarray) -> np.ndarray:
    """To three figures of the largest, which is already more than is known."""
    largest = np.nan_to_num(np.abs(values)).max() or 1
    return values.round(2 - int(np.floor(np.log10(largest * 0.999)))) + 0
