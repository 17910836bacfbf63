"""Every distinct coordination sequence of a net, with the figures that crystallographers quote.

One vertex of each orbit is proved. Two orbits share a result only if their generating functions are
equal, and as many copies of each one's net interpenetrate.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from time import monotonic

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.workers.processes import Processes
from tilewalk.nets.analysis import CUM10_TERMS, Analysis
from tilewalk.nets.coordination import Coordination, proven
from tilewalk.nets.net import as_net
from tilewalk.nets.results import TERMS_SHOWN, NetResult, SiteResult
from tilewalk.periodic.graph import Component
from tilewalk.periodic.names import Names
from tilewalk.series.formula import Formula

Lookup = Callable[[Component[str], Meter], Names]
Law = tuple[Coordination, Formula]

_PATIENCE = 0.5  # Seconds, after which the proofs count as slow.
_MOST_SEARCHED = 60  # Terms, for a vertex that has no law.
# A *rival* is a vertex that was not asked about, but may share a site's sequence. Searches of these
# lengths rule rivals out, within a limit on visits. If too many remain, multiplicity is unknown.
_COMPARED, _MOST_VISITS, _MOST_RIVALS = (CUM10_TERMS, 20, 40, 80, 160), 10_000_000, 24


@dataclass(eq=False)
class _Site:
    law: Law | None
    vertices: list[str] = field(default_factory=list)
    representatives: list[str] = field(default_factory=list)
    terms: list[int] = field(default_factory=lambda: [1])

    @property
    def cum10(self) -> int | None:
        return sum(self.terms[:CUM10_TERMS]) if len(self.terms) >= CUM10_TERMS else None


class Survey:
    """`prove` as many vertices as are wanted. At any time, `result` gives what is known so far."""

    def __init__(self, analysis: Analysis, vertex: str | None = None) -> None:
        """Survey every vertex by default. A site's label, as `vertex`, stands for its copies."""
        self._analysis, net = analysis, analysis.net
        labelled = [name for name, label in net.sites.items() if label == vertex]
        self._vertices = net.vertices if vertex is None else labelled or [vertex]
        self._laws: dict[str, Law] = {}  # By representative.
        self._names: dict[Component[str], Names] = {}
        self._searched: dict[str, list[int]] = {}
        self._is_slow: Callable[[], object] | None = None
        self._due, self._total = 0.0, 0

    def __reduce__(self) -> tuple[object, ...]:
        return Survey, (self._analysis,)

    def groups(self) -> list[list[str]]:
        """All the vertices of each of the result's sites."""
        return [site.vertices for site in self._sites()]

    def prove(
        self, vertices: Sequence[str], jobs: int = 1, is_slow: Callable[[], object] | None = None
    ) -> LimitError | None:
        """Returns the first limit that was reached. After one, no more of that component is tried.

        `is_slow` is called once, if the work takes long.
        """
        analysis, left, error = self._analysis, [*vertices], None
        self._is_slow, self._due, self._total = is_slow, monotonic() + _PATIENCE, len(left)
        while left:
            workers = Processes(
                self._prove, lambda *pair: pair, jobs, analysis.max_memory, self._report_sites
            )
            with closing(workers.results(left)) as results:
                for vertex, law in results:
                    if isinstance(law, LimitError):
                        error = error or law
                        break
                    self._laws[analysis.representative(vertex)] = law
            last, rest = analysis.component(vertex), left[left.index(vertex) + 1 :]
            left = [each for each in rest if analysis.component(each) is not last]
        return error

    def _prove(self, vertex: str) -> tuple[list[tuple[str, Law | LimitError]], list[str]]:
        try:
            sequence = proven(self._analysis, vertex, self._report)
            return [(vertex, (sequence, sequence.formula()))], []
        except LimitError as error:
            return [(vertex, error.with_traceback(None))], []  # That frees its arrays.

    def _report_sites(self) -> None:
        self._report("proving the sites", len(self._laws), self._total)

    def _report(self, stage: str, done: int, total: int | None) -> None:
        """A worker reports nothing. With several sites, they are what is counted."""
        if Meter.sharers > 1:
            return
        if self._is_slow and monotonic() > self._due and stage != "finding the limit polytope":
            is_slow, self._is_slow = self._is_slow, None
            is_slow()
        if self._analysis.progress:
            sites = "proving the sites", len(self._laws), self._total
            self._analysis.progress(*sites if self._total > 1 else (stage, done, total))

    def result(self, lookup: Lookup | None = None, terms: int = TERMS_SHOWN) -> NetResult:
        """The cheapest figures come first, as they share what is left of the time."""
        analysis, sites, td10 = self._analysis, self._sites(), None
        components = analysis.components()
        self._find_terms(sites, TERMS_SHOWN)
        densities = self._densities(sites)
        for site in sites:
            analysis.cum10s |= dict.fromkeys(site.representatives, site.cum10) if site.cum10 else {}
        with suppress(LimitError):
            td10 = analysis.td10(analysis.spare_meter())
        multiplicities = self._multiplicities(sites)
        if terms > TERMS_SHOWN:
            self._find_terms(sites, min(terms, _MOST_SEARCHED))
        names = self._looked_up(sites, lookup) if lookup else {}
        results, number = [], {component: n for n, component in enumerate(components)}
        for site in sites:
            component = analysis.component(site.vertices[0])
            sequence, formula = site.law or (None, None)
            by_label = {analysis.net.sites.get(x, x): x for x in reversed(site.vertices)}
            listed = {*by_label.values()}
            result = SiteResult(
                vertices=tuple([vertex for vertex in site.vertices if vertex in listed]),
                names=names.get(site, ()),
                has_all_names=site in names,
                rank=component.rank,
                copies=component.copies,
                multiplicity=multiplicities.get(site),
                terms=tuple(site.terms[:terms]),
                cum10=site.cum10,
                density=densities[component],
                formula=formula,
                sequence=sequence,
                component=number[component],
            )
            results.append(result)
        return NetResult(
            net=analysis.net.name,
            graph=as_net(analysis.net),
            td10=td10,
            sites=tuple(results),
            components=tuple([(each.rank, each.copies) for each in components]),
        )

    def _sites(self) -> list[_Site]:
        analysis, by_orbit, by_law = self._analysis, dict[str, _Site](), dict[object, _Site]()
        for vertex in self._vertices:
            orbit = analysis.representative(vertex)
            if orbit not in by_orbit:
                law = self._laws.get(orbit)
                key = (law[1], analysis.component(vertex).copies) if law else orbit
                by_orbit[orbit] = by_law.setdefault(key, _Site(law))
                by_orbit[orbit].representatives.append(orbit)
            by_orbit[orbit].vertices.append(vertex)
        return [*by_law.values()]

    def _find_terms(self, sites: list[_Site], count: int) -> None:
        """By a search, where there is no law. A limit keeps the terms found so far."""
        meter = self._analysis.spare_meter()
        for site in sites:
            if site.law:
                site.terms = site.law[0].terms(count)
                continue
            site.terms = self._searched.setdefault(site.vertices[0], [1])
            with suppress(LimitError):
                if len(site.terms) < count:
                    self._analysis.search(site.vertices[0], count, site.terms, meter.fresh())

    def _densities(self, sites: list[_Site]) -> dict[Component[str], Fraction | None]:
        analysis, meter = self._analysis, self._analysis.spare_meter()
        found: dict[Component[str], Fraction | None] = {}
        for vertex in (site.vertices[0] for site in sites):
            component = analysis.component(vertex)
            if component not in found:
                found[component] = None
                with suppress(LimitError):
                    found[component] = analysis.density(vertex, meter.fresh())
        return found

    def _multiplicities(self, sites: list[_Site]) -> dict[_Site, int]:
        """Each rival that a search does not rule out is proved."""
        analysis, found = self._analysis, {}
        with suppress(LimitError):
            sizes = Counter(map(analysis.representative, analysis.net.vertices))
            asked = {orbit for site in sites for orbit in site.representatives}
            others = [orbit for orbit in sizes if orbit not in asked]
            for site in sites:
                if site.law and others:
                    rivals = self._rivals(site, site.law[0], others)
                    if len(rivals) > _MOST_RIVALS:
                        continue
                    same = [x for x in rivals if proven(analysis, x).formula() == site.law[1]]
                    site.representatives += same
                found[site] = sum([sizes[orbit] for orbit in site.representatives])
        return found

    def _rivals(self, site: _Site, sequence: Coordination, others: list[str]) -> list[str]:
        analysis, meter = self._analysis, self._analysis.spare_meter()
        copies = analysis.component(site.vertices[0]).copies
        rivals = [vertex for vertex in others if analysis.component(vertex).copies == copies]
        rivals = [vertex for vertex in rivals if analysis.cum10(vertex, meter) == site.cum10]
        for count in _COMPARED:
            wanted = sequence.terms(count)
            if len(rivals) * sum(wanted) > _MOST_VISITS:
                break
            for vertex in [*rivals]:
                analysis.search(vertex, count, terms := list[int](), meter)
                if terms != wanted:
                    rivals.remove(vertex)
        return rivals

    def _looked_up(self, sites: list[_Site], lookup: Lookup) -> dict[_Site, Names]:
        """The names of the nets that each site lies in. Past a limit, the rest are left out."""
        meter, found = self._analysis.spare_meter(), {}
        with suppress(LimitError):
            for site in sites:
                components = dict.fromkeys(map(self._analysis.component, site.representatives))
                for component in components.keys() - self._names:
                    self._names[component] = lookup(component, meter)
                found[site] = (*dict.fromkeys(x for each in components for x in self._names[each]),)
        return found


def surveyed(
    analysis: Analysis,
    lookup: Lookup | None,
    terms: int,
    vertex: str | None = None,
    jobs: int = 1,
    preview: Callable[[NetResult], object] | None = None,
) -> NetResult:
    """Prove every site. If that takes long, `preview` first gets a result with all but the laws."""
    survey = Survey(analysis, vertex)
    starts = [vertices[0] for vertices in survey.groups()]
    unproved = Survey(analysis, vertex).result
    error = survey.prove(starts, jobs, preview and (lambda: preview(unproved())))
    return replace(survey.result(lookup, terms), error=str(error) if error else None, cause=error)
