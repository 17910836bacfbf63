"""Take a solver through every stage of a check."""

from collections.abc import Sequence
from dataclasses import replace

from tilewalk.core.errors import SolverError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.campaign import Outcome, Smaller, campaign
from tilewalk.debug.check.detect import refusals
from tilewalk.debug.check.detect.identify import identify, likeliest_first
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.detect.study import Study, of_the_control
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.inside import Inside, look, open_parts
from tilewalk.debug.check.judge import Judge
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.check.smaller import ask_smaller, smaller_plan

_SLOW = 3  # Seconds for a run.


class Checker:
    """Its fields are filled in as it goes, so that whoever serves it can tell the user early."""

    def __init__(self, solver: Solver, plans: Sequence[Plan], meter: Meter) -> None:
        """`plans` has one for each puzzle that it may solve."""
        self.solver, self.plans, self._meter = solver, plans, meter
        self.so_far: Outcome | None = None  # Once we know how the solver works.
        self.inside: Inside | None = None  # Of the control, if it was read before any probe.
        self._smaller: Smaller | None = None

    @property
    def smaller_plan(self) -> Plan | None:
        return smaller_plan(self.solver, self.plans)

    def run(self, budget: Budget, jobs: int = 1) -> Asking[Outcome]:
        """Raises SolverError if there is no verdict."""
        solver, meter = self.solver, self._meter
        meter.report("trying the solver", 0)
        yield from solver.run_control(likeliest_first(solver, self.plans))
        if solver.control and solver.control.run.ending == "timeout":
            if outcome := (yield from self._by_a_smaller_question(budget)):
                return outcome
        if outcome := (yield from self._without_probes(budget)):
            return outcome
        try:
            study = yield from identify(solver, self.plans, meter)
        except SolverError as error:
            if solver.control and solver.control.run.code:
                if outcome := (yield from self._by_a_smaller_question(budget)):
                    return outcome
            yield from self._inside_the_control(budget)
            if solver.control and self.inside and self.inside.has("last-newline"):
                raise refusals.fails_at_the_last_newline(solver.control.run) from error
            raise
        self.so_far = outcome = Outcome(study, inside=self.inside, smaller=self._smaller)
        yield from campaign(outcome, jobs, budget, meter)
        last = outcome.failure or study.trials[0]
        is_open = 2 in open_parts(last, study.plan.part) and outcome.verdict != "flaky"
        if is_open and not outcome.has_cause and study.plan.puzzles_steps and budget.experiments:
            if not outcome.smaller and (plan := self.smaller_plan):
                outcome.smaller = yield from ask_smaller(solver, plan, budget, meter)
        return outcome

    def _inside_the_control(self, budget: Budget) -> Asking[None]:
        """With no verdict, a cause that shows in the user's own run is still worth telling."""
        if not self.inside and (study := of_the_control(self.solver, self.plans)):
            inside = yield from look(study, study.trials[0], bool(budget.experiments), self._meter)
            if inside.has_cause:
                self.inside = inside
                self.solver.own = study.trials[0] if study.judge.locators else None

    def _without_probes(self, budget: Budget) -> Asking[Outcome | None]:
        """Look first inside a slow solver that announces a wrong answer for its own input."""
        solver, meter = self.solver, self._meter
        if not budget.experiments or not (study := of_the_control(solver, self.plans)):
            return None
        own, whole = study.trials[0], study.plan
        is_wrong = (own.verdict, own.part) == ("wrong-answer", 2) and whole.part != 1
        if not (whole.puzzles_steps and whole.is_open and is_wrong and own.run.seconds >= _SLOW):
            return None
        solver.own = own
        self.inside = yield from look(study, own, True, meter)
        outcome = Outcome(study, own=own, own_again=own, first=own, failure=own, inside=self.inside)
        if not self.inside.is_enough and (plan := self.smaller_plan):
            self._smaller = outcome.smaller = yield from ask_smaller(solver, plan, budget, meter)
        if not (self.inside.is_enough or outcome.smaller and outcome.smaller.least):
            return None
        self.so_far = outcome
        return outcome

    def _by_a_smaller_question(self, budget: Budget) -> Asking[Outcome | None]:
        """A solver that did not get through its own input would fare no better on ours."""
        control, plan = self.solver.control, self.smaller_plan
        if not (control and control.problem and plan and budget.experiments):
            return None
        smaller = self._smaller or (yield from ask_smaller(self.solver, plan, budget, self._meter))
        self._smaller = smaller
        if not smaller.outcome:
            return None
        whole = next(each for each in self.plans if each.puzzle is plan.puzzle)
        judge = Judge(replace(smaller.outcome.study.judge.feed, code=None))
        trials = (judge.verdict(control.problem, control.run),)
        study = Study(whole, judge, trials, source=self.solver.source, control=control)
        self.so_far = Outcome(study, smaller=smaller)
        return (yield from campaign(self.so_far, 1, budget, self._meter))
