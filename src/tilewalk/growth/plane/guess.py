"""Raise the rays' thresholds until the field repeats past them and the proof passes.

A poor guess here costs time, and cannot cost correctness.
"""

from __future__ import annotations

from tilewalk.growth.plane.claim import Claim, ClaimedRay
from tilewalk.growth.plane.cones import Cone, Fan, Region, det
from tilewalk.growth.plane.field import Area, Field
from tilewalk.growth.plane.proof import Rejected, prove
from tilewalk.growth.plane.tally import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.growth.gates.patch import Patch, Point
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.growth.series import Term


def first_proven(patch: Patch, guesses: Iterator[Claim], meter: Meter) -> tuple[Claim, list[Term]]:
    """The first of endless guesses that is true, and its series. Only a limit ends this sooner."""
    while True:
        claim = next(guesses)
        try:
            return claim, tally(claim, prove(patch, claim, meter), meter)
        except Rejected:
            meter.hold("the proof", 0)


def claims(patch: Patch, velocities: list[Velocity], meter: Meter) -> Iterator[Claim]:
    """Claims that hold one period past their core, each larger than the last."""
    field, attempt = Field(patch, meter), Attempt(velocities)
    while True:
        if claim := attempt.next_round(patch, field, meter):
            yield claim


class Attempt:
    """One choice of rays, with thresholds that rise from round to round."""

    def __init__(self, velocities: list[Velocity], strays: bool = False) -> None:
        """If shortest walks may stray far from their cones, all that is as near is searched."""
        self._strays = strays
        self._rays = [ClaimedRay(copies, steps, 1) for copies, steps in velocities]
        self._cones = Fan(self._rays).cones
        self._rounds = 0

    @property
    def patches(self) -> int:
        """About how many the next round needs."""
        return sum(cone.area * (cone.K + 2) * (cone.L + 2) for cone in self._searched())

    def _searched(self) -> list[Cone]:
        if not self._strays:
            return self._cones
        reach = max((cone.K + 1) * cone.p + (cone.L + 1) * cone.q for cone in self._cones)
        return Fan([ClaimedRay(r.copies, r.steps, reach // r.steps) for r in self._rays]).cones

    def next_round(self, patch: Patch, field: Field, meter: Meter) -> Claim | None:
        rays, cones = self._rays, self._cones
        meter.hold("the rays' cones", self.patches if patch.rank == 2 else 0)  # An early warning.
        # Shortest ways may stray outside the core, so its rim must keep widening too.
        rim = self._rounds + 1 if self._strays else (self._rounds + 4) // 5
        field.settle([rimmed(cone, patch.offsets, rim) for cone in self._searched()])
        failing = {copies for cone in cones for copies in _failing(cone, field)}
        self._rays = [_raised(ray) if ray.copies in failing or not failing else ray for ray in rays]
        self._cones = Fan(self._rays).cones
        self._rounds += 1
        return None if failing else Claim(rays, field.atlas, field.patterns())


def _raised(ray: ClaimedRay) -> ClaimedRay:
    return ClaimedRay(ray.copies, ray.steps, ray.threshold + max(1, ray.threshold // 2))


def rimmed(cone: Cone, offsets: list[Point], rim: int) -> Area:
    """A cone's core and one period more, with a rim that is `rim` patches wide.

    The rim goes round all four sides, because a thin cone's far end is not covered by the rim of a
    wide cone beside it. The box cuts off the long spikes that this gives a thin cone.
    """
    a = rim * max([det(h, cone.w) for h in offsets], default=0)
    b = rim * max([det(cone.u, h) for h in offsets], default=0)
    along, aside = (cone.K + 2) * cone.area, (cone.L + 2) * cone.area
    box = []
    for axis in (0, 1):
        u, w = (cone.K + 2) * cone.u[axis], (cone.L + 2) * cone.w[axis]
        step = rim * max([h[axis] for h in offsets], default=0)
        box += [min(0, u) + min(0, w) - step, max(0, u) + max(0, w) + step]
    return Area(Region(cone, range(-a, along + a), range(-b, aside + b)), *box)


def _failing(cone: Cone, field: Field) -> Iterator[Point]:
    """The cone's rays along which the core's last patches do not yet repeat."""
    if not field.repeats(cone.part(range(cone.K, cone.K + 1), range(cone.L + 1)), *cone.u, cone.p):
        yield cone.u
    if not field.repeats(cone.part(range(cone.K + 1), range(cone.L, cone.L + 1)), *cone.w, cone.q):
        yield cone.w
