"""Count by breadth-first search, and the rule in `parity`."""

from __future__ import annotations

from array import array
from collections import deque
from math import lcm
from time import perf_counter

from tilewalk.puzzles.garden.kernels import Front, pack
from tilewalk.puzzles.garden.parity import ending_parity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.puzzles.maps.grids import Garden

# No front gets further: a bounded one has ended by then, and `reach` refuses an endless one.
FARTHEST = 10**9
# Blocks moved between two chances to report progress or be interrupted.
_LEAST_WORK, _MOST_WORK = 1 << 12, 1 << 18
_SURE = 0.1  # Seconds, after which a search's pace is known well enough to give up on it.


def search(garden: Garden, steps: Iterable[int], tiled: bool, meter: Meter) -> dict[int, int]:
    """The count for each number of steps, from one search."""
    goals = sorted(set(steps))
    return dict(zip(goals, Search(garden, goals, tiled, meter), strict=True))


class Search:
    """Iterating gives the count for each goal in turn. They must rise.

    Time is linear in the plots reached. Memory is the front, and a bit for each tile in range of
    the start, of at most 8x8 copies.
    """

    def __init__(self, garden: Garden, goals: Sequence[int], tiled: bool, meter: Meter) -> None:
        self._garden, self._goals, self._tiled, self._meter = garden, goals, tiled, meter
        self._front = _start(garden, min(goals[-1], FARTHEST), tiled, meter)
        self._ready: deque[int] = deque()
        self._done = 0
        self._work = _LEAST_WORK
        self.spent = 0.0  # Seconds.
        self.still_needs = 0.0  # If the front grew no longer.

    @property
    def finished(self) -> bool:
        return self._done == len(self._goals)

    def __iter__(self) -> Iterator[int]:
        while self._ready or not self.finished:
            if self._ready:
                yield self._ready.popleft()
                continue
            self.advance()
            last = self._goals[-1]
            self._meter.report("searching", self._front.steps, last if self._tiled else None)
            if self._tiled and self.spent > _SURE:
                self._meter.expect("the search", self.still_needs / 2)

    def advance(self) -> None:
        """Go a little further: at first very little, since the law may be about to win."""
        front, goal, began = self._front, self._goals[self._done], perf_counter()
        before, self._work = front.steps, min(_MOST_WORK, self._work * 5 // 4)
        while front.cramped():
            self._meter.hold("the search's front", 144 * front.room)  # Old and new arrays at once.
            front.enlarge()
        front.advance(min(goal, front.steps + _MOST_WORK), self._work)
        if not front.size or front.steps == goal:
            parity = ending_parity(self._garden, goal, self._tiled)
            self._ready.append({0: front.even, 1: front.odd}.get(parity, 0))
            self._done += 1
        self.spent += (seconds := perf_counter() - began)
        if front.steps > before + 8 or not front.size:
            left = min(self._goals[-1], FARTHEST) - front.steps if front.size else 0
            self.still_needs = seconds * left / max(1, front.steps - before)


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
