"""How far a new molecule's prediction relies on descriptors, on substructures and on neither.

In a table collected from papers or a notebook, any of the three can be best. Trees of each view
are scored on held-out training molecules, and blends are averaged by how well they did.
"""

import numpy as np
from scipy.special import softmax

from rxncast.features.factors import Factor
from rxncast.models.trees import Trees, View

VIEWS: tuple[View, ...] = ("descriptors", "substructures", "labels")
# The shares of the analogy and of each view where a table is a dense screen. There each molecule's
# profile is well measured, and the analogy judges for itself how much structure explains.
SCREENED = np.array([0.8, 0.08, 0.12, 0.0])
_USUAL = np.array([0.7, 0.22, 0.08])
_FEWEST_MOLECULES = 15
_CONFIDENCE = 3  # in the usual shares, as a Dirichlet concentration
_FOLDS, _TREES, _ROWS, _BLENDS = 5, 8, 600, 1500


def reliance(trained: list[Factor], outcomes: np.ndarray, index: int, seed: int) -> np.ndarray:
    """As SCREENED, for a new molecule in the factor at `index` of a sparse table."""
    descriptors, *others = _view_shares(trained, outcomes, index, seed)
    return np.array([descriptors / 2, descriptors / 2, *others])


def _view_shares(trained: list[Factor], outcomes: np.ndarray, index: int, seed: int) -> np.ndarray:
    random = np.random.default_rng(seed)
    rows = random.permutation(len(outcomes))[:_ROWS]
    sample, outcomes = [factor.rows(rows) for factor in trained], outcomes[rows]
    _, molecules, counts = np.unique(sample[index].codes, return_inverse=True, return_counts=True)
    if len(counts) < _FEWEST_MOLECULES:
        return _USUAL
    folds = random.permutation(len(counts))[molecules] % _FOLDS
    errors = np.empty((len(VIEWS), len(rows)))
    for fold in range(_FOLDS):
        held_out = folds == fold
        known, asked = ([factor.rows(part) for factor in sample] for part in (~held_out, held_out))
        for error, view in zip(errors, VIEWS, strict=True):
            trees = Trees.fit(known, outcomes[~held_out], view, (seed + fold) % 2**32, _TREES)
            error[held_out] = trees.predict(asked, known)[0] - outcomes[held_out]

    # A molecule's rows err together, so it counts as the root of their number.
    evidence = np.sqrt(counts)
    moments = (errors / evidence[molecules]) @ errors.T
    blends = random.dirichlet(_CONFIDENCE * _USUAL, _BLENDS)
    misfit = ((blends @ moments) * blends).sum(axis=1) + 1e-12
    return softmax(-np.log(misfit) * evidence.sum() ** 2 / counts.sum()) @ blends
