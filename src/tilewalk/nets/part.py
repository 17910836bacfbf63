"""One connected part of a net, and what can be said of it in any dimension."""

from __future__ import annotations

from math import prod

from tilewalk.growth.space.vectors import across, lattice_basis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.embedding import Embedding
    from tilewalk.growth.space.symmetry import Symmetries
    from tilewalk.nets.graph import Graph

Shift = tuple[int, ...]
Around = dict[str, list[tuple[str, Shift]]]

_BYTES_A_STEP = 800


def neighbours(net: Graph) -> Around:
    around: Around = {name: [] for name in net.vertices}
    for edge in net.edges:
        around[edge[0]].append((edge[1], edge[2:]))
        around[edge[1]].append((edge[0], tuple([-x for x in edge[2:]])))
    return around


class Part:
    """The vertices that connect to one, numbered as a search from it meets them.

    `homes` are the cells in which it first meets them. `basis` spans the shifts that map the part
    to itself, and their number is its `rank`.
    """

    def __init__(self, around: Around, first: str, dimension: int) -> None:
        self.dimension, self.names, self.number = dimension, [first], {first: 0}
        self.homes: list[Shift] = [(0,) * dimension]
        for name, home in zip(self.names, self.homes, strict=True):
            for other, shift in around[name]:
                if other not in self.number:
                    self.number[other] = len(self.names)
                    self.names.append(other)
                    self.homes.append(tuple([x + y for x, y in zip(home, shift, strict=True)]))
        self.size = len(self.names)
        self.steps = [[(self.number[b], shift) for b, shift in around[a]] for a in self.names]
        ahead = ((a, b, shift) for a, own in enumerate(self.steps) for b, shift in own if a <= b)
        self.basis = lattice_basis({self.offset(*step) for step in ahead})
        self.rank = len(self.basis)
        self._tidied: tuple[Cell, Embedding, Symmetries] | None = None

    def offset(self, a: int, b: int, shift: Shift) -> Shift:
        """Where an edge from a's home ends, as a shift from b's home."""
        return across(self.homes[b], shift, self.homes[a])

    @property
    def copies(self) -> int | None:
        """How many such parts interpenetrate. None for layers, rods and molecules."""
        full = self.rank == self.dimension
        return prod([row[k] for k, row in enumerate(self.basis)]) if full else None

    def tidied(self, meter: Meter) -> tuple[Cell, Embedding, Symmetries]:
        from tilewalk.growth.space.embedding import Embedding
        from tilewalk.growth.space.symmetry import Symmetries
        from tilewalk.growth.space.tidying import tidied

        if not self._tidied:
            meter.hold("the net's cell", _BYTES_A_STEP * sum(map(len, self.steps)))
            cell = tidied(self.steps, self.basis, self.homes, meter)
            symmetries = Symmetries(cell, embedding := Embedding(cell, meter), meter)
            symmetries.add_rotations()
            self._tidied = cell, embedding, symmetries
        return self._tidied

    def orbits(self, meter: Meter) -> list[int]:
        """A number for each vertex, which two share only if a checked symmetry joins them."""
        if self.size == 1:
            return [0]
        cell, _, symmetries = self.tidied(meter)
        return [symmetries.orbits[image] for image in cell.tidying.images]
