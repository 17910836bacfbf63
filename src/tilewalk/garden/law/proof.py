"""Check a claim about every distance in the plane, by a finite calculation.

This module trusts the geometry and the flood of `Patch`, and nothing about the claim.

THE CLAIM. Neighbouring rays (u, p, K) and (w, q, L) span the cone of patches t = a*u + b*w with
a > 0 and b >= 0. With i = max(0, floor(a) - K) and j = max(0, floor(b) - L),

    distances in t = distances in (t - i*u - j*w) + i*p + j*q.

That leaves a finite core, whose gate distances are listed. A patch's other distances are those of
a flood from its gates (and from the start, in the start's patch). An unlisted patch is unreached.

WHY IT IS ENOUGH TO CHECK PATCH BY PATCH. Non-negative numbers are the true distances when the start
has 0, no neighbour of a reached plot is unreached or more than 1 away from it in value, and every
other reached plot has a neighbour that is 1 less. Inside a patch the flood ensures that, if it
gives back the gate distances that it started from. What remains are the links, and the gates that
the flood did not reach from inside: see `_check_links`.

WHY FINITELY MANY PATCHES ARE ENOUGH. If a >= K + margin, then t and all its neighbours are the
patches u before them plus p (see `_margin`), so the check at t repeats the check at t - u. The
same holds along w. Every patch thus leads back to one with a < K + margin and b < L + margin.
"""

from __future__ import annotations

from array import array
from math import gcd

from tilewalk.garden.law.patch import Patch
from tilewalk.garden.law.series import Tally
from tilewalk.limits import allow_interrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tilewalk.garden.law.series import Term
    from tilewalk.limits import Meter
    from tilewalk.maps.grids import Point

    Ray = tuple[Point, int, int]  # Copies, steps and threshold.
    State = tuple[int, int]  # Gate i of the patch is at patterns[state[0]][i] + state[1].

ORIGIN = (0, 0)
BYTES_A_COPY = 700


class Rejected(Exception):
    """The claim is false, or not well formed."""


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Rejected(otherwise)


def det(u: Point, w: Point) -> int:
    return u[0] * w[1] - u[1] * w[0]


class Cone:
    def __init__(self, first: Ray, second: Ray) -> None:
        (self.u, self.p, self.K), (self.w, self.q, self.L) = first, second
        self.area = det(self.u, self.w)

    def holds(self, t: Point) -> bool:
        return det(t, self.w) > 0 and det(self.u, t) >= 0

    def floors(self, t: Point) -> tuple[int, int]:
        return det(t, self.w) // self.area, det(self.u, t) // self.area

    def moved(self, t: Point, i: int, j: int) -> Point:
        return t[0] + i * self.u[0] + j * self.w[0], t[1] + i * self.u[1] + j * self.w[1]

    def patches(self, along_u: range, along_w: range) -> Iterator[tuple[Point, int, int]]:
        """Each patch of the cone whose floor(a) and floor(b) are in these ranges, with the two."""
        rows = gcd(self.u[0], self.w[0])
        for n in range(self.area):  # A box with one point of each class modulo u and w.
            t = n % rows, n // rows
            a, b = self.floors(t)
            on_w = det(t, self.w) == a * self.area
            for i in along_u:
                if i or not on_w:
                    for j in along_w:
                        yield self.moved(t, i - a, j - b), i, j


class _Plane:
    """The claim, extended from the core to every patch."""

    def __init__(self, cones: list[Cone], core: dict[Point, State]) -> None:
        self._cones, self._core = cones, core
        self._known: dict[Point, State | None] = {ORIGIN: core[ORIGIN]}

    def at(self, t: Point) -> State | None:
        if t not in self._known:
            for cone in self._cones:
                if cone.holds(t):
                    a, b = cone.floors(t)
                    i, j = max(0, a - cone.K), max(0, b - cone.L)
                    state = self._core.get(cone.moved(t, -i, -j))
                    self._known[t] = state and (state[0], state[1] + i * cone.p + j * cone.q)
                    break
        return self._known[t]


def _cones(rays: Sequence[Ray]) -> list[Cone]:
    """Check that the cones hold every patch but the origin exactly once."""
    for u, steps, threshold in rays:
        _require(all(type(n) is int for n in (*u, steps, threshold)), "a ray is not integral")
        _require(steps >= 1 and threshold >= 1, "a period or threshold is below 1")
    cones = [Cone(ray, rays[(n + 1) % len(rays)]) for n, ray in enumerate(rays)]
    _require(all(cone.area > 0 for cone in cones), "the rays are out of order")
    _require(sum(cone.holds((1, 0)) for cone in cones) == 1, "the rays do not go round once")
    return cones


def _margin(u: Point, w: Point, o: Point, offsets: list[Point]) -> int:
    """How far past u's threshold, in the cone of u and w, all neighbours repeat along u.

    A patch repeats along u when its u-coordinate is at least K + 1 in either cone of u. A step h
    lowers a by at most |det(h, w)| / D. It can also take b below 0, by at most |det(u, h)| / D,
    into the cone of u and the ray o beyond. There w = y*u - x*o with x > 0 and
    y = det(o, w) / det(o, u), so the u-coordinate is a + b*y.
    """
    scale, slant = det(o, u) ** 2, max(0, det(o, w) * det(o, u))
    loss = max([abs(det(h, w)) * scale + abs(det(u, h)) * slant for h in offsets], default=0)
    return 1 - -loss // (abs(det(u, w)) * scale)


def prove(
    patch: Patch,
    rays: Sequence[Ray],
    core: dict[Point, State],
    patterns: Sequence[array[int]],
    meter: Meter,
) -> list[Term]:
    """The series of plots by distance, built from the proof's own floods. Raises Rejected."""
    cones = _cones(rays)
    _require(all(type(base) is int and base >= 0 for _, base in core.values()), "a bad distance")
    _require(ORIGIN in core and core[ORIGIN][1] == 0, "the start is not at distance 0")
    for number in {number for number, _ in core.values()}:
        _require(0 <= number < len(patterns), "a pattern is missing")
        _require(len(patterns[number]) == patch.gates, "a pattern has the wrong size")
    plane = _Plane(cones, core)

    # By pattern: the distinct surroundings to check, and the core patches to count.
    work: dict[tuple[int, bool], tuple[set[tuple[State, ...]], list[tuple[tuple[int, ...], int]]]]
    work = {}
    for t, periods in _finite_part(cones, patch.offsets, meter):
        if state := plane.at(t):
            around = []
            for down, across in patch.offsets:
                other = plane.at((t[0] + down, t[1] + across))
                if other is None:
                    raise Rejected("a reached patch has an unreached neighbour")
                _require(abs(other[1] - state[1]) < 2**31, "neighbours are too far apart")
                around.append((other[0], other[1] - state[1]))
            surroundings, uses = work.setdefault((state[0], t == ORIGIN), (set(), []))
            surroundings.add(tuple(around))
            if periods is not None:
                uses.append((periods, state[1]))

    tally = Tally([use for _, uses in work.values() for use in uses], meter)
    for done, ((number, is_origin), (surroundings, uses)) in enumerate(work.items()):
        meter.report("proving", done, len(work))
        own = patterns[number]
        flooded, entries = patch.flood(own, is_origin)
        _require(flooded == own, "a patch's distances contradict each other")
        for neighbours in surroundings:
            _check_links(patch, own, entries, [(patterns[n], rise) for n, rise in neighbours])
        tally.add(patch.counts(), uses)
    return tally.terms()


def _finite_part(
    cones: list[Cone], offsets: list[Point], meter: Meter
) -> Iterator[tuple[Point, tuple[int, ...] | None]]:
    """The patches to check. One of the core comes with the periods by which it repeats."""
    yield ORIGIN, ()
    size = 0
    for n, cone in enumerate(cones):
        before, after = cones[(n - 1) % len(cones)].u, cones[(n + 1) % len(cones)].w
        along_u = range(cone.K + _margin(cone.u, cone.w, before, offsets))
        along_w = range(cone.L + _margin(cone.w, cone.u, after, offsets))
        size += cone.area * len(along_u) * len(along_w)
        meter.hold("the proof", BYTES_A_COPY * size)
        meter.report("listing the proof's cases", n, len(cones))
        for t, a, b in cone.patches(along_u, along_w):
            allow_interrupt()
            in_core = a <= cone.K and b <= cone.L
            yield t, (cone.p,) * (a == cone.K) + (cone.q,) * (b == cone.L) if in_core else None


def _check_links(
    patch: Patch, own: array[int], entries: bytearray, neighbours: list[tuple[array[int], int]]
) -> None:
    """No link offers a shorter way in, and each entry gate has a link from a plot 1 nearer."""
    near = patch.near
    far = patch.far
    bounds = patch.bounds
    unexplained = bytearray(entries)
    for side in range(len(neighbours)):
        theirs, rise = neighbours[side]
        for link in range(bounds[side], bounds[side + 1]):
            gap = own[near[link]] - (rise + theirs[far[link]])
            if own[near[link]] < 0:
                raise Rejected("a gate of a reached patch is unreached")
            if gap > 1:
                raise Rejected("a neighbour offers a shorter way")
            if gap == 1:
                unexplained[near[link]] = 0
    _require(1 not in unexplained, "a distance is shorter than any way there")
