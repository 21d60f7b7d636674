from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from rxncast import ReactionRegressor
from rxncast.models.feed_forward import FeedForward
from rxncast.models.networks import _GATED

INPUTS = np.random.default_rng(0).normal(size=(1200, 3))
ONE_GATED = replace(_GATED, members=1)


@pytest.fixture(scope="module")
def on_a_product():
    return FeedForward.fit(INPUTS[:1000], np.tanh(INPUTS[:1000]).prod(axis=1), 0, ONE_GATED)


def test_a_gated_network_learns_a_three_way_interaction(on_a_product):
    truth = np.tanh(INPUTS[1000:]).prod(axis=1)
    assert np.std(on_a_product.predict(INPUTS[1000:]) - truth) < 0.2 * truth.std()


def test_a_gated_network_does_not_overflow(on_a_product):
    with np.errstate(over="raise", invalid="raise"):
        assert np.isfinite(on_a_product.predict((1e6 * INPUTS).astype(np.float32))).all()


@pytest.mark.parametrize("seed", [0, 1])
def test_the_rare_hits_of_a_screen_are_learned(seed):
    random = np.random.default_rng(seed)
    codes = np.array(list(np.ndindex(12, 12, 8)))
    X = pd.DataFrame(codes, columns=["catalyst", "base", "solvent"]).map("kind-{}x".format)
    hit = (codes[:, 0] < 2) & (codes[:, 1] < 2)
    y = 90 * hit + random.uniform(0, 1, len(X))
    train = random.random(len(X)) < 0.7
    predicted = ReactionRegressor().fit(X[train], y[train]).predict(X[~train])
    assert predicted[hit[~train]].min() > 75 and predicted[~hit[~train]].max() < 10
