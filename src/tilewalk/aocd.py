"""The plugin for advent-of-code-data's runner, in the entry point group `adventofcode.user`."""

import json
import os

from tilewalk.garden.reach import questions, reach
from tilewalk.maps.grids import Garden, Maze
from tilewalk.pipes.loop import find_loop


def solve(year: int, day: int, data: str) -> tuple[int, int] | tuple[None, None]:
    """Both answers for 2023's days 10 and 21. An example's `n_steps` applies to both parts."""
    if (year, day) == (2023, 10):
        loop = find_loop(Maze.parse(data))
        return loop.farthest, loop.enclosed
    if (year, day) == (2023, 21):
        garden, extra = Garden.parse(data), json.loads(os.environ.get("AOCD_EXTRA") or "{}")
        bounded, tiled = (
            reach(garden, extra.get("n_steps", steps), tiled=endless).plots
            for steps, endless in questions(None, False)
        )
        return bounded, tiled
    return None, None
