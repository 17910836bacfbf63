"""What the page knows of a net so far. It is interpreted, so it proves a site only when asked."""

from functools import cached_property

from playground.work import MEMORY, STEP
from tilewalk import Identity, LimitError, NetResult, SiteResult
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.identifying import identities
from tilewalk.nets.survey import Survey
from tilewalk.periodic.names import NameIndex


class Study:
    """With a `vertex`, only that one is surveyed. `failed` has those that reached a limit."""

    def __init__(self, net: NetData, vertex: str | None, others: list[NetData]) -> None:
        """`others` are a framework's nets by its later conventions."""
        self.net, self.others = net, others
        self._parts: dict[str | None, tuple[Identity, ...]] = {}
        # This outlives its job, so each step of the work has the page's time afresh.
        self.analysis = Analysis(net, max_memory=MEMORY, new_meter=STEP.meter)
        self._survey = Survey(self.analysis, vertex)
        self.failed: set[str] = set()

    @cached_property
    def unnamed(self) -> NetResult:
        return self._survey.result()

    def result(self) -> NetResult:
        return self._survey.result(NameIndex().names)

    @cached_property
    def other_names(self) -> dict[str | None, str]:
        return {net.nodes: _names(net) for net in self.others}

    def parts(self, net: NetData) -> tuple[Identity, ...]:
        """The net is its own, or one of its `others`."""
        if net.nodes not in self._parts:
            analysis = Analysis(net, max_memory=MEMORY, new_meter=STEP.meter)
            self._parts[net.nodes] = identities(analysis, NameIndex(), STEP.meter())
        return self._parts[net.nodes]

    def index(self, vertex: str) -> int:
        """Of the site that has this vertex, or else of the first."""
        return next((n for n, group in enumerate(self._survey.groups()) if vertex in group), 0)

    def site(self, vertex: str) -> SiteResult:
        return self.unnamed.sites[self.index(vertex)]

    def alike(self, site: SiteResult) -> list[str]:
        """A vertex of each unproved site that starts as this one does, and may share its row."""
        sites = dict.fromkeys([site, *self.unnamed.sites])
        return [s.vertices[0] for s in sites if not s.formula and s.terms[:11] == site.terms[:11]]

    def prove(self, vertex: str) -> None:
        if error := self._survey.prove([vertex]):
            self.failed.add(vertex)
            raise error
        vars(self).pop("unnamed", None)

    def shells(self, site: SiteResult) -> Shells:
        vertex, meter = site.vertices[0], STEP.meter()
        return Shells(
            self.net, vertex, self.analysis.engine(vertex, meter).rays(meter), site.sequence
        )


def _names(net: NetData) -> str:
    try:
        each = [", ".join(NameIndex().names(x, STEP.meter())) for x in graph_of(net).components()]
    except LimitError:
        return "not found within the limits"
    return "; ".join(dict.fromkeys(names or "no known name" for names in each))
