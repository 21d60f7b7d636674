"""SMILES, CXSMILES or InChI, with any stereo prefix, to a canonical molecule."""

from rdkit import Chem, rdBase

from rxncast.errors import InputError
from rxncast.molecules.axes import find_elements
from rxncast.molecules.centres import stated_centres
from rxncast.molecules.drawn_stereo import DrawnStereo
from rxncast.molecules.graph import read_smiles
from rxncast.molecules.inchi import inchi_to_smiles
from rxncast.molecules.keys import Isomer
from rxncast.molecules.molecule import Molecule
from rxncast.molecules.prefixes import Prefix, apply_prefix, split_prefix
from rxncast.molecules.standard_form import standardise

_INVALID = "not a valid SMILES or InChI; copy it again from your drawing program"


def parse_structure(text: str) -> Molecule:
    """Raises InputError, with the cause and a remedy, where `text` is no structure."""
    prefix, body = split_prefix(text.strip())
    with rdBase.BlockLogs():
        drawn = read_smiles(inchi_to_smiles(body) if body.startswith("InChI=") else body)
        if drawn is None or not drawn.GetNumAtoms():
            raise InputError(_INVALID)
        return _from_drawing(drawn, prefix, annotated="|" in body or ":" in body)


def from_rdkit(mol: Chem.Mol) -> Molecule:
    """Best unsanitised, which keeps the wedged axis of a cyclic biaryl. Raises InputError."""
    drawn = Chem.Mol(mol)
    with rdBase.BlockLogs():
        if drawn.GetNumConformers():
            drawn.UpdatePropertyCache(strict=False)
            Chem.DetectBondStereochemistry(drawn)
        else:
            Chem.SetDoubleBondNeighborDirections(drawn)
        return _from_drawing(drawn, Prefix(), annotated=True)


def _from_drawing(drawn: Chem.Mol, prefix: Prefix, annotated: bool) -> Molecule:
    racemic = prefix.racemic
    if annotated:
        racemic |= _read_stereo_groups(drawn)
        for atom in drawn.GetAtoms():
            atom.SetAtomMapNum(0)
    marks = DrawnStereo(drawn, wedges=annotated)
    try:
        mol = standardise(drawn)
        elements = find_elements(mol)
        senses = apply_prefix(prefix, mol, elements, marks.senses(mol, elements))
    except Chem.MolSanitizeException, RuntimeError:  # RDKit's word for a graph it cannot treat
        raise InputError(_INVALID) from None
    isomer = Isomer(mol, elements, senses)
    return Molecule(isomer.racemic_key() if racemic else isomer.key())


def _read_stereo_groups(drawn: Chem.Mol) -> bool:
    """Whether "&1" makes it a racemate. A lone centre marked "&" or "or" is left unstated."""
    groups = [
        (group.GetGroupType(), [atom.GetIdx() for atom in group.GetAtoms()], len(group.GetBonds()))
        for group in drawn.GetStereoGroups()
        if group.GetGroupType() != Chem.StereoGroupType.STEREO_ABSOLUTE
    ]
    centres = set(stated_centres(drawn))
    for kind, atoms, axes in groups:
        if kind == Chem.StereoGroupType.STEREO_AND and len(groups) == 1 and centres <= set(atoms):
            return True
        if len(atoms) > 1 or axes:
            raise InputError(
                "its stereo groups stand for several diastereomers or an unknown enantiomer; "
                "draw one isomer, or its racemate with rac- in front"
            )
        for atom in atoms:
            drawn.GetAtomWithIdx(atom).SetChiralTag(Chem.ChiralType.CHI_UNSPECIFIED)
    return False
