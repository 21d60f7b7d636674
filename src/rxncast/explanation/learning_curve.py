"""How the error for new combinations falls as the table grows."""

from dataclasses import dataclass

import numpy as np

from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.validation.scores import rmse
from rxncast.validation.trials import in_parallel
from rxncast.validation.validate import Result

_SHARES = (0.1, 0.2, 0.4)  # of the reactions; the random folds supply a last point, at 0.8
_FEWEST_REACTIONS = 8
_STEADY_ROWS = 500  # in a smaller table the largest share, which advice rests on, is drawn twice


@dataclass(frozen=True)
class CurvePoint:
    rows: int  # trained on
    rmse: float


def learning_curve(
    training: Training, choice: ModelChoice, random: Result, jobs: int | None
) -> list[CurvePoint]:
    """Refit the whole model on a sample of the reactions, and test it on all the others."""
    groups, outcomes = random.trial.scheme.groups, training.outcomes
    reactions = groups.max() + 1
    place = np.random.default_rng(training.seed).permutation(reactions)[groups]
    sizes = [size for share in _SHARES if (size := int(share * reactions)) >= _FEWEST_REACTIONS]

    def refit(size: int, order: np.ndarray) -> tuple[int, int, float]:
        chosen, tested = np.flatnonzero(order < size), order >= size
        asked = training.inputs[tested]
        model = Regression.fit(training.rows(chosen).only_for(asked), choice)
        predicted = model.predict(asked, training.library).mean
        return size, len(chosen), rmse(outcomes[tested], predicted)

    calls = [(size, place) for size in sizes]
    if sizes and len(outcomes) < _STEADY_ROWS:
        calls.append((sizes[-1], reactions - 1 - place))
    runs = np.array(in_parallel(refit, calls, "Learning curve", jobs))
    means = (runs[runs[:, 0] == size].mean(axis=0) for size in sizes)
    points = [CurvePoint(round(rows), float(error)) for _, rows, error in means]
    trained = len(outcomes) - random.scores.rows / random.scores.folds
    return [*points, CurvePoint(round(trained), random.scores.rmse)]
