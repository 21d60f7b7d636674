"""What is measured at a molecule's sites, in blocks that each tell one side of its chemistry."""

from collections.abc import Mapping, Sequence

import numpy as np

from rxncast.features.atom_kinds import PRIORITY
from rxncast.features.profile import ATOM_NAMES, BONDING_NAMES, LEVEL_NAMES, Profile, named_mean
from rxncast.features.sterics import POCKET_NAMES

Readings = dict[str, float]
_SHELLS, _NEAR_SHELLS = range(1, 9), (1, 2)
_ELECTRONIC = ("NPA charge", "NMR shielding", *LEVEL_NAMES)
_CROWDING = tuple(name for name in ATOM_NAMES if name.startswith("crowding"))
_BURIED = ("least buried volume", "buried volume", "far-side buried volume", "wide buried volume")
_COUNTED = ("atoms", "heteroatoms", "aromatic atoms")
_MOST_POCKETS = 4  # of equivalent atoms


def readings(
    profile: Profile, anchors: Mapping[str, list[int]], places: Mapping[str, list[int]]
) -> list[Readings]:
    """The blocks, from the atoms of each named anchor and place. Every molecule gives the same
    names, with NaN where it lacks the site."""
    blocks: list[Readings] = [{} for _ in range(6)]
    electronic, steric, neighbour, bonding, near, outline = blocks
    steric["volume"] = getattr(profile.descriptors, "volume", np.nan)
    electronic |= {n: getattr(profile.descriptors, n.lower(), np.nan) for n in ("HOMO", "LUMO")}

    def read(block: Readings, names: Sequence[str], where: str, values: Readings) -> None:
        """Move some of one site's values into a block."""
        block |= {name + where: values.pop(name) for name in names if name in values}

    for index, (anchor, atoms) in enumerate(anchors.items()):
        pockets = [profile.pocket(atom) for atom in atoms[:_MOST_POCKETS]]
        values = profile.mean_atom(atoms) | named_mean(POCKET_NAMES, pockets)
        where = f" at {anchor}"
        if index == 0:
            read(electronic, _ELECTRONIC, where, values)
            read(steric, (*_BURIED, *_CROWDING), where, values)
            read(bonding, BONDING_NAMES, where, values)
        read(near, (*ATOM_NAMES, *POCKET_NAMES), where, values)
        if anchor in PRIORITY:
            outline[f"number of {anchor}"] = len(profile.kinds.get(anchor, ()))

    for anchor, atoms in list(anchors.items())[:1]:
        distance = profile.bond_distances[atoms]
        number, aromatic = profile.at_atoms("atomic number"), profile.at_atoms("aromatic")
        bonded = np.nonzero(distance == 1)[1]
        values = profile.mean_atom(bonded[number[bonded] == number[bonded].max(initial=0)])
        where = f", heaviest atom on {anchor}"
        read(neighbour, ("atomic number", *_ELECTRONIC), where, values)
        read(near, ATOM_NAMES, where, values)
        for shell in _NEAR_SHELLS:
            values = profile.mean_atom(np.nonzero(distance == shell)[1])
            where = f", {bonds(shell)} from {anchor}"
            if shell == 1:
                read(steric, _CROWDING[:2], where, values)
                read(bonding, BONDING_NAMES, where, values)
            read(near, ATOM_NAMES, where, values)
        counted = np.array([np.ones_like(number), number != 6, aromatic])
        for shell in _SHELLS:
            where = f" {bonds(shell)} from {anchor}"
            values = named_mean(_COUNTED, (distance == shell) @ counted.T)
            read(steric, _COUNTED[:1] if shell <= 3 else (), where, values)
            read(outline, _COUNTED, where, values)

    for place, atoms in places.items():
        read(near, ATOM_NAMES, f", {place}", profile.mean_atom(atoms))
    # A site often has to be both rich enough and open enough, so these also count together.
    return [*blocks, electronic | steric]


def bonds(count: int) -> str:
    return "1 bond" if count == 1 else f"{count} bonds"
