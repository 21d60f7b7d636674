import numpy as np
import pytest

from rxncast.features.factors import Factor
from rxncast.models.analogy import Analogy
from rxncast.models.kernels import fixed_similarities
from rxncast.models.likelihood import JITTER, OFFSET_VARIANCE, learn
from rxncast.models.process import Process


def factor(codes, descriptors, identity=None):
    identity = np.arange(len(descriptors)) if identity is None else identity
    return Factor(codes, identity, (descriptors,), ())


@pytest.mark.parametrize("levels", [(3, 4, 5), (40, 40, 40), (9,)], ids=["grid", "sparse", "one"])
def test_predictions_are_the_textbook_posterior_mean(levels):
    random = np.random.default_rng(0)
    factors = [factor(random.permutation(120) % n, random.normal(size=(n, 2))) for n in levels]
    outcomes = random.normal(size=120)
    hyperparameters = learn(factors, outcomes, 0)
    among = hyperparameters.similarities(factors, factors)
    process = Process.fit(hyperparameters, factors, among, outcomes, 0)
    parts = [own[np.ix_(f.codes, f.codes)] for own, f in zip(among, factors, strict=True)]
    kernel = process.hyperparameters.amplitude * np.prod(parts, axis=0) + OFFSET_VARIANCE
    noise = (process.hyperparameters.noise + JITTER) * np.eye(120)
    expected = kernel @ np.linalg.solve(kernel + noise, outcomes)
    np.testing.assert_allclose(process.predict(factors, among), expected, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_analogy_follows_a_real_trend_and_doubts_noise(seed):
    random = np.random.default_rng(seed)
    descriptors, conditions = random.normal(size=(30, 3)), random.uniform(1, 2, 10)
    trained = factor(np.arange(30), descriptors)
    new = factor(np.arange(2), np.array([[1.0, 0, 0], [-1, 0, 0]]), np.array([-1, -1]))

    trend = Analogy.fit(trained, np.outer(descriptors[:, 0], conditions), seed)
    weights = trend.weights(new, trained)
    np.testing.assert_allclose(weights.sum(axis=1), 1)
    np.testing.assert_allclose(weights @ descriptors[:, 0], [1, -1], atol=0.1)
    noise = Analogy.fit(trained, random.normal(size=(30, 4)), seed)
    assert noise.explained < 0.2 < 0.9 < trend.explained


def test_tanimoto_of_counts():
    counts = np.array([[2.0, 1, 0], [1, 1, 3], [0, 0, 0]])
    molecules = Factor(np.arange(3), np.arange(3), (), (counts,))
    expected = [[1, 1 / 3, 0], [1 / 3, 1, 0], [0, 0, 1]]
    np.testing.assert_allclose(fixed_similarities(molecules, molecules)[2], expected)
