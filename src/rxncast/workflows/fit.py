"""The main job: a table in, a validated model out."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rxncast.descriptors.compute import resolve_method
from rxncast.errors import InputError, problem_lines
from rxncast.features.cells import require_readable
from rxncast.features.library import Library
from rxncast.progress import log
from rxncast.table.options import ReadOptions, Source
from rxncast.table.reactions import Reactions
from rxncast.table.read import read_table
from rxncast.validation.folds import reaction_groups
from rxncast.workflows.model import Model
from rxncast.workflows.options import Options
from rxncast.workflows.recipe import Provenance, Recipe

FEWEST_REACTIONS = 10
_LIBRARIES = ("rxncast", "rdkit", "numpy", "scikit-learn", "jax")


def fit(
    table: Source,
    target: str | None = None,
    *,
    skip_bad_rows: bool = False,
    seed: int = 0,
    command: str = "",
    **options: Any,
) -> Model:
    """Read a file or DataFrame, describe its molecules, validate, and train on every measured row.

    `options` are the command line's, by their Python names: see `Options`. `command` is recorded
    in the report as the way to repeat the run.
    """
    chosen = Options.of(target=target, **options)
    reactions = read_measured(table, chosen.reading, skip_bad_rows)
    method = resolve_method(chosen.method, chosen.resources)
    recipe = Recipe.of(reactions, method, chosen.choice, seed)
    command = command or python_call(
        "fit", target=target, skip_bad_rows=skip_bad_rows, seed=seed, **options
    )
    model = Model.train(recipe, provenance(table, reactions, command), chosen.resources, Library())
    model.predictions = model.tabulate(reactions, chosen.resources, cross_validated=True)
    return model


def read_measured(table: Source, options: ReadOptions, skip_bad_rows: bool) -> Reactions:
    """Read a table to learn from, and refuse one that cannot be, before any long work."""
    reactions = read_table(table, options)
    if not skip_bad_rows:
        require_readable(
            reactions, "Correct the table, or leave these rows out with --skip-bad-rows:"
        )
    for note in reactions.notes:
        log.info(note)
    for line in problem_lines(reactions.problems):
        log.warning("Left out %s", line)
    assert reactions.schema.outcome is not None
    name, roles, rows = reactions.schema.outcome.name, reactions.schema.inputs, reactions.measured
    if not roles:
        raise InputError("The table has no input column. `rxncast check` shows how it was read.")
    distinct = len(set(reaction_groups(reactions.inputs[rows], roles))) if rows.any() else 0
    if distinct < FEWEST_REACTIONS:
        raise InputError(
            f"Too few rows: {distinct} different reactions have a measured {name!r}, and a model "
            f"needs at least {FEWEST_REACTIONS}."
        )
    if not np.ptp(reactions.outcomes[rows]):
        raise InputError(
            f"The outcome {name!r} is constant: it is {reactions.outcomes[rows][0]:g} in every "
            "measured row, so there is nothing to learn. Is --target the right column?"
        )
    return reactions


def python_call(function: str, **given: Any) -> str:
    shown = [f"{k}={v!r}" for k, v in given.items() if not isinstance(v, pd.DataFrame)]
    return f"rxncast.{function}(table, {', '.join(shown)})"


def provenance(table: Source, reactions: Reactions, command: str) -> Provenance:
    if isinstance(table, pd.DataFrame):
        source, content = "DataFrame", table.to_csv(index=False).encode()
    else:
        source, content = Path(table).name, Path(table).read_bytes()
    return Provenance(
        source=source,
        sha256=hashlib.sha256(content).hexdigest(),
        command=command,
        versions={name: version(name) for name in _LIBRARIES},
        rows=len(reactions.inputs),
        roles=reactions.roles,
        notes=reactions.notes,
        skipped=reactions.problems,
        display_names=reactions.display_names,
        reasons=reactions.reasons,
    )
