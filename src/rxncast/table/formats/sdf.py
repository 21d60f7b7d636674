"""SD files: one record a row, with its drawing, its title and its data fields."""

from pathlib import Path

from rdkit import Chem, rdBase

from rxncast.errors import InputError
from rxncast.molecules.cells import MAX_HEAVY_ATOMS
from rxncast.molecules.structure_text import from_rdkit
from rxncast.table.formats.delimited import read_text
from rxncast.table.formats.sheet import Sheet
from rxncast.table.limits import check_shape

STRUCTURE = "structure"


def read_sdf(path: Path) -> Sheet:
    text = read_text(path).replace("\r\n", "\n")
    check_shape(text.count("$$$$"), 1)
    supplier = Chem.SDMolSupplier()
    supplier.SetData(text, sanitize=False, removeHs=False)
    with rdBase.BlockLogs():
        records = [_record(mol) for mol in supplier]
    header = list(dict.fromkeys(name for record in records for name in record))
    rows = [[record.get(name, "") for name in header] for record in records]
    return Sheet([header, *rows], 0, header_first=True, roles={STRUCTURE: "molecule"})


def _record(mol: Chem.Mol | None) -> dict[str, str]:
    if mol is None:
        return {STRUCTURE: "unreadable drawing"}
    fields = {name: mol.GetProp(name) for name in mol.GetPropNames()}
    if STRUCTURE in fields:
        fields[f"{STRUCTURE} name"] = fields.pop(STRUCTURE)
    title = {"title": mol.GetProp("_Name")} if mol.GetProp("_Name").strip() else {}
    return {STRUCTURE: structure_cell(mol), **title, **fields}


def structure_cell(mol: Chem.Mol) -> str:
    if not mol.GetNumAtoms():
        return ""
    if mol.GetNumHeavyAtoms() <= MAX_HEAVY_ATOMS:
        try:
            return from_rdkit(mol).key
        except InputError, Chem.MolSanitizeException:
            pass
    return str(Chem.MolToSmiles(mol))  # the cell's reader says what is wrong with it
