"""The public tables and their fixed splits, which lie in `shared/data` beside the checkout."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
RESULTS = Path(__file__).resolve().parent / "results"
_OUTCOMES = ["yield", "ee", "ddG"]


@dataclass(frozen=True)
class Split:
    name: str
    inputs: pd.DataFrame
    outcomes: pd.Series
    train: np.ndarray
    test: np.ndarray


def groups(asked: list[str]) -> pd.DataFrame:
    """The rows of baselines.csv for each TABLE or TABLE:GROUP; all of them if none is asked."""
    every = pd.read_csv(DATA / "baselines.csv")
    names = every["table"] + ":" + every["splits"]
    if unknown := set(asked) - {*names, *every["table"]}:
        raise SystemExit(f"No such group: {', '.join(unknown)}. There are {', '.join(names)}.")
    return every[names.isin(asked) | every["table"].isin(asked)] if asked else every


def splits(table: str, group: str, target: str) -> list[Split]:
    cells = pd.read_csv(DATA / f"{table}.csv")
    inputs = cells.drop(columns=_OUTCOMES, errors="ignore")
    marks = pd.read_csv(DATA / f"{table}.splits.csv", skip_blank_lines=False)
    return [
        Split(name, inputs, cells[target], np.array(mark == "train"), np.array(mark == "test"))
        for name, mark in marks.filter(regex=rf"^{group}_\d+$").items()
    ]
