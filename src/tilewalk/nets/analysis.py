"""A net's connected components and what is known of each, worked out once and within limits."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.progress import Meter, Progress
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.output.text import printable
from tilewalk.periodic.graph import Component
from tilewalk.periodic.growth.engine import Engine
from tilewalk.periodic.search import Searcher

_SECONDS = 300  # The default limit on the processor's time for each vertex.
_EDGES_A_SECOND = 1000  # So many edges add a second to that limit.
_SPARE = 0.6  # Seconds past `max_seconds`, for the figures that need no law.
CUM10_TERMS = 11


class Analysis:
    def __init__(
        self,
        net: NetData,
        progress: Progress | None = None,
        max_memory: int | None = None,
        max_seconds: float | None = None,
        began: float | None = None,
        new_meter: Callable[[], Meter] | None = None,
    ) -> None:
        """`max_seconds` is for the whole net, from `began` on the monotonic clock, or from now.

        With `new_meter`, each stage of the work has the limits that it gives instead.
        """
        self.net, self._graph, self._new_meter = net, graph_of(net), new_meter
        self.progress, self.max_memory, self._max_seconds = progress, max_memory, max_seconds
        self._began = Meter(progress, max_memory, max_seconds, began).began
        self._components: dict[str, Component[str]] = {}
        self._engines: dict[Component[str], Engine] = {}
        self._searchers: dict[Component[str], Searcher] = {}
        self._representatives: dict[str, str] = {}
        self._orbit_meter: Meter | None = None  # One limit serves all the components' orbits.
        self.cum10s: dict[str, int] = {}  # By representative.

    def __reduce__(self) -> tuple[object, ...]:
        """Another process gets the net and the limits, and none of the work."""
        return Analysis, (self.net, None, self.max_memory, self._max_seconds, self._began)

    def meter(self, progress: Progress | None = None, spare: float = 0) -> Meter:
        """The meter for one vertex's law. It may report to another `progress` than the user's.

        The default limit counts our own work, so that a busy machine does not reach it.
        """
        progress = progress or self.progress
        if self._new_meter:
            return self._new_meter()
        if self._max_seconds is None:
            limit = _SECONDS + len(self.net.edges) // _EDGES_A_SECOND
            clock = getattr(time, "thread_time", time.monotonic)  # Pyodide has only the latter.
            return Meter(progress, self.max_memory, limit, clock=clock)
        return Meter(progress, self.max_memory, self._max_seconds + spare, self._began)

    def spare_meter(self) -> Meter:
        """The meter for a figure that needs no law, which is worth a little more time."""
        return self.meter(spare=_SPARE)

    def component(self, vertex: str) -> Component[str]:
        if vertex not in self._graph:
            some = ", ".join([*dict.fromkeys(self.net.sites.values() or self.net.vertices)][:6])
            raise MapError(f"there is no vertex {vertex!r}; the first are {printable(some)}")
        if vertex not in self._components:
            component = Component(self._graph, vertex)
            self._components |= dict.fromkeys(component.vertices, component)
        return self._components[vertex]

    def components(self) -> list[Component[str]]:
        return [*dict.fromkeys(map(self.component, self.net.vertices))]

    def engine(self, vertex: str, meter: Meter) -> Engine:
        component = self.component(vertex)
        if component not in self._engines:
            self._engines[component] = Engine(component, meter)
        return self._engines[component]

    def searcher(self, component: Component[str]) -> Searcher:
        if component not in self._searchers:
            self._searchers[component] = Searcher(component)
        return self._searchers[component]

    def density(self, vertex: str, meter: Meter) -> Fraction:
        return self.engine(vertex, meter).density(meter)

    def certificate(self, vertex: str, meter: Meter) -> dict[str, object]:
        component, engine = self.component(vertex), self.engine(vertex, meter)
        question = {"edges": [[*edge] for edge in self.net.edges], "vertex": vertex}
        return engine.certificate(component.number[vertex], question, component.vertices, meter)

    def representative(self, vertex: str) -> str:
        """The first vertex of this one's orbit. Past a limit, each vertex is an orbit by itself."""
        if vertex not in self._representatives:
            self._orbit_meter = self._orbit_meter or self.spare_meter()
            vertices, first = self.component(vertex).vertices, dict[int, str]()
            orbits = [*range(len(vertices))]
            with suppress(LimitError):
                orbits = self.engine(vertex, self._orbit_meter).orbits if vertices[1:] else orbits
            for each, orbit in zip(vertices, orbits, strict=True):
                self._representatives[each] = first.setdefault(orbit, each)
        return self._representatives[vertex]

    def search(self, vertex: str, count: int, terms: list[int], meter: Meter) -> None:
        """Put the first `count` terms in the list. Past a limit, it has those that were found."""
        meter.report("searching", len(self.cum10s))
        component = self.component(vertex)
        self.searcher(component).search(component.number[vertex], count, terms, meter)

    def cum10(self, vertex: str, meter: Meter) -> int:
        if vertex not in self.cum10s:
            self.search(vertex, CUM10_TERMS, terms := list[int](), meter)
            self.cum10s[vertex] = sum(terms)
        return self.cum10s[vertex]

    def td10(self, meter: Meter) -> Fraction:
        self._orbit_meter = meter
        sizes = Counter(map(self.representative, self.net.vertices))
        total = sum([size * self.cum10(vertex, meter) for vertex, size in sizes.items()])
        return Fraction(total, len(self.net.vertices))
