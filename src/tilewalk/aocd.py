"""The plugin for advent-of-code-data's runner, in the entry point group `adventofcode.user`."""

import json
import os

from tilewalk.debug.kinds import PUZZLES

_DAYS = {(2023, 10): PUZZLES["pipes"], (2023, 21): PUZZLES["garden"]}


def solve(year: int, day: int, data: str) -> tuple[int, int] | tuple[None, None]:
    """Both answers for 2023's days 10 and 21. An example's `n_steps` applies to both parts."""
    if not (puzzle := _DAYS.get((year, day))):
        return None, None
    grid, steps = puzzle.map_type.parse(data), None
    if puzzle.steps_for:
        steps = json.loads(os.environ.get("AOCD_EXTRA") or "{}").get("n_steps")
    answers = {**puzzle.problem(grid, steps=steps).answers}
    if steps is not None:
        answers |= puzzle.problem(grid, steps=steps, tiled=True).answers
    return answers[1], answers[2]
