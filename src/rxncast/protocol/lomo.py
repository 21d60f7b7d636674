"""Leave one molecule out: how well the network predicts a molecule that it has never seen."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from rxncast.features.mirror import molecule_columns
from rxncast.features.padded import Padded
from rxncast.features.scaling import Scaling
from rxncast.models.choice import ModelChoice
from rxncast.models.feed_forward import HALF_DROPPED, FeedForward
from rxncast.models.published.predictor import Teacher
from rxncast.models.training import Training
from rxncast.protocol.components import principal_components
from rxncast.protocol.cross_validation import cross_predict, random_folds
from rxncast.protocol.grid import Cell
from rxncast.validation.folds import NEVER, assign_folds, molecule_groups
from rxncast.validation.scores import rmse

MOST_SINGLY = 100  # a column with more molecules has them left out in groups
GROUPS = 20


class _DropoutNetwork(ModelChoice):
    @property
    def teacher(self) -> Teacher:
        return partial(FeedForward.fit, plan=HALF_DROPPED)


@dataclass(frozen=True)
class LeftOut:
    column: str
    smiles: str
    rmse: float
    rows: int
    position: tuple[float, float]  # on the first two principal components of its column's MLD


@dataclass(frozen=True)
class ColumnResult:
    rmse: float  # pooled over the rows that were left out
    mean_rmse: float  # of guessing the training rows' mean
    networks: int
    grouped: bool  # several unrelated molecules were left out at a time
    explained: tuple[float, float]  # the shares of variance in its map


@dataclass(frozen=True)
class Lomo:
    molecules: list[LeftOut]
    columns: dict[str, ColumnResult]  # those with at least two molecules
    five_fold: Cell  # of the same network

    def of_column(self, column: str) -> list[LeftOut]:
        """The worst predicted first."""
        molecules = (each for each in self.molecules if each.column == column)
        return sorted(molecules, key=lambda each: -each.rmse)


def leave_one_molecule_out(training: Training, *, jobs: int | None = None) -> Lomo:
    """For each molecule, train the dropout network on MALD without its reactions; predict them.

    Its mirror image and the mixtures that it dominates leave with it.
    """
    folds, grouped = {}, {}
    for column in molecule_columns(training.roles):
        families = molecule_groups(training.inputs[column])
        count = len(set(families) - {""})
        grouped[column] = count > MOST_SINGLY
        if count > 1:
            folds[column] = assign_folds(
                families, training.seed, GROUPS if grouped[column] else count
            )
    network = _DropoutNetwork("network")
    runs = [(network, fold) for fold in (random_folds(training).fold, *folds.values())]
    five_fold, *answers = cross_predict(training, runs, "Leaving molecules out", jobs)

    molecules, columns, measured = [], {}, training.outcomes
    for (column, fold), predicted in zip(folds.items(), answers, strict=True):
        tested = fold != NEVER
        cells = training.inputs[column]
        keys = sorted(set(cells[tested]))
        padded = Padded.fit(training.inputs, {column: "molecule"}, "mld")
        _, values = padded.levels(pd.Series(keys, name=column), training.library)
        chart = principal_components(Scaling.fit(values).apply(values), 2)
        for key, (x, y) in zip(keys, chart.scores.tolist(), strict=True):
            rows = (cells == key).to_numpy()
            error = rmse(measured[rows], predicted[rows])
            molecules.append(LeftOut(column, key, error, int(rows.sum()), (x, y)))
        means = {number: measured[fold != number].mean() for number in np.unique(fold[tested])}
        columns[column] = ColumnResult(
            rmse(measured[tested], predicted[tested]),
            rmse(measured[tested], pd.Series(fold[tested]).map(means).to_numpy()),
            len(means),
            grouped[column],
            tuple(chart.explained.tolist()),
        )
    return Lomo(molecules, columns, Cell.of("network", "mald", measured, five_fold))
