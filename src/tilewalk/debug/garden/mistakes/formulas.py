"""Faulty solvers that add up the copies of the map: by their kinds, or by the diamond formula.

Each makes any of the wrong choices of a search or of counting, as well as slips of its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.findings import Cause, Model, choices
from tilewalk.debug.garden.copies import Copies, by_distance
from tilewalk.debug.garden.mistakes import causes as c
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.puzzles.maps.grids import Point, garden_of

Wrong = tuple[Cause, ...]
Distances = NDArray[np.int32]  # -1 for a tile that is not counted.
Search = Callable[[GardenCase, Point], Distances]  # Of one copy, from where the walk enters it.
Searches = tuple[Search, Search]  # For the whole copies, and for those that are partly reached.


def _right(case: GardenCase, entry: Point) -> Distances:
    return case.garden.started_at(entry).distances()


def _start_uncounted(case: GardenCase, entry: Point) -> Distances:
    distance = _right(case, entry)
    distance[case.garden.start] = -1
    return distance


def _start_a_rock(case: GardenCase, entry: Point) -> Distances:
    if entry == case.garden.start:
        return _start_uncounted(case, entry)
    plots = case.plots.copy()
    plots[case.garden.start] = False
    return garden_of(plots, entry).distances()


def _straight(case: GardenCase, entry: Point) -> Distances:
    away = abs(np.indices(case.plots.shape, np.int32) - np.array(entry, np.int32)[:, None, None])
    return np.where(case.plots, away[0] + away[1], -1)


def _straight_if_reached(case: GardenCase, entry: Point) -> Distances:
    return np.where(case.sealed, -1, _straight(case, entry))


def _with_pockets(case: GardenCase, entry: Point) -> Distances:
    return np.where(case.sealed, _straight(case, entry), _right(case, entry))


_SEARCHES: dict[Cause | None, list[Searches]] = {
    None: [(_right, _right)],
    c.S_NOT_A_PLOT: [
        (_start_uncounted, _start_a_rock),
        (_right, _start_a_rock),
        (_start_uncounted, _start_uncounted),
        (_start_uncounted, _right),
    ],
    c.POCKETS: [(_with_pockets, _right), (_with_pockets, _with_pockets)],
    c.MANHATTAN: [(_straight, _straight), (_straight_if_reached, _straight_if_reached)],
}
FAULTY_FLOODS = [(x, flood) for x, ways in _SEARCHES.items() if x for way in ways for flood in way]
# A rule's count is the sum of the counts after so many more steps than are right.
_RULES: dict[Cause | None, list[tuple[int, ...]]] = {
    None: [(0,)],
    c.PARITY_IGNORED: [(0, -1)],
    c.PARITY_FLIPPED: [(-1,)],
    c.STEPS_OFF: [(1,), (-1,)],
}


def _counts(case: GardenCase, search: Search, entry: Point) -> NDArray[np.intp]:
    if (search, entry) not in case.memo:
        case.memo[search, entry] = by_distance(search(case, entry))
    counts: NDArray[np.intp] = case.memo[search, entry]
    return counts


def _by_kinds(wrong: Wrong, searches: Searches, n: int, more: int, case: GardenCase) -> int | None:
    if not case.copies:
        return None

    def counts(entry: Point) -> NDArray[np.intp]:
        return _counts(case, searches[entry != case.garden.start], entry)

    one, other, *rest = Copies(case.side, counts).kinds(n, more + (c.EDGE_STEPS in wrong))
    if (c.SWAPPED in wrong) != (more % 2 == 1):
        one, other = replace(one, plots=other.plots), replace(other, plots=one.plots)
    change = {"s": -1, "L": 1} if c.EDGES_SWAPPED in wrong else {}
    gone = [letter for letter, cause in (("T", c.NO_TIPS), ("s", c.NO_SMALL)) if cause in wrong]
    kinds = (kind for kind in (one, other, *rest) if kind.letter not in gone)
    return sum(kind.plots * (kind.number + change.get(kind.letter, 0)) for kind in kinds)


def _by_corners(
    published: bool,
    tweak: int,
    wrong: Wrong,
    searches: Searches,
    n: int,
    more: int,
    case: GardenCase,
) -> int | None:
    """The diamond formula's count. None if the formula itself fails here and is not the fault."""
    plain = _SEARCHES[None][0]
    if c.CORNERS not in wrong:
        if _by_corners(published, tweak, (c.CORNERS,), plain, case.n, 0, case) != case.answer:
            return None
    half = case.side // 2
    parity = ((1 if published else half) + (c.SWAPPED in wrong) + more) % 2
    whole, partly = (_counts(case, search, case.garden.start) for search in searches)
    far = np.where(np.arange(len(partly)) > half + more, partly, 0)
    odd, even, cut, added = (
        int(each[k::2].sum()) for each in (whole, far) for k in (parity, 1 - parity)
    )
    return (n + 1) ** 2 * odd + n * n * even - (n + 1) * cut + n * (added - tweak)


Formula = Callable[[Wrong, Searches, int, int, GardenCase], int | None]


def _replayed(
    formula: Formula,
    wrong: Wrong,
    searches: Searches,
    rule: tuple[int, ...],
    shift: int,
    case: GardenCase,
) -> int | None:
    """What a formula gives. None for a walk within one map, for which nobody uses a formula."""
    if not case.tiled or min(case.n, case.n + shift) < 1:
        return None
    totals = [formula(wrong, searches, case.n + shift, more, case) for more in rule]
    return None if None in totals else sum(total or 0 for total in totals)


def _models(formula: Formula, form: str, wrong: Wrong) -> Iterator[Model]:
    searches = _SEARCHES[next((cause for cause in wrong if cause in _SEARCHES), None)]
    rules = _RULES[next((cause for cause in wrong if cause in _RULES), None)]
    for how, rule, shift in product(searches, rules, (-1, 1) if c.WRONG_N in wrong else (0,)):
        yield Model(wrong, form, partial(_replayed, formula, wrong, how, rule, shift))


def formula_models() -> Iterator[Model]:
    shared = [[cause for cause in table if cause] for table in (_SEARCHES, _RULES)]
    shared += [[c.SWAPPED], [c.WRONG_N]]
    slips = ([slip] for slip in (c.EDGES_SWAPPED, c.NO_TIPS, c.NO_SMALL, c.EDGE_STEPS))
    for wrong in choices(*shared, *slips):
        yield from _models(_by_kinds, "a sum over the copies of the map", wrong)
    others = [*choices(*shared, most=1)]
    for published, tweak in product((True, False), (0, 1)):
        formula = partial(_by_corners, published, tweak)
        form = "n taken off at the end" if tweak else "the formula as it is usually written"
        for more in ((), *others):
            yield from _models(formula, form, (c.CORNERS, *more))
        for wrong in others:
            yield from _models(formula, "the popular diamond formula", wrong)
