"""Every figure of a fit, as plain JSON values."""

from dataclasses import asdict
from typing import Any

import numpy as np

from rxncast.explanation.explain import Explanation
from rxncast.explanation.misses import held_out_errors
from rxncast.features.library import Library
from rxncast.features.mirror import is_unstated, molecule_columns
from rxncast.validation.pairings import untested_pairings
from rxncast.validation.validate import Validation
from rxncast.validation.verdict import (
    headline,
    judge,
    known_floor,
    noise_sentence,
    pairing_sentence,
)
from rxncast.workflows.advice import advise
from rxncast.workflows.recipe import Provenance, Recipe


def summarise(
    recipe: Recipe,
    provenance: Provenance,
    library: Library,
    validation: Validation,
    explanation: Explanation,
) -> dict[str, Any]:
    outcome = recipe.schema.outcome
    assert outcome is not None
    verdicts = [judge(result, outcome, recipe.outcomes) for result in validation.results]
    tests: dict[str, dict[str, Any]] = {"random": {}, "unseen": {}, "group": {}}
    for result, verdict in zip(validation.results, verdicts, strict=True):
        kind, column = result.trial.scheme.kind, result.trial.scheme.column
        tests[kind][column] = figures = asdict(result.scores) | asdict(verdict)
        figures["worst"] = float(np.nanmax(np.abs(result.trial.predicted - recipe.outcomes)))
        if kind == "random":
            figures["share_with_new_reagent"] = float(result.trial.has_new_value.mean())
        else:
            cells = (recipe.inputs if kind == "unseen" else recipe.groups)[column]
            errors = held_out_errors(result, cells, recipe.outcomes)
            figures["held_out"] = [asdict(each) for each in errors]
            figures["largest_share"] = max(each.rows for each in errors) / result.scores.rows
    signs = recipe.outcomes[recipe.outcomes != 0] > 0
    random = validation.results[0].trial
    pairs = pairing_sentence(untested_pairings(recipe.training(library), random))
    return {
        "headline": headline(verdicts, outcome),
        "verdict": [verdict.sentence for verdict in verdicts],
        "untested_pairs": pairs,
        "noise": noise_sentence(validation, outcome),
        "advice": advise(recipe, validation, explanation, verdicts),
        "validation": {
            "random": tests["random"][""],
            "unseen": tests["unseen"],
            "group": tests["group"],
            "not_tested": [
                column
                for column in (*molecule_columns(recipe.schema.inputs), *recipe.groups)
                if column not in tests["unseen"] | tests["group"]
            ],
        },
        "commoner_sign": float(max(signs.mean(), 1 - signs.mean())) if outcome.signed else None,
        "noise_floor": asdict(floor) if (floor := known_floor(validation)) else None,
        "explanation": asdict(explanation),
    } | describe_run(recipe, provenance, library)


def describe_run(recipe: Recipe, provenance: Provenance, library: Library) -> dict[str, Any]:
    """What was read and how, whatever was then done with it."""
    outcome = recipe.schema.outcome
    assert outcome is not None
    values = {column: sorted(set(map(str, cells))) for column, cells in recipe.inputs.items()}
    molecules = [(c, key) for c in molecule_columns(recipe.schema.inputs) for key in values[c]]
    unreadable = len({problem.row for problem in provenance.skipped})
    return {
        "simulated": "simulated" in outcome.name.lower(),
        "target": outcome.name,
        "outcome": asdict(outcome),
        "rows": provenance.rows,
        "measured": len(recipe.outcomes),
        "unmeasured": provenance.rows - len(recipe.outcomes) - unreadable,
        "columns": {
            column: {"role": role}
            | ({"distinct": len(set(values[column]) - {"", "nan"})} if column in values else {})
            | ({"reason": provenance.reasons[column]} if column in provenance.reasons else {})
            for column, role in (provenance.roles | recipe.schema.inputs).items()
        },
        "names": provenance.display_names,
        "notes": list(provenance.notes),
        "skipped": [asdict(problem) for problem in provenance.skipped],
        "without_descriptors": [
            {"column": column, "smiles": key, "reason": reason}
            for column, key in molecules
            if (reason := library.failure(key))
        ],
        "unstated_stereochemistry": [
            {"column": column, "smiles": key} for column, key in molecules if is_unstated(key)
        ],
        "settings": asdict(recipe.method) | asdict(recipe.choice) | {"seed": recipe.seed},
        "run": {
            "source": provenance.source,
            "sha256": provenance.sha256,
            "command": provenance.command,
            "versions": provenance.versions,
        },
    }
