"""The meter that long work reports to."""

from __future__ import annotations

from collections.abc import Callable
from operator import index
from time import monotonic

from tilewalk.core.errors import Crowded, LimitError
from tilewalk.core.limits import MAX_MEMORY, show_bytes

Progress = Callable[[str, int, int | None], object]  # The stage, the work done, and its total.


def allow_interrupt() -> None:
    """Compiled code notices Ctrl-C only when it calls Python code, so long kernels call this."""


def out_of_time(purpose: str, seconds: float) -> LimitError:
    return LimitError(
        f"{purpose} would pass the time limit of {seconds:g} s",
        keyword="; raise it with max_seconds=",
        flag="; raise it with --max-seconds",
    )


class Meter:
    """Passes progress on, refuses memory before it is spent, and watches the clock."""

    sharers = 1  # In a worker, how many processes the limit on memory is for.

    def __init__(
        self,
        progress: Progress | None = None,
        max_memory: int | None = None,
        max_seconds: float | None = None,
        began: float | None = None,
        clock: Callable[[], float] | None = None,
    ) -> None:
        if max_seconds is not None and not max_seconds > 0:
            raise ValueError("max_seconds must be above 0")
        self._progress = progress
        self.limit = MAX_MEMORY if max_memory is None else index(max_memory)
        self._seconds = max_seconds
        self.clock = clock or monotonic
        self.began = self.clock() if began is None else began
        self._held: dict[str, int] = {}

    def report(self, stage: str, done: int, total: int | None = None) -> None:
        self._last = stage, done, total
        self.expect(stage, 0)
        if self._progress:
            self._progress(stage, done, total)

    def report_again(self) -> None:
        """Repeat the last report. Long work that serves several stages calls this."""
        self.report(*self._last)

    def expect(self, purpose: str, seconds: float) -> None:
        """Declare that `purpose` needs at least so much more time."""
        if self._seconds is not None and self.clock() + seconds > self.began + self._seconds:
            raise out_of_time(purpose, self._seconds)

    def hold(self, purpose: str, size: int) -> None:
        """Declare how many bytes `purpose` is about to hold in all."""
        self._held[purpose] = size
        if sum(self._held.values()) > self.limit:
            raise LimitError(
                f"{purpose} would pass the memory limit of {show_bytes(self.limit)}",
                keyword="; raise it with max_memory=",
                flag="; raise it with --max-memory",
            )
        if sum(self._held.values()) * self.sharers > self.limit:
            raise Crowded

    def fresh(self, meanwhile: Callable[[], object] | None = None) -> Meter:
        """The same limits, with nothing held yet. Each report also calls `meanwhile`."""

        def both(stage: str, done: int, total: int | None) -> None:
            self.report(stage, done, total)
            assert meanwhile
            meanwhile()

        return Meter(
            both if meanwhile else self._progress,
            self.limit,
            self._seconds,
            self.began,
            self.clock,
        )
