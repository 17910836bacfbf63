"""The candidates for the canonical basis of a net's lattice.

Lengths are measured in the metric that makes the edge vectors' covariance isotropic. That does not
depend on the cell, so neither does the set of the shortest bases. It has at most 48 members.
"""

from collections.abc import Sequence
from itertools import product

from tilewalk.core.vectors import (
    Matrix,
    Vector,
    cofactors,
    combined,
    det,
    dot,
    identity,
    reduced_basis,
    times,
)


def shortest_bases(edge_vectors: Sequence[Vector]) -> list[Matrix]:
    """The bases whose Gram matrix is least, where each row is read from its diagonal leftwards."""
    columns = [*zip(*edge_vectors, strict=True)]
    metric = cofactors([tuple([dot(u, w) for w in columns]) for u in columns])
    reduced = reduced_basis(identity(len(metric)), lambda u, w: dot(u, times(w, metric)))
    # Every shortest basis lies among the sums and differences of a reduced one.
    short = [times(k, reduced) for k in product((0, 1, -1), repeat=len(metric))][1:]
    duals = {u: times(u, metric) for u in short}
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
