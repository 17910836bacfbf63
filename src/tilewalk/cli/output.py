"""Where things are printed: results to stdout; notes, progress and errors to stderr."""

from __future__ import annotations

import argparse
import errno
import io
import os
import sys
import time

from tilewalk.core.errors import LimitError, MethodError, Unexpected
from tilewalk.output.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TextIO

    from rich.progress import Progress

    from tilewalk.cli.deadline import Deadline

FAILED, USAGE, LIMIT, FAULT, INTERRUPTED = 1, 2, 3, 4, 130
_PATIENCE = 1.0  # Seconds of work before progress is shown.
_LONG = 5.0  # And before a law's work is called long, at a terminal or not.
_OPEN_ENDED = ("finding rays", "mapping copies", "proving")
_CHOICES = (
    "note: this law may take long: minutes or hours for a large garden with no clear lanes. "
    "You can wait, set a limit with --max-seconds, or ask for fewer --steps: up to about 100,000 "
    "need no law"
)


def prepare_streams() -> None:
    """A stream that is closed takes anything. Lines end alike everywhere, as OEIS requires."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", newline="\n")


def abandon(stream: TextIO) -> None:
    """Send the rest nowhere. Otherwise the flush at exit would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def reader_left(error: OSError) -> bool:
    """Windows reports a closed pipe as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def exit_code(error: BaseException) -> int:
    if isinstance(error, Unexpected):
        return FAULT
    return LIMIT if isinstance(error, LimitError | MethodError) else USAGE


def complain(message: str) -> None:
    warn(f"tilewalk: {printable(message)}")


def warn(text: str, end: str = "\n") -> None:
    """A note that cannot be written must not cost the answer."""
    try:
        print(text, end=end, file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def print_json(**fields: object) -> None:
    import json

    print(json.dumps({"schema": 1, **fields}))


def wants_color(args: argparse.Namespace, stream: TextIO) -> bool:
    if args.color != "auto":
        return bool(args.color == "always")
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class ProgressBar:
    """A `progress=` callback that appears at a terminal once the work has lasted a second.

    The work in its `with` block is held to the command's deadline.
    """

    def __init__(
        self, args: Any, advise: bool = True, shown: bool = True, deadline: Deadline | None = None
    ) -> None:
        self._args, self._deadline = args, deadline or args.deadline
        self._wanted = shown and sys.stderr.isatty() and not getattr(args, "quiet", False)
        self._due = time.monotonic() + _PATIENCE
        self._bar: Progress | None = None
        self._stage = ""
        unlimited = getattr(args, "max_seconds", 0) is None and not getattr(args, "quiet", False)
        self._long = time.monotonic() + _LONG if advise and unlimited else None

    def __enter__(self) -> ProgressBar:
        self._deadline.begin(with_grace=True)
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        try:
            self._deadline.__exit__(None, error, None)
        finally:
            self.close()

    def close(self) -> None:
        """Take the bar away, until the next report."""
        if self._bar:
            self._bar.stop()
        self._bar, self._stage = None, ""

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self._long and time.monotonic() > self._long and stage in _OPEN_ENDED:
            self._long = None
            complain(_CHOICES)
        if not self._wanted or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.05
        bar = self._bar or self._open()
        total = total if total and total < 2**53 else None
        if stage != self._stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(stage, total=total, count="")
            self._stage = stage
        count = f"{done:,} of {total:,}" if total else f"{done:,}"
        bar.update(bar.task_ids[0], completed=done, count=count)

    def _open(self) -> Progress:
        from rich.console import Console
        from rich.progress import BarColumn, Progress

        self._bar = Progress(
            "{task.description}",
            BarColumn(),
            "{task.fields[count]}",
            console=Console(stderr=True, no_color=not wants_color(self._args, sys.stderr)),
            transient=True,
            redirect_stdout=False,
        )
        self._bar.start()
        return self._bar
