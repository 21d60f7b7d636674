"""Gaussian input decks for a table's molecules, whose logs `--engine logs` then reads."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

from rxncast.atomic import check_folder, writing
from rxncast.descriptors.compute import build_structures
from rxncast.descriptors.record import Failure
from rxncast.descriptors.tasks import best_conformer
from rxncast.engines.gaussian_deck import (
    DEFAULT_DECK_LEVEL,
    covers,
    gaussian_deck,
    gaussian_level,
    slurm_script,
)
from rxncast.errors import InputError
from rxncast.geometry.structure import Structure
from rxncast.molecules.molecule import Molecule
from rxncast.progress import log
from rxncast.table.options import Source
from rxncast.table.write import write_cells
from rxncast.workflows.molecule_source import input_files, read_molecules
from rxncast.workflows.options import Options


def write_decks(
    source: Source | Iterable[str],
    folder: str | os.PathLike[str],
    *,
    cores: int = 8,
    memory_gb: int = 16,
    **options: Any,
) -> list[Path]:
    """Write a deck for each distinct molecule, with submit.sh and the index decks.csv.

    `cores` and `memory_gb` are for each Gaussian job. `options` are those of the command, such as
    `level="M062X/def2TZVP"`. Returns the decks' paths.
    """
    if cores < 1 or memory_gb < 1:
        raise InputError("a Gaussian job needs at least 1 core and 1 GB")
    chosen = Options.of(**options)
    names = read_molecules(source, chosen.reading)
    heaviest = max(atom.GetAtomicNum() for each in names for atom in each.mol.GetAtoms())
    level = gaussian_level(chosen.method.level or DEFAULT_DECK_LEVEL, heaviest)
    check_folder(Path(folder), ["decks.txt", "decks.csv"], *input_files(source, chosen.reading))
    structures = build_structures(names, chosen.resources)
    decks, index = {}, []
    for molecule, name in names.items():
        structure, stem = structures[molecule.key], _stem(molecule)
        if isinstance(structure, Structure) and not covers(level, structure.atomic_numbers):
            structure = Failure("Gaussian's def2 bases lack the f-block elements")
        if isinstance(structure, Failure):
            log.warning("No deck for %s: %s.", name, structure.reason)
            index.append(("", molecule.key, name, structure.reason))
        else:
            decks[stem] = gaussian_deck(stem, best_conformer(structure), level, cores, memory_gb)
            index.append((f"{stem}.gjf", molecule.key, name, ""))
    if not decks:
        raise InputError("no molecule got a 3D structure, so there are no decks to write")
    texts = {f"{stem}.gjf": deck for stem, deck in decks.items()}
    texts["decks.txt"] = "".join(f"{stem}\n" for stem in decks)
    texts["submit.sh"] = slurm_script(len(decks), cores, memory_gb)
    with writing(folder, ["decks.csv", *texts]) as [table, *scratches]:
        write_cells(pd.DataFrame(index, columns=["deck", "smiles", "name", "problem"]), table)
        for scratch, text in zip(scratches, texts.values(), strict=True):
            scratch.write_text(text, encoding="ascii", newline="\n")
    return [Path(folder, f"{stem}.gjf") for stem in decks]


def _stem(molecule: Molecule) -> str:
    """The same in any table, and free of the user's text."""
    formula = CalcMolFormula(molecule.mol).replace("-", "+").partition("+")[0]
    return f"{formula}-{hashlib.sha256(molecule.key.encode()).hexdigest()[:10]}"
