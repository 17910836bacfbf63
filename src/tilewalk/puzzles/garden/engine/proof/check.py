"""Check a `claim` about every distance in the plane, by a finite calculation.

This module trusts the patch, `cones` and `atlas`, and nothing about the claim.

WHY IT IS ENOUGH TO CHECK PATCH BY PATCH. Numbers on the vertices are the true distances when

    1. the start has 0,
    2. no neighbour of a numbered vertex lacks a number, or has one more than 1 lower,
    3. every other numbered vertex has a neighbour that is 1 lower, and
    4. there is a lowest number.

By 3 and 4, going down from a vertex ends at the start, so no number is too low. By 2 the numbers
rise by at most 1 a step, so none is too high. The core is finite and each ray's steps are positive,
which gives 4. Inside a patch the flood ensures 2 and 3, if it gives back the gate distances that it
started from. What remains are the links, and the entries that the flood did not reach from inside.

WHY FINITELY MANY PATCHES ARE ENOUGH. If a >= K + margin, then t and all its neighbours are the
patches u before them plus p (see `cones.margin`), so the check at t repeats the check at t - u. The
same holds along w. Every patch thus leads back to one with a < K + margin and b < L + margin.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.engine.proof.atlas import Pattern
from tilewalk.puzzles.garden.engine.proof.claim import Claim, ClaimedRay
from tilewalk.puzzles.garden.engine.proof.cones import PlaneCones, Region, det
from tilewalk.puzzles.maps.grids import Point

_SAFE = 1 << 60  # No base or rise passes this, so their sums fit in 64 bits.
_WORK = 1 << 22  # Links and vertices handled between two reports.


def _require(condition: bool, otherwise: str) -> None:
    """As `core.errors.require`, but compiled, since each link calls it."""
    if not condition:
        raise Rejected(otherwise)


class Flooded:
    """A pattern that a flood gave back, with that flood's entries and vertices by distance."""

    def __init__(self, entries: array[int], changes: array[int], sides: int) -> None:
        self.entries = entries
        self.changes = changes
        self.end = _farthest(changes)
        self.checked = array("q", [-1]) * (2 * sides)  # The surroundings that it last passed in.


def _farthest(changes: array[int]) -> int:
    """The distance just past the last vertex."""
    end = 0
    for at in range(0, len(changes), 2):
        end = max(end, changes[at])
    return end


def prove(patch: Patch, claim: Claim, meter: Meter) -> list[Flooded | None]:
    """The flood of each pattern that the claim uses, and last the origin's. Raises Rejected."""
    fan = _checked_fan(claim.rays)
    reaches = fan.reaches(patch.offsets)
    _check_size(claim.rays, patch.offsets, max(map(sum, reaches)))
    origin = claim.core.state(0, 0)
    _require(origin is not None and origin.base == 0, "the start is not at distance 0")
    checker = _Checker(patch, claim, fan, meter)
    checker.check_patch(0, 0)
    for n, (a, b) in enumerate(reaches):
        checker.check_region(fan.cones[n].part(range(a), range(b)), n)
    return checker.floods


def _checked_fan(rays: Sequence[ClaimedRay]) -> PlaneCones:
    """Check that the cones hold every patch but the origin exactly once."""
    for n, ray in enumerate(rays):
        numbers = [*ray.copies, ray.steps, ray.threshold]
        _require(all(type(k) is int and abs(k) < 2**31 for k in numbers), "a ray is malformed")
        _require(ray.steps >= 1, "a ray takes no steps")
        _require(ray.threshold >= 1, "a threshold is below 1")
        _require(det(rays[(n - 1) % len(rays)].copies, ray.copies) > 0, "the rays are out of order")
    fan = PlaneCones(rays)
    _require(sum([cone.holds(1, 0) for cone in fan.cones]) == 1, "the rays do not go round once")
    return fan


def _check_size(rays: Sequence[ClaimedRay], offsets: list[Point], reach: int) -> None:
    """Every patch looked at has 32-bit coordinates, and what `cones` makes of them fits in 64."""
    widest = max([abs(k) for ray in rays for k in ray.copies])
    farthest = reach * widest + max([abs(k) for offset in offsets for k in offset], default=0)
    factor = max([max(widest, ray.steps, ray.threshold) for ray in rays])
    _require(farthest < 2**30 and 4 * farthest * widest * factor < _SAFE, "the claim is too large")


class _Checker:
    def __init__(self, patch: Patch, claim: Claim, fan: PlaneCones, meter: Meter) -> None:
        self._patch = patch
        self._patterns = list(claim.patterns)
        self._core = claim.core
        self._fan = fan
        self._meter = meter
        self._near = patch.near
        self._far = patch.far
        self._bounds = patch.bounds
        self._offsets = array("q", [part for offset in patch.offsets for part in offset])
        self._gates = patch.gates
        self._explained = array("q", [0]) * patch.gates  # The last visit that explained each gate.
        self._around = array("q", [0]) * len(self._offsets)  # Each side's pattern, and its rise.
        self._visit = 0
        self._work = 0
        self._held = 0
        self.floods: list[Flooded | None] = [None] * (len(self._patterns) + 1)

    def check_region(self, region: Region, number: int) -> None:
        self._meter.report("proving", number, len(self._fan.cones))
        top, bottom = region.rows()
        for row in range(top, bottom):
            left, right = region.columns(row)
            for col in range(left, right):
                self.check_patch(row, col)
                self._work += 50
                if self._work > _WORK:
                    self._work = 0
                    self._meter.report("proving", number, len(self._fan.cones))

    def check_patch(self, row: int, col: int) -> None:
        """A check depends only on the patterns in and round a patch, and on their rises."""
        pattern, base = self._claimed(row, col)
        if pattern < 0:
            return
        flooded = self._flooded(pattern, row == 0 and col == 0)
        known = True
        for at in range(0, len(self._offsets), 2):
            other, other_base = self._claimed(row + self._offsets[at], col + self._offsets[at + 1])
            _require(other >= 0, "a reached patch has an unreached neighbour")
            self._around[at] = other
            self._around[at + 1] = other_base - base
            known = known and flooded.checked[at] == other
            known = known and flooded.checked[at + 1] == other_base - base
        if not known:
            self._check_links(self._pattern(pattern), flooded)
            for at in range(len(self._around)):
                flooded.checked[at] = self._around[at]

    def _check_links(self, own: Pattern, flooded: Flooded) -> None:
        """No link offers a shorter way in, and each entry has a link from a vertex 1 nearer."""
        self._visit += 1
        self._work += len(self._near)
        for side in range(len(self._bounds) - 1):
            theirs = self._pattern(self._around[2 * side])
            rise = self._around[2 * side + 1]
            for link in range(self._bounds[side], self._bounds[side + 1]):
                gate = self._near[link]
                gap = own.values[gate] - (rise + theirs.values[self._far[link]])
                _require(gap <= 1, "a neighbour offers a shorter way")
                if gap == 1:
                    self._explained[gate] = self._visit
        for entry in range(len(flooded.entries)):
            explained = self._explained[flooded.entries[entry]] == self._visit
            _require(explained, "a distance is shorter than any way there")

    def _claimed(self, row: int, col: int) -> tuple[int, int]:
        """The pattern and base of any patch in the plane."""
        core_row, core_col, rise = self._fan.fold(row, col)
        slot = self._core.find(core_row, core_col)
        _require(-_SAFE < self._core.base[slot] < _SAFE, "a distance is too large")
        return self._core.pattern[slot], self._core.base[slot] + rise

    def _pattern(self, number: int) -> Pattern:
        _require(number < len(self._patterns), "a pattern is missing")
        pattern = self._patterns[number]
        _require(len(pattern.values) == self._gates, "a pattern has the wrong size")
        return pattern

    def _flooded(self, pattern: int, at_origin: bool) -> Flooded:
        key = len(self._patterns) if at_origin else pattern
        flooded = self.floods[key]
        if flooded is None:
            flooded = self.floods[key] = self._flood(self._pattern(pattern), at_origin)
        return flooded

    def _flood(self, pattern: Pattern, at_origin: bool) -> Flooded:
        values = array("i", bytes(pattern.values))
        distances, is_entry = self._patch.flood(values, at_origin)
        _require(distances == values, "a patch's distances contradict each other")
        _require(-1 not in distances, "a gate of a reached patch is unreached")
        entries = array("i", [gate for gate in range(self._gates) if is_entry[gate]])
        changes = self._patch.changes()
        self._work += self._patch.size
        self._held += 4 * (len(entries) + len(changes)) + 8 * len(self._around) + 1000
        self._meter.hold("the proof", self._held)
        return Flooded(entries, changes, len(self._bounds) - 1)
