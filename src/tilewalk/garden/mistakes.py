"""Known mistakes in gardens. To add one, add a row and a test with a map that it gets wrong."""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from tilewalk.core.findings import Known, Mistake, matching
from tilewalk.garden.quadratic import coefficients, extrapolate
from tilewalk.garden.reach import Walks
from tilewalk.garden.solved import GardenCase, window
from tilewalk.maps.grids import garden_of

_RADIUS = 1000  # The farthest that a solver's own search is replayed.


def _at(case: GardenCase, *changes: int) -> list[int]:
    return [case.counts[case.steps + k] for k in changes if case.steps + k in case.counts]


def _other_garden(case: GardenCase, tiled: bool) -> Iterator[int]:
    # Nobody walks into an endless garden by accident for long, and its law could be costly.
    if case.tiled != tiled and (not tiled or case.steps <= _RADIUS):
        yield Walks(case.garden, tiled, case.meter).reach([case.steps])[0].plots


def _start_not_a_plot(case: GardenCase) -> Iterator[int]:
    """Either the start alone is left out, or S is a rock in every copy."""
    yield case.answer - (case.steps % 2 == 0)
    goals = [case.steps] if case.steps <= _RADIUS else case.samples[:3]
    if case.tiled and (radius := goals[-1]) <= _RADIUS:
        plots = case.plots.copy()
        plots[case.garden.start] = False
        span = range(-radius, radius + 1)
        near = window(case.garden, plots, span, span)
        near[radius, radius] = True
        garden = garden_of(near, (radius, radius))
        walked = Walks(garden, False, case.meter).reach(goals)
        f = [result.plots - (result.steps % 2 == 0) for result in walked]
        yield f[0] if len(f) == 1 else extrapolate(f[0], f[1], f[2], case.n)


def _corner_formula(case: GardenCase) -> Iterator[int]:
    if case.tiled:
        distance, half, n = case.garden.distances(), case.side // 2, case.n
        distance = distance[distance >= 0]
        for parity in {1, half % 2}:  # As published, and adapted to this side.
            odd = distance % 2 == parity
            whole, rest = int(np.count_nonzero(odd)), int(np.count_nonzero(~odd))
            cut, added = (int(np.count_nonzero(m & (distance > half))) for m in (odd, ~odd))
            yield (n + 1) ** 2 * whole + n * n * rest - (n + 1) * cut + n * added


def _floats(case: GardenCase) -> Iterator[int]:
    """Rounding the answer, and the two usual ways to evaluate the fit."""
    if case.steps > 10**100:
        return
    values = [float(case.answer)]
    if case.tiled and case.fitted == case.answer:
        (x0, x1, x2), (f0, f1, f2), x = case.samples[:3], case.table[:3], float(case.steps)
        a, b, c = (twice / 2 for twice in coefficients(f0, f1, f2))
        values.append(a * case.n * case.n + b * case.n + c)
        values.append(
            f0 * ((x - x1) / (x0 - x1)) * ((x - x2) / (x0 - x2))
            + f1 * ((x - x0) / (x1 - x0)) * ((x - x2) / (x1 - x2))
            + f2 * ((x - x0) / (x2 - x0)) * ((x - x1) / (x2 - x1))
        )
    for value in values:  # Cut off, rounded, and as printed with its shortest digits.
        yield from (int(value), round(value), int(Decimal(repr(value))))


def _wrapped(case: GardenCase, bits: int) -> list[int]:
    half = 1 << bits - 1
    return [case.answer % (2 * half), (case.answer + half) % (2 * half) - half]


TABLE: list[Known[GardenCase]] = [
    Known(
        "parity ignored",
        "This counts every plot within N steps.",
        "Count only the plots whose distance is odd or even as N is.",
        lambda case: [sum(_at(case, -1, 0)) or 1],
    ),
    Known(
        "parity flipped",
        "This counts the plots within N steps that have the other parity.",
        "Keep a plot when distance % 2 == N % 2.",
        lambda case: _at(case, -1),
    ),
    Known(
        "N off by one",
        "This is the answer for one step more, or one fewer.",
        "The start is step 0, and a plot at distance exactly N counts.",
        lambda case: _at(case, -1, 1),
    ),
    Known(
        "S not a plot",
        "The walk never steps onto S.",
        "S is a plot, in every copy: test for not being # in place of being a dot.",
        _start_not_a_plot,
    ),
    Known(
        "Manhattan distance",
        "Distances are measured as if no rock were in the way.",
        "Use the distances of a breadth-first search.",
        lambda case: (case.manhattan(mask) for mask in (case.plots & ~case.sealed, case.plots)),
    ),
    Known(
        "sealed pockets counted",
        "Plots that are walled in by rocks are counted as reached.",
        "Count only the plots that a search from S reaches.",
        lambda case: [case.answer + case.manhattan(case.sealed)],
    ),
    Known(
        "bounded for tiled",
        "The walk stops at the map's edge.",
        "Let positions leave the map, and look rocks up modulo its height and width.",
        lambda case: _other_garden(case, False),
    ),
    Known(
        "tiled for bounded",
        "The walk goes on past the map's edge.",
        "Treat the edge as a wall, and beware of negative indexes that wrap.",
        lambda case: _other_garden(case, True),
    ),
    Known(
        "corner formula",
        "This is (n+1)^2*O + n^2*E - (n+1)*o + n*e, which measures the corners from the centre. "
        "The walk enters them from outside, and rocks force other detours from there.",
        "Search each kind of edge copy from where the walk enters it, or fit f(0), f(1), f(2).",
        _corner_formula,
    ),
    Known(
        "three-point fit",
        "This is the quadratic through f(0), f(1) and f(2), whose second differences change later.",
        "No fit is safe on this map; `tilewalk law` gives the true period and where it starts.",
        lambda case: [case.fitted] if case.tiled else [],
    ),
    Known(
        "floating point",
        "Digits were lost in 64-bit floating point.",
        "Keep to integers, and divide last.",
        _floats,
    ),
    Known(
        "32-bit overflow",
        "The right answer wrapped round in 32 bits.",
        "Use wider integers for every product and sum.",
        lambda case: _wrapped(case, 32),
    ),
    Known(
        "64-bit overflow",
        "The right answer wrapped round in 64 bits.",
        "Use big integers for every product and sum.",
        lambda case: _wrapped(case, 64),
    ),
]


def garden_mistakes(case: GardenCase, answer: int) -> list[Mistake]:
    return matching(TABLE, case, case.question, answer)
