"""Raise the rays' thresholds until the proof passes. A poor guess costs time, and nothing else."""

from __future__ import annotations

from math import prod

from tilewalk.growth.space.fan import PARTS
from tilewalk.growth.space.fold import Fold
from tilewalk.growth.space.proof import failing_rows
from tilewalk.growth.space.search import Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.fan import Fan

# A threshold starts at its ray's margin. Starting at a half of that, or at one and a half, took
# about half as long again on the zeolites.
_GROWTH = 1.4


class Claims:
    """The claims about one cell.

    A true claim stays true with higher thresholds. So its vertices share them, and share the fold.
    """

    def __init__(self, cell: Cell, fan: Fan) -> None:
        self._cell, self.fan = cell, fan
        self._margins = fan.margins(cell.shifts)
        self.thresholds = [margin + 1 for margin in self._margins]
        self._folded: tuple[Fold, Search] | None = None

    def first_proven(self, start: int, meter: Meter) -> tuple[Fold, array[int]]:
        """The fold and the core's distances. Only a limit ends this sooner."""
        while True:
            fold, search = self._folded or self._fold(meter)
            numbers = search.distances(start, meter)
            failing = failing_rows(self._cell, fold, start, numbers, meter)
            if not failing:
                return fold, numbers
            self._raise({fold.causes[row] for row in failing})
            self._folded = None
            del fold, search, numbers  # The next are larger, and need the room.

    def _fold(self, meter: Meter) -> tuple[Fold, Search]:
        cones = zip(self.fan.cones, self.fan.volumes, strict=True)
        cells = sum(v * prod([self.thresholds[n] / PARTS + 1 for n in cone]) for cone, v in cones)
        meter.hold("the core's distances", int(4 * cells * self._cell.size))  # An early warning.
        fold = Fold(self.fan, self.thresholds, self._cell.shifts, meter)
        self._folded = fold, Search(self._cell, fold, meter)
        return self._folded

    def _raise(self, causes: set[int]) -> None:
        """Raise each ray whose fold is near a cell that failed."""
        rank, cones = self._cell.rank, self.fan.cones
        for n in {n for c in causes for i, n in enumerate(cones[c >> rank]) if c >> i & 1}:
            self.thresholds[n] = int(_GROWTH * self.thresholds[n]) + self._margins[n] // 2 + 1
