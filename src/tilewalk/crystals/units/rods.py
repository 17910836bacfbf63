"""Read a rod MOF by its points of extension, the atoms at which its linkers leave the rods.

The metals are dropped, and the points that lie round one metal atom are joined, so that the rod is
a ladder, a helix or a chain of polyhedra. See Rosi and others, J. Am. Chem. Soc. 127 (2005) 1504.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import acos, degrees, dist
from operator import add

from tilewalk.core.vectors import Vector, combined, remainder
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.linkers import centre_of, ends_of
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.units.clusters import Metals
from tilewalk.crystals.units.skeleton import Atoms, anchor_of
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph

CIS, ANGLES_IN_DOUBT = 135, (120, 150)  # Degrees. Two donors at a wider angle are trans.
_NEARER = 0.95


@dataclass(frozen=True)
class Pair:
    """Two points round one metal atom, each as a lift of its piece's first atom.

    `angle` is the least between their donors. They are `neighbours` unless a third point of that
    metal is nearer to both, as in a relative neighbourhood graph (Toussaint, 1980).
    """

    ends: tuple[Lift[str], Lift[str]]
    angle: float
    neighbours: bool


class Points:
    """A *point* is the carbon atom of a carboxylate, or the like, or a ring that has a donor.

    A ligand that is bound to nothing but one rod has none.
    """

    def __init__(
        self,
        metals: Metals,
        linkers: list[Component[str]],
        pieces: list[Component[str]],
        atoms: Atoms,
        lattice: Lattice,
    ) -> None:
        self._graph, self._atoms, self._lattice = metals.graph, atoms, lattice
        self._pieces = {name: piece for piece in pieces for name in piece.vertices}
        self._rods = {name: rod for rod in metals.rods for name in rod.vertices}
        bound = {name for each in metals.clusters for name in each.vertices}
        self._linking = {
            name
            for linker in linkers
            if linker.rank or len({*map(self._owner, ends_of(linker, self._graph, bound))}) > 1
            for name in linker.vertices
        }
        self.pairs = [pair for metal in self._rods for pair in self._pairs(metal)]

    def _owner(self, metal: Lift[str]) -> Lift[str]:
        """One lift for all the atoms of one rod. Any other metal atom stands for itself."""
        if not (rod := self._rods.get(metal[0])):
            return metal
        cell = combined(1, metal[1], -1, rod.cells[rod.number[metal[0]]])
        return rod.vertices[0], remainder(cell, rod.basis)

    def _point_of(self, donor: Lift[str]) -> Lift[str] | None:
        if donor[0] not in self._linking:
            return None
        is_in_a_ring = self._pieces[donor[0]].size > 1
        if not (atom := donor if is_in_a_ring else anchor_of(donor, self._graph, self._atoms)):
            return None
        piece = self._pieces[atom[0]]
        return piece.vertices[0], combined(1, atom[1], -1, piece.cells[piece.number[atom[0]]])

    def _pairs(self, metal: str) -> Iterator[Pair]:
        donors: dict[Lift[str], list[Point]] = {}
        for donor in self._graph[metal]:
            if point := self._point_of(donor):
                donors.setdefault(point, []).append(
                    self._at(self._atoms[donor[0]].position, donor[1])
                )
        centre = self._lattice.point(self._atoms[metal].position)
        spots = {point: self._centre(point) for point in donors}
        for a, b in combinations(donors, 2):
            angle = min(_angle(x, centre, y) for x in donors[a] for y in donors[b])
            nearest = min(max(dist(x, spots[a]), dist(x, spots[b])) for x in spots.values())
            yield Pair((a, b), angle, nearest >= _NEARER * dist(spots[a], spots[b]))

    def _centre(self, point: Lift[str]) -> Point:
        piece = self._pieces[point[0]]
        return self._at(centre_of(piece, [self._atoms[name] for name in piece.vertices]), point[1])

    def _at(self, position: Point, cell: Vector) -> Point:
        return self._lattice.point([*map(add, position, cell)])

    def joined(self, pairs: list[Pair]) -> PeriodicGraph[str]:
        """The framework's bonds, with an edge for each of these pairs."""
        graph = PeriodicGraph({name: [*ends] for name, ends in self._graph.items()})
        for (a, here), (b, there) in (pair.ends for pair in pairs):
            graph.add_edge(a, b, combined(1, there, -1, here))
        return graph


def _angle(one: Point, apex: Point, other: Point) -> float:
    a, b, c = dist(one, apex), dist(other, apex), dist(one, other)
    return degrees(acos(max(-1, min(1, (a * a + b * b - c * c) / (2 * a * b or 1)))))
