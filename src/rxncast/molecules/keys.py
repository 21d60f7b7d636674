"""The canonical text of a molecule: a prefix for its axes and planes, and a SMILES."""

import re
from dataclasses import dataclass

from rdkit import Chem

from rxncast.molecules.axes import Element, Elements, find_elements
from rxncast.molecules.centres import (
    inverted,
    open_centres,
    stated_centres,
    tagged_atoms,
    without_centres,
)
from rxncast.molecules.graph import perceive_stereo, read_smiles, sanitise
from rxncast.molecules.other_chirality import has_other_chirality
from rxncast.molecules.prefixes import apply_prefix, split_prefix, write_prefix

RACEMIC = "rac-"


@dataclass(frozen=True)
class Isomer:
    """A standard graph with the sense of each axis and plane that is stated."""

    mol: Chem.Mol
    elements: Elements
    senses: dict[Element, int]

    @classmethod
    def from_key(cls, key: str) -> Isomer:
        prefix, smiles = split_prefix(key)
        mol = read_smiles(smiles)
        sanitise(mol)
        perceive_stereo(mol)
        elements = find_elements(mol)
        return cls(mol, elements, apply_prefix(prefix, mol, elements, {}))

    @property
    def open_count(self) -> int:
        unstated = [each for each in self.elements.stable if each not in self.senses]
        return len(unstated) + len(open_centres(self.mol)) + has_other_chirality(self.mol)

    def mirror(self) -> Isomer:
        """In the same atom order."""
        senses = {element: -sense for element, sense in self.senses.items()}
        return Isomer(inverted(self.mol), self.elements, senses)

    def flattened(self) -> Isomer:
        """With no centre, axis or plane stated. E and Z stay."""
        return Isomer(without_centres(self.mol), self.elements, {})

    def key(self) -> str:
        prefix = write_prefix(self.elements, self.senses)
        if "," not in prefix:
            return prefix + Chem.MolToSmiles(self.mol)
        # Labels that differ are listed as their elements appear, so they must steer the order.
        marked = Chem.Mol(self.mol)
        for element, sense in self.senses.items():
            for atom in map(marked.GetAtomWithIdx, element.core):
                atom.SetAtomMapNum(atom.GetAtomMapNum() + 2 + sense)
        smiles = re.sub(r":\d+\]", "]", Chem.MolToSmiles(marked))
        order = list(marked.GetPropsAsDict(True, True)["_smilesAtomOutputOrder"])
        axes, planes = (
            sorted(each, key=lambda element: sorted(map(order.index, element.core)))
            for each in (self.elements.axes, self.elements.planes)
        )
        return write_prefix(Elements(axes, planes), self.senses) + smiles

    def racemic_key(self) -> str:
        """Relative configuration stays. An achiral molecule has no racemate, and keeps its key."""
        own, image = self.key(), self.mirror().key()
        if own == image:
            return RACEMIC + own if self.open_count else own
        centres = stated_centres(self.mol)
        single = len(centres) + len(self.senses) == 1 and centres == tagged_atoms(self.mol)
        if single and (flat := self.flattened()).open_count:
            return RACEMIC + flat.key()
        return RACEMIC + min(own, image)
