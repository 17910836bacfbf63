"""Gardens with one feature each, from the empty garden upwards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Size
from tilewalk.puzzles.maps.grids import Garden, Point, garden_of

Rocks = Callable[[Dice, int], list[Point]]  # Counted from S, for a walk that reaches so far.
_QUARTERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_LEAST_REACH = 5


@dataclass(frozen=True)
class Walk:
    """Steps for a solver that takes them: their parity, and how many whole maps they cross."""

    parity: int
    copies: int

    def steps(self, side: int, tiled: bool) -> int:
        if tiled:
            return self.copies * side + side // 2
        steps = side // 2 + self.copies * (side // 2 - 1)
        return steps - (steps + self.parity) % 2


def walks(tiled: bool, is_long: bool) -> list[Walk]:
    """A long walk passes the edge of the map, or goes beyond the three samples of a fit."""
    counts = ((2, 1), (4, 3)) if tiled else ((0,), (1,))
    return [Walk(parity, copies) for copies in counts[is_long] for parity in (1, 0)]


def _anywhere(shape: list[Point], dice: Dice, reach: int) -> list[Point]:
    """Put a shape near S, but off its row and column."""
    down, across = dice.choice(_QUARTERS)
    row = dice.between(2, reach - 3)
    col = dice.between(2, reach - 1 - row)
    return [((row + r) * down, (col + c) * across) for r, c in shape]


def _at_the_front(side: int, dice: Dice, reach: int) -> list[Point]:
    """Two rocks that delay a plot at the very end of a walk, which comes from S's side or not."""
    (down, across), distance = dice.choice(_QUARTERS), reach - side * dice.between(0, 1) - side + 1
    row = dice.between(2, min(distance, reach) - 2)
    col = min(distance - row, reach - 2)
    return [((row - side) * down, col * across), (row * down, (col - side) * across)]


def _weighed(quarter: Point | None, parity: int, dice: Dice, reach: int) -> list[Point]:
    """One rock well away from where any walk ends: near S, or in a corner of the map."""
    far = reach - 2 if quarter else 1
    down, across = quarter or (1, 1)
    return [(far * down, (far + parity) * across)]


@dataclass(frozen=True)
class Design:
    rocks: Rocks = lambda dice, reach: []
    walk: Walk | None = None  # The only one, if it is the steps that are being varied.
    wider: Size = (0, 0)  # Rows and columns that are added on both sides.
    moved: Point = (0, 0)  # How far S is from the centre.

    def gardens(
        self, size: Size | None, steps: int | None, tiled: bool, dice: Dice, slack: int
    ) -> Iterator[tuple[Garden, int | None]]:
        """The garden with each kind of walk, unless the size and the `steps` are fixed."""
        options = [self.walk] if self.walk else walks(tiled, False) + walks(tiled, True)
        first = dice.between(0, len(options) // 2 - 1) if len(options) > 1 else 0
        for walk in options[first:] + options[:first]:
            reach = _LEAST_REACH + 2 * dice.between(slack // 2, slack) + 1 - walk.parity
            rows, cols = size or [2 * (reach + more) + 1 for more in self.wider]
            asked = walk.steps(cols, tiled) if steps is None else steps
            reach = (min(rows, cols) - 1) // 2
            start = rows // 2 + self.moved[0], cols // 2 + self.moved[1]
            if reach >= _LEAST_REACH:
                near = reach if tiled else max(_LEAST_REACH, min(reach, asked))
                plots = np.ones((rows, cols), np.bool_)
                for row, col in self.rocks(dice, near):
                    plots[(start[0] + row) % rows, (start[1] + col) % cols] = False
                yield garden_of(plots, start), asked
            if steps is not None:
                return


def _weights(*quarters: Point | None) -> list[Design]:
    return [Design(partial(_weighed, quarter, parity)) for quarter in quarters for parity in (0, 1)]


def featured(is_weighed: bool) -> list[Design]:
    """If single rocks are to be weighed, each part of the map gets one at each parity."""
    return [
        *(_weights(None) if is_weighed else [Design(partial(_anywhere, [(0, 0)]))] * 2),
        Design(partial(_at_the_front, 1)),
        Design(partial(_anywhere, [(-1, 0), (0, -1), (0, 1), (1, 0)])),
        *(_weights(*_QUARTERS) if is_weighed else []),
        Design(partial(_at_the_front, -1)),
        Design(lambda dice, reach: [dice.choice([(0, 2), (2, 0), (0, -2), (-2, 0)])]),
        Design(lambda dice, reach: [dice.choice([(reach, 1), (1, reach), (-reach, 1)])]),
        Design(moved=(1, -1)),
        Design(wider=(0, 2)),
        Design(wider=(2, 0)),
    ]
