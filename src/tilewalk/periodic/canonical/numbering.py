"""Number a placed net's vertices canonically, for a given basis of its lattice."""

from dataclasses import dataclass
from operator import mul

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Matrix, Vector, identity
from tilewalk.periodic.canonical.collisions import Coupling, couplings_of
from tilewalk.periodic.canonical.refinement import Code, Labelled, Labelling, encode, ranked, refine
from tilewalk.periodic.cell import FlatGraph
from tilewalk.periodic.graph import PeriodicGraph

Labels = dict[Vector, int]  # The rank of each edge vector.


@dataclass
class Numbering:
    """`code` is the net in these `numbers`. Each `equivalent` pair lies in one orbit."""

    numbers: list[int]
    code: tuple[tuple[Vector, ...], Code]
    equivalent: list[tuple[int, int]]


class PlacedGraph:
    """A quotient graph with its barycentric `positions`, whose common denominator is `unit`."""

    def __init__(
        self, cell: FlatGraph, positions: list[Vector], unit: int, colours: list[int], meter: Meter
    ) -> None:
        self.colours = colours  # Those that the refinement starts from.
        self.cell, self.positions, self.unit, self._meter = cell, positions, unit, meter
        self.by_vectors = PeriodicGraph[int]({}, cell.rank)  # Labelled by edge vectors.
        for a, here in enumerate(positions):
            self.by_vectors[a] = [
                (
                    b,
                    tuple(
                        [y - x + unit * k for x, y, k in zip(here, positions[b], h, strict=True)]
                    ),
                )
                for b, h in cell.graph[a]
            ]
        self.edge_vectors = [vector for own in self.by_vectors.values() for _, vector in own]
        self._distinct = [*{*self.edge_vectors}]
        self._couplings: list[Coupling] = []
        self._collisions: list[int] = []
        self.is_cell_dependent = False

    @property
    def is_stable(self) -> bool:
        return not (self._couplings or self.is_cell_dependent)

    def find_collisions(self) -> None:
        """Raises SheetsPermuted. If `is_cell_dependent`, a numbering holds only in this cell."""
        wrapped = [tuple([x % self.unit for x in position]) for position in self.positions]
        if len({*wrapped}) < len(wrapped):
            graph = self._labelled(identity(self.cell.rank))[2]
            colours = refine(self.colours, graph, self._meter)
            self._collisions = ranked([*zip(colours, wrapped, strict=True)])
            try:
                self._couplings = [*couplings_of(self.by_vectors, colours, self._collisions)]
            except Rejected:
                self.is_cell_dependent = True

    def _labelled(self, columns: Matrix) -> tuple[list[Vector], Labels, Labelled]:
        """The sorted edge vectors in the new basis, each one's rank, and the graph so labelled."""
        rebased = [tuple([sum(map(mul, u, column)) for column in columns]) for u in self._distinct]
        labels = dict(zip(self._distinct, ranked(rebased), strict=True))
        graph = [[(labels[u], b) for b, u in own] for own in self.by_vectors.values()]
        return sorted(rebased), labels, graph

    def numbered(self, columns: Matrix) -> Numbering:
        """A vector's product with each of the `columns` is a coordinate in the new basis.

        Two vertices get one number if a translation of the net takes one to the other.
        """
        rebased, labels, graph = self._labelled(columns)
        numbers = refine(self.colours, graph, self._meter)
        equivalent: list[tuple[int, int]] = []
        if self.is_cell_dependent:
            search = Labelling(numbers, graph, self._meter)
            numbers = search.numbers
            equivalent = [pair for each in search.automorphisms for pair in enumerate(each)]
        elif self._couplings:
            codes: list[Code] = [()] * len(graph)  # Only equal couplings share one.
            orders, collisions = [0] * len(graph), self._collisions
            for coupling in self._couplings:
                search = self._ordered(coupling, numbers, labels)
                vertex = {(sheet, collisions[a]): a for a, sheet in coupling.sheets.items()}
                for a, sheet in coupling.sheets.items():
                    codes[a], orders[a] = search.code, search.numbers[sheet]
                    equivalent += [
                        (a, vertex[x[sheet], collisions[a]]) for x in search.automorphisms
                    ]
            colours = refine(ranked([*zip(numbers, codes, strict=True)]), graph, self._meter)
            numbers = ranked([*zip(colours, orders, strict=True)])
        return Numbering(numbers, (tuple(rebased), encode(numbers, graph)), equivalent)

    def _ordered(self, coupling: Coupling, colours: list[int], labels: Labels) -> Labelling:
        """The canonical order of a coupling's sheets."""
        sheets = coupling.sheets
        kinds = ranked([(colours[a], labels[u], colours[b]) for a, u, b in coupling.edges])
        edges: list[set[tuple[int, int]]] = [set() for _ in {*sheets.values()}]
        for kind, (a, _, b) in zip(kinds, coupling.edges, strict=True):
            edges[sheets[a]].add((kind, sheets[b]))
        highest = {sheets[a]: colours[a] for a in sorted(sheets, key=colours.__getitem__)}
        first = ranked([highest[sheet] for sheet in range(len(edges))])
        return Labelling(first, [[*own] for own in edges], self._meter)
