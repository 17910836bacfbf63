"""The exact barycentric placement, by numeric-symbolic iterative refinement (Wan, 2006).

Each round solves for the exact residual in floats, which gives a few more bits. Continued fractions
then guess the denominator, and the guess is kept only if it solves the equations in integers.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Vector
from tilewalk.periodic.cell import FlatGraph
from tilewalk.periodic.placement import solve_laplacian

_BITS_A_ROUND = 30
_SLACK = 1 << 10  # The error allowed for, in units of the last bit.
_MAX_BITS = 1 << 28  # The limit on precision, times the number of directed edges.


def exact_positions(edges: FlatGraph, meter: Meter) -> tuple[list[Vector], int]:
    """Each vertex's position as integers, and their common denominator. The first is at 0."""
    adjacent = [[b for b, _ in own] for own in edges.graph.values()]
    axes: list[tuple[list[int], int]] = []
    unit = 1
    for axis in range(edges.rank):
        shift_sums = [sum([shift[axis] for _, shift in own]) for own in edges.graph.values()]
        axes.append(_solve_axis(edges, adjacent, shift_sums, unit, meter))
        unit = axes[-1][1]
    columns = [[x * (unit // own) for x in column] for column, own in axes]
    return [*zip(*columns, strict=True)] or [()] * edges.size, unit


def _laplacian(adjacent: list[list[int]], positions: Sequence[int]) -> list[int]:
    """The graph's Laplacian matrix, times this vector."""
    at = positions.__getitem__
    return [len(own) * x - sum(map(at, own)) for x, own in zip(positions, adjacent, strict=True)]


def _solve_axis(
    edges: FlatGraph, adjacent: list[list[int]], shift_sums: list[int], unit: int, meter: Meter
) -> tuple[list[int], int]:
    """The coordinates along one axis, and their denominator, which is a multiple of `unit`."""
    positions, residual, next_guess = [0] * edges.size, shift_sums, 0
    for bits in range(_BITS_A_ROUND, _MAX_BITS // len(edges.ends), _BITS_A_ROUND):
        meter.report("placing the vertices", bits)
        meter.hold("the exact places", bits * len(edges.ends))
        largest = max(map(abs, residual)) or 1
        rough = solve_laplacian(edges, [x / largest for x in residual], meter)
        more = [round((x - rough[0]) * (largest << _BITS_A_ROUND)) for x in rough]
        positions = [(x << _BITS_A_ROUND) + y for x, y in zip(positions, more, strict=True)]
        if bits >= next_guess and (found := _denominator(positions, bits, unit)):
            exact = [(x * found + (1 << bits - 1)) >> bits for x in positions]
            if _laplacian(adjacent, exact) == [found * x for x in shift_sums]:
                return exact, found
        next_guess = bits * 5 // 4 if bits >= next_guess else next_guess
        applied = _laplacian(adjacent, more)
        residual = [(x << _BITS_A_ROUND) - y for x, y in zip(residual, applied, strict=True)]
    raise NoKey("it is too large and irregular to be placed exactly")


def _denominator(positions: list[int], bits: int, unit: int) -> int | None:
    """A guess at a common denominator of these binary fractions, if their digits are enough."""
    one = 1 << bits
    for x in positions:
        if (unit * (x + _SLACK)) % one > 2 * unit * _SLACK:
            most = isqrt(one // (4 * unit * _SLACK)) or 1
            unit *= Fraction(unit * x % one, one).limit_denominator(most).denominator
            if (unit * (x + _SLACK)) % one > 2 * unit * _SLACK:
                return None
    return unit if 4 * unit * _SLACK < one else None
