"""What solvers assume about a maze."""

from tilewalk.core.findings import Check, Promise
from tilewalk.pipes.loop import COMPASS, neighbours
from tilewalk.pipes.solved import MazeCase

INLAND = Promise("start-off-border", "S off the border")
TWO_PIPES = Promise("two-pipes-at-start", "exactly two pipes at S")


def audit(case: MazeCase) -> list[Check]:
    around = len(neighbours(case.maze.start, case.maze.shape))
    sides = [COMPASS[side] for side in case.pointing_at_start()]
    return [
        INLAND.check(around == 4, f"S has {around} neighbours on the map"),
        TWO_PIPES.check(len(sides) == 2, f"{len(sides)} pipes point at S: {', '.join(sides)}"),
    ]
