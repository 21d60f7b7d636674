"""Refit the whole model for every fold of every way of holding rows out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.features.mirror import molecule_columns
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Estimate, Training
from rxncast.progress import log
from rxncast.validation.folds import (
    NEVER,
    assign_folds,
    held_out_rows,
    molecule_groups,
    reaction_groups,
)
from rxncast.validation.parallel import in_parallel

_FEWEST_TRAINING_ROWS = 3


@dataclass(frozen=True)
class Scheme:
    """One way of holding rows out. Arrays have an entry for each measured row."""

    kind: Literal["random", "unseen", "group"]
    column: str
    groups: Array  # numbers the reactions, molecules or group values
    fold: Array  # NEVER for a row that always trains

    @property
    def held_out(self) -> np.ndarray:
        return self.fold != NEVER


@dataclass(frozen=True)
class Trial:
    """A scheme's out-of-fold answers, NaN for rows that are never held out."""

    scheme: Scheme
    unfamiliar: dict[str, Array]  # by column: the value was new to that fold's model
    predicted: Array
    spread: Array
    novelty: Array
    baseline: Array  # predicted from labels alone
    training_mean: Array

    @property
    def has_new_value(self) -> np.ndarray:
        return np.any([*self.unfamiliar.values(), np.zeros(len(self.predicted), bool)], axis=0)

    @property
    def known(self) -> np.ndarray:
        """The held-out rows whose every molecule and label was in their fold's training rows."""
        return self.scheme.held_out & ~self.has_new_value


def plan(training: Training, groups: dict[str, np.ndarray]) -> list[Scheme]:
    """Random folds, then each molecule column, then each grouping column."""
    ways: list[tuple[Literal["random", "unseen", "group"], str, np.ndarray]] = [
        ("random", "", reaction_groups(training.inputs, training.roles))
    ]
    for column in molecule_columns(training.roles):
        ways.append(("unseen", column, molecule_groups(training.inputs[column])))
    ways += [("group", column, values) for column, values in groups.items()]
    schemes = []
    for kind, column, values in ways:
        fold = assign_folds(values, training.seed)
        for number in np.unique(fold):
            if (fold != number).sum() < _FEWEST_TRAINING_ROWS:
                fold[fold == number] = NEVER
        schemes.append(Scheme(kind, column, pd.factorize(values, sort=True)[0], fold))
    return [scheme for scheme in schemes if scheme.held_out.any()]


def run_trials(
    training: Training, choice: ModelChoice, schemes: Sequence[Scheme], jobs: int | None
) -> list[Trial]:
    rows = len(training.outcomes)
    named = training.named_columns
    trials = [
        Trial(scheme, {c: np.zeros(rows, bool) for c in named}, *np.full((5, rows), np.nan))
        for scheme in schemes
    ]
    folds = [(trial, each) for trial in trials for each in held_out_rows(trial.scheme.fold)]
    log.info("Validating on %d folds, each with a model of its own.", len(folds))
    calls = [(choice, held_out) for _, held_out in folds]
    answers = in_parallel(_run_fold, training, calls, "Validating", jobs)
    for (trial, held_out), (estimate, unfamiliar, baseline) in zip(folds, answers, strict=True):
        trial.predicted[held_out], trial.spread[held_out], trial.novelty[held_out] = estimate
        for column, new in unfamiliar.items():
            trial.unfamiliar[str(column)][held_out] = new
        trial.baseline[held_out] = baseline
        trial.training_mean[held_out] = training.outcomes[~held_out].mean()
    return trials


def predict_held_out(training: Training, choice: ModelChoice, held_out: np.ndarray) -> np.ndarray:
    """By a model of the other rows."""
    rest, inputs = _apart(training, held_out)
    return Regression.fit(rest, choice).predict(inputs, rest.library).mean


def _run_fold(
    training: Training, choice: ModelChoice, held_out: np.ndarray
) -> tuple[Estimate, pd.DataFrame, np.ndarray]:
    rest, inputs = _apart(training, held_out)
    model = Regression.fit(rest, choice)
    baseline = Regression.fit(rest.labels_only(), ModelChoice()).predict(inputs, rest.library)
    return model.predict(inputs, rest.library), model.unfamiliar(inputs), baseline.mean


def _apart(training: Training, held_out: np.ndarray) -> tuple[Training, pd.DataFrame]:
    inputs = training.inputs[held_out]
    return training.rows(np.flatnonzero(~held_out)).only_for(inputs), inputs
