"""Stop cleanly, however often and in whatever way the user asks."""

import os
import signal
from collections.abc import Callable
from time import monotonic

_TO_CLEAN_UP = 3  # Seconds after a Ctrl-C, in which another is ignored.


def with_one_interrupt(run: Callable[[], int]) -> int:
    """A Ctrl-C that is held down stops the process once, and does not break into its ending."""
    process, last = os.getpid(), -float("inf")

    def interrupt(*_: object) -> None:
        nonlocal last
        if os.getpid() == process and monotonic() > last + _TO_CLEAN_UP:  # Not in a new worker.
            last = monotonic()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        return run()
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


class Interrupts:
    """In a check, every way of asking us to stop acts as one Ctrl-C, and none spoils the cleaning.

    The solver is in a process group of its own, so it would outlive us.
    """

    def __enter__(self) -> "Interrupts":
        self.armed = True
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
        known = (getattr(signal, name) for name in names if hasattr(signal, name))
        self._before = {n: signal.getsignal(n) for n in known}
        for number, before in self._before.items():
            if before != signal.SIG_IGN:
                signal.signal(number, self._interrupt)
        return self

    def _interrupt(self, *_: object) -> None:
        if self.armed:
            self.armed = False
            raise KeyboardInterrupt

    def __exit__(self, *_: object) -> None:
        """After a Ctrl-C the process is about to end, and another must not spoil its report."""
        for number, before in self._before.items():
            signal.signal(number, before if self.armed else signal.SIG_IGN)
