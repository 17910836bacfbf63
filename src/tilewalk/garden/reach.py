"""Choose a method, and count the plots on which a walk can end."""

from __future__ import annotations

from tilewalk.core.errors import LimitError, MethodError
from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter
from tilewalk.core.record import Record
from tilewalk.garden.lanes import has_clear_cross
from tilewalk.garden.search import FARTHEST, searching
from tilewalk.maps.grids import Garden

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tilewalk.core.progress import Progress
    from tilewalk.garden.law import GrowthLaw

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

    Args:
        garden: The map.
        steps: From 0 to 10^1000.
        tiled: Whether the map repeats endlessly. Otherwise its edge is a wall.
        method: "search", "law", or "auto" for the cheaper of them, which are all exact; or
            "quadratic", the popular fit, which is not. The law and the fit need `tiled`.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.

    Returns:
        The count, with the method that was used and whether it is proven.

    Raises:
        MethodError: The method does not apply to this map or these steps.
        LimitError: The steps or the memory would pass their limit.
        ValueError: The steps are negative.

    >>> reach(Garden.parse("S"), 10**18, tiled=True).plots == (10**18 + 1) ** 2
    True
    """
    if not isinstance(garden, Garden):
        raise TypeError(f"reach takes a Garden, not {type(garden).__name__}; see Garden.parse")
    return Walks(garden, tiled, Meter(progress, max_memory)).reach([steps], method)[0]


def questions(steps: int | None, tiled: bool) -> list[tuple[int, bool]]:
    """What is asked: the given steps, or else the puzzle's two parts, or if tiled the second."""
    if steps is not None:
        return [(steps, tiled)]
    return [(PART_TWO, True)] if tiled else [(PART_ONE, False), (PART_TWO, True)]


class Walks:
    """The walks on one garden. Its law is found at most once, and then serves every question."""

    def __init__(self, garden: Garden, tiled: bool, meter: Meter) -> None:
        self.garden, self.tiled, self.meter = garden, bool(tiled), meter
        self._law: GrowthLaw | None = None

    def law(self) -> GrowthLaw:
        from tilewalk.garden.law import find_law

        self._law = self._law or find_law(self.garden, self.meter.fresh())
        return self._law

    def reach(self, steps: Sequence[int], method: str = "auto") -> list[Reach]:
        """Answer several numbers of steps, in any order, from one search, fit or law."""
        steps = [check_steps(goal) for goal in steps]
        found = {result.steps: result for result in self.rising(sorted(set(steps)), method)}
        return [found[goal] for goal in steps]

    def rising(self, steps: Sequence[int], method: str = "auto") -> Iterator[Reach]:
        """As `reach`, for steps that rise. Nothing is kept, so there may be very many."""
        if method not in METHODS:
            raise MethodError(f"the method is one of {', '.join(METHODS)}, not {method!r}")
        if not self.tiled and method in ("quadratic", "law"):
            cause = f"the {method} method counts tiled gardens only; add "
            raise MethodError(cause, keyword="tiled=True", flag="--tiled")
        method = self._cheaper(steps[-1]) if method == "auto" else method
        proven = method != "quadratic"
        for goal, plots in zip(steps, self._counts(steps, method), strict=True):
            yield Reach(steps=goal, tiled=self.tiled, plots=plots, method=method, proven=proven)

    def _cheaper(self, longest: int) -> str:
        if self.tiled and (self._law or _law_is_cheaper(self.garden, longest)):
            try:
                self.law()
                return "law"
            except LimitError:
                if longest > _FALLBACK_SEARCH:
                    raise
        return "search"

    def _counts(self, steps: Sequence[int], method: str) -> Iterator[int]:
        if method == "quadratic":
            from tilewalk.garden.quadratic import fit

            yield from fit(self.garden, steps, self.meter.fresh())
        elif method == "law":
            law = self.law()
            for done, goal in enumerate(steps):
                self.meter.report("counting", done, len(steps))
                yield law(goal)
        else:
            if self.tiled and steps[-1] > _LONGEST_SEARCH:
                _refuse_endless_search(self.garden, steps[-1], self.meter.fresh())
            yield from searching(self.garden, steps, steps[-1], self.tiled, self.meter.fresh())


def _law_is_cheaper(garden: Garden, steps: int) -> bool:
    """Compare plots visited: 2*N*N by the search, and some number of floods by the law.

    Without a clear cross, larger maps also need more floods. The figures are rough fits to
    timings of `scatter` gardens, and affect only the speed.
    """
    floods = 50 if has_clear_cross(garden) else 5000 + len(garden.cells) // 2
    return steps > _LONGEST_SEARCH or 2 * steps * steps > floods * len(garden.cells) + 100_000


def _refuse_endless_search(garden: Garden, steps: int, meter: Meter) -> None:
    from tilewalk.garden.patch import GardenPatch

    rank = GardenPatch(garden, meter).rank
    limit = _LONGEST_SEARCH if rank == 2 else FARTHEST
    if rank and steps > limit:
        raise LimitError(
            f"a search of this tiled garden is limited to {limit:,} steps; ",
            keyword="leave out method= for an exact answer by the growth law",
            flag="leave out --method for an exact answer by the growth law",
        )
