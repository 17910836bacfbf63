"""The limits on size, steps and memory, and the meter that long work reports to."""

from __future__ import annotations

from collections.abc import Callable
from operator import index

from tilewalk.errors import LimitError

Progress = Callable[[str, int, int | None], object]  # The stage, the work done, and its total.

MAX_TILES = 100_000_000
MAX_STEPS = 10**1000
MAX_MEMORY = 4 << 30


def check_tiles(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise LimitError(f"the map has {tiles:,} tiles, and the limit is {MAX_TILES:,}")


def check_steps(steps: int) -> int:
    """Return the steps as a Python integer. A float is a TypeError: it may have lost digits."""
    steps = index(steps)
    if steps < 0:
        raise ValueError("steps cannot be negative")
    if steps > MAX_STEPS:
        raise LimitError("the limit on steps is 10^1000")
    return steps


def allow_interrupt() -> None:
    """Compiled code notices Ctrl-C only when it calls Python code, so long kernels call this."""


def show_bytes(size: int) -> str:
    """
    >>> show_bytes(4 << 30), show_bytes(1536), show_bytes(9)
    ('4 GiB', '1.5 KiB', '9 bytes')
    """
    power = min(3, max(0, size.bit_length() - 1) // 10)
    return f"{size / 1024**power:.4g} {('bytes', 'KiB', 'MiB', 'GiB')[power]}"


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
                f"{purpose} would pass the memory limit of {show_bytes(self.limit)}; "
                "raise it with --max-memory (max_memory= in Python)"
            )

    def fresh(self) -> Meter:
        """The same limit and listener, for work that starts with nothing held."""
        return Meter(self._progress, self.limit)
