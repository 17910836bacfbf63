"""All the connected parts of a net, each worked on at most once, within the user's limits."""

import time
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.progress import Meter, Progress
from tilewalk.nets.net import Net
from tilewalk.output.text import printable
from tilewalk.periodic.graph import Part, neighbours
from tilewalk.periodic.growth.engine import Engine
from tilewalk.periodic.search import Searcher

_SECONDS = 300  # The default limit on the processor's time for each vertex.
_EDGES_A_SECOND = 1000  # So many edges add a second to that limit.
_SPARE = 0.6  # Seconds.
CUM10_TERMS = 11


class Parts:
    def __init__(
        self,
        net: Net,
        progress: Progress | None = None,
        max_memory: int | None = None,
        max_seconds: float | None = None,
        began: float | None = None,
    ) -> None:
        """`max_seconds` is for the whole net, from `began` on the monotonic clock, or from now."""
        self.net, self._around = net, neighbours(net)
        self.progress, self.max_memory, self._max_seconds = progress, max_memory, max_seconds
        self._began = Meter(progress, max_memory, max_seconds, began).began
        self._parts: dict[str, Part] = {}
        self._engines: dict[Part, Engine] = {}
        self._leaders: dict[str, str] = {}
        self._searchers: dict[Part, Searcher] = {}
        self._finding: Meter | None = None  # One meter serves all the parts' symmetries.
        self.cum10s: dict[str, int] = {}  # By the name of an orbit's first vertex.

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets the net and the limits, and none of the work."""
        return Parts, (self.net, None, self.max_memory, self._max_seconds, self._began)

    def meter(self, progress: Progress | None = None) -> Meter:
        """The meter for one vertex's law. It may report to another `progress` than the user's.

        The default limit counts our own work, so that a busy machine does not reach it.
        """
        if self._max_seconds is None:
            limit = _SECONDS + len(self.net.edges) // _EDGES_A_SECOND
            clock = getattr(time, "thread_time", time.monotonic)  # Pyodide has only the latter.
            return Meter(progress or self.progress, self.max_memory, limit, clock=clock)
        return Meter(progress or self.progress, self.max_memory, self._max_seconds, self._began)

    def spare_meter(self) -> Meter:
        """The meter for a figure that needs no law. It runs a little past `max_seconds`."""
        if self._max_seconds is None:
            return self.meter()
        return Meter(self.progress, self.max_memory, self._max_seconds + _SPARE, self._began)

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

    def engine(self, vertex: str, meter: Meter) -> Engine:
        if (part := self.of(vertex)) not in self._engines:
            self._engines[part] = Engine(part.steps, part.basis, part.homes, meter)
        return self._engines[part]

    def density(self, vertex: str, meter: Meter) -> Fraction:
        return self.engine(vertex, meter).density(meter)

    def certificate(self, vertex: str, meter: Meter) -> dict[str, object]:
        part = self.of(vertex)
        question = {"edges": [[*edge] for edge in self.net.edges], "vertex": vertex}
        engine = self.engine(vertex, meter)
        return engine.certificate(part.number[vertex], question, part.names, meter)

    def leader(self, vertex: str) -> str:
        """The first vertex of this one's orbit. Past a limit, each vertex is an orbit by itself."""
        if vertex not in self._leaders:
            self._finding = self._finding or self.spare_meter()
            names, first = self.of(vertex).names, dict[int, str]()
            orbits = [*range(len(names))]
            with suppress(LimitError):
                orbits = self.engine(vertex, self._finding).orbits if names[1:] else orbits
            for name, orbit in zip(names, orbits, strict=True):
                self._leaders[name] = first.setdefault(orbit, name)
        return self._leaders[vertex]

    def search(self, vertex: str, count: int, terms: list[int], meter: Meter) -> None:
        """Put the first `count` terms in the list. Past a limit, it has those that were found."""
        meter.report("searching", len(self.cum10s))
        part = self.of(vertex)
        self.searcher(part).search(part.number[vertex], count, terms, meter)

    def searcher(self, part: Part) -> Searcher:
        if part not in self._searchers:
            self._searchers[part] = Searcher(part)
        return self._searchers[part]

    def cum10(self, leader: str, meter: Meter) -> int:
        if leader not in self.cum10s:
            self.search(leader, CUM10_TERMS, terms := list[int](), meter)
            self.cum10s[leader] = sum(terms)
        return self.cum10s[leader]

    def td10(self, meter: Meter) -> Fraction:
        self._finding = meter
        sizes = Counter(map(self.leader, self.net.vertices))
        total = sum([size * self.cum10(leader, meter) for leader, size in sizes.items()])
        return Fraction(total, len(self.net.vertices))
