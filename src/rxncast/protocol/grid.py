"""Six learners on three sets of descriptors, by 5-fold cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from rxncast.models.choice import ModelChoice
from rxncast.models.published import names
from rxncast.models.training import Training
from rxncast.protocol.cross_validation import cross_predict, random_folds
from rxncast.validation import scores
from rxncast.validation.trials import run_trials


@dataclass(frozen=True)
class Cell:
    """Scores pooled over the out-of-fold predictions of measured rows, in the outcome's units."""

    model: str
    descriptors: str | None
    r2: float | None
    rmse: float
    mae: float
    predicted: np.ndarray = field(repr=False)  # for each measured row

    @classmethod
    def of(
        cls, model: str, descriptors: str | None, measured: np.ndarray, predicted: np.ndarray
    ) -> Cell:
        tested = ~np.isnan(predicted)
        pair = measured[tested], predicted[tested]
        figures = scores.r2(*pair), scores.rmse(*pair), scores.mae(*pair)
        return cls(model, descriptors, *figures, predicted)


def score_grid(
    training: Training,
    models: Sequence[names.LearnerName] = names.LEARNERS,
    descriptors: Sequence[names.DescriptorSet] = names.DESCRIPTOR_SETS,
    *,
    jobs: int | None = None,
) -> list[Cell]:
    """Each score is the one that `fit` gives for that model and those descriptors."""
    choices = [ModelChoice(model, kind) for model in models for kind in descriptors]
    return _score(training, choices, "Model grid", jobs)


def score_smote(
    training: Training,
    models: Sequence[names.LearnerName] = names.LEARNERS,
    *,
    smote: float = names.SMOTE_AMOUNT,
    smote_k: int = names.SMOTE_NEIGHBOURS,
    jobs: int | None = None,
) -> list[Cell]:
    """The grid's MALD cells again, with synthetic rows made from each fold's training rows."""
    choices = [ModelChoice(model, "mald", smote, smote_k) for model in models]
    return _score(training, choices, "With SMOTE", jobs)


def score_references(training: Training, *, jobs: int | None = None) -> tuple[Cell, Cell]:
    """On the grid's folds: rxncast's default model, and the same on labels alone."""
    (trial,) = run_trials(training, ModelChoice(), [random_folds(training)], jobs)
    return (
        Cell.of("default", None, training.outcomes, trial.predicted),
        Cell.of("baseline", None, training.outcomes, trial.baseline),
    )


def _score(
    training: Training, choices: list[ModelChoice], title: str, jobs: int | None
) -> list[Cell]:
    fold = random_folds(training).fold
    answers = cross_predict(training, [(choice, fold) for choice in choices], title, jobs)
    return [
        Cell.of(choice.model, choice.descriptors, training.outcomes, predicted)
        for choice, predicted in zip(choices, answers, strict=True)
    ]
