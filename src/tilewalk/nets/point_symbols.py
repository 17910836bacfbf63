"""A vertex's point symbol: the lengths of the shortest cycles through the pairs of its edges."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import inf
from operator import add

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.nets.analysis import Parts
from tilewalk.periodic.graph import Part
from tilewalk.periodic.vectors import Vector, combined, opposite

UNKNOWN = "?"
_NEAR = 2000  # Places, in a search from one end of a cycle.
_MOST_PLACES = 1_000_000  # In all of one net's searches from both ends.

Place = tuple[int, Vector]


class Symbols:
    """The point symbols of one net's vertices, which share a limit on long searches."""

    def __init__(self, parts: Parts, meter: Meter) -> None:
        self._parts, self._meter, self._left = parts, meter, _MOST_PLACES

    def of(self, name: str) -> str:
        """As in 4^12.6^3. A * counts the pairs that lie on no cycle. A dead end has the symbol 0.

        It is UNKNOWN past any limit.
        """
        try:
            counts = Counter(self._lengths(self._parts.of(name), name))
        except LimitError:
            return UNKNOWN
        terms = (f"{'*' if n == inf else n}{f'^{k}' * (k > 1)}" for n, k in sorted(counts.items()))
        return ".".join(terms) or "0"

    def _lengths(self, part: Part, name: str) -> Iterator[float]:
        """Most cycles are short, and one search from an edge finds all those through it."""
        vertex, searcher = part.number[name], self._parts.searcher(part)
        degree = len(part.steps[vertex])
        lengths: dict[tuple[int, int], int] = {}
        for most in (2 * part.size + 2, _NEAR + degree**3):
            for edge in range(degree):
                self._meter.report("finding cycles", edge, degree)
                wanted = [k for k in range(degree) if k != edge and (edge, k) not in lengths]
                for k, length in searcher.cycles(vertex, edge, wanted, most, self._meter).items():
                    lengths[edge, k] = lengths[k, edge] = length
        for pair in combinations(range(degree), 2):
            yield lengths[pair] or inf if pair in lengths else self._long_cycle(part, vertex, pair)

    def _long_cycle(self, part: Part, vertex: int, edges: tuple[int, int]) -> float:
        """A bidirectional breadth-first search, which always spreads its smaller front.

        Two endless searches meet, unless the vertex cuts a rod in two. Then no cycle through it is
        longer than the cell has vertices.
        """
        longest = part.size + 2 if part.rank == 1 and _cuts(part, vertex) else inf
        fronts: list[set[Place]] = [{part.steps[vertex][k]} for k in edges]
        seen, length = {(vertex, (0,) * part.dimension), *fronts[0], *fronts[1]}, 2
        while all(fronts) and length < longest:
            fronts.sort(key=len)
            reached = {
                (b, tuple(map(add, cell, shift)))
                for a, cell in fronts[0]
                for b, shift in part.steps[a]
            }
            length += 1
            if not reached.isdisjoint(fronts[1]):
                return length
            fronts[0] = reached - seen
            seen |= fronts[0]
            self._left -= len(reached)
            if self._left < 0:
                raise LimitError("the cycles are too long")
            self._meter.report("finding cycles", length)
        return inf


def _cuts(rod: Part, vertex: int) -> bool:
    """Whether all paths from the vertex stop at its two nearest copies, or stay near."""
    home = (0,) * rod.dimension
    queue: list[Place] = [(vertex, home)]
    seen = {(vertex, home), (vertex, rod.basis[0]), (vertex, opposite(rod.basis[0]))}
    for a, cell in queue:
        for b, shift in rod.steps[a]:
            if (place := (b, combined(1, cell, 1, shift))) not in seen:
                if b == vertex or len(queue) > 2 * rod.size:
                    return False
                seen.add(place)
                queue.append(place)
    return True
