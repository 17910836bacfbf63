"""The distances to the gates of every patch in a region, found patch by patch, nearest first.

A patch's distances follow from what its neighbours offer at its gates. Shifted so that the least
is 0, the same offers recur all over the plane, so each is flooded once. The region can grow, and
the work done so far is kept. Near its rim the distances may be too large; only the proof decides.
"""

from __future__ import annotations

from array import array
from heapq import heappop, heappush

from tilewalk.growth.atlas import BYTES_A_SLOT, Atlas, Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.cones import Region
    from tilewalk.growth.patch import Patch

_FAR = 1 << 62
_BYTES_A_PATTERN = 600  # Beside four for each gate.
_BYTES_AN_OFFER = 300
_WORK = 1 << 22  # Vertices and gates handled between two reports.


class Field:
    def __init__(self, patch: Patch, meter: Meter) -> None:
        self._patch = patch
        self._meter = meter
        self._gates = patch.gates
        self._size = patch.size
        self._near = patch.near
        self._far = patch.far
        self._bounds = patch.bounds
        self._offsets = array("q", [part for offset in patch.offsets for part in offset])
        self._pairs = patch.neighbouring_gates()
        self._best = array("q", [0]) * patch.gates
        self._seeds = array("i", [0]) * patch.gates
        self._work = 0
        self.atlas = Atlas()
        self.patterns: list[Pattern] = []
        self._by_values: dict[bytes, int] = {}
        self._by_seeds: dict[bytes, int] = {}
        self._due: dict[
            int, int
        ] = {}  # By slot: the least distance on offer that would improve it.
        self._heap: list[tuple[int, int, int]] = []
        self._outside: list[tuple[int, int, int]] = []
        self._relax(0, 0)
        self._offer(0, 0)

    def settle(self, regions: list[Region]) -> None:
        """Relax every patch in the regions until none improves."""
        for entry in self._outside:
            heappush(self._heap, entry)
        self._outside = []
        while self._heap:
            entry = heappop(self._heap)
            due, row, col = entry
            slot = self.atlas.find(row, col)
            if self._due.get(slot) != due:
                continue
            if not _within(regions, row, col):
                self._outside.append(entry)
                continue
            del self._due[slot]
            self._relax(row, col)
            self._offer(row, col)
            self._work += self._gates + 500
            if self._work > _WORK:
                self._account()
        self._account()

    def repeats(self, region: Region, down: int, across: int, steps: int) -> bool:
        """Whether each patch of the region recurs that far on, `steps` later."""
        atlas = self.atlas
        top, bottom = region.rows()
        for row in range(top, bottom):
            left, right = region.columns(row)
            for col in range(left, right):
                here, there = atlas.find(row, col), atlas.find(row + down, col + across)
                if atlas.pattern[here] != atlas.pattern[there]:
                    return False
                if atlas.pattern[here] >= 0 and atlas.base[here] + steps != atlas.base[there]:
                    return False
        return True

    def _account(self) -> None:
        self._work = 0
        arrays = 2 * len(self.patterns) + len(self._by_seeds)
        size = 2 * self.atlas.slots * BYTES_A_SLOT + arrays * (4 * self._gates + _BYTES_A_PATTERN)
        self._meter.hold("the field of distances", size + len(self._due) * _BYTES_AN_OFFER)
        self._meter.report("mapping copies", self.atlas.slots)

    def _relax(self, row: int, col: int) -> None:
        """Flood a patch from the better of its own distances and its neighbours' offers."""
        atlas = self.atlas
        slot = atlas.make(row, col)
        for gate in range(self._gates):
            self._best[gate] = _FAR
        if atlas.pattern[slot] >= 0:
            pattern = self.patterns[atlas.pattern[slot]]
            for gate in range(self._gates):
                self._best[gate] = atlas.base[slot] + pattern.values[gate]
        for side in range(len(self._bounds) - 1):
            other = atlas.find(row + self._offsets[2 * side], col + self._offsets[2 * side + 1])
            if atlas.pattern[other] >= 0:
                pattern = self.patterns[atlas.pattern[other]]
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    gate = self._near[link]
                    offer = atlas.base[other] + pattern.values[self._far[link]] + 1
                    self._best[gate] = min(self._best[gate], offer)
        origin = not row and not col  # Its base is that of the start itself.
        base = 0 if origin else _FAR
        for gate in range(self._gates):
            base = min(base, self._best[gate])
        atlas.pattern[slot] = self._flooded(base, origin)
        atlas.base[slot] = base

    def _flooded(self, base: int, origin: bool) -> int:
        """The pattern from the best offers. Useless ones are dropped, so that more look alike."""
        seeds = self._seeds
        for gate in range(self._gates):
            late = self._best[gate] - base
            seeds[gate] = late if late < self._size else -1
        for pair in range(0, len(self._pairs), 2):
            gate = self._pairs[pair]
            beside = self._pairs[pair + 1]
            if self._best[gate] != self._best[beside]:
                seeds[gate if self._best[gate] > self._best[beside] else beside] = -1
        key = self._seeds.tobytes()
        if not origin and key in self._by_seeds:
            return self._by_seeds[key]
        self._work += self._size
        values = self._patch.flood(self._seeds, origin)[0]
        number = self._by_values.setdefault(values.tobytes(), len(self.patterns))
        if number == len(self.patterns):
            self.patterns.append(Pattern(values))
        if not origin:
            self._by_seeds[key] = number
        return number

    def _offer(self, row: int, col: int) -> None:
        """Queue each neighbour that this patch can improve."""
        atlas = self.atlas
        slot = atlas.find(row, col)
        own = self.patterns[atlas.pattern[slot]]
        for side in range(len(self._bounds) - 1):
            down, across = row + self._offsets[2 * side], col + self._offsets[2 * side + 1]
            other = atlas.make(down, across)
            reached = atlas.pattern[other] >= 0
            theirs = self.patterns[atlas.pattern[other]] if reached else own
            due = _FAR
            for link in range(self._bounds[side], self._bounds[side + 1]):
                offer = atlas.base[slot] + own.values[self._near[link]] + 1
                if not reached or offer < atlas.base[other] + theirs.values[self._far[link]]:
                    due = min(due, offer)
            if due < _FAR and due < self._due.get(other, _FAR):
                self._due[other] = due
                heappush(self._heap, (due, down, across))


def _within(regions: list[Region], row: int, col: int) -> bool:
    for region in regions:
        if region.holds(row, col):
            return True
    return False
