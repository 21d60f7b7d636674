"""The descriptors as a scikit-learn transformer."""

from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin

from rxncast.descriptors.settings import EngineName
from rxncast.errors import InputError
from rxncast.features.cells import CellEstimator
from rxncast.features.factors import Encoder
from rxncast.features.mirror import molecule_columns
from rxncast.features.padded import Padded, PaddedKind


class ReactionFeaturizer(TransformerMixin, CellEstimator):
    """Turns a DataFrame of cells into unscaled numbers.

    `descriptors` is "mld", "ald", "mald", or "site" for the default model's whole-molecule and
    site-aligned descriptors. Numbers pass through and labels are one-hot. A quantity that no
    training row has is dropped; any other missing value becomes its training mean.
    """

    def __init__(
        self,
        descriptors: PaddedKind | Literal["site"] = "mald",
        *,
        engine: EngineName = "xtb",
        level: str | None = None,
        logs: str | None = None,
        molecules: Any = None,
        jobs: int | None = None,
    ) -> None:
        self.descriptors = descriptors
        self.engine = engine
        self.level = level
        self.logs = logs
        self.molecules = molecules
        self.jobs = jobs

    def fit(self, X: Any, y: Any = None) -> ReactionFeaturizer:
        if self.descriptors not in (*get_args(PaddedKind), "site"):
            raise InputError(
                f"descriptors must be mld, ald, mald or site, not {self.descriptors!r}"
            )
        if self.engine == "none" and self.descriptors != "site":
            raise InputError(f"{self.descriptors} needs an engine; without one, use site.")
        inputs = self._described(self._read_first(X))
        roles = self.schema_.inputs
        aligned = molecule_columns(roles) if self.descriptors == "site" else []
        self.encoders_ = [Encoder.fit(c, "molecule", inputs[c], self.library_) for c in aligned]
        rest = {column: role for column, role in roles.items() if column not in aligned}
        self.padded_ = Padded.fit(
            inputs, rest, "mld" if self.descriptors == "site" else self.descriptors
        )
        values = self._values(inputs)
        # Padding is 0, so a quantity that the engine lacks would otherwise look computed.
        absent = values.isna().any() & (values.fillna(0) == 0).all()
        self.means_ = values.loc[:, ~absent].mean()
        return self

    def transform(self, X: Any) -> np.ndarray:
        values = self._values(self._read(X))[self.means_.index].to_numpy()
        return np.where(np.isnan(values), self.means_.to_numpy(), values)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return self.means_.index.to_numpy(dtype=object)

    def _values(self, inputs: pd.DataFrame) -> pd.DataFrame:
        names = [name for column in self.padded_.roles for name in self.padded_.names(column)]
        blocks = [self.padded_.transform(inputs, self.library_)] if names else []
        for encoder in self.encoders_:
            codes, levels = pd.factorize(inputs[encoder.column])
            values = encoder.values(list(levels), self.library_)
            blocks.append(values.to_numpy()[codes])
            names += [f"{encoder.column}.{name}" for name in values]
        return pd.DataFrame(np.hstack(blocks), columns=names)
