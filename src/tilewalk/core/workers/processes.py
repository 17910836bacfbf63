"""Processes of our own, which share a limit on memory and may die without harm to the rest."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING, Any

from tilewalk.core.errors import Crowded, LimitError
from tilewalk.core.limits import MAX_MEMORY
from tilewalk.core.progress import Meter
from tilewalk.core.workers.ordering import Done, Result, Task, Workers

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_BUSY_EACH = 16  # Unfinished tasks for each worker.
_WORTH_STARTING = 0.05  # Seconds of work in this process, before any other is started.
_LEAST_SHARE = 256 << 20  # Bytes of the limit on memory, for each worker.
_work: Callable[[Any], Any]  # In a worker, what it does with each task.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Processes(Workers[Task, Result]):
    """At most `jobs` processes of our own, which share `max_memory`.

    They start only once the work has proved long enough. On Linux they are copies of this process,
    so they have all that it has worked out by then.
    """

    def __init__(
        self,
        work: Callable[[Task], Done[Result, Task]],
        lost: Callable[[Task, LimitError], Result],
        jobs: int,
        max_memory: int | None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__(work, lost, None, meanwhile)
        self._jobs = min(jobs, (max_memory or MAX_MEMORY) // _LEAST_SHARE)
        self._due, self._was_crowded = monotonic() + _WORTH_STARTING, False

    def _submit(self, executor: Executor, task: Task) -> Future[Any]:
        return executor.submit(_do, task)

    def _first(self) -> Done[Result, Task]:
        first = self._slots[0]
        if not self._executor:
            if first.has_result:
                return first.result()
            if self._jobs < 2 or monotonic() < self._due or not self._has_slot(1):
                return self._work(first.task)
        from concurrent.futures import BrokenExecutor

        try:
            try:
                found = self._awaited(_BUSY_EACH * self._jobs)
            except BrokenExecutor:  # Any of the tasks may be to blame, so this one is tried alone.
                self._stop()
                found = self._awaited(1)
        except BrokenExecutor:
            self._stop()
            return self._failed("its worker died, maybe for lack of memory")
        except Crowded:  # If that happens twice running, there are too many workers.
            self._stop()
            self._jobs, self._was_crowded = self._jobs >> self._was_crowded, True
            return self._work(first.task)
        self._was_crowded = False
        return found

    def _awaited(self, busy: int) -> Done[Result, Task]:
        if not self._executor:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
            self._executor = ProcessPoolExecutor(
                self._jobs, context, _become_worker, (self._work, self._jobs)
            )
        self._wait(busy)
        return self._slots[0].result()

    def _stop(self) -> None:
        if executor := self._executor:
            from multiprocessing import active_children

            for child in active_children():
                child.kill()
            executor.shutdown()
            self._executor = None
        super()._stop()


def _become_worker(work: Callable[[Any], Any], sharers: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it."""
    import multiprocessing
    import signal
    from threading import Thread

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work, Meter.sharers = work, sharers
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


def _do(task: object) -> object:
    return _work(task)
