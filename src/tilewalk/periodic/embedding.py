"""The barycentric placement, and the metric in which every automorphism is an isometry.

That is the standard realisation of Kotani and Sunada (2001). It is approximate here, so it only
suggests automorphisms and cells, which are then checked. A net with no coordinates is drawn by it
too.
"""

from collections.abc import Sequence
from itertools import product
from operator import mul

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Matrix, Vector, cofactors, identity
from tilewalk.periodic.cell import FlatGraph
from tilewalk.periodic.placement import barycentric

UNIT = 1 << 40  # The fixed-point scale of fractional coordinates.
_PRECISION = 1 << 20  # The inverse of the relative tolerance for two lengths to count as equal.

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
    """Each vertex's fractional coordinates, and each edge's vector, in the order of `edges`."""

    def __init__(self, edges: FlatGraph, meter: Meter) -> None:
        self.positions: Columns = []
        self.vectors: Columns = []
        for shifts in zip(*edges.shifts, strict=True):
            axis = [round(x * UNIT) for x in barycentric(edges, shifts, meter)]
            each = zip(edges.tails, edges.ends, edges.slots, strict=True)
            self.positions.append(axis)
            self.vectors.append([axis[b] - axis[a] + UNIT * shifts[slot] for a, b, slot in each])
        covariance = [tuple([sum(map(mul, u, w)) for w in self.vectors]) for u in self.vectors]
        metric = cofactors(covariance)
        largest = max((max(row) for row in metric), default=0) or 1
        self._metric = [[x / largest for x in row] for row in metric]

    def product(self, u: Sequence[int], w: Sequence[int]) -> float:
        return float(sum(map(mul, u, [sum(map(mul, row, w)) for row in self._metric])))

    def rotations(self) -> list[Matrix]:
        """The lattice's point group (its holohedry), as matrices. The basis must be reduced."""
        axes = identity(len(self._metric))
        short = {u: self.product(u, u) for u in product((0, 1, -1), repeat=len(axes))}
        found: list[Matrix] = [()]
        for axis, wanted in zip(axes, self._metric, strict=True):
            slack = short[axis] / _PRECISION
            images: list[Vector] = [u for u in short if abs(short[u] - short[axis]) < slack]
            found = [
                (*rows, u)
                for rows in found
                for u in images
                if all(abs(self.product(u, w) - wanted[k]) < slack for k, w in enumerate(rows))
            ]
        return found
