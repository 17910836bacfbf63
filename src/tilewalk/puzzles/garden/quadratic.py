"""The three-point quadratic: an observation about puzzle inputs, and no theorem.

With side s, let f(n) be the count after s*n + s//2 steps. If the second differences of f are
constant, f(0), f(1) and f(2) fix it. The conditions below make that likely, but not certain.
"""

from __future__ import annotations

from tilewalk.core.assumptions import Check, Promise
from tilewalk.core.errors import MethodError
from tilewalk.puzzles.garden.lanes import blocked
from tilewalk.puzzles.garden.search import search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.puzzles.maps.grids import Garden

STEPS_FORM = Promise("steps-form", "N = s*n + s//2")
SQUARE = Promise("square", "square")
CENTRED = Promise("centred-start", "centred start")
LANES = Promise("clear-lanes", "clear middle lanes")


def conditions(garden: Garden, steps: int) -> list[Check]:
    """Whether the map is square, centred and has clear lanes, and the steps have their form."""
    (rows, cols), (row, col) = garden.shape, garden.start
    lanes = " and ".join(blocked(garden, [rows // 2], [cols // 2]))
    copies, rest = divmod(steps, cols)
    centred, halfway = (2 * row + 1, 2 * col + 1) == (rows, cols), rest == cols // 2
    return [
        SQUARE.check(
            rows == cols, f"The map is {rows}x{cols}, which is {_not(rows == cols)}square."
        ),
        CENTRED.check(
            centred, f"S is at row {row}, column {col}, which is {_not(centred)}the centre."
        ),
        LANES.check(
            not lanes,
            f"There are rocks in the middle {lanes}."
            if lanes
            else "There are no rocks in the middle row or column.",
        ),
        STEPS_FORM.check(
            halfway,
            f"The steps are {copies} times the map's width and {rest} more, so a straight walk "
            f"from the centre would {_not(halfway)}end on the edge of a copy.",
        ),
    ]


def _not(holds: bool) -> str:
    return "" if holds else "not "


def coefficients(f0: int, f1: int, f2: int) -> tuple[int, int, int]:
    """Twice each of a, b and c in the f(n) = a*n*n + b*n + c through three values."""
    second = f2 - 2 * f1 + f0
    return second, 2 * (f1 - f0) - second, 2 * f0


def extrapolate(f0: int, f1: int, f2: int, n: int) -> int:
    """
    >>> extrapolate(3802, 33732, 93480, 202300)
    610158187362102
    """
    a, b, c = coefficients(f0, f1, f2)
    return (a * n * n + b * n + c) // 2


def fit(garden: Garden, steps: Sequence[int], meter: Meter) -> Iterator[int]:
    """The fitted count for each number of steps; a MethodError names any condition that fails."""
    for goal in steps:
        failed = [c.detail for c in conditions(garden, goal) if not c.holds]
        if failed:
            raise MethodError(
                f"the three-point quadratic does not apply here. {' '.join(failed)}",
                keyword=" Leave out method= for an exact answer",
                flag=" Leave out --method for an exact answer",
            )
    side = garden.shape[0]
    f0, f1, f2 = search(garden, range(side // 2, 3 * side, side), True, meter).values()
    return (extrapolate(f0, f1, f2, goal // side) for goal in steps)
