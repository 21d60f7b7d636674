"""Out-of-fold predictions, for many models at once."""

from collections.abc import Sequence

import numpy as np

from rxncast.models.choice import ModelChoice
from rxncast.models.training import Training
from rxncast.validation.folds import held_out_rows
from rxncast.validation.parallel import in_parallel
from rxncast.validation.trials import Scheme, plan, predict_held_out


def random_folds(training: Training) -> Scheme:
    """Those of `fit`: five, with replicates and mirror images kept together."""
    return plan(training, {})[0]


def cross_predict(
    training: Training, runs: Sequence[tuple[ModelChoice, np.ndarray]], title: str, jobs: int | None
) -> np.ndarray:
    """One row of predictions for each model and assignment of folds; NaN where never held out."""
    predicted = np.full((len(runs), len(training.outcomes)), np.nan)
    folds = [
        (answers, choice, held_out)
        for answers, (choice, fold) in zip(predicted, runs, strict=True)
        for held_out in held_out_rows(fold)
    ]
    found = in_parallel(predict_held_out, training, [fold[1:] for fold in folds], title, jobs)
    for (answers, _, held_out), values in zip(folds, found, strict=True):
        answers[held_out] = values
    return predicted
