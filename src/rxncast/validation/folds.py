"""Which rows are held out together."""

import numpy as np
import pandas as pd

from rxncast.features import mirror
from rxncast.molecules.substance import Substance
from rxncast.table.reactions import InputRole

FOLDS = 5
NEVER = -1  # the fold of rows that always train


def reaction_groups(inputs: pd.DataFrame, roles: dict[str, InputRole]) -> np.ndarray:
    """Replicates share a group, and so do a reaction and its mirror image."""
    columns = mirror.molecule_columns(roles)
    images = mirror.mirrored(inputs, columns, np.ones(len(inputs), dtype=bool))
    codes = mirror.reaction_codes(pd.concat([inputs, images]))
    return codes.reshape(2, -1).min(axis=0)


def molecule_groups(cells: pd.Series) -> np.ndarray:
    """A molecule, its mirror image and its racemate share a group; "" is no group.

    A mixture goes with its main component, so that another ratio is not called a new molecule.
    """
    return mirror.per_cell(_family, cells)


def _family(key: str) -> str:
    parts = Substance.from_key(key).parts
    return max(parts, key=lambda part: part[1])[0].skeleton_key if parts else ""


def assign_folds(groups: np.ndarray, seed: int, folds: int = FOLDS) -> np.ndarray:
    """Each row's fold; all NEVER where there are not two groups to tell apart."""
    from sklearn.model_selection import GroupKFold

    fold = np.full(len(groups), NEVER)
    rows = np.flatnonzero(groups.astype(str) != "")
    codes, distinct = pd.factorize(groups[rows], sort=True)
    if len(distinct) >= 2:
        splitter = GroupKFold(min(folds, len(distinct)), shuffle=True, random_state=seed)
        for number, (_, held_out) in enumerate(splitter.split(rows, groups=codes)):
            fold[rows[held_out]] = number
    return fold


def held_out_rows(fold: np.ndarray) -> list[np.ndarray]:
    """For each fold in turn, which rows it holds out."""
    return [fold == number for number in np.unique(fold[fold != NEVER])]
