"""Raise the rays' thresholds until the field agrees with them and the proof passes.

A poor guess here costs time, and cannot cost correctness.
"""

from collections.abc import Iterator

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.guess.field import Field
from tilewalk.puzzles.garden.engine.guess.outcomes import Outcomes
from tilewalk.puzzles.garden.engine.guess.rays import Velocity
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.engine.proof.check import prove
from tilewalk.puzzles.garden.engine.proof.claim import Claim, ClaimedRay
from tilewalk.puzzles.garden.engine.proof.cones import Cone, PlaneCones
from tilewalk.puzzles.garden.engine.proof.tally import tally
from tilewalk.puzzles.garden.engine.series import Term
from tilewalk.puzzles.maps.grids import Point

_FIRST = 2  # The threshold to begin with. Most gardens need more, and most nets no more.


def first_proven(patch: Patch, guesses: Iterator[Claim], meter: Meter) -> tuple[Claim, list[Term]]:
    """The first true claim among endless guesses, and its series."""
    while True:
        claim = next(guesses)
        try:
            return claim, tally(claim, prove(patch, claim, meter), meter)
        except Rejected:
            meter.hold("the proof", 0)


def claims(rows: GateDistances, velocities: list[Velocity], meter: Meter) -> Iterator[Claim]:
    """Claims that hold one period past their core, each from a larger search than the last."""
    patch, outcomes = rows.patch, Outcomes(rows, meter)
    rays = [ClaimedRay(copies, steps, _FIRST) for copies, steps in velocities]
    while True:
        fan = PlaneCones(rays)
        patches = sum(cone.area * (cone.K + 1) * (cone.L + 1) for cone in fan.cones)
        meter.hold("the rays' cones", patches if patch.rank == 2 else 0)  # An early warning.
        field = Field(fan, patch.offsets, outcomes, meter)
        if not (failing := {copies for cone in fan.cones for copies in _failing(cone, field)}):
            yield Claim(_lowered(rays, field), field.atlas, outcomes.patterns(field.atlas))
        del field  # The next one is larger, and needs the room.
        rays = [_doubled(ray) if ray.copies in failing or not failing else ray for ray in rays]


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
    cones, lowered = PlaneCones(rays).cones, []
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
