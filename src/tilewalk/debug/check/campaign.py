"""Check a solver: try problems until one fails, make sure of the failure, and find its causes."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from math import prod

from tilewalk.core.progress import Meter
from tilewalk.debug.check.blame import Blame, blame
from tilewalk.debug.check.detect import refusals
from tilewalk.debug.check.detect.study import QUICK, Study, of_the_control
from tilewalk.debug.check.experiments.inquiry import Budget, Inquiry, can_inquire, inquire
from tilewalk.debug.check.inside import Inside, look, open_parts
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.check.shrinking import Goal, same_cause, shrink
from tilewalk.debug.check.steadiness import HashOrder, disagreement, hash_order
from tilewalk.debug.problem import Problem
from tilewalk.debug.trace import Place

_WITNESSES = 8  # The latest trials that are kept, as evidence for the experiments.
_MOST_PASSES = 500  # The passes that are kept, since any may refute a mistake.


@dataclass
class Smaller:
    """A smaller question, such as `example`, for which these `lines` of the source were changed."""

    example: Problem
    lines: list[Place]
    outcome: "Outcome | None" = None  # Of the changed program, if it answered.
    least: Trial | None = None  # Its failure with the fewest steps.
    last_right: Trial | None = None  # The same map with the steps before those.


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
    failure: Trial | None = None  # The one that the report gives as data.
    other: Trial | None = None  # A run on the same map that ended differently, if any.
    hash_order: HashOrder | None = None  # Why runs differed, if that is the order of a set.
    everywhere: bool = False  # The solver got through no map at all.
    slow: bool = False  # It was right until the maps grew large.
    hurried: bool = False  # Shrinking ran out of time.
    inquiry: Inquiry = field(default_factory=Inquiry)
    blame: Blame = Blame()
    inside: Inside | None = None
    smaller: Smaller | None = None
    recent: deque[Trial] = field(default_factory=lambda: deque(maxlen=_WITNESSES))

    @property
    def verdict(self) -> str:
        if self.other or self.hash_order:
            return "flaky"
        return self.failure.verdict if self.failure else "pass"

    @property
    def has_cause(self) -> bool:
        """Whether anything says where to look in the code."""
        is_seen = bool(self.inside and self.inside.has_cause or self.blame.suspects)
        return is_seen or any(fault.has_cause for fault in self.inquiry.faults)

    @property
    def is_accounted_for(self) -> bool:
        """Whether the inside of a run says all, of a solver on which experiments are slow."""
        inside, is_slow = self.inside, self.study.plan.puzzles_steps
        if not (is_slow and inside and inside.is_enough):
            return False
        return inside.trial.part != 1 or inside.is_another_question

    def hides(self, problem: Problem) -> bool:
        """Whether its answers would give away those for the user's own input."""
        has_own = bool(self.study.plan.map or self.own)
        is_kin = has_own and not self.family and not problem.display.is_small
        return not self.study.plan.spoilers and (self.study.is_users(problem) or is_kin)

    @property
    def trials(self) -> list[Trial]:
        """Every trial that is kept. Those from before the order of sets was fixed do not count."""
        evidence = self.inquiry.evidence
        earlier = [] if self.hash_order else [*evidence.passes, *self.recent, *self.study.trials]
        own = [self.own] if self.own and self.own.verdict == "pass" and not self.hash_order else []
        return [*earlier, *own, *evidence.trials, *evidence.weighed.values()]


def campaign(outcome: Outcome, jobs: int, budget: Budget, meter: Meter) -> Asking[Outcome]:
    """Fill in the outcome as things are found, so that it is of use if the check is stopped."""
    study = outcome.study
    judge, control = study.judge, study.control
    if not study.finished or not (judge.locators or judge.legend or judge.pattern and judge.parts):
        outcome.first = outcome.failure = _unless_denied((study.finished or study.trials)[0])
        outcome.slow = outcome.failure.verdict == "timeout" and bool(outcome.failure.got)
        outcome.everywhere = not outcome.slow
        if alone := of_the_control(study, [study.plan]):
            outcome.own = alone.trials[0] if alone.judge.locators else None
            yield from _look(outcome, alone, alone.trials[0], budget, meter)
        else:
            yield from _look(outcome, study, outcome.failure, budget, meter)
        return outcome
    if control and control.problem and control.is_of(study.plan.puzzle):
        outcome.own = own = judge.verdict(control.problem, control.run)
        if study.plan.size in (None, own.problem.shape) and study.plan.is_open:
            yield from _look(outcome, study, own, budget, meter)
            if outcome.is_accounted_for and own.verdict == "wrong-answer":
                outcome.first = outcome.failure = outcome.own_again = own  # Watching repeated it.
                outcome.blame = blame(own, outcome.trials, study.source, loosely=False)
                return outcome
            if own.verdict not in ("pass", "timeout"):
                outcome.own_again = again = yield from judge.trial(own.problem)
                outcome.first = again if again.verdict not in ("pass", "timeout") else None
    if not outcome.first:
        yield from _until_failure(outcome, jobs, meter)
    if not (first := outcome.first):
        if not outcome.own:  # A part may be missing.
            yield from _look(outcome, study, study.finished[0], budget, meter)
        return outcome
    outcome.failure = _unless_denied(first)
    tiles = prod(first.problem.shape)
    outcome.slow = first.verdict == "timeout" and 0 < 4 * outcome.largest < tiles
    if outcome.slow:
        return outcome
    outcome.other = yield from disagreement(first, judge, meter)
    if not outcome.other:
        if study.plan.map or first.problem.clues.to_watch(study.plan.puzzles_steps):
            yield from _look(outcome, study, first, budget, meter)
        budget = replace(budget, is_confirming=outcome.has_cause)
        if outcome.is_accounted_for:
            budget = Budget(budget.shrinking if first.run.seconds < QUICK else 0, 0)
        yield from _explain(outcome, first, budget, meter)
        if not outcome.has_cause and not outcome.other:
            failures = [trial for trial in (first, *study.trials) if trial.fails_like(first)]
            yield from _look(outcome, study, max(failures, key=_length), budget, meter)
    if outcome.other and (order := (yield from hash_order(outcome.failure, study, meter))):
        outcome.study, outcome.hash_order = replace(study, judge=order.judge), order
        outcome.failure, outcome.other, outcome.inquiry = order.failure, None, Inquiry()
        yield from _explain(outcome, order.failure, budget, meter)
    return outcome


def _length(trial: Trial) -> int:
    return len(trial.problem.text)


def _look(
    outcome: Outcome, study: Study, trial: Trial, budget: Budget, meter: Meter
) -> Asking[None]:
    """Look inside one run: the first that is offered here and has a part wrong or missing."""
    if not outcome.inside and open_parts(trial, study.plan.part):
        outcome.inside = yield from look(study, trial, bool(budget.experiments), meter)


def _explain(outcome: Outcome, first: Trial, budget: Budget, meter: Meter) -> Asking[None]:
    """Find the faults by experiment. Shrink first if the user gave the map, or none can be run."""
    study, inquiry, inquires = outcome.study, outcome.inquiry, can_inquire(first, budget)
    if study.plan.map or not inquires:
        yield from _shrink(outcome, first, budget.shrinking, meter)
    assert outcome.failure
    seen = [] if outcome.hash_order else [*outcome.recent, *study.trials]
    if inquires and not outcome.other:
        is_users = not outcome.family
        yield from inquire(inquiry, study, outcome.failure, seen, is_users, budget, meter)
        outcome.hurried |= inquiry.is_unshrunk
        if inquiry.faults and not study.plan.map:
            alike = (fault for fault in inquiry.faults if fault.covers(first.problem))
            outcome.failure = next(alike, inquiry.faults[0]).example.failure
            if outcome.failure.verdict != "timeout":
                outcome.other = yield from disagreement(outcome.failure, study.judge, meter)
    if outcome.failure.verdict == "wrong-answer" and not outcome.other:
        outcome.blame = blame(outcome.failure, [first, *outcome.trials], study.source)


def _unless_denied(failure: Trial) -> Trial:
    if failure.verdict == "denied":
        raise refusals.denied(failure.run)
    return failure


def _shrink(outcome: Outcome, first: Trial, seconds: float, meter: Meter) -> Asking[None]:
    """Shrink a failure. On the user's own map, it must keep its cause."""
    study, keep = outcome.study, partial(setattr, outcome, "failure")
    goal = Goal(first.fails_like) if outcome.family else same_cause(first, study.plan.resizable)
    outcome.hurried = yield from shrink(first, goal, keep, study, seconds, meter)
    if outcome.failure and outcome.failure is not first:
        other = yield from disagreement(outcome.failure, study.judge, meter)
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
        if outcome.passed <= _MOST_PASSES:
            silent = replace(trial.run, stdout="", stderr="")
            outcome.inquiry.evidence.passes.append(replace(trial, run=silent))
        outcome.largest = max(outcome.largest, prod(problem.shape))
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
