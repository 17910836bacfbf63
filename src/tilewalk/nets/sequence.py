"""The proven coordination sequence of a net."""

from __future__ import annotations

import time

from tilewalk.core.errors import MapError
from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter
from tilewalk.core.record import Record
from tilewalk.growth.formula import Formula, formula_from, formula_of, lowest_terms
from tilewalk.growth.plane.guess import first_proven
from tilewalk.growth.plane.rays import find_rays, real_rays
from tilewalk.growth.ray import Ray
from tilewalk.growth.series import first_terms
from tilewalk.nets.crossing import net_claims
from tilewalk.nets.net import Net
from tilewalk.nets.patch import Part, neighbours
from tilewalk.report.text import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from tilewalk.core.progress import Progress
    from tilewalk.growth.plane.claim import Claim
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.growth.series import Term

_SECONDS, _EDGES_A_SECOND = 5, 1000  # The default limit on time, for each vertex.


class Coordination(Record):
    """How many vertices of a net lie at each distance from one `vertex`. All of it is proven.

    `rank` is 0 for an island, 1 for a corridor and 2 for the plane. Each of the `rays` is a corner
    of the shape that the net takes from far away, with its `copies` as the edges' (x, y).
    """

    vertex: str
    rank: int
    rays: tuple[Ray, ...]
    _net: Net
    _terms: list[Term]
    _max_memory: int

    def _identity(self) -> tuple[object, ...]:
        return self._net, self.vertex

    def at(self, n: int) -> int:
        """The vertices at distance `n`. A ValueError below 0, a LimitError past 10^1000."""
        n = check_steps(n)
        return self._by_twos(n) - self._by_twos(n - 2)

    def within(self, n: int) -> int:
        """The vertices at distance at most `n`, with the errors of `at`."""
        n = check_steps(n)
        return self._by_twos(n) + self._by_twos(n - 1)

    def _by_twos(self, n: int) -> int:
        return sum(term.count(n) for term in self._terms) if n >= 0 else 0

    def terms(self, count: int) -> list[int]:
        """The first `count` terms. A LimitError if the list would pass the memory limit."""
        return first_terms(self._terms, count, self._max_memory)

    def formula(self) -> Formula:
        """The generating function, recurrence and period. A LimitError if they are too long."""
        return formula_of(self._terms, Meter(None, self._max_memory))

    def certificate(self) -> dict[str, object]:
        """A proof, ready for `json.dump`, which `verify.py` checks by itself."""
        return Survey(self._net, None, self._max_memory, float("inf")).certificate(self.vertex)


Distinct = tuple[list[str], Coordination, Formula]  # The vertices that share a sequence, and it.


def coordination(
    net: Net,
    vertex: str | int | None = None,
    *,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Coordination:
    """Find and prove the coordination sequence of a net.

    Args:
        net: Any net. It need not be connected, and its edges may cross.
        vertex: Where to start. The default is the net's first vertex, or a garden's S.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is 5 s of the processor's time, and 1 s more
            for each 1,000 edges.

    Raises:
        MapError: The net has no such vertex.
        LimitError: No law was proved within the limits.

    >>> print(coordination(Net.named("square")).formula())
    (1 + 2*x + x^2)/(1 - x)^2
    """
    if not isinstance(net, Net):
        raise TypeError(f"coordination takes a Net, not {type(net).__name__}; see Net.from_garden")
    name = net.vertex if vertex is None else str(vertex)
    return Survey(net, progress, max_memory, max_seconds).sequence(name)[0]


class Survey:
    """The sequences of one net. Vertices that connect share their patch and rays, and no more."""

    def __init__(
        self, net: Net, progress: Progress | None, max_memory: int | None, max_seconds: float | None
    ) -> None:
        self._net, self._around = net, neighbours(net)
        self._limits = progress, max_memory, max_seconds
        self._parts: dict[str, tuple[Part, list[Velocity]]] = {}

    def _meter(self) -> Meter:
        """The default limit counts our own work, so that a busy machine does not reach it."""
        progress, max_memory, max_seconds = self._limits
        if max_seconds is not None:
            return Meter(progress, max_memory, max_seconds)
        default = _SECONDS + len(self._net.edges) // _EDGES_A_SECOND
        return Meter(progress, max_memory, default, clock=time.thread_time)

    def _prove(self, vertex: str, meter: Meter) -> tuple[Claim, list[Term]]:
        if vertex not in self._around:
            some = ", ".join(self._net.vertices[:6])
            raise MapError(f"there is no vertex {vertex!r}; the first are {printable(some)}")
        if vertex not in self._parts:
            part = Part(self._around, vertex)
            self._parts |= dict.fromkeys(part.names, (part, find_rays(part.patch, meter)))
        part, hull = self._parts[vertex]
        part.patch.start = part.number[vertex]
        return first_proven(part.patch, net_claims(self._around, part, hull, meter), meter)

    def sequence(self, vertex: str) -> tuple[Coordination, list[Term]]:
        _, terms = self._prove(vertex, meter := self._meter())
        part, hull = self._parts[vertex]
        rays = tuple(Ray(copies=u, steps=p) for u, p in real_rays(part.patch, hull))
        found = Coordination(
            vertex=vertex,
            rank=part.patch.rank,
            rays=rays,
            _net=self._net,
            _terms=terms,
            _max_memory=meter.limit,
        )
        return found, terms

    def distinct(self, vertices: Iterable[str]) -> list[Distinct]:
        """Each distinct sequence, with its vertices. Every vertex is proved by itself."""
        found: dict[object, Distinct] = {}
        for vertex in vertices:
            sequence, terms = self.sequence(vertex)
            fraction = lowest_terms(terms, self._meter())
            if fraction not in found:
                found[fraction] = [], sequence, formula_from(*fraction)
            found[fraction][0].append(vertex)
        return [*found.values()]

    def certificate(self, vertex: str) -> dict[str, object]:
        from tilewalk.growth.plane.certificate import certificate, formula_entry

        claim, terms = self._prove(vertex, meter := self._meter())
        part, edges = self._parts[vertex][0], self._net.edges
        names = dict.fromkeys(name for edge in edges for name in edge[:2])
        number = {name: n for n, name in enumerate(names)}
        cut = [
            n for n, edge in enumerate(edges) if edge[0] in part.cell and any(part.offset(*edge))
        ]
        gates = [number[name] for name in part.names[: part.patch.gates]]
        question = {"edges": [[*edge] for edge in edges], "vertex": vertex}
        proof = certificate(question, cut, gates, part.patch, claim, meter)
        return proof | formula_entry("formula", terms, meter)
