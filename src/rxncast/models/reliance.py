"""How far a new molecule's prediction relies on descriptors, on substructures and on neither.

In a table collected from papers or a notebook, any of the three can be best. Trees of each view
are scored on held-out training molecules, and blends are averaged by how well they did.
"""

import numpy as np
from scipy.special import softmax

from rxncast.features.factors import Factor
from rxncast.models.forest import Forest
from rxncast.models.trees import TRIED, View, seen_in

VIEWS: tuple[View, ...] = ("descriptors", "substructures", "labels")
# The shares of the analogy and of each view where a table is a dense screen. There each molecule's
# profile is well measured, and the analogy judges for itself how much structure explains.
_SCREENED = np.array([0.8, 0.08, 0.12, 0.0])
_USUAL = np.array([0.7, 0.22, 0.08])
_FEWEST_MOLECULES = 15
_CONFIDENCE = 3  # in the usual shares, as a Dirichlet concentration
_FOLDS, _PARTITIONS, _ROWS, _BLENDS = 5, 8, 600, 1500
# Rougher trees than the model's own rank the views as well, and far sooner.
_LEAST_SPLIT, _MOST_TRIED = 10, 128  # rows in a node, and inputs for each split


def reliances(
    trained: list[Factor], outcomes: np.ndarray, wanted: list[int], seed: int
) -> np.ndarray:
    """For each factor, the shares of the analogy and of each view. Those in `wanted` are treated
    as a sparse table's, and the rest as a screen's."""
    shares = np.tile(_SCREENED, (len(trained), 1))
    rows = np.random.default_rng(seed).permutation(len(outcomes))[:_ROWS]
    inputs: dict[View, np.ndarray] = {}
    for index in wanted:
        codes, by_view = trained[index].codes[rows], _USUAL
        if len(np.unique(codes)) >= _FEWEST_MOLECULES:
            inputs = inputs or {view: seen_in(view, trained, rows)[1] for view in VIEWS}
            by_view = _view_shares(inputs, outcomes[rows], codes, seed)
        descriptors, *others = by_view
        shares[index] = descriptors / 2, descriptors / 2, *others
    return shares


def _view_shares(
    inputs: dict[View, np.ndarray], outcomes: np.ndarray, codes: np.ndarray, seed: int
) -> np.ndarray:
    random = np.random.default_rng(seed)
    _, molecules, counts = np.unique(codes, return_inverse=True, return_counts=True)
    # Each tree has a fold of its own, so that the luck of one partition decides nothing.
    partitions = [random.permutation(len(counts))[molecules] % _FOLDS for _ in range(_PARTITIONS)]
    held_out = np.array([folds == fold for folds in partitions for fold in range(_FOLDS)])
    errors = np.empty((len(VIEWS), len(outcomes)))
    for error, (view, values) in zip(errors, inputs.items(), strict=True):
        tried = min(TRIED[view], _MOST_TRIED / (values.shape[1] + 1))
        settings = {"max_features": tried, "min_samples_split": _LEAST_SPLIT}
        forest = Forest.grow(values, outcomes, len(held_out), seed, ~held_out, **settings)
        error[:] = forest.votes(values).mean(axis=1, where=held_out.T) - outcomes

    # A molecule's rows err together, so it counts as the root of their number.
    evidence = np.sqrt(counts)
    moments = (errors / evidence[molecules]) @ errors.T
    blends = random.dirichlet(_CONFIDENCE * _USUAL, _BLENDS)
    misfit = ((blends @ moments) * blends).sum(axis=1) + 1e-12
    return softmax(-np.log(misfit) * evidence.sum() ** 2 / counts.sum()) @ blends
