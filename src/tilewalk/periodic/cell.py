"""One connected periodic graph, in a cell of our own choice, and the proof that it is the user's.

A `Tidying` says that the user's vertex a, in the user's cell t, is our vertex images[a] in our cell
s, where s * basis = scale * t + offsets[a]. Our edges are the images of theirs. That map is one to
one, and it takes the edges at each vertex onto the edges at its image. So it keeps every distance.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, compress

from tilewalk.core.errors import require
from tilewalk.periodic.vectors import Coordinates, Matrix, Vector, across, opposite, scaled, times

Steps = list[list[tuple[int, Vector]]]  # For each vertex, its neighbours and the shifts to them.


@dataclass
class Tidying:
    scale: int
    basis: Matrix
    images: Sequence[int]
    offsets: Sequence[Vector]


class Edges:
    """A graph's `steps` as the flat arrays that kernels read. `shifts` has each shift, 0 first.

    The edges at vertex a are numbered from first[a] up to first[a + 1]. Each has a in `tails`, its
    far end in `ends`, and the index of its shift in `slots`. The vertices on the `border` have an
    edge that leaves the cell.
    """

    def __init__(self, steps: Steps, rank: int) -> None:
        self.steps, self.rank, self.size = steps, rank, len(steps)
        self.shifts = [(0,) * rank, *sorted({h for own in steps for _, h in own} - {(0,) * rank})]
        slot = {h: n for n, h in enumerate(self.shifts)}
        self.first = array("i", [0, *accumulate(map(len, steps))])
        self.tails = array("i", [a for a, own in enumerate(steps) for _ in own])
        self.ends = array("i", [b for own in steps for b, _ in own])
        self.slots = array("i", [slot[h] for own in steps for _, h in own])
        self.border = array("i", sorted({*compress(self.tails, self.slots)}))


class Cell(Edges):
    def __init__(self, given: Steps, tidying: Tidying) -> None:
        """Raises Rejected unless the tidying is as this module describes."""
        super().__init__(_images(given, tidying), len(tidying.basis))
        self.tidying = tidying


def plain_cell(given: Steps, basis: Matrix, homes: Sequence[Vector]) -> Cell:
    """`given` is connected, with vertex a in cell homes[a], and `basis` spans its cycles."""
    return Cell(given, Tidying(1, basis, range(len(given)), [*map(opposite, homes)]))


def _images(given: Steps, tidying: Tidying) -> Steps:
    scale, basis, images, offsets = tidying.scale, tidying.basis, tidying.images, tidying.offsets
    coordinates = Coordinates(basis)
    require(scale > 0 and coordinates.scale, "the new cell is flat")
    places = {(images[a], *[x % scale for x in offsets[a]]) for a in range(len(given))}
    require(len(places) == len(given), "two vertices have one image")

    @cache
    def new_shift(near: Vector, shift: Vector, far: Vector) -> Vector:
        move = across(near, scaled(scale, shift), far)
        found = tuple([x // coordinates.scale for x in coordinates.scaled(move)])
        require(times(found, basis) == move if basis else not any(move), "an edge has no image")
        return found

    steps: dict[int, list[tuple[int, Vector]]] = {}
    for image, near, around in zip(images, offsets, given, strict=True):
        own = sorted([(images[b], new_shift(near, h, offsets[b])) for b, h in around])
        require(steps.setdefault(image, own) == own, "two copies of a vertex differ")
    return [steps[image] for image in range(len(steps))]
