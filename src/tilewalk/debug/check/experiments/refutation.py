"""Try to refute each theory before it is named, by changes that should matter to no solver.

The ladder's maps are few, so a bystander can go with the true cause on all of them. Here the twins
that a theory predicts to be right are stretched each way and given other margins, and S is moved.
If twins of two lineages then fail, the theory is dropped, and that change is reported instead.
"""

from collections.abc import Sequence

from tilewalk.debug.check.experiments.evidence import Sensitivity
from tilewalk.debug.check.experiments.laboratory import Laboratory
from tilewalk.debug.check.experiments.theories import Account, Theory
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking

_TWINS, _TO_REFUTE = 3, 2
_MOST_THEORIES = 8
_MOVES = 3  # Of S, on each map.


def refute(lab: Laboratory) -> Asking[None]:
    evidence = lab.evidence
    for _ in range(_MOST_THEORIES):
        untried = (
            (account, theory)
            for account in lab.accounts()
            for theory in account.established
            if theory.when not in evidence.tested
        )
        account, theory = next(untried, (None, None))
        if not account or not theory or lab.left <= 0:
            return
        evidence.tested.add(theory.when)
        twins = _twins(lab, account, theory)
        if (yield from _is_sensitive(lab, account, twins)):
            evidence.refuted.add(theory.when)
        for twin in twins[:1]:
            yield from _move_the_start(lab, twin)


def find_sensitivities(lab: Laboratory) -> Asking[None]:
    """For failures that no theory covers, try the same changes on plain maps that were right."""
    for account in lab.accounts():
        rest = account.outside(account.established)
        if account.failures(rest) and account.baseline.habit.part not in lab.evidence.sensitivities:
            plain = (trial for trial in account.members(rest) if not lab.evidence.level(trial))
            right = [trial for trial in plain if not account.baseline.is_broken_by(trial)]
            yield from _is_sensitive(lab, account, right[:_TWINS])


def _twins(lab: Laboratory, account: Account, theory: Theory) -> list[Trial]:
    """The smallest, from different lineages."""
    pairs = account.undoings(theory.when, account.alone(theory, account.established))
    twins = sorted((pair.after for pair, ok in pairs if ok), key=lambda t: -len(t.problem.text))
    return [*{lab.evidence.lineage(twin): twin for twin in twins}.values()][::-1][:_TWINS]


def _is_sensitive(lab: Laboratory, account: Account, right: Sequence[Trial]) -> Asking[bool]:
    """Whether one kind of change makes these maps fail, though it gives them no new feature."""
    baseline = account.baseline
    if not lab.plan.resizable or baseline.habit.is_lost:
        return False
    found: dict[str, list[Sensitivity]] = {}
    for nth, trial in enumerate(right):
        if nth > len(right) - _TO_REFUTE and not found:
            break
        for advice, changes in trial.problem.variants.neutral_changes().items():
            for change in changes:
                if change.problem.variants.features == trial.problem.variants.features:
                    changed = yield from lab.run(change.problem, trial)
                    if changed and baseline.is_broken_by(changed):
                        found.setdefault(advice, []).append(
                            Sensitivity(advice, change.text, trial, changed)
                        )
                        break
    if not (kinds := [each[0] for each in found.values() if len(each) >= _TO_REFUTE]):
        return False
    if len(found) == 1:  # A solver that every change upsets gives no hint of where to look.
        lab.evidence.sensitivities[baseline.habit.part] = kinds[0]
    return True


def _move_the_start(lab: Laboratory, twin: Trial) -> Asking[None]:
    """A failure here counts against the theory, as on any other map without its condition."""
    for factor in lab.plan.puzzle.start_factors[:1]:
        for change in [*lab.changes(twin.problem, factor)][:_MOVES]:
            if moved := (yield from lab.run(change.problem, twin)):
                yield from lab.follow_up(moved)
