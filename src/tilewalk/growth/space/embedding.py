"""A cell's vertices at their balanced places, and the lengths in which all directions are alike.

Every symmetry of the graph is a rigid motion of this picture, which is how they are found.
"""

from __future__ import annotations

from array import array
from itertools import product
from operator import mul

from tilewalk.growth.space.placement import balanced
from tilewalk.growth.space.vectors import (
    Matrix,
    Vector,
    across,
    cofactors,
    combined,
    identity,
    times,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell

UNIT = 1 << 40  # Places are held as whole numbers of this part of a cell.
_ALIKE = 1 << 20  # Two lengths are taken for equal if they differ by less than one part in this.


class Embedding:
    """`moves` has the vector of each of the cell's `steps`."""

    def __init__(self, cell: Cell, meter: Meter) -> None:
        pulls = [[sum(h[k] for _, h in steps) for steps in cell.steps] for k in range(cell.rank)]
        axes = [balanced(cell.first, cell.ends, array("d", each), meter) for each in pulls]
        self.places = [tuple([round(axis[a] * UNIT) for axis in axes]) for a in range(cell.size)]
        long = {h: combined(UNIT, h, 0, h) for h in cell.shifts}
        self.moves = [
            [across(here, long[h], self.places[b]) for b, h in steps]
            for here, steps in zip(self.places, cell.steps, strict=True)
        ]
        columns = [*zip(*(move for moves in self.moves for move in moves), strict=True)]
        spread = [tuple([sum(map(mul, u, w)) for w in columns]) for u in columns]
        metric = cofactors(spread)
        largest = max((max(row) for row in metric), default=1)
        self._metric = [[x / largest for x in row] for row in metric]

    def product(self, u: Sequence[int], w: Sequence[int]) -> float:
        return float(sum(map(mul, u, [sum(map(mul, row, w)) for row in self._metric])))

    def reduced(self, basis: Matrix) -> Matrix:
        """A basis of the same lattice, as short as can be."""
        rows = [*basis]
        small = [*product((0, 1, -1), repeat=len(rows))]
        while True:
            before = [*rows]
            for i, j in product(range(len(rows)), repeat=2):
                ratio = self.product(rows[i], rows[j]) / self.product(rows[j], rows[j])
                if i != j and abs(ratio) > 0.501:
                    rows[i] = combined(1, rows[i], -round(ratio), rows[j])
            for i in range(len(rows) if len(rows) > 2 else 0):
                for other in [times(k, rows) for k in small if k[i] == 1 and 0 not in k]:
                    if self.product(other, other) < 0.999 * self.product(rows[i], rows[i]):
                        rows[i] = other
            if rows == before:
                return tuple(rows)

    def rotations(self) -> list[Matrix]:
        """The matrices that keep all lengths, and map the lattice to itself if it is reduced."""
        axes = identity(len(self._metric))
        short = {u: self.product(u, u) for u in product((0, 1, -1), repeat=len(axes))}
        found: list[Matrix] = [()]
        for axis, wanted in zip(axes, self._metric, strict=True):
            slack = short[axis] / _ALIKE
            images: list[Vector] = [u for u in short if abs(short[u] - short[axis]) < slack]
            found = [
                (*rows, u)
                for rows in found
                for u in images
                if all(abs(self.product(u, w) - wanted[k]) < slack for k, w in enumerate(rows))
            ]
        return found
