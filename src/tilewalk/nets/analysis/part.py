"""One connected part of a net, and what can be said of it in any dimension."""

from collections.abc import Iterator
from math import prod

from tilewalk.core.vectors import Vector, across, lattice_basis, opposite
from tilewalk.nets.net import Net

Around = dict[str, list[tuple[str, Vector]]]


def neighbours(net: Net) -> Around:
    around: Around = {name: [] for name in net.vertices}
    for edge in net.edges:
        around[edge[0]].append((edge[1], edge[2:]))
        around[edge[1]].append((edge[0], opposite(edge[2:])))
    return around


class Part:
    """The vertices that connect to a first one, numbered in the order of a search from it.

    `homes` are the cells in which the search meets them. `basis` spans the shifts that map the
    part to itself, and has `rank` rows.
    """

    def __init__(self, around: Around, first: str, dimension: int) -> None:
        self.dimension, self.names, self.number = dimension, [first], {first: 0}
        self.homes: list[Vector] = [(0,) * dimension]
        for name, home in zip(self.names, self.homes, strict=True):
            for other, shift in around[name]:
                if other not in self.number:
                    self.number[other] = len(self.names)
                    self.names.append(other)
                    self.homes.append(tuple([x + y for x, y in zip(home, shift, strict=True)]))
        self.size = len(self.names)
        self.steps = [[(self.number[b], shift) for b, shift in around[a]] for a in self.names]
        homes = self.homes
        ahead = ((a, b, shift) for a, own in enumerate(self.steps) for b, shift in own if a <= b)
        self.basis = lattice_basis({across(homes[b], shift, homes[a]) for a, b, shift in ahead})
        self.rank = len(self.basis)

    @property
    def copies(self) -> int | None:
        """How many such parts interpenetrate. None for layers, rods and molecules."""
        full = self.rank == self.dimension
        return prod([row[k] for k, row in enumerate(self.basis)]) if full else None


def parts_of(around: Around, dimension: int = 3) -> Iterator[Part]:
    """The connected parts, each numbered from its earliest vertex."""
    seen: set[str] = set()
    for name in around:
        if name not in seen:
            yield (part := Part(around, name, dimension))
            seen.update(part.names)
