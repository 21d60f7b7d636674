"""Outcomes that cannot be predicted must not look predictable."""

import numpy as np
import pandas as pd
import pytest

import rxncast
from rxncast.molecules.structure_text import parse_structure
from rxncast.validation.folds import assign_folds, molecule_groups, reaction_groups
from tests.aryls import ARYLS


def grid():
    index = pd.MultiIndex.from_product([ARYLS, [20, 40, 60, 80, 100, 120]])
    return index.to_frame(index=False, name=["aryl", "temperature"])


def test_shuffled_outcomes_score_nothing():
    table = rxncast.example_table().dropna().drop(columns="base")
    table["simulated_yield"] = np.random.default_rng(0).permutation(table["simulated_yield"])
    validation = rxncast.fit(table).summary["validation"]
    for figures in (validation["random"], *validation["unseen"].values()):
        assert figures["r2"] < 0.03
        assert figures["grade"] == "useless"


def test_a_random_offset_for_each_molecule_is_learned_only_for_known_ones():
    table, random = grid(), np.random.default_rng(1)
    offsets = dict(zip(ARYLS, random.uniform(10, 90, len(ARYLS)), strict=True))
    table["yield"] = table["aryl"].map(offsets) + random.normal(0, 2, len(table))
    model = rxncast.fit(table)
    validation = model.summary["validation"]
    assert validation["random"]["r2"] > 0.9
    assert validation["unseen"]["aryl"]["r2"] < 0.03

    rows = model.predict(pd.DataFrame({"aryl": [ARYLS[0], "Brc1cccnc1"], "temperature": 60}))
    known, new = rows["upper"] - rows["lower"]
    assert known < 20 and new > 50


def test_replicates_cannot_vouch_for_each_other():
    table, random = pd.concat([grid()[::3]] * 3), np.random.default_rng(2)
    table["yield"] = np.tile(random.uniform(5, 95, 40), 3) + random.normal(0, 1, 120)
    summary = rxncast.fit(table, engine="none").summary
    assert summary["validation"]["random"]["r2"] < 0.03
    assert summary["noise_floor"] == {"deviation": pytest.approx(1, abs=0.2), "reactions": 40}


def test_group_folds_expose_a_batch_effect():
    table, random = grid().drop(columns="aryl"), np.random.default_rng(3)
    paper = np.repeat(np.arange(12), 10)
    table = table.assign(paper=[f"p{n}" for n in paper], loading=paper + random.random(120))
    table["yield"] = random.permutation(np.linspace(5, 95, 12))[paper] + random.normal(0, 1, 120)
    validation = rxncast.fit(table, group="paper").summary["validation"]
    assert validation["random"]["r2"] > 0.5 > 0.1 > validation["group"]["paper"]["r2"]


@pytest.mark.parametrize("seed", range(3))
def test_mirror_images_share_a_fold(seed):
    amines = [f"C[C@{hand}H](N){'C' * n}" for n in range(2, 9) for hand in ("", "@")]
    inputs = pd.DataFrame({"amine": [parse_structure(smiles).key for smiles in amines]})
    for groups in (reaction_groups(inputs, {"amine": "molecule"}), molecule_groups(inputs.amine)):
        fold = assign_folds(groups, seed)
        assert list(fold[::2]) == list(fold[1::2]) and len(set(fold)) == 5
