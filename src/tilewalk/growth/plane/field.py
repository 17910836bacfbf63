"""The distances to the gates of every patch in a region, found patch by patch, nearest first.

A patch's distances follow from what its neighbours offer at its gates. No flood is needed for that:
with each gate's distances to all the others, found once, they are the least of a few such rows. The
same surroundings recur all over the plane, so their outcomes are kept too. The region can grow, and
the work done so far stands. Near its rim the distances may be too large; only the proof decides.
"""

from __future__ import annotations

from array import array

from tilewalk.growth.gates.heap import Heap
from tilewalk.growth.plane.atlas import BYTES_A_SLOT, Atlas, Pattern, State
from tilewalk.growth.plane.patterns import PatternStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.gates.patch import Patch
    from tilewalk.growth.plane.cones import Region

_FAR = 1 << 62
_UNREACHED = 0x3FFFFFFF
_ROW, _HALF = 1 << 32, 1 << 31
_WORK = 1 << 22  # Vertices and gates handled between two reports.
_MOST_OUTCOMES = 1 << 16
_SPARE = 64 << 20  # Bytes of patterns that may pile up between two sweeps.


class Area:
    """The patches of a region that also lie in a box."""

    def __init__(self, region: Region, top: int, bottom: int, left: int, right: int) -> None:
        self._region = region
        self._top, self._bottom, self._left, self._right = top, bottom, left, right

    def holds(self, row: int, col: int) -> bool:
        boxed = self._top <= row <= self._bottom and self._left <= col <= self._right
        return boxed and self._region.holds(row, col)


class Field:
    def __init__(self, patch: Patch, meter: Meter) -> None:
        self._patch = patch
        self._meter = meter
        self._gates = patch.gates
        self._near = patch.near
        self._far = patch.far
        self._bounds = patch.bounds
        self._offsets = array("q", [part for offset in patch.offsets for part in offset] + [0, 0])
        self._sides = len(patch.offsets)
        self._rows: list[Pattern | None] = [None] * patch.gates
        self._flooded = 0
        self._offers = array("i", [0]) * (2 * len(patch.near))
        # Surroundings: each neighbour's pattern and base, and then the patch's own. An outcome is
        # those, and then the new pattern, its base, and when each neighbour is due.
        self._around = array("q", [0]) * (2 * self._sides + 2)
        self._width = 3 * self._sides + 4
        self._kept = 16
        self._outcomes = array("q", [-2]) * (self._kept * self._width)
        self._work = 0
        self._relaxed = 0
        self.atlas = Atlas()
        self._store = PatternStore(patch.gates)
        self._crowded = (
            1 << (min(_SPARE, meter.limit // 8) // (4 * patch.gates + 8) + 64).bit_length()
        )
        self._heap = Heap()
        self._outside = Heap()
        self._due = array("q", [_FAR]) * 256  # By slot: the least key with which it is queued.
        self._last_region = 0
        self._values = patch.flood(array("i", [-1]) * patch.gates, True)[0]
        self.atlas.put(0, 0, State(self._keep(), 0))
        for down, across in patch.offsets:
            self._queue(down, across, 0)

    def settle(self, regions: list[Area]) -> None:
        """Relax every patch in the regions, and those reached before, until none improves."""
        self._last_region = 0
        while self._outside.size:
            due, place = self._outside.pop()
            self._heap.push(due, place)
        while self._heap.size:
            due, place = self._heap.pop()
            row, col = place >> 32, (place & _ROW - 1) - _HALF
            slot = self.atlas.find(row, col)
            if self._due[slot] != due:
                continue
            if self.atlas.pattern[slot] >= 0 or self._within(regions, row, col):
                self._due[slot] = _FAR
                self._relax(row, col)
            else:
                self._outside.push(due, place)
            if self._store.count + 2 >= self._crowded:
                self._sweep()
            if self._work > _WORK:
                self._account()
        self._account()

    def _queue(self, row: int, col: int, due: int) -> None:
        slot = self.atlas.make(row, col)
        if slot >= len(self._due):
            self._due = array("q", bytes(self._due)) + array("q", [_FAR]) * slot
        if due < self._due[slot]:
            self._due[slot] = due
            self._heap.push(due, row * _ROW + col + _HALF)

    def patterns(self) -> list[Pattern]:
        """Those that the atlas's numbers refer to, until the field is next settled."""
        self._sweep()
        return self._store.patterns()

    def _sweep(self) -> None:
        """Most patterns are only passed through on the way to a better one."""
        self._store.sweep(self.atlas)
        self._outcomes = array("q", [-2]) * len(self._outcomes)
        self._crowded = self._crowded * (2 if 2 * self._store.count > self._crowded else 1)

    def repeats(self, region: Region, down: int, across: int, steps: int) -> bool:
        """Whether each patch of the region recurs that far on, `steps` later."""
        atlas = self.atlas
        top, bottom = region.rows()
        for row in range(top, bottom):
            left, right = region.columns(row)
            self._work += right - left + 10
            if self._work > _WORK:
                self._account()
            for col in range(left, right):
                here, there = atlas.find(row, col), atlas.find(row + down, col + across)
                if atlas.pattern[here] != atlas.pattern[there]:
                    return False
                if atlas.pattern[here] >= 0 and atlas.base[here] + steps != atlas.base[there]:
                    return False
        return True

    def _account(self) -> None:
        self._work = 0
        arrays = (2 * self._store.room + self._flooded) * (4 * self._gates + 8)
        waiting = 48 * (self._heap.size + self._outside.size) + 8 * len(self._outcomes)
        self._meter.hold(
            "the field of distances", (2 * BYTES_A_SLOT + 16) * self.atlas.slots + arrays + waiting
        )
        self._meter.report("mapping copies", self.atlas.slots)

    def _within(self, regions: list[Area], row: int, col: int) -> bool:
        for _ in range(len(regions)):
            region = regions[self._last_region]
            if region.holds(row, col):
                return True
            self._last_region = self._last_region + 1 if self._last_region + 1 < len(regions) else 0
        return False

    def _relax(self, row: int, col: int) -> None:
        """Improve a patch by its neighbours' offers, and queue those that it can then improve."""
        atlas = self.atlas
        level = _FAR  # The least base round about. All bases count from it.
        for side in range(self._sides + 1):
            slot = atlas.find(row + self._offsets[2 * side], col + self._offsets[2 * side + 1])
            self._around[2 * side] = atlas.pattern[slot]
            self._around[2 * side + 1] = atlas.base[slot]
            level = min(level, atlas.base[slot]) if atlas.pattern[slot] >= 0 else level
        for side in range(self._sides + 1):
            self._around[2 * side + 1] -= level if self._around[2 * side] >= 0 else 0
        at = self._outcome(not row and not col) + len(self._around)
        self._work += 100
        if self._outcomes[at] >= 0:
            slot = atlas.make(row, col)
            atlas.pattern[slot] = self._outcomes[at]
            atlas.base[slot] = level + self._outcomes[at + 1]
            for side in range(self._sides):
                if self._outcomes[at + 2 + side] < _FAR:
                    down, across = self._offsets[2 * side], self._offsets[2 * side + 1]
                    self._queue(row + down, col + across, level + self._outcomes[at + 2 + side])

    def _outcome(self, origin: bool) -> int:
        """Where that of the present surroundings is kept. A newer one may take its place."""
        self._relaxed += 1
        if self._relaxed > 4 * self._kept and self._kept < _MOST_OUTCOMES:
            self._kept *= 4
            self._outcomes = array("q", [-2]) * (self._kept * self._width)
        mixed = 0
        for n in range(len(self._around)):
            mixed = (mixed * 40503 + (mixed >> 13) + self._around[n]) & 0x3FFFFFFF
        at = ((mixed ^ mixed >> 15) & self._kept - 1) * self._width
        known = not origin
        for n in range(len(self._around)):
            known = known and self._outcomes[at + n] == self._around[n]
            self._outcomes[at + n] = self._around[n]
        if not known:
            self._improve(at + len(self._around), origin)
            self._outcomes[at] = -2 if origin else self._around[0]  # Its base stays the start's.
        return at

    def _improve(self, at: int, origin: bool) -> None:
        """Work out an outcome. Its pattern is -1 if no offer is of use."""
        own, base = self._around[2 * self._sides], self._around[2 * self._sides + 1]
        if own >= 0:
            for gate in range(self._gates):
                self._values[gate] = self._store.values[own * self._gates + gate]
        else:
            base = self._least_offer()
            for gate in range(self._gates):
                self._values[gate] = _UNREACHED
        self._outcomes[at] = -1
        if base < _FAR and self._take(self._useful_offers(base)):
            least = 0 if origin else _UNREACHED
            for gate in range(self._gates):
                least = min(least, self._values[gate])
            for gate in range(self._gates):
                self._values[gate] -= least
            self._outcomes[at] = self._keep()
            self._outcomes[at + 1] = base + least
            for side in range(self._sides):
                self._outcomes[at + 2 + side] = self._next_due(side, base + least)

    def _least_offer(self) -> int:
        least = _FAR
        for side in range(self._sides):
            if self._around[2 * side] >= 0:
                theirs = self._around[2 * side] * self._gates
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    least = min(
                        least,
                        self._around[2 * side + 1]
                        + self._store.values[theirs + self._far[link]]
                        + 1,
                    )
        return least

    def _useful_offers(self, base: int) -> int:
        """List each offer that beats a gate's value, as the gate and the offer. Gives the end."""
        end = 0
        self._work += 3 * len(self._near)
        for side in range(self._sides):
            if self._around[2 * side] >= 0:
                theirs = self._around[2 * side] * self._gates
                rise = self._around[2 * side + 1] + 1 - base
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    offer = rise + self._store.values[theirs + self._far[link]]
                    if offer < self._values[self._near[link]]:
                        self._offers[end] = self._near[link]
                        self._offers[end + 1] = max(offer, -_UNREACHED)
                        end += 2
        return end

    def _take(self, end: int) -> bool:
        """Take the best offer, drop those that it makes useless, and so on. False if none."""
        taken = end > 0
        while end:
            best = 0
            for n in range(0, end, 2):
                best = n if self._offers[n + 1] < self._offers[best + 1] else best
            self._lower(self._row(self._offers[best]), self._offers[best + 1])
            self._work += self._gates
            kept = 0
            for n in range(0, end, 2):
                gate, offer = self._offers[n], self._offers[n + 1]
                self._offers[kept] = gate
                self._offers[kept + 1] = offer
                kept += 2 if offer < self._values[gate] else 0
            end = kept
        return taken

    def _next_due(self, side: int, base: int) -> int:
        """The least new offer that would improve the neighbour on a side."""
        reached = self._around[2 * side] >= 0
        theirs = self._around[2 * side] * self._gates
        due = _FAR
        for link in range(self._bounds[side], self._bounds[side + 1]):
            offer = base + self._values[self._near[link]] + 1
            if (
                not reached
                or offer < self._around[2 * side + 1] + self._store.values[theirs + self._far[link]]
            ):
                due = min(due, offer)
        return due

    def _row(self, gate: int) -> Pattern:
        """The distances from one gate to all, within the patch."""
        row = self._rows[gate]
        if row is None:
            times = array("i", [-1]) * self._gates
            times[gate] = 0
            row = self._rows[gate] = Pattern(self._patch.flood(times, False)[0])
            self._flooded += 1
            self._work += self._patch.size
            if self._work > _WORK:
                self._account()
        return row

    def _keep(self) -> int:
        first = self._store.count * self._gates
        for gate in range(self._gates):
            self._store.values[first + gate] = self._values[gate]
        return self._store.keep()

    def _lower(self, row: Pattern, offer: int) -> None:
        for gate in range(self._gates):
            self._values[gate] = min(self._values[gate], row.values[gate] + offer)
