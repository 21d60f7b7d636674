"""Axes and planes that a drawing states: by wedges, by @ marks that RDKit drops, or in 3D."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from rdkit import Chem

from rxncast.errors import InputError
from rxncast.molecules.axes import Element, Elements, quartet
from rxncast.molecules.centres import TAG_SIGNS, tagged_atoms
from rxncast.molecules.graph import neighbours

_ORIGIN = "_drawnAs"
_TWISTS = {Chem.BondStereo.STEREOATROPCW: 1, Chem.BondStereo.STEREOATROPCCW: -1}
_IMPLICIT = -1


def signed_volumes(positions: np.ndarray, quartets: np.ndarray) -> np.ndarray:
    """det(b - a, c - a, d - a) for each row of four atoms, in Å³."""
    corners = positions[quartets]
    edges = corners[:, 1:] - corners[:, :1]
    return np.linalg.det(edges)


class DrawnStereo:
    """Make it before standardising, and ask it after. It takes the wedged axes off `drawn`."""

    def __init__(self, drawn: Chem.Mol, wedges: bool) -> None:
        self._tags: dict[int, tuple[list[int], int]] = {}
        self._twists: dict[frozenset[int], tuple[set[int], int]] = {}
        for index in tagged_atoms(drawn):
            atom = drawn.GetAtomWithIdx(index)
            if atom.GetDegree() == 2 and atom.GetAtomicNum() == 6 and not atom.GetNumExplicitHs():
                raise InputError("@ on an allene cannot be read; put (R)- or (S)- in front instead")
            if sign := TAG_SIGNS.get(atom.GetChiralTag()):
                self._tags[index] = [*neighbours(drawn, index), _IMPLICIT][:4], sign
        for bond in drawn.GetBonds() if wedges else ():
            if sign := _TWISTS.get(bond.GetStereo()):
                ends = frozenset((bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()))
                # RDKit's twist is that between each end's lowest-numbered neighbour.
                self._twists[ends] = {min(set(neighbours(drawn, end)) - ends) for end in ends}, sign
                bond.SetStereo(Chem.BondStereo.STEREONONE)
        if self._tags or self._twists:
            for index in range(drawn.GetNumAtoms()):
                drawn.GetAtomWithIdx(index).SetIntProp(_ORIGIN, index)

    def senses(self, mol: Chem.Mol, elements: Elements) -> dict[Element, int]:
        found = {}
        if mol.GetNumConformers() and mol.GetConformer().Is3D():
            for element in elements.stable:
                atoms = np.array([quartet(mol, element)])
                volume = signed_volumes(mol.GetConformer().GetPositions(), atoms)[0]
                found[element] = int(np.sign(volume)) if abs(volume) > 0.3 else 0
        if self._tags or self._twists:
            for element in elements.axes + elements.planes:
                found[element] = self._sense(mol, element) or found.get(element, 0)
        return {element: sense for element, sense in found.items() if sense}

    def _sense(self, mol: Chem.Mol, element: Element) -> int:
        def origins(atoms: Sequence[int]) -> list[int]:
            return [mol.GetAtomWithIdx(atom).GetIntProp(_ORIGIN) for atom in atoms]

        core = origins(element.core)
        if frozenset(core) in self._twists:
            references, twist = self._twists[frozenset(core)]
            return -twist * (-1) ** len(references - set(origins(quartet(mol, element))))
        if element.kind == "spiro" and core[0] in self._tags:
            around, sign = self._tags[core[0]]
            return sign * _parity(around, origins(quartet(mol, element)))
        if element.kind == "plane" and self._tags.keys() & set(core):
            return self._face(core, origins(quartet(mol, element)))
        return 0

    def _face(self, ring: list[int], atoms: list[int]) -> int:
        """An @ on a ring carbon that is bonded to the metal says which face the metal is on."""
        metal, first, _, second = atoms
        if ring[ring.index(first) - 1] == second:
            ring = ring[::-1]
        faces = set()
        for place, atom in enumerate(ring):
            around, sign = self._tags.get(atom, ([], 0))
            known = [metal, ring[place - 1], ring[(place + 1) % 5]]
            if len(around) == 4 and set(known) < set(around):
                faces.add(sign * _parity(around, [*known, *set(around) - set(known)]))
        return faces.pop() if len(faces) == 1 else 0


def _parity(one: list[int], other: list[int]) -> int:
    swaps = sum(other.index(first) > other.index(second) for first, second in combinations(one, 2))
    return -1 if swaps % 2 else 1
