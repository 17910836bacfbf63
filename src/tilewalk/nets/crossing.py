"""Further claims to try where edges cross.

In a plane graph, fastest walks in different directions meet, so a walk can change between them for
nothing. Where edges cross without meeting, it may pay a fixed toll to change, and that has two
effects:

- A ray's walks may reach only every second or third cell for free, so the distances repeat only
  along a multiple of the ray.
- Between two rays there may be a direction on either side of which the tolls differ. It is that of
  a closed walk that is as fast as the hull allows, and the most extreme of those through its
  vertex.

So those directions are added as rays, and all rays are multiplied. The attempts take turns, the
smallest first, on one field of distances.
"""

from __future__ import annotations

from heapq import heapify, heappop, heappush
from math import gcd

from tilewalk.growth.plane.cones import det
from tilewalk.growth.plane.field import Field
from tilewalk.growth.plane.guess import Attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.growth.plane.claim import Claim
    from tilewalk.growth.plane.rays import Velocity
    from tilewalk.nets.patch import Around, Part

_MULTIPLES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 18, 20, 24, 30, 36, 42, 60)
_PLAIN_ROUNDS = 6  # Plane nets seldom need more, so nothing else is tried until then.
_FAVOUR = 8  # How much larger the plain attempt may grow than the others.
_MOST_STEPS = 300_000  # Of the searches for further rays.


def net_claims(around: Around, part: Part, hull: list[Velocity], meter: Meter) -> Iterator[Claim]:
    patch = part.patch
    field, attempts = Field(patch, meter), [Attempt(hull)]
    for _ in range(_PLAIN_ROUNDS):
        if claim := attempts[0].next_round(patch, field, meter):
            yield claim
    finer = _with_further_rays(around, part, hull) if patch.rank == 2 else hull
    for rays in [hull] if finer == hull else [hull, finer]:
        scaled = ([((m * x, m * y), m * p) for (x, y), p in rays] for m in _MULTIPLES)
        attempts += [Attempt(each) for each in scaled if each != hull]
    turns = [(attempt.patches // (1 if n else _FAVOUR), n) for n, attempt in enumerate(attempts)]
    heapify(turns)
    while True:
        _, n = heappop(turns)
        if claim := attempts[n].next_round(patch, field, meter):
            yield claim
        heappush(turns, (attempts[n].patches // (1 if n else _FAVOUR), n))


def _with_further_rays(around: Around, part: Part, hull: list[Velocity]) -> list[Velocity]:
    walks = [_closed_walks(around, name, len(part.names)) for name in part.names]
    rays = []
    for (u, p), (w, q) in zip(hull, hull[1:] + hull[:1], strict=True):
        found = set()
        for each in walks:
            inside = ((t, n) for t, n in each if det(t, w) >= 0 and det(u, t) >= 0)
            fastest = [(t, n) for t, n in inside if p * det(t, w) + q * det(u, t) == n * det(u, w)]
            fastest.sort(key=lambda walk: det(u, walk[0]) / walk[1])
            for (x, y), n in fastest[:1] + fastest[-1:]:
                common = gcd(x, y, n)
                found.add(((x // common, y // common), n // common))
        between = [(t, n) for t, n in found if det(t, w) > 0 and det(u, t) > 0]
        rays += [(u, p), *sorted(between, key=lambda walk: det(u, walk[0]) / walk[1])]
    return rays


def _closed_walks(around: Around, start: str, vertices: int) -> list[Velocity]:
    """The cells whose copy of a vertex is no further than a simple cycle is long, and how far."""
    seen, front = {(start, 0, 0)}, [(start, 0, 0)]
    walks = []
    for steps in range(1, vertices + 1):
        ahead = ((b, x + dx, y + dy) for a, x, y in front for b, dx, dy in around[a])
        front = [place for place in dict.fromkeys(ahead) if place not in seen]
        seen.update(front)
        walks += [((x, y), steps) for name, x, y in front if name == start]
        if len(seen) * vertices > _MOST_STEPS:
            break
    return walks
