"""The claims to try for a plane net, whose edges may cross.

In a plane graph, fastest walks in different directions meet, so a walk can change between them for
nothing. Where edges cross without meeting, it may pay a fixed toll to change. The distances then
repeat only along further rays, and along multiples of them, which `growth.space.facets` finds. The
two choices of rays take turns, the smaller first.
"""

from __future__ import annotations

from math import atan2

from tilewalk.growth.plane.cones import det
from tilewalk.growth.plane.guess import Attempt
from tilewalk.growth.plane.outcomes import Outcomes
from tilewalk.growth.space.vectors import dot, identity, times

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.growth.plane.claim import Claim
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.growth.plane.rows import Rows
    from tilewalk.nets.part import Part

_PLAIN_ROUNDS = 3  # Plane nets seldom need more, so nothing else is tried until then.


def net_claims(part: Part, rows: Rows, hull: list[Velocity], meter: Meter) -> Iterator[Claim]:
    outcomes, attempts, rounds = Outcomes(rows, meter), [Attempt(hull)], 0
    while True:
        if rounds == _PLAIN_ROUNDS and {*(finer := _with_tolls(part, hull, meter))} != {*hull}:
            attempts.append(Attempt(finer))
        rounds += 1
        smallest = min(attempts, key=lambda each: each.patches)
        if claim := smallest.next_round(rows.patch, outcomes, meter):
            yield claim


def _with_tolls(part: Part, hull: list[Velocity], meter: Meter) -> list[Velocity]:
    """The rays that the engine for space chooses, with the hull's fillers."""
    from tilewalk.growth.space.cell import plain_cell
    from tilewalk.growth.space.facets import guess_fan
    from tilewalk.growth.space.polytope import Polytope

    cell = plain_cell(part.steps, part.basis, part.homes)
    fan = guess_fan(Polytope(cell, [identity(part.rank)], meter), dot, meter)
    given = (times(ray, part.basis) for ray in fan.rays)
    found = [((x, y), steps) for (x, y), steps in zip(given, fan.steps, strict=True)]
    fillers = [(u, p) for u, p in hull if part.rank < 2 and all(det(u, w) for w, _ in found)]
    return sorted(found + fillers, key=lambda ray: atan2(ray[0][1], ray[0][0]))
