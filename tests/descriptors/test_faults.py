"""What can befall a run from outside. Each ends in the right values, with earlier files whole."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from rxncast.descriptors.compute import describe_molecules
from rxncast.descriptors.record import to_arrays
from rxncast.molecules.structure_text import parse_structure
from rxncast.workflows.describe import describe

WATER, AMMONIA = map(parse_structure, "ON")
SMILES = ["CCO", "CO", "CN", "O"]
NOBODY = 65534


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@contextmanager
def read_only(folder):
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # no permission binds root
    try:
        yield
    finally:
        os.seteuid(user)


@contextmanager
def full_disk(_):
    """The kernel takes the first bytes of a file and refuses the rest."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("fault", [read_only, full_disk])
def test_a_cache_that_takes_no_more_still_serves_and_costs_one_warning(
    fault, tasks_run, monkeypatch, caplog
):
    expected = describe_molecules([AMMONIA])[AMMONIA.key]
    # Not tmp_path, which only its owner can enter.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("RXNCAST_CACHE", folder)
        for _ in range(2):  # writing and reading both import modules, which only we may read
            describe_molecules([WATER])
        before = files(Path(folder))
        tasks_run.clear()
        with fault(Path(folder)):
            runs = [describe_molecules([WATER, AMMONIA]) for _ in range(2)]
        assert files(Path(folder)) == before
    assert tasks_run == ["find_structure", "find_descriptors"]
    assert caplog.text.count("RXNCAST_CACHE") == 1
    for run in runs:
        assert run[AMMONIA.key].npa == pytest.approx(expected.npa, abs=1e-9)
    np.testing.assert_equal(*(to_arrays(run[AMMONIA.key]) for run in runs))


@pytest.fixture
def start(command_line, tmp_path):
    """Start `rxncast describe` on a cold cache, in a process group of its own as a shell would."""
    pd.DataFrame({"smiles": SMILES}).to_csv(tmp_path / "table.csv", index=False)

    def run(out):
        return subprocess.Popen(
            command_line("describe", "table.csv", "--out", out, "--jobs", "1"),
            cwd=tmp_path,
            env=os.environ | {"RXNCAST_CACHE": "cache"},
            stderr=subprocess.PIPE,
            text=True,
            process_group=0,
        )

    return run


def assert_described(folder):
    pd.testing.assert_frame_equal(
        pd.read_csv(folder / "atoms.csv"), describe(SMILES).atoms, check_dtype=False
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_earlier_results_and_resumes(start, tmp_path, how):
    earlier = tmp_path / "out" / "atoms.csv"
    earlier.parent.mkdir()
    earlier.write_text("earlier")
    with start("out") as process:
        while not (done := list(tmp_path.glob("cache/*/[!.]*.npz"))):
            assert process.poll() is None
            time.sleep(0.002)
        os.killpg(process.pid, how)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode != 0
    assert files(earlier.parent) == {earlier: b"earlier"}
    written = done[0].stat().st_mtime_ns
    with start("out") as process:
        process.communicate()
    assert done[0].stat().st_mtime_ns == written
    assert_described(tmp_path / "out")


def test_two_runs_at_once_share_a_cold_cache_and_a_folder(start, tmp_path):
    with start("out") as first, start("out") as second:
        first.communicate(), second.communicate()
    assert first.returncode == second.returncode == 0
    assert len(files(tmp_path / "out")) == 3
    assert len(files(tmp_path / "cache")) == 2 * len(SMILES)
    assert_described(tmp_path / "out")
