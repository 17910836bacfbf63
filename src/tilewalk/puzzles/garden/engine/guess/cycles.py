"""Look for a cycle of the graph, seen as a torus, that outruns a given straight front.

Each step costs `pace`, and a link on side s also earns gains[s]. A cycle that earns more than it
costs is found by Bellman-Ford on the gates.
"""

from array import array

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances

_SAFE = 1 << 61  # Costs stay within this, so that no sum of two overflows.


class Cycles:
    def __init__(self, rows: GateDistances, meter: Meter) -> None:
        patch = rows.patch
        self._rows = rows
        self._meter = meter
        self._near, self._far, self._bounds = patch.near, patch.far, patch.bounds
        # The cheapest known way to each gate, and the gate at which it enters the patch.
        self._cost = array("q", [0]) * patch.gates
        self._entry = array("i", [0]) * patch.gates
        # How that way comes to an entry: from which entry, by which side, in how many steps.
        self._parent = array("i", [0]) * patch.gates
        self._side = array("i", [0]) * patch.gates
        self._steps = array("i", [0]) * patch.gates
        self._taken = array("q", [0]) * len(patch.near)  # The last round that took each link.
        self._pace = self._rounds = 0

    def find_negative_cycles(self, pace: int, gains: list[int]) -> list[tuple[int, int, int]]:
        """Some cycles that earn more than they cost, as (copies down, copies across, steps).

        The list is empty only if there is no such cycle.
        """
        if not gains:
            return []
        patch = self._rows.patch
        swing = len(self._near) * max(map(abs, gains)) + 1  # No cost falls so far in one round.
        for round_ in range((_SAFE - 2 * pace * patch.size) // swing):
            self._rounds += 1
            self._meter.report("finding rays", self._rounds)
            if not round_:
                self._begin(pace)
            if not sum([self._cross(side, gain) for side, gain in enumerate(gains)]):
                return []
            if found := self._closed():
                return found
        raise LimitError("the cycles are too long for the search for rays")

    def _begin(self, pace: int) -> None:
        self._pace = pace
        for gate in range(len(self._cost)):
            self._cost[gate] = _SAFE
            self._parent[gate] = -1
        self._enter(0, 0)

    def _cross(self, side: int, gain: int) -> bool:
        """Take a side's links that make a gate cheaper, cheapest first. Tell if there were any."""
        cheaper = False
        while (link := self._cheapest(side, gain)) >= 0:
            near, far = self._near[link], self._far[link]
            self._parent[far] = self._entry[near]
            self._side[far] = side
            self._steps[far] = self._rows.of(self._entry[near]).values[near] + 1
            self._enter(far, self._cost[near] + self._pace - gain)
            self._taken[link] = self._rounds
            cheaper = True
        return cheaper

    def _cheapest(self, side: int, gain: int) -> int:
        """A link is taken once in a round, since one on a gaining cycle would do for ever."""
        best, least = -1, _SAFE
        for link in range(self._bounds[side], self._bounds[side + 1]):
            cost = self._cost[self._near[link]] + self._pace - gain
            if cost < min(least, self._cost[self._far[link]]) and self._taken[link] < self._rounds:
                best, least = link, cost
        return best

    def _enter(self, entry: int, cost: int) -> None:
        row = self._rows.of(entry)
        for gate in range(len(self._cost)):
            if cost + self._pace * row.values[gate] < self._cost[gate]:
                self._cost[gate] = cost + self._pace * row.values[gate]
                self._entry[gate] = entry

    def _closed(self) -> list[tuple[int, int, int]]:
        """The cycles among the cheapest known ways. Every such cycle gains."""
        found = []
        visitor = array("i", [-1]) * len(self._parent)
        for first in range(len(visitor)):
            gate = first
            while gate >= 0 and visitor[gate] < 0:
                visitor[gate] = first
                gate = self._parent[gate]
            down = across = steps = 0
            while gate >= 0 and visitor[gate] == first:
                visitor[gate] = len(visitor)
                offset = self._rows.patch.offsets[self._side[gate]]
                down, across = down + offset[0], across + offset[1]
                steps += self._steps[gate]
                gate = self._parent[gate]
            if steps:
                found.append((down, across, steps))
        return found
