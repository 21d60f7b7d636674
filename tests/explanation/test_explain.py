"""Simulated tables with a planted cause."""

from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from rdkit.Chem import Crippen

from rxncast.explanation.effects import column_effects
from rxncast.explanation.explain import find_causes
from rxncast.explanation.heat_map import heat_map
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.table.outcome import Outcome

GROUPS = ["C", "CC", "OC", "F", "C#N", "[N+](=O)[O-]", "N(C)C", "C(C)(C)C"]
RINGS = ["Brc1ccc({})cc1", "Brc1cccc({})c1", "Brc1ccc({})nc1"]
HALIDES = [Chem.CanonSmiles(ring.format(group)) for ring, group in product(RINGS, GROUPS)]
SOLVENTS = ["CCO", "CC#N", "C1CCOC1"]
NITRO = Chem.MolFromSmarts("[N+](=O)[O-]")
ROLES = {"halide": "molecule", "solvent": "molecule", "T": "number"}


def simulate(halide_effects, seed=0, noise=2.0, rows=100):
    """The solvent does nothing, and each degree adds 0.25."""
    random = np.random.default_rng(seed)
    inputs = pd.DataFrame(product(HALIDES, SOLVENTS, [20.0, 60.0]), columns=list(ROLES))
    inputs = inputs.sample(rows, random_state=seed).reset_index(drop=True)
    outcomes = inputs["halide"].map(dict(zip(HALIDES, halide_effects, strict=True)))
    outcomes = outcomes + 0.25 * inputs["T"] + random.normal(0, noise, len(inputs))
    training = Training(inputs, outcomes.to_numpy(), ROLES, Outcome("y", "number"), Library())
    regression = Regression.fit(training, ModelChoice())
    return training, regression, column_effects(training, regression)


@pytest.fixture(scope="module")
def nitro():
    return simulate([40 * Chem.MolFromSmiles(key).HasSubstructMatch(NITRO) for key in HALIDES])


def test_columns_and_values_get_their_planted_effects(nitro):
    *_, columns = nitro
    assert list(columns) == ["halide", "T", "solvent"]
    assert columns["halide"].importance == pytest.approx(40 * (1 / 8 * 7 / 8) ** 0.5, abs=2)
    assert columns["solvent"].importance < 1.5
    hot, cold = columns["T"].effects
    assert (hot.value, hot.effect - cold.effect) == (60, pytest.approx(10, abs=2))
    effects = columns["halide"].effects
    assert all("[N+]" in effect.value for effect in effects[:3])
    assert effects[1].effect - effects[12].effect == pytest.approx(40, abs=5)


def test_the_planted_group_is_the_one_coloured(nitro):
    training, _, columns = nitro
    atoms = find_causes(columns["halide"], training).atoms.atoms
    inside, outside = [], []
    for key, parts in atoms.items():
        group = Chem.MolFromSmiles(key).GetSubstructMatch(NITRO)
        assert not group or sum(parts[atom] for atom in group) > 0.6 * 40
        for atom, part in enumerate(parts):
            (inside if atom in group else outside).append(part)
    assert len(inside) == 9
    assert min(inside) > np.abs(outside).max()


def test_the_planted_descriptor_is_named_with_its_direction():
    greasy = [-15 * Crippen.MolLogP(Chem.MolFromSmiles(key)) for key in HALIDES]
    training, _, columns = simulate(greasy, noise=1)
    (driver,) = find_causes(columns["halide"], training).drivers
    assert (driver.descriptor, driver.believed) == ("logP", True)
    assert driver.correlation < -0.95


@pytest.mark.parametrize("offset", [0, 10])
def test_effects_that_have_no_cause_are_rarely_given_one(offset):
    named = coloured = 0
    for seed in range(8):
        offsets = np.random.default_rng(seed + 100).normal(0, offset, len(HALIDES))
        training, _, columns = simulate(offsets, seed, rows=99)  # too few for slow networks
        causes = find_causes(columns["halide"], training)
        named += causes.drivers[0].believed
        coloured += bool(causes.atoms.atoms)
    assert named <= 2
    assert coloured <= 2


def test_the_map_holds_the_models_predictions_and_the_tables_measurements(nitro):
    training, regression, columns = nitro
    drawn = heat_map(training, regression, columns, np.arange(100) + 2)
    best = training.outcomes.argmax()
    solvent = training.inputs["solvent"][best]
    assert (drawn.down, drawn.across, drawn.row) == ("halide", "T", best + 2)
    assert drawn.fixed == {"solvent": solvent}
    rows = list(product(drawn.down_values, [solvent], drawn.across_values))
    expected = regression.predict(pd.DataFrame(rows, columns=list(ROLES)), training.library).mean
    assert np.ravel(drawn.predicted) == pytest.approx(expected)
    run = dict(zip(training.inputs.itertuples(index=False), training.outcomes, strict=True))
    assert [cell for line in drawn.measured for cell in line] == [run.get(row) for row in rows]
    assert training.outcomes[best] in np.ravel(drawn.measured)


def test_row_order_changes_no_effect(nitro):
    training, regression, columns = nitro
    assert column_effects(training.rows(np.arange(100)[::-1]), regression) == columns


def test_a_signed_outcome_is_explained_by_its_size():
    hands = {"C[C@H](N)c1ccccc1": 1, "C[C@@H](N)c1ccccc1": -1}
    sizes = dict(zip(HALIDES[:5], [10, 30, 50, 70, 90], strict=True))
    inputs = pd.DataFrame(product(sizes, hands, [20.0, 60.0]), columns=list(ROLES))
    outcomes = (inputs["halide"].map(sizes) * inputs["solvent"].map(hands)).to_numpy(float)
    training = Training(inputs, outcomes, ROLES, Outcome("ee", "ee", signed=True), Library())
    columns = column_effects(training, Regression.fit(training, ModelChoice()))
    assert [e.effect for e in columns["halide"].effects] == pytest.approx(
        [40, 20, 0, -20, -40], abs=6
    )
    assert next(iter(columns)) == "solvent"  # its hand decides the sign


def test_a_number_with_many_or_missing_values_is_tried_at_a_few(nitro):
    training, regression, _ = nitro
    varied = training.inputs.assign(T=[np.nan, *np.linspace(20, 60, 99)])
    effects = column_effects(replace(training, inputs=varied), regression)["T"].effects
    assert len(effects) == 13
    assert sum(effect.rows for effect in effects) == 100
    assert {None, 20, 60} < {effect.value for effect in effects}


def test_the_examples_simulated_chemistry_is_found(example_model):
    explanation = example_model.explanation
    assert list(explanation.columns)[:2] == ["aryl_halide", "ligand"]
    for key, parts in explanation.causes["aryl_halide"].atoms.atoms.items():
        (halogen,) = Chem.MolFromSmiles(key).GetSubstructMatch(Chem.MolFromSmarts("[Cl,Br]"))
        assert parts[halogen] > 2 if "Br" in key else parts[halogen] < -2
    assert explanation.causes["aryl_halide"].drivers[0].believed
    assert "base" not in explanation.causes  # three molecules
    errors = [point.rmse for point in explanation.learning_curve]
    assert errors[0] > 1.5 * errors[-1]
    assert errors[-1] == example_model.summary["validation"]["random"]["rmse"]
