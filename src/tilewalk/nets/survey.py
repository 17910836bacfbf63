"""Every distinct sequence of a net, with the figures that crystallographers quote.

One vertex of each orbit is proved. Two orbits share an entry only if their fractions are equal, and
as many copies of each one's part interpenetrate.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from time import monotonic

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.workers.processes import Processes
from tilewalk.nets.analysis import CUM10_TERMS, Parts
from tilewalk.nets.coordination import Coordination, proven
from tilewalk.periodic.graph import Part
from tilewalk.series.formula import Formula

TERMS_SHOWN = 12
_MOST_SEARCHED = 60  # Terms, for a vertex that has no law.
_COMPARED = (CUM10_TERMS, 20, 40, 80, 160)  # Terms, by which other vertices are told from a site,
_MOST_VISITS = 10_000_000  # in searches that together visit at most so many vertices.
_MOST_RIVALS = 24  # If more remain alike, they are not proved, and the multiplicity is unknown.


class Law:
    def __init__(self, sequence: Coordination) -> None:
        self.sequence = sequence
        self.formula: Formula = sequence.formula()
        self.fraction = self.formula.numerator, self.formula.denominator


@dataclass(eq=False)
class Site:
    """Vertices that are proved to share a sequence. A figure is None if it would pass a limit.

    `names` are the vertices that were asked about, with one for all the copies of a crystal's
    site, and `multiplicity` counts all the cell's vertices that have the sequence.
    `net_names` are those of the nets that they lie in, once those have been looked up.
    """

    part: Part
    law: Law | None
    names: list[str] = field(default_factory=list)
    leaders: list[str] = field(default_factory=list)  # The first vertex of each of its orbits.
    searched: list[int] = field(default_factory=lambda: [1])  # The first terms, if it has no law.
    multiplicity: int | None = None
    density: Fraction | None = None
    net_names: tuple[str, ...] | None = None

    def terms(self, count: int) -> list[int]:
        """The first terms. Without a law, there may be fewer than were asked for."""
        return self.law.sequence.terms(count) if self.law else self.searched[:count]

    @property
    def cum10(self) -> int | None:
        terms = self.terms(CUM10_TERMS)
        return sum(terms) if len(terms) == CUM10_TERMS else None


class Survey:
    """`error` is the first limit that kept a vertex from its law, if any did."""

    def __init__(
        self,
        parts: Parts,
        vertex: str | None = None,
        terms: int | None = None,
        jobs: int = 1,
        preview: Callable[["Survey"], object] | None = None,
        laws: dict[str, Law] | None = None,
    ) -> None:
        """Survey every vertex by default. A site's label, as the `vertex`, stands for its copies.

        `terms` is how many terms to search for where there is no law, if more than usual. If the
        proofs take long, `preview` gets a survey that has all but the laws. Given some `laws`, by
        the first vertex of each one's orbit, it `proves` no others.
        """
        self.net = net = parts.net
        self.parts, self.proves = parts, laws is None
        copies = [name for name, label in net.sites.items() if label == vertex]
        vertices = net.vertices if vertex is None else copies or [vertex]
        firsts: dict[str, str] = {}  # The first vertex of each orbit that was asked about.
        for name in vertices:
            firsts.setdefault(parts.leader(name), name)
        proofs = Laws(parts, preview and (lambda: preview(Survey(parts, vertex, laws={}))))
        proofs.prove([*firsts.values()] if self.proves else [], jobs)
        self.error = proofs.error
        self.td10: Fraction | None = None
        self.sites = self._sites(vertices, laws or proofs.found)
        self.every_part = parts.every()
        self._search(TERMS_SHOWN)
        self._find_densities()
        for site in self.sites:
            if cum10 := site.cum10:
                self.parts.cum10s |= dict.fromkeys(site.leaders, cum10)
        with suppress(LimitError):
            self.td10 = self.parts.td10(self.parts.spare_meter())
        with suppress(LimitError):
            self._find_multiplicities()
        for site in self.sites if net.sites else ():
            firsts = {net.sites[name]: name for name in reversed(site.names)}
            site.names = [name for name in site.names if firsts[net.sites[name]] == name]
        if terms and terms > TERMS_SHOWN:
            self._search(min(terms, _MOST_SEARCHED))

    def __getstate__(self) -> dict[str, object]:
        """Another process gets the parts that were found, and none of the work on them."""
        return vars(self) | {"parts": None}

    def _sites(self, vertices: Sequence[str], laws: dict[str, Law]) -> list[Site]:
        parts, by_leader, by_law = self.parts, dict[str, Site](), dict[object, Site]()
        for name in vertices:
            if (leader := parts.leader(name)) not in by_leader:
                law = laws.get(name)
                key = (law.fraction, parts.of(name).copies) if law else leader
                by_leader[leader] = site = by_law.setdefault(key, Site(parts.of(name), law))
                site.leaders.append(leader)
            by_leader[leader].names.append(name)
        return [*by_law.values()]

    def _find_multiplicities(self) -> None:
        """Vertices that were not asked about count too, so each that could match is proved."""
        sizes = Counter(map(self.parts.leader, self.net.vertices))
        asked = {leader for site in self.sites for leader in site.leaders}
        others = [leader for leader in sizes if leader not in asked]
        for site in self.sites:
            if site.law and others:
                if (rivals := self._rivals(site, others))[_MOST_RIVALS:]:
                    continue
                laws = {name: Law(proven(self.parts, name)) for name in rivals}
                site.leaders += [name for name in laws if laws[name].fraction == site.law.fraction]
            site.multiplicity = sum([sizes[leader] for leader in site.leaders])

    def _rivals(self, site: Site, others: list[str]) -> list[str]:
        """The other vertices that a search of reasonable length does not tell from the site."""
        parts, meter, cum10 = self.parts, self.parts.spare_meter(), site.cum10
        rivals = [name for name in others if parts.of(name).copies == site.part.copies]
        rivals = [name for name in rivals if parts.cum10(name, meter) == cum10]
        for count in _COMPARED:
            wanted, alike = site.terms(count), []
            if len(rivals) * sum(wanted) > _MOST_VISITS:
                break
            for name in rivals:
                parts.search(name, count, terms := list[int](), meter)
                alike += [name] * (terms == wanted)
            rivals = alike
        return rivals

    def _find_densities(self) -> None:
        meter, found = self.parts.spare_meter(), dict[Part, Fraction | None]()
        for site in self.sites:
            if site.part not in found:
                found[site.part] = None
                with suppress(LimitError):
                    found[site.part] = self.parts.density(site.names[0], meter.fresh())
            site.density = found[site.part]

    def _search(self, count: int) -> None:
        """Search for the terms of each site that has no law. A limit keeps those found so far."""
        meter = self.parts.spare_meter()
        for site in self.sites:
            if not site.law:
                with suppress(LimitError):
                    self.parts.search(site.names[0], count, site.searched, meter.fresh())


_PATIENCE = 0.5  # Seconds.


class Laws:
    """`found` has each vertex's law. `error` is the first limit that kept one from it, if any did.

    Once a vertex has reached a limit, the later vertices of its part are not tried. `is_slow` is
    called once, if the work takes long.
    """

    def __init__(self, parts: Parts, is_slow: Callable[[], object] | None = None) -> None:
        self._parts, self._is_slow, self._due = parts, is_slow, monotonic() + _PATIENCE
        self.found: dict[str, Law] = {}
        self.error: LimitError | None = None
        self._total = 0

    def __reduce__(self) -> tuple[object, ...]:
        return Laws, (self._parts,)

    def prove(self, vertices: Sequence[str], jobs: int) -> None:
        self._total, parts, left = len(vertices), self._parts, [*vertices]
        while left:
            workers = Processes(
                self._prove, lambda *pair: pair, jobs, parts.max_memory, self._report_sites
            )
            with closing(workers.results(left)) as results:
                for vertex, law in results:
                    if isinstance(law, LimitError):
                        self.error = self.error or law
                        break
                    self.found[vertex] = law
            part = parts.of(vertex)
            left = [x for x in left if x not in self.found and parts.of(x) is not part]

    def _prove(self, vertex: str) -> tuple[list[tuple[str, Law | LimitError]], list[str]]:
        try:
            return [(vertex, Law(proven(self._parts, vertex, self._report)))], []
        except LimitError as error:
            return [(vertex, error.with_traceback(None))], []  # That frees its arrays.

    def _report_sites(self) -> None:
        self._report("proving the sites", len(self.found), self._total)

    def _report(self, stage: str, done: int, total: int | None) -> None:
        """A worker reports nothing. With several sites, they are what is counted."""
        if Meter.sharers > 1:
            return
        if self._is_slow and monotonic() > self._due and stage != "finding the limit polytope":
            is_slow, self._is_slow = self._is_slow, None
            is_slow()
        if self._parts.progress:
            sites = "proving the sites", len(self.found), self._total
            self._parts.progress(*sites if self._total > 1 else (stage, done, total))
