import numpy as np
import pandas as pd
import pytest
from rdkit import Chem

from rxncast import ReactionRegressor
from rxncast.features.library import Library
from rxncast.models.analogy import Analogy
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.table.outcome import Outcome

# Hammett's para constants (Hansch, Leo and Taft 1991), model-written.
SIGMA = {
    "N(C)C": -0.83, "N": -0.66, "O": -0.37, "OC": -0.27, "C(C)(C)C": -0.20, "C": -0.17, "SC": 0.0,
    "F": 0.06, "OC(C)=O": 0.31, "C(N)=O": 0.36, "C=O": 0.42, "C(=O)OC": 0.45, "C(C)=O": 0.50,
    "C(F)(F)F": 0.54, "C#N": 0.66, "S(C)(=O)=O": 0.72, "[N+](=O)[O-]": 0.78,
}  # fmt: skip
SCREEN = pd.DataFrame(
    [(f"Brc1ccc({group})cc1", heat) for group in SIGMA for heat in range(20, 100, 10)],
    columns=["aryl", "temperature_C"],
)
MOLECULE = np.arange(len(SCREEN)) // 8
NEW = MOLECULE % 4 == 2
HEAT = (SCREEN["temperature_C"].to_numpy() - 55) / 100


def predicted_effects(effects):
    model = ReactionRegressor("number").fit(SCREEN[~NEW], (effects[MOLECULE] + HEAT)[~NEW])
    return (model.predict(SCREEN[NEW]) - HEAT[NEW]).reshape(-1, 8).mean(axis=1)


def test_a_hammett_relation_carries_over_to_new_substituents():
    sigma = np.array([*SIGMA.values()])
    assert np.abs(predicted_effects(sigma) - sigma[2::4]).mean() < 0.15  # the mean misses by 0.35


def test_effects_unrelated_to_structure_fall_back_towards_the_mean():
    steps = []
    for seed in range(5):
        effects = np.random.default_rng(seed).normal(size=len(SIGMA))
        steps.append(predicted_effects(effects) - effects[MOLECULE[~NEW]].mean())
    assert np.sqrt(np.mean(np.square(steps))) < 0.4


def test_a_sparse_table_without_structural_signal_keeps_the_known_trend():
    errors = []
    for seed in range(5):
        random = np.random.default_rng(seed)
        effects = 0.3 * random.normal(size=len(SIGMA))[MOLECULE]
        rows = ~NEW & (random.random(len(SCREEN)) < 0.5)
        model = ReactionRegressor("number").fit(SCREEN[rows], (effects + 2 * HEAT)[rows])
        assert len(model.regression_.predictor.trees) == 3  # sparse
        errors.append(model.predict(SCREEN[NEW]) - 2 * HEAT[NEW])
    assert np.sqrt(np.mean(np.square(errors))) < 0.25  # the trend's own deviation is 0.46


def test_a_process_that_overshoots_is_held_near_the_trees(monkeypatch):
    outcomes = np.array([*SIGMA.values()])[MOLECULE] + HEAT
    model = ReactionRegressor("number").fit(SCREEN[~NEW], outcomes[~NEW])
    sound, honest = model.predict(SCREEN[NEW]), Analogy.similarities
    monkeypatch.setattr(Analogy, "similarities", lambda *given: 50 * honest(*given))
    assert model.predict(SCREEN[NEW]) == pytest.approx(sound, abs=1.5 * outcomes.std())


@pytest.mark.parametrize("share", [0.5, 1], ids=["sparse", "dense"])
def test_what_a_fold_skips_does_not_change_its_predictions(share):
    random = np.random.default_rng(0)
    inputs = SCREEN.assign(base=random.choice(["CN", "CCN", "CNC", "CN(C)C"], len(SCREEN)))
    inputs["aryl"] = inputs["aryl"].map(Chem.CanonSmiles)
    roles = {"aryl": "molecule", "temperature_C": "number", "base": "molecule"}
    outcomes = np.array([*SIGMA.values()])[MOLECULE] + HEAT
    table = Training(inputs, outcomes, roles, Outcome("y", "number"), Library())
    whole = table.rows(np.flatnonzero(~NEW & (random.random(len(inputs)) < share))[:99])
    trimmed = whole.only_for(inputs[NEW])
    assert trimmed.closed == {"temperature_C", "base"}
    assert trimmed.for_new_molecules
    assert not whole.only_for(inputs).for_new_molecules
    expected, found = (
        Regression.fit(each, ModelChoice()).predict(inputs[NEW], table.library)
        for each in (whole, trimmed)
    )
    np.testing.assert_array_equal(found, expected)


def test_the_mirror_image_of_a_training_molecule_keeps_what_serves_known_ones():
    inputs = pd.DataFrame({"amine": ["C[C@H](N)c1ccccc1", "C[C@@H](N)c1ccccc1", "CCN"]})
    table = Training(inputs, np.zeros(3), {"amine": "molecule"}, Outcome("y", "number"), Library())
    first = table.rows(np.array([0]))
    assert not first.only_for(inputs[1:]).for_new_molecules
    assert first.only_for(inputs[2:]).for_new_molecules
