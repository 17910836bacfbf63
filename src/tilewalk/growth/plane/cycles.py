"""Look for a cycle of the graph, seen as a torus, that outruns a given straight front.

Each step costs `pace`, and a link on side s also earns gains[s]. A cycle that earns more than it
costs is found by Bellman-Ford on the gates, with one flood of the patch for each round.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.gates.patch import Patch

_SAFE = 1 << 61  # Costs stay within this, so that no sum of two overflows.


class Cycles:
    def __init__(self, patch: Patch, meter: Meter) -> None:
        self._patch = patch
        self._meter = meter
        self._size = patch.size
        meter.hold("the search for rays", 200 * patch.gates)
        self._cost = array("q")  # Of each gate, after a round's walk within the patch,
        self._source = array("i", [0]) * patch.gates  # and the gate where that walk began.
        self._rounds = 0

    def find_negative_cycles(self, pace: int, gains: list[int]) -> list[tuple[int, int, int]]:
        """Some cycles that earn more than they cost, as (copies down, copies across, steps).

        The list is empty only if there is no such cycle.
        """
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
                raise LimitError("the cycles are too long for the search for rays")
            self._rounds += 1
            self._meter.report("finding rays", self._rounds)
            before = best[:]
            self._cost = patch.spread(before, pace, self._source)
            if not self._cross(before, best, pace, array("q", gains), parent, side_of, steps_of):
                return []
            if found := self._closed(parent, side_of, steps_of):
                return found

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
        near = self._patch.near
        far = self._patch.far
        bounds = self._patch.bounds
        cheaper = False
        for side in range(len(gains)):
            for link in range(bounds[side], bounds[side + 1]):
                gate = far[link]
                cost = self._cost[near[link]] + pace
                if cost - gains[side] < min(best[gate], self._cost[gate]):
                    best[gate] = cost - gains[side]
                    parent[gate] = self._source[near[link]]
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
