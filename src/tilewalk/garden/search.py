"""Count by breadth-first search, and the rule in `parity`."""

from __future__ import annotations

from array import array
from math import lcm

from tilewalk.garden.kernels import Front, pack
from tilewalk.garden.parity import ending_parity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.maps.grids import Garden

# No front gets further: a bounded one has ended by then, and `reach` refuses an endless one.
FARTHEST = 10**9
_WORK = 1 << 18  # Blocks moved between two chances to report progress or be interrupted.


def search(garden: Garden, steps: Iterable[int], tiled: bool, meter: Meter) -> dict[int, int]:
    """The count for each number of steps, from one search."""
    goals = sorted(set(steps))
    return dict(zip(goals, searching(garden, goals, goals[-1], tiled, meter), strict=True))


def searching(
    garden: Garden, goals: Iterable[int], last: int, tiled: bool, meter: Meter
) -> Iterator[int]:
    """The count for each goal in turn. They must rise, to at most `last`.

    Time is linear in the plots reached. Memory is the front, and a bit for each tile in range of
    the start, of at most 8x8 copies.
    """
    front = _start(garden, min(last, FARTHEST), tiled, meter)
    for goal in goals:
        while front.size and front.steps < goal:
            if front.cramped():
                meter.hold("the search's front", 144 * front.room)  # Old and new arrays at once.
                front.enlarge()
            front.advance(min(goal, front.steps + _WORK), _WORK)
            meter.report("searching", front.steps, last if tiled else None)
        yield {0: front.even, 1: front.odd}.get(ending_parity(garden, goal, tiled), 0)


def _start(garden: Garden, steps: int, tiled: bool, meter: Meter) -> Front:
    (row, col), (height, width) = garden.start, garden.shape
    top, rows, down = _window(row, height, steps, tiled)
    left, cols, across = _window(col, width, steps, tiled)
    meter.hold("the search's map", 8 * down * across)
    blocks = array("Q", [0]) * (down * across)
    pack(garden.cells, width + 1, top, left, rows, cols, blocks, across)
    return Front(blocks, across, row - top, col - left)


def _window(start: int, side: int, steps: int, tiled: bool) -> tuple[int, int, int]:
    """Along one axis: the first tile to pack, how many, and the blocks after which they repeat."""
    if tiled and (period := lcm(side, 8)) <= 2 * steps:
        return 0, period, period // 8
    first, end = start - steps, start + steps + 1
    if not tiled:
        first, end = max(first, 0), min(end, side)
    return first, end - first, (end - first) // 8 + 1  # At least one spare line, as a wall.
