"""The one way in which a solver is checked, whether it is a command, a function or pasted code."""

from collections.abc import Sequence

from tilewalk.check.campaign import Outcome, campaign
from tilewalk.check.detect.identify import identify
from tilewalk.check.detect.solver import Solver
from tilewalk.check.plan import Plan
from tilewalk.check.runs import Asking
from tilewalk.core.progress import Meter


def check(
    solver: Solver, plans: Sequence[Plan], shrink_seconds: float, meter: Meter, jobs: int = 1
) -> Asking[Outcome]:
    """`plans` has one for each puzzle that it may solve. Raises SolverError for no verdict."""
    study = yield from identify(solver, plans, meter)
    return (yield from campaign(study, jobs, shrink_seconds, meter))
