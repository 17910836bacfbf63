"""Find the ties of an unstable net, and the knots that they form.

Two ties matter to each other only if some pairs of their vertices are joined and some are not. A
finite knot can be numbered by itself, vertex by vertex. An endless one can be numbered if it falls
into strands that each have one vertex in every one of its ties, as the sheets of a double layer do.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilewalk.core.errors import require
from tilewalk.periodic.graph import Around, Part, parts_of
from tilewalk.periodic.vectors import Coordinates, Vector

Moves = list[list[tuple[int, Vector]]]  # For each vertex, its neighbours and the moves to them.

_TANGLED = "an endless knot does not fall into strands"


class Twisted(Exception):
    """The cell's translations swap strands. Those of a cell with longer sides would not."""

    def __init__(self, factor: int) -> None:
        self.factor = factor


@dataclass
class Knot:
    """`strands` has the number of each vertex's strand. `edges` are those that matter."""

    strands: dict[int, int]
    edges: list[tuple[int, Vector, int]]


def knots_of(
    moves: Moves, colours: Sequence[int], ties: Sequence[int], rank: int
) -> Iterator[Knot]:
    """`ties` has one number for the vertices that share a place and a colour.

    Raises Twisted, or else Rejected if an endless knot does not fall into strands.
    """
    sizes, members = Counter(ties), dict[str, list[int]]()
    mattering: Moves = [[] for _ in moves]
    between: Around = {}  # The ties, with the moves that matter.
    along: Around = {}  # Their vertices, with the edges that join two ties one to one.
    for a in (a for a, tie in enumerate(ties) if sizes[tie] > 1):
        members.setdefault(str(ties[a]), []).append(a)
        counts, along[str(a)] = Counter([(ties[b], move) for b, move in moves[a]]), []
        for b, move in moves[a]:
            is_inside = ties[a] == ties[b] and not any(move)
            if counts[ties[b], move] < sizes[ties[b]] - is_inside:
                mattering[a].append((b, move))
                if counts[ties[b], move] == 1 and sizes[ties[a]] == sizes[ties[b]]:
                    along[str(a)] += [(str(b), move)] * (not is_inside)
        between[str(ties[a])] = [(str(ties[b]), move) for b, move in mattering[a]]
    for knot in parts_of(between, rank):
        vertices = [a for tie in knot.names for a in members[tie]]
        strands = {a: n for n, a in enumerate(vertices)}
        if knot.rank:
            for n, strand in enumerate(parts_of({str(a): along[str(a)] for a in vertices}, rank)):
                _check_strand(strand, knot, ties)
                strands |= dict.fromkeys(map(int, strand.names), n)
            patterns: dict[tuple[int, int], object] = {}  # These must be alike along each strand.
            for a in vertices:
                own = {(move, colours[b], strands[b]) for b, move in mattering[a]}
                require(patterns.setdefault((strands[a], colours[a]), own) == own, _TANGLED)
        yield Knot(strands, [(a, move, b) for a in vertices for b, move in mattering[a]])


def _check_strand(strand: Part, knot: Part, ties: Sequence[int]) -> None:
    """It may meet each tie of the cell k times only if it takes k cells to repeat."""
    require(len({ties[int(a)] for a in strand.names}) == knot.size, _TANGLED)
    turns = strand.size // knot.size
    require(strand.rank == knot.rank, _TANGLED)
    require(Coordinates(strand.basis).scale == turns**2 * Coordinates(knot.basis).scale, _TANGLED)
    if turns > 1:
        raise Twisted(next(k for k in range(2, turns + 1) if turns % k == 0))
