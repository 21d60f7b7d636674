"""All that the graph says about the structure to build."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem
from scipy.sparse.csgraph import connected_components, shortest_path

from rxncast.geometry.coordination import Centre, find_centres
from rxncast.geometry.spin import unpaired_electrons
from rxncast.geometry.stereo import Stereo
from rxncast.molecules.keys import Isomer
from rxncast.molecules.sandwiches import bound_rings


@dataclass(frozen=True)
class Blueprint:
    isomer: Isomer
    mol: Chem.Mol  # with hydrogens
    numbers: np.ndarray
    charge: int
    unpaired_electrons: int
    centres: list[Centre]
    stereo: Stereo
    drawn: np.ndarray  # bonds that must hold, as a matrix
    bonded: np.ndarray  # these, and the bonds of ligands that were written after a dot
    steps: np.ndarray  # the number of bonds between two atoms
    units: np.ndarray  # by atom, which separate ion or molecule it is in

    @classmethod
    def of(cls, isomer: Isomer, assemble: bool = True) -> Blueprint:
        mol = Chem.AddHs(isomer.mol)
        drawn = Chem.GetAdjacencyMatrix(mol) > 0
        for metal, ring in bound_rings(mol):
            drawn[metal, ring] = drawn[ring, metal] = True
        centres, bonded = find_centres(mol, assemble), drawn.copy()
        for centre in centres:
            for site in centre.sites:
                bonded[centre.atom, site] = bonded[site, centre.atom] = True
        return cls(
            isomer=isomer,
            mol=mol,
            numbers=np.array([atom.GetAtomicNum() for atom in mol.GetAtoms()]),
            charge=Chem.GetFormalCharge(mol),
            unpaired_electrons=unpaired_electrons(mol),
            centres=centres,
            stereo=Stereo(isomer),
            drawn=drawn,
            bonded=bonded,
            steps=shortest_path(bonded, unweighted=True),
            units=connected_components(bonded)[1],
        )

    @property
    def parts(self) -> list[list[int]]:
        return [np.flatnonzero(self.units == unit).tolist() for unit in np.unique(self.units)]
