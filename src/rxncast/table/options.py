"""What the user can say about a table."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from rxncast.table.outcome import Task
from rxncast.table.reactions import Role

type Source = str | os.PathLike[str] | pd.DataFrame
NotDetected = Literal["missing", "zero"]


@dataclass(frozen=True)
class ReadOptions:
    """Columns are named as in the table, in any letter case."""

    target: str | None = None
    ignore: Sequence[str] = ()
    sheet: str | int | None = None  # a name, or a position counted from 1
    molecules: Source | Mapping[str, str] | None = None  # the key from names to structures
    task: Task | None = None
    group: Sequence[str] = ()
    roles: Mapping[str, Role] = field(default_factory=dict)
    nd: NotDetected = "missing"  # "nd" is "not determined" or "not detected"
