import numpy as np
from sklearn.ensemble import ExtraTreesRegressor

from rxncast.models.forest import Forest


def test_arrays_predict_as_scikit_learn_does():
    random = np.random.default_rng(0)
    inputs, new = random.normal(size=(2, 80, 5))
    model = ExtraTreesRegressor(7, random_state=0).fit(inputs, inputs[:, 0] * inputs[:, 1])
    votes = Forest.of(model.estimators_).votes(new)
    np.testing.assert_allclose(votes.mean(axis=1), model.predict(new), atol=1e-6)


def test_a_tree_learns_nothing_from_rows_that_it_is_not_taught():
    random = np.random.default_rng(0)
    inputs, targets = random.normal(size=(40, 3)), random.normal(size=40)
    taught = random.random((6, 40)) < 0.8
    votes = Forest.grow(inputs, targets, 6, 0, taught).votes(inputs)
    assert (np.isclose(votes.T, targets) == taught).all()
