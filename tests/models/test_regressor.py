import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from sklearn.base import clone
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import Pipeline

import rxncast
from rxncast import InputError, ReactionRegressor
from rxncast.features.library import Library


@pytest.fixture(scope="module")
def example():
    table = rxncast.example_table().dropna()
    return table.drop(columns="simulated_yield"), table["simulated_yield"]


@pytest.fixture(scope="module")
def fitted(example):
    return ReactionRegressor().fit(*example)


def test_works_with_clone_pipeline_and_cross_validation(example):
    pipeline = Pipeline([("model", clone(ReactionRegressor(seed=3)))])
    assert pipeline.get_params()["model__seed"] == 3
    assert cross_val_score(pipeline, *example, cv=KFold(3)).mean() > 0.75


def test_a_new_molecule_larger_than_any_in_training(example, fitted):
    rows = example[0][:4].assign(aryl_halide="CCCCCCOc1ccc(-c2ccc(Br)cc2)cc1")
    predicted = fitted.predict(rows)
    assert np.ptp(predicted) > 10 and np.all((predicted >= 0) & (predicted <= 100))


def test_predictions_stay_inside_the_bounds(example):
    X, y = example
    overshooting = (2 * y - 50).clip(0, 108).rename("yield")
    predicted = ReactionRegressor(engine="none").fit(X, overshooting).predict(X)
    assert predicted.min() >= 0 and predicted.max() == 100


@pytest.mark.parametrize("seed", [1, 2])
def test_row_order_column_order_and_spelling_change_nothing(example, fitted, seed):
    X, y = example
    shuffled = X.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    for column in ("aryl_halide", "ligand", "base"):
        shuffled[column] = [
            Chem.MolToRandomSmilesVect(Chem.MolFromSmiles(smiles), 1, seed + row)[0]
            for row, smiles in enumerate(shuffled[column])
        ]
    other = ReactionRegressor().fit(shuffled, y[shuffled.index])
    np.testing.assert_allclose(other.predict(X), fitted.predict(X), atol=1e-6)


def test_a_prediction_does_not_depend_on_the_rows_beside_it(example, fitted):
    rows = example[0][:6].copy()
    rows.loc[:2, "aryl_halide"] = ["Brc1cccnc1", "Clc1ccc(F)cc1", "Brc1cccs1"]
    alone = [fitted.predict(rows[index : index + 1])[0] for index in range(len(rows))]
    np.testing.assert_allclose(alone, fitted.predict(rows), atol=1e-3)


def test_no_rows_give_no_results(example, fitted):
    X, y = example
    assert fitted.predict(X[:0]).shape == (0,)
    featurizer = rxncast.ReactionFeaturizer("site").fit(X, y)
    assert featurizer.transform(X[:0]).shape == (0, len(featurizer.get_feature_names_out()))


def test_thirty_rows_are_enough(example):
    X, y = example
    assert ReactionRegressor().fit(X[:30], y[:30]).score(X[30:], y[30:]) > 0.4


def test_an_unreadable_cell_is_located(example, fitted):
    with pytest.raises(InputError, match="ligand"):
        fitted.predict(example[0][:2].assign(ligand=["CP(C)C", "C1CC(P"]))


def test_a_continuous_column_and_a_long_query():
    random = np.random.default_rng(0)
    X = pd.DataFrame({"temperature_C": random.uniform(0, 100, 3500)})
    y = (50 + 40 * np.sin(X["temperature_C"] / 15)).rename("yield")
    model = ReactionRegressor().fit(X[:400], y[:400])
    assert np.abs(model.predict(X[400:]) - y[400:]).mean() < 1


def test_too_many_values_are_refused_before_any_work():
    X = pd.DataFrame({"catalyst": [f"K-{n // 2}x" for n in range(8100)]})
    with pytest.raises(InputError, match="4,050 different values"):
        ReactionRegressor().fit(X, np.arange(8100))


def test_known_molecules_are_not_described_again(example, fitted):
    rows = fitted._read(example[0][:8])
    expected = fitted.predict(example[0][:8])
    np.testing.assert_array_equal(fitted.regression_.predict(rows, Library()).mean, expected)


def test_only_a_physical_bound_narrows_the_spread():
    X = pd.DataFrame({"temperature_C": np.arange(51.0)})
    spreads = {}
    for task in ("yield", "number"):
        model = ReactionRegressor(task).fit(X, X["temperature_C"].to_numpy())
        spreads[task] = model.regression_.predict(model._read(X), Library()).spread
    at_zero, at_the_best = (spreads["yield"] / spreads["number"])[[0, -1]]
    assert at_zero < 0.7 and at_the_best > 1


@pytest.mark.parametrize("rows", [40, 110])
def test_constant_columns_change_nothing(example, rows):
    X, y = (part.sample(frac=1, random_state=0) for part in example)
    constants = {f"amount {n}": 1.5 for n in range(8)} | {"solvent": "C1CCOC1", "vessel": "vial"}
    plain, padded = (
        ReactionRegressor().fit(table[:rows], y[:rows]).predict(table[rows:])
        for table in (X, X.assign(**constants))
    )
    np.testing.assert_allclose(padded, plain, atol=0.05)
