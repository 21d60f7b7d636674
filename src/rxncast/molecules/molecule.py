"""A molecule's identity."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache

from rdkit import Chem

from rxncast.molecules.axes import Element, series_sign
from rxncast.molecules.keys import RACEMIC, Isomer
from rxncast.molecules.prefixes import split_prefix

_read_key = lru_cache(maxsize=1024)(Isomer.from_key)


class Chirality(StrEnum):
    ACHIRAL = "achiral"  # meso compounds too
    RACEMIC = "racemic"
    STATED = "stated"  # chiral, with every stereo element given
    UNSTATED = "unstated"  # some centre, axis or plane is left open


@dataclass(frozen=True)
class Molecule:
    """`key` is canonical text: any spelling gives it, and `parse_structure` reads it back."""

    key: str

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Molecule, (self.key,)

    @cached_property
    def isomer(self) -> Isomer:
        """The graph with its axes and planes. Enantiomers have one atom order."""
        hand = self.canonical_hand
        return _read_key(self.key) if hand == self else hand.isomer.mirror()

    @property
    def mol(self) -> Chem.Mol:
        """The graph with implicit hydrogens, in canonical atom order. Do not modify."""
        return self.isomer.mol

    @cached_property
    def mol_with_hydrogens(self) -> Chem.Mol:
        """`mol` with hydrogens appended: the atom order of every structure and descriptor."""
        return Chem.AddHs(self.mol)

    @property
    def smiles(self) -> str:
        """Plain SMILES for other programs, without the axis, the plane or rac-."""
        return split_prefix(self.key)[1]

    @cached_property
    def chirality(self) -> Chirality:
        if self.key.startswith(RACEMIC):
            return Chirality.RACEMIC
        if _read_key(self.key).open_count:
            return Chirality.UNSTATED
        return Chirality.ACHIRAL if self.mirror() == self else Chirality.STATED

    def mirror(self) -> Molecule:
        """The molecule with every stated stereo element inverted. A racemate is its own."""
        return Molecule(_mirror_key(self.key))

    @cached_property
    def canonical_hand(self) -> Molecule:
        """The same one of two fully stated enantiomers, for both. Any other molecule itself."""
        image = self.mirror()
        return image if image.key < self.key and self.chirality == Chirality.STATED else self

    @cached_property
    def skeleton_key(self) -> str:
        """The key without centres, axes or planes: the same for stereoisomers but E and Z."""
        return _read_key(self.key).flattened().key()

    @cached_property
    def axis_sense(self) -> int:
        """+1 if the stated axes are twisted as in (R)-BINOL, whatever their CIP label; -1; or 0."""
        return self._sense(self.isomer.elements.axes)

    @cached_property
    def plane_sense(self) -> int:
        """+1 for Rp and -1 for Sp. 0 if there is none, or it is unstated or racemic."""
        return self._sense(self.isomer.elements.planes)

    def _sense(self, elements: list[Element]) -> int:
        senses = {} if self.key.startswith(RACEMIC) else self.isomer.senses
        total = sum(senses[e] * series_sign(self.mol, e) for e in elements if e in senses)
        return (total > 0) - (total < 0)


@lru_cache(maxsize=1 << 16)
def _mirror_key(key: str) -> str:
    handed = not key.startswith(RACEMIC) and ("@" in key or key.startswith("("))
    return _read_key(key).mirror().key() if handed else key
