from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.descriptors.settings import Method, Resources
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.table.read import ReadOptions, read_table
from rxncast.workflows.recipe import Recipe
from tests.aryls import ARYLS


def test_the_best_predictions_are_covered_where_errors_grow_with_the_outcome():
    random = np.random.default_rng(0)
    levels = [[f"{name}-{n}x" for n in range(9)] for name in "KLM"]
    table = pd.MultiIndex.from_product(levels).to_frame(index=False, name=["k", "l", "m"])
    effects = sum(random.normal(0, 0.4, 9)[pd.factorize(table[c])[0]] for c in table)
    table["rate"] = np.exp(effects + random.normal(0, 0.2, len(table)))
    table = table.sample(frac=1, random_state=0)
    rows = rxncast.fit(table[:250], "rate").predict(table[250:]).nlargest(48, "predicted")
    assert table["rate"][rows.index].between(rows["lower"], rows["upper"]).mean() > 0.8


def test_a_molecule_of_another_class_gets_a_wider_interval_than_a_homologue():
    table = pd.MultiIndex.from_product([ARYLS, [20, 60, 100]]).to_frame(False, ["aryl", "T"])
    ortho, noise = table["aryl"].str.endswith("Br"), np.random.default_rng(0).normal(0, 3, 60)
    table["yield"] = 40 + 0.3 * table["T"] - 25 * ortho + noise
    asked = [ARYLS[0], "CCCc1ccc(Br)cc1", "Brc1nc2ccccc2s1", "CCc1ccccc1", "OCC(O)CO", ""]
    rows = rxncast.fit(table).predict(pd.DataFrame({"aryl": asked, "T": 60}))
    known, homologue, heteroaryl, *no_halides = rows["upper"] - rows["lower"]
    assert 1.5 * max(known, homologue) < heteroaryl < min(no_halides)
    assert min(no_halides) > 2 * table["yield"].std()
    strange = rows["caution"] == "a molecule unlike any in training"
    assert not strange[:2].any() and strange[3:].all()


def alcohols():
    tried = ["CO", "CCO", "CCCO", "CC(C)O", "CCCCO", "CC(C)CO", "CCC(C)O", "CC(C)(C)O"]
    table = pd.MultiIndex.from_product([tried, range(20, 70, 10)]).to_frame(False, ["alcohol", "T"])
    noise = np.random.default_rng(0).normal(0, 0.02, len(table))
    return table.assign(rate=table["T"] / 20 + noise + 9 * (table["alcohol"] == "CC(C)O"))


def test_one_active_molecule_widens_an_interval_by_about_its_lead():
    asked = pd.DataFrame({"alcohol": ["CCCCCO", "CCC(O)CC"], "T": 40})
    rows = rxncast.fit(alcohols(), "rate").predict(asked)
    assert (rows["upper"] - rows["predicted"]).tolist() == pytest.approx([9, 9], rel=0.2)


@pytest.mark.parametrize("model", ["default", "linear"])
def test_the_spread_has_no_unit(model):
    recipe = Recipe.of(read_table(alcohols(), ReadOptions("rate")), Method(), ModelChoice(model), 0)
    small = recipe.training(Library())
    small.library.describe(small.inputs, small.roles, recipe.method, Resources())
    spreads = [
        Regression.fit(each, recipe.choice).predict(each.inputs, each.library).spread
        for each in (small, replace(small, outcomes=64 * small.outcomes))
    ]
    np.testing.assert_allclose(*spreads)


@pytest.mark.parametrize(("ligands", "full_scale"), [(1, 100), (3, 1)])
def test_failures_so_far_rule_out_no_untested_ligand_or_temperature(ligands, full_scale):
    tried = ["CP(C)C", "CCP(CC)CC", "CCCP(CCC)CCC"][:ligands]
    table = pd.MultiIndex.from_product([tried, range(20, 120, 5)]).to_frame(False, ["ligand", "T"])
    table["yield"] = np.random.default_rng(0).uniform(0, 0.04 * full_scale, len(table))
    asked = pd.DataFrame({"ligand": [tried[0], "CCP(C)C", tried[0]], "T": [60, 60, 220]})
    known, new, hotter = rxncast.fit(table).predict(asked)["upper"] / full_scale
    assert known < 0.06
    assert [new, hotter] == pytest.approx([0.48, 0.46], abs=0.03)


def test_a_least_interval_does_not_make_the_sign_of_noise_certain():
    ligands = ["C[C@H](N)CO", "CC[C@H](N)CO", "CC(C)[C@H](N)CO"]
    table = pd.MultiIndex.from_product([ligands, range(20, 80, 3)]).to_frame(False, ["ligand", "T"])
    table["ee"] = np.random.default_rng(0).normal(0, 5, len(table))
    calibration = rxncast.fit(table, task="rs-ee").validation.calibration
    # For normal errors, a third of a 90% reach is 0.55 standard deviations.
    assert calibration.chance_above(0, np.ones(1), np.full(1, 3)) == pytest.approx(0.71, abs=0.06)
