"""The distances to the gates of every patch in a region, found patch by patch, nearest first.

A patch's distances follow from what its neighbours offer at its gates. Shifted so that the least
is 0, the same offers recur all over the plane, so each is flooded once. The region can grow, and
the work done so far is kept. Near its rim the distances may be too large; only the proof decides.
"""

from __future__ import annotations

from array import array
from heapq import heappop, heappush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.garden.law.patch import Patch
    from tilewalk.limits import Meter
    from tilewalk.maps.grids import Point

_FAR = 1 << 62
_ROW = 1 << 32
_BYTES_A_COPY = 300
_BYTES_A_PATTERN = 600  # Beside four for each gate.
_WORK = 1 << 22  # Plots and gates handled between two reports.


class Pattern:
    """Distances to a patch's gates, less the least of them."""

    def __init__(self, number: int, values: array[int]) -> None:
        self.number = number
        self.values = values


class Copy:
    """What is known of one patch: gate i is at base + pattern.values[i]."""

    def __init__(self, row: int, col: int) -> None:
        self.row = row
        self.col = col
        self.base = 0
        self.pattern: Pattern | None = None
        self.due = _FAR  # The least distance on offer that would improve it.


class Field:
    def __init__(self, patch: Patch, meter: Meter) -> None:
        self._patch = patch
        self._meter = meter
        self._gates = patch.gates
        self._size = len(patch.grid.plots)
        self._near = patch.near
        self._far = patch.far
        self._bounds = patch.bounds
        self._offsets = array("q", [part for offset in patch.offsets for part in offset])
        self._pairs = self._adjacent_gates(patch.plots, patch.gate_at, patch.grid.stride)
        self._best = array("q", [0]) * patch.gates
        self._seeds = array("i", [0]) * patch.gates
        self._work = 0
        self.patterns: list[array[int]] = []
        self._by_values: dict[bytes, Pattern] = {}
        self._by_seeds: dict[bytes, Pattern] = {}
        self._heap: list[tuple[int, int]] = []
        self._outside: list[tuple[int, int]] = []
        self._copies = {0: Copy(0, 0)}
        self._relax(self._copies[0])
        self._offer(self._copies[0])

    def state(self, copy: Point) -> tuple[int, int] | None:
        """The number of a patch's pattern, and its base; None if it has not been reached."""
        found = self._copies.get(copy[0] * _ROW + copy[1])
        if found is None or found.pattern is None:
            return None
        return found.pattern.number, found.base

    def settle(self, region: array[int]) -> None:
        """Relax every patch in a union of parallelograms until none improves.

        Each is eight numbers: u, w, then bounds on det(t, w), then bounds on det(u, t).
        """
        for entry in self._outside:
            heappush(self._heap, entry)
        self._outside = []
        while self._heap:
            entry = heappop(self._heap)
            copy = self._copies[entry[1]]
            if copy.due != entry[0]:
                continue
            if not _within(region, copy.row, copy.col):
                self._outside.append(entry)
                continue
            copy.due = _FAR
            self._relax(copy)
            self._offer(copy)
            self._work += self._gates + 500
            if self._work > _WORK:
                self._account()
        self._account()

    def _account(self) -> None:
        self._work = 0
        arrays = 2 * len(self.patterns) + len(self._by_seeds)
        size = len(self._copies) * _BYTES_A_COPY + arrays * (4 * self._gates + _BYTES_A_PATTERN)
        self._meter.hold("the field of distances", size)
        self._meter.report("mapping copies", len(self._copies))

    def _adjacent_gates(self, plots: array[int], gate_at: array[int], stride: int) -> array[int]:
        pairs = array("i", [0]) * (4 * self._gates)
        end = 0
        for gate in range(self._gates):
            for way in range(2):
                other = gate_at[plots[gate] + (1 if way else stride)]
                if other >= 0:
                    pairs[end] = gate
                    pairs[end + 1] = other
                    end += 2
        return pairs[:end]

    def _key(self, copy: Copy, side: int) -> int:
        return (copy.row + self._offsets[2 * side]) * _ROW + copy.col + self._offsets[2 * side + 1]

    def _relax(self, copy: Copy) -> None:
        """Flood a patch from the better of its own distances and its neighbours' offers."""
        best = self._best
        pattern = copy.pattern
        for gate in range(self._gates):
            best[gate] = _FAR if pattern is None else copy.base + pattern.values[gate]
        for side in range(len(self._bounds) - 1):
            other = self._copies.get(self._key(copy, side))
            if other is not None and other.pattern is not None:
                values = other.pattern.values
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    gate = self._near[link]
                    best[gate] = min(best[gate], other.base + values[self._far[link]] + 1)
        origin = not copy.row and not copy.col  # Its base is that of the start itself.
        base = 0 if origin else _FAR
        for gate in range(self._gates):
            base = min(base, best[gate])

        # Seeds that cannot matter are dropped, so that more offers look alike.
        seeds = self._seeds
        for gate in range(self._gates):
            seeds[gate] = best[gate] - base if best[gate] - base < self._size else -1
        for pair in range(0, len(self._pairs), 2):
            gate = self._pairs[pair]
            beside = self._pairs[pair + 1]
            if best[gate] != best[beside]:
                seeds[gate if best[gate] > best[beside] else beside] = -1
        key = self._seeds.tobytes()
        pattern = None if origin else self._by_seeds.get(key)
        if pattern is None:
            self._work += self._size
            pattern = self._intern(self._patch.flood(self._seeds, origin)[0])
            if not origin:
                self._by_seeds[key] = pattern
        copy.pattern = pattern
        copy.base = base

    def _intern(self, values: array[int]) -> Pattern:
        key = values.tobytes()
        if key not in self._by_values:
            self._by_values[key] = Pattern(len(self.patterns), values)
            self.patterns.append(values)
        return self._by_values[key]

    def _offer(self, copy: Copy) -> None:
        """Queue each neighbour that this patch can improve."""
        assert copy.pattern is not None
        values = copy.pattern.values
        for side in range(len(self._bounds) - 1):
            key = self._key(copy, side)
            other = self._copies.get(key)
            if other is None:
                other = Copy(
                    copy.row + self._offsets[2 * side], copy.col + self._offsets[2 * side + 1]
                )
                self._copies[key] = other
            pattern = other.pattern
            due = other.due
            for link in range(self._bounds[side], self._bounds[side + 1]):
                offer = copy.base + values[self._near[link]] + 1
                if offer < due and (
                    pattern is None or offer < other.base + pattern.values[self._far[link]]
                ):
                    due = offer
            if due < other.due:
                other.due = due
                heappush(self._heap, (due, key))


def _within(region: array[int], row: int, col: int) -> bool:
    for i in range(0, len(region), 8):
        along = row * region[i + 3] - col * region[i + 2]
        aside = region[i] * col - region[i + 1] * row
        if region[i + 4] <= along <= region[i + 5] and region[i + 6] <= aside <= region[i + 7]:
            return True
    return False
