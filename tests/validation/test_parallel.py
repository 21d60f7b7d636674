"""Helpers change when a fit ends, and nothing else."""

import os
import time
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import psutil
import pytest

import rxncast
from rxncast.errors import InputError
from rxncast.models.choice import ModelChoice
from rxncast.validation import parallel
from rxncast.validation.parallel import helpers, in_parallel
from rxncast.validation.trials import predict_held_out


@pytest.fixture(autouse=True)
def two_processes(monkeypatch):
    monkeypatch.setattr(parallel, "MOST_PROCESSES", 2)
    monkeypatch.setattr(parallel, "available_memory", lambda: 1e12)
    monkeypatch.setattr(joblib, "cpu_count", lambda: 2)
    monkeypatch.syspath_prepend(Path(__file__).parents[2])


@pytest.fixture
def training(example_model):
    return example_model.training


def process_number(training):
    return os.getpid()


def die_unless_in(training, parent):
    return "survived" if os.getpid() == parent else os._exit(1)


def throw(training, error):
    raise error


def test_a_helper_predicts_exactly_what_this_process_does(training):
    held_out = np.arange(len(training.outcomes)) % 5 == 0
    with helpers(training, 2) as crew:
        pending = crew.begin(predict_held_out, ModelChoice(), held_out)
        here, away = pending.here(), pending.away.result()
    np.testing.assert_array_equal(here, away)
    assert np.corrcoef(away, training.outcomes[held_out])[0, 1] > 0.9


def test_a_fit_is_the_same_on_any_number_of_cores(monkeypatch):
    table = rxncast.example_table()[:24].drop(columns=["base", "aryl_halide"])
    alone = rxncast.fit(table, jobs=1)
    # However slowly the helper starts, it does all the work.
    monkeypatch.setattr(parallel.Pending, "take_over", lambda _: None)
    monkeypatch.setattr(parallel.Pending, "result", lambda pending: pending.away.result())
    helped = rxncast.fit(table, jobs=2)
    assert helped.summary | {"run": None} == alone.summary | {"run": None}
    pd.testing.assert_frame_equal(helped.predict(table), alone.predict(table), check_exact=True)


def test_a_helper_that_fails_loses_nothing_and_hides_no_error(training):
    with helpers(training, 2) as crew:
        dying = crew.begin(die_unless_in, os.getpid())
        failing = {e: crew.begin(throw, e("why")) for e in (ZeroDivisionError, InputError)}
        helper = crew.begin(process_number).away.result()
        assert helper != os.getpid()
        assert dying.result() == "survived"
        for error, pending in failing.items():
            with pytest.raises(error, match="why"):
                pending.result()
    assert not psutil.pid_exists(helper)


@pytest.mark.parametrize("seconds", [0, 0.01, 0.05, 0.4])
def test_a_short_job_stops_its_helpers_quietly(training, seconds, capfd, caplog):
    caplog.set_level("WARNING", "rxncast")
    before = set(psutil.Process().children())
    with helpers(training, 2) as crew:
        assert in_parallel(process_number, training, [()] * 3, "", 2) == [os.getpid()] * 3
        time.sleep(seconds)
    crew._threads.shutdown()
    assert set(psutil.Process().children()) <= before
    assert not caplog.text and not capfd.readouterr().err


def test_little_memory_means_no_helper(training, monkeypatch):
    monkeypatch.setattr(parallel, "available_memory", lambda: 1e9)
    monkeypatch.setattr(parallel, "Worker", None)
    assert in_parallel(process_number, training, [()], "", 2) == [os.getpid()]
