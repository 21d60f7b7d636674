"""Which molecule a log's geometry is, and which atom is which."""

from collections.abc import Iterator

import numpy as np
from rdkit import Chem

from rxncast.engines.atoms import Atoms
from rxncast.engines.radii import apparent_bonds
from rxncast.molecules.metals import NON_METALS
from rxncast.molecules.molecule import Molecule

MOST_SYMMETRIES = 2000


class Skeleton:
    """Elements, charge and who is bonded to whom: all that a geometry shows for certain.

    Bonds to metals are left out, since a salt or a complex can be drawn with or without them.
    """

    def __init__(self, numbers: np.ndarray, bonded: np.ndarray, charge: int) -> None:
        covalent = np.isin(numbers, list(NON_METALS))
        self.bonded = bonded & np.outer(covalent, covalent)
        self.numbers = numbers
        graph = _graph(numbers, np.zeros_like(numbers), self.bonded)
        self.identity = Chem.MolToSmiles(graph), charge
        self.classes = np.array(Chem.CanonicalRankAtoms(graph, breakTies=False))
        # Hydrogens and terminal atoms multiply the symmetries, and decide no stereochemistry.
        heavy = numbers > 1
        branches = (self.bonded & heavy).sum(axis=1)
        hanging = np.where(heavy, branches == 1, branches > 0)
        self.core = np.flatnonzero(~hanging | (heavy & ~(self.bonded & ~hanging).any(axis=1)))

    @classmethod
    def of_molecule(cls, molecule: Molecule) -> Skeleton:
        mol = molecule.mol_with_hydrogens
        numbers = np.array([atom.GetAtomicNum() for atom in mol.GetAtoms()])
        return cls(numbers, Chem.GetAdjacencyMatrix(mol) > 0, Chem.GetFormalCharge(mol))

    @classmethod
    def of_atoms(cls, atoms: Atoms) -> Skeleton:
        return cls(atoms.numbers, apparent_bonds(atoms), atoms.charge)

    def orders(self, other: Skeleton) -> Iterator[np.ndarray]:
        """Ways to list the atoms of `other`, which has the same identity, in our order."""
        matches = other._core_graph().GetSubstructMatches(
            self._core_graph(), uniquify=False, maxMatches=MOST_SYMMETRIES
        )
        for match in matches:
            order = np.empty(len(self.numbers), dtype=int)
            order[self._outwards(self.core)] = other._outwards(other.core[list(match)])
            yield order

    def _core_graph(self) -> Chem.Mol:
        core = self.core
        return _graph(self.numbers[core], self.classes[core] + 1, self.bonded[np.ix_(core, core)])

    def _outwards(self, core: np.ndarray) -> list[int]:
        """The core's atoms, then the rest by the atom that they hang on and by their class."""
        atoms = core.tolist()
        seen = set(atoms)
        for atom in atoms:
            rest = [each for each in np.flatnonzero(self.bonded[atom]).tolist() if each not in seen]
            atoms += sorted(rest, key=self.classes.__getitem__)
            seen.update(rest)
        return atoms


def _graph(numbers: np.ndarray, labels: np.ndarray, bonded: np.ndarray) -> Chem.Mol:
    graph = Chem.RWMol()
    for number, label in zip(numbers.tolist(), labels.tolist(), strict=True):
        atom = Chem.Atom(number)
        atom.SetIsotope(label)
        atom.SetNoImplicit(True)
        graph.AddAtom(atom)
    for first, second in np.argwhere(np.triu(bonded)).tolist():
        graph.AddBond(first, second, Chem.BondType.SINGLE)
    graph.UpdatePropertyCache(strict=False)
    Chem.FastFindRings(graph)
    return graph
