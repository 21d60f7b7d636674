"""Everything that a fit says beyond its scores."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.explanation.atoms import AtomEffects, atom_effects
from rxncast.explanation.drivers import Driver, find_drivers
from rxncast.explanation.effects import ColumnEffects, column_effects
from rxncast.explanation.heat_map import HeatMap, heat_map
from rxncast.explanation.learning_curve import CurvePoint, learning_curve
from rxncast.explanation.misses import Miss, worst_rows
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.validation.folds import molecule_groups
from rxncast.validation.intervals import FEWEST_MOLECULES
from rxncast.validation.validate import Validation


@dataclass(frozen=True)
class Causes:
    """Why the molecules of one column differ."""

    molecules: list[str]  # the order of each driver's values
    drivers: list[Driver]
    atoms: AtomEffects


@dataclass(frozen=True)
class Explanation:
    columns: dict[str, ColumnEffects]  # those that vary, the most important first
    minor: list[str]  # columns whose effects span less than the model's own RMSE
    causes: dict[str, Causes]  # for the columns with enough molecules
    heat_map: HeatMap | None
    learning_curve: list[CurvePoint]
    worst_rows: list[Miss]


def explain(
    training: Training,
    choice: ModelChoice,
    regression: Regression,
    validation: Validation,
    row_numbers: np.ndarray,
    jobs: int | None,
) -> Explanation:
    """Asks a model only for predictions, so it serves every learner."""
    random = validation.results[0]
    error = random.scores.rmse
    columns = column_effects(training, regression)
    causes = {
        column: found
        for column, effects in columns.items()
        if training.roles[column] == "molecule" and (found := find_causes(effects, training))
    }
    return Explanation(
        columns,
        [c for c, f in columns.items() if f.effects[0].effect - f.effects[-1].effect < error],
        causes,
        heat_map(training, regression, columns, row_numbers),
        learning_curve(training, choice, random, jobs),
        worst_rows(training, random, row_numbers),
    )


def find_causes(column: ColumnEffects, training: Training) -> Causes | None:
    drawn = sorted((e for e in column.effects if e.value), key=lambda e: (-e.rows, e.value))
    shown = [str(effect.value) for effect in drawn]
    # Enantiomers, and mixtures in other ratios, are no independent evidence.
    _, first = np.unique(molecule_groups(pd.Series(shown)), return_index=True)
    keys = [shown[index] for index in first]
    # The model pulls similar molecules together, and would find its own descriptors in noise.
    # Adding back what it left unexplained restores each molecule's own evidence.
    effects = np.array([drawn[index].effect + drawn[index].unexplained for index in first])
    if len(keys) < FEWEST_MOLECULES or not np.ptp(effects):
        return None
    drivers = find_drivers(keys, effects, training.library, training.seed)
    return Causes(keys, drivers, atom_effects(keys, effects, shown))
