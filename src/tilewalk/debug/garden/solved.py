"""One question about a garden, solved, with the other counts that shortcuts are compared to."""

from array import array
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.limits import MAX_STEPS, check_steps
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.copies import Copies, Kind, by_distance, is_puzzle_style
from tilewalk.output.text import counted
from tilewalk.puzzles.garden.engine.patches.grid import GardenPatch
from tilewalk.puzzles.garden.engine.series import Term
from tilewalk.puzzles.garden.quadratic import extrapolate
from tilewalk.puzzles.garden.walks import Reach, Walks
from tilewalk.puzzles.maps.grids import Garden

Mask = NDArray[np.bool_]
_TABLE_ROWS = 6


def label_of(steps: int, tiled: bool) -> str:
    where = "the endlessly repeated map" if tiled else "the map alone"
    return f"part {2 if tiled else 1} ({counted(steps, 'step')} on {where})"


class GardenCase:
    def __init__(self, garden: Garden, steps: int, tiled: bool, meter: Meter) -> None:
        self.garden, self.steps, self.tiled, self.meter = garden, check_steps(steps), tiled, meter
        self.walks = Walks(garden, tiled, meter)
        self.question = f"{self.steps} steps, {'tiled' if tiled else 'bounded'}"
        self.label = label_of(self.steps, tiled)
        self.side = garden.shape[1]
        self.n, rest = divmod(self.steps, self.side)
        self.memo: dict[object, Any] = {}  # What the replays of mistakes share.
        self.samples = range(rest, _TABLE_ROWS * self.side if tiled else 0, self.side)

    @cached_property
    def _results(self) -> list[Reach]:
        around = (steps + k for steps in (self.steps, *self.samples) for k in range(-2, 2))
        return self.walks.reach([steps for steps in around if 0 <= steps <= MAX_STEPS])

    @cached_property
    def counts(self) -> dict[int, int]:
        """By steps: those asked and the samples, and a few on either side of each."""
        return {result.steps: result.plots for result in self._results}

    @property
    def method(self) -> str:
        return self._results[0].method

    @property
    def answer(self) -> int:
        return self.counts[self.steps]

    @property
    def table(self) -> list[int]:
        """f(0), f(1) and so on."""
        return [self.counts[steps] for steps in self.samples]

    @property
    def fitted(self) -> int:
        return extrapolate(self.table[0], self.table[1], self.table[2], self.n)

    @cached_property
    def plots(self) -> Mask:
        return self.garden.plots()

    @cached_property
    def sealed(self) -> Mask:
        """The plots that no walk reaches, in any copy."""
        if not self.tiled:
            return self.plots & (self.garden.distances() < 0)
        patch = GardenPatch(self.garden, self.meter.fresh())
        patch.flood(array("i", [-1]) * patch.gates, True)
        return np.frombuffer(patch.grid.unseen, np.bool_).reshape(-1, self.side + 1)[1:-1, :-1]

    @cached_property
    def copies(self) -> Copies | None:
        if not self.tiled or not is_puzzle_style(self.garden, self.steps):
            return None
        return Copies(self.side, lambda at: by_distance(self.garden.started_at(at).distances()))

    @cached_property
    def kinds(self) -> list[Kind]:
        """The kinds of copy, if they add up to the answer."""
        kinds = self.copies.kinds(self.n) if self.copies else []
        return kinds if sum(kind.plots * kind.number for kind in kinds) == self.answer else []

    @cached_property
    def delayed(self) -> int:
        """How many more plots would count if each were its Manhattan distance from S."""
        return self.manhattan(self.plots & ~self.sealed)(self.steps) - self.answer

    def count(self, steps: int) -> int:
        """The true count at any steps; 0 before the start."""
        if steps >= 0 and steps not in self.counts:
            self.counts[steps] = self.walks.reach([steps])[0].plots
        return self.counts.get(steps, 0)

    def manhattan(self, mask: Mask) -> Callable[[int], int]:
        """The count by steps if these plots were reached by straight lines, through rocks.

        Along an axis of length s, the copies of a plot at offset d lie d + s*i ahead and
        s - d + s*i behind. So the tiled count is one term of a growth law's series.
        """
        (rows, cols), (row, col) = self.garden.shape, self.garden.start
        down, across = np.arange(rows) - row, np.arange(cols) - col
        downs = [down % rows, rows - down % rows] if self.tiled else [abs(down)]
        acrosses = [across % cols, cols - across % cols] if self.tiled else [abs(across)]
        counts = np.zeros(rows + cols + 1, np.int64)
        for first in range(0, rows, band := max(1, 2**20 // cols)):
            r, c = np.nonzero(mask[first : first + band])
            for down in downs:
                for across in acrosses:
                    counts += np.bincount(down[first + r] + across[c], minlength=len(counts))
        periods = (rows, cols) if self.tiled else ()
        return Term.of_counts(periods, counts.tolist()).count
