"""The geometry of a claim: rays, the cones between them, and regions of patches.

A patch is a point t = (row, col). Neighbouring rays u and w span the cone of the patches
t = a*u + b*w with a > 0 and b >= 0, so a cone has its first ray and not its second:

        w
       /     .     .     .      With D = det(u, w), the cone's *area*,
      /     /     /     /
     + - - + - - + - - +  b = L     along(t) = det(t, w) = a * D
    /     /     /     /             aside(t) = det(u, t) = b * D
   o-----+-----+-----+----> u
               a = K            are integers, so nothing here is ever rounded.

Compiled, the methods that take a row and column work in 64 bits. The proof checks that they fit.
"""

from __future__ import annotations

from collections.abc import Sequence

from tilewalk.puzzles.garden.engine.proof.claim import ClaimedRay
from tilewalk.puzzles.maps.grids import Point

ORIGIN = (0, 0)


def det(u: Point, w: Point) -> int:
    return u[0] * w[1] - u[1] * w[0]


def margin(u: Point, w: Point, beyond: Point, offsets: Sequence[Point]) -> int:
    """How far past u's threshold K, in the cone of u and w, all neighbours repeat along u.

    A patch repeats along u when its u-coordinate is at least K + 1 in either cone of u. A step h
    lowers a by at most |det(h, w)| / D. It can also take b below 0, by at most |det(u, h)| / D,
    into the cone of u and the ray o `beyond` it:

               w
              /         t           There w = y*u - x*o, with x > 0 and y = det(o, w) / det(o, u),
             /          | h         so the u-coordinate of t + h is a + b*y. If the two cones
            +-----------|-----> u   together are narrower than a half plane then y > 0, and the
              '.      t + h         step loses that much more: the *slant*.
                 o
    """
    scale, slant = det(beyond, u) ** 2, max(0, det(beyond, w) * det(beyond, u))
    loss = max([abs(det(h, w)) * scale + abs(det(u, h)) * slant for h in offsets], default=0)
    return 1 + _rounded_up(loss, abs(det(u, w)) * scale)


def _rounded_up(numerator: int, denominator: int) -> int:
    return (numerator + denominator - 1) // denominator


class Cone:
    """The patches between ray u, of p steps and threshold K, and ray w, of q steps and L."""

    def __init__(self, first: ClaimedRay, second: ClaimedRay) -> None:
        self.u, self.p, self.K = first.copies, first.steps, first.threshold
        self.w, self.q, self.L = second.copies, second.steps, second.threshold
        self.u_row, self.u_col = self.u
        self.w_row, self.w_col = self.w
        self.area = det(self.u, self.w)

    def along(self, row: int, col: int) -> int:
        return row * self.w_col - col * self.w_row

    def aside(self, row: int, col: int) -> int:
        return self.u_row * col - self.u_col * row

    def holds(self, row: int, col: int) -> bool:
        return self.along(row, col) > 0 and self.aside(row, col) >= 0

    def part(self, a: range, b: range) -> Region:
        """The patches of the cone whose floor(a) and floor(b) lie in these ranges."""
        along = range(max(1, a.start * self.area), a.stop * self.area)
        return Region(self, along, range(b.start * self.area, b.stop * self.area))


class Region:
    """A parallelogram: the patches whose `along` and `aside`, for one cone, lie in two ranges."""

    def __init__(self, cone: Cone, along: range, aside: range) -> None:
        self.cone = cone
        self.along_from, self.along_to = along.start, along.stop - 1
        self.aside_from, self.aside_to = aside.start, aside.stop - 1

    def rows(self) -> tuple[int, int]:
        """The first row that may have a patch, and the row after the last."""
        one, two = self.along_from * self.cone.u_row, self.along_to * self.cone.u_row
        three, four = self.aside_from * self.cone.w_row, self.aside_to * self.cone.w_row
        least, most = min(one, two) + min(three, four), max(one, two) + max(three, four)
        return least // self.cone.area, most // self.cone.area + 1

    def columns(self, row: int) -> tuple[int, int]:
        """The first column of a row, and the column after its last."""
        along, aside = self.cone.along(row, 0), self.cone.aside(row, 0)
        first, end = _multiples(-self.cone.w_row, self.along_from - along, self.along_to - along)
        later, sooner = _multiples(self.cone.u_row, self.aside_from - aside, self.aside_to - aside)
        return max(first, later), min(end, sooner)


def _multiples(factor: int, low: int, high: int) -> tuple[int, int]:
    """The range of the n with low <= factor * n <= high. Every n is given as 2**31 either way."""
    if factor < 0:
        factor, low, high = -factor, -high, -low
    if factor == 0:
        return (-0x7FFFFFFF, 0x7FFFFFFF) if low <= 0 <= high else (0, 0)
    return (low + factor - 1) // factor, high // factor + 1


class PlaneCones:
    """The cones between rays that go round the origin, anticlockwise."""

    def __init__(self, rays: Sequence[ClaimedRay]) -> None:
        self.cones = [Cone(ray, rays[(n + 1) % len(rays)]) for n, ray in enumerate(rays)]
        self._last = 0  # Patches are asked for in runs, so the last cone is the likeliest.

    def core(self) -> list[Region]:
        """The origin, and then each cone's patches up to its thresholds."""
        parts = [cone.part(range(cone.K + 1), range(cone.L + 1)) for cone in self.cones]
        return [Region(self.cones[0], range(1), range(1)), *parts]

    def fold(self, row: int, col: int) -> tuple[int, int, int]:
        """The patch of the core that this one repeats, and how many steps further this one is.

        Requires that the cones hold every patch but the origin.
        """
        if row == 0 and col == 0:
            return 0, 0, 0
        cone = self.cones[self._last]
        while not cone.holds(row, col):
            turn = -1 if cone.aside(row, col) < 0 else 1
            self._last = (self._last + turn) % len(self.cones)
            cone = self.cones[self._last]
        along, aside = cone.along(row, col), cone.aside(row, col)
        i = along // cone.area - cone.K if along > cone.K * cone.area else 0
        j = aside // cone.area - cone.L if aside > cone.L * cone.area else 0
        return (
            row - i * cone.u_row - j * cone.w_row,
            col - i * cone.u_col - j * cone.w_col,
            i * cone.p + j * cone.q,
        )

    def reaches(self, offsets: Sequence[Point]) -> list[tuple[int, int]]:
        """For each cone, the floor(a) and floor(b) from which a patch and its neighbours repeat."""
        found = []
        for n, cone in enumerate(self.cones):
            before = self.cones[(n - 1) % len(self.cones)].u
            after = self.cones[(n + 1) % len(self.cones)].w
            along_u = cone.K + margin(cone.u, cone.w, before, offsets)
            found.append((along_u, cone.L + margin(cone.w, cone.u, after, offsets)))
        return found
