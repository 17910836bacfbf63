"""Keep some atoms as nodes, and turn the groups of atoms between them into edges and vertices."""

from collections.abc import Container, Iterable, Sequence
from operator import add, sub

from tilewalk.crystals.atoms.bonds.contacts import restricted
from tilewalk.crystals.atoms.structure import Atom
from tilewalk.nets.net import Point
from tilewalk.periodic.graph import Around, Joins, Part, join, listed_ends, parts_of
from tilewalk.periodic.vectors import Vector


def centre_of(group: Part, members: Sequence[Atom]) -> Point:
    """The mean place of a group's atoms, as seen from the first one's cell."""
    places = (map(add, atom.place, home) for atom, home in zip(members, group.homes, strict=True))
    return tuple([sum(axis) / group.size for axis in zip(*places, strict=True)])


def ends_of(group: Part, around: Around, among: Container[str]) -> set[tuple[str, Vector]]:
    """The atoms that a group is bonded to, with their cells as seen from its first atom."""
    return {
        (other, tuple(map(add, home, shift)))
        for name, home in zip(group.names, group.homes, strict=True)
        for other, shift in around[name]
        if other in among
    }


class Linked:
    """The net that some nodes make.

    `net` has each vertex's neighbours. `edges` and `vertices` are the linkers that became those,
    and `endless` are those that never end. A linker that is a vertex has its first atom's name. If
    any of the `parts` repeats, those that do not are left out as guests.
    """

    def __init__(self, around: Around, nodes: Container[str], others: Container[str]) -> None:
        """Linkers are made of the `others`."""
        self.net: Joins = {name: {*ends} for name, ends in restricted(around, nodes).items()}
        self.edges: list[Part] = []
        self.vertices: list[Part] = []
        self.endless: list[Part] = []
        for group in parts_of(restricted(around, others)):
            self._add(group, ends_of(group, around, nodes))
        self.parts = [*parts_of(listed_ends(self.net))]
        self.rank = max([part.rank for part in self.parts], default=0)
        self.parts = [part for part in self.parts if part.rank or not self.rank and part.size > 1]
        kept = {name for part in self.parts for name in part.names}
        self.net = {name: ends for name, ends in self.net.items() if name in kept}
        self.edges = [group for group in self.edges if ends_of(group, around, kept)]
        self.vertices = [group for group in self.vertices if group.names[0] in kept]

    def atoms_of(self, names: Iterable[str]) -> list[str]:
        return [*names]

    def _add(self, group: Part, ends: set[tuple[str, Vector]]) -> None:
        if group.rank and ends:
            self.endless.append(group)
        elif len(ends) == 2:
            self.edges.append(group)
            (a, here), (b, there) = ends
            join(self.net, a, b, tuple(map(sub, there, here)))
        elif len(ends) > 2:
            self.vertices.append(group)
            self.net[group.names[0]] = set()
            for end in ends:
                join(self.net, group.names[0], *end)
