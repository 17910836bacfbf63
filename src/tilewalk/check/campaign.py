"""Try problems in order until one fails, make sure of the failure, and shrink it."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field, replace
from threading import Event

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.problems import Problem
from tilewalk.check.shrink import shrink
from tilewalk.diagnosis.findings import Mistake
from tilewalk.limits import Meter

_WITNESSES = 8
_REPEATS = 4  # Before shrinking, and again after it.


@dataclass
class Report:
    passed: int = 0
    parts: tuple[int, ...] = ()
    family: str = ""
    first: Trial | None = None  # The first failure,
    failure: Trial | None = None  # what it shrank to,
    other: Trial | None = None  # and a run on that map which ended differently.
    recent: deque[Trial] = field(default_factory=lambda: deque(maxlen=_WITNESSES))

    @property
    def verdict(self) -> str:
        return "flaky" if self.other else self.failure.verdict if self.failure else "pass"

    def mistakes(self) -> list[Mistake]:
        """The known mistakes that give the wrong answer.

        On a tiny map several may, by chance. Those that also give the solver's answers on the
        maps before it are preferred.
        """
        if self.verdict != "wrong-answer" or not self.failure or not (part := self.failure.part):
            return []
        found = likely = self.failure.mistakes(part)
        for trial in self.recent if len(found) > 1 else ():
            names = {mistake.name for mistake in trial.mistakes(part)}
            likely = [mistake for mistake in likely if mistake.name in names]
        return likely or found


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
            report.recent.append(trial)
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
