"""Raise the rays' thresholds until the field agrees with them and the proof passes.

A poor guess here costs time, and cannot cost correctness.
"""

from __future__ import annotations

from tilewalk.growth.plane.claim import Claim, ClaimedRay
from tilewalk.growth.plane.cones import Cone, Fan
from tilewalk.growth.plane.field import Field
from tilewalk.growth.plane.outcomes import Outcomes
from tilewalk.growth.plane.proof import Rejected, prove
from tilewalk.growth.plane.tally import tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.growth.gates.patch import Patch, Point
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.growth.plane.rows import Rows
    from tilewalk.growth.series import Term

_FIRST = 2  # The threshold to begin with. Most gardens need more, and most nets no more.


def first_proven(patch: Patch, guesses: Iterator[Claim], meter: Meter) -> tuple[Claim, list[Term]]:
    """The first of endless guesses that is true, and its series. Only a limit ends this sooner."""
    while True:
        claim = next(guesses)
        try:
            return claim, tally(claim, prove(patch, claim, meter), meter)
        except Rejected:
            meter.hold("the proof", 0)


def claims(rows: Rows, velocities: list[Velocity], meter: Meter) -> Iterator[Claim]:
    """Claims that hold one period past their core, each from a larger search than the last."""
    outcomes, attempt = Outcomes(rows, meter), Attempt(velocities)
    while True:
        if claim := attempt.next_round(rows.patch, outcomes, meter):
            yield claim


class Attempt:
    """One choice of rays, with thresholds that double from round to round."""

    def __init__(self, velocities: list[Velocity]) -> None:
        self._use([ClaimedRay(copies, steps, _FIRST) for copies, steps in velocities])

    def _use(self, rays: list[ClaimedRay]) -> None:
        """Use these rays for the next round. `patches` is the size of its core."""
        self._rays, self._fan = rays, Fan(rays)
        self.patches = sum(cone.area * (cone.K + 1) * (cone.L + 1) for cone in self._fan.cones)

    def next_round(self, patch: Patch, outcomes: Outcomes, meter: Meter) -> Claim | None:
        rays = self._rays
        meter.hold("the rays' cones", self.patches if patch.rank == 2 else 0)  # An early warning.
        field = Field(self._fan, patch.offsets, outcomes, meter)
        failing = {copies for cone in self._fan.cones for copies in _failing(cone, field)}
        self._use([_doubled(ray) if ray.copies in failing or not failing else ray for ray in rays])
        if failing:
            return None
        return Claim(_lowered(rays, field), field.atlas, outcomes.patterns(field.atlas))


def _failing(cone: Cone, field: Field) -> Iterator[Point]:
    """The cone's rays along which the first patches past the core disagree with the field."""
    if not field.agrees(cone.part(range(cone.K + 1, cone.K + 2), range(cone.L + 1))):
        yield cone.u
    if not field.agrees(cone.part(range(cone.K + 1), range(cone.L + 1, cone.L + 2))):
        yield cone.w


def _doubled(ray: ClaimedRay) -> ClaimedRay:
    return ClaimedRay(ray.copies, ray.steps, 2 * ray.threshold)


def _lowered(rays: list[ClaimedRay], field: Field) -> list[ClaimedRay]:
    """The same claim with the least thresholds, so that its proof and its series are small."""
    cones, lowered = Fan(rays).cones, []
    for n, ray in enumerate(rays):
        after, before, k = cones[n], cones[n - 1], ray.threshold
        while k > 1 and all(
            field.repeats(layer, *ray.copies, ray.steps)
            for layer in (
                after.part(range(k - 1, k), range(after.L + 1)),
                before.part(range(before.K + 1), range(k - 1, k)),
            )
        ):
            k -= 1
        lowered.append(ClaimedRay(ray.copies, ray.steps, k))
    return lowered
