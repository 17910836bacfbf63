"""Neighbour searches among periodic positions, by cell lists (the linked-cell method)."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, floor, prod
from operator import add, sub

from tilewalk.core.errors import LimitError
from tilewalk.core.vectors import Vector
from tilewalk.crystals.geometry.lattice import Lattice, wrapped
from tilewalk.crystals.geometry.operators import Operator, image
from tilewalk.crystals.net_data import Point

_MOST_COMPARED = 20_000_000  # Pairs of positions, which take some seconds.
SAME_ATOM = 0.05  # Ångströms along each axis, within which two images of a site are one atom.
_MOST_NEAR = 20_000  # Boxes that are near to one.


class PositionIndex:
    """Finds positions that are equal, modulo the lattice, to within `slack` along each axis."""

    def __init__(self, slack: Sequence[float]) -> None:
        self.every: list[Point] = []
        self._slack = slack
        self._counts = [max(1, int(0.125 / x)) for x in slack]
        self._boxes: dict[Vector, list[int]] = {}

    def add(self, position: Point) -> None:
        """List the position in each box that an equal position could fall in."""
        spans = [
            {floor((x + way) * count + 0.3) % count for way in (-slack, slack)}
            for x, slack, count in zip(position, self._slack, self._counts, strict=True)
        ]
        for box in product(*spans):
            self._boxes.setdefault(box, []).append(len(self.every))
        self.every.append(position)

    def find(self, position: Point) -> tuple[int, Vector] | None:
        """The number of the first equal position, and the shift from that one to this."""
        box = [floor(x * n + 0.3) % n for x, n in zip(position, self._counts, strict=True)]
        for number in self._boxes.get(tuple(box), ()):
            gaps = [*map(sub, position, self.every[number])]
            shift = tuple(map(round, gaps))
            if all(abs(x - k) <= s for x, k, s in zip(gaps, shift, self._slack, strict=True)):
                return number, shift
        return None


def orbit_of(position: Point, operators: list[Operator], lengths: list[float]) -> PositionIndex:
    """A site's distinct images in the unit cell: its crystallographic orbit."""
    copies = PositionIndex([SAME_ATOM / length for length in lengths])
    for operator in operators:
        if not copies.find(copy := wrapped(image(operator, position))[0]):
            copies.add(copy)
    return copies


def close_pairs(
    lattice: Lattice, positions: Sequence[Point], radius: float
) -> Iterator[tuple[int, int, Vector, float]]:
    """Each pair within `radius`, once: their numbers, the second one's cell, and their distance.

    The positions must lie in the first cell. It is cut into boxes, and only near ones are compared.
    """
    counts = [max(1, int(height / radius)) for height in lattice.heights]
    reach = [ceil(radius * n / h) for n, h in zip(counts, lattice.heights, strict=True)]
    boxes: dict[Vector, list[tuple[int, Point]]] = {}
    for number, position in enumerate(positions):
        box = tuple([int(x * count) for x, count in zip(position, counts, strict=True)])
        boxes.setdefault(box, []).append((number, lattice.point(position)))
    crowding = sum([len(each) ** 2 for each in boxes.values()])
    near = prod(2 * k + 1 for k in reach)
    if near > _MOST_NEAR or crowding * near > 2 * _MOST_COMPARED:
        raise LimitError("the sites are too crowded to search; check the cell's lengths and angles")
    moves = [*product(*(range(-k, k + 1) for k in reach))]
    offsets = {shift: lattice.point(shift) for shift in moves}
    for box, own in boxes.items():
        for move in moves[len(moves) // 2 :]:
            shift, there = zip(*map(divmod, map(add, box, move), counts), strict=True)
            if not (others := boxes.get(there)):
                continue
            is_own_box = not any(move)
            for a, point in own:
                here = tuple(map(sub, point, offsets[shift]))
                for b, other in others:
                    if (length := dist(here, other)) <= radius and (a < b or not is_own_box):
                        yield a, b, shift, length
