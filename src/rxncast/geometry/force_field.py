"""A quick energy for any molecule: MMFF or UFF for the organic parts, springs for the rest."""

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdForceFieldHelpers as fields

from rxncast.engines.radii import VAN_DER_WAALS
from rxncast.geometry.blueprint import Blueprint
from rxncast.geometry.restraints import BOND, Restraint, bond_length, centre_restraints
from rxncast.molecules.graph import sanitise
from rxncast.molecules.metals import DATIVE, NON_METALS

CONTACT = 5.0  # kcal/mol/Å², once an atom that the force field lacks touches another


class ForceField:
    """A Potential. Separate ions or molecules do not feel each other."""

    def __init__(self, blueprint: Blueprint, positions: np.ndarray) -> None:
        ligands = _without_centres(blueprint)
        pieces = [piece for piece in Chem.GetMolFrags(ligands) if len(piece) > 2]
        self._covered = np.array(sorted(atom for piece in pieces for atom in piece), dtype=int)
        self._springs = _Springs(blueprint, self._covered)
        self.name = "springs"
        self._field = None
        if not pieces:
            return
        for atom in sorted(set(range(len(positions))) - set(self._covered.tolist()), reverse=True):
            ligands.RemoveAtom(atom)
        sanitise(ligands)
        conformer = Chem.Conformer(len(self._covered))
        conformer.SetPositions(positions[self._covered])
        ligands.AddConformer(conformer)
        self._ligands = ligands  # the field points into it
        typed = Chem.Mol(ligands)
        if properties := fields.MMFFGetMoleculeProperties(typed):
            # Charges that stand in for the bonds to a centre would push the ligands apart.
            properties.SetMMFFEleTerm(not blueprint.centres)
            self.name, self._ligands = "MMFF", typed
            self._field = fields.MMFFGetMoleculeForceField(
                typed, properties, ignoreInterfragInteractions=False
            )
        else:
            self.name = "UFF"
            self._field = fields.UFFGetMoleculeForceField(
                ligands, ignoreInterfragInteractions=False
            )

    def __call__(self, positions: np.ndarray) -> tuple[float, np.ndarray]:
        energy, gradient = self._springs(positions)
        if self._field is not None:
            flat = positions[self._covered].ravel().tolist()
            energy += self._field.CalcEnergy(flat)  # first: it resets the field's stored distances
            gradient[self._covered] += np.array(self._field.CalcGrad(flat)).reshape(-1, 3)
        return energy, gradient


def _without_centres(blueprint: Blueprint) -> Chem.RWMol:
    """Each atom that loses a bond becomes a closed-shell one of like shape."""
    mol = Chem.RWMol(blueprint.mol)
    Chem.RemoveStereochemistry(mol)
    lost = {a.GetIdx(): 2 for a in mol.GetAtoms() if a.GetNumRadicalElectrons() == 2}
    for centre in blueprint.centres:
        for bond in list(mol.GetAtomWithIdx(centre.atom).GetBonds()):
            donor = bond.GetOtherAtomIdx(centre.atom)
            if bond.GetBondType() != DATIVE:
                lost[donor] = lost.get(donor, 0) + int(bond.GetBondTypeAsDouble())
            mol.RemoveBond(centre.atom, donor)
    for index, count in lost.items():
        atom = mol.GetAtomWithIdx(index)
        atom.SetNoImplicit(True)
        atom.SetNumRadicalElectrons(0)
        if atom.GetAtomicNum() == 6 and not atom.GetIsAromatic():
            atom.SetAtomicNum(7)
            count -= 1
        if atom.GetAtomicNum() not in (5, 14):
            atom.SetFormalCharge(atom.GetFormalCharge() - count)
    return mol


class _Springs:
    def __init__(self, blueprint: Blueprint, covered: np.ndarray) -> None:
        size = len(blueprint.numbers)
        bare = ~np.isin(np.arange(size), covered)
        restraints = centre_restraints(blueprint)
        held = {centre.atom for centre in blueprint.centres}
        for one, other in np.argwhere(np.triu(blueprint.drawn & np.outer(bare, bare))).tolist():
            if not {one, other} & held:
                length = bond_length(blueprint.mol, one, other)
                restraints.append(Restraint((one,), (other,), length, BOND))
        self._ends = np.zeros((len(restraints), size))
        for row, each in zip(self._ends, restraints, strict=True):
            row[list(each.one)] += 1 / len(each.one)
            row[list(each.other)] -= 1 / len(each.other)
        self._lengths = np.array([each.length for each in restraints])
        self._stiffness = np.array([each.stiffness for each in restraints])
        steps = blueprint.steps
        near = np.logical_or.outer(bare, bare) & (steps > 1) & np.isfinite(steps)
        self._contacts = first, second = np.nonzero(np.triu(near))
        radii = np.where(
            np.isin(blueprint.numbers, list(NON_METALS)), VAN_DER_WAALS[blueprint.numbers], 1.5
        )
        self._touching = (radii[first] + radii[second]) * np.where(
            steps[first, second] > 2, 0.9, 0.7
        )

    def __call__(self, positions: np.ndarray) -> tuple[float, np.ndarray]:
        if not len(self._lengths):
            return 0.0, np.zeros_like(positions)
        vectors = self._ends @ positions
        lengths = np.linalg.norm(vectors, axis=1) + 1e-9
        pulls = self._stiffness * (lengths - self._lengths)
        energy = pulls @ (lengths - self._lengths)
        gradient = self._ends.T @ (vectors * (2 * pulls / lengths)[:, None])
        first, second = self._contacts
        vectors = positions[first] - positions[second]
        lengths = np.linalg.norm(vectors, axis=1) + 1e-9
        if (close := lengths < self._touching).any():
            overlaps = (self._touching - lengths)[close]
            pushes = vectors[close] * (2 * CONTACT * overlaps / lengths[close])[:, None]
            np.subtract.at(gradient, first[close], pushes)
            np.add.at(gradient, second[close], pushes)
            energy += CONTACT * overlaps @ overlaps
        return float(energy), gradient
