"""Hand tasks to an executor, and give their results in order.

A task gives some results, and then maybe further tasks, as a file gives its nets. Only a few tasks
are started ahead of the one whose results are due, so memory does not grow with their number.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tilewalk.core.errors import LimitError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")
Done = tuple[Sequence[Result], Sequence[Task]]

_BUSY = 256  # Unfinished tasks in the user's executor.
_AHEAD = 2000  # Tasks, which may finish while a slow one holds up their results.


class _Slot(Generic[Task, Result]):
    """Polling `future.done()` takes a lock, which Ctrl-C can leave held. So `done` is kept here."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.future: Future[Done[Result, Task]] | None = None
        self.done: Future[Done[Result, Task]] | None = None  # The same, once it has ended.

    @property
    def has_result(self) -> bool:
        done = self.done
        return bool(done and done is self.future and not done.cancelled() and not done.exception())

    def result(self) -> Done[Result, Task]:
        assert self.future
        return self.future.result()


class Workers(Generic[Task, Result]):
    """These use the user's `executor`, if there is one, and otherwise this process.

    `lost` makes a result for a task whose worker died. `meanwhile` is called while we wait.
    """

    def __init__(
        self,
        work: Callable[[Task], Done[Result, Task]],
        lost: Callable[[Task, LimitError], Result],
        executor: Executor | None = None,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> None:
        self._work, self._lost, self._executor, self._meanwhile = work, lost, executor, meanwhile
        self._endings: Any = None  # A queue, once there is an executor to wait for.
        self._slots, self._rest = deque[_Slot[Task, Result]](), iter(list[_Slot[Task, Result]]())

    def results(self, tasks: Iterable[Task]) -> Generator[Result, None, None]:
        """After Ctrl-C, those that are finished are still given."""
        slots, self._rest = self._slots, map(_Slot, tasks)
        try:
            while self._has_slot(0):
                try:
                    found, more = self._first()
                except KeyboardInterrupt:
                    for slot in [slot for slot in slots if slot.has_result]:
                        yield from slot.result()[0]
                    raise
                slots.popleft()
                slots.extendleft(map(_Slot, reversed(more)))
                yield from found
        finally:
            self._stop()

    def _has_slot(self, number: int) -> bool:
        self._slots.extend(islice(self._rest, max(0, number + 1 - len(self._slots))))
        return number < len(self._slots)

    def _first(self) -> Done[Result, Task]:
        """Whatever goes wrong in the user's executor costs only this task."""
        if not self._executor:
            return self._work(self._slots[0].task)
        self._wait(_BUSY)
        try:
            return self._slots[0].result()
        except Exception as error:
            return self._failed(f"its worker failed, with {type(error).__name__}: {error}")

    def _failed(self, cause: str) -> Done[Result, Task]:
        return [self._lost(self._slots[0].task, LimitError(cause))], []

    def _submit(self, executor: Executor, task: Task) -> Future[Any]:
        return executor.submit(self._work, task)

    def _wait(self, busy: int) -> None:
        """Wait for the first task, and keep so many unfinished ones in the executor meanwhile."""
        from queue import Empty, SimpleQueue

        self._endings = self._endings or SimpleQueue()
        self._start(busy)
        while self._slots[0].done is not self._slots[0].future:
            with suppress(Empty):
                self._endings.get(timeout=0.05)
            self._meanwhile()
            self._start(busy)

    def _ended(self, slot: _Slot[Task, Result], future: Future[Any]) -> None:
        slot.done = future if future is slot.future else slot.done
        self._endings.put(None)

    def _start(self, busy: int) -> None:
        from concurrent.futures import BrokenExecutor, Future

        assert self._executor
        for number in range(_AHEAD if busy > 1 else 1):
            if not busy or not self._has_slot(number):
                return
            if not (slot := self._slots[number]).future:
                try:
                    slot.future = self._submit(self._executor, slot.task)
                except BrokenExecutor as error:
                    slot.future = Future()
                    slot.future.set_exception(error)
                slot.future.add_done_callback(partial(self._ended, slot))
            busy -= slot.done is not slot.future

    def _stop(self) -> None:
        """Forget the tasks that are not finished."""
        for slot in self._slots:
            if slot.future and not slot.has_result:
                slot.future.cancel()
                slot.future = None
