"""All that the model reads from one molecule. Nothing here is learned from data."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdMolDescriptors

from rxncast.descriptors.record import Descriptors
from rxncast.engines.radii import VAN_DER_WAALS
from rxncast.features import sterics
from rxncast.features.atom_kinds import atom_kinds
from rxncast.features.environments import Fingerprint, environments, fingerprint, rooted_fingerprint
from rxncast.molecules.molecule import Molecule

ATOM_NAMES = (
    "atomic number",
    "hydrogens",
    "aromatic",
    "in a ring",
    "Mulliken charge",
    "NPA charge",
    "NMR shielding",
    "HOMO share",
    "LUMO share",
    *(f"crowding within {radius:g} Å" for radius in sterics.CROWDING_RADII),
)
LEVEL_NAMES = ("donor level", "acceptor level", "valence level")
BONDING_NAMES = ("heavy neighbours", "pi bonds", "unsaturated neighbours", "inverse ring size")
_PER_ATOM = (*ATOM_NAMES, *LEVEL_NAMES, *BONDING_NAMES)
_GRAPH_MEASURES = {
    "heavy atoms": rdMolDescriptors.CalcNumHeavyAtoms,
    "logP": lambda mol: rdMolDescriptors.CalcCrippenDescriptors(mol)[0],
    "polar surface": rdMolDescriptors.CalcTPSA,
    "sp3 fraction": rdMolDescriptors.CalcFractionCSP3,
    "rotatable bonds": rdMolDescriptors.CalcNumRotatableBonds,
    "aromatic rings": rdMolDescriptors.CalcNumAromaticRings,
    "hydrogen-bond donors": rdMolDescriptors.CalcNumLipinskiHBD,
    "hydrogen-bond acceptors": rdMolDescriptors.CalcNumLipinskiHBA,
    "heaviest atom": lambda mol: max(atom.GetAtomicNum() for atom in mol.GetAtoms()),
    "ions": lambda mol: len(Chem.GetMolFrags(mol)),
}
_QUANTUM_NAMES = (
    "gap",
    "dipole",
    "most negative charge",
    "most positive charge",
    "most positive hydrogen",
    "charge at the HOMO",
    "crowding at the HOMO",
    "charge at the LUMO",
    "crowding at the LUMO",
    "crowding at the most negative atom",
    "length",
    "width",
    "thickness",
)
WHOLE_NAMES = (*_GRAPH_MEASURES, *_QUANTUM_NAMES)


def named_mean(names: Sequence[str], rows: Sequence[np.ndarray] | np.ndarray) -> dict[str, float]:
    means = np.mean(rows, axis=0) if len(rows) else np.full(len(names), np.nan)
    return dict(zip(names, means.tolist(), strict=True))


class Profile:
    """Values that need a 3D structure are NaN where `descriptors` is None."""

    def __init__(self, molecule: Molecule, descriptors: Descriptors | None) -> None:
        self.molecule = molecule
        self.descriptors = descriptors
        self.described_at: dict[str, list[np.ndarray]] = {}  # kept here by `Sites`
        self._pockets: dict[int, np.ndarray] = {}
        self._rooted: dict[int, Fingerprint] = {}

    @cached_property
    def environments(self) -> np.ndarray:
        return environments(self.molecule)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return fingerprint(self.molecule, self.environments)

    def rooted(self, atom: int) -> Fingerprint:
        if atom not in self._rooted:
            distances = self.bond_distances[atom]
            self._rooted[atom] = rooted_fingerprint(self.molecule, self.environments, distances)
        return self._rooted[atom]

    @cached_property
    def kinds(self) -> dict[str, list[int]]:
        return atom_kinds(self.molecule.mol)

    @cached_property
    def bond_distances(self) -> np.ndarray:
        return Chem.GetDistanceMatrix(Chem.Mol(self.molecule.mol)).clip(max=99).astype(int)

    def at_atoms(self, name: str) -> np.ndarray:
        """One of ATOM_NAMES, LEVEL_NAMES or BONDING_NAMES, for each heavy atom."""
        return self._atoms[:, _PER_ATOM.index(name)]

    def mean_atom(self, atoms: Sequence[int] | np.ndarray) -> dict[str, float]:
        """The mean of each of those over some heavy atoms; NaN over none."""
        return named_mean(_PER_ATOM, self._atoms[atoms])

    @cached_property
    def _atoms(self) -> np.ndarray:
        mol = self.molecule.mol
        graph = [
            (atom.GetAtomicNum(), atom.GetTotalNumHs(), atom.GetIsAromatic(), atom.IsInRing())
            for atom in mol.GetAtoms()
        ]
        values = np.full((len(graph), len(ATOM_NAMES) + len(LEVEL_NAMES)), np.nan)
        values[:, :4] = graph
        if (d := self.descriptors) is not None:
            computed = [d.mulliken, d.npa, d.nmr, d.homo_share, d.lumo_share, self._crowding]
            computed += [d.donor_level, d.acceptor_level, d.valence_level]
            values[:, 4:] = np.column_stack(computed)[: len(graph)]
        bonded = self.bond_distances == 1
        pi = (Chem.GetAdjacencyMatrix(Chem.Mol(mol), useBO=True) - 1).clip(min=0).sum(axis=1)
        rings = [1 / (mol.GetRingInfo().MinAtomRingSize(atom) or np.inf) for atom in range(len(pi))]
        bonding = [bonded.sum(axis=1), pi, (bonded & (pi > 0)).sum(axis=1), rings]
        return np.column_stack([values, *bonding])

    @cached_property
    def whole(self) -> np.ndarray:
        """WHOLE_NAMES."""
        graph = [measure(self.molecule.mol) for measure in _GRAPH_MEASURES.values()]
        if (d := self.descriptors) is None:
            return np.array(graph + [np.nan] * len(_QUANTUM_NAMES))
        charge = d.npa if np.isnan(d.mulliken).all() else d.mulliken
        crowding = self._crowding[:, 1]
        negative = np.exp(-charge / 0.03)
        centred = d.conformers - d.conformers.mean(axis=1, keepdims=True)
        moments = np.linalg.eigvalsh(centred.transpose(0, 2, 1) @ centred / len(charge))
        return np.array(
            [
                *graph,
                *(d.lumo - d.homo, d.dipole),
                *(charge.min(), charge.max(), charge[d.atomic_numbers == 1].max(initial=0)),
                *(d.homo_share @ charge, d.homo_share @ crowding),
                *(d.lumo_share @ charge, d.lumo_share @ crowding),
                negative @ crowding / negative.sum(),
                *self._ensemble[1] @ np.sqrt(moments.clip(min=0))[:, ::-1],
            ]
        )

    def pocket(self, atom: int) -> np.ndarray:
        """`sterics.POCKET_NAMES` at one heavy atom."""
        if self.descriptors is None:
            return np.full(len(sterics.POCKET_NAMES), np.nan)
        if atom not in self._pockets:
            centre = self.molecule.mol_with_hydrogens.GetAtomWithIdx(atom)
            bonded = [neighbour.GetIdx() for neighbour in centre.GetNeighbors()]
            self._pockets[atom] = sterics.pocket(*self._ensemble, atom, bonded)
        return self._pockets[atom]

    @cached_property
    def _ensemble(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        assert self.descriptors is not None
        return (
            self.descriptors.conformers,
            sterics.conformer_weights(self.descriptors.conformer_energies),
            VAN_DER_WAALS[self.descriptors.atomic_numbers],
        )

    @cached_property
    def _crowding(self) -> np.ndarray:
        return sterics.crowding(*self._ensemble)
