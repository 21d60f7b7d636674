"""Which factors a table has."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.features.factors import Encoder, Factor, Kind
from rxncast.features.library import Library
from rxncast.features.mirror import either_hand, mirror_key, per_cell
from rxncast.table.reactions import InputRole


@dataclass(frozen=True)
class Design:
    """A molecule column gives one factor blind to the mirror and, if needed, one for its hand."""

    encoders: tuple[Encoder, ...]

    @classmethod
    def fit(
        cls, inputs: pd.DataFrame, roles: dict[str, InputRole], library: Library, signed: bool
    ) -> Design:
        factors: list[tuple[str, Kind]] = sorted(roles.items())
        for column, role in sorted(roles.items()):
            if role == "molecule":
                keys = set(inputs[column])
                if signed or len({either_hand(key) for key in keys}) < len(keys):
                    factors.append((column, "hand"))
        encoders = [
            Encoder.fit(column, kind, _cells(inputs[column], kind), library)
            for column, kind in factors
        ]
        # A constant column stays, since a new value in it makes a prediction less sure.
        return cls(tuple(e for e in encoders if e.kind != "hand" or len(e.levels) > 1))

    def encode(self, inputs: pd.DataFrame, library: Library) -> list[Factor]:
        return [e.encode(_cells(inputs[e.column], e.kind), library) for e in self.encoders]

    def trained(self, codes: np.ndarray) -> list[Factor]:
        """The training rows' factors, from their `codes`."""
        return list(map(Encoder.trained, self.encoders, codes, strict=True))


def _cells(cells: pd.Series, kind: Kind) -> pd.Series:
    if kind == "molecule":
        return pd.Series(per_cell(either_hand, cells))
    if kind == "hand":
        return pd.Series(per_cell(lambda key: key if mirror_key(key) != key else "", cells))
    return cells
