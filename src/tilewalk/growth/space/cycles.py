"""The cycles of one cell's graph, or of a part of it, with each edge taken in one direction.

A cycle's *sum* is the shifts of its edges added up, and then the number of its steps. A *weighing*
is a vector of the same length, and a cycle weighs its product with the cycle's sum.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import allow_interrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.growth.space.vectors import Vector

_SAFE = 1 << 61  # Potentials stay within this, so that no sum of two overflows.


class Digraph:
    """Edge e goes from tails[e] to heads[e], and sums[slots[e]] is its sum. Tails are in order."""

    def __init__(
        self, size: int, tails: array[int], heads: array[int], slots: array[int], sums: list[Vector]
    ) -> None:
        self.size, self.edges = size, len(tails)
        self._tails, self._heads, self._slots, self._sums = tails, heads, slots, sums
        self._potential = array("q", [0]) * size
        self._weights = array("q", [0]) * len(sums)

    def find_negative_cycles(self, weighing: Vector) -> list[Vector]:
        """The sums of some cycles that weigh less than 0, if there are any, by Bellman-Ford."""
        weights = [sum([x * y for x, y in zip(weighing, each, strict=True)]) for each in self._sums]
        most = _SAFE // ((1 + max(map(abs, weights))) * (1 + self.edges))
        self._weights = array("q", weights if most else [0])
        self._potential = array("q", [0]) * self.size
        parent = array("i", [-1]) * self.size  # The edge by which each vertex was last improved.
        rounds = 0
        while rounds < most:
            rounds += 1
            if not self._relax(parent, rounds % 2 == 1):
                return []
            if found := self._closed(parent):
                return found
            if rounds % 64 == 0:
                allow_interrupt()
        raise LimitError("the cycles are too long for the search for rays")

    def _relax(self, parent: array[int], forwards: bool) -> bool:
        """Taking the edges each way in turn lets a long path settle in a few rounds."""
        improved = False
        for n in range(self.edges):
            edge = n if forwards else self.edges - 1 - n
            cost = self._potential[self._tails[edge]] + self._weights[self._slots[edge]]
            if cost < self._potential[self._heads[edge]]:
                self._potential[self._heads[edge]] = cost
                parent[self._heads[edge]] = edge
                improved = True
        return improved

    def _closed(self, parent: array[int]) -> list[Vector]:
        """The cycles among the parents. Every such cycle is negative."""
        found = []
        visitor = array("i", [-1]) * self.size
        for first in range(self.size):
            at = first
            while visitor[at] < 0 and parent[at] >= 0:
                visitor[at] = first
                at = self._tails[parent[at]]
            cycle = []
            while visitor[at] == first:
                visitor[at] = self.size
                cycle.append(self._sums[self._slots[parent[at]]])
                at = self._tails[parent[at]]
            if cycle:
                found.append(tuple(map(sum, zip(*cycle, strict=True))))
        return found

    def tight_components(self, weighing: Vector) -> list[Digraph]:
        """The strongly connected parts that the cycles of weight 0 form. None may weigh less."""
        self.find_negative_cycles(weighing)
        tight = array("i", [0]) * self.edges
        for edge in range(self.edges):
            cost = self._potential[self._tails[edge]] + self._weights[self._slots[edge]]
            tight[edge] = cost == self._potential[self._heads[edge]]
        label = self._strong_labels(tight)
        groups: dict[int, list[int]] = {}
        for edge in range(self.edges):
            if tight[edge] and label[self._tails[edge]] == label[self._heads[edge]]:
                groups.setdefault(label[self._tails[edge]], []).append(edge)
        return [self._part(edges) for edges in groups.values()]

    def _strong_labels(self, allowed: array[int]) -> array[int]:
        """A label for each vertex's strongly connected part, by Tarjan's method."""
        size = self.size
        following = array("i", [self.edges]) * size  # The next edge to try from each vertex.
        for edge in range(self.edges - 1, -1, -1):
            following[self._tails[edge]] = edge
        label = array("i", [-1]) * size
        low = array("i", [-1]) * size
        place = array("i", [-1]) * size  # In `waiting`, whose vertices have no label yet.
        waiting = array("i", [0]) * size
        path = array("i", [0]) * size
        count = 0
        for root in range(size):
            path[0] = root
            depth = 0 if low[root] < 0 else -1
            while depth >= 0:
                at = path[depth]
                if low[at] < 0:
                    low[at] = place[at] = count
                    waiting[count] = at
                    count += 1
                edge = following[at]
                if edge == self.edges or self._tails[edge] != at:
                    depth -= 1
                    while low[at] == place[at] < count:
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

    def _part(self, edges: list[int]) -> Digraph:
        number: dict[int, int] = {}
        used: dict[int, int] = {}
        tails = array("i", [number.setdefault(self._tails[edge], len(number)) for edge in edges])
        heads = array("i", [number[self._heads[edge]] for edge in edges])
        slots = array("i", [used.setdefault(self._slots[edge], len(used)) for edge in edges])
        return Digraph(len(number), tails, heads, slots, [self._sums[slot] for slot in used])

    def spanning_cycles(self) -> set[Vector]:
        """Sums that span the same lattice as all the cycles do. The graph must be strong."""
        reached = {0: tuple([0] * len(self._sums[0]))}
        found = set()
        waiting = list(range(self.edges))
        while waiting:
            later = []
            for edge in waiting:
                if self._tails[edge] not in reached:
                    later.append(edge)
                    continue
                pairs = zip(reached[self._tails[edge]], self._sums[self._slots[edge]], strict=True)
                total = tuple([x + y for x, y in pairs])
                known = reached.setdefault(self._heads[edge], total)
                if known != total:
                    found.add(tuple([x - y for x, y in zip(total, known, strict=True)]))
            waiting = later[::-1]
        return found
