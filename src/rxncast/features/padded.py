"""The MALD protocol's descriptors: per molecule (MLD), per atom and padded (ALD), or both."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from rxncast.features.library import Library
from rxncast.features.mirror import either_hand, molecule_columns
from rxncast.molecules.molecule import Molecule
from rxncast.molecules.substance import Substance
from rxncast.table.reactions import InputRole

PaddedKind = Literal["mld", "ald", "mald"]
MLD_NAMES = ("volume", "energy", "homo", "lumo", "dipole")
ALD_NAMES = ("atomic_number", "x", "y", "z", "mulliken", "npa", "nmr")


def molecule_level(molecule: Molecule, library: Library) -> np.ndarray:
    """MLD_NAMES; NaN for a molecule that has no descriptors."""
    descriptors = library[molecule.key].descriptors
    return np.array([getattr(descriptors, name, np.nan) for name in MLD_NAMES])


def atom_level(molecule: Molecule, library: Library) -> np.ndarray:
    """ALD_NAMES for each atom: heavy atoms in canonical order, then hydrogens."""
    d = library[molecule.key].descriptors
    if d is None:
        return np.full((molecule.mol_with_hydrogens.GetNumAtoms(), len(ALD_NAMES)), np.nan)
    reflect = [1, 1, 1 if either_hand(molecule.key) == molecule.key else -1]
    return np.column_stack([d.atomic_numbers, d.conformers[0] * reflect, d.mulliken, d.npa, d.nmr])


@dataclass(frozen=True)
class Padded:
    """Lays rows out as the training table set: a larger new molecule loses its last atoms."""

    kind: PaddedKind
    roles: dict[str, InputRole]
    atoms: dict[str, int]  # of the largest training molecule in each column
    labels: dict[str, list[str]]

    @classmethod
    def fit(cls, inputs: pd.DataFrame, roles: dict[str, InputRole], kind: PaddedKind) -> Padded:
        atoms = {}
        for column in molecule_columns(roles):
            molecules = [
                m for key in set(inputs[column]) for m in Substance.from_key(key).molecules
            ]
            sizes = [molecule.mol_with_hydrogens.GetNumAtoms() for molecule in molecules]
            atoms[column] = 0 if kind == "mld" else max(sizes, default=0)
        labels = {c: sorted(set(inputs[c])) for c, role in roles.items() if role == "label"}
        return cls(kind, roles, atoms, labels)

    def names(self, column: str) -> list[str]:
        if self.roles[column] == "number":
            return [column]
        if self.roles[column] == "label":
            return [f"{column}={label}" for label in self.labels[column]]
        whole = () if self.kind == "ald" else MLD_NAMES
        atoms = [f"atom{n + 1}.{name}" for n in range(self.atoms[column]) for name in ALD_NAMES]
        return [f"{column}.{name}" for name in (*whole, *atoms)]

    def levels(self, cells: pd.Series, library: Library) -> tuple[np.ndarray, np.ndarray]:
        """Each row's level, and each level's values. Padding is 0; what is unknown is NaN."""
        column = str(cells.name)
        codes, levels = pd.factorize(cells, use_na_sentinel=False)
        if self.roles[column] == "number":
            return codes, np.array(levels, dtype=float)[:, None]
        if self.roles[column] == "label":
            return codes, np.equal.outer(list(levels), self.labels[column]).astype(float)
        values = np.zeros((len(levels), len(self.names(column))))
        for row, key in zip(values, levels, strict=True):
            for molecule, share in Substance.from_key(key).parts:
                whole = np.empty(0) if self.kind == "ald" else molecule_level(molecule, library)
                own = np.append(whole, atom_level(molecule, library)[: self.atoms[column]])
                row[: len(own)] += share * own
        return codes, values

    def transform(self, inputs: pd.DataFrame, library: Library) -> np.ndarray:
        columns = (self.levels(inputs[column], library) for column in self.roles)
        return np.hstack([values[codes] for codes, values in columns])
