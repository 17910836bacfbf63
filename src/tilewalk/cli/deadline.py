"""Stop cleanly: on Ctrl-C, or at --max-seconds even in work that never looks at the clock.

Searches and proofs watch the time themselves, and stop with what they have found. Reading a huge
file does not, so once the time is up we interrupt whatever is running, as Ctrl-C would.
"""

from __future__ import annotations

import os
import signal
from collections.abc import Callable
from time import monotonic

from tilewalk.core.progress import out_of_time

_TO_CLEAN_UP = 3  # Seconds after a Ctrl-C, in which another is ignored.
_GRACE = 0.9  # Seconds. The figures that need no law may take most of this.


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

    def __enter__(self) -> Interrupts:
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


class _Overrun(BaseException):
    """Unlike a LimitError, this is caught nowhere on its way out."""


class Deadline:
    """The limit for one map or net. Work in a `with` block raises LimitError if it overruns."""

    def __init__(self, seconds: float | None, began: float | None = None) -> None:
        self._seconds, self.began = seconds, monotonic() if began is None else began

    def restart(self) -> None:
        """Start the clock again, for the next map or net."""
        self.began = monotonic()

    def __enter__(self) -> None:
        self.begin(with_grace=False)

    def begin(self, with_grace: bool) -> None:
        """Work that can stop by itself, and keep what it has found, gets a little longer to."""
        if self._seconds is not None:
            import signal
            from threading import Event, Thread

            self._signal = getattr(signal, "SIGALRM", signal.SIGABRT)  # Windows has no SIGALRM.
            self._before, self._done = signal.signal(self._signal, self._interrupt), Event()
            seconds = self._seconds + _GRACE if with_grace else max(self._seconds, _GRACE)
            self._watcher = Thread(target=self._watch, args=[seconds], daemon=True)
            self._watcher.start()

    def _watch(self, seconds: float) -> None:
        from _thread import interrupt_main

        while not self._done.wait(0.05):
            if monotonic() > self.began + seconds:
                interrupt_main(self._signal)
                return

    def _interrupt(self, *_: object) -> None:
        if not self._done.is_set():
            raise _Overrun

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if self._seconds is not None:
            import signal

            try:
                self._done.set()
            except _Overrun:  # It came just as the work was done.
                self._done.set()
            self._watcher.join()
            signal.signal(self._signal, self._before)
            if isinstance(error, _Overrun):
                raise out_of_time("the work", self._seconds) from None
