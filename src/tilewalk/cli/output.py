"""Where things are printed: results to stdout; notes, progress and errors to stderr."""

from __future__ import annotations

import argparse
import os
import re
import sys
import time

from tilewalk.core.errors import LimitError, MethodError
from tilewalk.core.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, TextIO

    from rich.progress import Progress

SOLVER_FAILED, USAGE, LIMIT, INTERRUPTED = 1, 2, 3, 130
COLORS = ("auto", "always", "never")
_PATIENCE = 1.0  # Seconds of work before progress is shown.


class _NoTheme:
    def __getattr__(self, style: str) -> str:
        return ""


class _Plain(argparse.HelpFormatter):
    """From Python 3.14 on, argparse's colours ignore --color, and take long to import."""

    def _set_color(self, *_: object, **__: object) -> None:
        self._theme, self._decolor = _NoTheme(), str


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break as soon as a similar flag was added.
        super().__init__(allow_abbrev=False, formatter_class=_Plain, **options)
        # Otherwise -6.1e+14 and -1,2 are taken for flags. No flag of ours starts with a digit.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def exit_code(error: BaseException) -> int:
    return LIMIT if isinstance(error, LimitError | MethodError | MemoryError) else USAGE


def complain(message: str) -> None:
    warn(f"tilewalk: {printable(message)}")


def warn(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr)


def print_json(**fields: object) -> None:
    import json

    print(json.dumps({"schema": 1, **fields}))


def wants_color(args: argparse.Namespace, stream: TextIO) -> bool:
    if args.color != "auto":
        return bool(args.color == "always")
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


class ProgressBar:
    """A `progress=` callback that appears at a terminal once the work has lasted a second."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._args = args
        self._wanted = sys.stderr and sys.stderr.isatty() and not getattr(args, "quiet", False)
        self._due = time.monotonic() + _PATIENCE
        self._bar: Progress | None = None
        self._stage = ""

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def __call__(self, stage: str, done: int, total: int | None) -> None:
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
