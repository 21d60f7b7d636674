"""How unsure a prediction is when its molecules are known, but were never run together.

In an optimisation followed by a scope, folds test new conditions only on the model substrate.
"""

from itertools import combinations

import numpy as np
import pandas as pd

from rxncast.features.mirror import either_hand, molecule_columns, per_cell
from rxncast.models.training import Training
from rxncast.validation.folds import reaction_groups

_TESTED = 0.1  # folds vouch for two columns if this share of their rows had a pair of its own


def pairing_reach(training: Training, tested: np.ndarray, inputs: pd.DataFrame) -> np.ndarray:
    """For each row of known values, in the outcome's units: up to its standard deviation.
    `tested` marks the training rows whose errors calibrate such a row's interval."""
    columns = _codes(training, inputs)
    reactions = reaction_groups(training.inputs, training.roles)
    distinct = np.unique(reactions, return_index=True)[1]
    untested = np.zeros(len(inputs))
    for one, other in combinations(columns, 2):
        pairs = pd.factorize(one * (other.max() + 1) + other)[0]
        trained, asked = np.split(pairs, [len(reactions)])
        meetings = np.bincount(trained[distinct], minlength=pairs.max() + 1)
        vouched = min(np.mean(meetings[trained[tested]] == 1) / _TESTED, 1)
        untested += (meetings[asked] == 0) * (1 - vouched) / (len(columns) - 1)
    return training.outcomes.std() * np.sqrt(untested.clip(max=1))


def _codes(training: Training, inputs: pd.DataFrame) -> list[np.ndarray]:
    """Each molecule or label column that varied in training: its rows, then the asked ones."""
    molecules, codes = molecule_columns(training.roles), []
    for column, role in training.roles.items():
        if role != "number" and training.inputs[column].nunique() > 1:
            cells = pd.concat([training.inputs[column], inputs[column]])
            codes.append(
                pd.factorize(per_cell(either_hand, cells) if column in molecules else cells)[0]
            )
    return codes
