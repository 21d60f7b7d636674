import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.validation.ranges import measured_ranges, overshoots

NAN = np.nan


@pytest.mark.parametrize(
    ("measured", "asked", "spans"),
    [
        ([20, 60], [20, 35, 60 + 1e-9, 80, -20, NAN], [0, 0, 0, 0.5, 1, 1]),
        ([20, 60, NAN], [NAN, 100], [0, 1]),
        ([-78, -78], [-78, -70.2, NAN], [0, 1, 0]),
        ([0, 0], [0, 2], [0, 2]),
    ],
)
def test_overshoot_in_spans(measured, asked, spans):
    ranges = measured_ranges(pd.DataFrame({"t": measured}, dtype=float), {"t": "number"})
    assert overshoots(ranges, pd.DataFrame({"t": asked}))["t"].tolist() == pytest.approx(spans)


def test_a_temperature_that_was_never_tried_is_covered_and_named():
    random = np.random.default_rng(0)
    table = pd.DataFrame({"temperature": np.arange(20.0, 101), "vessel": "vial"})
    table["yield"] = 90 * np.exp(-(((table["temperature"] - 75) / 35) ** 2)) + random.normal(
        size=81
    )
    model = rxncast.fit(table[table["temperature"] <= 70])
    rows = model.predict(table.drop(columns="yield"))
    hotter, covered = table["temperature"] > 70, table["yield"].between(rows.lower, rows.upper)
    assert covered[hotter].mean() > 0.7 and (rows.upper - rows.lower)[~hotter].max() < 15
    assert list(rows["caution"].str.endswith("range: temperature")) == list(hotter)

    blank = model.predict(pd.DataFrame({"temperature": [NAN, 45], "vessel": "vial"})).iloc[0]
    assert table["yield"][~hotter].between(blank["lower"], blank["upper"]).mean() > 0.5
    assert "blank" in blank["caution"]
