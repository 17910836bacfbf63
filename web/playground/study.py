"""What the page knows of a net so far. It is interpreted, so it proves a site only when asked."""

from functools import cached_property

from playground.work import MEMORY, STEP
from tilewalk import LimitError, Net
from tilewalk.core.progress import Meter, Progress
from tilewalk.nets.analysis import Parts
from tilewalk.nets.coordination import proven
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.survey import Law, Site, Survey
from tilewalk.periodic.graph import Part
from tilewalk.periodic.names import Known, Names


class _Parts(Parts):
    """These outlive their job, so each step of the work has the page's time afresh."""

    def meter(self, progress: Progress | None = None) -> Meter:
        return STEP.meter()

    def spare_meter(self) -> Meter:
        return STEP.meter()


class _Known(Known):
    def __init__(self) -> None:
        super().__init__()
        self._found: dict[Part, Names] = {}

    def names(self, part: Part, meter: Meter, key: str | None = None) -> Names:
        if part not in self._found:
            self._found[part] = super().names(part, meter, key)
        return self._found[part]


class Study:
    """With a `vertex`, only that one is surveyed. `failed` has those that reached a limit."""

    def __init__(self, net: Net, vertex: str | None, branches: Net | None) -> None:
        """`branches` is the net of a framework's branch points, if that is another."""
        self._branches = branches
        self.net, self._vertex, self._known = net, vertex, _Known()
        self.parts = _Parts(net, STEP.report, MEMORY)
        self._laws: dict[str, Law] = {}
        self.failed: set[str] = set()

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.parts, self._vertex, laws=self._laws)

    def named(self) -> Survey:
        self._known.name_sites(self.survey)
        return self.survey

    @cached_property
    def branch_names(self) -> str:
        if not self._branches:
            return ""
        try:
            parts = _Parts(self._branches, STEP.report, MEMORY).every()
            each = [", ".join(self._known.names(part, STEP.meter())) for part in parts]
        except LimitError:
            return "not found within the limits"
        return "; ".join(dict.fromkeys(names or "no known name" for names in each))

    def site(self, vertex: str) -> Site:
        """The one with this vertex, or else the first."""
        leader = vertex in self.net.vertices and self.parts.leader(vertex)
        return next((s for s in self.survey.sites if leader in s.leaders), self.survey.sites[0])

    def alike(self, site: Site) -> list[str]:
        """A vertex of each unproved site that starts as this one does, and may share its row."""
        sites = dict.fromkeys([site, *self.survey.sites])
        return [s.names[0] for s in sites if not s.law and s.terms(11) == site.terms(11)]

    def prove(self, vertex: str) -> None:
        try:
            self._laws[vertex] = Law(proven(self.parts, vertex))
        except LimitError:
            self.failed.add(vertex)
            raise
        vars(self).pop("survey", None)

    def shells(self, site: Site) -> Shells:
        vertex, meter = site.names[0], STEP.meter()
        rays = self.parts.engine(vertex, meter).rays(meter)
        return Shells(self.net, vertex, rays, site.law.sequence if site.law else None)
