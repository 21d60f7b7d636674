"""The one reader behind every command."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast, get_args

import numpy as np
import pandas as pd

from rxncast.errors import InputError, Problem
from rxncast.progress import log
from rxncast.table import hands, splits, target
from rxncast.table.column import Column, listed
from rxncast.table.grid import Grid, load_grid
from rxncast.table.inputs import Inputs
from rxncast.table.key_file import read_key
from rxncast.table.leaks import drop_unnamed_results
from rxncast.table.molecule_columns import MoleculeReader
from rxncast.table.options import ReadOptions, Source
from rxncast.table.outcome import Outcome, Task
from rxncast.table.outcome_column import read_outcome_column
from rxncast.table.reactions import InputRole, Reactions, Role, Schema
from rxncast.table.roles import EMPTY, Roles, batch_columns, infer_roles

__all__ = ["ReadOptions", "read_inputs", "read_like", "read_outcomes", "read_table"]

_DEFAULTS = ReadOptions()
_ROLES = (*get_args(InputRole), "target", "ignored")


def read_table(
    source: Source, options: ReadOptions = _DEFAULTS, *, need_outcome: bool = True
) -> Reactions:
    """Unreadable cells go into `problems`; a fault of the whole table raises InputError."""

    def has_outcome(grid: Grid) -> bool:
        return bool(grid.find(options.target) if options.target else target.candidates(grid, set()))

    grid = load_grid(source, options.sheet, has_outcome)
    fixed = _fixed_roles(grid, options)
    if "target" not in fixed.values() and (
        name := target.choose_target(grid, set(fixed), need_outcome)
    ):
        fixed[name] = "target"
    return _learn(grid, fixed, options, keep_empty=False)


def read_inputs(frame: pd.DataFrame, options: ReadOptions = _DEFAULTS) -> Reactions:
    """Read scikit-learn's X. Results and bookkeeping stay out, as in `read_table`."""
    grid = load_grid(frame, None, bool)
    fixed = _fixed_roles(grid, replace(options, target=None))
    if options.target and (name := grid.find(options.target)):
        fixed[name] = "ignored"
    return _learn(grid, fixed, options, keep_empty=True)


def read_outcomes(
    values: Any, name: str | None, task: Task | None = None
) -> tuple[Outcome, np.ndarray]:
    """Read scikit-learn's y. NaN is not measured; an unreadable value raises InputError."""
    cells = np.asarray(values, dtype=object)
    if cells.ndim == 0 or cells.size != len(cells):
        raise InputError("y must be one column of outcomes.")
    grid = Grid(pd.DataFrame({"y" if name is None else name: cells.ravel()}), np.arange(len(cells)))
    column = grid.numeric(*grid.columns.values())
    read = read_outcome_column(column, task, strict=False)
    if read.faults:
        raise InputError("y has unreadable values:", grid.problems_in(column, read.faults))
    if column.header.kind not in (None, read.outcome.kind) and not task:
        log.warning(read.notes[0] if read.notes else f"{column.name!r} is a plain number.")
    return read.outcome, read.values


def read_like(source: Source, schema: Schema, options: ReadOptions = _DEFAULTS) -> Reactions:
    """Read new rows as the table of `schema` was read. Outcomes are not read, and a `group`
    column may be absent."""
    derived = {part for split in schema.splits.values() for part in split.columns}
    plain = [name for name in schema.inputs if name not in derived]
    grid = load_grid(source, options.sheet, lambda g: all(map(g.find, [*plain, *schema.splits])))
    # Rows that we wrote ourselves hold the parts of a split column already.
    whole = [
        name for name, split in schema.splits.items() if not all(map(grid.find, split.columns))
    ]
    parts = {part for name in whole for part in schema.splits[name].columns}
    needed = whole + [name for name in schema.inputs if name not in parts]
    if missing := [name for name in needed if grid.find(name) is None]:
        raise InputError(
            f"The table has no column {listed(missing, 40)}, which the model needs. "
            f"Its columns are {listed(list(grid.columns), 40)}."
        )
    reader = MoleculeReader(schema.names | read_key(options.molecules))
    inputs = Inputs(grid, reader, schema, learning=False)
    found = Roles(dict.fromkeys(grid.columns, "ignored"))
    for name in needed:
        column = grid.columns[grid.require(name, "an input")]
        found.roles[column.name] = role = schema.inputs.get(name, "molecule")
        if name not in whole:
            inputs.add(column, role, name)
        elif schema.splits[name].kind == "amount":
            inputs.add_with_amount(column, role, name)
        else:
            inputs.add_components(column, name)
    inputs.notes += [
        f"{name!r} was empty in the model's table, so what it holds here has no effect."
        for name in filter(None, map(grid.find, schema.empty))
        if grid.columns[name].filled
    ]
    groups = _groups(inputs, filter(grid.find, _names(options.group)))
    return _assemble(inputs, found, np.full(len(grid.cells), np.nan), groups)


def _names(given: Any) -> list[str]:
    return [given] if isinstance(given, str) else list(given or ())


def _fixed_roles(grid: Grid, options: ReadOptions) -> dict[str, Role]:
    fixed = {name: role for name, role in grid.stated_roles.items() if name in grid.columns}
    for name, role in (options.roles or {}).items():
        if role not in _ROLES:
            raise InputError(
                f"Unknown role {role!r} for {name!r}; choose from {', '.join(_ROLES)}."
            )
        fixed[grid.require(name, "given a role")] = role
    for option, names in (("--ignore", options.ignore), ("--group", options.group)):
        fixed.update(
            {grid.require(name, f"named by {option}"): "ignored" for name in _names(names)}
        )
    if options.target:
        name = grid.require(options.target, "named by --target")
        if fixed.get(name) == "ignored":
            raise InputError(f"{name!r} cannot be both the outcome and left out.")
        fixed[name] = "target"
    if len(targets := [name for name, role in fixed.items() if role == "target"]) > 1:
        raise InputError(f"Only one column can be the outcome, not {listed(targets)}.")
    if options.nd not in ("missing", "zero"):
        raise InputError(f"--nd is missing or zero, not {options.nd!r}.")
    return fixed


def _learn(grid: Grid, fixed: dict[str, Role], options: ReadOptions, keep_empty: bool) -> Reactions:
    if not len(grid.cells):
        raise InputError("The table has no rows.")
    key = read_key(options.molecules)
    reader = MoleculeReader(key)
    found = infer_roles(grid, fixed, reader, keep_empty)
    empty = [name for name, reason in found.reasons.items() if reason == EMPTY]
    inputs = Inputs(grid, reader, Schema({}, None, key, empty=empty), learning=True)
    outcomes = np.full(len(grid.cells), np.nan)
    for name in found.having("target"):
        outcomes = _add_outcome(inputs, grid.numeric(grid.columns[name]), options)
    drop_unnamed_results(grid, found, fixed, outcomes)
    for name in found.having(*get_args(InputRole)):
        _add(inputs, grid.columns[name], found)
    if not inputs.values:
        left_out = "; ".join(f"{name!r}: {reason}" for name, reason in found.reasons.items())
        raise InputError(f"The table has no column of reagents or conditions. {left_out}".strip())
    for name, beside in found.name_columns.items():
        inputs.name_from(name, grid.columns[beside])
    grouping = [grid.require(name, "named by --group") for name in _names(options.group)]
    grouping = grouping or batch_columns(grid, found)[:1]
    found.reasons |= dict.fromkeys(grouping, "groups the folds that validate a fit")
    return _assemble(inputs, found, outcomes, _groups(inputs, grouping))


def _groups(inputs: Inputs, names: Iterable[str]) -> dict[str, np.ndarray]:
    grid = inputs.grid
    return {n: inputs.spelled_alike(grid.columns[grid.require(n, "a group")]) for n in names}


def _add_outcome(inputs: Inputs, column: Column, options: ReadOptions) -> np.ndarray:
    task, beside = options.task, hands.hand_column(inputs.grid, column)
    if beside and task and task.startswith("rs-"):
        # The marks now give the sign, so a row without one is a problem rather than R.
        column, task = hands.with_hands(column, beside), cast(Task, task.removeprefix("rs-"))
        inputs.notes.append(f"The sign of {column.name!r} is taken from {beside.name!r}.")
    read = read_outcome_column(column, task, options.nd)
    inputs.schema = replace(inputs.schema, outcome=read.outcome)
    inputs.problems += inputs.grid.problems_in(column, read.faults)
    inputs.notes += read.notes
    if beside and not task and (kind := read.outcome.kind) in ("ee", "ddg"):
        inputs.notes.append(
            f"{column.name!r} is a magnitude; --task rs-{kind} signs it by {beside.name!r}."
        )
    return read.values


def _add(inputs: Inputs, column: Column, found: Roles) -> None:
    role = cast(InputRole, found.roles[column.name])
    alone = found.having("molecule") == [column.name] and column.name not in found.name_columns
    if role == "number":
        inputs.add(column, role)
    elif role == "molecule" and (
        splits.holds_reactions(column) or (alone and splits.holds_whole_reactions(column))
    ):
        inputs.add_components(column)
    else:
        inputs.add_with_amount(column, role)


def _assemble(
    inputs: Inputs, found: Roles, outcomes: np.ndarray, groups: dict[str, np.ndarray]
) -> Reactions:
    grid = inputs.grid
    # The other faults of a shifted row follow from the shift.
    shifted = {problem.row for problem in grid.problems}
    problems: list[Problem] = [p for p in inputs.problems if p.row not in shifted]
    columns = {
        name: pd.Series(inputs.values[name], dtype=float if role == "number" else object)
        for name, role in inputs.schema.inputs.items()
    }
    return Reactions(
        schema=inputs.schema,
        cells=grid.cells,
        inputs=pd.DataFrame(columns),
        outcomes=outcomes,
        row_numbers=grid.row_numbers,
        roles=found.roles,
        problems=tuple(sorted([*grid.problems, *problems], key=lambda problem: problem.row)),
        notes=(*grid.notes, *inputs.notes),
        display_names=inputs.display_names,
        groups=groups,
        reasons=found.reasons,
    )
