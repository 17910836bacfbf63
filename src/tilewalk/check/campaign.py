"""Try problems in order until one fails, make sure of the failure, shrink it and explain it."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from math import prod

from tilewalk.check.blame import Blame, blame
from tilewalk.check.detect import refusals
from tilewalk.check.detect.study import Study
from tilewalk.check.experiments.inquiry import Inquiry, inquire
from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.check.shrinking import shrink
from tilewalk.core.progress import Meter

_WITNESSES = 8  # The latest trials that are kept, as evidence for the experiments.
_REPEATS = 4  # Before shrinking, and again after it.
_REPEAT_SECONDS = 2.0  # Once this is spent, one repeat is enough.


@dataclass(frozen=True)
class Budget:
    """The seconds that may be spent on a failure."""

    shrinking: float
    experiments: float


@dataclass
class Outcome:
    """Everything that a check found. `report` puts it into words."""

    study: Study
    passed: int = 0
    largest: int = 0  # The number of tiles in the largest map that it passed.
    family: str = ""  # That of the first failure. The user's own maps have none.
    own: Trial | None = None  # The control, if it was on the user's own input.
    own_again: Trial | None = None  # The same map in a file that we wrote, if the control failed.
    first: Trial | None = None  # The first failure.
    failure: Trial | None = None  # What that failure shrank to.
    other: Trial | None = None  # A run on the same map that ended differently, if any.
    everywhere: bool = False  # The solver got through no map at all.
    slow: bool = False  # It was right until the maps grew large.
    hurried: bool = False  # Shrinking ran out of time.
    inquiry: Inquiry = field(default_factory=Inquiry)
    blame: Blame = Blame()
    recent: deque[Trial] = field(default_factory=lambda: deque(maxlen=_WITNESSES))

    @property
    def verdict(self) -> str:
        return "flaky" if self.other else self.failure.verdict if self.failure else "pass"


def campaign(outcome: Outcome, jobs: int, budget: Budget, meter: Meter) -> Asking[Outcome]:
    """Fill in the outcome as things are found, so that it is of use if the check is stopped."""
    study = outcome.study
    judge, control = study.judge, study.control
    if not study.finished or not (judge.places or judge.pattern and judge.parts):
        outcome.first = outcome.failure = _unless_denied((study.finished or study.trials)[0])
        outcome.slow = outcome.failure.verdict == "timeout" and bool(outcome.failure.got)
        outcome.everywhere = not outcome.slow
        return outcome
    if control and control.problem and isinstance(control.problem.grid, study.plan.puzzle.map_type):
        outcome.own = own = judge.verdict(control.problem, control.run)
        fits = study.plan.size in (None, own.problem.grid.shape)
        if own.verdict not in ("pass", "timeout") and fits and study.plan.is_open:
            outcome.own_again = again = yield from judge.trial(own.problem)
            outcome.first = again if again.verdict not in ("pass", "timeout") else None
    if not outcome.first:
        yield from _until_failure(outcome, jobs, meter)
    if not (first := outcome.first):
        return outcome
    outcome.failure = _unless_denied(first)
    tiles = prod(first.problem.grid.shape)
    outcome.slow = first.verdict == "timeout" and 0 < 4 * outcome.largest < tiles
    if not outcome.slow:
        outcome.other = yield from _disagreement(first, judge, meter)
    if not outcome.slow and not outcome.other:
        yield from _shrink(outcome, first, budget.shrinking, meter)
    if not outcome.slow and not outcome.other:
        seen = [*outcome.recent, *study.trials]
        seen += [outcome.own] if outcome.own and outcome.own.verdict == "pass" else []
        failures, is_users = (first, outcome.failure), not outcome.family
        outcome.failure = yield from inquire(
            outcome.inquiry, study, failures, seen, is_users, budget.experiments, meter
        )
        if outcome.verdict == "wrong-answer":
            seen += [first, *outcome.inquiry.evidence.trials]
            outcome.blame = blame(outcome.failure, seen, study.source)
    return outcome


def _unless_denied(failure: Trial) -> Trial:
    if failure.verdict == "denied":
        raise refusals.denied(failure.run)
    return failure


def _shrink(outcome: Outcome, first: Trial, seconds: float, meter: Meter) -> Asking[None]:
    """The user wants to know why their own map fails, and not what else can be made to."""
    study, keep = outcome.study, partial(setattr, outcome, "failure")
    outcome.hurried = yield from shrink(first, keep, study, seconds, meter, not outcome.family)
    if outcome.failure and outcome.failure is not first:
        other = yield from _disagreement(outcome.failure, study.judge, meter)
        if other and first.verdict == "timeout":  # Shrinking took a slow run for a hang.
            outcome.failure = first
        else:
            outcome.other = other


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
    if not plan.is_open or plan.size:
        return
    # A failure that has been seen already counts too, and a wrong answer more than a timeout.
    seen = [trial for trial in outcome.study.trials if trial.verdict != "pass"]
    if outcome.first:
        seen = [
            t for t in seen if (t.verdict, outcome.first.verdict) == ("wrong-answer", "timeout")
        ]
    if seen:
        outcome.family, outcome.first = "puzzle", seen[0]
    elif not outcome.first and outcome.own and outcome.own.verdict != "pass":
        outcome.own_again = again = outcome.own_again or (
            yield from judge.trial(outcome.own.problem)
        )
        if again.verdict != "pass":
            outcome.family, outcome.first = "", again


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
