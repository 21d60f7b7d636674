"""Atomic radii, in Å, by atomic number."""

import numpy as np
from rdkit import Chem
from scipy.spatial.distance import cdist

from rxncast.engines.atoms import Atoms

_TABLE = Chem.GetPeriodicTable()
COVALENT = np.array([_TABLE.GetRcovalent(number) for number in range(119)])
VAN_DER_WAALS = np.array([_TABLE.GetRvdw(number) for number in range(119)])
_BONDED_WITHIN = 1.2  # times the sum of the covalent radii


def apparent_bonds(atoms: Atoms) -> np.ndarray:
    """For each pair of different atoms, whether they are close enough to be bonded."""
    radii = COVALENT[atoms.numbers]
    close = cdist(atoms.positions, atoms.positions) < _BONDED_WITHIN * np.add.outer(radii, radii)
    return close & ~np.eye(len(radii), dtype=bool)
