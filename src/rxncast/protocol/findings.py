"""Every step of the protocol, in turn."""

from dataclasses import dataclass

from rxncast.models.published import names
from rxncast.models.training import Training
from rxncast.protocol.advice import Advice, advise
from rxncast.protocol.analysis import Analysis, analyse_descriptors
from rxncast.protocol.complexity import Complexity, measure_complexity
from rxncast.protocol.grid import Cell, score_grid, score_references, score_smote
from rxncast.protocol.lomo import Lomo, leave_one_molecule_out
from rxncast.protocol.sign import Classification, classify_sign
from rxncast.validation.parallel import helpers


@dataclass(frozen=True)
class Smote:
    amount: float
    k: int
    cells: list[Cell]


@dataclass(frozen=True)
class Findings:
    complexity: Complexity
    analysis: Analysis
    grid: list[Cell]
    default: Cell
    baseline: Cell
    advice: Advice
    lomo: Lomo
    smote: Smote | None
    sign: Classification | None


def run_protocol(
    training: Training,
    *,
    smote: float = names.SMOTE_AMOUNT,
    smote_k: int = names.SMOTE_NEIGHBOURS,
    jobs: int | None = None,
) -> Findings:
    complexity, analysis = measure_complexity(training), analyse_descriptors(training)
    with helpers(training, jobs):
        grid = score_grid(training, jobs=jobs)
        default, baseline = score_references(training, jobs=jobs)
        lomo = leave_one_molecule_out(training, jobs=jobs)
        augmented = None
        if smote:
            cells = score_smote(training, smote=smote, smote_k=smote_k, jobs=jobs)
            augmented = Smote(float(smote), int(smote_k), cells)
        sign = classify_sign(training, smote=smote, smote_k=smote_k, jobs=jobs)
    advice = advise(training, grid, baseline)
    return Findings(complexity, analysis, grid, default, baseline, advice, lomo, augmented, sign)
