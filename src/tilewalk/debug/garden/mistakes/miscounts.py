"""The counts that faulty searches give after some steps, or None if that is too far to replay."""

from collections.abc import Callable
from functools import cache

import numpy as np

from tilewalk.core.limits import MAX_STEPS
from tilewalk.debug.findings import Cause
from tilewalk.debug.garden.mistakes import causes as c
from tilewalk.debug.garden.solved import GardenCase, Mask
from tilewalk.puzzles.garden.engine.series import Term
from tilewalk.puzzles.garden.positions import window
from tilewalk.puzzles.garden.walks import Walks
from tilewalk.puzzles.maps.grids import garden_of

Count = Callable[[int], int | None]
Searcher = Callable[[GardenCase], Count]

_RADIUS = 1000  # The farthest that a solver's own search is replayed.


def _start_uncounted(case: GardenCase) -> Count:
    return lambda steps: case.count(steps) - (1 if steps % 2 == 0 else 0)


def _in_window(case: GardenCase, plots: Callable[[range], Mask]) -> Count:
    """A search of the plane round the start, whose plots by offset are given."""
    goals = [steps + 1 for steps in (case.steps, *case.samples[:3]) if steps <= _RADIUS]
    if not case.tiled or not goals:
        return lambda steps: None
    radius = max(goals)
    near = plots(range(-radius, radius + 1))
    near[radius, radius] = True
    distance = garden_of(near, (radius, radius)).distances()
    count = Term.of_counts((), np.bincount(distance[distance >= 0]).tolist()).count
    return lambda steps: count(steps) if steps <= radius else None


def _start_a_rock(case: GardenCase) -> Count:
    plots = case.plots.copy()
    plots[case.garden.start] = False
    count = _in_window(case, lambda span: window(case.garden, plots, span, span))
    return lambda steps: (found := count(steps)) and found - (1 if steps % 2 == 0 else 0)


def _mirrored(case: GardenCase) -> Count:
    def plots(span: range) -> Mask:
        axes = zip(case.garden.start, case.garden.shape, strict=True)
        return case.plots[np.ix_(*(abs(np.array(span) + at) % side for at, side in axes))]

    return _in_window(case, plots)


def _pockets(case: GardenCase) -> Count:
    sealed = case.manhattan(case.sealed)
    return lambda steps: case.count(steps) + sealed(steps)


def _other_garden(tiled: bool) -> Searcher:
    def search(case: GardenCase) -> Count:
        # Nobody walks into an endless garden by accident for long, and its law could be costly.
        if case.tiled == tiled or (tiled and case.steps > _RADIUS):
            return lambda steps: None
        walks = Walks(case.garden, tiled, case.meter)
        return lambda steps: walks.reach([steps], "search" if tiled else "auto")[0].plots

    return search


SEARCHES: dict[Cause | None, list[Searcher]] = {
    None: [lambda case: case.count],
    c.S_NOT_A_PLOT: [_start_uncounted, _start_a_rock],
    c.MANHATTAN: [
        lambda case: case.manhattan(case.plots & ~case.sealed),
        lambda case: case.manhattan(case.plots),
    ],
    c.POCKETS: [_pockets],
    c.BOUNDED: [_other_garden(False)],
    c.TILED: [_other_garden(True)],
    c.MIRRORED: [_mirrored],
}

# Each rule's count is the sum of the search's counts at these steps.
Rule = Callable[[int], tuple[int, ...]]
RULES: dict[Cause | None, list[Rule]] = {
    None: [lambda steps: (steps,)],
    c.PARITY_IGNORED: [lambda steps: (steps, steps - 1)],
    c.PARITY_FLIPPED: [lambda steps: (steps - 1,)],
    c.STEPS_OFF: [lambda steps: (steps + 1,), lambda steps: (steps - 1,)],
    c.ONE_PARITY: [lambda steps: (steps - steps % 2,), lambda steps: (steps - 1 + steps % 2,)],
}


def miscount(case: GardenCase, search: Searcher, rule: Rule, steps: int) -> int | None:
    if search not in case.memo:
        case.memo[search] = cache(search(case))
    counts = [case.memo[search](n) if n <= MAX_STEPS else None for n in rule(steps) if n >= 0]
    return None if None in counts else sum(count or 0 for count in counts)
