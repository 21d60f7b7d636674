"""Columns of the yield screens that no fixed split holds out."""

import numpy as np
import pandas as pd
from tables import DATA, Split

from rxncast.table.read import read_table
from rxncast.validation.folds import NEVER, assign_folds, molecule_groups

# These stay a check only for as long as no prediction is tuned on them.
OTHER_COLUMNS = {
    "bha": ["aryl_halide", "ligand"],
    "smc": ["ligand", "base", "nucleophile", "solvent"],
    "arylation_scope_wang": ["imidazole"],
    "arylation_shields": ["base", "solvent"],
    "ni_suzuki_ligands_doyle": ["boronic_acid"],
    "ni_suzuki_minerva": ["base", "precatalyst"],
}


def column_splits(table: str, column: str) -> list[Split]:
    """Up to five folds of a yield screen, by the molecules of one column."""
    inputs = pd.read_csv(DATA / f"{table}.csv")
    fold = assign_folds(molecule_groups(read_table(inputs).inputs[column]), 0)
    outcomes = inputs.pop("yield")
    return [
        Split(f"unseen_{column}_{number}", inputs, outcomes, fold != number, fold == number)
        for number in np.unique(fold[fold != NEVER])
    ]
