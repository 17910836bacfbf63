"""A vertex's point symbol: the lengths of the shortest cycles through the pairs of its edges."""

from collections import Counter
from math import inf

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Vector, combined, opposite
from tilewalk.nets.analysis.part import Part
from tilewalk.nets.analysis.parts import Parts


def point_symbol(parts: Parts, name: str, meter: Meter) -> str:
    """As in 4^12.6^3. A * counts the pairs that lie on no cycle. A dead end has the symbol 0."""
    part = parts.of(name)
    vertex, searcher = part.number[name], parts.searcher(part)
    degree = len(part.steps[vertex])
    # What hangs from a vertex is smaller than the cell. So a search that meets more places goes on
    # without end, and two such searches meet, unless the vertex cuts a rod in two.
    lengths: dict[tuple[int, int], int] = {}
    for most in (2 * part.size + 2, _most_searched(part, vertex)):
        for edge in range(degree):
            meter.report("finding cycles", edge, degree)
            wanted = [k for k in range(degree) if k != edge and (edge, k) not in lengths]
            for k, length in searcher.cycles(vertex, edge, wanted, most, meter).items():
                lengths[edge, k] = lengths[k, edge] = length
    counts = Counter([lengths.get((a, b)) or inf for a in range(degree) for b in range(a)])
    terms = (f"{'*' if n == inf else n}{f'^{k}' * (k > 1)}" for n, k in sorted(counts.items()))
    return ".".join(terms) or "0"


def _most_searched(part: Part, vertex: int) -> float:
    """If the vertex cuts a rod, no cycle through it is longer than the cell has vertices."""
    return 4 * (part.size + 2) ** 2 if part.rank == 1 and _cuts(part, vertex) else inf


def _cuts(rod: Part, vertex: int) -> bool:
    """Whether all paths from the vertex stop at its two nearest copies, or stay near."""
    home = (0,) * rod.dimension
    queue: list[tuple[int, Vector]] = [(vertex, home)]
    seen = {(vertex, home), (vertex, rod.basis[0]), (vertex, opposite(rod.basis[0]))}
    for a, cell in queue:
        for b, shift in rod.steps[a]:
            if (place := (b, combined(1, cell, 1, shift))) not in seen:
                if b == vertex or len(queue) > 2 * rod.size:
                    return False
                seen.add(place)
                queue.append(place)
    return True
