"""How much further a new molecule lies from the training molecules than they do from each other.

Validation holds out molecules like those in the table, so it cannot vouch for one of another class.
"""

import numpy as np

from rxncast.features.factors import Factor
from rxncast.models.kernels import overlaps

_LONELIEST = 0.1  # the share of training molecules that may themselves count as far
_NEVER_FAR = 0.5  # Tanimoto similarity
_LEAST_SCALE = 0.3  # in a column of unrelated molecules, one more is no surprise
_SAMPLE = 128


def familiar_similarity(trained: Factor) -> np.ndarray:
    """For each fingerprint, the similarity to the nearest training molecule that is still usual."""
    sample = np.unique(np.linspace(0, len(trained.identity) - 1, _SAMPLE, dtype=int))
    among = np.array(overlaps(trained.levels(sample), trained))
    among[:, np.arange(len(sample)), sample] = 0
    return np.quantile(among.max(axis=2), _LONELIEST, axis=1).clip(max=_NEVER_FAR)


def novelty(query: Factor, trained: Factor, familiar: np.ndarray) -> np.ndarray:
    """For each row, from 0 up to 1 for a molecule that shares nothing, or lacks the site."""
    new, by_level = np.flatnonzero(query.identity < 0), np.zeros(len(query.identity))
    nearest = np.max(overlaps(query.levels(new), trained), axis=2).T
    by_level[new] = ((familiar - nearest) / familiar.clip(min=_LEAST_SCALE)).max(axis=1, initial=0)
    return by_level[query.codes]
