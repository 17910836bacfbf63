"""The one way in which a solver is checked, whether it is a command, a function or pasted code."""

from collections.abc import Sequence

from tilewalk.core.progress import Meter
from tilewalk.debug.check.campaign import Outcome, campaign
from tilewalk.debug.check.detect.identify import identify
from tilewalk.debug.check.detect.solver import Solver
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.runs import Asking


class Checker:
    def __init__(self, solver: Solver, plans: Sequence[Plan], meter: Meter) -> None:
        """`plans` has one for each puzzle that it may solve."""
        self.solver, self._plans, self._meter = solver, plans, meter
        self.so_far: Outcome | None = None  # Once we know how the solver works.

    def run(self, budget: Budget, jobs: int = 1) -> Asking[Outcome]:
        """Raises SolverError if there is no verdict."""
        self.so_far = Outcome((yield from identify(self.solver, self._plans, self._meter)))
        return (yield from campaign(self.so_far, jobs, budget, self._meter))
