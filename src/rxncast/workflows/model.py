"""A trained, validated and calibrated model."""

import html
import os
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
import pandas as pd

from rxncast.descriptors.settings import Method, Resources
from rxncast.errors import InputError
from rxncast.explanation.explain import Explanation, explain
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.progress import log
from rxncast.table.options import Source
from rxncast.table.reactions import Reactions
from rxncast.table.read import read_like
from rxncast.validation.gaps import gap_reach
from rxncast.validation.intervals import interval
from rxncast.validation.pairings import pairing_reach
from rxncast.validation.parallel import helpers
from rxncast.validation.ranges import overshoots
from rxncast.validation.validate import Validation, validate
from rxncast.workflows import columns, model_file
from rxncast.workflows.nearest_columns import MOST_NEAREST, nearest_columns
from rxncast.workflows.options import Options
from rxncast.workflows.recipe import Provenance, Recipe
from rxncast.workflows.summary import summarise

_FIXED_BY_FIT = [each.name for part in (Method, ModelChoice) for each in fields(part)]


@dataclass(repr=False, eq=False)
class Model:
    """Made by `rxncast.fit` or `rxncast.load`."""

    recipe: Recipe
    provenance: Provenance
    library: Library
    regression: Regression
    validation: Validation
    explanation: Explanation
    # The whole table that `fit` was given, with the prediction columns. Not saved.
    predictions: pd.DataFrame | None = field(default=None, init=False)

    @classmethod
    def train(
        cls, recipe: Recipe, provenance: Provenance, resources: Resources, library: Library
    ) -> Model:
        training = recipe.training(library)
        training.check_size()
        training.library.describe(training.inputs, training.roles, recipe.method, resources)
        choice, jobs = recipe.choice, resources.jobs
        with helpers(training, jobs) as crew:
            whole = crew.begin(Regression.fit, choice)
            validation = validate(training, choice, recipe.groups, jobs)
            log.info("Training on every measured row.")
            regression, rows = whole.result(), recipe.row_numbers
            explanation = explain(training, choice, regression, validation, rows, jobs)
        return cls(recipe, provenance, training.library, regression, validation, explanation)

    @property
    def training(self) -> Training:
        return self.recipe.training(self.library)

    @property
    def summary(self) -> dict[str, Any]:
        """The content of summary.json."""
        return summarise(
            self.recipe, self.provenance, self.library, self.validation, self.explanation
        )

    def _verdict(self) -> list[str]:
        summary = self.summary
        simulated = " The outcomes are simulated." * summary["simulated"]
        lines = [summary["headline"] + simulated, *summary["verdict"], summary["untested_pairs"]]
        return [line for line in lines if line]

    def __repr__(self) -> str:
        return "\n".join(self._verdict())

    def _repr_html_(self) -> str:
        headline, *sentences = map(html.escape, self._verdict())
        items = "".join(f"<li>{sentence}</li>" for sentence in sentences)
        return f"<p><strong>{headline}</strong></p><ul>{items}</ul>"

    def predict(self, table: Source, *, nearest: int = 0, **options: Any) -> pd.DataFrame:
        """The same rows in the same order, with the prediction columns.

        A row that cannot be read has no prediction, and `problem` says why. `nearest` adds
        that many of the most similar measured reactions. Of the `Options`, those for reading a
        file and for where to compute apply.
        """
        if not isinstance(nearest, int | np.integer) or not 0 <= nearest <= MOST_NEAREST:
            raise InputError(f"nearest must be a whole number from 0 to {MOST_NEAREST}.")
        if fixed := [name for name in _FIXED_BY_FIT if options.get(name) is not None]:
            raise InputError(f"A model keeps the {' and '.join(fixed)} that it was fitted with.")
        chosen = Options.of(**options)
        reading = replace(chosen.reading, group=list(self.recipe.groups))
        reactions = read_like(table, self.recipe.schema, reading)
        predictions = self.tabulate(reactions, chosen.resources)
        if not nearest:
            return predictions
        names = self.provenance.display_names
        return predictions.assign(**nearest_columns(reactions, self.recipe, names, nearest))

    def tabulate(
        self, reactions: Reactions, resources: Resources, cross_validated: bool = False
    ) -> pd.DataFrame:
        """With `cross_validated`, `reactions` is the training table, and its measured rows get
        their out-of-fold predictions, since the model's own would flatter."""
        schema, calibration = self.recipe.schema, self.validation.calibration
        readable, inputs = reactions.readable, reactions.inputs
        tested = reactions.measured & cross_validated
        fresh = readable & ~tested
        self.library.describe(inputs[fresh], schema.inputs, self.recipe.method, resources)
        mean, reach, novelty = np.full((3, len(inputs)), np.nan)
        unseen = self.regression.unseen(inputs)
        unseen.loc[~readable] = False
        outside = overshoots(calibration.ranges, inputs)
        outside.loc[~readable] = 0
        if fresh.any():
            estimate = self.regression.predict(inputs[fresh], self.library)
            unfamiliar = self.regression.unfamiliar(inputs[fresh])
            mean[fresh], novelty[fresh] = estimate.mean, estimate.novelty
            has_new_value = unfamiliar.any(axis=1).to_numpy()
            between = self._between_measurements(inputs[fresh], ~has_new_value)
            reach[fresh] = np.hypot(
                calibration.reach(estimate, unfamiliar, outside[fresh], between),
                self._in_new_batch(reactions, fresh, has_new_value),
            )
        if tested.any():
            result = self.validation.results[0]
            mean[tested], reach[tested] = result.trial.predicted, result.reach
            novelty[tested] = result.trial.novelty
            for column, new in result.trial.unfamiliar.items():
                unseen.loc[tested, column] = new
        lower, upper = interval(mean, reach, self.regression.outcome.bounds)
        problems = pd.Series(
            [f"{p.column} {p.value!r}: {p.message}" for p in reactions.problems],
            [p.row for p in reactions.problems],
            dtype=object,
        )
        problems = problems.groupby(level=0).agg("; ".join)
        added: dict[str, Any] = {
            "predicted": mean,
            "lower": lower,
            "upper": upper,
            "unseen": columns.listed(unseen),
            "problem": problems.reindex(reactions.row_numbers, fill_value="").to_numpy(),
            "caution": columns.joined(
                columns.without_descriptors(inputs, schema, self.library),
                columns.untested(outside > 0, novelty),
            ),
        }
        if self.regression.outcome.plus_is_r:
            added["configuration"] = np.select([mean > 0, mean < 0], ["R", "S"], "")
            added["p_R"] = calibration.chance_above(0, mean, reach)
        added |= columns.conversions(mean, inputs, schema)
        if cross_validated:
            added["basis"] = np.select([tested, fresh], ["cross-validation", "model"], "")
        return reactions.cells.assign(**added)

    def _between_measurements(self, inputs: pd.DataFrame, known: np.ndarray) -> np.ndarray:
        """The reach for holes in the table's design. Folds by molecule test a new one's pairs."""
        training, random = self.training, self.validation.results[0].trial
        pairings = known * pairing_reach(training, random, inputs)
        return np.hypot(gap_reach(self.regression, training, inputs), pairings)

    def _in_new_batch(
        self, reactions: Reactions, rows: np.ndarray, has_new_value: np.ndarray
    ) -> np.ndarray:
        """The reach for a plate or paper with no result yet, as any is that a row does not name."""
        reach = np.zeros(rows.sum())
        for column, shift in self.validation.shifts.items():
            named = pd.Series(reactions.groups.get(column, ""), range(len(rows)))[rows]
            measured = set(map(str.casefold, self.recipe.groups[column])) - {""}
            new = ~named.str.casefold().isin(measured).to_numpy()
            reach = np.maximum(reach, new * shift.added(has_new_value))
        return reach

    def save(self, path: str | os.PathLike[str]) -> None:
        fitted = model_file.Fitted.of(
            self.regression, self.validation, self.explanation, self.library
        )
        model_file.write(path, self.recipe, self.provenance, fitted)


def load(path: str | os.PathLike[str], **options: Any) -> Model:
    """Open a saved model. One from a release with another model is refitted, with a warning."""
    recipe, provenance, fitted = model_file.read(path)
    if not isinstance(fitted, model_file.Fitted):
        log.warning(
            "%s was made by rxncast %s, whose model differs from this release's. Refitting from "
            "its training rows; save it again to keep the result.",
            path,
            provenance.versions["rxncast"],
        )
        return Model.train(recipe, provenance, Options.of(**options).resources, fitted.library())
    return Model(
        recipe,
        provenance,
        fitted.library(),
        fitted.regression,
        fitted.validation,
        fitted.explanation,
    )
