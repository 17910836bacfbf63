"""Run the stages for one connected periodic graph, of any rank. Its vertices share the work."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import atan2, tau

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Steps
from tilewalk.periodic.embedding import Embedding
from tilewalk.periodic.growth.automorphisms import Symmetries
from tilewalk.periodic.growth.cell_choice import tidied
from tilewalk.periodic.growth.polytope.facets import guess_fan
from tilewalk.periodic.growth.polytope.limit import Polytope
from tilewalk.periodic.growth.proof.certificate import certificate
from tilewalk.periodic.growth.proof.core import Core
from tilewalk.periodic.growth.proof.fold import Fold
from tilewalk.periodic.growth.proof.tally import Tally
from tilewalk.periodic.growth.proof.thresholds import Claims
from tilewalk.periodic.vectors import Matrix, Vector, primitive, times
from tilewalk.series.formula import certificate_entry, lowest_terms
from tilewalk.series.rational import Quotient
from tilewalk.series.ray import Ray

_BYTES_A_STEP = 800


class Engine:
    """Making one chooses the cell and finds the symmetries. The later stages run when needed.

    Vertices are numbered, and shifts are measured, as in the `steps` that were given.
    """

    def __init__(self, steps: Steps, basis: Matrix, homes: Sequence[Vector], meter: Meter) -> None:
        """Vertex a lies in the cell homes[a], and `basis` spans the shifts of the cycles."""
        meter.hold("the net's cell", _BYTES_A_STEP * sum(map(len, steps)))
        self.cell = tidied(steps, basis, homes, meter)
        self._embedding = Embedding(self.cell, meter)
        symmetries = Symmetries(self.cell, self._embedding, meter)
        symmetries.add_rotations()
        self._matrices = symmetries.matrices
        # Two vertices have the same number here only if a checked symmetry joins them.
        self.orbits = [symmetries.orbits[image] for image in self.cell.tidying.images]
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
        tidying = self.cell.tidying
        corners = self._polytope(meter).hull.corners() if tidying.basis else []
        given = [primitive([*times(u, tidying.basis), tidying.scale * p]) for *u, p in corners]
        given.sort(reverse=True)
        if len(tidying.offsets[0]) == 2:
            given.sort(key=lambda ray: atan2(ray[1], ray[0]) % tau)
        return tuple(Ray(copies=ray[:-1], steps=ray[-1]) for ray in given)

    def density(self, meter: Meter) -> Fraction:
        return self.cell.size * self._polytope(meter).volume()

    def _prove(self, start: int, meter: Meter) -> tuple[Fold, Core, Quotient]:
        claims = self._claims(meter)
        fold, core = claims.first_proven(self.cell.tidying.images[start], meter)
        tally = Tally(claims.fan, fold, core, meter)
        return fold, core, Quotient(*lowest_terms(tally.terms, tally.first_terms, meter))

    def counts(self, start: int, meter: Meter) -> Quotient:
        """The proven series of the vertices by their distance from the start."""
        return self._prove(start, meter)[2]

    def certificate(
        self, start: int, question: Mapping[str, object], names: Sequence[str], meter: Meter
    ) -> dict[str, object]:
        fold, core, counts = self._prove(start, meter)
        proof = certificate(question, names, self.cell, self._claims(meter), fold, core, meter)
        return proof | {"formula": certificate_entry(counts.numerator, counts.orders)}
