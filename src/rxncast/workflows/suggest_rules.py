"""What --add, --fix and --exclude say, from the user's words to typed values and masks."""

import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from rxncast.errors import InputError
from rxncast.planning.space import Rule, among
from rxncast.table.column import cell_text, listed
from rxncast.table.grid import Grid
from rxncast.table.reactions import Reactions
from rxncast.table.read import read_like

# "ligand=XPhos;SPhos", {"ligand": ["XPhos", "SPhos"]}, or a list of either.
type Stated = str | Mapping[str, Any] | Iterable[str | Mapping[str, Any]] | None
Clause = tuple[str, list[Any]]  # a column, and the values that it may have

_CLAUSE = re.compile(r"\s*([^=<>]*[^=<>\s])\s*(?:=|(?=[<>]))(.*)", re.S)
_BOUND = re.compile(r"([<>]=?)(.*)")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def statements(stated: Stated, option: str) -> list[list[Clause]]:
    """Each statement is a list of clauses that hold together."""
    several = [stated] if isinstance(stated, str | Mapping) else stated or ()
    return [_clauses(each, option) for each in several if each != {}]


def values_by_column(stated: Stated, option: str) -> dict[str, list[Any]]:
    values: dict[str, list[Any]] = {}
    for statement in statements(stated, option):
        for column, each in statement:
            values.setdefault(column, []).extend(each)
    return values


def _clauses(statement: str | Mapping[str, Any], option: str) -> list[Clause]:
    if isinstance(statement, Mapping):
        return [
            (str(column), list(values) if pd.api.types.is_list_like(values) else [values])
            for column, values in statement.items()
        ]
    clauses = []
    for text in str(statement).split(" & "):
        if not (match := _CLAUSE.fullmatch(text)):
            raise InputError(f"Write {option} as COLUMN=VALUE, such as base=DBU, not {text!r}.")
        # A CXSMILES keeps its own semicolons between bars.
        values = re.findall(r"(?:\|[^|]*\||[^;])+", match[2]) or [""]
        clauses.append((match[1], [value.strip() for value in values]))
    return clauses


@dataclass(frozen=True)
class ValueReader:
    """Reads a value as a cell of its column would be read."""

    reading: Reactions

    @property
    def name_columns(self) -> dict[str, str]:
        """Each column that only names another's entries, with that other column."""
        return {
            name: column
            for name, reason in self.reading.reasons.items()
            for column in self.reading.roles
            if reason == f"names the entries of {column!r}"
        }

    def inputs_of(self, column: str) -> list[str]:
        split = self.reading.schema.splits.get(column)
        return split.columns if split else [column]

    @property
    def columns(self) -> list[str]:
        """The user's columns that are inputs."""
        roles = self.reading.roles.items()
        return [name for name, role in roles if role not in ("target", "ignored")]

    def column(self, given: str, option: str) -> str:
        name = Grid(self.reading.cells.iloc[:0], np.empty(0)).require(given, f"named by {option}")
        if (name := self.name_columns.get(name, name)) not in self.columns:
            raise InputError(
                f"{option} cannot use {name!r}, which is not an input. "
                f"The inputs are {listed(self.columns, 40)}."
            )
        return name

    def read(self, column: str, values: list[Any], option: str) -> pd.DataFrame:
        """The inputs that `column` gives, a row for each value."""
        schema, texts = self.reading.schema, [cell_text(value) for value in values]
        if not texts:
            raise InputError(f"{option} gives no value for {column!r}.")
        named = {name: key for key, name in self.reading.display_names.get(column, {}).items()}
        alone = replace(
            schema,
            inputs={name: schema.inputs[name] for name in self.inputs_of(column)},
            splits={name: split for name, split in schema.splits.items() if name == column},
            names=named | schema.names,
        )
        read = read_like(pd.DataFrame({column: texts}, dtype=object), alone)
        if read.problems:
            faults = "".join(f"\n  {each.value!r}: {each.message}" for each in read.problems)
            raise InputError(f"{option} has values that {column!r} cannot hold:{faults}")
        for name, names in read.display_names.items():
            known = self.reading.display_names.get(name, {})
            self.reading.display_names[name] = names | known
        if column in schema.labels:
            schema.labels[column] += read.inputs[column].tolist()
        return read.inputs

    def rule(self, column: str, values: list[Any], option: str) -> Rule:
        """Rows that have any of the values. For a number, a value may be a bound, such as >80."""
        numeric = self.reading.schema.inputs.get(column) == "number"
        bounds = [_BOUND.fullmatch(cell_text(value)) for value in values]
        if any(bounds) and not numeric:
            raise InputError(f"{option} cannot compare {column!r}, which does not hold numbers.")
        plain = [bound[2] if bound else value for value, bound in zip(values, bounds, strict=True)]
        read = self.read(column, plain, option)

        def matches(inputs: pd.DataFrame) -> np.ndarray:
            found = np.zeros(len(inputs), dtype=bool)
            for row, bound in enumerate(bounds):
                value = read.iloc[[row]]
                if bound:
                    found |= _COMPARISONS[bound[1]](inputs[column].to_numpy(), value.iat[0, 0])
                else:
                    # A reagent given without its amount means any amount.
                    found |= among(value if numeric else value.dropna(axis=1))(inputs)
            return found

        return matches


def is_bound(value: Any) -> bool:
    return _BOUND.fullmatch(cell_text(value)) is not None


def all_of(rules: Iterable[Rule]) -> Rule:
    every = list(rules)
    return lambda inputs: np.all([np.ones(len(inputs), bool), *(r(inputs) for r in every)], axis=0)
