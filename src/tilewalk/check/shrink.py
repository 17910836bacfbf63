"""Take the first simpler problem that fails in the same way, again and again."""

import time
from collections.abc import Iterator

from tilewalk.check.garden_moves import simpler_gardens
from tilewalk.check.judge import Judge, Trial
from tilewalk.check.maze_moves import simpler_mazes
from tilewalk.check.problems import Problem
from tilewalk.limits import Meter
from tilewalk.maps.grids import Maze


def shrink(failure: Trial, judge: Judge, resize: bool, seconds: float, meter: Meter) -> Trial:
    """The result breaks no promise or shortcut that the first failure kept."""
    deadline, may_break = time.monotonic() + seconds, failure.problem.broken.keys()
    tried, runs = {failure.problem}, 0
    candidates = _simpler(failure.problem, resize)
    while time.monotonic() < deadline and (problem := next(candidates, None)):
        if problem in tried:
            continue
        tried.add(Problem(problem.grid, problem.steps, problem.tiled))  # Without its solution.
        if problem.broken.keys() <= may_break:
            runs += 1
            meter.report("shrinking {}x{}".format(*failure.problem.grid.shape), runs)
            if (trial := judge(problem)).fails_like(failure):
                failure, candidates = trial, _simpler(problem, resize)
    return failure


def _simpler(problem: Problem, resize: bool) -> Iterator[Problem]:
    grid = problem.grid
    if isinstance(grid, Maze):
        return (p for p in simpler_mazes(grid) if resize or p.grid.shape == grid.shape)
    return simpler_gardens(problem, grid, resize)
