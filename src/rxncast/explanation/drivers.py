"""Which descriptors follow the effects of a column's molecules."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.features.design import Design
from rxncast.features.library import Library

_DOUBT, _WEAKEST = 0.05, 0.5  # the largest chance and the least correlation that are believed
_MOST_DRIVERS, _MOST_ALIKE = 3, 3
_ALIKE = 0.9  # rank correlation
_SHUFFLES = 999


@dataclass(frozen=True)
class Driver:
    """A descriptor that follows what the drivers before it leave unexplained."""

    descriptor: str
    correlation: float  # of ranks
    chance: float  # that the best of all the descriptors would follow shuffled effects as well
    believed: bool
    alike: list[str]  # descriptors that these molecules cannot tell from it
    values: list[float | None]  # for each molecule
    remainder: list[float]  # the effects, less the earlier drivers' linear part


def find_drivers(
    keys: Sequence[str], effects: np.ndarray, library: Library, seed: int
) -> list[Driver]:
    """The best descriptor, then more for as long as each is believed."""
    from scipy.stats import rankdata

    names, values = _descriptors(keys, library)
    if not names:
        return []
    filled = np.where(np.isnan(values), np.nanmedian(values, axis=0), values)
    ranks, random = _unit(rankdata(filled, axis=0)), np.random.default_rng(seed)
    drivers: list[Driver] = []
    chosen: list[int] = []
    while len(drivers) < _MOST_DRIVERS:
        basis = np.column_stack([np.ones(len(keys)), filled[:, chosen]])
        remainder = effects - basis @ np.linalg.lstsq(basis, effects)[0] if chosen else effects
        if np.ptp(remainder) <= 1e-6 * np.ptp(effects):
            break
        target = _unit(rankdata(remainder))
        correlations = target @ ranks
        # Among near equals, the straighter line and the plainer name win.
        merit = np.abs(correlations) + 0.1 * np.abs(_unit(remainder) @ _unit(filled))
        best = int(np.argmax(merit - 0.001 * np.char.str_len(names)))
        shuffled = random.permuted(np.tile(target, (_SHUFFLES, 1)), axis=1)
        rivals = np.abs(shuffled @ ranks).max(axis=1) >= abs(correlations[best]) - 1e-6
        chance = (1 + rivals.sum()) / (1 + _SHUFFLES)
        believed = bool(chance <= _DOUBT and abs(correlations[best]) >= _WEAKEST)
        if chosen and not believed:
            break
        likeness = np.abs(ranks[:, best] @ ranks)
        alike = [i for i in np.argsort(-likeness.round(9), kind="stable") if likeness[i] >= _ALIKE]
        drivers.append(
            Driver(
                names[best],
                float(correlations[best]),
                float(chance),
                believed,
                [names[index] for index in alike if index != best][:_MOST_ALIKE],
                [None if np.isnan(value) else float(value) for value in values[:, best]],
                remainder.tolist(),
            )
        )
        chosen.append(best)
        if not believed:
            break
    return drivers


def _descriptors(keys: Sequence[str], library: Library) -> tuple[list[str], np.ndarray]:
    """The default model's descriptors that vary, and that most of the molecules have."""
    column = pd.DataFrame({"molecule": keys})
    encoder = Design.fit(column, {"molecule": "molecule"}, library, False).encoders[0]
    values = encoder.values(keys, library).round(6)
    kept = values.loc[:, (values.notna().mean() > 0.7) & (values.nunique() > 1)]
    return list(kept.columns), kept.to_numpy()


def _unit(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(axis=0)
    return centred / np.linalg.norm(centred, axis=0)
