"""Number a placed net's vertices, given a basis in which to compare its moves."""

from dataclasses import dataclass
from operator import mul

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.periodic.canonical.collisions import Knot, Moves, knots_of
from tilewalk.periodic.canonical.refinement import Code, Labelled, Search, code_of, ranked, refined
from tilewalk.periodic.cell import Edges
from tilewalk.periodic.vectors import Matrix, Vector, identity


@dataclass
class Numbering:
    """`code` is the whole net in these `numbers`. A symmetry joins each pair that is `alike`."""

    numbers: list[int]
    code: tuple[tuple[Vector, ...], Code]
    alike: list[tuple[int, int]]


class Placed:
    """A cell whose vertices lie at `places`, in parts of its sides that are 1 / `unit` long."""

    def __init__(self, cell: Edges, places: list[Vector], unit: int, meter: Meter) -> None:
        self.cell, self.places, self.unit, self._meter = cell, places, unit, meter
        self.moves: Moves = [
            [
                (b, tuple([y - x + unit * k for x, y, k in zip(here, places[b], h, strict=True)]))
                for b, h in own
            ]
            for here, own in zip(places, cell.steps, strict=True)
        ]
        self._distinct = [*{move for own in self.moves for _, move in own}]
        self._knots: list[Knot] = []
        self._ties: list[int] = []
        self.is_tangled = False

    def find_knots(self) -> None:
        """Raises Twisted. If the net `is_tangled`, a numbering holds for this cell alone."""
        spots = [tuple([x % self.unit for x in place]) for place in self.places]
        if len({*spots}) < len(spots):
            graph = self._labelled(identity(self.cell.rank))[2]
            colours = refined([0] * len(spots), graph, self._meter)
            self._ties = ranked([*zip(colours, spots, strict=True)])
            try:
                self._knots = [*knots_of(self.moves, colours, self._ties, self.cell.rank)]
            except Rejected:
                self.is_tangled = True

    def _labelled(self, columns: Matrix) -> tuple[list[Vector], dict[Vector, int], Labelled]:
        """The moves in order, in the new basis; each old move's rank; and the graph with those."""
        turned = [tuple([sum(map(mul, u, column)) for column in columns]) for u in self._distinct]
        labels = dict(zip(self._distinct, ranked(turned), strict=True))
        return sorted(turned), labels, [[(labels[u], b) for b, u in own] for own in self.moves]

    def numbered(self, columns: Matrix) -> Numbering:
        """A vector's product with each of the `columns` is a coordinate in the new basis.

        Two vertices get one number if a translation of the net takes one to the other.
        """
        turned, labels, graph = self._labelled(columns)
        numbers = refined([0] * len(graph), graph, self._meter)
        alike: list[tuple[int, int]] = []
        if self.is_tangled:
            search = Search(numbers, graph, self._meter)
            numbers = search.numbers
            alike = [pair for each in search.symmetries for pair in enumerate(each)]
        elif self._knots:
            codes: list[Code] = [()] * len(graph)  # Only equal knots share one.
            orders, ties = [0] * len(graph), self._ties
            for knot in self._knots:
                search = self._ordered(knot, numbers, labels)
                vertex = {(strand, ties[a]): a for a, strand in knot.strands.items()}
                for a, strand in knot.strands.items():
                    codes[a], orders[a] = search.code, search.numbers[strand]
                    alike += [(a, vertex[each[strand], ties[a]]) for each in search.symmetries]
            colours = refined(ranked([*zip(numbers, codes, strict=True)]), graph, self._meter)
            numbers = ranked([*zip(colours, orders, strict=True)])
        return Numbering(numbers, (tuple(turned), code_of(numbers, graph)), alike)

    def _ordered(self, knot: Knot, colours: list[int], labels: dict[Vector, int]) -> Search:
        """The search that puts a knot's strands in order."""
        strands = knot.strands
        kinds = ranked([(colours[a], labels[move], colours[b]) for a, move, b in knot.edges])
        edges: list[set[tuple[int, int]]] = [set() for _ in {*strands.values()}]
        for kind, (a, _, b) in zip(kinds, knot.edges, strict=True):
            edges[strands[a]].add((kind, strands[b]))
        highest = {strands[a]: colours[a] for a in sorted(strands, key=colours.__getitem__)}
        first = ranked([highest[strand] for strand in range(len(edges))])
        return Search(first, [[*own] for own in edges], self._meter)
