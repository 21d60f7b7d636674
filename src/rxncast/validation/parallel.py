"""Many fits of one table side by side, in this process and in helpers.

Threads would not do: about half of a fit, SciPy's LAPACK included, holds the interpreter's lock.
"""

import pickle
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from typing import Any

from threadpoolctl import threadpool_limits

from rxncast.descriptors.local import core_count
from rxncast.descriptors.record import Mishap
from rxncast.descriptors.worker import Task, Worker
from rxncast.engines.memory import available_memory
from rxncast.features.library import Library
from rxncast.models.training import Training
from rxncast.progress import track

MOST_PROCESSES = 8
_MEMORY_EACH = 1.5e9  # bytes, on the largest tables
_LONGEST_CALL = 86_400  # CPU seconds


@dataclass(frozen=True)
class Pending[T]:
    """A call that is made by the first helper to come free, or here."""

    away: Future[T | Mishap]
    here: Callable[[], T]  # remembers its result

    def take_over(self) -> None:
        """Make the call now, unless a helper has taken it."""
        if self.away.cancel():
            self.here()

    def result(self) -> T:
        # What failed away either raises its own error here, or finds the memory that it lacked.
        if self.away.cancel() or isinstance(found := self.away.result(), Mishap):
            return self.here()
        return found


class Helpers:
    """A thread takes calls for each, but only once it has started: no call waits for that."""

    def __init__(self, training: Training, count: int) -> None:
        self.training = training
        self._workers = [Worker() for _ in range(count)]
        self._unclaimed = list(self._workers)
        self._own = threading.local()
        self._threads = ThreadPoolExecutor(max(count, 1), initializer=self._claim)

    def begin[T](self, function: Callable[..., T], *arguments: Any) -> Pending[T]:
        """`function(training, *arguments)`. The function must be importable by its name."""
        away: Future[Any] = Future()
        if self._workers:
            task = Task(_perform, (function, self._packed, arguments), _LONGEST_CALL)
            away = self._threads.submit(self._send, task)
        return Pending(away, cache(partial(function, self.training, *arguments)))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()

    @cached_property
    def _packed(self) -> bytes:
        """Each call carries it, so that a helper that crashed can start again."""
        bare = Library(self.training.library.described)
        return pickle.dumps(replace(self.training, library=bare))

    def _claim(self) -> None:
        self._own.worker = self._unclaimed.pop()
        with suppress(Exception):  # it was closed while starting, or else its first call will raise
            self._send(Task(_warm_up, ()))

    def _send(self, task: Task) -> Any:
        return self._own.worker.run(task)


_current: ContextVar[Helpers | None] = ContextVar("helpers", default=None)


@contextmanager
def helpers(training: Training, jobs: int | None) -> Iterator[Helpers]:
    """Every `in_parallel` within the block has the same ones, so they start and compile once."""
    if (outer := _current.get()) and outer.training is training:
        yield outer
        return
    processes = min(core_count(jobs), MOST_PROCESSES, int(available_memory() / _MEMORY_EACH))
    own = Helpers(training, max(processes - 1, 0))
    with closing(own), _current.set(own), threadpool_limits(1):
        yield own


def in_parallel[T](
    function: Callable[..., T],
    training: Training,
    calls: Sequence[tuple[Any, ...]],
    title: str,
    jobs: int | None,
) -> list[T]:
    """`function(training, *call)` for each call. Results do not depend on where they are made."""
    with helpers(training, jobs) as crew:
        pending = [crew.begin(function, *call) for call in calls]
        for each in track(pending, title, len(pending)):
            each.take_over()
        return [each.result() for each in pending]


def _warm_up() -> None:
    import_module("sklearn.tree")


def _perform[T](function: Callable[..., T], packed: bytes, arguments: tuple[Any, ...]) -> T:
    return function(_unpacked(packed), *arguments)


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Training:
    """Kept between calls, with all that its library has worked out."""
    return pickle.loads(packed)
