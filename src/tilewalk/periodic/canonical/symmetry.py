"""The symmetry of a stable net: its automorphisms as affine maps of the barycentric placement.

These are a crystallographic group, that of the net's most symmetric embedding. See
Delgado-Friedrichs and O'Keeffe, Acta Cryst. A59 (2003) 351.
"""

from dataclasses import dataclass
from functools import cached_property

from tilewalk.core.vectors import Matrix, Vector, combined, identity, inverse, opposite, times
from tilewalk.periodic.canonical.numbering import PlacedGraph
from tilewalk.periodic.graph import merged_orbits

# A graph has no hand, so of each enantiomorphic pair of groups the lower number stands for both.
MIRROR_IMAGES = {76: 78, 91: 95, 92: 96, 144: 145, 151: 153, 152: 154, 169: 170, 171: 172}
MIRROR_IMAGES |= {178: 179, 180: 181, 212: 213}


@dataclass
class Automorphism:
    """It takes vertex a to a lift of `images[a]`, and a vector u to u times `rotation`."""

    rotation: Matrix
    images: list[int]


class Symmetry:
    """`placed` is the primitive cell. The `generators` and its translations generate the group."""

    def __init__(self, placed: PlacedGraph, generators: list[Automorphism], basis: Matrix) -> None:
        """`basis` is a reduced one."""
        self._placed, self._generators, self._basis = placed, generators, basis

    @cached_property
    def edge_orbits(self) -> int:
        """How many kinds of edge there are."""
        graph = self._placed.by_vectors
        edges = [(a, vector, b) for a, own in graph.items() for b, vector in own]
        number = {edge: n for n, edge in enumerate(edges)}
        pairs = [(n, number[b, opposite(u), a]) for n, (a, u, b) in enumerate(edges)]
        for each in self._generators:
            turned = {u: times(u, each.rotation) for u in {*self._placed.edge_vectors}}
            images = ((each.images[a], turned[u], each.images[b]) for a, u, b in edges)
            pairs += enumerate(map(number.__getitem__, images))
        return len({*merged_orbits(range(len(edges)), pairs)})

    def operators(self) -> dict[Matrix, Vector]:
        """Each rotation in the reduced basis, with its translation in the placement's units."""
        positions, unit, back = self._placed.positions, self._placed.unit, inverse(self._basis)
        moves = []
        for each in self._generators:
            shift = combined(1, positions[each.images[0]], -1, times(positions[0], each.rotation))
            rotation = [times(times(row, each.rotation), back) for row in self._basis]
            moves.append((rotation, times(shift, back)))
        found = {identity(len(positions[0])): (0,) * len(positions[0])}
        for first in (queue := [*found]):
            for rotation, shift in moves:
                if (both := tuple([times(row, rotation) for row in first])) not in found:
                    moved = combined(1, times(found[first], rotation), 1, shift)
                    found[both] = tuple([x % unit for x in moved])
                    queue.append(both)
        return found

    def space_group(self) -> int | None:
        """Its number in the International Tables. None for a layer or a rod, or in a browser."""
        if self._placed.cell.rank != 3:
            return None
        try:
            from moyopy import SpaceGroup
        except ImportError:
            return None
        operators, unit = self.operators(), self._placed.unit
        rotations = [[*map(list, zip(*rotation, strict=True))] for rotation in operators]
        number = SpaceGroup(rotations, [[x / unit for x in u] for u in operators.values()]).number
        return next((low for low, high in MIRROR_IMAGES.items() if high == number), number)


def group_symbol(number: int) -> str:
    """
    >>> group_symbol(227), group_symbol(14)
    ('Fd-3m', 'P2₁/c')
    """
    from moyopy import SpaceGroupType

    symbol = SpaceGroupType(number).hm_short.replace(" ", "")
    for digit, lowered in zip("12345", "₁₂₃₄₅", strict=True):
        symbol = symbol.replace(f"_{digit}", lowered)
    return symbol
