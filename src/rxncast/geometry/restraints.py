"""Distances that hold a metal or a hypervalent atom in shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from rdkit import Chem

from rxncast.engines.radii import COVALENT
from rxncast.geometry.blueprint import Blueprint
from rxncast.geometry.coordination import Centre
from rxncast.geometry.ligands import Site
from rxncast.molecules.graph import neighbours

# In kcal/mol/Å².
BOND, ANGLE, DIRECTION, RING_BOND = 200.0, 40.0, 30.0, 3000.0
_SHORTENING = {Chem.BondType.DOUBLE: 0.85, Chem.BondType.TRIPLE: 0.78}
_HAPTIC_BOND = 1.42  # Å, between two carbons on a metal


@dataclass(frozen=True)
class Restraint:
    """Between the midpoints of two sets of atoms."""

    one: Site
    other: Site
    length: float  # Å
    stiffness: float


def centre_restraints(blueprint: Blueprint) -> list[Restraint]:
    return [each for centre in blueprint.centres for each in _restraints(blueprint.mol, centre)]


def bond_length(mol: Chem.Mol, one: int, other: int) -> float:
    """A fair guess, in Å."""
    numbers = [mol.GetAtomWithIdx(atom).GetAtomicNum() for atom in (one, other)]
    bond = mol.GetBondBetweenAtoms(one, other)
    both_heavy = 0.95 if min(numbers) > 10 and max(numbers) > 18 else 1
    return COVALENT[numbers].sum() * _SHORTENING.get(bond and bond.GetBondType(), both_heavy)


def _restraints(mol: Chem.Mol, centre: Centre) -> Iterator[Restraint]:
    reaches = []
    for site in centre.sites:
        lengths = [bond_length(mol, centre.atom, donor) for donor in site]
        for donor, length in zip(site, lengths, strict=True):
            yield Restraint((centre.atom,), (donor,), length, BOND)
        radius = _HAPTIC_BOND / (2 * np.sin(np.pi / len(site))) if len(site) > 1 else 0
        reaches.append(np.sqrt(max(np.mean(lengths) ** 2 - radius**2, 1)))
        if len(site) == 1:
            yield from _donor_direction(mol, centre.atom, site[0], lengths[0])
        else:
            yield from _face_on(mol, centre.atom, site, lengths[0])
    if centre.cosines is not None:
        for one, other in combinations(range(len(reaches)), 2):
            length = _third_side(reaches[one], reaches[other], centre.cosines[one, other])
            yield Restraint(centre.sites[one], centre.sites[other], length, ANGLE)


def _donor_direction(mol: Chem.Mol, centre: int, donor: int, length: float) -> Iterator[Restraint]:
    atom = mol.GetAtomWithIdx(donor)
    rest = [other for other in neighbours(mol, donor) if other != centre]
    kinds = [mol.GetBondBetweenAtoms(donor, other).GetBondType() for other in rest]
    flat = any(kind != Chem.BondType.SINGLE for kind in kinds) or atom.GetAtomicNum() in (6, 7)
    if Chem.BondType.TRIPLE in kinds:
        angle = 180
    elif len(rest) == 2 and flat:
        small = any(len(ring) == 5 and donor in ring for ring in mol.GetRingInfo().AtomRings())
        angle = 127 if small else 121
    else:
        angle = 120 if len(rest) < 3 else 115 if atom.GetAtomicNum() > 10 else 110
    stiffness = DIRECTION if len(rest) > 1 or angle == 180 else DIRECTION / 3
    for other in rest:
        arm = bond_length(mol, donor, other) * (0.93 if len(rest) == 2 and flat else 1)
        across = _third_side(length, arm, np.cos(np.radians(angle)))
        yield Restraint((centre,), (other,), across, stiffness)


def _face_on(mol: Chem.Mol, centre: int, site: Site, length: float) -> Iterator[Restraint]:
    for donor in site:
        for other in neighbours(mol, donor):
            if other in site and other < donor:
                yield Restraint((donor,), (other,), _HAPTIC_BOND, RING_BOND)
            elif other not in site and other != centre and len(site) == 2:
                across = _third_side(length, bond_length(mol, donor, other), -0.3)
                yield Restraint((centre,), (other,), across, DIRECTION)


def _third_side(one: float, other: float, cosine: float) -> float:
    return float(np.sqrt(one**2 + other**2 - 2 * one * other * cosine))
