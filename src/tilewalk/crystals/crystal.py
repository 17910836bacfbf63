"""The atoms that a net was read from. A net keeps them, for the figures and pictures of atoms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from operator import add

from tilewalk.core.vectors import Vector
from tilewalk.crystals.compound import Compound
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.net_data import NetData, Point
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import Lift, PeriodicGraph


@dataclass(frozen=True, eq=False, kw_only=True)
class Crystal:
    """Atoms are by name, and vertices by their names in the net.

    Attributes:
        bonds: All that were drawn.
        links: Those of the bonds that the net's edges follow.
        vertices: The atoms of each vertex, in the cells in which they lie together.
        between: For each other atom that the net needs, what it belongs to, in words.
    """

    lattice: Lattice
    atoms: Mapping[str, Atom]
    bonds: PeriodicGraph[str]
    links: PeriodicGraph[str]
    vertices: Mapping[str, Sequence[Lift[str]]]
    between: Mapping[str, str]
    compound: Compound

    def point(self, atom: str, cell: Vector) -> Point:
        return self.lattice.point([*map(add, self.atoms[atom].position, cell)])


def crystal_of(net: NetData) -> Crystal | None:
    crystal: Crystal | None = net._crystal  # noqa: SLF001
    return crystal
