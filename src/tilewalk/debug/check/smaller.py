"""Ask a smaller question of a solver that has the puzzle's steps built in.

With other numbers in its source, it is a solver that takes the steps, and is checked as one. No
test can show that the change is faithful, so all that this finds is said of the changed program.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.campaign import Outcome, Smaller, campaign
from tilewalk.debug.check.code import Code
from tilewalk.debug.check.detect.identify import identify
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.detect.study import Study
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.problem import Problem

_MAPS = 6
_SECONDS = 15  # For the experiments, and again for the least steps.
_TO_SUIT = 4  # A series of steps suits a solver that is right on so many of its first.


def smaller_plan(solver: Solver, plans: Sequence[Plan]) -> Plan | None:
    """None unless the solver has the steps in its source, and the user left the maps to us."""
    for plan in plans:
        puzzle = plan.puzzle
        if puzzle.smaller and plan.puzzles_steps and plan.part != 1 and solver.is_changeable:
            (size, steps), code = puzzle.smaller, Code(solver.texts, is_scaled=True)
            small = Plan(puzzle, True, True, 2, cases=_MAPS, size=size, steps=steps, code=code)
            if not (plan.map or plan.families) and code.sources(next(small.problems())[1]):
                return replace(small, seed=plan.seed, spoilers=plan.spoilers)
    return None


def ask_smaller(solver: Solver, plan: Plan, budget: Budget, meter: Meter) -> Asking[Smaller]:
    assert plan.code
    _, example = next(plan.problems())
    smaller = Smaller(example, [*plan.code.changed_lines(example)])
    try:
        study = yield from identify(solver.without_control(), [plan], meter)
    except SolverError:
        return smaller
    if study.finished and (yield from _follows_the_steps(study)):
        budget = Budget(0, min(budget.experiments, _SECONDS))
        smaller.outcome = outcome = yield from campaign(Outcome(study), 1, budget, meter)
        if outcome.failure and outcome.verdict != "flaky":
            smaller.last_right, smaller.least = yield from _least_steps(
                study, outcome.failure, meter
            )
    return smaller


def _follows_the_steps(study: Study) -> Asking[bool]:
    """Otherwise, what it prints may be the answer to part 1."""
    trial = study.finished[0]
    if any(study.score):
        return True
    for series in [*trial.problem.clues.fewer_steps()][::-1]:
        other = yield from study.judge.trial(series[0])
        if other.got and trial.got and other.got != trial.got:
            return True
    return False


def _least_steps(study: Study, failure: Trial, meter: Meter) -> Asking[tuple[Trial | None, Trial]]:
    """The last trial that is right, and the first that is wrong, as the steps rise.

    Many right solvers work only for odd steps, or for steps of the puzzle's form. So a wider series
    is followed only if the solver is right at its start.
    """
    deadline = time.monotonic() + _SECONDS
    *wider, shaped = failure.problem.clues.fewer_steps()
    for series in (*wider, shaped):
        right, wrong = yield from _first_wrong(study, series, deadline, meter)
        if wrong and (series is shaped or len(right) >= _TO_SUIT):
            return next(reversed(right), None), wrong
    return None, failure


def _first_wrong(
    study: Study, series: Sequence[Problem], deadline: float, meter: Meter
) -> Asking[tuple[list[Trial], Trial | None]]:
    right: list[Trial] = []
    for problem in series:
        if time.monotonic() > deadline and right:
            break
        meter.report("finding the least steps", len(right))
        if (trial := (yield from study.judge.trial(problem))).verdict != "pass":
            return right, trial
        right.append(trial)
    return right, None
