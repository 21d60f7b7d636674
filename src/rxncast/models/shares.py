"""How the default model's parts share a prediction for known molecules."""

from typing import NamedTuple

import numpy as np

from rxncast.features.design import Design

DENSE = 4  # rows for each level, below which a table is sparse
_NUMBER_LEVELS = 5  # a number acts smoothly, so more values are no more to learn
_FEWEST_ROWS, _LEAST_DENSITY = 100, 2  # from which networks pay
_NETWORKS_BY_ROWS = (600, 2500), (0.5, 0.85)
_TREES_BY_NETWORKS = (0.0, 0.5, 0.85), (0.5, 0.23, 0.0)
# Trees turn a smooth response into steps. Where numbers make most of the difference between rows,
# the process takes over up to this much of the others' shares.
_CEDED_BY_NUMBERS = (0.2, 0.5), (0.0, 0.75)


class Shares(NamedTuple):
    networks: float
    process: float
    trees: float


def density(design: Design, rows: int) -> float:
    """Rows for each level that there is to learn."""
    counts = (
        min(len(e.levels), _NUMBER_LEVELS) if e.kind == "number" else len(e.levels)
        for e in design.encoders
    )
    return rows / max(sum(count for count in counts if count > 1), 1)


def known_shares(design: Design, among: list[np.ndarray], rows: int) -> Shares:
    """They sum to 1. `among` is the process's kernel between each factor's levels."""
    networks, dense = 0.0, density(design, rows)
    if rows >= _FEWEST_ROWS and dense >= _LEAST_DENSITY:
        networks = np.interp(rows, *_NETWORKS_BY_ROWS) * min(dense / DENSE, 1)
    trees = np.interp(networks, *_TREES_BY_NETWORKS)
    differences = np.array([1 - own.mean() for own in among])
    numbers = differences @ [e.kind == "number" for e in design.encoders]
    kept = 1 - np.interp(numbers / (differences.sum() + 1e-9), *_CEDED_BY_NUMBERS)
    return Shares(float(kept * networks), float(1 - kept * (networks + trees)), float(kept * trees))
