"""Tasks on this machine's cores."""

import queue
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import joblib

from rxncast.descriptors.worker import Task, Worker

# A Ctrl-C that reaches another thread, or comes just before a wait, does not end that wait.
_WAKE_SECONDS = 0.2


def core_count(jobs: int | None) -> int:
    """None and -1 ask for every core that this process may use."""
    cores = joblib.cpu_count()
    return cores if jobs in (None, -1) else min(jobs or cores, cores)


class LocalPool:
    """Workers start when they get their first task, and stay until `close`.

    A task waits until the memory that it expects is free, unless it would run alone.
    """

    def __init__(self, size: int, memory: float) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._threads = ThreadPoolExecutor(size)
        self._idle = list(self._workers)
        self._free_memory = memory
        self._change = threading.Condition()

    def run(self, tasks: Mapping[str, Task]) -> Iterator[tuple[str, Any]]:
        """Start the tasks in order, and yield each one's name and result as it ends."""
        names = {self._threads.submit(self._run_one, task): name for name, task in tasks.items()}
        ended: queue.SimpleQueue[Future[Any]] = queue.SimpleQueue()
        for future in names:
            future.add_done_callback(ended.put)
        while names:
            try:
                future = ended.get(timeout=_WAKE_SECONDS)
            except queue.Empty:
                continue
            yield names.pop(future), future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _run_one(self, task: Task) -> Any:
        with self._change:
            self._change.wait_for(
                lambda: task.memory <= self._free_memory or len(self._idle) == len(self._workers)
            )
            self._free_memory -= task.memory
            worker = self._idle.pop()
        try:
            return worker.run(task)
        finally:
            with self._change:
                self._free_memory += task.memory
                self._idle.append(worker)
                self._change.notify_all()
