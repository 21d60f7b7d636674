"""From out-of-fold answers to scores and calibrated intervals."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from rxncast.arrays import Array
from rxncast.models.choice import ModelChoice
from rxncast.models.training import Estimate, Training
from rxncast.validation import scores
from rxncast.validation.batches import Shift, comparable_rows
from rxncast.validation.folds import held_out_rows
from rxncast.validation.intervals import Calibration, Measured, Width, interval
from rxncast.validation.ranges import measured_ranges, overshoots
from rxncast.validation.trials import Trial, plan, run_trials


@dataclass(frozen=True)
class Result:
    """A trial with its intervals, each from a calibration that left that fold's rows out."""

    trial: Trial
    reach: Array  # half of each interval, before the bounds cut it
    scores: scores.Scores


@dataclass(frozen=True)
class Validation:
    results: list[Result]  # the random folds come first
    calibration: Calibration
    shifts: dict[str, Shift]  # by grouping column
    noise_floor: scores.NoiseFloor | None


def validate(
    training: Training, choice: ModelChoice, groups: dict[str, np.ndarray], jobs: int | None
) -> Validation:
    trials = run_trials(training, choice, plan(training, groups), jobs)
    calibration = _calibrate(trials, training, np.ones(len(training.outcomes), dtype=bool))
    results, shifts = [], {}
    for trial in trials:
        comparable = None
        if trial.scheme.kind == "group":
            comparable = comparable_rows(training, trial.scheme.fold)
            shifts[trial.scheme.column] = _shift(trial, training, calibration, comparable)
        results.append(_result(trial, trials, training, comparable))
    floor = scores.noise_floor(training.inputs, training.outcomes)
    return Validation(results, calibration, shifts, floor)


def _calibrate(trials: list[Trial], training: Training, usable: np.ndarray) -> Calibration:
    outcomes = training.outcomes
    measured = Measured.of(outcomes[usable], training.outcome)
    widths, sizes = {}, []
    for trial in (trial for trial in trials if trial.scheme.kind != "group"):
        rows = trial.scheme.held_out
        # In a sparse table random folds hold out whole molecules too; those rows are not known.
        if trial.scheme.kind == "random" and trial.known.sum() >= 25:
            rows = trial.known
        # Counted over all folds, so that the rule that is scored is the rule that is shipped.
        groups, rows = len(set(trial.scheme.groups[rows])), rows & usable
        errors, spread = np.abs(outcomes - trial.predicted)[rows], trial.spread[rows]
        heights = measured.heights(trial.predicted[rows])
        width = Width.learn(errors, spread, heights, groups)
        # Small errors on usual rows are no reason to cut short the doubt about an unusual one.
        width = replace(width, most=max(width.most, measured.wide))
        # Before the least reach is set: against it errors would look small, and a sign too certain.
        sizes.append(errors / np.maximum(width.reach(spread, heights), 1e-12))
        least = measured.least(groups, len(errors), new=trial.scheme.kind == "unseen")
        widths[trial.scheme.column] = replace(width, least=least)
    shape = np.percentile(np.concatenate(sizes), range(101)).tolist()
    ranges = measured_ranges(training.inputs[usable], training.roles)
    return Calibration(widths.pop(""), widths, measured, ranges, shape)


def _reach(
    trial: Trial, training: Training, calibration: Calibration, rows: np.ndarray
) -> np.ndarray:
    estimate = Estimate(trial.predicted[rows], trial.spread[rows], trial.novelty[rows])
    unfamiliar = pd.DataFrame(trial.unfamiliar, index=range(len(rows)))[rows]
    outside = overshoots(calibration.ranges, training.inputs[rows])
    return calibration.reach(estimate, unfamiliar, outside)


def _shift(trial: Trial, training: Training, calibration: Calibration, rows: np.ndarray) -> Shift:
    scheme = trial.scheme
    batches = len(set(scheme.groups[scheme.held_out]))
    errors = (training.outcomes - trial.predicted)[rows]
    reach = _reach(trial, training, calibration, rows)
    return Shift.learn(errors, reach, trial.has_new_value[rows], batches)


def _result(
    trial: Trial, trials: list[Trial], training: Training, comparable: np.ndarray | None
) -> Result:
    """`comparable` are the rows from which a group's trial learns its shift."""
    scheme, outcomes = trial.scheme, training.outcomes
    folds = held_out_rows(scheme.fold)
    reach = np.full(len(outcomes), np.nan)
    for rows in folds:
        calibration = _calibrate(trials, training, ~rows)
        reach[rows] = _reach(trial, training, calibration, rows)
        if comparable is not None:
            shift = _shift(trial, training, calibration, comparable & ~rows)
            reach[rows] = np.hypot(reach[rows], shift.added(trial.has_new_value[rows]))
    lower, upper = interval(trial.predicted, reach, training.outcome.bounds)

    rows = scheme.held_out
    measured, predicted = outcomes[rows], trial.predicted[rows]
    # A measurement past a physical bound, such as a 103% yield, counts as on the bound.
    bounded = outcomes.clip(*training.outcome.bounds)
    figures = scores.Scores(
        rows=int(rows.sum()),
        folds=len(folds),
        groups=len(set(scheme.groups[rows])),
        r2=scores.r2(measured, predicted),
        rmse=scores.rmse(measured, predicted),
        mae=scores.mae(measured, predicted),
        margin=scores.margin(measured, predicted),
        coverage=float(((lower <= bounded) & (bounded <= upper))[rows].mean()),
        interval_width=float((upper - lower)[rows].mean()),
        baseline_rmse=scores.rmse(measured, trial.baseline[rows]),
        baseline_margin=scores.margin(measured, trial.baseline[rows]),
        mean_rmse=scores.rmse(measured, trial.training_mean[rows]),
    )
    if training.outcome.signed:
        accuracy, auc = scores.sign_scores(measured, predicted)
        figures = replace(figures, sign_accuracy=accuracy, sign_auc=auc)
    return Result(trial, reach, figures)
