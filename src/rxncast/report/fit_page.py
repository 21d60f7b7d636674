"""The report of a fit: summary.json's figures, and the out-of-fold predictions behind them."""

import re
from functools import partial

from markupsafe import Markup, escape

from rxncast.errors import rows_by_cell
from rxncast.report import fit_charts, shading
from rxncast.report.page import Page
from rxncast.report.parity import parity_plot
from rxncast.validation.intervals import FEWEST_MOLECULES
from rxncast.validation.verdict import amount, joined, spoken
from rxncast.workflows.model import Model


def fit_page(model: Model) -> str:
    training, summary = model.training, model.summary
    page, outcome = Page(summary["names"]), training.outcome
    titles = [f"Row {number}" for number in model.recipe.row_numbers]
    hover = page.hover(training.inputs, training.roles, titles)
    tests = []
    for result in model.validation.results:
        kind, column = result.trial.scheme.kind, result.trial.scheme.column
        figures = summary["validation"][kind]
        plot = parity_plot(
            page, training.outcomes, result.trial.predicted, spoken(outcome.name), hover, height=256
        )
        figures = figures if kind == "random" else figures[column]
        tests.append(figures | {"kind": kind, "column": column, "plot": plot})
    return page.render(
        "fit.html",
        **summary,
        tests=tests,
        roles=training.roles,
        charts=fit_charts,
        shading=shading,
        spoken=spoken,
        listed=lambda columns, conjunction: joined(list(map(spoken, columns)), conjunction),
        skipped_cells=list(rows_by_cell(model.provenance.skipped).items()),
        with_code=_with_code,
        amount=partial(amount, outcome=outcome),
        value=partial(_value, float(training.outcomes.std())),
        fewest_molecules=FEWEST_MOLECULES,
    )


def _value(deviation: float, value: float, sign: str = "") -> str:
    """An outcome or a change in it, with decimals that suit its spread. `sign` may be "+"."""
    power = int(f"{deviation / 4:e}".partition("e")[2])
    decimals = max(0, -power)
    return f"{value:{sign if round(value, decimals) else ''}z,.{decimals}f}".replace("-", "−")


def _with_code(sentence: str) -> Markup:
    return Markup(re.sub(r"`(rxncast [a-z]+)`", r"<code>\1</code>", str(escape(sentence))))
