"""Check a pasted solver. The page runs it: each `run` that is yielded is answered with a result."""

import re
from collections.abc import Generator
from typing import Any, TypeVar

from tilewalk.check.campaign import campaign
from tilewalk.check.plan import Plan
from tilewalk.check.report import Voice, report_of
from tilewalk.check.runs import Asking, Feed, Run
from tilewalk.check.study import Study, study
from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter, Progress
from tilewalk.kinds import PUZZLES

T = TypeVar("T")
Serving = Generator[dict[str, Any], Any, T]

_SMALL = 2500  # Tiles. On a larger map, the browser's slowness may be what runs out the time.
_SECONDS, _LARGE_SECONDS, _SHRINK_SECONDS = 4, 30, 20
_COMMANDS = {"python": "python3 solver.py", "javascript": "node solver.js"}
_VOICE = Voice([], "the command's --{flag} {value}")


class _BrowserLimit(Exception):
    """The run failed for a reason that the solver's usual home would not give it."""


def checked(source: str, language: str, kind: str, progress: Progress) -> Serving[None]:
    passed = 0

    def counting(stage: str, done: int, total: int | None) -> None:
        nonlocal passed
        passed = done if stage == "checking" else passed
        progress(stage, done, total)

    try:
        progress("trying the solver", 0, None)
        found = yield from _served(_studied(source, kind))
        outcome = yield from _served(campaign(found, 1, _SHRINK_SECONDS, Meter(counting)))
    except _BrowserLimit as limit:
        before = f" Before that it was right on {passed} maps." if passed else ""
        raise SolverError(
            f"No verdict: {limit}. That is a limit of the browser, and need not be the solver's "
            f"fault.{before} Run: tilewalk check -- {_COMMANDS[language]}"
        ) from None
    report = report_of(outcome, _VOICE)
    shown = report.map if not outcome.everywhere and not outcome.slow else None
    yield {"report": str(report).replace(" (see --timeout)", ""), "map": shown}


def _studied(source: str, kind: str) -> Asking[Study]:
    """A right answer tells the puzzle. Failing that, only the user or the source's look can."""
    puzzles = [PUZZLES[kind]] if kind else [*PUZZLES.values()]
    likely = puzzles if kind else [p for p in puzzles if re.search(p.telltale, source)]
    studies = []
    for puzzle in sorted(puzzles, key=lambda puzzle: puzzle not in likely):
        studies.append(found := (yield from study(Plan(puzzle), Feed(), None, source)))
        if found.finished and not found.opened and not any(found.score):
            raise SolverError(
                "No verdict: it opens no file and does not read stdin, so it never saw our map."
            )
        if any(found.score):
            return found
    if len(likely) != 1 and any(found.opened for found in studies):
        raise SolverError("No verdict: it is right on no map, so choose which puzzle it solves.")
    if studies[0].finished and not studies[0].reads and studies[0].judge.places:
        raise SolverError("No verdict: its answers do not change with our map.")
    return studies[0]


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
