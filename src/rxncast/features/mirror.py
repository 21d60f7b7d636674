"""Rows and their mirror images."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd

from rxncast.molecules.molecule import Chirality
from rxncast.molecules.substance import Substance
from rxncast.table.reactions import InputRole


@lru_cache(maxsize=65536)
def mirror_key(key: str) -> str:
    return Substance.from_key(key).mirror().key


@lru_cache(maxsize=65536)
def is_unstated(key: str) -> bool:
    return any(m.chirality == Chirality.UNSTATED for m in Substance.from_key(key).molecules)


def is_handed(key: str) -> bool:
    """Whether it differs from its mirror image and says how."""
    return not is_unstated(key) and mirror_key(key) != key


def either_hand(key: str) -> str:
    """One key for both enantiomers.

    With an element unstated, inverting the others gives a diastereomer, which stays distinct.
    """
    return min(key, mirror_key(key)) if is_handed(key) else key


def per_cell(function: Callable[[str], object], cells: pd.Series) -> np.ndarray:
    """Apply `function` once to each distinct cell."""
    codes, values = pd.factorize(cells)
    results = [function(value) for value in values]
    kind = object if results and isinstance(results[0], str) else bool
    return np.array(results, dtype=kind)[codes]


def molecule_columns(roles: dict[str, InputRole]) -> list[str]:
    return [column for column, role in roles.items() if role == "molecule"]


def any_cell(test: Callable[[str], bool], inputs: pd.DataFrame, columns: list[str]) -> np.ndarray:
    found = np.zeros(len(inputs), dtype=bool)
    for column in columns:
        found |= per_cell(test, inputs[column])
    return found


def mirrored(inputs: pd.DataFrame, columns: list[str], rows: np.ndarray) -> pd.DataFrame:
    """`inputs` with the molecules of the masked rows reflected."""
    result = inputs.copy()
    if rows.any():
        for column in columns:
            result.loc[rows, column] = per_cell(mirror_key, inputs.loc[rows, column])
    return result


def turned(inputs: pd.DataFrame, columns: list[str]) -> np.ndarray:
    """The rows to reflect so that a reaction and its mirror image are written alike."""
    turn = np.zeros(len(inputs), dtype=bool)
    undecided = ~any_cell(is_unstated, inputs, columns)
    for column in sorted(columns):
        turn |= undecided & per_cell(lambda key: either_hand(key) != key, inputs[column])
        undecided &= ~per_cell(is_handed, inputs[column])
    return turn


def oriented(inputs: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    return mirrored(inputs, columns, turned(inputs, columns))


def reaction_codes(inputs: pd.DataFrame) -> np.ndarray:
    """One number for each distinct row, whatever the order of rows and columns."""
    return inputs.groupby(sorted(inputs.columns), dropna=False).ngroup().to_numpy()
