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

import os

START, GROW, ADD, MODE = map(float, os.environ.get("TUNE", "1 1.4 0.5 0").split())
LOG = os.environ.get("LOG")


class Claims:
    """The claims about one cell. A true claim stays true with higher thresholds, so all of its
    vertices share them, and share the fold."""

    def __init__(self, cell: Cell, fan: Fan) -> None:
        self._cell, self.fan = cell, fan
        self._margins = fan.margins(cell.shifts)
        self.thresholds = [int(START * m) + 1 for m in self._margins]
        self._folded: tuple[Fold, Search] | None = None

    def first_proven(self, start: int, meter: Meter) -> tuple[Fold, array[int]]:
        """The fold and the core's distances. Only a limit ends this sooner."""
        while True:
            fold, search = self._folded or self._fold(meter)
            numbers = search.distances(start, meter)
            failing = failing_rows(self._cell, fold, start, numbers, meter)
            if LOG:
                print("   ", start, fold.cells, fold.count, len(failing))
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
        rank = self._cell.rank
        suspects = [
            {n for i, n in enumerate(self.fan.cones[cause >> rank]) if cause >> i & 1}
            for cause in causes
        ]
        blamed: set[int] = set()
        for rays in sorted(suspects, key=len):
            if not MODE or not rays & blamed:
                blamed |= rays
        for n in blamed:
            self.thresholds[n] = int(GROW * self.thresholds[n] + ADD * self._margins[n]) + 1
