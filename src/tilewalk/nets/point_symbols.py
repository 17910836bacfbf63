"""A vertex's point symbol: the length of the shortest cycle at each of its angles.

See Blatov, O'Keeffe and Proserpio, CrystEngComm 12 (2010) 44.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import inf

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import opposite
from tilewalk.nets.analysis import Analysis
from tilewalk.periodic.graph import Component, Lift

UNKNOWN = "?"
_NEAR = 2000  # The lifts that a one-ended search may visit.
_MOST_LIFTS = 1_000_000  # The same for all of one net's bidirectional searches.


class PointSymbols:
    """The point symbols of one net's vertices, which share a limit on long searches."""

    def __init__(self, analysis: Analysis, meter: Meter) -> None:
        self._analysis, self._meter, self._left = analysis, meter, _MOST_LIFTS
        self.longest: dict[str, int] = {}  # Of the cycles in each symbol that was found.

    def of(self, start: str) -> str:
        """As in 4^12.6^3. A * counts the pairs that lie on no cycle. A dead end has the symbol 0.

        It is UNKNOWN past any limit.
        """
        try:
            counts = Counter(self._lengths(self._analysis.component(start), start))
        except LimitError:
            return UNKNOWN
        self.longest[start] = max([int(n) for n in counts if n != inf], default=0)
        terms = (f"{'*' if n == inf else n}{f'^{k}' * (k > 1)}" for n, k in sorted(counts.items()))
        return ".".join(terms) or "0"

    def _lengths(self, component: Component[str], start: str) -> Iterator[float]:
        """Most cycles are short, and one search from an edge finds all those through it."""
        vertex, searcher = component.number[start], self._analysis.searcher(component)
        degree = len(component.graph[vertex])
        lengths: dict[tuple[int, int], int] = {}
        for most in (2 * component.size + 2, _NEAR + degree**3):
            for edge in range(degree):
                self._meter.report("finding cycles", edge, degree)
                wanted = [k for k in range(degree) if k != edge and (edge, k) not in lengths]
                for k, length in searcher.cycles(vertex, edge, wanted, most, self._meter).items():
                    lengths[edge, k] = lengths[k, edge] = length
        for pair in combinations(range(degree), 2):
            if pair in lengths:
                yield lengths[pair] or inf
            else:
                yield self._long_cycle(component, vertex, pair)

    def _long_cycle(self, component: Component[str], vertex: int, edges: tuple[int, int]) -> float:
        """A bidirectional breadth-first search, which always spreads its smaller front.

        Two endless searches meet, unless the vertex cuts a rod in two. Then no cycle through it is
        longer than the cell has vertices.
        """
        longest = component.size + 2 if component.rank == 1 and _cuts(component, vertex) else inf
        fronts: list[set[Lift[int]]] = [{component.graph[vertex][k]} for k in edges]
        seen, length = {(vertex, (0,) * component.dimension), *fronts[0], *fronts[1]}, 2
        while all(fronts) and length < longest:
            fronts.sort(key=len)
            reached = {there for here in fronts[0] for there in component.graph.neighbours(here)}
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


def _cuts(rod: Component[str], vertex: int) -> bool:
    """Whether all paths from the vertex stop at its two nearest copies, or stay near."""
    origin = (0,) * rod.dimension
    queue: list[Lift[int]] = [(vertex, origin)]
    seen = {(vertex, origin), (vertex, rod.basis[0]), (vertex, opposite(rod.basis[0]))}
    for here in queue:
        for there in rod.graph.neighbours(here):
            if there not in seen:
                if there[0] == vertex or len(queue) > 2 * rod.size:
                    return False
                seen.add(there)
                queue.append(there)
    return True
