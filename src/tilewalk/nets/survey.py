"""Every distinct sequence of a net, with the figures that crystallographers quote.

One vertex of each orbit is proved. Two orbits share an entry only if their fractions are equal.
"""

from __future__ import annotations

from collections import Counter

from tilewalk.core.errors import LimitError
from tilewalk.nets.parts import CUMULATED, Parts
from tilewalk.nets.sequence import Coordination, proven

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from fractions import Fraction
    from typing import TypeVar

    from tilewalk.core.progress import Progress
    from tilewalk.growth.formula import Formula
    from tilewalk.nets.net import Net
    from tilewalk.nets.part import Part

    T = TypeVar("T")

_MOST_SEARCHED = 60  # Terms, for a vertex that has no law.


class Law:
    def __init__(self, sequence: Coordination) -> None:
        self.sequence = sequence
        self.formula: Formula = sequence.formula()


class Site:
    """Vertices that are proved to share a sequence. A figure is None if it would pass a limit.

    `names` are those of them that were asked about, and `multiplicity` counts them all.
    """

    def __init__(self, parts: Parts, name: str, law: Law | None) -> None:
        self._parts, self.part, self.law = parts, parts.of(name), law
        self.names, self.multiplicity = list[str](), 0

    def terms(self, count: int) -> list[int]:
        """Without a law, there may be fewer than were asked for."""
        from tilewalk.nets.search import Searcher

        if self.law:
            return self.law.sequence.terms(count)
        searcher = Searcher(self.part, max(0, min(count, _MOST_SEARCHED) - 1))
        start, meter = self.part.number[self.names[0]], self._parts.spare_meter()
        return (_if_in_reach(lambda: searcher.terms(start, meter)) or [1])[:count]

    @property
    def cum10(self) -> int | None:
        return _if_in_reach(lambda: self._parts.cum10(self.names[0], self._parts.spare_meter()))


class Survey:
    """`error` is the first limit that kept a vertex from its law, if any did."""

    def __init__(
        self,
        net: Net,
        vertices: Sequence[str],
        progress: Progress | None,
        max_memory: int | None,
        max_seconds: float | None,
    ) -> None:
        self.net, self.parts = net, Parts(net, progress, max_memory, max_seconds)
        self.error: LimitError | None = None
        self._given_up: set[Part] = set()
        self._densities: dict[Part, Fraction | None] = {}
        parts, by_leader, by_law = self.parts, dict[str, Site](), dict[object, Site]()
        asked = dict.fromkeys(map(parts.of, vertices))
        sizes = Counter(parts.leader(name) for part in asked for name in part.names)
        for name in vertices:
            if (leader := parts.leader(name)) not in by_leader:
                law = self._law(name)
                key = (law.formula.numerator, law.formula.denominator) if law else leader
                by_leader[leader] = site = by_law.setdefault(key, Site(parts, name, law))
                site.multiplicity += sizes[leader]
                if law:
                    parts.cum10s[leader] = sum(law.sequence.terms(CUMULATED))
            by_leader[leader].names.append(name)
        self.sites = [*by_law.values()]
        self.td10 = _if_in_reach(parts.td10)

    def _law(self, vertex: str) -> Law | None:
        """Once one vertex of a part has reached a limit, the others would take as long to."""
        if (part := self.parts.of(vertex)) not in self._given_up:
            try:
                return Law(proven(self.parts, self.net, vertex))
            except LimitError as error:
                self.error = self.error or error.with_traceback(None)  # That frees its arrays.
                self._given_up.add(part)
        return None

    def density(self, site: Site) -> Fraction | None:
        if site.part not in self._densities:
            laws, meter = self.parts.laws(site.names[0]), self.parts.spare_meter()
            self._densities[site.part] = _if_in_reach(lambda: laws.density(meter))
        return self._densities[site.part]

    def certificate(self, vertex: str) -> dict[str, object]:
        return self.parts.laws(vertex).certificate(vertex, self.parts.meter())


def _if_in_reach(work: Callable[[], T]) -> T | None:
    try:
        return work()
    except LimitError:
        return None
