"""What the mirror says about a signed outcome, decided row by row."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from rxncast.features import mirror
from rxncast.models.training import Training

# A label under such a header may stand for a chiral reagent, whose hand no structure shows.
_REAGENT_HEADER = re.compile(
    r"cat(?!hod)|lig|aux|enzym|chiral|acid|amine|complex|substrate|reagent|additive|^l\b", re.I
)
_CHIRAL_LABEL = re.compile(r"\((?:\d*a?[RSMP][ap]?,? ?)+\)|\([+−-]\)|^[DL]-")
# The least outcome that is no measuring error: 10% ee, or its ΔΔG‡ in kcal/mol.
_SELECTIVE = 0.1


@dataclass(frozen=True)
class Symmetry:
    molecule_columns: list[str]
    label_columns: list[str]
    hidden: bool  # the data show a source of chirality that no column holds
    sources: dict[str, list[str]]  # values that look achiral but give selective reactions

    @classmethod
    def learn(cls, training: Training) -> Symmetry:
        inputs, columns = training.inputs, mirror.molecule_columns(training.roles)
        labels = [column for column, role in training.roles.items() if role == "label"]
        unit = training.outcome.full_scale if training.outcome.kind == "ee" else 1
        selective = np.abs(training.outcomes) > _SELECTIVE * unit
        achiral, handed = cls(columns, labels, False, {}).classify(inputs)
        unexplained = achiral & selective
        sources = {}
        for column in columns + labels:
            share = pd.Series(unexplained).groupby(inputs[column].to_numpy()).mean()
            sources[column] = share.index[share > 0.5].tolist()
        hidden = unexplained.sum() > selective.sum() / 2 or _mirror_pairs_agree(
            training.rows(np.flatnonzero(handed & selective)), columns
        )
        return cls(columns, labels, bool(hidden), sources)

    def classify(self, inputs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Masks of the rows that must give 0, and of those whose mirror image gives the negative.

        Nothing is claimed of the other rows.
        """
        unknown = self.hidden | mirror.any_cell(mirror.is_unstated, inputs, self.molecule_columns)
        for column in self.label_columns:
            cells = inputs[column]
            unknown |= cells.isin(self.sources.get(column, [])).to_numpy()
            unknown |= mirror.per_cell(lambda label: bool(_CHIRAL_LABEL.search(label)), cells)
            if _REAGENT_HEADER.search(column):
                unknown |= (cells != "").to_numpy()
        handed = mirror.any_cell(mirror.is_handed, inputs, self.molecule_columns)
        achiral = ~unknown & ~handed
        for column in self.molecule_columns:
            achiral &= ~inputs[column].isin(self.sources.get(column, [])).to_numpy()
        return achiral, handed & ~unknown


def _mirror_pairs_agree(training: Training, columns: list[str]) -> bool:
    """Whether most reactions that were run in both hands kept their sign."""
    if not len(training.outcomes):
        return False
    turned = mirror.turned(training.inputs, columns)
    reactions = mirror.reaction_codes(mirror.mirrored(training.inputs, columns, turned))
    means = pd.Series(training.outcomes).groupby([reactions, turned]).mean().unstack().dropna()
    return means.shape[1] == 2 and len(means) >= 2 and (means.prod(axis=1) > 0).mean() > 0.5
