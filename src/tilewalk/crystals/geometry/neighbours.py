"""Find what is near a place, among places that repeat from cell to cell."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, dist, floor, prod
from operator import add, sub

from tilewalk.core.errors import LimitError
from tilewalk.core.vectors import Vector
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.net_data import Point

_MOST_COMPARED = 20_000_000  # Pairs of places, which take some seconds.
_MOST_NEAR = 20_000  # Boxes that are near to one.


class Places:
    """Places that count as the same if they differ by at most `slack` along each side."""

    def __init__(self, slack: Sequence[float]) -> None:
        self.every: list[Point] = []
        self._slack = slack
        self._counts = [max(1, int(0.125 / x)) for x in slack]
        self._boxes: dict[Vector, list[int]] = {}

    def add(self, place: Point) -> None:
        """List the place in each box that an equal place could fall in."""
        spans = [
            {floor((x + way) * count + 0.3) % count for way in (-slack, slack)}
            for x, slack, count in zip(place, self._slack, self._counts, strict=True)
        ]
        for box in product(*spans):
            self._boxes.setdefault(box, []).append(len(self.every))
        self.every.append(place)

    def find(self, place: Point) -> tuple[int, Vector] | None:
        """The number of the first place that is like this one, and the cell in which it is."""
        box = [floor(x * n + 0.3) % n for x, n in zip(place, self._counts, strict=True)]
        for number in self._boxes.get(tuple(box), ()):
            gaps = [*map(sub, place, self.every[number])]
            shift = tuple(map(round, gaps))
            if all(abs(x - k) <= s for x, k, s in zip(gaps, shift, self._slack, strict=True)):
                return number, shift
        return None


def close_pairs(
    lattice: Lattice, places: Sequence[Point], radius: float
) -> Iterator[tuple[int, int, Vector, float]]:
    """Each pair within `radius`, once: their numbers, the second one's cell, and their distance.

    The places must lie in the first cell. It is cut into boxes, and only near ones are compared.
    """
    counts = [max(1, int(height / radius)) for height in lattice.heights]
    reach = [ceil(radius * n / h) for n, h in zip(counts, lattice.heights, strict=True)]
    boxes: dict[Vector, list[tuple[int, Point]]] = {}
    for number, place in enumerate(places):
        box = tuple([int(x * count) for x, count in zip(place, counts, strict=True)])
        boxes.setdefault(box, []).append((number, lattice.point(place)))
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
