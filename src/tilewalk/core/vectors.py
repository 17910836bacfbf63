"""Exact linear algebra on small integer vectors. A matrix is its rows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import permutations, product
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
    """The vector from `near` in the cell at the origin to `far` in the cell `shift`."""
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
    indexes = range(len(rows))
    minors = ([row for k, row in enumerate(rows) if k != i] for i in indexes)
    return tuple(
        tuple([(-1) ** (i + j) * det([row[:j] + row[j + 1 :] for row in minor]) for j in indexes])
        for i, minor in enumerate(minors)
    )


def det(rows: Sequence[Vector]) -> int:
    if len(rows) < 2:
        return rows[0][0] if rows else 1
    return dot(rows[0], cofactors(rows)[0])


def inverse(rows: Matrix) -> Matrix:
    """Their determinant must be 1 or -1."""
    return tuple([scaled(det(rows), row) for row in zip(*cofactors(rows), strict=True)])


def lattice_basis(vectors: Iterable[Vector]) -> Matrix:
    """The Hermite normal form of the lattice that these span, so equal lattices get equal bases.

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


def remainder(u: Vector, basis: Matrix) -> Vector:
    """The same for all vectors that differ by this lattice, which is in Hermite normal form.

    >>> remainder((3, 8), ((1, 1), (0, 2)))
    (0, 1)
    """
    for row in basis:
        column = next(k for k, x in enumerate(row) if x)
        u = combined(1, u, -(u[column] // row[column]), row)
    return u


def reduced_basis(
    basis: Matrix, inner: Callable[[Vector, Vector], float], tolerance: float = 0
) -> Matrix:
    """A Minkowski-reduced basis of the same lattice, in at most three dimensions (Semaev, 2001).

    It is exact if the `inner` product is an integer. With floats, a row changes only if it gains
    more than the relative `tolerance`, so that rounding does not decide between equal lengths.

    >>> reduced_basis(((1, 0), (7, 1)), dot)
    ((1, 0), (0, 1))
    """
    rows, before = [*basis], None
    signs = [*product((1, -1), repeat=3)] if len(rows) == 3 else []
    while rows != before:
        before = [*rows]
        for i, j in permutations(range(len(rows)), 2):
            along, whole = inner(rows[i], rows[j]), inner(rows[j], rows[j])
            if 2 * abs(along) > (1 + 2 * tolerance) * whole:
                rows[i] = combined(1, rows[i], -int((2 * along + whole) // (2 * whole)), rows[j])
        for i in range(len(rows)):
            for other in [times(k, rows) for k in signs if k[i] == 1]:
                if inner(other, other) < (1 - tolerance) * inner(rows[i], rows[i]):
                    rows[i] = other
    return tuple(rows)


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
