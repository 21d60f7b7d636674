"""The stereochemistry that a structure must have, and whether it does."""

from dataclasses import dataclass

import numpy as np
from rdkit import Chem

from rxncast.molecules.axes import quartet, series_sign
from rxncast.molecules.centres import TAG_SIGNS, open_centres, set_centres, stated_centres
from rxncast.molecules.drawn_stereo import signed_volumes
from rxncast.molecules.graph import neighbours
from rxncast.molecules.keys import Isomer
from rxncast.molecules.molecule import Molecule

FLAT = 0.2  # Å³; a smaller volume has no hand
_SIDES = {
    Chem.BondStereo.STEREOZ: 1,
    Chem.BondStereo.STEREOCIS: 1,
    Chem.BondStereo.STEREOE: -1,
    Chem.BondStereo.STEREOTRANS: -1,
}


@dataclass(frozen=True)
class Handedness:
    """Sets of four atoms, each with the sign that its volume must have."""

    quartets: np.ndarray
    signs: np.ndarray

    @classmethod
    def of(cls, pairs: list[tuple[tuple[int, ...], int]]) -> Handedness:
        quartets = np.array([atoms for atoms, _ in pairs], dtype=int).reshape(-1, 4)
        return cls(quartets, np.array([sign for _, sign in pairs]))

    def holds(self, positions: np.ndarray) -> bool:
        return bool((self.signs * signed_volumes(positions, self.quartets) > FLAT).all())


class Stereo:
    """What an isomer states. The atoms are those of its graph, with hydrogens appended."""

    def __init__(self, isomer: Isomer) -> None:
        mol = Chem.AddHs(isomer.mol)
        self.elements = Handedness.of(
            [(quartet(isomer.mol, element), sense) for element, sense in isomer.senses.items()]
        )
        self.centres = Handedness.of(
            [
                (around(mol, atom), TAG_SIGNS[mol.GetAtomWithIdx(atom).GetChiralTag()])
                for atom in stated_centres(mol)
            ]
        )
        self._double_bonds = [
            (list(b.GetStereoAtoms()), [b.GetBeginAtomIdx(), b.GetEndAtomIdx()], side)
            for b in mol.GetBonds()
            if (side := _SIDES.get(b.GetStereo()))
        ]

    def holds(self, positions: np.ndarray) -> bool:
        for outer, inner, side in self._double_bonds:
            one, other = positions[outer] - positions[inner]
            axis = positions[inner[1]] - positions[inner[0]]
            if side * (one @ other - (one @ axis) * (other @ axis) / (axis @ axis)) <= 0:
                return False
        return self.elements.holds(positions) and self.centres.holds(positions)


def stereo_matches(molecule: Molecule, positions: np.ndarray) -> bool:
    """Whether `positions`, in Å, have each centre, double bond, axis and plane that is stated."""
    return Stereo(molecule.isomer).holds(positions)


def around(mol: Chem.Mol, atom: int) -> tuple[int, ...]:
    """A centre's four neighbours. The atom itself stands in for a lone pair."""
    return (*neighbours(mol, atom), atom)[:4]


def completed(isomer: Isomer, centres: bool) -> Isomer:
    """With what is unstated chosen alike for any molecule, so that a column is one series.

    An axis is twisted as in (R)-BINOL, a plane is Sp, and, with `centres`, a centre is R.
    """
    mol = Chem.Mol(isomer.mol)
    senses = {
        element: -1 if element.kind == "plane" else series_sign(mol, element)
        for element in isomer.elements.stable
    }
    if centres and (unstated := open_centres(mol)):
        # Where rings meet, not every choice can be built: the energy decides.
        free = [
            atom
            for atom in unstated
            if sum(bond.IsInRing() for bond in mol.GetAtomWithIdx(atom).GetBonds()) < 3
        ]
        set_centres(mol, free or ([] if stated_centres(mol) else unstated[:1]), "R")
    return Isomer(mol, isomer.elements, senses | isomer.senses)
