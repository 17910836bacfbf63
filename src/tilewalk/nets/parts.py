"""All the connected parts of a net, each worked on at most once, within the user's limits."""

from __future__ import annotations

import time
from collections import Counter
from contextlib import suppress

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.progress import Meter
from tilewalk.nets.part import Part, neighbours
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

    from tilewalk.core.progress import Progress
    from tilewalk.nets.graph import Graph
    from tilewalk.nets.plane_laws import PlaneLaws
    from tilewalk.nets.search import Searcher
    from tilewalk.nets.space_laws import SpaceLaws

_SECONDS = {2: 5, 3: 300}  # The default limit on time for each vertex, by dimension,
_EDGES_A_SECOND = 1000  # and so many edges add a second to it.
_SMALL = 500  # Vertices. In a larger plane part, the symmetries cost more than one law does.
_SPARE = 0.6  # Seconds.
CUMULATED = 11  # cum10 is the sum of so many terms.


class Parts:
    def __init__(
        self,
        net: Graph,
        progress: Progress | None = None,
        max_memory: int | None = None,
        max_seconds: float | None = None,
        began: float | None = None,
    ) -> None:
        """`max_seconds` is for the whole net, from `began` on the monotonic clock, or from now."""
        self.net, self._around = net, neighbours(net)
        self._progress, self._max_memory, self._max_seconds = progress, max_memory, max_seconds
        self._whole = Meter(progress, max_memory, max_seconds, began)
        self._parts: dict[str, Part] = {}
        self._laws: dict[Part, PlaneLaws | SpaceLaws] = {}
        self._orbits: dict[Part, list[int]] = {}
        self._searchers: dict[Part, Searcher] = {}
        self._finding: Meter | None = None  # One meter serves all the parts' symmetries.
        self.has_many_starts = False
        self.cum10s: dict[str, int] = {}  # By the name of an orbit's first vertex.

    def meter(self) -> Meter:
        """For one vertex's law.

        The default limit counts our own work, so that a busy machine does not reach it.
        """
        if self._max_seconds is None:
            limit = _SECONDS[self.net.dimension] + len(self.net.edges) // _EDGES_A_SECOND
            return Meter(self._progress, self._max_memory, limit, clock=time.thread_time)
        return self._whole.fresh()

    def spare_meter(self) -> Meter:
        """For a figure that needs no law. These share a little time after the user's is up."""
        if self._max_seconds is None:
            return self.meter()
        return Meter(
            self._progress, self._max_memory, self._max_seconds + _SPARE, self._whole.began
        )

    def of(self, vertex: str) -> Part:
        if vertex not in self._around:
            some = ", ".join([*dict.fromkeys(self.net.sites.values() or self.net.vertices)][:6])
            raise MapError(f"there is no vertex {vertex!r}; the first are {printable(some)}")
        if vertex not in self._parts:
            part = Part(self._around, vertex, self.net.dimension)
            self._parts |= dict.fromkeys(part.names, part)
        return self._parts[vertex]

    def every(self) -> list[Part]:
        return [*dict.fromkeys(map(self.of, self.net.vertices))]

    def laws(self, vertex: str) -> PlaneLaws | SpaceLaws:
        """Only the engine that is needed is imported, since that is most of a small net's time."""
        if (part := self.of(vertex)) not in self._laws:
            if part.dimension == 2:
                from tilewalk.nets.plane_laws import PlaneLaws

                self._laws[part] = PlaneLaws(self.net, part)
            else:
                from tilewalk.nets.space_laws import SpaceLaws

                self._laws[part] = SpaceLaws(self.net, part)
        return self._laws[part]

    def leader(self, vertex: str) -> str:
        """The first vertex of this one's orbit. Past a limit, each vertex is an orbit by itself."""
        if (part := self.of(vertex)) not in self._orbits:
            self._finding = self._finding or self.spare_meter()
            orbits = [*range(part.size)]
            if self.has_many_starts or part.dimension == 3 or part.size <= _SMALL:
                with suppress(LimitError):
                    orbits = part.orbits(self._finding)
            first: dict[int, int] = {}
            self._orbits[part] = [first.setdefault(orbit, a) for a, orbit in enumerate(orbits)]
        return part.names[self._orbits[part][part.number[vertex]]]

    def search(self, vertex: str, count: int, terms: list[int], meter: Meter) -> None:
        """Put so many first terms in the list, as `Searcher.search` does."""
        from tilewalk.nets.search import Searcher

        meter.report("searching", len(self.cum10s))
        if (part := self.of(vertex)) not in self._searchers:
            self._searchers[part] = Searcher(part)
        self._searchers[part].search(part.number[vertex], count, terms, meter)

    def cum10(self, leader: str, meter: Meter) -> int:
        if leader not in self.cum10s:
            self.search(leader, CUMULATED, terms := list[int](), meter)
            self.cum10s[leader] = sum(terms)
        return self.cum10s[leader]

    def td10(self, meter: Meter) -> Fraction:
        from fractions import Fraction

        self._finding = meter
        sizes = Counter(map(self.leader, self.net.vertices))
        total = sum([size * self.cum10(leader, meter) for leader, size in sizes.items()])
        return Fraction(total, len(self.net.vertices))
