"""Try problems in order until one fails, make sure of the failure, and shrink it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from threading import Event

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.problems import Problem
from tilewalk.check.shrink import shrink
from tilewalk.limits import Meter

_REPEATS = 4  # Before shrinking, and again after it.


@dataclass
class Report:
    passed: int = 0
    parts: tuple[int, ...] = ()
    family: str = ""
    first: Trial | None = None  # The first failure,
    failure: Trial | None = None  # what it shrank to,
    other: Trial | None = None  # and a run on that map which ended differently.

    @property
    def verdict(self) -> str:
        return "flaky" if self.other else self.failure.verdict if self.failure else "pass"


def campaign(
    problems: Iterable[tuple[str, Problem]],
    total: int,
    judge: Judge,
    jobs: int,
    resize: bool,
    seconds: float,
    meter: Meter,
) -> Report:
    report = Report()
    with closing(_trials(iter(problems), judge, jobs)) as trials:
        for report.family, trial in trials:
            if trial.verdict != "pass":
                report.first = report.failure = trial
                break
            report.passed += 1
            meter.report("checking", report.passed, total)
    report.parts = judge.parts
    if report.first:
        report.other = _disagreement(report.first, judge, meter)
        if not report.other:
            report.failure = shrink(report.first, judge, resize, seconds, meter)
            if report.failure is not report.first:
                report.other = _disagreement(report.failure, judge, meter)
    return report


def _trials(
    problems: Iterator[tuple[str, Problem]], judge: Judge, jobs: int
) -> Generator[tuple[str, Trial], None, None]:
    """In order, whatever the number of jobs. Closing this ends the runs still under way."""
    family, problem = next(problems)
    trial = judge(problem)  # Alone: it shows which parts the solver answers, and may build it.
    judge.parts = judge.parts or tuple(trial.got)
    yield family, trial
    shared = replace(judge, stop=Event())
    pending: deque[tuple[str, Future[Trial]]] = deque()
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for family, problem in problems:
                pending.append((family, pool.submit(shared, problem)))
                if len(pending) >= jobs:
                    yield pending[0][0], pending.popleft()[1].result()
            yield from ((family, future.result()) for family, future in pending)
        finally:
            shared.stop.set()


def _disagreement(failure: Trial, judge: Judge, meter: Meter) -> Trial | None:
    repeats = 1 if failure.verdict == "timeout" else _REPEATS
    for done in range(repeats):
        meter.report("repeating the failure", done, repeats)
        if not (trial := judge(failure.problem)).agrees_with(failure):
            return trial
    return None
