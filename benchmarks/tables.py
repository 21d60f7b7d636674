"""The public tables and their fixed splits, which lie in `shared/data` beside the checkout."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from rxncast.table.read import read_table
from rxncast.validation.folds import NEVER, assign_folds, molecule_groups

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
RESULTS = Path(__file__).resolve().parent / "results"
_OUTCOMES = ["yield", "ee", "ddG"]
# Columns of the yield screens that no fixed split holds out. They stay a check only for as long as
# no setting is chosen on them.
OTHER_COLUMNS = {
    "bha": ["aryl_halide", "ligand"],
    "smc": ["ligand", "base", "nucleophile", "solvent"],
    "arylation_scope_wang": ["imidazole"],
    "arylation_shields": ["base", "solvent"],
    "ni_suzuki_ligands_doyle": ["boronic_acid"],
    "ni_suzuki_minerva": ["base", "precatalyst"],
}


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


def column_splits(table: str, column: str) -> list[Split]:
    """Up to five folds of a yield screen, by the molecules of one column."""
    inputs = pd.read_csv(DATA / f"{table}.csv")
    fold = assign_folds(molecule_groups(read_table(inputs).inputs[column]), 0)
    outcomes = inputs.pop("yield")
    return [
        Split(f"unseen_{column}_{number}", inputs, outcomes, fold != number, fold == number)
        for number in np.unique(fold[fold != NEVER])
    ]
