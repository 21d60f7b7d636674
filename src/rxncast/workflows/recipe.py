"""What a model was made from: enough to make it again."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.descriptors.settings import Method
from rxncast.errors import Problem
from rxncast.features.library import Library
from rxncast.models.choice import ModelChoice
from rxncast.models.training import Training
from rxncast.table.reactions import Reactions, Role, Schema


@dataclass(frozen=True)
class Recipe:
    """The measured rows, with the settings. Arrays have one entry for each row."""

    schema: Schema
    inputs: dict[str, Array]
    outcomes: Array
    groups: dict[str, Array]
    row_numbers: Array
    method: Method
    choice: ModelChoice
    seed: int

    @classmethod
    def of(cls, reactions: Reactions, method: Method, choice: ModelChoice, seed: int) -> Recipe:
        rows = reactions.measured
        inputs = {
            column: reactions.inputs[column][rows].to_numpy(float if role == "number" else str)
            for column, role in reactions.schema.inputs.items()
        }
        groups = {column: np.array(cells[rows], str) for column, cells in reactions.groups.items()}
        outcomes, numbers = reactions.outcomes[rows], reactions.row_numbers[rows]
        return cls(reactions.schema, inputs, outcomes, groups, numbers, method, choice, seed)

    def training(self, library: Library) -> Training:
        assert self.schema.outcome is not None
        inputs, roles = pd.DataFrame(self.inputs), self.schema.inputs
        return Training(inputs, self.outcomes, roles, self.schema.outcome, library, self.seed)


@dataclass(frozen=True)
class Provenance:
    """How the user's table was read."""

    source: str  # the file's name, or "DataFrame"
    sha256: str  # of the file, or of the DataFrame as CSV
    command: str
    versions: dict[str, str]
    rows: int
    roles: dict[str, Role]
    notes: tuple[str, ...]
    skipped: tuple[Problem, ...]
    display_names: dict[str, dict[str, str]]
    reasons: dict[str, str]  # why each ignored column is ignored
