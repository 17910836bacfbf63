"""What solvers assume about a maze."""

from tilewalk.core.assumptions import Check, Promise
from tilewalk.debug.pipes.solved import MazeCase
from tilewalk.output.text import listed
from tilewalk.puzzles.pipes.loop import COMPASS, neighbours

INLAND = Promise("start-off-border", "S off the border")
TWO_PIPES = Promise("two-pipes-at-start", "exactly two pipes at S")


def audit(case: MazeCase) -> list[Check]:
    around = len(neighbours(case.maze.start, case.maze.shape))
    sides = [COMPASS[side] for side in case.pointing_at_start()]
    inland = "S is not on the edge of the map."
    if around < 4:
        inland = f"S is on the edge of the map, so it has only {around} neighbours."
    pipes = f"Exactly two pipes point at S, from the {listed(sides)}."
    if len(sides) > 2:
        pipes = f"{len(sides)} pipes point at S, from the {listed(sides)}, but its loop has two."
    return [INLAND.check(around == 4, inland), TWO_PIPES.check(len(sides) == 2, pipes)]
