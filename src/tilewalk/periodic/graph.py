"""A periodic graph, held as its labelled quotient graph (Chung, Hahn and Klee, 1984).

The quotient graph has the vertices of one unit cell. Each edge is labelled with a *shift*: the
lattice translation from its near end's cell to its far end's. A *cell* is named by its shift from
the origin. A *lift* is one vertex of the infinite graph: a vertex of the quotient, and a cell.
"""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from math import prod
from operator import add
from typing import Any, Generic, TypeVar

from tilewalk.core.vectors import Vector, across, combined, lattice_basis, opposite

V = TypeVar("V", bound=Hashable)
Lift = tuple[V, Vector]


class PeriodicGraph(dict[V, list[Lift[V]]]):
    """For each vertex, the neighbours of its lift in the cell at the origin.

    Each edge is listed from both ends. The order of the vertices and of their neighbours decides
    how a `Component` is numbered, and so which of several equivalent results is given.
    """

    def __init__(self, adjacency: Mapping[V, list[Lift[V]]] = {}, dimension: int = 3) -> None:
        super().__init__(adjacency)
        self.dimension = dimension

    @staticmethod
    def from_edges(
        vertices: Iterable[V], edges: Iterable[tuple[V, V, Vector]], dimension: int = 3
    ) -> PeriodicGraph[V]:
        """Each edge is given from one end. One whose end is not among the vertices is left out."""
        graph: PeriodicGraph[V] = PeriodicGraph({vertex: [] for vertex in vertices}, dimension)
        for a, b, shift in edges:
            if a in graph and b in graph:
                graph[a].append((b, shift))
                graph[b].append((a, opposite(shift)))
        return graph

    def add_edge(self, a: V, b: V, shift: Vector) -> None:
        """Add an edge and its ends, unless the graph has them."""
        for near, far in (a, (b, shift)), (b, (a, opposite(shift))):
            if far not in self.setdefault(near, []):
                self[near].append(far)

    def sorted(self, vertices: Iterable[V] | None = None) -> PeriodicGraph[V]:
        """A copy with sorted neighbours, and no parallel edges. `vertices` gives their order."""
        order = self if vertices is None else vertices
        return PeriodicGraph({a: sorted({*self[a]}) for a in order}, self.dimension)

    def subgraph(self, vertices: Container[V]) -> PeriodicGraph[V]:
        """The induced subgraph."""
        kept = {a: [x for x in own if x[0] in vertices] for a, own in self.items() if a in vertices}
        return PeriodicGraph(kept, self.dimension)

    def neighbours(self, lift: Lift[V]) -> list[Lift[V]]:
        vertex, cell = lift
        return [(b, tuple(map(add, cell, shift))) for b, shift in self[vertex]]

    def components(self) -> Iterator[Component[V]]:
        """The quotient graph's connected components, each numbered from its earliest vertex."""
        seen: set[V] = set()
        for vertex in self:
            if vertex not in seen:
                yield (component := Component(self, vertex))
                seen.update(component.vertices)

    def periodic_vertices(self) -> set[V]:
        """Those that lie in something infinite: a component whose rank is above 0."""
        return {vertex for each in self.components() if each.rank for vertex in each.vertices}

    def contracted(self, groups: Iterable[Component[V]]) -> PeriodicGraph[V]:
        """Contract each of these finite groups to its first vertex, and drop all other vertices."""
        owners = {a: (g.vertices[0], g.cells[n]) for g in groups for a, n in g.number.items()}
        graph: PeriodicGraph[V] = PeriodicGraph({a: [] for a, _ in owners.values()}, self.dimension)
        for a, (first, here) in owners.items():
            for b, shift in self[a]:
                if b in owners:
                    other, there = owners[b]
                    new_shift = across(there, shift, here)
                    if other != first or any(new_shift):
                        graph[first].append((other, new_shift))
        return graph.sorted()

    def simplified(self, max_degree: int = 2) -> tuple[PeriodicGraph[V], list[V]]:
        """Prune vertices of degree 0 or 1, and smooth those of degree 2, until none is left.

        Earlier vertices go first. With a `max_degree` of 1, none is smoothed. Also returns the
        smoothed vertices that lie along the edges which remain.
        """
        left: dict[Any, set[Lift[V]]] = {a: {*own} for a, own in self.items()}
        smoothed: dict[tuple[V, Lift[V]], list[V]] = {}  # For each new edge, from either end.
        queue: list[Any] = [*left]
        for vertex in queue:
            ends = left.get(vertex)
            if ends is None or len(ends) > max_degree or any(b == vertex for b, _ in ends):
                continue
            del left[vertex]
            for b, shift in ends:
                left[b].discard((vertex, opposite(shift)))
            queue += [b for b, _ in sorted(ends)]
            if len(ends) == 2:
                (a, here), (b, there) = ends
                shift = combined(1, there, -1, here)
                left[a].add((b, shift))
                left[b].add((a, opposite(shift)))
                inner = smoothed.setdefault((a, (b, shift)), [])
                inner += [vertex, *(x for end in ends for x in smoothed.get((vertex, end), ()))]
                smoothed[b, (a, opposite(shift))] = inner
        graph = PeriodicGraph({a: sorted(ends) for a, ends in left.items()}, self.dimension)
        along = (x for a, own in graph.items() for end in own for x in smoothed.get((a, end), ()))
        return graph, [*dict.fromkeys(along)]


class Component(Generic[V]):
    """A connected component of a quotient graph, in breadth-first order from its first vertex.

    `graph` is the component with its `vertices` replaced by their `number`. `cells` are those of
    their lifts in the spanning tree. `basis` spans the shifts of its cycles, and its `rank` is the
    periodicity: 0 for a molecule, 1 for a rod, 2 for a layer and 3 for a framework.
    """

    def __init__(self, whole: PeriodicGraph[V], first: V) -> None:
        self.dimension = whole.dimension
        vertices, number = [first], {first: 0}
        cells: list[Vector] = [(0,) * whole.dimension]
        self.graph: PeriodicGraph[int] = PeriodicGraph({}, whole.dimension)
        cycles = set()
        for a, vertex in enumerate(vertices):
            self.graph[a] = own = []
            for other, shift in whole[vertex]:
                b = number.setdefault(other, len(vertices))
                if b == len(vertices):
                    vertices.append(other)
                    cells.append(tuple(map(add, cells[a], shift)))
                elif a <= b:
                    cycles.add(across(cells[b], shift, cells[a]))
                own.append((b, shift))
        self.vertices, self.number, self.cells = vertices, number, cells
        self.basis = lattice_basis(cycles)
        self.size, self.rank = len(vertices), len(self.basis)

    @property
    def copies(self) -> int | None:
        """How many interpenetrating nets it lifts to: its lattice's index, if it has full rank."""
        if self.rank < self.dimension:
            return None
        return prod([row[k] for k, row in enumerate(self.basis)])


def merged_orbits(orbits: Sequence[int], pairs: Iterable[tuple[int, int]]) -> list[int]:
    """Put the two vertices of each pair in one orbit, by union-find with path halving.

    An orbit is named by its least vertex.

    >>> merged_orbits(range(4), [(3, 1)])
    [0, 1, 2, 1]
    """
    parents = [*orbits]

    def find(a: int) -> int:
        while parents[a] != a:
            parents[a] = parents[parents[a]]
            a = parents[a]
        return a

    for pair in pairs:
        low, high = sorted(map(find, pair))
        parents[high] = low
    return [*map(find, range(len(parents)))]
