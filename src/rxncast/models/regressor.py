"""The default model as a scikit-learn estimator."""

from typing import Any

import numpy as np
from sklearn.base import RegressorMixin
from threadpoolctl import threadpool_limits

from rxncast.descriptors.settings import EngineName
from rxncast.errors import InputError
from rxncast.features.cells import CellEstimator
from rxncast.models.choice import ModelChoice
from rxncast.models.regression import Regression
from rxncast.models.training import Training
from rxncast.table.outcome import Task
from rxncast.table.read import read_outcomes


class ReactionRegressor(RegressorMixin, CellEstimator):
    """The model that `rxncast.fit` ships, without the validation around it.

    X is a DataFrame of cells: structures or names, numbers and labels. The kind of outcome, and so
    its bounds and symmetry, comes from `task`, else from the name and values of y. Rows whose y is
    missing are not trained on.
    """

    def __init__(
        self,
        task: Task | None = None,
        *,
        engine: EngineName = "xtb",
        level: str | None = None,
        logs: str | None = None,
        molecules: Any = None,
        jobs: int | None = None,
        seed: int = 0,
    ) -> None:
        self.task = task
        self.engine = engine
        self.level = level
        self.logs = logs
        self.molecules = molecules
        self.jobs = jobs
        self.seed = seed

    def fit(self, X: Any, y: Any) -> ReactionRegressor:
        y = y.squeeze(axis=1) if getattr(y, "ndim", 1) == 2 and y.shape[1] == 1 else y
        name = getattr(y, "name", None)
        outcome, outcomes = read_outcomes(y, None if name is None else str(name), self.task)
        if len(outcomes) != len(X):
            raise InputError(f"X has {len(X)} rows but y has {len(outcomes)}.")
        measured = np.flatnonzero(~np.isnan(outcomes))
        if not len(measured):
            raise InputError("y has no measured value.")
        reactions = self._read_first(X)
        training = Training(
            reactions.inputs, outcomes, self.schema_.inputs, outcome, self.library_, self.seed
        ).rows(measured)
        training.check_size()
        self._described(reactions)
        with threadpool_limits(1):  # the matrices are small: more threads would only spin
            self.regression_ = Regression.fit(training, ModelChoice())
        return self

    def predict(self, X: Any) -> np.ndarray:
        inputs = self._read(X)
        return self.regression_.predict(inputs, self.library_).mean
