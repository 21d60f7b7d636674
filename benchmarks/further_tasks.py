"""Columns of public tables that no fixed split holds out."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from tables import DATA, Split

from rxncast.table.reactions import Reactions
from rxncast.table.read import ReadOptions, read_table
from rxncast.validation.folds import assign_folds, held_out_rows, molecule_groups

RAW = DATA.parent / "raw"
# These stay a check only for as long as no prediction is tuned on them.
_SCREENS = {
    "bha": ["aryl_halide", "ligand"],
    "smc": ["ligand", "base", "nucleophile", "solvent"],
    "arylation_scope_wang": ["imidazole"],
    "arylation_shields": ["base", "solvent"],
    "ni_suzuki_ligands_doyle": ["boronic_acid"],
    "ni_suzuki_minerva": ["base", "precatalyst"],
}


def reader(path: Path, target: str | None = None, **options: Any) -> Callable[[], Reactions]:
    return lambda: read_table(path, ReadOptions(target, **options))


def nanomole(target: str, sheet: str) -> Callable[[], Reactions]:
    key = RAW / "experiment_2_molecules.csv"
    return reader(RAW / "1259203_Datafiles.xlsx", target, sheet=sheet, molecules=key)


def hydrogenations(start: int) -> Reactions:
    """500 consecutive entries of aho_all, which come from a few papers."""
    table = pd.read_csv(DATA / "aho_all.csv").sort_values("aho_id").dropna(subset="ee_abs")
    return read_table(table.iloc[start : start + 500, :7].assign(ee=table["ee_abs"]))


def minerva_plates() -> Reactions:
    """The table has no plate column, but its rows are six plates of 96, in order."""
    table = pd.read_csv(DATA / "ni_suzuki_minerva.csv")
    return read_table(table.assign(plate=table.index // 96))


TABLES = {
    "nanomole 1": nanomole("96-wp avg", "Data S1- Experiment 1"),
    "nanomole 2": nanomole("Pd/IS", "Data S2- Experiment 2"),
    "deoxyfluorination": reader(RAW / "nielsen_fig1_dataset.pbtxt"),
    "chiral acids": reader(RAW / "chiral_acid_data.csv"),
    "minisci": reader(RAW / "minisci_lit.txt"),
    "nicolit": reader(RAW / "NiCOlit.csv", "analytical_yield"),
    "pd_electro": reader(DATA / "pd_electro_ch_hong.csv", "ee"),
    **{name: reader(DATA / f"{name}.csv") for name in _SCREENS},
    "minerva with plates": minerva_plates,
    "ahr": reader(DATA / "ahr.csv"),
    "alkene transfer": reader(DATA / "alkene_transfer_sunoj.csv"),
    **{f"aho_all from {n}": partial(hydrogenations, n) for n in (0, 1200, 2450, 3700, 4250, 4800)},
}
COLUMNS = {
    "shaping": {
        "nanomole 1": ["Catalyst"],
        "nanomole 2": ["Nucleophile", "Catalyst"],
        "deoxyfluorination": ["alcohol in THF"],
        "chiral acids": ["Acid SMILES"],
        "minisci": ["startingmat_1_smiles", "startingmat_2_smiles"],
        "nicolit": ["substrate", "coupling_partner", "solvent"],
        "pd_electro": ["biaryl", "olefin"],
        **{f"aho_all from {n}": ["ligand", "substrate"] for n in (0, 3700, 4800)},
    },
    # These stay a check only for as long as no setting is chosen on them.
    "untouched": {
        "nanomole 2": ["Base"],
        "ni_suzuki_minerva": ["solvent"],
        "smc": ["electrophile"],
        "alkene transfer": ["reagent"],
        "pd_electro": ["additive"],
        "nicolit": ["reagents"],
        **{f"aho_all from {n}": ["ligand", "substrate"] for n in (1200, 2450, 4250)},
    },
    "screens": {
        **_SCREENS,
        "deoxyfluorination": ["base", "sulfonyl fluoride solution"],
        "nanomole 1": ["Base"],
    },
}
# Screens that are cut down to an optimisation and a scope.
SCOPES = {
    "bha": ["aryl_halide"],
    "smc": ["electrophile", "nucleophile"],
    "arylation_scope_wang": ["aryl_bromide", "imidazole"],
    "nanomole 2": ["Nucleophile"],
    "deoxyfluorination": ["alcohol in THF"],
}
# Tables whose rows run paper by paper, or plate by plate.
IN_ORDER = ["ahr", "nicolit", "ni_suzuki_minerva", "minerva with plates", "pd_electro"]
IN_ORDER += [name for name in TABLES if name.startswith("aho_all")]


def held_out(cells: pd.Series) -> list[np.ndarray]:
    """The test rows of up to five folds, by molecule."""
    return held_out_rows(assign_folds(molecule_groups(cells), 0))


def column_splits(table: str, column: str) -> list[Split]:
    """One of TABLES, split by the molecules of one column."""
    inputs, outcomes = measured(table)
    return [
        Split(f"unseen_{column}_{number}", inputs, outcomes, ~test, test)
        for number, test in enumerate(held_out(inputs[column]))
    ]


def scope_splits(table: str, column: str) -> list[Split]:
    """Up to 90 conditions on one molecule of the column train, and so do its other molecules under
    the best of them. Those molecules' other rows are the test."""
    inputs, outcomes = measured(table)
    conditions, found = inputs.drop(columns=column).astype(str), []
    for seed in range(3):
        good = outcomes[outcomes >= outcomes.quantile(0.7)].sample(random_state=seed).index[0]
        on_model = inputs[column] == inputs[column][good]
        screen = outcomes[on_model].sample(frac=1, random_state=seed)[:90]
        scope = (conditions == conditions.loc[screen.idxmax()]).all(axis=1)
        train = inputs.index.isin(screen.index) | scope.to_numpy()
        test = ~(train | on_model.to_numpy())
        found.append(Split(f"scope_{column}_{seed}", inputs, outcomes, train, test))
    return found


def later_splits(table: str) -> list[Split]:
    """Each of a table's last three sixths is predicted from the rows above it."""
    inputs, outcomes = measured(table)
    reactions = _read(table)
    inputs = inputs.assign(**{c: each[reactions.measured] for c, each in reactions.groups.items()})
    sixth = np.arange(len(inputs)) * 6 // len(inputs)
    return [Split(f"later_{n}", inputs, outcomes, sixth < n, sixth == n) for n in (3, 4, 5)]


@cache
def _read(table: str) -> Reactions:
    return TABLES[table]()


def measured(table: str) -> tuple[pd.DataFrame, pd.Series]:
    reactions = _read(table)
    inputs = reactions.inputs[reactions.measured].reset_index(drop=True)
    outcomes = pd.Series(reactions.outcomes[reactions.measured], name=reactions.schema.outcome.name)
    return inputs, outcomes
