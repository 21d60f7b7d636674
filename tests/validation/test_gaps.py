import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.validation.gaps import untested_gaps


@pytest.mark.parametrize(
    ("measured", "gaps"),
    [
        ([np.nan], []),
        ([25, 25], []),
        ([64, 1, np.nan, 4, 4], [(1, 4), (4, 64)]),
        (range(13), []),
        ([*range(20, 36), *range(105, 121)], [(35, 105)]),
    ],
)
def test_gaps_that_folds_do_not_test(measured, gaps):
    assert untested_gaps(pd.Series(measured, dtype=float)) == gaps


def screen(temperatures):
    """First-order conversion, with an activation energy of 14 kcal/mol. Stirring does nothing."""
    levels = [temperatures, [1, 2, 4, 8], ["vial", "flask", "tube"], [200, 800]]
    names = ["temperature_C", "time_h", "vessel", "stirring_rpm"]
    table = pd.MultiIndex.from_product(levels).to_frame(False, names)
    rate = np.exp(-14 / 0.001987 * (1 / (table["temperature_C"] + 273) - 1 / 333)) / 4
    noise = np.random.default_rng(0).normal(0, 1, len(table))
    return table.assign(conversion=3 + 90 * (1 - np.exp(-rate * table["time_h"])) + noise)


@pytest.fixture(scope="module")
def model():
    return rxncast.fit(screen([25, 100]), "conversion")


def test_temperatures_between_two_measured_ones_are_covered(model):
    rows = model.predict(table := screen([35, 45, 55, 65, 75, 85]))
    assert table["conversion"].between(rows["lower"], rows["upper"]).mean() > 0.85


def test_only_a_gap_in_a_number_that_matters_widens_an_interval(model):
    asked = screen([25])[:1].loc[[0, 0, 0]].reset_index(drop=True)
    rows = model.predict(asked.assign(temperature_C=[25, 25, 60], stirring_rpm=[200, 500, 200]))
    measured, stirred, warmed = rows["upper"] - rows["predicted"]
    assert max(measured, stirred) < 5 and warmed > 40


def test_an_interval_does_not_depend_on_the_other_rows_asked(model):
    asked = screen([30, 60, 100, np.nan])
    together = model.predict(asked)["upper"][::25]
    alone = [model.predict(asked.loc[[row]])["upper"].item() for row in together.index]
    assert together.tolist() == pytest.approx(alone, rel=1e-4)


def test_small_errors_limit_no_interval_to_less_than_the_outcome_varies(model):
    assert model.summary["validation"]["random"]["worst"] < 20
    deviation = screen([25, 100])["conversion"].std(ddof=0)
    assert model.validation.calibration.known.most == pytest.approx(1.645 * deviation, rel=1e-3)
