"""Run the stages for one connected periodic graph, of any rank. Its vertices share the work."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import atan2, tau
from typing import Any

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import primitive, times
from tilewalk.periodic.embedding import Embedding
from tilewalk.periodic.graph import Component
from tilewalk.periodic.growth.automorphisms import Automorphisms
from tilewalk.periodic.growth.cell_choice import chosen_cell
from tilewalk.periodic.growth.polytope.facets import guess_fan
from tilewalk.periodic.growth.polytope.limit import Polytope
from tilewalk.periodic.growth.proof.certificate import certificate
from tilewalk.periodic.growth.proof.fan import Core
from tilewalk.periodic.growth.proof.fold import Fold
from tilewalk.periodic.growth.proof.tally import Tally
from tilewalk.periodic.growth.proof.thresholds import Claims
from tilewalk.series.asymptotics import Ray
from tilewalk.series.formula import certificate_entry, lowest_terms
from tilewalk.series.rational import RationalSeries

_BYTES_AN_EDGE = 800


class Engine:
    """Making one chooses the cell and finds the automorphisms. The later stages run when needed.

    Vertices are numbered, and shifts are measured, as in the component.
    """

    def __init__(self, component: Component[Any], meter: Meter) -> None:
        meter.hold("the net's cell", _BYTES_AN_EDGE * sum(map(len, component.graph.values())))
        self.cell = chosen_cell(component, meter)
        self._embedding = Embedding(self.cell, meter)
        automorphisms = Automorphisms(self.cell, self._embedding, meter)
        automorphisms.add_rotations()
        self._matrices = automorphisms.matrices
        # Two vertices have the same number here only if a checked automorphism joins them.
        self.orbits = [automorphisms.orbits[image] for image in self.cell.change.images]
        self._found_polytope: Polytope | None = None
        self._found_claims: Claims | None = None
        self._found_rays: tuple[Ray, ...] = ()

    def _polytope(self, meter: Meter) -> Polytope:
        self._found_polytope = self._found_polytope or Polytope(self.cell, self._matrices, meter)
        return self._found_polytope

    def _claims(self, meter: Meter) -> Claims:
        if not self._found_claims:
            fan = guess_fan(self._polytope(meter), self._embedding.product, meter)
            self._found_claims = Claims(self.cell, fan)
        return self._found_claims

    def rays(self, meter: Meter) -> tuple[Ray, ...]:
        self._found_rays = self._found_rays or self._rays(meter)
        return self._found_rays

    def _rays(self, meter: Meter) -> tuple[Ray, ...]:
        """The corners: anticlockwise from (1, 0) in the plane, and greatest first in space."""
        change = self.cell.change
        corners = self._polytope(meter).hull.corners() if change.basis else []
        given = [primitive([*times(u, change.basis), change.scale * p]) for *u, p in corners]
        given.sort(reverse=True)
        if len(change.offsets[0]) == 2:
            given.sort(key=lambda ray: atan2(ray[1], ray[0]) % tau)
        return tuple(Ray(copies=ray[:-1], steps=ray[-1]) for ray in given)

    def density(self, meter: Meter) -> Fraction:
        return self.cell.size * self._polytope(meter).volume()

    def _prove(self, start: int, meter: Meter) -> tuple[Fold, Core, RationalSeries]:
        claims = self._claims(meter)
        fold, core = claims.first_proven(self.cell.change.images[start], meter)
        tally = Tally(claims.fan, fold, core, meter)
        return fold, core, RationalSeries(*lowest_terms(tally.terms, tally.first_terms, meter))

    def counts(self, start: int, meter: Meter) -> RationalSeries:
        """The proven series of the vertices by their distance from the start."""
        return self._prove(start, meter)[2]

    def certificate(
        self, start: int, question: Mapping[str, object], names: Sequence[str], meter: Meter
    ) -> dict[str, object]:
        fold, core, counts = self._prove(start, meter)
        proof = certificate(question, names, self.cell, self._claims(meter), fold, core, meter)
        return proof | {"formula": certificate_entry(counts.numerator, counts.orders)}
