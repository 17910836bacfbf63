"""Simpler garden problems: fewer tiles, then fewer steps, then fewer rocks."""

from collections.abc import Iterator
from itertools import islice, product, zip_longest

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.spans import halvings, spans
from tilewalk.puzzles.maps.grids import Garden

_FEW_ROCKS = 25


def simpler_gardens(
    garden: Garden, steps: int | None, resize: bool
) -> Iterator[tuple[Garden, int | None]]:
    plots, side = garden.plots(), garden.shape[1]
    for rows, cols in _cuts(garden) if resize else ():
        start = [
            at - sum(n < at for n in gone)
            for at, gone in zip(garden.start, (rows, cols), strict=True)
        ]
        kept = np.delete(np.delete(plots, rows, 0), cols, 1)
        smaller = Garden.from_array(kept, (start[0], start[1]))
        for fewer in dict.fromkeys(_scaled(steps, side, smaller.shape[1])):
            yield smaller, fewer
    if steps:
        n, rest = divmod(steps, side)
        by_copies = (side * (n - less) + rest for less in halvings(n))
        by_steps = (steps - less for less in halvings(steps))
        for fewer in (*by_copies, *by_steps, max(0, steps - 2), max(0, steps - 2 * side)):
            yield garden, fewer
    rocks = np.flatnonzero(~plots)
    for kept in _troublemakers(garden) if len(rocks) > _FEW_ROCKS else ():
        yield Garden.from_array(~kept, garden.start), steps
    for span in spans(len(rocks)):
        clearer = plots.copy()
        clearer.flat[rocks[span]] = True
        yield Garden.from_array(clearer, garden.start), steps


def _troublemakers(garden: Garden) -> Iterator[NDArray[np.bool_]]:
    """Sets of rocks to try first: none; those round one pocket; or those of one detour.

    Most faults need only these, and a solver that takes seconds leaves time for few tries.
    """
    rocks, distance = ~garden.plots(), garden.distances()
    yield np.zeros_like(rocks)
    straight = abs(np.indices(garden.shape) - np.reshape(garden.start, (2, 1, 1))).sum(axis=0)
    half = garden.shape[1] // 2
    late = (distance > half) & (straight <= half)
    sealed = (distance < 0) & ~rocks
    for spots in islice(zip_longest(np.argwhere(late), np.argwhere(sealed)), 2):
        for row, col in (spot for spot in spots if spot is not None):
            near = slice(max(0, row - 2), row + 3), slice(max(0, col - 2), col + 3)
            kept = np.zeros_like(rocks)
            kept[near] = rocks[near]
            yield kept


def _scaled(steps: int | None, side: int, smaller: int) -> Iterator[int | None]:
    """Steps for a resized map: to cross as many copies, to end as near the edge, or unchanged."""
    if steps is not None:
        yield steps // side * smaller + smaller // 2
        yield max(0, steps - (side - smaller) // 2)
    yield steps


def _cuts(garden: Garden) -> Iterator[tuple[list[int], list[int]]]:
    """Rows and columns to delete: at first alike on both sides of the start, to keep it centred."""
    (rows, cols), (row, col) = garden.shape, garden.start
    for vertical, level in _rings(min(row, col, rows - 1 - row, cols - 1 - col)):
        yield _either_side(row, vertical), _either_side(col, level)
    down = [[*span] for span in spans(rows) if row not in span]
    across = [[*span] for span in spans(cols) if col not in span]
    yield from ((a, b) for a, b in zip(down, across, strict=False) if len(a) == len(b))
    yield from ((gone, []) for gone in down)
    yield from (([], gone) for gone in across)
    if rows * cols < 150:
        yield from product(*([gone for gone in axis if len(gone) == 1] for axis in (down, across)))


def _either_side(middle: int, gaps: range) -> list[int]:
    return [middle + sign * (1 + gap) for sign in (-1, 1) for gap in gaps]


def _rings(reach: int) -> Iterator[tuple[range, range]]:
    choices = list(spans(reach, sliding=True))
    yield from ((span, span) for span in choices)
    yield from ((a, b) for a, b in product(choices, repeat=2) if len(a) == len(b) == 1)
