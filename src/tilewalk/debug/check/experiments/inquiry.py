"""All the experiments on a solver that has failed, in order, and what they showed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from tilewalk.core.progress import Meter
from tilewalk.debug.check.detect.study import Study
from tilewalk.debug.check.experiments.baseline import Baseline
from tilewalk.debug.check.experiments.evidence import BUSY, Evidence
from tilewalk.debug.check.experiments.faults import Fault, Findings, tiles
from tilewalk.debug.check.experiments.laboratory import Laboratory
from tilewalk.debug.check.experiments.refutation import find_sensitivities, refute
from tilewalk.debug.check.experiments.twin import Example, with_any_twin
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.check.shrinking import Goal, same_cause, shrink
from tilewalk.debug.problem import Problem

_LARGEST = 250_000  # Tiles. Changing a larger map takes too long.
_PLAIN_ENOUGH = 40  # Tiles. An example from the ladder is shrunk only if it is larger.
_TWINS_TRIED = 6
_TO_CONFIRM = 120  # Runs.
_LAST_STEPS = 1 / 8  # Of the time, for the user's own map, and again for the twins.


@dataclass
class Inquiry:
    evidence: Evidence = field(default_factory=Evidence)
    baselines: list[Baseline] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    counted: list[Trial] = field(default_factory=list)  # Those that the faults' counts are from.
    cleared: Trial | None = None  # The user's failing map, with every known condition undone.
    users: Example | None = None  # The map that the user asked about, if no fault shows it.
    widening: tuple[str, bool] | None = None  # A change to that map, and whether it mended it.
    early: list[tuple[int, str]] = field(default_factory=list)  # Each part and condition, so far.
    is_unshrunk: bool = False  # Whether the time for shrinking ran out.

    def departs(self, trial: Trial) -> bool:
        """Whether it shows more than the faults that show on every map."""
        return any(baseline.is_broken_by(trial) for baseline in self.baselines)


@dataclass(frozen=True)
class Budget:
    """The seconds that may be spent on a failure."""

    shrinking: float
    experiments: float
    is_confirming: bool = False  # Whether the cause has been seen, so that fewer runs will do.


def can_inquire(first: Trial, budget: Budget) -> bool:
    return bool(budget.experiments) and len(first.problem.text) <= _LARGEST


def inquire(
    inquiry: Inquiry,
    study: Study,
    first: Trial,
    seen: Sequence[Trial],
    is_users: bool,
    budget: Budget,
    meter: Meter,
) -> Asking[None]:
    """Fill in the inquiry. `first` is the failure that led to it, and `seen` are other trials."""
    evidence, share = inquiry.evidence, budget.experiments * _LAST_STEPS
    lab = Laboratory(study, evidence, first, budget.experiments - 2 * share, meter)
    if budget.is_confirming:
        lab.limit(_TO_CONFIRM)
    yield from lab.climb(0)
    yield from find_sensitivities(lab)
    if evidence.sensitivities:  # No feature of a map decides such failures.
        lab.limit(0)
    yield from lab.climb(1)
    yield from lab.settle()
    evidence.hurried = lab.left <= 0
    yield from refute(lab)
    _note_conditions(inquiry, lab)
    kinds = ("pass", "wrong-answer", "unreadable", first.verdict)
    seen = [t for t in seen if lab.admits(t.problem) and t.verdict in kinds]
    seen = sorted(seen if is_users else [first, *seen], key=tiles)
    if not lab.is_lost:
        yield from lab.roam(seen)
    for trial in (*seen, first):
        evidence.add(trial)
    lab.allow(max(0, lab.left) + share)
    yield from refute(lab)
    yield from find_sensitivities(lab)
    _note_conditions(inquiry, lab)
    if is_users:
        inquiry.cleared = yield from _cleared(first, lab, study.source)
        inquiry.widening = yield from _widening(first, lab)
    inquiry.baselines, inquiry.counted = lab.baselines, evidence.trials
    inquiry.faults = [fault for each in _findings(lab, study.source) for fault in each.faults()]
    shrinker = _Shrinker(inquiry, study, lab, budget.shrinking, meter)
    for fault in inquiry.faults:
        if inquiry.cleared in fault.failures and not (fault.has_cause or fault.habit):
            assert inquiry.cleared
            fault.example = Example(inquiry.cleared)  # The user wants to know why theirs fails.
        if not fault.sensitivity:
            yield from shrinker.simplify(fault, share / len(inquiry.faults))
    if study.plan.map and first not in (fault.example.failure for fault in inquiry.faults):
        lab.allow(share)
        inquiry.users = yield from with_any_twin(first, lab, lambda trial: trial.verdict == "pass")


def _note_conditions(inquiry: Inquiry, lab: Laboratory) -> None:
    inquiry.early = [
        (account.baseline.habit.part, theory.text)
        for account in lab.accounts()
        for theory in account.established
        if theory.when in lab.evidence.tested
    ]


def _widening(own: Trial, lab: Laboratory) -> Asking[tuple[str, bool] | None]:
    """If the user's map meets no condition, one may be too narrow. So change its factor there."""
    theories = [theory for account in lab.accounts() for theory in account.established]
    if any(theory.when.holds(own.problem) for theory in theories):
        return None
    found = None
    for theory in theories:
        changes = (
            c
            for c in lab.changes(own.problem, theory.when.factor)
            if not theory.when.holds(c.problem)
        )
        for change in islice(changes, _TWINS_TRIED):
            if lab.left > 0 and (trial := (yield from lab.trial(change.problem))).run.finished:
                found = change.text, not any(each.is_broken_by(trial) for each in lab.baselines)
                if found[1]:
                    return found
    return found


def _findings(lab: Laboratory, source: str) -> list[Findings]:
    return [Findings(lab.evidence, account, source) for account in lab.accounts()]


def _cleared(own: Trial, lab: Laboratory, source: str) -> Asking[Trial | None]:
    """Run the user's map with all known conditions undone. None if that may have broken it."""
    problem = lab.cleared(
        own.problem, [t for each in _findings(lab, source) for t in each.theories]
    )
    if not problem:
        return None
    trial = lab.evidence.find(problem) or (yield from lab.trial(problem))
    if not (trial is own or trial.run.finished or trial.verdict == own.verdict != "timeout"):
        return None
    lab.evidence.add(trial, own)
    yield from lab.follow_up(trial)
    return trial


class _Shrinker:
    """Makes each fault's example small, without letting it slip to another fault."""

    def __init__(
        self, inquiry: Inquiry, study: Study, lab: Laboratory, seconds: float, meter: Meter
    ) -> None:
        self._inquiry, self._study, self._lab, self._meter = inquiry, study, lab, meter
        self._seconds = seconds / max(1, len(inquiry.faults))

    def simplify(self, fault: Fault, for_a_twin: float) -> Asking[None]:
        lab, found = self._lab, [first := fault.example.failure]
        can_shrink = self._study.plan.resizable or lab.evidence.level(first) == BUSY
        is_wanted = not fault.habit.is_lost if fault.habit else tiles(first) > _PLAIN_ENOUGH
        if can_shrink and is_wanted:
            self._inquiry.is_unshrunk |= yield from shrink(
                first, self._goal(fault), found.append, self._study, self._seconds, self._meter
            )
        lab.allow(for_a_twin)
        if fault.theories:  # The smallest map may have no twin, and then a larger one is shown.
            for failure in found[:0:-1][:_TWINS_TRIED]:
                if example := (yield from self._with_twin(fault, self._kept(failure, first))):
                    fault.example = example
                    return
            return
        fault.example = Example(failure := self._kept(found[-1], first))
        if not fault.habit:
            fault.example = yield from with_any_twin(failure, lab, partial(_is_mended, fault))

    def _kept(self, failure: Trial, parent: Trial) -> Trial:
        self._lab.evidence.add(failure, parent)
        return self._lab.evidence.find(failure.problem) or parent

    def _with_twin(self, fault: Fault, failure: Trial) -> Asking[Example | None]:
        whens = [theory.when for each in self._inquiry.faults for theory in each.theories]
        own = next(t.when for t in fault.theories if t.when.holds(failure.problem))
        pair = yield from self._lab.undo(failure, own, whens)
        return Example.of(pair) if pair and _is_mended(fault, pair.after) else None

    def _goal(self, fault: Fault) -> Goal:
        first = fault.example.failure
        faults = [each for each in self._inquiry.faults if each.part <= fault.part]
        others = [theory for each in faults if each is not fault for theory in each.theories]
        alike = same_cause(first, self._study.plan.resizable)

        def has_a_twin(problem: Problem) -> bool:
            whens = (theory.when for theory in fault.theories if theory.when.holds(problem))
            return any(self._lab.undoing(problem, when, []) for when in whens)

        def fitted(problem: Problem) -> Problem | None:
            if not (fault.habit or fault.theories):
                return alike.fitted(problem)
            cleared = (fault.habit or fault.covers(problem)) and self._lab.cleared(problem, others)
            if not cleared or len(cleared.text) > tiles(first):
                return None
            return cleared if fault.habit or has_a_twin(cleared) else None

        def shows(trial: Trial) -> bool:
            if fault.habit:
                is_wrong = trial.got.get(fault.part) != trial.problem.answers[fault.part]
                return is_wrong and _is_mended(fault, trial)
            is_alike = (
                trial.run.ending == first.run.ending and trial.run.finished == first.run.finished
            )
            return is_alike and fault.baseline.is_broken_by(trial)

        return Goal(shows, fitted)


def _is_mended(fault: Fault, trial: Trial) -> bool:
    return not fault.baseline.hides(trial) and not fault.baseline.is_broken_by(trial)
