"""A campaign's table and its candidates, read as one.

A campaign starts with no rows or a few, too few to tell what each column holds; the candidates
say the rest. Their own outcomes, if they have any, are never read.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rxncast.errors import InputError, Problem, problem_lines
from rxncast.progress import log
from rxncast.table import layout, target
from rxncast.table.column import cell_text, listed
from rxncast.table.conditions import holds_numbers
from rxncast.table.formats.files import sheets_of
from rxncast.table.grid import Grid, load_grid
from rxncast.table.options import ReadOptions, Source
from rxncast.table.outcome import Outcome
from rxncast.table.outcome_column import read_outcome_column
from rxncast.table.reactions import Reactions, Role
from rxncast.table.read import read_inputs, read_table

Values = Mapping[str, Sequence[object]]  # by column


@dataclass(frozen=True)
class Rows:
    cells: pd.DataFrame  # as the user wrote them, with the user's index
    inputs: pd.DataFrame  # as `Reactions.inputs`
    numbers: np.ndarray  # as the spreadsheet shows them

    def where(self, mask: np.ndarray) -> Rows:
        return Rows(self.cells[mask], self.inputs[mask].reset_index(drop=True), self.numbers[mask])


@dataclass(frozen=True)
class Sheets:
    """Only readable rows. `cells` have the table's column names, which `headers` maps back."""

    table: Rows
    candidates: Rows | None
    outcomes: list[Outcome]
    results: np.ndarray  # (table rows, outcomes); NaN where not measured
    headers: dict[str, object]
    reading: Reactions  # of both together: for the schema, the roles and the names


def read_sheets(
    table: Source | None,
    candidates: Source | None,
    options: ReadOptions,
    also: str | None,
    offered: Values,
    skip_bad_rows: bool,
) -> Sheets:
    """`also` names a second outcome; `offered` holds the values that are added or fixed."""
    own = _load_table(pd.DataFrame() if table is None else table, options)
    listing = None
    if candidates is not None:
        listing = load_grid(candidates, None, lambda g: any(map(g.find, own.columns)))
        if not len(listing.cells):
            raise InputError("There are no candidates: their table has no rows.")
    own = _completed(own, listing, offered, [options.target, also])
    second = [own.require(also, "named by --also")] if also else []
    ignored = [name for name in options.ignore if own.find(name) or not _has(listing, name)]
    first = _target(own, options, second)
    options = replace(options, target=first, ignore=[*ignored, *second])
    if first in second:
        raise InputError(f"{first!r} is already the outcome; --also names a second one.")
    roles = {**own.stated_roles, **_empty_roles(own, listing, offered, options), **options.roles}
    options = replace(options, roles={n: r for n, r in roles.items() if r != "target"})

    grids, texts = [own], [_texts(own)]
    if listing is not None:
        listing, unused = _aligned(listing, own, offered, options, [first, *second])
        options = replace(options, ignore=[*options.ignore, *unused])
        grids.append(listing)
        texts.append(_texts(listing)[list(own.columns)])
    joined = pd.concat(texts, ignore_index=True)
    reading = read_table(joined if len(joined) else joined.reindex([0]), options)
    assert reading.schema.outcome is not None
    outcomes, results = [reading.schema.outcome], [reading.outcomes[: len(own.cells)]]
    notes, faults = [*own.notes, *reading.notes], list(own.problems)
    for name in second:
        column = own.numeric(own.columns[name])
        read = read_outcome_column(column, None, options.nd)
        outcomes, results = [*outcomes, read.outcome], [*results, read.values]
        notes += read.notes
        faults += own.problems_in(column, read.faults)
    for note in notes:
        log.info(note)

    rows, readable = _readable(own, reading, 0, faults, "the table", skip_bad_rows)
    choices = None
    if listing is not None:
        start, faults = len(own.cells), list(listing.problems)
        choices, _ = _readable(listing, reading, start, faults, "the candidates", skip_bad_rows)
    headers = dict(zip(own.columns, own.cells.columns, strict=True))
    return Sheets(rows, choices, outcomes, np.column_stack(results)[readable], headers, reading)


def _has(grid: Grid | None, name: str) -> bool:
    return grid is not None and grid.find(name) is not None


def _load_table(source: Source, options: ReadOptions) -> Grid:
    """Unlike other commands, this one can start from a header alone."""

    def has_outcome(grid: Grid) -> bool:
        return bool(grid.find(options.target) if options.target else target.candidates(grid, set()))

    try:
        return load_grid(source, options.sheet, has_outcome)
    except InputError:
        if isinstance(source, pd.DataFrame):
            raise
        sheets = (sheet.rows for sheet in sheets_of(source, options.sheet))
        rows = [row for each in sheets for row in each if not layout.is_blank(row)]
        if len(rows) != 1:
            raise
        header = [text for text in map(cell_text, rows[0]) if text]
        return Grid(pd.DataFrame(columns=header), np.empty(0, dtype=int))


def _completed(
    own: Grid, listing: Grid | None, offered: Values, outcomes: Iterable[str | None]
) -> Grid:
    """A table with no rows takes any column that it lacks from the rest of the call."""
    if len(own.cells):
        return own
    for name in (*(listing.columns if listing else offered), *outcomes):
        if name and not own.find(name):
            own = replace(own, cells=own.cells.assign(**{name: None}))
    if any(outcomes) or target.candidates(own, set()):
        return own
    return replace(own, cells=own.cells.assign(**{"yield": None}))


def _target(own: Grid, options: ReadOptions, second: list[str]) -> str:
    stated = [n for n, role in {**own.stated_roles, **options.roles}.items() if role == "target"]
    if name := options.target or next((name for name in stated if name not in second), None):
        return own.require(name, "named by --target")
    left_out = {*second, *filter(None, map(own.find, options.ignore))}
    if not target.candidates(own, left_out) and not second:
        log.info("If nothing has been run yet, give the table an empty column named yield or ee.")
    return str(target.choose_target(own, left_out, required=True))


def _empty_roles(
    own: Grid, listing: Grid | None, offered: Values, options: ReadOptions
) -> dict[str, Role]:
    """A column that holds nothing yet is known by the values that the user offers for it."""
    roles: dict[str, Role] = {}
    for given, values in offered.items():
        name = own.require(given, "named by --add or --fix")
        if not own.columns[name].filled and not _has(listing, name):
            alone = pd.DataFrame({name: list(values)}, dtype=object)
            roles |= read_inputs(alone, ReadOptions(molecules=options.molecules)).roles
    return roles


def _texts(grid: Grid) -> pd.DataFrame:
    """With decimal points, since two files may differ in their decimal marks."""
    texts = {}
    for name, column in grid.columns.items():
        plain = grid.numeric(column)
        column = plain if plain is column or column.header.kind or holds_numbers(plain) else column
        texts[name] = column.spread(column.texts)
    return pd.DataFrame(texts, dtype=object)


def _aligned(
    listing: Grid, own: Grid, offered: Values, options: ReadOptions, outcomes: list[str]
) -> tuple[Grid, list[str]]:
    """The candidates with the table's columns first, and which of those they do not use."""
    cells = listing.cells.set_axis(list(listing.columns), axis=1)
    found = {name: listing.find(name) for name in own.columns}
    # A loose match must not take a column that the table itself names.
    found = {n: f for n, f in found.items() if f and (f == n or f not in own.columns)}
    cells = cells.rename(columns={theirs: name for name, theirs in found.items()})
    absent = [name for name in own.columns if name not in found and name not in outcomes]
    fixed = {own.find(name): values for name, values in offered.items()}
    filled = [name for name in absent if own.columns[name].filled or name in fixed]
    roles = read_table(_texts(own), options).roles if filled and len(own.cells) else {}
    unused = []
    for name in absent:
        if name in fixed and len(fixed[name]) == 1:
            cells[name] = fixed[name][0]
        elif roles.get(name, "ignored") == "ignored":
            unused.append(name)
        elif len(own.columns[name].texts) == 1:
            cells[name] = own.cells.iloc[0, list(own.columns).index(name)]
        else:
            raise InputError(
                f"The candidates have no column {name!r}, which varies in the table. Add it, give "
                f"its value with --fix, or leave it out with --ignore. "
                f"Their columns are {listed(list(listing.columns), 40)}."
            )
    extra = [name for name in cells.columns if name not in own.columns]
    cells = cells.assign(**dict.fromkeys([*outcomes, *unused], np.nan))[[*own.columns, *extra]]
    aligned = replace(listing, cells=cells)
    _refuse_unknown_conditions(aligned, extra, options)
    return aligned, unused


def _refuse_unknown_conditions(listing: Grid, extra: list[str], options: ReadOptions) -> None:
    """Candidates that differ only in a column that the table lacks would pass for repeats."""
    for name in extra:
        header = listing.columns[name].header
        condition = (header.is_quantity or header.is_reagent) and not header.is_result
        if condition and name not in map(listing.find, options.ignore):
            rest = listing.cells.drop(columns=extra).astype(str)
            if (rest.duplicated() != rest.assign(_=listing.columns[name].codes).duplicated()).any():
                raise InputError(
                    f"The candidates vary {name!r}, but the table has no such column. Add it, "
                    "with the values that its reactions were run at."
                )


def _readable(
    grid: Grid, reading: Reactions, start: int, faults: list[Problem], where: str, skip: bool
) -> tuple[Rows, np.ndarray]:
    """The readable rows of `grid`, which begins at position `start` of `reading`, and a mask."""
    part = slice(start, start + len(grid.cells))
    numbers = dict(zip(reading.row_numbers[part].tolist(), grid.row_numbers.tolist(), strict=True))
    faults = faults + [replace(p, row=numbers[p.row]) for p in reading.problems if p.row in numbers]
    faults.sort(key=lambda fault: fault.row)
    if faults and not skip:
        raise InputError(
            f"Some cells of {where} could not be read. Correct them, or leave these rows out "
            "with --skip-bad-rows:",
            faults,
        )
    for line in problem_lines(faults):
        log.warning("Left out of %s: %s", where, line)
    readable = ~np.isin(grid.row_numbers, [fault.row for fault in faults])
    cells = grid.cells.set_axis(list(grid.columns), axis=1)
    return Rows(cells, reading.inputs.iloc[part], grid.row_numbers).where(readable), readable
