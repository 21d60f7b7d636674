import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.features.library import Library
from rxncast.models.training import Training
from rxncast.table.outcome import Outcome
from rxncast.validation.batches import Shift, comparable_rows

COUNTS = {"ligand": 4, "base": 4, "substrate": 12}


def plates(seed):
    """Each plate tries half of the substrates with one ligand and base; a later one the rest."""
    random = np.random.default_rng(seed)
    table = pd.MultiIndex.from_product(map(range, COUNTS.values()), names=list(COUNTS)).to_frame()
    table = table.reset_index(drop=True)
    first = np.concatenate([random.permutation(12) < 6 for _ in range(16)])
    table["Plate"] = 4 * table["ligand"] + table["base"] + 16 * ~first
    table["rate"] = sum(random.normal(size=count)[table[c]] for c, count in COUNTS.items())
    table["rate"] += random.normal(0, 1, 32)[table["Plate"]] + random.normal(0, 0.2, len(table))
    table = table.assign(
        **{column: table[column].map(f"{column}-{{}}x".format) for column in COUNTS}
    )
    return table[first], table[~first]


def coverage(rows):
    return rows["rate"].between(rows["lower"], rows["upper"]).mean()


@pytest.mark.parametrize("seed", range(2))
def test_intervals_widen_for_a_new_plate_with_no_option(tmp_path, seed):
    done, later = plates(seed)
    rxncast.fit(done, "rate").save(tmp_path / "model.rxncast")
    model = rxncast.load(tmp_path / "model.rxncast")
    assert "A new Plate: expect" in str(model)
    assert model.summary["validation"]["group"]["Plate"]["coverage"] > 0.8
    rows = model.predict(later)
    # A row that names no plate is on a new one too.
    for unnamed in (later.drop(columns="Plate"), later.assign(Plate="")):
        assert model.predict(unnamed)["upper"].equals(rows["upper"])
    as_if_known = model.predict(later.drop(columns="Plate").assign(PLATE=later["Plate"] - 16.0))
    assert coverage(rows) - 0.2 > coverage(as_if_known) > 0.2


def test_a_shift_makes_up_what_the_intervals_lack():
    random = np.random.default_rng(0)
    new = np.arange(40_000) % 2 == 1
    errors = random.normal(0, np.where(new, 2, 5))
    shift = Shift.learn(errors, np.full(len(new), 1.645 * 3), new, batches=10**6)
    assert shift.added(np.array([False, True])) == pytest.approx([1.645 * 4, 0], rel=0.02)
    assert Shift.learn(np.full(20, 2.0), np.zeros(20), np.arange(20) < 5, 1) == Shift(8**0.5, 0)


def test_a_plates_own_temperature_is_not_blamed_on_the_plate():
    inputs = pd.DataFrame({"temperature": [20, 20, 40, 60, 60, 80, 20.0]})
    training = Training(
        inputs, np.zeros(7), {"temperature": "number"}, Outcome("", "ee"), Library()
    )
    comparable = comparable_rows(training, np.array([0, 1, 1, 2, 3, 3, -1]))
    assert comparable.tolist() == [True, True, False, True, True, False, False]
