"""The laws of one connected part of a net in space. Its vertices share their rays and fold."""

from __future__ import annotations

from tilewalk.growth.formula import denominator_of, reduced
from tilewalk.growth.quotient import Quotient
from tilewalk.growth.ray import Ray
from tilewalk.growth.space.facets import guess_fan
from tilewalk.growth.space.guess import Claims
from tilewalk.growth.space.polytope import Polytope
from tilewalk.growth.space.tally import Tally
from tilewalk.growth.space.vectors import primitive, times

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from fractions import Fraction

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.fold import Fold
    from tilewalk.nets.graph import Graph
    from tilewalk.nets.part import Part


class SpaceLaws:
    def __init__(self, net: Graph, part: Part) -> None:
        self._net, self._part = net, part
        self._found: Polytope | None = None
        self._claims: Claims | None = None

    def _polytope(self, meter: Meter) -> Polytope:
        cell, _, symmetries = self._part.tidied(meter)
        self._found = self._found or Polytope(cell, symmetries.matrices, meter)
        return self._found

    def rays(self, meter: Meter) -> tuple[Ray, ...]:
        """In the user's own cells."""
        tidying = self._part.tidied(meter)[0].tidying
        corners = self._polytope(meter).hull.corners() if tidying.basis else []
        given = [primitive([*times(u, tidying.basis), tidying.scale * p]) for *u, p in corners]
        return tuple(Ray(copies=ray[:-1], steps=ray[-1]) for ray in sorted(given, reverse=True))

    def density(self, meter: Meter) -> Fraction:
        return self._part.tidied(meter)[0].size * self._polytope(meter).volume()

    def _prove(self, vertex: str, meter: Meter) -> tuple[Claims, Fold, array[int], Quotient]:
        cell, embedding, _ = self._part.tidied(meter)
        if not self._claims:
            self._claims = Claims(cell, guess_fan(self._polytope(meter), embedding.product, meter))
        start = cell.tidying.images[self._part.number[vertex]]
        fold, numbers = self._claims.first_proven(start, meter)
        tally = Tally(self._claims.fan, fold, numbers, meter)
        return (
            self._claims,
            fold,
            numbers,
            Quotient(*reduced(tally.terms, tally.first_terms, meter)),
        )

    def counts(self, vertex: str, meter: Meter) -> Quotient:
        return self._prove(vertex, meter)[3]

    def certificate(self, vertex: str, meter: Meter) -> dict[str, object]:
        from tilewalk.growth.space.certificate import certificate

        claims, fold, numbers, counts = self._prove(vertex, meter)
        question = {"edges": [[*edge] for edge in self._net.edges], "vertex": vertex}
        cell, (numerator, orders) = self._part.tidied(meter)[0], counts.fraction(meter)
        proof = certificate(question, self._part.names, cell, claims, fold, numbers, meter)
        return proof | {
            "formula": {"numerator": [*numerator], "denominator": denominator_of(orders)}
        }
