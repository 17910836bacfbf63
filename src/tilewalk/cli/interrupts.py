"""Stop a check cleanly, however often and in whatever way the user asks."""

import signal


class Interrupts:
    """Every way of asking us to stop acts as one Ctrl-C, and none can break into the cleaning up.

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
