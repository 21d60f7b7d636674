"""What `describe` and `write_decks` share: the molecules of a list, a file or a table."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeGuard

import pandas as pd

from rxncast.errors import InputError
from rxncast.molecules.cells import parse_cell
from rxncast.molecules.molecule import Molecule
from rxncast.molecules.substance import Substance
from rxncast.table.options import ReadOptions, Source
from rxncast.table.reactions import Reactions
from rxncast.table.read import read_table

LIST_COLUMN = "smiles"


def read_molecules(source: Source | Iterable[str], options: ReadOptions) -> dict[Molecule, str]:
    """Each distinct molecule, in order of appearance, with the user's name for its cell.

    Raises InputError, which lists every molecule that cannot be read.
    """
    if isinstance(source, str) and not _is_file(source):
        with suppress(InputError):
            parse_cell(source)
            source = [source]
    if not isinstance(source, str | os.PathLike | pd.DataFrame):
        source = pd.DataFrame({LIST_COLUMN: list(source)})
        options = replace(options, roles={LIST_COLUMN: "molecule"})
    reactions = read_table(source, options, need_outcome=False)
    columns = [name for name, role in reactions.schema.inputs.items() if role == "molecule"]
    if problems := [each for each in reactions.problems if each.column in columns]:
        raise InputError(f"{len(problems)} cell(s) cannot be read as molecules:", problems)
    names: dict[Molecule, str] = {}
    for column in columns:
        spellings = _as_typed(reactions, column) | reactions.display_names.get(column, {})
        for key in reactions.inputs[column].unique():
            for molecule in Substance.from_key(key).molecules:
                names.setdefault(molecule, spellings.get(key, molecule.key))
    if not names:
        raise InputError("found no molecules; give SMILES, InChI or names, one to a cell")
    return names


def _as_typed(reactions: Reactions, column: str) -> dict[str, str]:
    """Each substance's first cell, by which users join the descriptors to their own table."""
    if column not in reactions.roles:  # one part of a split column
        return {}
    cells = reactions.cells.iloc[::-1, list(reactions.roles).index(column)].astype(str)
    return dict(zip(reactions.inputs[column][::-1], cells, strict=True))


def input_files(source: object, options: ReadOptions) -> tuple[Path, ...]:
    given = (source, options.molecules)
    return tuple(Path(each).absolute() for each in given if _is_file(each))


def _is_file(source: object) -> TypeGuard[str | os.PathLike[str]]:
    # Path raises on text as long as some SMILES.
    return isinstance(source, str | os.PathLike) and os.path.isfile(source)  # noqa: PTH113
