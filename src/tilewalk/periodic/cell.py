"""A connected periodic graph in another unit cell, with the check that it is the same graph.

A `CellChange` maps vertex a in the old cell t to vertex images[a] in the new cell s, where
s * basis = scale * t + offsets[a]. `CellGraph` checks that this map is one to one, and that it
takes the edges at each vertex onto the edges at its image. So it is an isomorphism.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, compress
from typing import Any

from tilewalk.core.errors import require
from tilewalk.core.vectors import Coordinates, Matrix, Vector, across, opposite, scaled, times
from tilewalk.periodic.graph import Component, PeriodicGraph


@dataclass
class CellChange:
    scale: int
    basis: Matrix
    images: Sequence[int]
    offsets: Sequence[Vector]


class FlatGraph:
    """The view of a numbered `graph` that the kernels read, in compressed sparse row form.

    The edges at vertex a are numbered from first[a] up to first[a + 1]. Each has a in `tails`, its
    far end in `ends`, and in `slots` the index of its shift among the distinct `shifts`, of which 0
    is the first. The vertices on the `border` have an edge that leaves the cell.
    """

    def __init__(self, graph: PeriodicGraph[int]) -> None:
        self.graph, self.rank, self.size = graph, graph.dimension, len(graph)
        rows, zero = graph.values(), (0,) * graph.dimension
        self.shifts = [zero, *sorted({h for own in rows for _, h in own} - {zero})]
        slot = {h: n for n, h in enumerate(self.shifts)}
        self.first = array("i", [0, *accumulate(map(len, rows))])
        self.tails = array("i", [a for a, own in graph.items() for _ in own])
        self.ends = array("i", [b for own in rows for b, _ in own])
        self.slots = array("i", [slot[h] for own in rows for _, h in own])
        self.border = array("i", sorted({*compress(self.tails, self.slots)}))


class CellGraph(FlatGraph):
    def __init__(self, old: PeriodicGraph[int], change: CellChange) -> None:
        """Raises Rejected unless the change is an isomorphism."""
        super().__init__(_image(old, change))
        self.change = change


def in_own_lattice(component: Component[Any]) -> CellGraph:
    """One of the nets that a component lifts to, in the basis of its own cycles."""
    offsets = [*map(opposite, component.cells)]
    change = CellChange(1, component.basis, range(component.size), offsets)
    return CellGraph(component.graph, change)


def _image(old: PeriodicGraph[int], change: CellChange) -> PeriodicGraph[int]:
    scale, basis, images, offsets = change.scale, change.basis, change.images, change.offsets
    coordinates = Coordinates(basis)
    require(scale > 0 and coordinates.scale, "the new cell is flat")
    cosets = {(images[a], *[x % scale for x in offsets[a]]) for a in old}
    require(len(cosets) == len(old), "two vertices have one image")

    @cache
    def new_shift(near: Vector, shift: Vector, far: Vector) -> Vector:
        gap = across(near, scaled(scale, shift), far)
        found = tuple([x // coordinates.scale for x in coordinates.scaled(gap)])
        require(times(found, basis) == gap if basis else not any(gap), "an edge has no image")
        return found

    new: dict[int, list[tuple[int, Vector]]] = {}
    for image, near, ends in zip(images, offsets, old.values(), strict=True):
        own = sorted([(images[b], new_shift(near, h, offsets[b])) for b, h in ends])
        require(new.setdefault(image, own) == own, "two copies of a vertex differ")
    return PeriodicGraph({image: new[image] for image in range(len(new))}, len(basis))
