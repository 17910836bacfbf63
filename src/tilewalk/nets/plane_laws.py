"""The laws of one connected part of a plane net. Its vertices share their patch and their rays."""

from __future__ import annotations

from tilewalk.growth.formula import lowest_terms
from tilewalk.growth.plane.guess import first_proven
from tilewalk.growth.plane.rays import find_rays, real_rays
from tilewalk.growth.plane.rows import Rows
from tilewalk.growth.ray import Ray
from tilewalk.growth.series import first_terms
from tilewalk.growth.space.vectors import Coordinates
from tilewalk.nets.crossing import net_claims
from tilewalk.nets.patch import Patched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

    from tilewalk.core.progress import Meter
    from tilewalk.growth.plane.claim import Claim
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.growth.series import Term
    from tilewalk.nets.graph import Graph
    from tilewalk.nets.part import Part


class Sums:
    """Counts from a plane law's terms. They need no formula, which may be too long to write."""

    def __init__(self, series: list[Term]) -> None:
        self._series = series

    def fraction(self, meter: Meter) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return lowest_terms(self._series, meter)

    def terms(self, count: int, max_memory: int) -> list[int]:
        return first_terms(self._series, count, max_memory)

    def at(self, n: int) -> int:
        return self._by_twos(n) - self._by_twos(n - 2)

    def within(self, n: int) -> int:
        return self._by_twos(n) + self._by_twos(n - 1)

    def _by_twos(self, n: int) -> int:
        return sum(term.count(n) for term in self._series) if n >= 0 else 0


class PlaneLaws:
    def __init__(self, net: Graph, part: Part) -> None:
        self._net, self._part, self._patched = net, part, Patched(part)
        self._found: list[Velocity] | None = None

    def _hull(self, meter: Meter) -> list[Velocity]:
        self._found = self._found or find_rays(Rows(self._patched.patch, meter), meter)
        return self._found

    def rays(self, meter: Meter) -> tuple[Ray, ...]:
        corners = real_rays(self._patched.patch, self._hull(meter))
        return tuple(Ray(copies=u, steps=p) for u, p in corners)

    def density(self, meter: Meter) -> Fraction:
        from tilewalk.growth.space.volume import volume_of

        own = Coordinates(self._part.basis)
        corners = [(*own.scaled(ray.copies), own.scale * ray.steps) for ray in self.rays(meter)]
        sides = zip(*[corners, corners[1:] + corners[:1]][: self._part.rank], strict=True)
        return self._part.size * volume_of([*sides] or [()])

    def _prove(self, vertex: str, meter: Meter) -> tuple[Claim, list[Term]]:
        patch, hull = self._patched.patch, self._hull(meter)
        patch.start = self._patched.number[vertex]
        guesses = net_claims(self._part, Rows(patch, meter), hull, meter)
        return first_proven(patch, guesses, meter)

    def counts(self, vertex: str, meter: Meter) -> Sums:
        return Sums(self._prove(vertex, meter)[1])

    def certificate(self, vertex: str, meter: Meter) -> dict[str, object]:
        from tilewalk.growth.plane.certificate import certificate, formula_entry

        claim, terms = self._prove(vertex, meter)
        part, patch, edges = self._part, self._patched.patch, self._net.edges
        names = dict.fromkeys(name for edge in edges for name in edge[:2])
        number, own = {name: n for n, name in enumerate(names)}, part.number
        cut = [
            n
            for n, edge in enumerate(edges)
            if edge[0] in own and any(part.offset(own[edge[0]], own[edge[1]], edge[2:]))
        ]
        gates = [number[name] for name in self._patched.names[: patch.gates]]
        question = {"edges": [[*edge] for edge in edges], "vertex": vertex}
        proof = certificate(question, cut, gates, patch, claim, meter)
        return proof | formula_entry("formula", terms, meter)
