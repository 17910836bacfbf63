"""The cycles of a quotient graph or of a subgraph, with each edge taken in one direction.

A cycle's *sum* is the shifts of its edges added up, and then the number of its steps. A *covector*
is a vector of the same length, and a cycle weighs its product with the cycle's sum.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import allow_interrupt
from tilewalk.core.vectors import Vector, dot, times

_SAFE = 1 << 61  # Potentials stay within this, so that no sum of two overflows.
_CUT_OFF = -1


class Digraph:
    """Edge e goes from tails[e] to heads[e], and sums[slots[e]] is its sum.

    The tails are in order, and every vertex is among them.
    """

    def __init__(
        self, size: int, tails: array[int], heads: array[int], slots: array[int], sums: list[Vector]
    ) -> None:
        self.size, self.edges = size, len(tails)
        self._tails, self._heads, self._slots, self._sums = tails, heads, slots, sums
        self._first = array("i", [0]) * (size + 1)  # Each vertex's first edge.
        self._index_edges()

    def _index_edges(self) -> None:
        for edge in range(self.edges):
            self._first[self._tails[edge] + 1] = edge + 1

    def find_negative_cycle(self, covector: Vector) -> Vector | None:
        """The sum of a cycle that weighs less than 0, if there is one.

        This is Bellman-Ford with Tarjan's subtree disassembly. The cheapest known ways form a tree,
        which is held as a ring in preorder, with vertex `size` as its root. When a vertex gets
        cheaper, those below it are cut off until they do too. If the cheaper way came from one of
        those, it closes a negative cycle.
        """
        size, weights = self.size, [dot(covector, each) for each in self._sums]
        if max(map(abs, weights)) * (size + 1) >= _SAFE:
            raise LimitError("the cycles are too long for the search for rays")
        self._weights = array("q", weights)
        self._potential = array("q", [0]) * size
        self._parent = array("i", [0]) * size  # The edge by which each vertex last got cheaper.
        self._depth = array("i", [1]) * size + array("i", [0])
        self._after = array("i", [*range(1, size + 1), 0])
        self._before = array("i", [size, *range(size)])
        queue = array("i", range(size))
        queued = array("i", [1]) * size
        done, count = 0, size
        while done < count:
            a = queue[done % size]
            queued[a], done = 0, done + 1
            if done & 0xFFFFF == 0:
                allow_interrupt()
            if self._depth[a] == _CUT_OFF:
                continue
            for edge in range(self._first[a], self._first[a + 1]):
                b, cost = self._heads[edge], self._potential[a] + self._weights[self._slots[edge]]
                if cost < self._potential[b]:
                    self._potential[b], self._parent[b] = cost, edge
                    if not self._move_under(a, b):
                        return self._sum_round(b)
                    if not queued[b]:
                        queue[count % size], queued[b], count = b, 1, count + 1
        return None

    def _move_under(self, a: int, b: int) -> bool:
        """Cut off all below b, and make it a child of a. False if a is b, or is below it."""
        top = self._depth[b]
        if top != _CUT_OFF:
            at = b
            while at == b or self._depth[at] > top:
                if at == a:
                    return False
                self._depth[at], at = _CUT_OFF, self._after[at]
            self._after[self._before[b]], self._before[at] = at, self._before[b]
        self._after[b], self._before[b], self._depth[b] = self._after[a], a, self._depth[a] + 1
        self._before[self._after[a]] = b
        self._after[a] = b
        return True

    def _sum_round(self, start: int) -> Vector:
        counts, at = [0] * len(self._sums), start
        while True:
            counts[self._slots[self._parent[at]]] += 1
            at = self._tails[self._parent[at]]
            if at == start:
                return times(counts, self._sums)

    def tight_components(self, covector: Vector) -> list[Digraph]:
        """The strong components that the cycles of weight 0 form. None may weigh less."""
        self.find_negative_cycle(covector)
        tight = array("i", [0]) * self.edges
        for edge in range(self.edges):
            cost = self._potential[self._tails[edge]] + self._weights[self._slots[edge]]
            tight[edge] = cost == self._potential[self._heads[edge]]
        label = self._strong_labels(tight)
        groups: dict[int, list[int]] = {}
        for edge in range(self.edges):
            if tight[edge] and label[self._tails[edge]] == label[self._heads[edge]]:
                groups.setdefault(label[self._tails[edge]], []).append(edge)
        return [self._subgraph(edges) for edges in groups.values()]

    def _strong_labels(self, allowed: array[int]) -> array[int]:
        """A label for each vertex's strongly connected component, by Tarjan's method."""
        size = self.size
        following = array("i", bytes(self._first))  # The next edge to try from each vertex.
        label = array("i", [-1]) * size
        low = array("i", [-1]) * size
        stack_index = array("i", [-1]) * size  # In `waiting`, whose vertices have no label yet.
        waiting = array("i", [0]) * size
        path = array("i", [0]) * size
        count = 0
        for root in range(size):
            path[0] = root
            depth = 0 if low[root] < 0 else -1
            while depth >= 0:
                at = path[depth]
                if low[at] < 0:
                    low[at] = stack_index[at] = count
                    waiting[count] = at
                    count += 1
                edge = following[at]
                if edge == self._first[at + 1]:
                    depth -= 1
                    while low[at] == stack_index[at] < count:
                        count -= 1
                        label[waiting[count]] = at
                elif allowed[edge] and low[self._heads[edge]] < 0:
                    depth += 1  # The edge is looked at again on the way back.
                    path[depth] = self._heads[edge]
                else:
                    if allowed[edge] and label[self._heads[edge]] < 0:
                        low[at] = min(low[at], low[self._heads[edge]])
                    following[at] += 1
        return label

    def _subgraph(self, edges: list[int]) -> Digraph:
        number: dict[int, int] = {}
        used: dict[int, int] = {}
        tails = array("i", [number.setdefault(self._tails[edge], len(number)) for edge in edges])
        heads = array("i", [number[self._heads[edge]] for edge in edges])
        slots = array("i", [used.setdefault(self._slots[edge], len(used)) for edge in edges])
        return Digraph(len(number), tails, heads, slots, [self._sums[slot] for slot in used])

    def spanning_cycles(self) -> set[Vector]:
        """Sums that span the same lattice as all the cycles do. The graph must be strong."""
        width = len(self._sums[0])
        sums = array("q", [x for each in self._sums for x in each])
        totals = array("q", [0]) * (self.size * width)  # Of the first way found to each vertex.
        gap = array("q", [0]) * width
        seen = array("i", [1]) + array("i", [0]) * self.size
        queue, found = [0], set()
        for a in queue:
            for edge in range(self._first[a], self._first[a + 1]):
                b, differs = self._heads[edge], False
                for k in range(width):
                    total = totals[a * width + k] + sums[self._slots[edge] * width + k]
                    if not seen[b]:
                        totals[b * width + k] = total
                    gap[k] = total - totals[b * width + k]
                    differs |= gap[k] != 0
                if differs:
                    found.add(tuple([gap[k] for k in range(width)]))
                if not seen[b]:
                    seen[b] = 1
                    queue.append(b)
        return found
