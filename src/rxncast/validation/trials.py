"""Refit the whole model for every fold of every way of holding rows out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import joblib
import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from rxncast.arrays import Array
from rxncast.features.mirror import molecule_columns
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.progress import log, track
from rxncast.validation.folds import NEVER, assign_folds, molecule_groups, reaction_groups

_FEWEST_TRAINING_ROWS = 3
_MOST_THREADS = 8  # each holds a kernel matrix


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
    named = [column for column, role in training.roles.items() if role != "number"]
    trials = [
        Trial(scheme, {c: np.zeros(rows, bool) for c in named}, *np.full((5, rows), np.nan))
        for scheme in schemes
    ]

    def run_fold(trial: Trial, number: int) -> None:
        held_out = trial.scheme.fold == number
        inputs = training.inputs[held_out]
        rest = training.rows(np.flatnonzero(~held_out)).only_for(inputs)
        model = Regression.fit(rest, choice)
        estimate = model.predict(inputs, rest.library)
        trial.predicted[held_out], trial.spread[held_out], trial.novelty[held_out] = estimate
        for column, new in model.unfamiliar(inputs).items():
            trial.unfamiliar[str(column)][held_out] = new
        baseline = Regression.fit(rest.labels_only(), ModelChoice())
        trial.baseline[held_out] = baseline.predict(inputs, rest.library).mean
        trial.training_mean[held_out] = rest.outcomes.mean()

    folds = [(t, n) for t in trials for n in np.unique(t.scheme.fold[t.scheme.held_out])]
    log.info("Validating on %d folds, each with a model of its own.", len(folds))
    in_parallel(run_fold, folds, "Validating", jobs)
    return trials


def in_parallel[T](
    function: Callable[..., T], calls: Sequence[Iterable[object]], title: str, jobs: int | None
) -> list[T]:
    """Threads suffice: the learners spend their time outside the interpreter's lock."""
    threads = jobs or min(joblib.cpu_count(), _MOST_THREADS)
    with threadpool_limits(1):
        results = joblib.Parallel(threads, backend="threading", return_as="generator")(
            joblib.delayed(function)(*arguments) for arguments in calls
        )
        return list(track(results, title, len(calls)))
