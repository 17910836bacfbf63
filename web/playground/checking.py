"""Check a pasted solver. The page runs it: each `run` that is yielded is answered with a result."""

from collections.abc import Generator
from typing import Any, TypeVar

from tilewalk.check.campaign import Budget, Outcome
from tilewalk.check.detect.solver import Solver
from tilewalk.check.driver import Checker
from tilewalk.check.plan import Plan
from tilewalk.check.reporting.report import own_error, report_of
from tilewalk.check.runs import Asking, Run
from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter, Progress
from tilewalk.kinds import PUZZLES
from tilewalk.report.blocks import Block, Figure, Section
from tilewalk.report.html import as_html

T = TypeVar("T")
Serving = Generator[dict[str, Any], Any, T]

_SMALL = 2500  # Tiles. On a larger map, the browser's slowness may be what runs out the time.
_SECONDS, _LARGE_SECONDS = 4, 30
_BUDGET = Budget(shrinking=20, experiments=30)
_COMMANDS = {"python": "python3 solver.py", "javascript": "node solver.js"}


class _BrowserLimit(Exception):
    """The run failed for a reason that the solver's usual home would not give it."""


def checked(source: str, language: str, kind: str, progress: Progress) -> Serving[None]:
    passed = 0

    def counting(stage: str, done: int, total: int | None) -> None:
        nonlocal passed
        passed = done if stage == "checking" else passed
        progress(stage, done, total)

    plans = [Plan(puzzle) for name, puzzle in PUZZLES.items() if kind in ("", name)]
    checker = Checker(Solver(source), plans, Meter(counting))
    try:
        outcome = yield from _served(checker.run(_BUDGET))
    except _BrowserLimit as limit:
        if checker.so_far and checker.so_far.failure:  # A failure that was found still stands.
            yield _shown(checker.so_far)
            return
        blocks: list[Block] = [
            f"We had to stop because {limit}. That is a limit of the browser, and need not be your "
            "solver's fault." + (f" Until then it was right on {passed} maps." if passed else ""),
            "To check it on your own machine, run:",
            Figure([f"tilewalk check -- {_COMMANDS[language]}"]),
        ]
        yield {"report_html": as_html([Section("No verdict", blocks)])}
    except SolverError as error:
        yield {"report_html": as_html([Section("No verdict", [error.for_page]), *own_error(error)])}
    else:
        yield _shown(outcome)


def _shown(outcome: Outcome) -> dict[str, Any]:
    report = report_of(outcome)
    shown = report.map if not outcome.everywhere and not outcome.slow else None
    return {"report_html": as_html(report.sections), "map": shown}


def _served(asking: Asking[T]) -> Serving[T]:
    try:
        ask = next(asking)
        while True:
            text = ask.feed.text(ask.problem)
            most = _SECONDS if len(text) < _SMALL else _LARGE_SECONDS
            result = yield {"run": text, "seconds": min(most, ask.seconds or most)}
            if limit := result.pop("limit", None):
                raise _BrowserLimit(limit)
            if result["ending"] == "timeout" and most > _SECONDS and not ask.seconds:
                raise _BrowserLimit(f"it took over {most} s on a full-size map")
            ask = asking.send(Run(**result))
    except StopIteration as stop:
        value: T = stop.value
        return value
