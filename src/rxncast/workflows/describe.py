"""Descriptors as tables and structures, for use outside rxncast."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from rdkit import Chem

from rxncast.atomic import writing
from rxncast.descriptors.compute import describe_molecules
from rxncast.descriptors.gaps import gaps
from rxncast.descriptors.record import Descriptors, Failure
from rxncast.engines.properties import FROM_ORBITALS
from rxncast.errors import InputError
from rxncast.molecules.molecule import Molecule
from rxncast.table.options import Source
from rxncast.table.write import write_cells
from rxncast.workflows.molecule_source import input_files, read_molecules
from rxncast.workflows.options import Options

FILES = ("molecules.csv", "atoms.csv", "structures.sdf")
SCALARS = ["volume", "energy", "homo", "lumo", "dipole"]
PER_ATOM = ["mulliken", "npa", "nmr", *FROM_ORBITALS]
MOLECULE_COLUMNS = ["smiles", *SCALARS, "engine", "name", "note", "problem"]
ATOM_COLUMNS = ["smiles", "atom", "atomic_number", "x", "y", "z", *PER_ATOM]


@dataclass(frozen=True)
class Description:
    """Units: Å³, hartree, eV and debye for molecules; Å, e and ppm for atoms, numbered from 1.

    `problem` says why a molecule has no values, and `note` which of its values are empty.
    """

    molecules: pd.DataFrame
    atoms: pd.DataFrame
    structures: str = field(repr=False)  # an SD file's text
    inputs: tuple[Path, ...] = field(repr=False)  # which `write` must not replace

    def write(self, folder: str | os.PathLike[str]) -> None:
        """Write molecules.csv, atoms.csv and structures.sdf; if one fails, none is replaced."""
        with writing(folder, FILES, self.inputs) as [molecules, atoms, structures]:
            write_cells(self.molecules, molecules)
            write_cells(self.atoms, atoms)
            structures.write_text(self.structures, encoding="utf-8")


def describe(source: Source | Iterable[str], **options: Any) -> Description:
    """Describe each distinct molecule of a list of SMILES or names, a file or a DataFrame.

    `options` are those of the command, such as `engine="dft"` or `jobs=4`.
    """
    chosen = Options.of(**options)
    if chosen.method.engine == "none":
        raise InputError("--engine none computes no descriptors; choose xtb, dft or logs")
    names = read_molecules(source, chosen.reading)
    results = describe_molecules(names, chosen.method, chosen.resources)
    described = {key: each for key, each in results.items() if isinstance(each, Descriptors)}
    rows = [_molecule_row(each.key, name, results[each.key]) for each, name in names.items()]
    atoms = [_atom_rows(key, each) for key, each in described.items()]
    return Description(
        pd.DataFrame(rows, columns=MOLECULE_COLUMNS),
        pd.concat(atoms, ignore_index=True) if atoms else pd.DataFrame(columns=ATOM_COLUMNS),
        "".join(_sd_record(Molecule(key), each) for key, each in described.items()),
        input_files(source, chosen.reading),
    )


def _molecule_row(key: str, name: str, result: Descriptors | Failure) -> list[str | float]:
    if isinstance(result, Failure):
        return [key, *[np.nan] * len(SCALARS), "", name, "", result.reason]
    return [
        key,
        *(getattr(result, each) for each in SCALARS),
        result.engine,
        name,
        gaps(result),
        "",
    ]


def _atom_rows(key: str, descriptors: Descriptors) -> pd.DataFrame:
    numbers = descriptors.atomic_numbers
    columns = [key, np.arange(len(numbers)) + 1, numbers, *descriptors.conformers[0].T]
    columns += [getattr(descriptors, name) for name in PER_ATOM]
    return pd.DataFrame(dict(zip(ATOM_COLUMNS, columns, strict=True)))


def _sd_record(molecule: Molecule, descriptors: Descriptors) -> str:
    mol = Chem.Mol(molecule.mol_with_hydrogens)
    mol.RemoveAllConformers()
    conformer = Chem.Conformer(mol.GetNumAtoms())
    conformer.SetPositions(np.ascontiguousarray(descriptors.conformers[0]))
    mol.AddConformer(conformer)
    for name in mol.GetPropNames():
        mol.ClearProp(name)
    mol.SetProp("_Name", molecule.key[:80])  # the format's limit
    mol.SetProp("smiles", molecule.key)
    mol.SetProp("engine", descriptors.engine)
    for name in SCALARS:
        if not np.isnan(value := getattr(descriptors, name)):
            mol.SetDoubleProp(name, value)
    return Chem.SDWriter.GetText(mol)
