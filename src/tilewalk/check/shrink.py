"""Take the first simpler problem that fails in the same way, again and again."""

import time

from tilewalk.check.judge import Judge, Trial
from tilewalk.check.runs import Asking
from tilewalk.core.progress import Meter


def shrink(
    failure: Trial, judge: Judge, resize: bool, seconds: float, meter: Meter
) -> Asking[Trial]:
    """The result breaks no promise or shortcut that the first failure kept."""
    deadline, may_break = time.monotonic() + seconds, failure.problem.broken.keys()
    tried, runs = {(failure.problem.grid, failure.problem.steps)}, 0
    candidates = failure.problem.simpler(resize)
    while time.monotonic() < deadline and (problem := next(candidates, None)):
        if (problem.grid, problem.steps) in tried:
            continue
        tried.add((problem.grid, problem.steps))
        if problem.broken.keys() <= may_break:
            runs += 1
            meter.report("shrinking {}x{}".format(*failure.problem.grid.shape), runs)
            if (trial := (yield from judge.trial(problem))).fails_like(failure):
                failure, candidates = trial, problem.simpler(resize)
    return failure
