"""The collisions of an unstable net, grouped so that each group can be numbered by itself.

Two collisions are *coupled* if some pairs of their vertices are adjacent and some are not, for then
the order chosen in one constrains the order in the other. A finite connected component of coupled
collisions is numbered vertex by vertex. An infinite one can be numbered if it is a covering whose
*sheets* each have one vertex in every collision, as the two layers of a bilayer do.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tilewalk.core.errors import require
from tilewalk.core.vectors import Coordinates, Vector
from tilewalk.periodic.graph import Component, PeriodicGraph

_NO_SHEETS = "an infinite component of collisions does not fall into sheets"


class SheetsPermuted(Exception):
    """The lattice translations permute the sheets. Those of a supercell would not."""

    def __init__(self, factor: int) -> None:
        self.factor = factor


@dataclass
class Coupling:
    """A component of coupled collisions: each vertex's sheet, and the edges that couple them."""

    sheets: dict[int, int]
    edges: list[tuple[int, Vector, int]]


def couplings_of(
    placed: PeriodicGraph[int], colours: Sequence[int], collisions: Sequence[int]
) -> Iterator[Coupling]:
    """`placed` is labelled by edge vectors, and `collisions` numbers each vertex's collision.

    Raises SheetsPermuted, or else Rejected if an infinite component does not fall into sheets.
    """
    sizes, members = Counter(collisions), dict[int, list[int]]()
    # The coupling edges; the same between whole collisions; and those that match two one to one.
    coupling, between, matching = (PeriodicGraph[int]({}, placed.dimension) for _ in range(3))
    for a, own in enumerate(collisions):
        if sizes[own] == 1:
            continue
        members.setdefault(own, []).append(a)
        counts = Counter([(collisions[b], vector) for b, vector in placed[a]])
        coupling[a], matching[a] = [], []
        for b, vector in placed[a]:
            other = collisions[b]
            is_inside = own == other and not any(vector)
            if counts[other, vector] < sizes[other] - is_inside:
                coupling[a].append((b, vector))
                if counts[other, vector] == 1 and sizes[own] == sizes[other] and not is_inside:
                    matching[a].append((b, vector))
        between[own] = [(collisions[b], vector) for b, vector in coupling[a]]
    for base in between.components():
        vertices = [a for collision in base.vertices for a in members[collision]]
        sheets = {a: n for n, a in enumerate(vertices)}
        if base.rank:
            cover = PeriodicGraph({a: matching[a] for a in vertices}, placed.dimension)
            for n, sheet in enumerate(cover.components()):
                _check_sheet(sheet, base, collisions)
                sheets |= dict.fromkeys(sheet.vertices, n)
            patterns: dict[tuple[int, int], object] = {}  # These must be alike along each sheet.
            for a in vertices:
                pattern = {(vector, colours[b], sheets[b]) for b, vector in coupling[a]}
                first = patterns.setdefault((sheets[a], colours[a]), pattern)
                require(first == pattern, _NO_SHEETS)
        yield Coupling(sheets, [(a, vector, b) for a in vertices for b, vector in coupling[a]])


def _check_sheet(sheet: Component[int], base: Component[int], collisions: Sequence[int]) -> None:
    """A sheet may meet each collision of the cell k times only if its lattice has index k."""
    require(len({collisions[a] for a in sheet.vertices}) == base.size, _NO_SHEETS)
    index = sheet.size // base.size
    require(sheet.rank == base.rank, _NO_SHEETS)
    require(Coordinates(sheet.basis).scale == index**2 * Coordinates(base.basis).scale, _NO_SHEETS)
    if index > 1:
        raise SheetsPermuted(next(k for k in range(2, index + 1) if index % k == 0))
