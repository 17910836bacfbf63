"""One question about a garden, solved, with the other counts that shortcuts are compared to."""

from array import array
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilewalk.diagnosis.findings import Check
from tilewalk.garden.lanes import clear_column, clear_row
from tilewalk.garden.law.patch import Patch
from tilewalk.garden.law.series import Term
from tilewalk.garden.quadratic import conditions, extrapolate
from tilewalk.garden.reach import reach_all
from tilewalk.limits import MAX_STEPS, Meter, check_steps
from tilewalk.maps.grids import Garden

Mask = NDArray[np.bool_]
FIT = "three-point fit is exact"
_TABLE_ROWS = 6


class GardenCase:
    def __init__(self, garden: Garden, steps: int, tiled: bool, meter: Meter) -> None:
        self.garden, self.steps, self.tiled, self.meter = garden, check_steps(steps), tiled, meter
        self.question = f"{self.steps} steps, {'tiled' if tiled else 'bounded'}"
        self.side = garden.shape[1]
        self.n, rest = divmod(self.steps, self.side)
        self.samples = range(rest, _TABLE_ROWS * self.side * tiled, self.side)
        near = range(max(0, self.steps - 1), min(self.steps + 1, MAX_STEPS) + 1)
        results = reach_all(garden, [*near, *self.samples], tiled, "auto", meter)
        self.counts = {result.steps: result.plots for result in results}
        self.method = results[0].method
        self.answer = self.counts[self.steps]
        self.table = [self.counts[steps] for steps in self.samples]  # f(0), f(1), ...

    @property
    def fitted(self) -> int:
        return extrapolate(self.table[0], self.table[1], self.table[2], self.n)

    @cached_property
    def plots(self) -> Mask:
        return self.garden._plots()

    @cached_property
    def sealed(self) -> Mask:
        """The plots that no walk reaches, in any copy."""
        if not self.tiled:
            return self.plots & (self.garden.distances() < 0)
        patch = Patch(self.garden, self.meter.fresh())
        patch.flood(array("i", [-1]) * patch.gates, True)
        return np.frombuffer(patch.grid.unseen, np.bool_).reshape(-1, self.side + 1)[1:-1, :-1]

    def manhattan(self, mask: Mask) -> int:
        """The answer if these plots were reached by straight lines, as if no rock were in the way.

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
        return Term(periods, 0, array("q", counts.tolist())).count(self.steps)

    def audit(self) -> list[Check]:
        garden, (rows, cols) = self.garden, self.garden.shape
        square, centred, lanes, steps = (Check(*c) for c in conditions(garden, self.steps))
        edges = [clear_row(garden, r) for r in (0, rows - 1)]
        edges += [clear_column(garden, c) for c in (0, cols - 1)]
        sealed = int(np.count_nonzero(self.sealed))
        surplus = self.manhattan(self.plots & ~self.sealed) - self.answer
        checks = [
            square,
            centred,
            lanes,
            Check("clear border", all(edges), f"edges with rocks: {edges.count(False)} of 4"),
            steps,
            Check("no sealed pockets", not sealed, f"plots that no walk reaches: {sealed}"),
            Check(
                "no detours that matter",
                not surplus,
                f"Manhattan distance counts {surplus} too many"
                if surplus
                else "Manhattan distance gives the same count",
            ),
        ]
        if self.tiled:
            checks.append(Check(FIT, self.fitted == self.answer, f"it gives {self.fitted}"))
        return checks
