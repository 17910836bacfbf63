"""The few bases of a net's lattice that the net itself singles out.

Lengths are measured so that the moves are spread alike in all directions. That does not depend on
the cell, so neither does the set of the shortest bases. It has at most 48 members.
"""

from collections.abc import Sequence
from itertools import permutations, product

from tilewalk.periodic.vectors import Matrix, Vector, cofactors, combined, det, dot, identity, times


def shortest_bases(moves: Sequence[Vector]) -> list[Matrix]:
    """The bases whose Gram matrix is least, where each row is read from its diagonal leftwards."""
    columns = [*zip(*moves, strict=True)]
    metric = cofactors([tuple([dot(u, w) for w in columns]) for u in columns])
    duals = {u: times(u, metric) for u in _short_vectors(metric)}
    found: list[Matrix] = [()]
    for _ in metric:
        longer = []
        for length in sorted({dot(u, dual) for u, dual in duals.items()}):
            vectors = [u for u, dual in duals.items() if dot(u, dual) == length]
            if longer := [(*rows, u) for rows in found for u in vectors if _extends(rows, u)]:
                break
        angles = [[dot(duals[rows[-1]], w) for w in rows] for rows in longer]
        least = min(angles)
        found = [rows for rows, own in zip(longer, angles, strict=True) if own == least]
    return found


def _extends(rows: Matrix, u: Vector) -> bool:
    """Up to three dimensions, the shortest independent vectors of a lattice are a basis."""
    if len(rows) + 1 == len(u):
        return abs(det((*rows, u))) == 1
    return all(u != w and any(combined(1, u, 1, w)) for w in rows)


def _short_vectors(metric: Matrix) -> list[Vector]:
    """The sums and differences of a reduced basis, among which all the shortest bases lie."""
    rows, before = [*identity(len(metric))], None
    signs = [*product((0, 1, -1), repeat=len(metric))][1:]

    def length(u: Vector) -> int:
        return dot(u, times(u, metric))

    while rows != before:
        before = [*rows]
        for i, j in permutations(range(len(rows)), 2):
            along, whole = dot(rows[i], times(rows[j], metric)), length(rows[j])
            if 2 * abs(along) > whole:
                rows[i] = combined(1, rows[i], -((2 * along + whole) // (2 * whole)), rows[j])
        for i in range(len(rows)):
            sums = [times(k, rows) for k in signs if k[i] == 1 and 0 not in k]
            rows[i] = min([rows[i], *sums], key=length)
    return [times(k, rows) for k in signs]
