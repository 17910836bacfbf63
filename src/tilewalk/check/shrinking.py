"""Shrink a failure: take the first simpler problem that fails in the same way, and repeat."""

import time

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.core.progress import Meter


def shrink(
    failure: Trial, judge: Judge, resize: bool, seconds: float, meter: Meter
) -> Asking[tuple[Trial, bool]]:
    """The simplest failure found, and whether time ran out first.

    Every usual assumption that was true of the first failing map is true of this one too.
    """
    deadline, may_break = time.monotonic() + seconds, failure.problem.broken.keys()
    tried, runs = {hash((failure.problem.grid, failure.problem.steps))}, 0
    while True:
        for problem in failure.problem.simpler(resize):
            if (left := deadline - time.monotonic()) <= 0:
                return failure, True
            if not problem or (key := hash((problem.grid, problem.steps))) in tried:
                continue
            tried.add(key)
            if problem.broken.keys() <= may_break:
                runs += 1
                meter.report("shrinking {}x{}".format(*failure.problem.grid.shape), runs)
                trial = yield from judge.trial(problem, seconds=left)
                cut_short = trial.verdict == "timeout" and time.monotonic() >= deadline
                if trial.fails_like(failure) and not cut_short:
                    failure = trial
                    break
        else:
            return failure, False
