"""Look for a cycle of the garden, seen as a torus, that outruns a given straight front.

Each step costs `pace`, and a link on side s also earns gains[s]. A cycle that earns more than it
costs is found by Bellman-Ford on the gates, with one flood of the patch for each round.
"""

from __future__ import annotations

from array import array

from tilewalk.errors import LimitError
from tilewalk.limits import allow_interrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.garden.law.patch import Patch
    from tilewalk.limits import Meter

_SAFE = 1 << 61  # Costs stay within this, so that no sum of two overflows.


class Cycles:
    def __init__(self, patch: Patch, meter: Meter) -> None:
        self._patch = patch
        self._meter = meter
        self._size = len(patch.grid.plots)
        meter.hold("the search for rays", 12 * self._size + 200 * patch.gates)
        self._cost = array("q", [0]) * self._size
        self._source = array("i", [0]) * self._size
        self._rounds = 0

    def gainful(self, pace: int, gains: list[int]) -> list[tuple[int, int, int]]:
        """Some cycles that gain, as (copies down, copies across, steps); none only if none do."""
        patch = self._patch
        gates = patch.gates
        if not gates:
            return []
        swing = pace * self._size + max(map(abs, gains))
        best = array("q", [0]) * gates
        # The cheapest known way to each gate: from which gate, by which side, in how many steps.
        parent = array("i", [-1]) * gates
        side_of = array("i", [0]) * gates
        steps_of = array("i", [0]) * gates
        rounds = 0
        while True:
            rounds += 1
            if rounds * swing > _SAFE:
                raise LimitError("this garden's cycles are too long for the search for its rays")
            self._rounds += 1
            self._meter.report("finding rays", self._rounds)
            before = best[:]
            self._spread(before, array("i", sorted(range(gates), key=before.__getitem__)), pace)
            if not self._cross(before, best, pace, array("q", gains), parent, side_of, steps_of):
                return []
            if found := self._closed(parent, side_of, steps_of):
                return found

    def _spread(self, best: array[int], ranked: array[int], pace: int) -> None:
        """Dijkstra from all gates. Steps cost the same, so a plain queue stays sorted."""
        grid = self._patch.grid
        grid.reset()
        unseen = grid.unseen
        wraps = grid.wraps
        queue = grid.order
        plots = self._patch.plots
        cost = self._cost
        source = self._source
        moves = array("i", [grid.stride, 1, -grid.stride, -1, *grid.leaps])
        head = 0
        tail = 0
        seed = 0
        while head < tail or seed < len(ranked):
            # A seed joins the queue just before the first plot that would cost more than it.
            if seed < len(ranked) and (
                head == tail or best[ranked[seed]] <= cost[queue[head]] + pace
            ):
                gate = ranked[seed]
                seed += 1
                plot = plots[gate]
                if unseen[plot]:
                    unseen[plot] = 0
                    cost[plot] = best[gate]
                    source[plot] = gate
                    queue[tail] = plot
                    tail += 1
                continue
            plot = queue[head]
            head += 1
            if not head & 0x3FFFFF:
                allow_interrupt()
            for k in range(8 if wraps[plot] else 4):
                other = plot + moves[k]
                if (k < 4 or wraps[plot] >> k - 4 & 1) and unseen[other]:
                    unseen[other] = 0
                    cost[other] = cost[plot] + pace
                    source[other] = source[plot]
                    queue[tail] = other
                    tail += 1

    def _cross(
        self,
        before: array[int],
        best: array[int],
        pace: int,
        gains: array[int],
        parent: array[int],
        side_of: array[int],
        steps_of: array[int],
    ) -> bool:
        """Take every link, and tell whether any gate got cheaper."""
        plots = self._patch.plots
        near = self._patch.near
        far = self._patch.far
        bounds = self._patch.bounds
        cheaper = False
        for side in range(len(gains)):
            for link in range(bounds[side], bounds[side + 1]):
                plot = plots[near[link]]
                gate = far[link]
                cost = self._cost[plot] + pace
                if cost - gains[side] < min(best[gate], self._cost[plots[gate]]):
                    best[gate] = cost - gains[side]
                    parent[gate] = self._source[plot]
                    side_of[gate] = side
                    steps_of[gate] = (cost - before[parent[gate]]) // pace
                    cheaper = True
        return cheaper

    def _closed(
        self, parent: array[int], side_of: array[int], steps_of: array[int]
    ) -> list[tuple[int, int, int]]:
        """The cycles among the cheapest known ways. Every such cycle gains."""
        found = []
        visitor = array("i", [-1]) * len(parent)
        for first in range(len(parent)):
            gate = first
            while gate >= 0 and visitor[gate] < 0:
                visitor[gate] = first
                gate = parent[gate]
            down = across = steps = 0
            while gate >= 0 and visitor[gate] == first:
                visitor[gate] = len(parent)
                offset = self._patch.offsets[side_of[gate]]
                down, across, steps = down + offset[0], across + offset[1], steps + steps_of[gate]
                gate = parent[gate]
            if steps:
                found.append((down, across, steps))
        return found
