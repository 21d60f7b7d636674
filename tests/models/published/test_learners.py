import numpy as np
import pytest
from sklearn.ensemble import AdaBoostRegressor, RandomForestRegressor
from sklearn.neighbors import KNeighborsRegressor
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from rxncast.models.feed_forward import HALF_DROPPED, FeedForward
from rxncast.models.published import learners
from rxncast.models.published.predictor import TEACHERS

random = np.random.default_rng(0)
INPUTS, QUERY = random.normal(size=(2, 200, 3)).astype(np.float32)


def product(rows):
    return (rows[:, 0] * rows[:, 1]).astype(float)


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("knn", KNeighborsRegressor(learners.NEIGHBOURS, weights="distance")),
        ("svm", SVR(C=learners.SVM_PENALTY, epsilon=0.05, gamma=learners.svm_gamma(INPUTS))),
        ("forest", RandomForestRegressor(learners.TREES, random_state=3)),
        (
            "adaboost",
            AdaBoostRegressor(
                DecisionTreeRegressor(max_depth=learners.BOOSTED_DEPTH),
                n_estimators=learners.BOOSTED_TREES,
                random_state=3,
            ),
        ),
    ],
)
def test_the_saved_arrays_predict_as_scikit_learn_does(name, reference):
    outcomes = (product(INPUTS) - product(INPUTS).mean()) / product(INPUTS).std()
    ours = TEACHERS[name](INPUTS, outcomes, 3).predict(QUERY)
    expected = reference.fit(INPUTS, outcomes).predict(QUERY)
    assert ours == pytest.approx(expected, abs=0.03 if name == "svm" else 1e-4)


def test_the_linear_model_recovers_a_plane():
    model = learners.Linear.fit(INPUTS, INPUTS @ [2.0, -1, 0] + 7, 0)
    assert [*model.slopes, model.intercept] == pytest.approx([2, -1, 0, 7], abs=1e-3)


def test_neighbours_at_the_same_distance_all_count():
    model = learners.Neighbours.fit(np.eye(9), np.arange(9.0), 0)
    assert model.predict(np.zeros((1, 9))) == pytest.approx([4])


def test_the_network_learns_an_interaction_and_repeats_itself():
    plain, again = (FeedForward.fit(INPUTS, product(INPUTS), 0).predict(QUERY) for _ in range(2))
    dropped = FeedForward.fit(INPUTS, product(INPUTS), 0, HALF_DROPPED).predict(QUERY)
    assert np.array_equal(plain, again)
    assert np.corrcoef(plain, product(QUERY))[0, 1] > 0.95
    assert np.corrcoef(dropped, product(QUERY))[0, 1] > 0.9


@pytest.mark.parametrize("name", TEACHERS)
def test_a_fold_in_which_nothing_varies_is_no_failure(name):
    model = TEACHERS[name](np.zeros((4, 1), np.float32), np.full(4, 12.0), 0)
    assert model.predict(np.ones((2, 1), np.float32)) == pytest.approx([12, 12])
