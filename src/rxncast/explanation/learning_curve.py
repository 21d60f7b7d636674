"""How the error for new combinations falls as the table grows."""

from dataclasses import dataclass

import numpy as np

from rxncast.models.choice import ModelChoice
from rxncast.models.training import Training
from rxncast.validation.parallel import in_parallel
from rxncast.validation.scores import rmse
from rxncast.validation.trials import predict_held_out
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
    draws = [(size, place >= size) for size in sizes]
    if sizes and len(outcomes) < _STEADY_ROWS:
        draws.append((sizes[-1], place < reactions - sizes[-1]))
    calls = [(choice, tested) for _, tested in draws]
    answers = in_parallel(predict_held_out, training, calls, "Learning curve", jobs)
    runs: dict[int, list[tuple[int, float]]] = {size: [] for size in sizes}
    for (size, tested), predicted in zip(draws, answers, strict=True):
        runs[size].append(((~tested).sum(), rmse(outcomes[tested], predicted)))
    means = (np.mean(each, axis=0) for each in runs.values())
    points = [CurvePoint(round(rows), float(error)) for rows, error in means]
    trained = len(outcomes) - random.scores.rows / random.scores.folds
    return [*points, CurvePoint(round(trained), random.scores.rmse)]
