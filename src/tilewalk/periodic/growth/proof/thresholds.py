"""Raise the rays' thresholds until the proof passes. A poor guess costs time, and nothing else."""

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import CellGraph
from tilewalk.periodic.growth.proof.check import failing_rows
from tilewalk.periodic.growth.proof.fan import Core, Fan
from tilewalk.periodic.growth.proof.fold import Fold
from tilewalk.periodic.growth.proof.patterns import Patterns
from tilewalk.periodic.growth.proof.search import Search

# A threshold starts at its ray's margin. Starting at a half of that, or at one and a half, took
# about half as long again on the zeolites.
_GROWTH = 1.4


class Claims:
    """The claims about one cell.

    A true claim stays true with higher thresholds. So its vertices share them, and share the fold.
    """

    def __init__(self, cell: CellGraph, fan: Fan) -> None:
        self._cell, self.fan, self._patterns = cell, fan, Patterns(cell)
        self._margins = fan.margins(cell.shifts)
        self.thresholds = [margin + 1 for margin in self._margins]
        self._folded: tuple[Fold, Search] | None = None

    def first_proven(self, start: int, meter: Meter) -> tuple[Fold, Core]:
        """The fold and the core's distances. Only a limit ends this sooner."""
        while True:
            if not self._folded:
                fold = Fold(self.fan, self.thresholds, self._cell.shifts, meter)
                self._folded = fold, Search(fold, self._patterns, meter)
            fold, search = self._folded
            core = search.distances(start, meter)
            if not (failing := failing_rows(self._cell, fold, start, core, meter)):
                return fold, core
            self._raise({fold.causes[row] for row in failing})
            self._folded = None
            del fold, search, core  # The next ones are larger, and need the room.

    def _raise(self, causes: set[int]) -> None:
        """Raise each ray whose fold is near a cell that failed, and the rays that are like it.

        Those would most likely fail for another start, and then the fold would be made again.
        """
        rank, cones = self._cell.rank, self.fan.cones
        kinds = [*zip(self.fan.steps, self._margins, self.thresholds, strict=True)]
        failed = {kinds[n] for c in causes for i, n in enumerate(cones[c >> rank]) if c >> i & 1}
        for n in [n for n, kind in enumerate(kinds) if kind in failed]:
            self.thresholds[n] = int(_GROWTH * self.thresholds[n]) + self._margins[n] // 2 + 1
