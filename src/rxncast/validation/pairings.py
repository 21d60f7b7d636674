"""How unsure a prediction is when its molecules are known, but were never run together.

In an optimisation followed by a scope, folds test new conditions only on the model substrate.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from rxncast.features.mirror import either_hand, molecule_columns, per_cell
from rxncast.models.training import Training
from rxncast.validation.trials import Trial

# Folds vouch for two columns if this share of known rows, and this many, had a pair of their own.
_ENOUGH_SHARE, _ENOUGH_ROWS = 0.1, 5
_WORTH_SAYING = 1 / 3  # of two columns' pairs


class _Pairing(NamedTuple):
    columns: tuple[str, str]
    doubt: float  # from 1 where folds test no first meeting in these columns, to 0
    never_met: float  # the share of all their pairs
    first_meeting: np.ndarray  # for each asked row


def pairing_reach(training: Training, random: Trial, inputs: pd.DataFrame) -> np.ndarray:
    """For each row of known values, in the outcome's units: up to its standard deviation."""
    untested, others = np.zeros(len(inputs)), len(_varied(training)) - 1
    for pairing in _pairings(training, random, inputs):
        untested += pairing.first_meeting * pairing.doubt / others
    return training.outcomes.std() * np.sqrt(untested.clip(max=1))


def untested_pairings(training: Training, random: Trial) -> list[tuple[str, str]]:
    """The columns of which many pairs were neither run nor vouched for, the worst first."""
    pairings = _pairings(training, random, training.inputs[:0])
    shares = {each.columns: each.doubt * each.never_met for each in pairings}
    return sorted((c for c in shares if shares[c] > _WORTH_SAYING), key=lambda c: -shares[c])


def _pairings(training: Training, random: Trial, asked: pd.DataFrame) -> Iterator[_Pairing]:
    reactions, tested = random.scheme.groups, random.known
    distinct = np.unique(reactions, return_index=True)[1]
    cells = pd.concat([training.inputs, asked])[_varied(training)]
    for column in set(molecule_columns(training.roles)) & set(cells):
        cells[column] = per_cell(either_hand, cells[column])
    codes = {str(column): pd.factorize(cells[column])[0] for column in cells}
    enough = max(_ENOUGH_SHARE * tested.sum(), _ENOUGH_ROWS)
    for one, other in combinations(codes, 2):
        counts = codes[one].max() + 1, codes[other].max() + 1
        pairs = pd.factorize(codes[one] * counts[1] + codes[other])[0]
        trained, wanted = np.split(pairs, [len(reactions)])
        meetings = np.bincount(trained[distinct], minlength=pairs.max() + 1)
        doubt = max(1 - np.sum(meetings[trained[tested]] == 1) / enough, 0)
        never_met = 1 - np.count_nonzero(meetings) / np.prod(counts)
        yield _Pairing((one, other), float(doubt), float(never_met), meetings[wanted] == 0)


def _varied(training: Training) -> list[str]:
    return [column for column in training.named_columns if training.inputs[column].nunique() > 1]
