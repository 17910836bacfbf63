"""The plots themselves, where the rest of the package gives their number."""

from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.parity import ending_parity
from tilewalk.puzzles.maps.arrays import points
from tilewalk.puzzles.maps.grids import Garden, Point, garden_of

_BYTES_A_TILE, _BYTES_A_POINT = 32, 200
_SPARE = 8  # How much further than the steps a tiled garden is looked at.


def positions(
    garden: Garden,
    steps: int,
    *,
    tiled: bool = False,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> frozenset[Point]:
    """The plots on which a walk of exactly `steps` can end.

    Args:
        garden, steps, tiled, max_memory, max_seconds: As for `reach`.

    Returns:
        Each plot's (row, col). The start's copy has the map's own, so others may be negative.

    Raises:
        LimitError: There would be too many for the memory limit. `reach` counts any number.

    >>> sorted(positions(Garden.parse("S#"), 1, tiled=True))
    [(-1, 0), (1, 0)]
    """
    if not isinstance(garden, Garden):
        raise TypeError(f"positions takes a Garden, not {type(garden).__name__}; see Garden.parse")
    return Spread(garden, check_steps(steps), tiled, Meter(None, max_memory, max_seconds)).ends


def window(garden: Garden, mask: NDArray[np.bool_], rows: range, cols: range) -> NDArray[np.bool_]:
    """A mask of the map, tiled over these rows and columns, which count from the start."""
    down = (np.arange(rows.start, rows.stop) + garden.start[0]) % garden.shape[0]
    across = (np.arange(cols.start, cols.stop) + garden.start[1]) % garden.shape[1]
    return mask[np.ix_(down, across)]


class Spread:
    """True distances, as far as a walk goes and a little further."""

    def __init__(self, garden: Garden, steps: int, tiled: bool, meter: Meter) -> None:
        self._garden, self._steps, self._tiled, self._meter = garden, steps, tiled, meter
        self._origin = (0, 0)
        if tiled:
            radius = steps + _SPARE
            meter.hold("a list of the plots", _BYTES_A_TILE * (2 * radius + 1) ** 2)
            span = range(-radius, radius + 1)
            self._origin = radius - garden.start[0], radius - garden.start[1]
            garden = garden_of(window(garden, garden.plots(), span, span), (radius, radius))
        self._distance = garden.distances()

    @cached_property
    def ends(self) -> frozenset[Point]:
        distance = self._distance
        near = (distance >= 0) & (distance <= min(self._steps, distance.size))
        ends = near & (distance % 2 == ending_parity(self._garden, self._steps, self._tiled))
        self._meter.hold("a list of the plots", _BYTES_A_POINT * int(ends.sum()))
        return points(ends, self._origin)

    def _far(self, at: Point) -> int:
        row, col = at[0] + self._origin[0], at[1] + self._origin[1]
        inside = 0 <= row < self._distance.shape[0] and 0 <= col < self._distance.shape[1]
        return int(self._distance[row, col]) if inside else -1

    def is_plot(self, at: Point) -> bool:
        garden, (rows, cols) = self._garden, self._garden.shape
        on_map = self._tiled or (0 <= at[0] < rows and 0 <= at[1] < cols)
        return on_map and garden.cells[garden.index((at[0] % rows, at[1] % cols))] != ord("#")

    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        (rows, cols), start, steps = self._garden.shape, self._garden.start, self._steps
        is_plot, far = self.is_plot, self._far

        def on_map(at: Point) -> bool:
            return 0 <= at[0] < rows and 0 <= at[1] < cols

        def straight(at: Point) -> int:
            return abs(at[0] - start[0]) + abs(at[1] - start[1])

        return {
            "are rocks": lambda at: (self._tiled or on_map(at)) and not is_plot(at),
            "are S or its copies": lambda at: (at[0] % rows, at[1] % cols) == start,
            "lie beyond the map's edge": lambda at: not on_map(at),
            "are an odd number of steps from where the walk can end": lambda at: (
                straight(at) % 2 != steps % 2
            ),
            "are walled in by rocks": lambda at: (
                is_plot(at) and far(at) < 0 and straight(at) <= steps
            ),
            "look near enough, but need a detour": lambda at: straight(at) <= steps < far(at),
            "are one step too far": lambda at: far(at) == steps + 1,
            "are two steps too far": lambda at: far(at) == steps + 2,
            "are first reached on the very last step": lambda at: far(at) == steps,
            "are reached early, so a walk must step back and forth to end there": lambda at: (
                0 <= far(at) < steps and far(at) % 2 == steps % 2
            ),
        }
