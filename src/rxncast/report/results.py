"""The files of a fit."""

import json
import os

from rxncast.atomic import writing
from rxncast.report.fit_page import fit_page
from rxncast.table.write import write_cells
from rxncast.workflows.model import Model


def write_results(model: Model, folder: str | os.PathLike[str]) -> None:
    """Write report.html, summary.json, model.rxncast and, after `fit`, predictions.csv.

    Nothing is replaced until all are written.
    """
    names = ["report.html", "summary.json", "model.rxncast"]
    names += ["predictions.csv"] * (model.predictions is not None)
    with writing(folder, names) as [report, summary, saved, *table]:
        report.write_text(fit_page(model), encoding="utf-8")
        summary.write_text(json.dumps(model.summary, indent=2, allow_nan=False) + "\n")
        model.save(saved)
        if model.predictions is not None:
            write_cells(model.predictions, *table)
