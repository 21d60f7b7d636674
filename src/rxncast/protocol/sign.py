"""Which enantiomer is the major one: R or S, or + or −."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import cast

import numpy as np
from sklearn.metrics import roc_curve

from rxncast.models.choice import ModelChoice
from rxncast.models.published import names
from rxncast.models.published.predictor import Teacher
from rxncast.models.published.space import Space
from rxncast.models.training import Training
from rxncast.protocol.classifiers import Classifier
from rxncast.protocol.components import Components, principal_components
from rxncast.protocol.cross_validation import cross_predict, random_folds
from rxncast.validation.parallel import in_parallel
from rxncast.validation.scores import sign_scores

FEWEST_OF_EACH_SIGN = 5
_STEPS = 48  # along each side of the plane


class SignChoice(ModelChoice):
    """Predicts twice the probability of +, less 1. A synthetic row has its own outcome's sign."""

    @property
    def teacher(self) -> Teacher:
        return cast(Teacher, partial(Classifier.fit, cast(names.LearnerName, self.model)))


@dataclass(frozen=True)
class SignScores:
    """Of out-of-fold predictions on MALD, over the measured rows that have a sign."""

    model: str
    smote: float
    accuracy: float | None
    auc: float | None
    false_positive_rate: np.ndarray = field(repr=False)
    true_positive_rate: np.ndarray = field(repr=False)


@dataclass(frozen=True)
class Plane:
    """A picture, not a test: classifiers of two components alone, trained on every row."""

    reactions: Components  # two, on MALD
    x: np.ndarray
    y: np.ndarray
    chances: dict[str, np.ndarray]  # of +, by model, with the shape (y, x)


@dataclass(frozen=True)
class Classification:
    scores: list[SignScores]
    majority: float  # the accuracy of always answering the commoner sign
    plane: Plane = field(repr=False)


def classify_sign(
    training: Training,
    models: Sequence[names.LearnerName] = names.LEARNERS,
    *,
    smote: float = names.SMOTE_AMOUNT,
    smote_k: int = names.SMOTE_NEIGHBOURS,
    jobs: int | None = None,
) -> Classification | None:
    """Every model without SMOTE and with it, by 5-fold cross-validation.

    None unless the outcome is a signed ee or ΔΔG‡ with at least 5 rows of each sign.
    """
    measured = training.outcomes
    counts = (measured > 0).sum(), (measured < 0).sum()
    if not training.outcome.signed or min(counts) < FEWEST_OF_EACH_SIGN:
        return None
    fold = random_folds(training).fold
    choices = [
        SignChoice(m, "mald", amount, smote_k) for m in models for amount in sorted({0, smote})
    ]
    answers = cross_predict(training, [(each, fold) for each in choices], "Classifying signs", jobs)
    scores = []
    for choice, leaning in zip(choices, answers, strict=True):
        rows = (measured != 0) & ~np.isnan(leaning)
        curve = roc_curve(measured[rows] > 0, leaning[rows])[:2]
        figures = sign_scores(measured[rows], leaning[rows])
        scores.append(SignScores(choice.model, choice.smote, *figures, *curve))
    return Classification(scores, float(max(counts) / sum(counts)), _plane(training, models, jobs))


def _plane(training: Training, models: Sequence[names.LearnerName], jobs: int | None) -> Plane:
    points = Space.fit(training, "mald").coordinates(training.inputs, training.library)
    reactions = principal_components(points, 2)
    low, high = reactions.scores.min(axis=0), reactions.scores.max(axis=0)
    margin = 0.05 * (high - low) + 1e-3
    x, y = np.linspace(low - margin, high + margin, _STEPS).T
    mesh = np.dstack(np.meshgrid(x, y)).reshape(-1, 2)
    calls = [(model, reactions.scores, mesh) for model in models]
    maps = in_parallel(_chances, training, calls, "Decision boundaries", jobs)
    return Plane(reactions, x, y, dict(zip(models, maps, strict=True)))


def _chances(
    training: Training, model: names.LearnerName, points: np.ndarray, mesh: np.ndarray
) -> np.ndarray:
    classifier = Classifier.fit(model, points, training.outcomes, training.seed)
    return classifier.chance(mesh).reshape(_STEPS, _STEPS)
