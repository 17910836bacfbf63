"""The meter that long work reports to."""

from __future__ import annotations

from collections.abc import Callable
from operator import index

from tilewalk.core.errors import LimitError
from tilewalk.core.limits import MAX_MEMORY, show_bytes

Progress = Callable[[str, int, int | None], object]  # The stage, the work done, and its total.


def allow_interrupt() -> None:
    """Compiled code notices Ctrl-C only when it calls Python code, so long kernels call this."""


class Meter:
    """Passes progress on to the caller, and refuses memory before it is spent."""

    def __init__(self, progress: Progress | None = None, max_memory: int | None = None) -> None:
        self._progress = progress
        self.limit = MAX_MEMORY if max_memory is None else index(max_memory)
        self._held: dict[str, int] = {}

    def report(self, stage: str, done: int, total: int | None = None) -> None:
        if self._progress:
            self._progress(stage, done, total)

    def hold(self, purpose: str, size: int) -> None:
        """Declare how many bytes `purpose` is about to hold in all."""
        self._held[purpose] = size
        if sum(self._held.values()) > self.limit:
            raise LimitError(
                f"{purpose} would pass the memory limit of {show_bytes(self.limit)}; ",
                keyword="raise it with max_memory=",
                flag="raise it with --max-memory",
            )

    def fresh(self) -> Meter:
        """The same limit and listener, for work that starts with nothing held."""
        return Meter(self._progress, self.limit)
