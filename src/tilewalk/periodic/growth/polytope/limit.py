"""The growth polytope (Fritz, 2013): the limit shape of the vertices within n steps.

A cycle that moves u cells in p steps has velocity u/p, and the polytope is the hull of those. Start
from a hull that is too small. A cycle beyond a facet enlarges it, and with none the facet is
settled.
"""

from collections.abc import Collection
from fractions import Fraction
from math import factorial, prod

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Matrix, Vector, det, dot, opposite, primitive, times
from tilewalk.periodic.cell import CellGraph
from tilewalk.periodic.growth.polytope.cycles import Digraph
from tilewalk.periodic.growth.polytope.hull import Hull


class Polytope:
    """Each point of `hull` is u and then p. `matrices` are the automorphisms of the polytope."""

    def __init__(self, cell: CellGraph, matrices: Collection[Matrix], meter: Meter) -> None:
        """`matrices` are a group of the cell's checked automorphisms."""
        self.rank, sums = cell.rank, [(*h, 1) for h in cell.shifts]
        self.graph = Digraph(cell.size, cell.tails, cell.ends, cell.slots, sums)
        # Every walk can be taken backwards, so the polytope is its own mirror image in the origin.
        mirrored = [tuple(map(opposite, each)) for each in matrices]
        self.matrices = sorted({*matrices, *mirrored})
        self.hull = Hull(self.rank + 1, [sums[0]])
        settled = set[Vector]() if self.rank else {*self.hull.bounds()}
        while bound := next((b for b in self.hull.bounds() if b not in settled), None):
            meter.report("finding the limit polytope", len(settled))
            if corner := self._farthest(bound, meter):
                for u in sorted({times(corner[:-1], matrix) for matrix in self.matrices}):
                    self.hull.add((*u, corner[-1]))
            else:
                settled |= {(*[dot(row, bound) for row in m], bound[-1]) for m in self.matrices}

    def _farthest(self, bound: Vector, meter: Meter) -> Vector | None:
        """The sum of a cycle that lies as far beyond this bound as any does, if one does."""
        farthest = None
        while cycle := self.graph.find_negative_cycle(bound):
            meter.expect("finding the limit polytope", 0)
            farthest = cycle
            normal = [x * farthest[-1] for x in bound[:-1]]
            bound = primitive([*normal, -dot(bound[:-1], farthest)])
        return farthest

    def volume(self) -> Fraction:
        """The volume in cells. Each simplex of a facet spans a solid one with the origin."""
        sizes: dict[int, int] = {}  # Numerators, by their denominator.
        for facet in self.hull.facets.values() if self.rank else ():
            for corners in self.hull.simplices(facet):
                below = prod([corner[-1] for corner in corners]) * factorial(self.rank)
                sizes[below] = sizes.get(below, 0) + abs(det([corner[:-1] for corner in corners]))
        return sum([Fraction(size, below) for below, size in sizes.items()], Fraction(not sizes))
