"""Try problems in order until one fails, make sure of the failure, and shrink it."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import prod

from tilewalk.check.blame import Blame, blame
from tilewalk.check.detect.study import Study
from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.check.shrinking import shrink
from tilewalk.core.progress import Meter

_WITNESSES = 8  # The latest trials that are kept, to test a suspected mistake against.
_REPEATS = 4  # Before shrinking, and again after it.
_REPEAT_SECONDS = 2.0  # Once this is spent, one repeat is enough.


@dataclass
class Outcome:
    """Everything that a check found. `report` puts it into words."""

    study: Study
    passed: int = 0
    largest: int = 0  # The number of tiles in the largest map that it passed.
    family: str = ""
    first: Trial | None = None  # The first failure.
    failure: Trial | None = None  # What that failure shrank to.
    other: Trial | None = None  # A run on the same map that ended differently, if any.
    everywhere: bool = False  # The solver got through no map at all.
    slow: bool = False  # It was right until the maps grew large.
    hurried: bool = False  # Shrinking ran out of time.
    blame: Blame = Blame()
    recent: deque[Trial] = field(default_factory=lambda: deque(maxlen=_WITNESSES))

    @property
    def verdict(self) -> str:
        return "flaky" if self.other else self.failure.verdict if self.failure else "pass"


def campaign(outcome: Outcome, jobs: int, seconds: float, meter: Meter) -> Asking[Outcome]:
    """Fill in the outcome as things are found, so that it is of use if the check is stopped."""
    study = outcome.study
    plan, judge = study.plan, study.judge
    if not study.finished or not (judge.places or judge.pattern and judge.parts):
        outcome.first = outcome.failure = (study.finished or study.trials)[0]
        outcome.slow = outcome.failure.verdict == "timeout" and bool(outcome.failure.got)
        outcome.everywhere = not outcome.slow
        return outcome
    yield from _until_failure(outcome, jobs, meter)
    if not (first := outcome.first):
        return outcome
    outcome.failure = first
    tiles = prod(first.problem.grid.shape)
    outcome.slow = first.verdict == "timeout" and 0 < 4 * outcome.largest < tiles
    if not outcome.slow:
        outcome.other = yield from _disagreement(first, judge, meter)
    if not outcome.slow and not outcome.other:
        resize = not (plan.size or plan.puzzles_steps)
        keep = partial(setattr, outcome, "failure")
        outcome.hurried = yield from shrink(first, keep, judge, resize, seconds, meter)
        if outcome.failure is not first:
            outcome.other = yield from _disagreement(outcome.failure, judge, meter)
    if outcome.verdict == "wrong-answer":
        seen = [first, *outcome.recent, *study.trials]
        outcome.blame = yield from blame(outcome.failure, seen, study, seconds, meter)
    return outcome


def _until_failure(outcome: Outcome, jobs: int, meter: Meter) -> Asking[None]:
    plan, judge = outcome.study.plan, outcome.study.judge
    coming = plan.problems()
    queue = deque(islice(coming, jobs))
    while queue:
        outcome.family, problem = queue.popleft()
        trial = yield from judge.trial(problem, [later for _, later in queue])
        outcome.recent.append(trial)
        if trial.verdict != "pass":
            outcome.first = trial
            break
        outcome.passed += 1
        outcome.largest = max(outcome.largest, prod(problem.grid.shape))
        meter.report("checking", outcome.passed, plan.total)
        queue.extend(islice(coming, 1))
    if plan.map or plan.size or plan.families or plan.steps is not None:
        return
    # A failure that has been seen already counts too, and a wrong answer more than a timeout.
    seen = [trial for trial in outcome.study.trials if trial.verdict != "pass"]
    if outcome.first:
        seen = [
            t for t in seen if (t.verdict, outcome.first.verdict) == ("wrong-answer", "timeout")
        ]
    if seen:
        outcome.family, outcome.first = "puzzle", seen[0]
    elif not outcome.first and (control := outcome.study.control) and control.problem:
        if {*judge.parts} - {*control.right_parts} and {*judge.parts} <= {*control.problem.answers}:
            if (trial := (yield from judge.trial(control.problem))).verdict != "pass":
                outcome.family, outcome.first = "", trial


def _disagreement(failure: Trial, judge: Judge, meter: Meter) -> Asking[Trial | None]:
    """Run the failing map again, and give the first trial that comes out differently."""
    spent = 0.0
    for done in range(_REPEATS):
        meter.report("repeating the failure", done, _REPEATS)
        if not (trial := (yield from judge.trial(failure.problem))).agrees_with(failure):
            return trial
        if (spent := spent + trial.run.seconds) > _REPEAT_SECONDS or trial.verdict == "timeout":
            break
    return None
