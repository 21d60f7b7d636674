"""The next experiments, from the table alone."""

from numbers import Integral
from typing import Any, Literal

import numpy as np
import pandas as pd

from rxncast.errors import InputError
from rxncast.features.library import Library
from rxncast.models.training import Training
from rxncast.planning.aims import Aim, Belief
from rxncast.planning.batch import Campaign, choose_batch
from rxncast.planning.levels import Levels
from rxncast.planning.scale import stretched
from rxncast.planning.space import Space
from rxncast.planning.surrogate import Forecast, Surrogate
from rxncast.progress import log
from rxncast.table.options import Source
from rxncast.table.reactions import InputRole
from rxncast.workflows.options import Options
from rxncast.workflows.suggest_goals import choose_aims
from rxncast.workflows.suggest_library import campaign_library
from rxncast.workflows.suggest_plan import Plan
from rxncast.workflows.suggest_reading import Rows, Sheets, read_sheets
from rxncast.workflows.suggest_rules import (
    Stated,
    ValueReader,
    is_bound,
    statements,
    values_by_column,
)
from rxncast.workflows.suggest_space import make_menu

LARGEST_BATCH = 384


def suggest(
    done: Source | None,
    candidates: Source | None = None,
    target: str | None = None,
    n: int = 5,
    seed: int = 0,
    **options: Any,
) -> pd.DataFrame:
    """The `n` reactions to run next, as rows of `candidates` with their index and a forecast.

    `done` may have no rows. `options` are those of `plan`.
    """
    return plan(done, candidates, target, n, seed, **options).table


def plan(
    done: Source | None,
    candidates: Source | None = None,
    target: str | None = None,
    n: int = 5,
    seed: int = 0,
    *,
    goal: str | None = None,
    also: str | None = None,
    add: Stated = None,
    fix: Stated = None,
    exclude: Stated = None,
    unrun: Literal["pending", "candidates"] = "pending",
    skip_bad_rows: bool = False,
    **options: Any,
) -> Plan:
    """Choose a batch from `candidates`, or else from every untried combination of `done`'s values.

    `goal` is max, min, R, S, either or explore. `also` is a second outcome, as "ee" or "cost=min".
    `add` and `fix` give values by column. `exclude` lists combinations: {"solvent": "THF",
    "temperature": ">66"}. `unrun` says what the rows with no outcome are. See `Options` for more.
    """
    _check_call(n, seed, unrun, candidates)
    chosen = Options.of(target=target, **options)
    added, fixed = values_by_column(add, "--add"), values_by_column(fix, "--fix")
    offered = {
        column: values
        for column in {**added, **fixed}
        if (values := [v for v in added.get(column, []) + fixed.get(column, []) if not is_bound(v)])
    }
    second, _, second_goal = (also or "").partition("=")
    sheets = read_sheets(done, candidates, chosen.reading, second.strip(), offered, skip_bad_rows)
    aims = choose_aims(sheets.outcomes, sheets.results, goal, second_goal.strip())
    is_measured = ~np.isnan(sheets.results).all(axis=1)
    measured, outcomes = sheets.table.where(is_measured), sheets.results[is_measured]
    taken, listing, pending = sheets.table, sheets.candidates, sheets.table.where(~is_measured)
    if unrun == "candidates":
        taken, listing = measured, pending
        pending = pending.where(np.zeros(len(pending.cells), bool))
    excluded = statements(exclude, "--exclude")
    menu = make_menu(taken, listing, ValueReader(sheets.reading), added, fixed, excluded)
    if not menu.space.size:
        raise _nothing_left(listing, pending)

    schema = sheets.reading.schema
    signed = any(aim.outcome.signed for aim in aims)
    library, levels = _describe(taken, menu.space, schema.inputs, signed, chosen)
    modelled = np.transpose([stretched(outcomes[:, i], aim.outcome) for i, aim in enumerate(aims)])
    surrogates = []
    for aim, values in zip(aims, modelled.T, strict=True):
        training = Training(measured.inputs, values, schema.inputs, aim.outcome, library, seed)
        surrogates.append(Surrogate.fit(training.rows(np.flatnonzero(~np.isnan(values))), levels))
    exploring = str(goal).casefold() == "explore"
    campaign = Campaign(aims, surrogates, measured.inputs, modelled, pending.inputs)
    choices = choose_batch(campaign, menu.space, n, exploring, seed)
    if not len(choices):
        raise _nothing_left(listing, pending)
    if len(choices) < n:
        log.warning("Only %d untried candidates are left, not %d.", len(choices), n)

    inputs = menu.space.inputs(choices)[list(schema.inputs)]
    rivals = np.flatnonzero(menu.fixed(measured.inputs))
    return Plan(
        aims=aims,
        exploring=exploring,
        cells=_as_table_rows(menu.spelled(choices), sheets, aims, listing is not None),
        inputs=inputs,
        beliefs=[_belief(surrogate, inputs) for surrogate in surrogates],
        measured=measured,
        outcomes=outcomes,
        rivals=rivals if len(rivals) else np.arange(len(outcomes)),
        pending=len(pending.cells),
        candidates=menu.space.size,
        schema=schema,
        display_names=sheets.reading.display_names,
        library=library,
        seed=seed,
    )


def _check_call(n: object, seed: object, unrun: str, candidates: Source | None) -> None:
    if not isinstance(n, Integral) or not 1 <= int(n) <= LARGEST_BATCH:
        raise InputError(f"A batch is a whole number from 1 to {LARGEST_BATCH}, not {n!r}.")
    if not isinstance(seed, Integral) or int(seed) < 0:
        raise InputError(f"A seed is a whole number from 0 up, not {seed!r}.")
    if unrun not in ("pending", "candidates"):
        raise InputError(f"--unrun is pending or candidates, not {unrun!r}.")
    if unrun == "candidates" and candidates is not None:
        raise InputError("Give either --candidates or --unrun candidates, not both.")


def _nothing_left(listing: Rows | None, pending: Rows) -> InputError:
    message = "There is nothing to suggest: every candidate is done, pending or excluded."
    if len(pending.cells):
        message += " To choose among the rows with no outcome, use --unrun candidates."
    if listing is None:
        message += " Offer new values with --add COLUMN=VALUE, or a list with --candidates."
    return InputError(message)


def _describe(
    taken: Rows, space: Space, roles: dict[str, InputRole], signed: bool, chosen: Options
) -> tuple[Library, Levels]:
    cells = {
        column: pd.concat([taken.inputs[column], values]).drop_duplicates(ignore_index=True)
        for column, values in space.values.items()
    }
    library = campaign_library(cells, roles, chosen.method, chosen.resources)
    return library, Levels.of(cells, roles, library, signed)


def _belief(surrogate: Surrogate, inputs: pd.DataFrame) -> Belief:
    if not surrogate.codes.shape[1]:
        return Belief(*np.full((2, len(inputs)), np.nan))
    forecast = Forecast(surrogate, inputs)
    return Belief(forecast.mean, np.sqrt(forecast.variance + forecast.noise))


def _as_table_rows(
    cells: pd.DataFrame, sheets: Sheets, aims: list[Aim], listed: bool
) -> pd.DataFrame:
    """The table's own columns in its order, with the outcomes left for the user to fill in."""
    cells = cells.assign(**{aim.outcome.name: np.nan for aim in aims})
    order = [*sheets.headers, *(name for name in cells.columns if name not in sheets.headers)]
    cells = cells.reindex(columns=order).rename(columns=sheets.headers)
    return cells if listed else cells.reset_index(drop=True).infer_objects()
