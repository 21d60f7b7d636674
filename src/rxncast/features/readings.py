"""What is measured at a molecule's sites, in blocks that each tell one side of its chemistry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from rxncast.features.atom_kinds import PRIORITY
from rxncast.features.profile import ATOM_NAMES, BONDING_NAMES, LEVEL_NAMES, Profile, named_mean
from rxncast.features.sterics import POCKET_NAMES

Readings = dict[str, float]
_SHELLS, _NEAR_SHELLS = range(1, 9), (1, 2)
_STERIC_SHELLS = 3  # atoms within so many bonds count as bulk
_ELECTRONIC = ("NPA charge", "NMR shielding", *LEVEL_NAMES)
_CROWDING = tuple(name for name in ATOM_NAMES if name.startswith("crowding"))
_BURIED = ("least buried volume", "buried volume", "far-side buried volume", "wide buried volume")
_COUNTED = ("atoms", "heteroatoms", "aromatic atoms")
_MOST_POCKETS = 4  # of equivalent atoms


@dataclass(frozen=True)
class _Blocks:
    electronic: Readings = field(default_factory=dict)
    steric: Readings = field(default_factory=dict)
    neighbour: Readings = field(default_factory=dict)
    bonding: Readings = field(default_factory=dict)
    near: Readings = field(default_factory=dict)
    outline: Readings = field(default_factory=dict)


def readings(
    profile: Profile, anchors: Mapping[str, list[int]], places: Mapping[str, list[int]]
) -> list[Readings]:
    """The blocks, from the atoms of each named anchor and place. Every molecule gives the same
    names, with NaN where it lacks the site."""
    blocks = _Blocks()
    blocks.steric["volume"] = getattr(profile.descriptors, "volume", np.nan)
    for orbital in ("HOMO", "LUMO"):
        blocks.electronic[orbital] = getattr(profile.descriptors, orbital.lower(), np.nan)
    for index, (anchor, atoms) in enumerate(anchors.items()):
        _read_at(blocks, profile, anchor, atoms, first=index == 0)
    for anchor, atoms in list(anchors.items())[:1]:
        _read_around(blocks, profile, anchor, atoms)
    for place, atoms in places.items():
        _move(profile.mean_atom(atoms), ATOM_NAMES, blocks.near, f", {place}")
    # A site often has to be both rich enough and open enough, so these also count together.
    return [*vars(blocks).values(), blocks.electronic | blocks.steric]


def _read_at(blocks: _Blocks, profile: Profile, anchor: str, atoms: list[int], first: bool) -> None:
    pockets = [profile.pocket(atom) for atom in atoms[:_MOST_POCKETS]]
    values, where = profile.mean_atom(atoms) | named_mean(POCKET_NAMES, pockets), f" at {anchor}"
    if first:
        _move(values, _ELECTRONIC, blocks.electronic, where)
        _move(values, (*_BURIED, *_CROWDING), blocks.steric, where)
        _move(values, BONDING_NAMES, blocks.bonding, where)
    _move(values, (*ATOM_NAMES, *POCKET_NAMES), blocks.near, where)
    if anchor in PRIORITY:  # a second anchor of the first's kind has another name
        blocks.outline[f"number of {anchor}"] = len(profile.kinds.get(anchor, ()))


def _read_around(blocks: _Blocks, profile: Profile, anchor: str, atoms: list[int]) -> None:
    distance, number = profile.bond_distances[atoms], profile.at_atoms("atomic number")
    bonded = np.nonzero(distance == 1)[1]
    values = profile.mean_atom(bonded[number[bonded] == number[bonded].max(initial=0)])
    where = f", heaviest atom on {anchor}"
    _move(values, ("atomic number", *_ELECTRONIC), blocks.neighbour, where)
    _move(values, ATOM_NAMES, blocks.near, where)
    for shell in _NEAR_SHELLS:
        values = profile.mean_atom(np.nonzero(distance == shell)[1])
        where = f", {bonds(shell)} from {anchor}"
        if shell == 1:
            _move(values, _CROWDING[:2], blocks.steric, where)
            _move(values, BONDING_NAMES, blocks.bonding, where)
        _move(values, ATOM_NAMES, blocks.near, where)
    counted = np.column_stack([np.ones_like(number), number != 6, profile.at_atoms("aromatic")])
    for shell in _SHELLS:
        values = named_mean(_COUNTED, (distance == shell) @ counted)
        where = f" {bonds(shell)} from {anchor}"
        if shell <= _STERIC_SHELLS:
            _move(values, ("atoms",), blocks.steric, where)
        _move(values, _COUNTED, blocks.outline, where)


def _move(values: Readings, names: Sequence[str], block: Readings, where: str) -> None:
    """Those of `names` that are still among one site's `values` go into a block."""
    block |= {name + where: values.pop(name) for name in names if name in values}


def bonds(count: int) -> str:
    return "1 bond" if count == 1 else f"{count} bonds"
