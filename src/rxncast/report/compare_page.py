"""The report of a comparison, and its files."""

import json
import os

import numpy as np
from markupsafe import Markup

from rxncast.atomic import writing
from rxncast.errors import problem_lines
from rxncast.models.published import names
from rxncast.protocol.grid import Cell
from rxncast.report import compare_charts
from rxncast.report.page import Page
from rxncast.report.parity import MOST_POINTS, parity_plot
from rxncast.workflows.compare import Comparison

_MOST_IN_SMALL_PLOTS = 600  # the page has up to 26 of them


def write_comparison(comparison: Comparison, folder: str | os.PathLike[str]) -> None:
    """Write report.html and summary.json. Neither is replaced until both are written."""
    with writing(folder, ["report.html", "summary.json"]) as [report, summary]:
        report.write_text(compare_page(comparison), encoding="utf-8")
        summary.write_text(json.dumps(comparison.summary, indent=2, allow_nan=False) + "\n")


def compare_page(comparison: Comparison) -> str:
    training, findings = comparison.training, comparison.findings
    page, measured = Page(comparison.provenance.display_names), training.outcomes
    titles = [f"Row {number}" for number in comparison.recipe.row_numbers]
    hover = page.hover(training.inputs, training.roles, titles)
    shuffled = np.random.default_rng(0).permutation(len(measured))
    few = np.sort(shuffled[:_MOST_IN_SMALL_PLOTS])

    def parity(cell: Cell) -> Markup:
        shown = np.full(len(measured), np.nan)
        shown[few] = cell.predicted[few]
        return parity_plot(page, measured, shown, training.outcome.name, hover)

    # A page draws only so many structures, and those of the molecules left out matter most.
    lomo = findings.lomo
    lomo_errors = compare_charts.lomo_errors(page, lomo) if lomo.columns else None
    return page.render(
        "compare.html",
        summary=comparison.summary,
        findings=findings,
        skipped_lines=problem_lines(comparison.provenance.skipped),
        cells={(cell.model, cell.descriptors): cell for cell in findings.grid},
        names=names,
        charts=compare_charts,
        parity=parity,
        lomo_errors=lomo_errors,
        hover=hover,
        measured=measured,
        few=few,
        many=np.sort(shuffled[:MOST_POINTS]),
    )
