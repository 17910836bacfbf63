"""Exact linear algebra on small integer vectors. A matrix is its rows."""

from collections.abc import Iterable, Sequence
from math import gcd
from operator import mul
from typing import TypeVar

Number = TypeVar("Number", int, float)

Vector = tuple[int, ...]
Matrix = tuple[Vector, ...]


def dot(u: Sequence[int], w: Sequence[int]) -> int:
    return sum(map(mul, u, w))


def times(u: Sequence[int], rows: Sequence[Vector]) -> Vector:
    """The sum of u[i] * rows[i]."""
    return tuple([sum(map(mul, u, column)) for column in zip(*rows, strict=True)])


def combined(a: int, u: Sequence[int], b: int, w: Sequence[int]) -> Vector:
    return tuple([a * x + b * y for x, y in zip(u, w, strict=True)])


def scaled(factor: int, u: Sequence[int]) -> Vector:
    return tuple([factor * x for x in u])


def opposite(u: Sequence[int]) -> Vector:
    return tuple([-x for x in u])


def across(near: Vector, shift: Vector, far: Vector) -> Vector:
    """The vector from a place in one cell to a place in the cell that is this shift away."""
    return tuple([x + there - here for here, x, there in zip(near, shift, far, strict=True)])


def primitive(u: Sequence[int]) -> Vector:
    """The shortest integer vector in the same direction."""
    common = gcd(*u) or 1
    return tuple([x // common for x in u])


def identity(size: int) -> Matrix:
    return tuple(tuple([int(i == j) for j in range(size)]) for i in range(size))


def cross(u: Sequence[Number], w: Sequence[Number]) -> tuple[Number, ...]:
    return u[1] * w[2] - u[2] * w[1], u[2] * w[0] - u[0] * w[2], u[0] * w[1] - u[1] * w[0]


def cofactors(rows: Sequence[Vector]) -> Matrix:
    """Row i of the result has the determinant as its product with rows[i], and 0 with the others.

    >>> cofactors([(2, 1), (0, 3)])
    ((3, 0), (-1, 2))
    """
    if len(rows) == 3:
        u, v, w = rows
        return cross(v, w), cross(w, u), cross(u, v)
    places = range(len(rows))
    minors = ([row for k, row in enumerate(rows) if k != i] for i in places)
    return tuple(
        tuple([(-1) ** (i + j) * det([row[:j] + row[j + 1 :] for row in minor]) for j in places])
        for i, minor in enumerate(minors)
    )


def det(rows: Sequence[Vector]) -> int:
    if len(rows) < 2:
        return rows[0][0] if rows else 1
    return dot(rows[0], cofactors(rows)[0])


def lattice_basis(vectors: Iterable[Vector]) -> Matrix:
    """A basis of the lattice that these span, in which each row starts further right than the last.

    Each row's first number that is not 0 is positive. Equal lattices get equal bases.

    >>> lattice_basis([(2, 0), (0, 2), (1, 1)])
    ((1, 1), (0, 2))
    """
    rows: dict[int, Vector] = {}  # By their first column that is not 0.
    for u in vectors:
        for column in range(len(u)):
            if u[column]:
                row = rows.get(column, (0,) * len(u))
                while u[column]:  # Euclid's algorithm, on whole rows.
                    row, u = u, combined(1, row, -(row[column] // u[column]), u)
                rows[column] = row if row[column] > 0 else opposite(row)
    for column in sorted(rows):
        for above in (other for other in rows if other < column):
            surplus = rows[above][column] // rows[column][column]
            rows[above] = combined(1, rows[above], -surplus, rows[column])
    return tuple(rows[column] for column in sorted(rows))


class Coordinates:
    """Writes vectors in a basis, which may have fewer rows than they have numbers."""

    def __init__(self, basis: Sequence[Vector]) -> None:
        gram = [tuple([dot(u, w) for w in basis]) for u in basis]
        self.scale = det(gram)  # It is 0 exactly if the rows are dependent.
        self._duals = [times(row, basis) for row in cofactors(gram)]

    def scaled(self, u: Vector) -> Vector:
        """`scale` times the coordinates of a vector that the basis spans."""
        return tuple([dot(dual, u) for dual in self._duals])

    def least_multiple(self, u: Vector) -> int:
        """How many times such a vector must be taken to have whole coordinates."""
        return self.scale // gcd(self.scale, *self.scaled(u))
