"""Shrink a failure greedily, as QuickCheck does: take the first simpler problem that fails."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from tilewalk.core.progress import Meter
from tilewalk.debug.check.detect.study import Study
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.problem import Problem, like


@dataclass(frozen=True)
class Goal:
    """`shows` tells whether a trial has the failure. `fitted` adjusts or rejects a candidate."""

    shows: Callable[[Trial], bool]
    fitted: Callable[[Problem], Problem | None] = lambda problem: problem
    drops_extras: bool = False  # Whether what `fitted` added is taken off if it changes nothing.


def same_cause(first: Trial, resize: bool) -> Goal:
    """Shrinking can slip from one fault to another, as when the loop comes to touch the map's edge.

    So each simpler map is first given whatever it needs, such as a margin, to have no feature that
    the first one lacked. Its error must have the same sign, too.
    """
    return Goal(
        lambda trial: trial.fails_like(first) and trial.is_high == first.is_high,
        lambda problem: like(problem, first.problem, resize),
        drops_extras=True,
    )


def shrink(
    failure: Trial,
    goal: Goal,
    keep: Callable[[Trial], None],
    study: Study,
    seconds: float,
    meter: Meter,
) -> Asking[bool]:
    """Give each simpler failure to `keep`, and return whether time ran out before the simplest.

    Every usual assumption that was true of the first failing map stays true.
    """
    bare, resize = failure.problem, study.plan.resizable
    deadline, may_break = time.monotonic() + seconds, bare.lesson.broken.keys()
    tried, runs = {hash(bare.key)}, 0
    while True:
        for simpler in bare.variants.simpler(resize):
            if (left := deadline - time.monotonic()) <= 0:
                return True
            if not simpler or (key := hash(simpler.key)) in tried:
                continue
            tried.add(key)
            problem = goal.fitted(simpler)
            if problem and problem.lesson.broken.keys() <= may_break:
                runs += 1
                meter.report(f"shrinking {failure.problem.display.extent}", runs)
                limit = min(left, study.hang_seconds(problem) or left)
                trial = yield from study.judge.trial(problem, seconds=limit)
                cut_short = trial.verdict == "timeout" and time.monotonic() >= deadline
                if goal.shows(trial) and not cut_short:
                    keep(failure := trial)
                    bare = simpler
                    break
        else:
            break
    if goal.drops_extras and bare is not failure.problem and failure.got:
        yield from _without_extras(bare, failure, keep, study)
    return False


def _without_extras(
    bare: Problem, failure: Trial, keep: Callable[[Trial], None], study: Study
) -> Asking[None]:
    """Keep the map without what it was given, if that makes no difference to any number.

    Removing the margin may put S on the edge, so S may have to move.
    """
    factors = study.plan.puzzle.start_factors
    moved = (c.problem for factor in factors for c in bare.variants.changes(factor, False))
    for problem in (bare, *moved):
        is_usual = problem.lesson.broken.keys() <= failure.problem.lesson.broken.keys()
        if is_usual and problem.answers == failure.problem.answers:
            trial = yield from study.judge.trial(problem, seconds=study.hang_seconds(problem))
            if trial.agrees_with(failure):
                keep(trial)
            return
