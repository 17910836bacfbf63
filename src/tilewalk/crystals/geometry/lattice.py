"""A unit cell. A *position* has fractional coordinates, and a *point* has Cartesian ones."""

from collections.abc import Iterable, Sequence
from math import cos, dist, floor, hypot, isfinite, radians, sin, sqrt
from operator import add, mul

from tilewalk.core.errors import MapError
from tilewalk.core.vectors import Vector, cross
from tilewalk.crystals.net_data import Point

FARTHEST = 1000  # No position lies more cells away than this.


class Lattice:
    """`sides` are its two or three basis vectors, and `heights` the spacings of its faces."""

    def __init__(self, sides: Iterable[Iterable[float]]) -> None:
        self.sides: tuple[Point, ...] = tuple(tuple(map(float, side)) for side in sides)
        self._columns = [*zip(*self.sides, strict=True)]
        if len(self.sides) == 2:
            (a, b), (c, d) = self.sides
            self.volume, faces = abs(a * d - b * c), [hypot(c, d), hypot(a, b)]
        else:
            self._normals = [cross(self.sides[k - 2], self.sides[k - 1]) for k in range(3)]
            self._determinant = sum(map(mul, self._normals[0], self.sides[0]))
            self.volume, faces = abs(self._determinant), [hypot(*x) for x in self._normals]
        if not all(isfinite(face) and face > 0 for face in [*faces, self.volume]):
            raise MapError("the cell's sides enclose no volume")
        self.heights = [self.volume / face for face in faces]

    @classmethod
    def of(cls, lengths: Sequence[float], angles: Sequence[float]) -> "Lattice":
        """The angles are in degrees: one in the plane, and alpha, beta and gamma in space."""
        if all(0 < x < 1e6 for x in lengths) and all(1 < angle < 179 for angle in angles):
            a, b, gamma = *lengths[:2], radians(angles[-1])
            flat = [(a, 0.0), (b * cos(gamma), b * sin(gamma))]
            if len(lengths) == 2:
                return cls(flat)
            x = cos(radians(angles[1]))
            y = (cos(radians(angles[0])) - x * cos(gamma)) / sin(gamma)
            if x * x + y * y < 0.9999:
                third = [lengths[2] * k for k in (x, y, sqrt(1 - x * x - y * y))]
                return cls([*((*side, 0.0) for side in flat), third])
        numbers = [", ".join(f"{x:g}" for x in each) for each in (lengths, angles)]
        raise MapError("no cell has the lengths {} and the angles {}".format(*numbers))

    def point(self, position: Sequence[float]) -> Point:
        return tuple([sum(map(mul, position, column)) for column in self._columns])

    def position(self, point: Sequence[float]) -> Point:
        """The inverse of `point`, in space."""
        return tuple([sum(map(mul, normal, point)) / self._determinant for normal in self._normals])

    def distance(self, one: Point, other: Point, shift: Vector = (0, 0, 0)) -> float:
        """The `other` position lies in the cell `shift`."""
        return dist(self.point(one), self.point([*map(add, other, shift)]))


def wrapped(position: Sequence[float]) -> tuple[Point, Vector]:
    """The same position in the first cell, and the cell that it was in."""
    cell = tuple([floor(x + 1e-9) for x in position])
    return tuple([max(0.0, x - k) for x, k in zip(position, cell, strict=True)]), cell
