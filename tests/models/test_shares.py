import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.metrics import root_mean_squared_error

import rxncast
from rxncast import ReactionRegressor


def shares(X, y):
    return ReactionRegressor(engine="none").fit(X, y).regression_.predictor.shares


@pytest.fixture(scope="module")
def screen():
    table = rxncast.example_table().dropna().sample(frac=1, random_state=0)
    return table.drop(columns="simulated_yield"), table["simulated_yield"]


def test_a_column_of_noise_leaves_a_screen_its_networks(screen):
    X, y = screen
    noisy = X.assign(humidity=np.random.default_rng(0).uniform(30, 60, len(X)))
    assert shares(noisy, y).networks == pytest.approx(shares(X, y).networks, abs=0.1)
    assert shares(X, y).networks > 0.4


@pytest.mark.parametrize("rows", [1, 30, 105, 144])
def test_shares_make_a_weighted_mean(screen, rows):
    found = shares(*(part[:rows] for part in screen))
    assert min(found) >= 0 and sum(found) == pytest.approx(1)
    assert (found.networks > 0) == (rows >= 100)


def test_a_smooth_response_is_not_cut_into_steps():
    """A → B → C, with B wanted, on a grid of temperatures, times and loadings."""
    heat, time, loading = np.random.default_rng(0).integers(1, 9, (3, 500)) / 8
    forming, decaying = np.exp(3 * heat - 1) * loading, np.exp(5 * heat - 5.1)
    y = 100 * forming / (decaying - forming) * (np.exp(-forming * time) - np.exp(-decaying * time))
    X = pd.DataFrame({"temperature_C": 20 + 80 * heat, "time_h": time, "loading": loading})
    ours, trees = (
        root_mean_squared_error(y[90:], model.fit(X[:90], y[:90]).predict(X[90:]))
        for model in (ReactionRegressor("yield"), ExtraTreesRegressor(random_state=0))
    )
    assert ours < 0.6 * trees
