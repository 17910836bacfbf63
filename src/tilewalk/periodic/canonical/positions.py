"""Place each vertex exactly at the mean of its neighbours.

Floats give a few more digits in each round, and continued fractions guess the denominator from
those. The guess is kept only if it solves the equations in whole numbers.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Edges
from tilewalk.periodic.placement import displacements
from tilewalk.periodic.vectors import Vector

_GAIN = 30  # The binary digits that a round adds.
_SLACK = 1 << 10  # The error that is allowed for in the last of those digits.
_MOST_DIGITS = 1 << 28  # Binary digits, times the ends of edges.


def exact_places(edges: Edges, meter: Meter) -> tuple[list[Vector], int]:
    """Each vertex's place as whole numbers, and their denominator. The first vertex is at 0."""
    around = [[b for b, _ in own] for own in edges.steps]
    axes: list[tuple[list[int], int]] = []
    unit = 1
    for axis in range(edges.rank):
        pulls = [sum([shift[axis] for _, shift in own]) for own in edges.steps]
        axes.append(_solved(edges, around, pulls, unit, meter))
        unit = axes[-1][1]
    columns = [[x * (unit // own) for x in column] for column, own in axes]
    return [*zip(*columns, strict=True)] or [()] * edges.size, unit


def _tensions(around: list[list[int]], places: Sequence[int]) -> list[int]:
    """The graph's Laplacian, times these places."""
    at = places.__getitem__
    return [len(own) * x - sum(map(at, own)) for x, own in zip(places, around, strict=True)]


def _solved(
    edges: Edges, around: list[list[int]], pulls: list[int], unit: int, meter: Meter
) -> tuple[list[int], int]:
    """The places along one axis, and their denominator, which is a multiple of `unit`."""
    places, left, next_guess = [0] * edges.size, pulls, 0
    for digits in range(_GAIN, _MOST_DIGITS // len(edges.ends), _GAIN):
        meter.report("placing the vertices", digits)
        meter.hold("the exact places", digits * len(edges.ends))
        largest = max(map(abs, left)) or 1
        rough = displacements(edges, [x / largest for x in left], meter)
        more = [round((x - rough[0]) * (largest << _GAIN)) for x in rough]
        places = [(x << _GAIN) + y for x, y in zip(places, more, strict=True)]
        if digits >= next_guess and (found := _denominator(places, digits, unit)):
            exact = [(x * found + (1 << digits - 1)) >> digits for x in places]
            if _tensions(around, exact) == [found * x for x in pulls]:
                return exact, found
        next_guess = digits * 5 // 4 if digits >= next_guess else next_guess
        left = [(x << _GAIN) - y for x, y in zip(left, _tensions(around, more), strict=True)]
    raise NoKey("it is too large and irregular to be placed exactly")


def _denominator(places: list[int], digits: int, unit: int) -> int | None:
    """A guess at a common denominator of these binary fractions, if their digits are enough."""
    one = 1 << digits
    for x in places:
        if (unit * (x + _SLACK)) % one > 2 * unit * _SLACK:
            most = isqrt(one // (4 * unit * _SLACK)) or 1
            unit *= Fraction(unit * x % one, one).limit_denominator(most).denominator
            if (unit * (x + _SLACK)) % one > 2 * unit * _SLACK:
                return None
    return unit if 4 * unit * _SLACK < one else None
