from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.features.library import Library
from rxncast.models.training import Training
from rxncast.table.outcome import Outcome
from rxncast.validation.pairings import pairing_reach
from rxncast.validation.trials import plan

COLUMNS = ["substrate", "ligand", "base"]


def grid(*counts):
    levels = [[f"{c}-{n}x" for n in range(count)] for c, count in zip(COLUMNS, counts, strict=True)]
    return pd.MultiIndex.from_product(levels).to_frame(False, COLUMNS)


def optimisation_and_scope(table):
    standard = table[COLUMNS] == table[COLUMNS].iloc[0]
    return standard["substrate"] | (standard["ligand"] & standard["base"])


def reach(trained, asked, tested=None, role="label"):
    outcomes, roles = np.resize([40.0, 60], len(trained)), dict.fromkeys(trained, role)
    training = Training(trained, outcomes, roles, Outcome("yield", "yield"), Library())
    tested = np.ones(len(trained), bool) if tested is None else tested
    random = SimpleNamespace(scheme=plan(training, {})[0], known=tested)
    return pairing_reach(training, random, asked) / outcomes.std()


def test_scope_substrates_under_other_conditions_are_covered(tmp_path):
    table, random = grid(15, 10, 6), np.random.default_rng(0)
    substrate, ligand, base = (pd.factorize(table[column])[0] for column in COLUMNS)
    effects = random.normal(size=10)[ligand] + random.normal(size=6)[base]
    preferences = random.normal(0, 0.5, (15, 10))[substrate, ligand]
    table["rate"] = effects + preferences + random.normal(0, 0.1, len(table))
    trained = optimisation_and_scope(table)
    model = rxncast.fit(table[trained], "rate")
    assert "never run together (substrate with ligand and substrate with base)" in str(model)
    rxncast.write_results(model, tmp_path)
    assert "substrate with ligand" in (tmp_path / "report.html").read_text()
    rows = model.predict(table[~trained])
    assert 0.8 < rows["rate"].between(rows["lower"], rows["upper"]).mean() < 0.99


def test_a_full_screen_has_no_untested_pairs(example_model):
    assert example_model.summary["untested_pairs"] == ""


def test_only_meetings_beyond_those_that_folds_tested_count():
    table = grid(4, 4, 4)
    trained = table[optimisation_and_scope(table)].reset_index(drop=True)
    asked = table.loc[[5, 17, 21]]  # with no, one and two pairs that never met
    screen = (trained["substrate"] == "substrate-0x").to_numpy()
    assert reach(trained, asked, screen) ** 2 == pytest.approx([0, 0.5, 1])
    # Folds hold out replicates together, so the scope's rows test first meetings all the same.
    assert not reach(pd.concat([trained] * 2), asked).any()


@pytest.mark.parametrize("seed", range(3))
def test_the_rest_of_a_randomly_sampled_screen_is_seldom_widened(seed):
    table = grid(12, 10, 8).sample(frac=1, random_state=seed, ignore_index=True)
    assert (reach(table[:150], table[150:]) > 0).mean() < 0.15


def test_a_mirror_image_has_met_the_same_partners():
    amine, image = "C[C@H](N)CO", "C[C@@H](N)CO"
    pairs = [(amine, "CO"), (amine, "CCO"), ("CN", "CO"), ("CN", "CCO"), ("CN", "CCCO")]
    trained = pd.DataFrame(pairs * 2, columns=["amine", "alcohol"])
    trained["acid"] = ["O"] * 5 + ["Cl"] * 5
    asked = pd.DataFrame({"amine": [amine, image] * 2, "alcohol": ["CO"] * 2 + ["CCCO"] * 2})
    widened = reach(trained, asked.assign(acid="O"), role="molecule")
    assert widened**2 == pytest.approx([0, 0, 0.5, 0.5])
