"""How unsure a prediction is between two measured numbers. Where each of a few temperatures was
run many times, no fold ever asks for one in between."""

from itertools import pairwise

import numpy as np
import pandas as pd

from rxncast.models.regression import Regression
from rxncast.models.training import Training

# Folds do test a column of many values, but for a wide gap, given as a share of its span.
_FEW_VALUES, _WIDE = 12, 0.2
_SAMPLE = 200  # rows


def gap_reach(regression: Regression, training: Training, inputs: pd.DataFrame) -> np.ndarray:
    """For each row, in the outcome's units. Halfway across a gap it is the typical change in a
    prediction from one side to the other, and at a measured value it is zero."""
    squares, sample = np.zeros(len(inputs)), None
    for column in (column for column, role in training.roles.items() if role == "number"):
        asked = inputs[column].to_numpy(float)
        for low, high in untested_gaps(training.inputs[column]):
            if (inside := (low < asked) & (asked < high)).any():
                place = (asked[inside] - low) / (high - low)
                sample = sample or _sample(training)
                step = _step(regression, sample, column, low, high)
                squares[inside] += 4 * place * (1 - place) * step**2
    return np.sqrt(squares)


def untested_gaps(values: pd.Series) -> list[tuple[float, float]]:
    measured = np.unique(values.dropna()).tolist()
    least = _WIDE * np.ptp(measured) if len(measured) > _FEW_VALUES else 0
    return [(low, high) for low, high in pairwise(measured) if high - low > least]


def _sample(training: Training) -> Training:
    rows = pd.Series(range(len(training.outcomes)))
    return training.sorted().rows(rows.sample(min(_SAMPLE, len(rows)), random_state=0).to_numpy())


def _step(regression: Regression, sample: Training, column: str, low: float, high: float) -> float:
    """The root mean square over training rows. A row's own step would miss an optimum between two
    equally poor results."""
    before, after = (
        regression.predict(sample.inputs.assign(**{column: value}), sample.library).mean
        for value in (low, high)
    )
    return float(np.sqrt(np.mean((after - before) ** 2)))
