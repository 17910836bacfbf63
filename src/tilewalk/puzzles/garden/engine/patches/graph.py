"""A patch that is given as a graph. An edge of length n is a path with n - 1 vertices inside it."""

from __future__ import annotations

from array import array
from collections.abc import Mapping, Sequence

from tilewalk.core.heap import Heap
from tilewalk.puzzles.maps.grids import Point

_FAR = 1 << 62


def rank_of(offsets: Sequence[Point]) -> int:
    """In how many independent directions these non-zero offsets lead."""
    if not offsets:
        return 0
    row, col = offsets[0]
    return 2 if any(row * across != col * down for down, across in offsets) else 1


class GraphPatch:
    """As `protocol.py` describes. The graph must be connected, and its first nodes the gates."""

    def __init__(
        self,
        nodes: int,
        edges: Sequence[tuple[int, int, int]],
        sides: Mapping[Point, Sequence[tuple[int, int]]],
        start: int,
    ) -> None:
        """`edges` are (node, node, length). `sides` has each offset's links, as (near, far)."""
        self.start = start
        self.offsets = list(sides)
        self.rank = rank_of(self.offsets)
        self.near = array("i", [near for links in sides.values() for near, _ in links])
        self.far = array("i", [far for links in sides.values() for _, far in links])
        self.gates = max(self.near, default=-1) + 1
        bounds = [0]
        for links in sides.values():
            bounds.append(bounds[len(bounds) - 1] + len(links))
        self.bounds = array("i", bounds)
        self.size = nodes + sum([length - 1 for _, _, length in edges]) + 1
        self._edges = array("i", [part for edge in edges for part in edge])
        # The ends of the edges at each node, as a chain: end 2e and end 2e + 1 are those of edge e.
        self._first = array("i", [-1]) * nodes
        self._next = array("i", [-1]) * (2 * len(edges))
        self._chain()
        self._cost = array("q", [0]) * nodes
        self._source = array("i", [0]) * nodes
        self._heap = Heap()

    def _chain(self) -> None:
        for end in range(len(self._next)):
            node = self._edges[3 * (end >> 1) + (end & 1)]
            self._next[end] = self._first[node]
            self._first[node] = end

    def _begin(self) -> None:
        for node in range(len(self._cost)):
            self._cost[node] = _FAR

    def _seed(self, node: int, cost: int, source: int) -> None:
        """A tie takes over as the source, so a gate stays its own only with a strict lead."""
        if cost < self._cost[node]:
            self._cost[node] = cost
            self._heap.push(cost, node)
        if cost == self._cost[node]:
            self._source[node] = source

    def _dijkstra(self) -> None:
        while self._heap.size:
            cost, node = self._heap.pop()
            end = self._first[node] if cost == self._cost[node] else -1
            while end >= 0:
                edge = 3 * (end >> 1)
                other = self._edges[edge + 1 - (end & 1)]
                self._seed(other, cost + self._edges[edge + 2], self._source[node])
                end = self._next[end]

    def flood(self, times: array[int], from_start: bool) -> tuple[array[int], bytearray]:
        self._begin()
        seeds = times
        for gate in range(self.gates):
            if seeds[gate] >= 0:
                self._seed(gate, seeds[gate], gate)
        if from_start:
            self._seed(self.start, 0, -1)
        self._dijkstra()
        result = array("i", [-1]) * self.gates
        values = result
        entries = bytearray(self.gates)
        for gate in range(self.gates):
            if self._cost[gate] < _FAR:
                values[gate] = self._cost[gate]
                entries[gate] = 1 if self._source[gate] == gate else 0
        return result, entries

    def changes(self) -> array[int]:
        result = array("i", [0]) * (4 * len(self._cost) + 8 * (len(self._edges) // 3))
        pairs = result
        end = 0
        for node in range(len(self._cost)):
            end = _run(pairs, end, self._cost[node], 1)
        for edge in range(0, len(self._edges), 3):
            one, other = self._cost[self._edges[edge]], self._cost[self._edges[edge + 1]]
            inner = self._edges[edge + 2] - 1
            nearer = min(inner, (other + inner + 1 - one) >> 1)  # Those reached from the first end.
            end = _run(pairs, end, one + 1, nearer)
            end = _run(pairs, end, other + 1, inner - nearer)
        return result[:end]


def _run(pairs: array[int], end: int, first: int, length: int) -> int:
    """Note one vertex at each of `length` distances from `first` on."""
    if length <= 0:
        return end
    pairs[end], pairs[end + 1] = first, 1
    pairs[end + 2], pairs[end + 3] = first + length, -1
    return end + 4
