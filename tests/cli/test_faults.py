"""A run that fails leaves earlier results whole."""

import errno
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

import rxncast
from rxncast.report import results


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def earlier(example_model, tmp_path):
    rxncast.example_table().to_csv(tmp_path / "example.csv", index=False)
    rxncast.write_results(example_model, tmp_path / "out")
    return contents(tmp_path / "out")


@pytest.fixture
def start_fit(command_line, tmp_path):
    def start(*options, **settings):
        command = command_line("fit", "example.csv", "--out", "out", *options, **settings)
        return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)

    return start


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_or_a_kill_while_validating(earlier, start_fit, tmp_path, stop):
    run = start_fit()
    assert any("Validating" in line for line in run.stderr)
    run.send_signal(stop)
    assert "Traceback" not in run.communicate(timeout=120)[1]
    assert run.returncode in (130, -signal.SIGKILL)
    assert contents(tmp_path / "out") == earlier


def test_a_disk_that_fills_up(earlier, start_fit, tmp_path):
    rxncast.example_table()[:20].iloc[:, [0, 3, 4]].to_csv(tmp_path / "example.csv", index=False)
    limit = 1_000_000  # bytes for any one file: the report is larger
    run = start_fit(
        setup=f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"
    )
    message = run.communicate(timeout=300)[1]
    assert run.returncode == 1 and "File too large" in message and "Traceback" not in message
    assert contents(tmp_path / "out") == earlier


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_fault_on_the_last_file_replaces_none(example_model, tmp_path, monkeypatch, fault):
    def fail(*arguments):
        raise fault

    (tmp_path / "report.html").write_text("earlier")
    monkeypatch.setattr(results, "write_cells", fail)
    with pytest.raises(type(fault)):
        rxncast.write_results(example_model, tmp_path)
    assert contents(tmp_path) == {"report.html": b"earlier"}


def test_two_runs_writing_to_one_folder_leave_whole_files(example_model, earlier, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(rxncast.write_results, [example_model] * 2, [tmp_path / "out"] * 2))
    assert contents(tmp_path / "out").keys() == earlier.keys()
    assert rxncast.load(tmp_path / "out/model.rxncast").summary == example_model.summary
