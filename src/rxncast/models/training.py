"""What a model learns from, and what it answers."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from rxncast.errors import InputError
from rxncast.features.library import Library
from rxncast.features.mirror import either_hand, molecule_columns, per_cell
from rxncast.table.outcome import Outcome
from rxncast.table.reactions import InputRole

MOST_ROWS = 500_000
MOST_VALUES = 4000  # molecules or labels in one column: kernels grow with their square


@dataclass(frozen=True)
class Training:
    """Measured rows. `inputs` is typed as `Reactions.inputs` is."""

    inputs: pd.DataFrame
    outcomes: np.ndarray
    roles: dict[str, InputRole]
    outcome: Outcome
    library: Library
    seed: int = 0
    # Every row to be predicted has a new molecule, so what serves only known ones is skipped.
    for_new_molecules: bool = False
    # Columns in which no row to be predicted has a new value, so what serves those is skipped.
    closed: frozenset[str] = frozenset()

    @property
    def named_columns(self) -> list[str]:
        """Those of molecules or labels."""
        return [column for column, role in self.roles.items() if role != "number"]

    def check_size(self) -> None:
        """Raise InputError past the limits. Call it before describing the molecules."""
        if len(self.outcomes) > MOST_ROWS:
            raise InputError(
                f"The table has {len(self.outcomes):,} measured rows, and a model learns from at "
                f"most {MOST_ROWS:,}. Split it, or take a sample."
            )
        for column, role in self.roles.items():
            if role != "number" and (count := self.inputs[column].nunique()) > MOST_VALUES:
                raise InputError(
                    f"Column {column!r} has {count:,} different values, and a model learns from at "
                    f"most {MOST_VALUES:,}. Split the table, or leave the column out with --ignore."
                )

    def rows(self, rows: np.ndarray) -> Training:
        inputs = self.inputs.iloc[rows].reset_index(drop=True)
        return replace(self, inputs=inputs, outcomes=self.outcomes[rows])

    def only_for(self, asked: pd.DataFrame) -> Training:
        """Trains sooner, and gives the same predictions for these rows, but for no others."""
        closed = (c for c, cells in self.inputs.items() if asked[c].isin(cells).all())
        new = np.zeros(len(asked), dtype=bool)
        for column in molecule_columns(self.roles):
            known = set(per_cell(either_hand, self.inputs[column]))
            new |= ~pd.Series(per_cell(either_hand, asked[column])).isin(known).to_numpy()
        return replace(self, closed=frozenset(map(str, closed)), for_new_molecules=bool(new.all()))

    def sorted(self) -> Training:
        """In an order that does not depend on the order of the user's rows or columns."""
        codes = [pd.factorize(self.inputs[column], sort=True)[0] for column in sorted(self.roles)]
        return self.rows(np.lexsort([self.outcomes, *codes]))

    def labels_only(self) -> Training:
        """The same rows with each molecule reduced to a name."""
        roles = self.roles.items()
        return replace(self, roles={c: "label" if r == "molecule" else r for c, r in roles})


class Estimate(NamedTuple):
    mean: np.ndarray  # in the outcome's units
    # It only ranks rows, and validation turns it into intervals. It has no unit: a fold's training
    # rows vary least just when its held-out rows surprise most.
    spread: np.ndarray
    novelty: np.ndarray  # of the row's strangest molecule, from 0 to 1
