"""Keep some atoms as nodes, and turn the groups of atoms between them into edges and vertices."""

from collections.abc import Iterable, Sequence, Set
from operator import add, sub
from typing import Any

from tilewalk.crystals.net_data import Point
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph


def centre_of(group: Component[Any], members: Sequence[Atom]) -> Point:
    """The mean position of a group's atoms, as seen from the first one's cell."""
    positions = (map(add, x.position, cell) for x, cell in zip(members, group.cells, strict=True))
    return tuple([sum(axis) / group.size for axis in zip(*positions, strict=True)])


def ends_of(group: Component[str], graph: PeriodicGraph[str], among: Set[str]) -> set[Lift[str]]:
    """The atoms that a group is bonded to, with their cells as seen from its first atom."""
    return {
        (other, tuple(map(add, cell, shift)))
        for name, cell in zip(group.vertices, group.cells, strict=True)
        for other, shift in graph[name]
        if other in among
    }


class Linked:
    """The net that some nodes make.

    `net` has each vertex's neighbours. `edges` and `vertices` are the linkers that became those,
    and `endless` are those that never end. A linker that is a vertex has its first atom's name. If
    any of the `components` repeats, those that do not are left out as guests.
    """

    def __init__(self, graph: PeriodicGraph[str], nodes: Set[str], others: Set[str]) -> None:
        """Linkers are made of the `others`."""
        self.net = graph.subgraph(nodes)
        self.edges: list[Component[str]] = []
        self.vertices: list[Component[str]] = []
        self.endless: list[Component[str]] = []
        for group in graph.subgraph(others).components():
            self._add(group, ends_of(group, graph, nodes))
        self.net = self.net.sorted()
        self.components = [*self.net.components()]
        self.rank = max([component.rank for component in self.components], default=0)
        self.components = [x for x in self.components if x.rank or not self.rank and x.size > 1]
        kept = {name for component in self.components for name in component.vertices}
        self.net = self.net.subgraph(kept)
        self.edges = [group for group in self.edges if ends_of(group, graph, kept)]
        self.vertices = [group for group in self.vertices if group.vertices[0] in kept]

    def atoms_of(self, names: Iterable[str]) -> list[str]:
        return [*names]

    def _add(self, group: Component[str], ends: set[Lift[str]]) -> None:
        if group.rank and ends:
            self.endless.append(group)
        elif len(ends) == 2:
            self.edges.append(group)
            (a, here), (b, there) = ends
            self.net.add_edge(a, b, tuple(map(sub, there, here)))
        elif len(ends) > 2:
            self.vertices.append(group)
            for end in ends:
                self.net.add_edge(group.vertices[0], *end)
