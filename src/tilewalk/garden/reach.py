"""Choose a method, and count the plots on which a walk can end."""

from __future__ import annotations

from tilewalk.errors import LimitError, MethodError
from tilewalk.garden.lanes import has_clear_cross
from tilewalk.garden.search import FARTHEST, search
from tilewalk.limits import Meter, check_steps
from tilewalk.maps.grids import Garden
from tilewalk.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilewalk.limits import Progress

METHODS = ("auto", "search", "quadratic", "law")
PART_ONE, PART_TWO = 64, 26_501_365  # The puzzle's steps: bounded, then tiled.

_LONGEST_SEARCH = 1_000_000  # In an open plane, this many steps already take hours.
_FALLBACK_SEARCH = 100_000


class Reach(Record):
    """How many plots a walk of exactly `steps` can end on, and how that was found."""

    steps: int
    tiled: bool
    plots: int
    method: str
    proven: bool


def reach(
    garden: Garden,
    steps: int,
    *,
    tiled: bool = False,
    method: str = "auto",
    progress: Progress | None = None,
    max_memory: int | None = None,
) -> Reach:
    """Count the plots on which a walk of exactly `steps` can end.

    Every method but "quadratic" is exact; "auto" takes the cheaper of "search" and "law".

    >>> reach(Garden.parse("S"), 10**18, tiled=True).plots == (10**18 + 1) ** 2
    True
    """
    return reach_all(garden, [steps], tiled, method, Meter(progress, max_memory))[0]


def questions(steps: int | None, tiled: bool) -> list[tuple[int, bool]]:
    """What is asked: the given steps, or else the puzzle's two parts, or if tiled the second."""
    if steps is not None:
        return [(steps, tiled)]
    return [(PART_ONE, False), (PART_TWO, True)][bool(tiled) :]


def reach_all(
    garden: Garden, steps: Sequence[int], tiled: bool, method: str, meter: Meter
) -> list[Reach]:
    """Answer several numbers of steps from one search, fit or law."""
    if not isinstance(garden, Garden):
        raise TypeError(f"reach takes a Garden, not {type(garden).__name__}; see Garden.parse")
    if method not in METHODS:
        raise MethodError(f"the method is one of {', '.join(METHODS)}, not {method!r}")
    if not tiled and method in ("quadratic", "law"):
        raise MethodError(f"the {method} method counts tiled gardens only; add --tiled")
    steps = [check_steps(goal) for goal in steps]
    method, counts = _count(garden, steps, tiled, method, meter)
    proven = method != "quadratic"
    return [
        Reach(steps=goal, tiled=bool(tiled), plots=counts[goal], method=method, proven=proven)
        for goal in steps
    ]


def _count(
    garden: Garden, steps: list[int], tiled: bool, method: str, meter: Meter
) -> tuple[str, dict[int, int]]:
    if method == "quadratic":
        from tilewalk.garden.quadratic import fit

        return method, fit(garden, steps, meter.fresh())
    longest = max(steps)
    if method == "law" or (method == "auto" and tiled and _law_is_cheaper(garden, longest)):
        from tilewalk.garden.law.law import find_law

        try:
            law = find_law(garden, meter.fresh())
        except LimitError:
            if method == "law" or longest > _FALLBACK_SEARCH:
                raise
        else:
            counts: dict[int, int] = {}
            for goal in steps:
                meter.report("counting", len(counts), len(steps))
                counts[goal] = law(goal)
            return "law", counts
    if tiled and longest > _LONGEST_SEARCH:
        _refuse_endless_search(garden, longest, meter.fresh())
    return "search", search(garden, steps, tiled, meter.fresh())


def _law_is_cheaper(garden: Garden, steps: int) -> bool:
    """Compare plots visited: 2*N*N by the search, and some number of floods by the law.

    Without a clear cross, larger maps also need more floods. The figures are rough fits to
    timings of `scatter` gardens, and affect only the speed.
    """
    floods = 50 if has_clear_cross(garden) else 5000 + len(garden._cells) // 2
    return steps > _LONGEST_SEARCH or 2 * steps * steps > floods * len(garden._cells) + 100_000


def _refuse_endless_search(garden: Garden, steps: int, meter: Meter) -> None:
    from tilewalk.garden.law.patch import Patch

    rank = Patch(garden, meter).rank
    limit = _LONGEST_SEARCH if rank == 2 else FARTHEST
    if rank and steps > limit:
        raise LimitError(
            f"a search of this tiled garden is limited to {limit:,} steps; "
            "leave out --method for an exact answer by the growth law"
        )
