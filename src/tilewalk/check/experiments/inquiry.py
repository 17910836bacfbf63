"""All the experiments on one failure, in order, and what they showed."""

from dataclasses import dataclass, field
from functools import partial
from math import prod

from tilewalk.check.detect.study import Study
from tilewalk.check.experiments.evidence import Evidence, symptoms_of
from tilewalk.check.experiments.laboratory import Laboratory
from tilewalk.check.experiments.theories import Finding, Theory, undoings
from tilewalk.check.experiments.twin import find_twin
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Asking
from tilewalk.check.shrinking import shrink
from tilewalk.core.progress import Meter
from tilewalk.puzzle import Change

_LARGEST = 250_000  # Tiles. Changing a larger map takes too long.
_READABLE = 400  # Tiles. A failure that is larger gets a small one beside it, if there is one.
_LAST_STEPS = 1 / 12  # Of the time, for each of the three steps that follow the search.


@dataclass
class Inquiry:
    evidence: Evidence = field(default_factory=Evidence)
    finding: Finding | None = None
    twin: Change | None = None
    first_mended: bool | None = None  # Whether undoing the finding mended the unshrunk map.
    small: Trial | None = None  # Another failure, if the first would not shrink.
    small_twin: Change | None = None


def inquire(
    inquiry: Inquiry,
    study: Study,
    failures: tuple[Trial, Trial],
    seen: list[Trial],
    is_users: bool,
    seconds: float,
    meter: Meter,
) -> Asking[Trial]:
    """Fill in the inquiry, and give the failure that the report should show.

    `failures` are the first one and what it shrank to, and `seen` are the other trials so far.
    Shrinking one of our own maps may have slipped to a second fault, which the finding does not
    explain. The first failure is then shown instead.
    """
    first, failure = failures
    if not seconds or len(first.problem.grid.cells) > _LARGEST:
        return failure
    evidence, share = inquiry.evidence, seconds * _LAST_STEPS
    evidence.add(first)
    evidence.add(failure, first)
    lab = Laboratory(study, evidence, failure, seconds - 3 * share, meter)
    for trial in seen:
        if lab.admits(trial.problem) and trial.verdict in ("pass", "wrong-answer", failure.verdict):
            evidence.add(trial)
    finding = yield from lab.investigate()
    lab.allow(2 * share)
    if finding and not is_users and not _explains(finding, failure, evidence):
        yield from lab.undo(first, finding.theory)
        failure = first if _explains(finding, first, evidence) else failure
    if finding and _explains(finding, failure, evidence):
        inquiry.finding = finding
    theory = inquiry.finding.theory if inquiry.finding else None
    if evidence.sorted_by(symptoms_of(failure)[0])[1]:
        inquiry.twin = yield from find_twin(failure, theory, lab)
    if is_users and finding and theory and theory.holds(first.problem):
        last = yield from lab.undo(first, theory)
        if not theory.holds(last.problem):
            inquiry.first_mended = finding.symptom.shown_by(last) is False
    if study.plan.resizable and (small := _smallest_like(failure, theory, evidence)):
        inquiry.small = small
        yield from shrink(small, partial(setattr, inquiry, "small"), study, share / 2, meter, True)
        evidence.add(inquiry.small, small)
        lab.allow(share / 2)
        inquiry.small_twin = yield from find_twin(inquiry.small, theory, lab)
    return failure


def _explains(finding: Finding, failure: Trial, evidence: Evidence) -> bool:
    """A finding about some other fault of the solver would point away from this failure's cause."""
    theory = finding.theory
    results = [
        mended
        for hypothesis in theory.hypotheses
        for trial, mended in undoings(hypothesis, theory, evidence, finding.symptom)
        if trial.problem.key == failure.problem.key
    ]
    return theory.holds(failure.problem) and (any(results) or not results)


def _smallest_like(failure: Trial, theory: Theory | None, evidence: Evidence) -> Trial | None:
    """A readable failure that meets the same conditions, if this one is too large to read."""

    def conditions(trial: Trial) -> list[bool]:
        return [h.holds(trial.problem) for h in theory.hypotheses] if theory else []

    def tiles(trial: Trial) -> int:
        return prod(trial.problem.grid.shape)

    alike = (t for t in evidence.trials if t.fails_like(failure))
    smallest = min((t for t in alike if conditions(t) == conditions(failure)), key=tiles)
    return smallest if tiles(smallest) <= _READABLE < tiles(failure) else None
