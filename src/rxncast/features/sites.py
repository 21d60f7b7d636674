"""Site-aligned descriptors: atoms that correspond across a column's molecules.

An anchor is a kind of atom that most of the training molecules have. Every other atom is placed
by its distance in bonds from the anchors, so no atom numbering and no exact common core is needed.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rxncast.features.atom_kinds import PRIORITY
from rxncast.features.environments import Fingerprint, blended
from rxncast.features.profile import Profile
from rxncast.features.readings import Readings, bonds, readings
from rxncast.molecules.molecule import Molecule

_COMMON = 0.6  # share of the molecules that must have an anchor or a site
_SITE_REACH = 3  # bonds from each of two anchors


@dataclass(frozen=True)
class Anchor:
    kind: str
    frequency: dict[int, float]  # share of training molecules with each environment at this kind

    def atoms(self, profile: Profile, near: Sequence[int] = ()) -> list[int]:
        """The atoms of this kind that are most typical of the column; several if they tie."""
        candidates = [atom for atom in profile.kinds.get(self.kind, []) if atom not in near]
        if near and candidates:
            distance = profile.bond_distances[np.ix_(candidates, near)].min(axis=1)
            candidates = [
                a for a, d in zip(candidates, distance, strict=True) if d == min(distance)
            ]
        if len(candidates) < 2:
            return candidates
        # Rare environments are left out, or a training molecule would vote for itself.
        scores = [
            round(
                sum(self.frequency.get(code, 0) for code in profile.environments[:, atom].tolist()),
                6,
            )
            for atom in candidates
        ]
        return [a for a, score in zip(candidates, scores, strict=True) if score == max(scores)]


@dataclass(frozen=True)
class Sites:
    anchors: tuple[Anchor, ...]
    places: tuple[tuple[int, int], ...]  # bonds from the first and the second anchor

    @classmethod
    def find(cls, profiles: Sequence[Profile]) -> Sites:
        """Learn from the training molecules of one column."""
        anchors: list[Anchor] = []
        taken: list[list[int]] = [[] for _ in profiles]
        for _ in range(2):
            scores = {kind: _merit(kind, profiles, taken) for kind in PRIORITY}
            kind = max(scores, key=lambda name: scores[name])
            if not scores[kind]:
                break
            anchors.append(Anchor(kind, _frequencies(kind, profiles)))
            taken = [anchors[0].atoms(profile) for profile in profiles]
        sites = cls(tuple(anchors), ())
        counts = Counter(place for profile in profiles for place in sites._placed(profile))
        common = sorted(place for place, n in counts.items() if n >= _COMMON * len(profiles))
        return cls(sites.anchors, tuple(common))

    @cached_property
    def names(self) -> list[list[str]]:
        """Of each block's values. They are the same for any molecule, so methane serves."""
        return [list(block) for block in self._read(Profile(Molecule("C"), None))]

    def describe(self, profile: Profile) -> list[np.ndarray]:
        """The values of `names`; NaN where the molecule lacks the site."""
        located = self.locate(profile)
        # Most folds find the same sites.
        sites = repr(([anchor.kind for anchor in self.anchors], located, self.places))
        if sites not in profile.described_at:
            profile.described_at[sites] = [np.array([*b.values()]) for b in self._read(profile)]
        return profile.described_at[sites]

    def _read(self, profile: Profile) -> list[Readings]:
        names = [anchor.kind for anchor in self.anchors]
        if names[1:] == names[:1] != []:
            names[1] = f"the next {names[0]}"
        placed = self._placed(profile)
        places = {
            f"{bonds(a)} from {names[0]}, {b} from {names[1]}": placed.get((a, b), [])
            for a, b in self.places
        }
        return readings(profile, dict(zip(names, self.locate(profile), strict=True)), places)

    def fingerprint(self, profile: Profile) -> Fingerprint:
        """The molecule as seen from its first anchor."""
        atoms = self.locate(profile)[0]
        return blended((profile.rooted(atom), 1 / len(atoms)) for atom in atoms)

    def locate(self, profile: Profile) -> list[list[int]]:
        """The molecule's atoms for each anchor."""
        if (key := profile.molecule.key) not in self._located:
            located: list[list[int]] = []
            for anchor in self.anchors:
                located.append(anchor.atoms(profile, located[0] if located else ()))
            self._located[key] = located
        return self._located[key]

    @cached_property
    def _located(self) -> dict[str, list[list[int]]]:
        return {}

    def _placed(self, profile: Profile) -> dict[tuple[int, int], list[int]]:
        located = self.locate(profile)
        placed: dict[tuple[int, int], list[int]] = {}
        if len(located) == 2 and all(located):
            first, second = (profile.bond_distances[atoms].min(axis=0) for atoms in located)
            within = (np.minimum(first, second) > 0) & (np.maximum(first, second) < _SITE_REACH)
            for atom in np.flatnonzero(within).tolist():
                placed.setdefault((int(first[atom]), int(second[atom])), []).append(atom)
        return placed


def _merit(kind: str, profiles: Sequence[Profile], taken: list[list[int]]) -> float:
    counts = np.array(
        [
            len(set(profile.kinds.get(kind, ())) - set(atoms))
            for profile, atoms in zip(profiles, taken, strict=True)
        ]
    )
    if not counts.any() or (share := np.mean(counts > 0)) < _COMMON:
        return 0.0
    return float(PRIORITY[kind] * share / counts[counts > 0].mean() ** 0.1)


def _frequencies(kind: str, profiles: Sequence[Profile]) -> dict[int, float]:
    counts = Counter(
        code
        for profile in profiles
        for code in np.unique(profile.environments[:, profile.kinds.get(kind, [])]).tolist()
    )
    return {code: n / len(profiles) for code, n in counts.items() if n > 1}
