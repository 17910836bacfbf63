"""The plugin for advent-of-code-data's runner, in the entry point group `adventofcode.user`."""

import json
import os

from tilewalk.debug.kinds import PUZZLES
from tilewalk.puzzles.reading import read_input

_DAYS = {(2023, 10): "pipes", (2023, 18): "moves", (2023, 21): "garden", (2025, 9): "corners"}


def solve(year: int, day: int, data: str) -> tuple[int | None, int | None]:
    """Both answers for the days that we solve. An example's `n_steps` applies to both parts."""
    if not (kind := _DAYS.get((year, day))):
        return None, None
    puzzle, grid, steps = PUZZLES[kind], read_input(data, kind), None
    if puzzle.steps_for:
        steps = json.loads(os.environ.get("AOCD_EXTRA") or "{}").get("n_steps")
    answers = {**puzzle.problem(grid, steps=steps).answers}
    if steps is not None:
        answers |= puzzle.problem(grid, steps=steps, tiled=True).answers
    return answers[1], answers.get(2)
