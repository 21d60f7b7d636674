"""The validation, in a chemist's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rxncast.table.outcome import Outcome
from rxncast.validation.intervals import FEWEST_MOLECULES
from rxncast.validation.scores import NoiseFloor
from rxncast.validation.validate import Result, Validation

Grade = Literal["reliable", "rough", "unproven", "useless"]
Chemistry = Literal["helps", "unclear", "same", "hurts"]

# The model's RMSE over that of always guessing the mean.
_RELIABLE, _ROUGH = 0.4, 0.85
_LEAST_GAIN = 0.05  # share of the baseline's RMSE
_DOUBT = 0.1  # the largest one-sided p value of a gain that is believed
_FEWEST_ROWS = 10  # held out, for an error worth quoting
_FEWEST_REPEATS = 10
_COPIES = 1e-6  # replicates' deviation over the model's RMSE: rounding alone
_AT_FLOOR = 1.3  # the model's RMSE over the replicates'


@dataclass(frozen=True)
class Verdict:
    question: str  # "a new aryl halide"
    grade: Grade
    expect: float | None  # 90% of the errors are smaller; None where too little was tested
    chemistry: Chemistry  # beside labels alone
    gain: float  # the share of the labels-only RMSE that the chemistry removes
    sentence: str


def amount(value: float, outcome: Outcome, unit: bool = True) -> str:
    """An error with its unit, to the precision that it deserves."""
    if outcome.kind in ("yield", "ee") and outcome.full_scale == 100:
        return f"{value:.{0 if value >= 2 else 1}f}{' points' if unit else ''}"
    return f"{float(f'{value:.2g}'):g}"


def spoken(column: str) -> str:
    """A header as it reads in a sentence: "aryl_halide_SMILES" is "aryl halide"."""
    return re.sub(r" \(?smiles\)?$", "", column.replace("_", " "), flags=re.IGNORECASE)


def joined(words: Sequence[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def judge(result: Result, outcome: Outcome, measured: np.ndarray) -> Verdict:
    scheme, scores = result.trial.scheme, result.scores
    question = "a new combination" if scheme.kind == "random" else f"a new {spoken(scheme.column)}"
    if scheme.kind != "random" and (scores.groups < 2 or scores.rows < _FEWEST_ROWS):
        sentence = f"A{question[1:]}: unknown, since too few rows could be tested ({scores.rows})."
        return Verdict(question, "unproven", None, "unclear", 0.0, sentence)
    few = scheme.kind != "random" and scores.groups < FEWEST_MOLECULES
    # With few molecules the training mean is itself far off, so beating it is not enough.
    share = max(scores.rmse / max(scores.mean_rmse, 1e-12), (1 - (scores.r2 or 0)) ** 0.5)
    grade: Grade = "reliable" if share <= _RELIABLE else "rough"
    if share > _ROUGH or few:
        grade = "useless" if share > _ROUGH else "unproven"

    gain = 1 - scores.rmse / scores.baseline_rmse if scores.baseline_rmse else 0.0
    chemistry: Chemistry = "hurts" if gain <= -_LEAST_GAIN else "same"
    if gain >= _LEAST_GAIN:
        sure = not few and grade != "useless" and _chance_of_gain(result, measured) < _DOUBT
        chemistry = "helps" if sure else "unclear"

    sentence = (
        f"A{question[1:]}: expect ±{amount(scores.margin, outcome)}; "
        f"labels alone give ±{amount(scores.baseline_margin, outcome, unit=False)}."
    )
    if grade == "useless":
        sentence += " That is useless: hardly better than guessing the average, if at all."
    if few:
        sentence += f" Only {scores.groups} could be tested, too few to be sure"
        sentence += ", so intervals stay wide." if scheme.kind == "unseen" else "."
    return Verdict(question, grade, scores.margin, chemistry, gain, sentence)


def _chance_of_gain(result: Result, measured: np.ndarray) -> float:
    """A paired t test of each held-out group's mean error.

    The rows of one molecule err together, and their mean is what ranks it among the others.
    """
    trial, rows = result.trial, result.trial.scheme.held_out
    _, groups = np.unique(trial.scheme.groups[rows], return_inverse=True)
    labels, model = (
        np.abs(np.bincount(groups, (measured - predicted)[rows])) / np.bincount(groups)
        for predicted in (trial.baseline, trial.predicted)
    )
    from scipy.stats import ttest_rel

    return float(ttest_rel(labels, model, alternative="greater").pvalue)


def headline(verdicts: Sequence[Verdict], outcome: Outcome) -> str:
    """The verdict on the random folds comes first."""
    (combination, *others), name = verdicts, spoken(outcome.name)
    if combination.grade == "useless":
        return f"This model is useless: it predicts {name} hardly better than guessing the average."
    failed = [v.question.removeprefix("a new ") for v in others if v.grade == "useless"]
    limit = f", but is useless for a new {joined(failed, 'or')}" if failed else ""
    if len(failed) > 3:
        limit = f", but is useless in {len(failed)} of the tests below"
    skill = (
        f"predicts {name} well"
        if combination.grade == "reliable"
        else f"is a rough guide to {name}"
    )
    return f"This model {skill} for reactions like those in the table{limit}."


def pairing_sentence(pairings: Sequence[tuple[str, str]]) -> str:
    """On the columns whose untried pairs the random folds say nothing of; "" if there are none."""
    if not pairings:
        return ""
    named = [f"{spoken(one)} with {spoken(other)}" for one, other in pairings]
    if len(named) > 3:
        named[3:] = ["others"]
    return (
        f"Many pairs were never run together ({joined(named, 'and')}). The figure for a new "
        "combination does not cover them: expect larger errors there."
    )


def known_floor(validation: Validation) -> NoiseFloor | None:
    """None where there are no replicates, or only copies of rows."""
    floor, error = validation.noise_floor, validation.results[0].scores.rmse
    return floor if floor and floor.deviation > _COPIES * error else None


def noise_sentence(validation: Validation, outcome: Outcome) -> str:
    floor, error = known_floor(validation), validation.results[0].scores.rmse
    if validation.noise_floor is None:
        return "Unknown, because no reaction in the table was repeated."
    if floor is None:
        return "Unknown: repeated reactions have identical outcomes, so they look like copies."
    repeats = f"{floor.reactions:,} repeated reaction{'s' * (floor.reactions > 1)}"
    ratio = error / floor.deviation
    return (
        (
            "Near: most of the error is experimental."
            if ratio <= _AT_FLOOR
            else f"{ratio:.1f} times above it."
        )
        + f" From {repeats}, a measurement typically errs by {amount(floor.deviation, outcome)}, "
        + f"and the model by {amount(error, outcome, unit=False)}."
        + " So few repeats give only a rough idea." * (floor.reactions < _FEWEST_REPEATS)
    )
