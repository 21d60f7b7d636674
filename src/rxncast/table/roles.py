"""What each column is for, from its header and its cells."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from rxncast.molecules.cells import means_none
from rxncast.molecules.prefixes import STEREO_PREFIX
from rxncast.table import vocabulary
from rxncast.table.column import Column
from rxncast.table.conditions import holds_numbers, is_missing
from rxncast.table.grid import Grid
from rxncast.table.molecule_columns import MoleculeReader
from rxncast.table.reactions import Role
from rxncast.table.splits import holds_reactions, split_amounts

EMPTY, _BOOKKEEPING = "empty", "bookkeeping"
_FEWEST_BATCHES, _FEWEST_IN_A_BATCH = 3, 3
_SUBSTITUENT = re.compile(r"([BCFHINOPS]|Cl|Br|Me|Et|Ph|Ts|Ac|Boc)([A-Z\d]\w*)?")


@dataclass
class Roles:
    roles: dict[str, Role] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)  # for each ignored column
    name_columns: dict[str, str] = field(default_factory=dict)  # of molecule columns

    def ignore(self, name: str, reason: str) -> None:
        self.roles[name], self.reasons[name] = "ignored", reason

    def having(self, *roles: Role) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]


def infer_roles(
    grid: Grid, fixed: Mapping[str, Role], reader: MoleculeReader, keep_empty: bool
) -> Roles:
    found = Roles()
    codes = []
    for name, column in grid.columns.items():
        if name in fixed:
            found.roles[name] = fixed[name]
        elif reason := _never_an_input(column, reader):
            found.ignore(name, reason)
        elif not column.filled and not keep_empty:
            found.ignore(name, EMPTY)
        elif _is_reagent_code(column):
            found.roles[name] = "molecule" if reader.holds_molecules(column) else "label"
            codes.append(name)
        else:
            found.roles[name] = _by_content(grid, column, reader)
            if found.roles[name] != "molecule" and column.header.is_bookkeeping:
                found.ignore(name, _BOOKKEEPING)
    for name in found.having("label", "molecule")[::-1]:
        if name not in fixed:
            _drop_if_twin(grid.columns[name], name in codes, grid, found, reader)
    for name in found.having("label", "number"):
        if name not in fixed and (
            reason := _identifies_rows(grid.columns[name], found.roles[name])
        ):
            found.ignore(name, reason)
    return found


def batch_columns(grid: Grid, found: Roles) -> list[str]:
    """The bookkeeping that says which paper or plate each row came from."""
    columns = [grid.columns[name] for name, why in found.reasons.items() if why == _BOOKKEEPING]
    return [
        column.name
        for column in columns
        if column.header.names_a_batch
        and _FEWEST_BATCHES <= len(column.counts) <= column.filled / _FEWEST_IN_A_BATCH
    ]


def _never_an_input(column: Column, reader: MoleculeReader) -> str | None:
    header = column.header
    if header.is_prediction:
        return "a prediction"
    if header.has(vocabulary.PRODUCTS) and not header.kind:
        return "describes the product, which can give the outcome away"
    if header.words == ("y",) and all(map(_SUBSTITUENT.fullmatch, column.counts)):
        return None  # a substituent, as X is
    if header.is_result:
        # "Major substrate" and "NMR solvent" differ in what they hold, not in their headers.
        structures = header.is_reagent and not header.kind and reader.count_structures(column)
        return None if structures else "a result, which would give the outcome away"
    return _BOOKKEEPING if header.has(vocabulary.RECORDS) else None


def _is_reagent_code(column: Column) -> bool:
    header = column.header
    if header.is_quantity or header.has(vocabulary.PLACES):
        return False
    if header.words == ("code",):
        return 2 * len(column.counts) <= column.filled
    return header.is_reagent and header.words[-1] in vocabulary.CODES


def _by_content(grid: Grid, column: Column, reader: MoleculeReader) -> Role:
    header = column.header
    if holds_reactions(column):
        return "molecule"
    if not any(not is_missing(text) for text in column.counts) and header.is_quantity:
        return "number"
    if holds_numbers(grid.numeric(column)):
        # Under a bare "Electrophile", 2, 4 and 5 are compounds, not amounts.
        named = header.only(vocabulary.REAGENTS | vocabulary.NOTATIONS) and header.is_reagent
        whole = all(re.fullmatch(r"[1-9]\d*[a-z]?", t) or means_none(t) for t in column.counts)
        if not (named and whole and not (header.is_quantity or header.percent)):
            return "number"
    if header.has(vocabulary.LABELS) and not header.has(vocabulary.STRUCTURES):
        return "label"
    if header.is_bookkeeping and not reader.count_structures(column):
        return "label"
    return "molecule" if reader.holds_molecules(split_amounts(column)[0]) else "label"


def _identifies_rows(column: Column, role: Role) -> str | None:
    header, rows = column.header, len(column.codes)
    if header.is_reagent or header.is_quantity or rows < 8 or len(column.counts) < rows:
        return None
    if role == "label":
        return "different in every row, like an identifier"
    first = column.texts[0]
    counts = first in ("0", "1") and column.texts == [str(int(first) + i) for i in range(rows)]
    return "counts the rows" if counts else None


def _drop_if_twin(
    column: Column, is_code: bool, grid: Grid, found: Roles, reader: MoleculeReader
) -> None:
    """Leave out a name, a code or a second notation of a reagent that another column gives."""

    def standing(each: Column) -> tuple[bool, bool, bool]:
        molecule = found.roles[each.name] == "molecule"
        written_out = molecule and (
            each.header.has(vocabulary.STRUCTURES)
            or 2 * reader.count_structures(each) > len(reader.sample(each))
        )
        return written_out, molecule, not _is_reagent_code(each)

    for name in found.having("molecule", "label"):
        other = grid.columns[name]
        if other is column or not other.filled or standing(other) < standing(column):
            continue
        if not _same_reagent(column, other, by_cells=standing(other)[0] > standing(column)[0]):
            continue
        if _says_more(column, other, both_structures=standing(column)[0] == standing(other)[0]):
            continue
        found.ignore(column.name, f"names the entries of {name!r}")
        if not standing(column)[0] and not (is_code and name in found.name_columns):
            found.name_columns[name] = column.name
        return


def _same_reagent(names: Column, other: Column, by_cells: bool) -> bool:
    """By their headers; or, if `by_cells`, also by a column of names that matches cell for cell."""
    stem, other_stem = names.header.stem, other.header.stem
    if stem == other_stem:
        return True
    naming = stem != names.header.words or not other_stem
    # "Solvent name" may follow the ligand by chance in a short table.
    compatible = not (names.header.is_reagent and other_stem) or set(stem) <= set(other_stem)
    varied = len(names.counts) > 1
    matched = by_cells and naming and compatible and varied and names.determines(other)
    return matched and other.determines(names)


def _says_more(names: Column, structures: Column, both_structures: bool) -> bool:
    """Whether the names tell apart what the structures do not: Pd/C with no SMILES, or a hand."""
    if structures.determines(names):
        return False
    if both_structures:
        return True
    seen: dict[str, set[str]] = {}
    for name, structure in set(zip(names.codes.tolist(), structures.codes.tolist(), strict=True)):
        text = names.texts[name]
        if means_none(structures.texts[structure]):
            detail = "" if means_none(text) or text.casefold() == "control" else text
        else:
            detail = prefix[0] if (prefix := STEREO_PREFIX.match(text)) else ""
        if text or means_none(structures.texts[structure]):
            seen.setdefault(structures.texts[structure], set()).add(detail)
    return any(len(details) > 1 for details in seen.values())
