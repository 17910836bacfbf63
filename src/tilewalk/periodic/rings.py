"""The smallest rings at each angle of a vertex. A *ring* is a cycle with no shortcut.

So its opposite vertices are as far apart in the net as along the ring. Two opposite vertices are
moved round it together, from the angle's vertex and from a vertex opposite that, and the ways that
keep their distance are counted by dynamic programming. See Goetzke and Klein, J. Non-Cryst. Solids
127 (1991) 215, for the definitions.
"""

from collections import Counter
from collections.abc import Iterator

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.periodic.graph import PeriodicGraph

# Rings of up to the first size are always sought. The search goes on to the second for as long as
# the vertex has few enough others within half of that size, as in a sparse net with large rings.
_LEAST_SOUGHT, _MOST_SOUGHT, _FEW = 20, 48, 1200
_MOST_WORK = 2_000_000  # Lifts and pairs of lifts, for all of one net's vertices.
_CELLS = 1 << 32  # More than any search spans.


class Rings:
    """A lift is one integer here: its vertex, plus a multiple of the cell's size for its cell."""

    def __init__(self, graph: PeriodicGraph[int], meter: Meter) -> None:
        size = self._size = len(graph)
        self._moves = [
            [b - a + size * sum([x * _CELLS**k for k, x in enumerate(h)]) for b, h in own]
            for a, own in graph.items()
        ]
        self._balls: dict[int, dict[int, int]] = {}  # By vertex: each near lift's distance.
        self._fronts: dict[int, tuple[int, set[int]]] = {}  # A ball's radius, and its last shell.
        self._meter, self._left = meter, _MOST_WORK

    def degree(self, vertex: int) -> int:
        return len(self._moves[vertex])

    def smallest(self, vertex: int, edges: tuple[int, int], least: int) -> tuple[int, int] | None:
        """The size and the number of the smallest rings through two of a vertex's edges.

        They are sought at least up to the size `least`. Raises LimitError past a limit on work.
        """
        a, b = (vertex + self._moves[vertex][k] for k in edges)
        if b in self._neighbours(a):
            return 3, 1
        # The lifts at each distance that are reached through one edge, and that the other leads
        # away from. The two halves of a ring lie in these.
        sides = [{vertex}, {a}], [{vertex}, {b}]
        while all(side[-1] for side in sides):
            half = len(sides[0])
            near = self._ball(vertex, half)
            is_sparse = 2 * half <= _MOST_SOUGHT and self._within(vertex, half - 1) < _FEW
            if 2 * half > max(least, _LEAST_SOUGHT) and not is_sparse:
                break
            tips = [{q for q in self._spread(x[-1]) if near.get(q) == half} for x in sides]
            if count := sum([self._count(sides, p, p) for p in tips[0] & tips[1]]):
                return 2 * half, count
            pairs = [(p, q) for p in tips[0] for q in self._neighbours(p) if q in tips[1]]
            if count := sum([self._count(sides, p, q) for p, q in pairs]):
                return 2 * half + 1, count
            for side, own, other in zip(sides, tips, (b, a), strict=True):
                ball, cell = self._ball(other % self._size, half), other - other % self._size
                side.append({q for q in own if ball.get(q - cell, half + 1) > half})
        return None

    def _count(self, sides: tuple[list[set[int]], list[set[int]]], p: int, q: int) -> int:
        """The rings in which p and q are opposite the angle. In an even ring they are one lift."""
        half, (vertex,) = len(sides[0]), sides[0][0]
        outwards, inwards = [*self._paths(sides[0], p)][::-1], [*self._paths(sides[1], q)]
        ways = Counter({(vertex, q): 1})
        for ahead, behind in zip(outwards[1:], inwards[1:], strict=True):
            before, ways = ways, Counter[tuple[int, int]]()
            self._spend(len(before))
            for (last_x, last_y), count in before.items():
                for x in ahead.intersection(self._neighbours(last_x)):
                    ball, cell = self._ball(x % self._size, half), x - x % self._size
                    if p == q or ball.get(last_y - cell) == half:
                        for y in behind.intersection(self._neighbours(last_y)):
                            if ball.get(y - cell) == half:
                                ways[x, y] += count
        return ways.total()

    def _paths(self, side: list[set[int]], tip: int) -> Iterator[set[int]]:
        """The lifts on the shortest paths from a tip back to the vertex, step by step."""
        yield (lifts := {tip})
        for shell in reversed(side):
            yield (lifts := self._spread(lifts) & shell)

    def _neighbours(self, lift: int) -> list[int]:
        return [lift + move for move in self._moves[lift % self._size]]

    def _spread(self, lifts: set[int]) -> set[int]:
        moves, size = self._moves, self._size
        self._spend(len(lifts))
        return {lift + move for lift in lifts for move in moves[lift % size]}

    def _ball(self, vertex: int, radius: int) -> dict[int, int]:
        """It may have farther lifts too."""
        ball = self._balls.setdefault(vertex, {vertex: 0})
        reached, front = self._fronts.get(vertex) or (0, {vertex})
        for distance in range(reached + 1, radius + 1):
            self._meter.report("finding rings", distance)
            front = self._spread(front).difference(ball)
            ball.update(dict.fromkeys(front, distance))
            self._fronts[vertex] = distance, front
        return ball

    def _within(self, vertex: int, radius: int) -> int:
        return [*self._balls[vertex].values(), radius + 1].index(radius + 1)

    def _spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise LimitError("the rings are too large")
