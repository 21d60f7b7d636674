import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing

import psutil
import pytest

from rxncast.descriptors import worker as worker_module
from rxncast.descriptors.local import LocalPool
from rxncast.descriptors.record import Mishap
from rxncast.descriptors.worker import Task, Worker
from rxncast.errors import InputError

# Never returns, and never lets go of the interpreter lock.
ENDLESS = Task(sum, (range(10**18),), cpu_seconds=0.2)


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        (ENDLESS, "time limit"),
        (Task(time.sleep, (600,), cpu_seconds=0.2), "time limit"),
        (Task(ctypes.string_at, (0,)), "crashed"),
        (Task(os._exit, (3,)), "crashed"),
        (Task(int, ("x",)), "ValueError"),
    ],
)
def test_a_task_that_goes_wrong_costs_only_itself(worker, task, reason):
    result = worker.run(task)
    assert isinstance(result, Mishap) and reason in result.reason
    assert worker.run(Task(abs, (-2,))) == 2


def test_a_worker_killed_from_outside_is_replaced(worker):
    os.kill(worker.run(Task(os.getpid, ())), signal.SIGKILL)
    assert worker.run(Task(abs, (-2,))) == 2


def test_what_a_library_prints_is_not_taken_for_a_result(worker, capfd):
    assert worker.run(Task(os.write, (1, b"noise"))) == 5
    assert capfd.readouterr() == ("", "")


def test_a_worker_has_one_thread_whatever_the_user_set(worker, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    assert worker.run(Task(os.getenv, ("OMP_NUM_THREADS",))) == "1"


def test_a_fault_in_the_users_setup_is_raised(worker):
    code = "from rxncast.errors import InputError; raise InputError('install it')"
    with pytest.raises(InputError, match="install it"):
        worker.run(Task(exec, (code,)))


def test_a_broken_installation_is_raised_and_not_blamed_on_a_molecule(worker, monkeypatch):
    monkeypatch.setattr(worker_module, "__name__", "no_such_module")
    with pytest.raises(RuntimeError, match="no_such_module"):
        worker.run(Task(abs, (-2,)))


@pytest.mark.parametrize(("memory", "processes"), [(10e9, 2), (5e9, 1), (1e9, 1)])
def test_tasks_run_together_only_where_memory_allows(memory, processes):
    task = Task(eval, ("__import__('time').sleep(0.1) or __import__('os').getpid()",), memory=3e9)
    with closing(LocalPool(2, memory)) as pool:
        results = dict(pool.run(dict.fromkeys("abcd", task)))
    assert sorted(results) == list("abcd")
    assert len(set(results.values())) == processes


def test_ctrl_c_that_reaches_another_thread_does_not_wait_for_the_task(tmp_path):
    ended = tmp_path / "ended"
    slow = Task(exec, (f"import time; time.sleep(20); open({str(ended)!r}, 'w')",))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), closing(LocalPool(1, 1e9)) as pool:
            for name, _ in pool.run({"quick": Task(abs, (-2,)), "slow": slow}):
                if name == "quick":
                    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    finally:
        signal.signal(signal.SIGINT, previous)
    assert not ended.exists()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_workers_end_with_a_script_that_has_no_main_guard(tmp_path, how):
    script = tmp_path / "script.py"
    script.write_text(
        "import contextlib, os, signal, time\n"
        "from rxncast.descriptors.local import LocalPool, Task\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "tasks = {'pid': Task(os.getpid, ())} | dict.fromkeys('abc', Task(time.sleep, (600,)))\n"
        "with contextlib.closing(LocalPool(1, 1e9)) as pool:\n"
        "    for _, pid in pool.run(tasks):\n"
        "        print(pid, flush=True)\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.send_signal(how)
        try:
            parent.wait(30)
        finally:
            parent.kill()
    deadline = time.monotonic() + 30
    with pytest.raises(psutil.NoSuchProcess):
        while time.monotonic() < deadline:
            if child.status() == psutil.STATUS_ZOMBIE:  # where nothing reaps orphans
                raise psutil.NoSuchProcess(child.pid)
            time.sleep(0.05)
