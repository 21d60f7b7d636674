"""The page of a suggested batch."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from rxncast.atomic import check_folder, writing
from rxncast.errors import InputError
from rxncast.report.page import BLUE, GREY, ORANGE, Page
from rxncast.workflows.suggest_goals import describe_aim
from rxncast.workflows.suggest_plan import Plan

_MOST_BEST = 8  # of a front's reactions, drawn
_MOST_POINTS = 2000


def check_page_name(path: Path) -> None:
    if path.is_dir() or path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write the report to {path}; give a file name ending in .html.")
    check_folder(path.parent, [])


def write_plan(plan: Plan, path: str | os.PathLike[str], command: str = "") -> None:
    """Write one offline page. `command` is shown as the way to repeat the run."""
    check_page_name(path := Path(path))
    with writing(path.parent, [path.name]) as [scratch]:
        scratch.write_text(suggest_page(plan, command), encoding="utf-8")


def suggest_page(plan: Plan, command: str = "") -> str:
    page, started = Page(plan.display_names), len(plan.outcomes) > 0
    predictions, chances, best = np.array(plan.predictions), plan.chance, plan.best[::-1]
    changes = plan.changes.to_dict("records") if started else [{}] * len(plan.inputs)

    def measured(row: int) -> dict[str, Any]:
        inputs = plan.measured.inputs.iloc[row].to_dict()
        return {"row": plan.measured.numbers[row], "inputs": inputs, "outcomes": plan.outcomes[row]}

    suggestions = [
        {
            "inputs": inputs,
            "predictions": predictions[:, :, place],
            "chance": _chance(chances[place]),
            "nearest": measured(plan.nearest[place]) if started else None,
            "changed": [column for column, differs in changes[place].items() if differs],
        }
        for place, inputs in enumerate(plan.inputs.to_dict("records"))
    ]
    spaced = np.linspace(0, len(best) - 1, min(len(best), _MOST_BEST)).round().astype(int)
    return page.render(
        "suggest.html",
        plan=plan,
        roles=plan.schema.inputs,
        names=[aim.outcome.name for aim in plan.aims],
        goal=" and ".join(map(describe_aim, plan.aims)),
        suggestions=suggestions,
        best=[measured(row) for row in best[spaced]],
        chart=_chart(page, plan, predictions) if started else None,
        command=command,
    )


def _chance(chance: float) -> str:
    if np.isnan(chance):
        return "–"
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def _chart(page: Page, plan: Plan, predictions: np.ndarray) -> Markup:
    """Results in the table's order and then the batch; or, for two aims, one against the other."""
    roles, count, batch = plan.schema.inputs, len(plan.outcomes), len(plan.inputs)
    old = page.hover(plan.measured.inputs, roles, [f"Row {n}" for n in plan.measured.numbers])
    new = page.hover(plan.inputs, roles, [f"Suggestion {n + 1}" for n in range(batch)])
    titles = [aim.outcome.name for aim in plan.aims]
    points = plan.outcomes
    suggested: dict[str, Any] = {"x": count + 1 + np.arange(batch)}
    if len(titles) == 1:
        titles, points = ["Experiment", *titles], np.column_stack([np.arange(count) + 1, points])
    for axis, (middle, lower, upper) in zip("yx", predictions[::-1], strict=False):
        reach = {"array": upper - middle, "arrayminus": middle - lower}
        suggested |= {axis: middle, f"error_{axis}": reach | {"thickness": 1, "width": 0}}

    def dots(name: str, rows: np.ndarray, colour: str, size: int) -> dict[str, Any]:
        x, y = points[rows].T
        marker = {"color": colour, "size": size}
        return {"name": name, "x": x, "y": y, "customdata": old(rows), "marker": marker}

    traces = [
        dots("Measured", np.setdiff1d(np.arange(count)[-_MOST_POINTS:], plan.best), GREY, 7),
        dots("Best so far", plan.best, ORANGE, 11),
        suggested
        | {
            "name": "Suggested, with 90% interval",
            "customdata": new(range(batch)),
            "marker": {"color": BLUE, "size": 9, "symbol": "diamond"},
        },
    ]
    layout = {f"{axis}axis": {"title": {"text": t}} for axis, t in zip("xy", titles, strict=True)}
    return page.chart(
        [trace | {"type": "scatter", "mode": "markers"} for trace in traces],
        layout | {"showlegend": True},
        "The results so far, and the predictions for this batch",
    )
