"""A graph's vertices at their balanced places, and the lengths in which all directions are alike.

Every symmetry of the graph is a rigid motion of this picture, which is how symmetries are found.
A net that has no coordinates is drawn at these places too.
"""

from collections.abc import Sequence
from itertools import product
from operator import mul

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Edges
from tilewalk.periodic.placement import balanced
from tilewalk.periodic.vectors import Matrix, Vector, cofactors, combined, identity, times

UNIT = 1 << 40  # Places are held as whole numbers of this part of a cell.
_ALIKE = 1 << 20  # Two lengths are taken for equal if they differ by less than one part in this.

Columns = list[list[int]]  # Many vectors, as one list for each axis. That is far quicker to sum.


def transformed(columns: Columns, matrix: Sequence[Vector]) -> Columns:
    """Each of the vectors times the matrix."""
    found = []
    for factors in zip(*matrix, strict=True):
        total = [0] * len(columns[0])
        for factor, column in zip(factors, columns, strict=True):
            total = (
                [t + factor * x for t, x in zip(total, column, strict=True)] if factor else total
            )
        found.append(total)
    return found


class Embedding:
    """`places` has the place of each vertex, and `moves` has the vector of each edge."""

    def __init__(self, edges: Edges, meter: Meter) -> None:
        self.places: Columns = []
        self.moves: Columns = []
        for shifts in zip(*edges.shifts, strict=True):
            axis = [round(x * UNIT) for x in balanced(edges, shifts, meter)]
            each = zip(edges.tails, edges.ends, edges.slots, strict=True)
            self.places.append(axis)
            self.moves.append([axis[b] - axis[a] + UNIT * shifts[slot] for a, b, slot in each])
        spread = [tuple([sum(map(mul, u, w)) for w in self.moves]) for u in self.moves]
        metric = cofactors(spread)
        largest = max((max(row) for row in metric), default=0) or 1
        self._metric = [[x / largest for x in row] for row in metric]

    def product(self, u: Sequence[int], w: Sequence[int]) -> float:
        return float(sum(map(mul, u, [sum(map(mul, row, w)) for row in self._metric])))

    def reduced(self, basis: Matrix) -> Matrix:
        """A basis of the same lattice, with rows that are as short as they can be."""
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
        """The matrices that keep all lengths and map the lattice to itself. It must be reduced."""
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
