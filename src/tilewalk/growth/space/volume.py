"""The exact volume of a polytope that is cut into simplices."""

from __future__ import annotations

from fractions import Fraction
from math import factorial, prod

from tilewalk.growth.space.vectors import Vector, det

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def volume_of(simplices: Iterable[tuple[Vector, ...]]) -> Fraction:
    """Each has the origin as one more corner. A corner u/p is given as u and then p.

    >>> volume_of([((1, 0, 2), (0, 1, 3))])
    Fraction(1, 12)
    """
    sizes: dict[int, int] = {}
    for corners in simplices:
        below = prod([corner[-1] for corner in corners]) * factorial(len(corners))
        sizes[below] = sizes.get(below, 0) + abs(det([corner[:-1] for corner in corners]))
    return sum([Fraction(size, below) for below, size in sizes.items()], Fraction())
