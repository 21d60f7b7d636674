"""Intervals against outcomes whose true distribution is known."""

import numpy as np
import pandas as pd
import pytest

from rxncast.models.training import Estimate
from rxncast.table.outcome import Outcome
from rxncast.validation.intervals import Calibration, Measured, Width

MEASURED = Measured(centre=50, deviation=20, signed=False)


@pytest.mark.parametrize("slope", [-0.3, 0, 0.4])
def test_normal_errors_give_the_normal_multiple_and_their_own_slope(slope):
    errors, heights = np.random.default_rng(0).normal(size=(2, 20_000))
    width = Width.learn(np.abs(errors) * np.exp(slope * heights), np.ones(20_000), heights, 20_000)
    assert (width.multiple, width.slope) == pytest.approx((1.645, slope), abs=0.02)
    assert width.least == 0


@pytest.mark.parametrize("molecules", [8, 40])
def test_a_new_molecule_is_covered_though_its_rows_err_together(molecules):
    random, covered = np.random.default_rng(molecules), []
    for _ in range(400):
        rows, heights = random.normal(size=(2, molecules + 1, 30))
        errors = np.abs(rows + random.normal(size=(molecules + 1, 1)))
        width = Width.learn(
            errors[1:].ravel(), np.ones(30 * molecules), heights[1:].ravel(), molecules
        )
        covered.append(errors[0] <= width.reach(np.ones(30), heights[0]))
    assert np.mean(covered) == pytest.approx(0.9, abs=0.025)


@pytest.mark.parametrize("new", [False, True])
@pytest.mark.parametrize(("groups", "rows", "least"), [(4, 200, 32.9), (14, 14, 32.9), (5, 15, 0)])
def test_few_molecules_or_rows_stay_as_wide_as_the_outcome(groups, rows, least, new):
    assert MEASURED.least(groups, rows, new) == pytest.approx(least, abs=0.01)


@pytest.mark.parametrize(
    ("outcome", "molecules", "least"),
    [
        (Outcome("yield", "yield"), 4, 46.06),
        (Outcome("yield", "yield"), 10, 11.10),
        (Outcome("ee", "ee"), 50, 0.44),
        (Outcome("rate", "number"), 4, 1.64),
        (Outcome("rate", "number"), 10, 0),
    ],
)
def test_alike_results_count_for_more_with_more_molecules(outcome, molecules, least):
    measured = Measured.of(np.array([1.0, 3.0]), outcome)
    assert measured.least(molecules, 200, new=True) == pytest.approx(least, abs=0.01)


@pytest.mark.parametrize(
    ("spread", "expected"), [(5.0, [5, 10, 15, 32.9]), (500.0, [20, 40, 70.71, 50])]
)
def test_a_row_takes_the_widest_of_its_new_values(spread, expected):
    widths = {"ligand": Width(2, 0, most=40), "halide": Width(3, 0, most=50)}
    calibration = Calibration(Width(1, 0, most=20), widths, MEASURED, {}, [])
    new = pd.DataFrame(
        {"ligand": [0, 1, 1, 0], "halide": [0, 0, 1, 0], "vessel": [0, 0, 0, 1]}, dtype=bool
    )
    estimate = Estimate(np.full(4, 50.0), np.full(4, spread), np.zeros(4))
    reach = calibration.reach(estimate, new, pd.DataFrame(index=range(4)))
    assert reach == pytest.approx(expected, abs=0.01)


def test_opposite_signs_get_equal_widths():
    measured = Measured.of(np.array([95.0, 80, 60, -20]), Outcome("ee", "ee", signed=True))
    calibration = Calibration(Width(1, slope=-0.3, most=100), {}, measured, {}, [])
    estimate = Estimate(np.array([90.0, -90, 10]), np.ones(3), np.zeros(3))
    nothing = pd.DataFrame(index=range(3))
    right, left, racemic = calibration.reach(estimate, nothing, nothing)
    assert right == left < racemic
