"""Every value that a campaign's columns can take, described once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from rxncast.features import mirror
from rxncast.features.design import Design
from rxncast.features.factors import Encoder, Factor
from rxncast.features.library import Library
from rxncast.features.scaling import Scaling
from rxncast.planning.likeness import Likeness
from rxncast.table.headers import Header
from rxncast.table.reactions import InputRole


@dataclass(frozen=True)
class Levels:
    """Sites and scales are learned from structures alone, the candidates' among them."""

    values: dict[str, pd.Index]
    encoders: list[Encoder]
    factors: list[Factor]  # those that vary; `codes` follows the column's `values`
    mirrored: bool  # whether each molecule's mirror image is among the values

    @classmethod
    def of(
        cls,
        cells: Mapping[str, pd.Series],
        roles: dict[str, InputRole],
        library: Library,
        signed: bool,
    ) -> Levels:
        values = {column: pd.Index(cells[column]).unique() for column in roles}
        images = {c: values[c].map(mirror.mirror_key) for c in mirror.molecule_columns(roles)}
        mirrored = signed or any(
            (image.isin(values[column]) & (image != values[column])).any()
            for column, image in images.items()
        )
        if mirrored:
            values |= {c: values[c].append(image).unique() for c, image in images.items()}
        rows = max(map(len, values.values()))
        every = pd.DataFrame({c: np.resize(each.to_numpy(), rows) for c, each in values.items()})
        design = Design.fit(every, roles, library, signed)
        pairs = zip(design.encoders, design.encode(every, library), strict=True)
        varied = [(encoder, factor) for encoder, factor in pairs if len(factor.identity) > 1]
        return cls(values, [e for e, _ in varied], [f for _, f in varied], mirrored)

    def codes(self, inputs: pd.DataFrame) -> np.ndarray:
        """Each row's level in each factor, (factors, rows)."""
        codes = np.empty((len(self.factors), len(inputs)), dtype=int)
        for row, encoder, factor in zip(codes, self.encoders, self.factors, strict=True):
            row[:] = factor.codes[self.values[encoder.column].get_indexer(inputs[encoder.column])]
        return codes

    @cached_property
    def likenesses(self) -> list[Likeness]:
        pairs = zip(self.factors, self.encoders, strict=True)
        return [Likeness.untrained(factor, encoder.kind) for factor, encoder in pairs]

    def typicality(self, codes: np.ndarray) -> np.ndarray:
        """For each row, the sum over its molecules: 0 on average, and mostly within ±0.2."""
        total = np.zeros(codes.shape[1])
        for levels, encoder, likeness in zip(codes, self.encoders, self.likenesses, strict=True):
            if encoder.kind == "molecule":
                total += likeness.typicality()[levels]
        return total

    def warmth(self, codes: np.ndarray) -> np.ndarray:
        """The standard score of each row's temperature; 0 where there is none."""
        for levels, encoder in zip(codes, self.encoders, strict=True):
            if encoder.kind == "number" and Header(encoder.column).is_temperature:
                values = np.array(encoder.levels, dtype=float)[:, None]
                return Scaling.fit(values).apply(values).sum(axis=1)[levels]
        return np.zeros(codes.shape[1])
