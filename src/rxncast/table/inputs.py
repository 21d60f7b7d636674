"""The input columns to substance keys, numbers and labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rxncast.errors import InputError, Problem
from rxncast.molecules.cells import has_structure_syntax
from rxncast.molecules.structure_text import parse_structure
from rxncast.table import splits, vocabulary
from rxncast.table.column import Column, listed
from rxncast.table.conditions import column_unit, read_numbers
from rxncast.table.grid import Grid
from rxncast.table.molecule_columns import MoleculeReader
from rxncast.table.reactions import InputRole, Schema, Split


@dataclass
class Inputs:
    """Gathers the columns. While `learning`, it also records in `schema` how it read them."""

    grid: Grid
    reader: MoleculeReader
    schema: Schema
    learning: bool
    values: dict[str, np.ndarray] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    display_names: dict[str, dict[str, str]] = field(default_factory=dict)

    def add(self, column: Column, role: InputRole, name: str | None = None) -> None:
        """`name` is the column's name in the schema, if the user has spelled it otherwise."""
        name = name or column.name
        if self.learning:
            self.schema.inputs[name] = role
        read = {"molecule": self._molecules, "number": self._numbers, "label": self._labels}[role]
        self.values[name] = read(column, name)

    def add_with_amount(self, column: Column, role: InputRole, name: str | None = None) -> None:
        name = name or column.name
        reagents, amounts = splits.split_amounts(column)
        if self.learning and not amounts.filled:
            self.add(column, role)
            return
        if self.learning:
            self.schema.splits[name] = Split("amount", [name, amounts.name])
            self.notes.append(f"The amounts in brackets in {name!r} are an input of their own.")
        self.add(reagents, role, name)
        self.add(amounts, "number", self.schema.splits[name].columns[1])

    def add_components(self, column: Column, name: str | None = None) -> None:
        name = name or column.name
        split, parts, faults = splits.split_column(
            column, self.reader, self.schema.splits.get(name)
        )
        self.problems += self.grid.problems_in(column, faults)
        if self.learning:
            if taken := [part for part in split.columns if part in self.grid.columns]:
                raise InputError(f"Rename the column {taken[0]!r}: splitting {name!r} needs it.")
            self.schema.splits[name] = split
            self.schema.inputs.update(dict.fromkeys(split.columns, "molecule"))
            dropped = " Products are left out." * splits.holds_reactions(column)
            self.notes.append(f"{name!r} is split into {len(parts)} components.{dropped}")
        self.values.update({part.name: part.spread(part.texts) for part in parts})

    def _molecules(self, column: Column, name: str) -> np.ndarray:
        if self.learning and self.reader.holds_formulas(column):
            self.schema.formulas.append(name)
        keys, faults = [], {}
        for text, reading in self.reader.read_column(column, name in self.schema.formulas).items():
            if isinstance(reading, str):
                faults[text] = reading
                keys.append("")
                continue
            keys.append(key := reading.substance.key)
            if reading.origin in ("key", "dictionary"):
                self.display_names.setdefault(name, {}).setdefault(key, text)
            if reading.origin == "dictionary" and _is_other_smiles(text, key):
                self.notes.append(f"In {name!r}, {text} is read as a name, not a SMILES: {key}.")
            elif (
                text in ("CO", "NO")
                and reading.origin == "structure"
                and name in self.display_names
            ):
                self.notes.append(f"In {name!r}, {text} is read as a SMILES, not as the gas.")
        self.problems += self.grid.problems_in(column, faults)
        return column.spread(keys)

    def _numbers(self, column: Column, name: str) -> np.ndarray:
        column = self.grid.numeric(column)
        if self.learning and (unit := column_unit(column)):
            self.schema.units[name] = unit
        values, faults, assumed = read_numbers(column, self.schema.units.get(name))
        self.problems += self.grid.problems_in(column, faults)
        if assumed:
            self.notes.append(f"In {name!r}, read {', '.join(assumed[:8])}.")
        return values

    def spelled_alike(self, column: Column, known: Sequence[str] = ()) -> np.ndarray:
        """Each row's label in one spelling: a `known` one, or else the commonest."""
        identity = self.reader.label_identity
        by_use = sorted(column.counts, key=lambda text: (-column.counts[text], text))
        spellings = {"": ""}
        for text in [*known, *by_use]:
            spellings.setdefault(identity(text), text)
        return column.spread([spellings[identity(text)] for text in column.texts])

    def _labels(self, column: Column, name: str) -> np.ndarray:
        labels = self.spelled_alike(column, self.schema.labels.get(name, []))
        if self.learning:
            self.schema.labels[name] = sorted(set(labels) - {""})
            self.notes += self._label_advice(column) if len(self.schema.labels[name]) > 1 else []
        return labels

    def _label_advice(self, column: Column) -> list[str]:
        note = f"{column.name!r} is read as labels, so the model cannot extrapolate to new ones."
        unknown = self.reader.unknown_names(column)
        switch = {text.casefold() for text in unknown} <= {"yes", "y", "true", "false", "on", "off"}
        if not switch and not column.header.has(vocabulary.LABELS):
            note += f" If they are molecules, give --molecules the structures of {listed(unknown)}."
        return [note]

    def name_from(self, name: str, names: Column) -> None:
        """Take display names for the molecule column `name` from the column beside it."""
        if self.schema.inputs.get(name) == "molecule":
            pairs = zip(self.values[name][::-1], names.spread(names.texts)[::-1], strict=True)
            found = {key: text for key, text in pairs if key and text}
            self.display_names[name] = self.display_names.get(name, {}) | found


def _is_other_smiles(text: str, key: str) -> bool:
    try:
        return has_structure_syntax(text) and parse_structure(text).key != key
    except InputError:
        return False
