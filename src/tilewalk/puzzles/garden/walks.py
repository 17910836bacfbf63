"""Choose between a search, the law and the fit."""

from __future__ import annotations

from time import perf_counter

from tilewalk.core.errors import LimitError, MethodError
from tilewalk.core.limits import check_steps
from tilewalk.core.record import Record
from tilewalk.puzzles.garden.lanes import is_framed
from tilewalk.puzzles.garden.law import GrowthLaw, find_law, framed_series
from tilewalk.puzzles.garden.parity import NO_WALK, ending_parity
from tilewalk.puzzles.garden.search import FARTHEST, Search

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.puzzles.maps.grids import Garden

METHODS = ("auto", "search", "quadratic", "law")

_SHADOWS = 8  # Tiles that the shadows get through while a search takes one plot.
_MOST_SHADOWS = 1 << 20  # Tiles. A larger bounded garden is searched, in far less memory.
_HEAD_START = 1e-7  # Seconds a tile that the search gets first, since no law is found sooner.
_LONGEST_SEARCH = 1_000_000  # In an open plane, this many steps already take hours.
_FALLBACK_SEARCH = 100_000


class Reach(Record):
    """How many plots a walk of exactly `steps` can end on, and how that was found."""

    steps: int
    tiled: bool
    plots: int
    method: str
    proven: bool


class Walks:
    """The walks on one garden. Its law is found at most once, and then serves every question."""

    def __init__(self, garden: Garden, tiled: bool, meter: Meter) -> None:
        self.garden, self.tiled, self.meter = garden, bool(tiled), meter
        self._law: GrowthLaw | None = None

    def law(self) -> GrowthLaw:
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
            cause = f"the {method} method counts tiled gardens only"
            raise MethodError(cause, keyword="; add tiled=True", flag="; add --tiled")
        method, counts = self._cheaper(steps) if method == "auto" else (method, None)
        proven = method != "quadratic"
        for goal, plots in zip(steps, counts or self._counts(steps, method), strict=True):
            yield Reach(steps=goal, tiled=self.tiled, plots=plots, method=method, proven=proven)

    def _cheaper(self, steps: Sequence[int]) -> tuple[str, Iterable[int] | None]:
        """The method, and its counts if they are under way."""
        garden, longest = self.garden, steps[-1]
        if self._law:
            return "law", None
        if longest * longest * _SHADOWS > len(garden.cells) and is_framed(garden):
            try:
                if self.tiled:
                    self.law()
                    return "law", None
                if len(garden.cells) < _MOST_SHADOWS:
                    return "search", self._bounded_by_shadows(steps)
            except LimitError:
                if self.tiled and longest > _FALLBACK_SEARCH:
                    raise
        elif self.tiled and longest > _LONGEST_SEARCH:
            return "law", None
        elif self.tiled:
            return self._race(steps)
        return "search", None

    def _bounded_by_shadows(self, steps: Sequence[int]) -> Iterator[int]:
        count = framed_series(self.garden, False, self.meter.fresh()).count
        return (0 if ending_parity(self.garden, n, False) == NO_WALK else count(n) for n in steps)

    def _race(self, steps: Sequence[int]) -> tuple[str, Iterable[int] | None]:
        """Neither cost is known beforehand, so the search gets as much time as the law has had.

        It sits out while it could not finish in that time. The whole costs about twice the better.
        """
        search = Search(self.garden, steps, True, self.meter.fresh())
        began, head_start = perf_counter(), _HEAD_START * (len(self.garden.cells) + 5000)

        def catch_up() -> None:
            law_spent = max(head_start, perf_counter() - began - search.spent)
            while not search.finished and search.spent + search.still_needs < law_spent:
                search.advance()
            if search.finished:
                raise _Overtaken

        try:
            catch_up()
            self._law = find_law(self.garden, self.meter.fresh(catch_up))
            return "law", None
        except _Overtaken:
            pass
        except LimitError:
            if steps[-1] > _FALLBACK_SEARCH:
                raise
        return "search", search

    def _counts(self, steps: Sequence[int], method: str) -> Iterator[int]:
        if method == "quadratic":
            from tilewalk.puzzles.garden.quadratic import fit

            yield from fit(self.garden, steps, self.meter.fresh())
        elif method == "law":
            law = self.law()
            for done, goal in enumerate(steps):
                self.meter.report("counting", done, len(steps))
                yield law(goal)
        else:
            if self.tiled and steps[-1] > _LONGEST_SEARCH:
                _refuse_endless_search(self.garden, steps[-1], self.meter.fresh())
            yield from Search(self.garden, steps, self.tiled, self.meter.fresh())


class _Overtaken(Exception):
    """The search has finished before the law."""


def _refuse_endless_search(garden: Garden, steps: int, meter: Meter) -> None:
    from tilewalk.puzzles.garden.engine.patches.grid import GardenPatch

    rank = GardenPatch(garden, meter).rank
    limit = _LONGEST_SEARCH if rank == 2 else FARTHEST
    if rank and steps > limit:
        raise LimitError(
            f"a search of this tiled garden is limited to {limit:,} steps",
            keyword="; leave out method= for an exact answer by the growth law",
            flag="; leave out --method for an exact answer by the growth law",
        )
