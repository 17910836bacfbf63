"""Try problems in order until one fails, make sure of the failure, and shrink it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.check.shrink import shrink
from tilewalk.core.findings import Mistake
from tilewalk.core.progress import Meter
from tilewalk.puzzle import Problem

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
) -> Asking[Report]:
    report, coming = Report(), iter(problems)
    queue = deque(islice(coming, 1))  # Alone: it shows which parts are answered, and may build.
    while queue:
        report.family, problem = queue.popleft()
        trial = yield from judge.trial(problem, [later for _, later in queue])
        report.parts = judge.parts = judge.parts or tuple(trial.got)
        report.recent.append(trial)
        if trial.verdict != "pass":
            report.first = report.failure = trial
            break
        report.passed += 1
        meter.report("checking", report.passed, total)
        queue.extend(islice(coming, jobs - len(queue)))
    if report.first:
        report.other = yield from _disagreement(report.first, judge, meter)
        if not report.other:
            report.failure = yield from shrink(report.first, judge, resize, seconds, meter)
            if report.failure is not report.first:
                report.other = yield from _disagreement(report.failure, judge, meter)
    return report


def _disagreement(failure: Trial, judge: Judge, meter: Meter) -> Asking[Trial | None]:
    repeats = 1 if failure.verdict == "timeout" else _REPEATS
    for done in range(repeats):
        meter.report("repeating the failure", done, repeats)
        if not (trial := (yield from judge.trial(failure.problem))).agrees_with(failure):
            return trial
    return None
