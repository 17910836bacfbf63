"""Shrink a failure: take the first simpler problem that fails in the same way, and repeat."""

import time
from collections.abc import Callable

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.core.progress import Meter


def shrink(
    failure: Trial,
    keep: Callable[[Trial], None],
    judge: Judge,
    resize: bool,
    seconds: float,
    meter: Meter,
) -> Asking[bool]:
    """Give each simpler failure to `keep`, and return whether time ran out before the simplest.

    Every usual assumption that was true of the first failing map stays true.
    """
    deadline, may_break = time.monotonic() + seconds, failure.problem.broken.keys()
    tried, runs = {hash((failure.problem.grid, failure.problem.steps))}, 0
    while True:
        for problem in failure.problem.simpler(resize):
            if (left := deadline - time.monotonic()) <= 0:
                return True
            if not problem or (key := hash((problem.grid, problem.steps))) in tried:
                continue
            tried.add(key)
            if problem.broken.keys() <= may_break:
                runs += 1
                meter.report("shrinking {}x{}".format(*failure.problem.grid.shape), runs)
                trial = yield from judge.trial(problem, seconds=left)
                cut_short = trial.verdict == "timeout" and time.monotonic() >= deadline
                if trial.fails_like(failure) and not cut_short:
                    keep(failure := trial)
                    break
        else:
            return False
