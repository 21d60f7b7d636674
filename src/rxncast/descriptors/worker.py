"""A child process that runs one task at a time, so that a hang or a crash costs only that task.

It is a fresh interpreter: multiprocessing would either fork a parent that has threads, or run
the user's script again. Tasks and results cross a private pipe.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rxncast.descriptors.record import Mishap
from rxncast.errors import InputError

THREAD_VARIABLES = ("OMP", "OPENBLAS", "MKL", "BLIS")
# The limit is on CPU time, which a busy machine does not use up; this catches a task that sleeps.
WALL_SECONDS_PER_CPU_SECOND = 10
READY = "ready"


@dataclass(frozen=True)
class Task:
    function: Callable[..., Any]  # importable by name
    arguments: tuple[Any, ...]
    cpu_seconds: float = 600  # the time limit
    memory: float = 0.4e9  # bytes, as expected


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()

    def run(self, task: Task) -> Any:
        """The task's result, or a Mishap. Raises InputError where the task does."""
        result = self._attempt(task)
        if isinstance(result, _Crash):  # perhaps killed from outside, through no fault of its own
            result = self._attempt(task)
        if isinstance(result, _Crash):
            return Mishap(f"the calculation crashed twice (exit status {result.status})")
        if isinstance(result, InputError):
            raise result
        return result

    def close(self) -> None:
        """Stop for good, even in the middle of a task that another thread awaits."""
        with self._lock:
            self._closed = True
            if process := self._process:  # which the awaiting thread forgets once it is killed
                process.kill()
                self._discard(process)

    def _attempt(self, task: Task) -> Any:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(WALL_SECONDS_PER_CPU_SECOND * task.cpu_seconds, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(pickle.dumps(task)))
            process.stdin.flush()
            return pickle.load(process.stdout)
        except EOFError, OSError, pickle.UnpicklingError:
            status = self._discard(process)
            watchdog.join(0.1)
            if not watchdog.is_alive() or -status == getattr(signal, "SIGPROF", None):
                return Mishap(f"the calculation passed its time limit of {task.cpu_seconds:.0f} s")
            return _Crash(status)
        finally:
            watchdog.cancel()

    def _start(self) -> subprocess.Popen[bytes]:
        environment = os.environ | {f"{name}_NUM_THREADS": "1" for name in THREAD_VARIABLES}
        environment["VECLIB_MAXIMUM_THREADS"] = "1"
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, map(str, sys.path)))
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        with tempfile.TemporaryFile() as messages:
            with self._lock:
                if self._closed:
                    raise RuntimeError("the worker is closed")
                self._process = process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=messages,
                    env=environment,
                )
            assert process.stdout
            # Start-up files may print first. A broken installation is no molecule's fault.
            ready = any(line.strip().endswith(READY.encode()) for line in process.stdout)
            if not ready and process.wait() >= 0:
                messages.seek(0)
                raise RuntimeError(f"a worker could not start:\n{messages.read().decode()}")
        return process

    def _discard(self, process: subprocess.Popen[bytes]) -> int:
        self._process = None
        for pipe in filter(None, (process.stdin, process.stdout)):
            with contextlib.suppress(OSError):
                pipe.close()
        return process.wait()


@dataclass(frozen=True)
class _Crash:
    status: int


def serve() -> None:
    """The child's side."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    results = os.fdopen(os.dup(1), "wb")
    silence = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # compiled libraries print as they please
        os.dup2(silence, stream)
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(tasks,), daemon=True).start()
    results.write(f"{READY}\n".encode())
    while True:
        results.flush()
        results.write(pickle.dumps(_perform(tasks.get())))


def _receive(tasks: queue.SimpleQueue[bytes]) -> None:
    """Read on while a task runs: the pipe closes when the parent dies, however it dies."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _perform(message: bytes) -> Any:
    try:
        task = pickle.loads(message)
        if hasattr(signal, "setitimer"):  # the kernel ends us, even inside compiled code
            signal.setitimer(signal.ITIMER_PROF, task.cpu_seconds)
        return task.function(*task.arguments)
    except InputError as error:
        return error
    except Exception as error:
        return Mishap(f"the calculation failed ({type(error).__name__}: {error})")
