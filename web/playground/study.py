"""What the page knows of a net so far. It is interpreted, so it proves a site only when asked."""

from functools import cached_property

from playground.work import MEMORY, STEP
from tilewalk import LimitError, NetResult, SiteResult
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.survey import Survey
from tilewalk.periodic.names import NameIndex


class Study:
    """With a `vertex`, only that one is surveyed. `failed` has those that reached a limit."""

    def __init__(self, net: NetData, vertex: str | None, branches: NetData | None) -> None:
        """`branches` is the net of a framework's branch points, if that is another."""
        self.net, self._branches = net, branches
        # This outlives its job, so each step of the work has the page's time afresh.
        self.analysis = Analysis(net, max_memory=MEMORY, new_meter=STEP.meter)
        self._survey = Survey(self.analysis, vertex)
        self.failed: set[str] = set()

    @cached_property
    def _unnamed(self) -> NetResult:
        return self._survey.result()

    def result(self) -> NetResult:
        return self._survey.result(NameIndex().names)

    @cached_property
    def branch_names(self) -> str:
        components = graph_of(self._branches).components() if self._branches else ()
        try:
            each = [", ".join(NameIndex().names(one, STEP.meter())) for one in components]
        except LimitError:
            return "not found within the limits"
        return "; ".join(dict.fromkeys(names or "no known name" for names in each))

    def index(self, vertex: str) -> int:
        """Of the site that has this vertex, or else of the first."""
        return next((n for n, group in enumerate(self._survey.groups()) if vertex in group), 0)

    def site(self, vertex: str) -> SiteResult:
        return self._unnamed.sites[self.index(vertex)]

    def alike(self, site: SiteResult) -> list[str]:
        """A vertex of each unproved site that starts as this one does, and may share its row."""
        sites = dict.fromkeys([site, *self._unnamed.sites])
        return [s.vertices[0] for s in sites if not s.formula and s.terms[:11] == site.terms[:11]]

    def prove(self, vertex: str) -> None:
        if error := self._survey.prove([vertex]):
            self.failed.add(vertex)
            raise error
        vars(self).pop("_unnamed", None)

    def shells(self, site: SiteResult) -> Shells:
        vertex, meter = site.vertices[0], STEP.meter()
        return Shells(
            self.net, vertex, self.analysis.engine(vertex, meter).rays(meter), site.sequence
        )
