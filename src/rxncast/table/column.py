"""A column as its distinct texts, so that each is read once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from rdkit import Chem

from rxncast.molecules.text import clean
from rxncast.table.formats.sdf import structure_cell
from rxncast.table.headers import Header
from rxncast.table.write import unguard


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return clean(unguard(cell))
    if isinstance(cell, float):
        # pandas turns a column of whole numbers into floats as soon as one is missing.
        return repr(float(cell)).removesuffix(".0") if cell == cell else ""
    if pd.isna(cell) is True:
        return ""
    if isinstance(cell, timedelta):
        return f"{cell / timedelta(hours=1):.12g} h"
    return structure_cell(cell) if isinstance(cell, Chem.Mol) else str(cell)


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `texts[codes[i]]`."""

    name: str
    texts: list[str]
    codes: np.ndarray
    has_floats: bool = False  # some cells are true numbers, whose point is surely a decimal mark

    @classmethod
    def of(cls, name: str, cells: Sequence[Any]) -> Column:
        index: dict[str, int] = {}
        codes = [
            index.setdefault(cell if isinstance(cell, str) else cell_text(cell), len(index))
            for cell in cells
        ]
        has_floats = any(isinstance(cell, float) and cell % 1 > 0 for cell in cells)
        column = cls(name, list(index), np.array(codes, dtype=int), has_floats)
        return column.rewritten([cell_text(text) for text in index])

    def rewritten(self, texts: Sequence[str], name: str | None = None) -> Column:
        """The column with each of its texts replaced."""
        index: dict[str, int] = {}
        merged = np.array([index.setdefault(text, len(index)) for text in texts], dtype=int)
        return Column(name or self.name, list(index), merged[self.codes], self.has_floats)

    @cached_property
    def header(self) -> Header:
        return Header(self.name)

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of rows that hold each text, without the blank."""
        counts = np.bincount(self.codes, minlength=len(self.texts)).tolist()
        return {text: count for text, count in zip(self.texts, counts, strict=True) if text}

    @property
    def filled(self) -> int:
        return sum(self.counts.values())

    def spread(self, values: Sequence[Any], dtype: type = object) -> np.ndarray:
        """One value for each text, to one for each row."""
        return np.array(values, dtype=dtype)[self.codes]

    def determines(self, other: Column) -> bool:
        """Whether rows that agree here always agree in `other`."""
        return len(np.unique(self.codes * len(other.texts) + other.codes)) == len(self.texts)


def listed(texts: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(repr(text if len(text) <= 40 else f"{text[:39]}…") for text in texts[:most])
    return shown + (f" and {len(texts) - most} more" if len(texts) > most else "")
