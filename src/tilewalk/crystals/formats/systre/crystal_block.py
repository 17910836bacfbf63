"""Read one of Systre's CRYSTAL blocks: a group, a cell, and one node and edge of each kind.

As in Systre, the second origin and hexagonal axes are the defaults, two positions are the same if
they differ by at most 0.001 of each side, and with no EDGE lines each node is joined to its
nearest.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from operator import sub

from tilewalk.core.errors import MapError
from tilewalk.core.vectors import Vector, opposite
from tilewalk.crystals.formats.lines import Line, Row, is_integer, unquoted
from tilewalk.crystals.formats.systre.periodic_graph import check_sequence, fields_of
from tilewalk.crystals.geometry import groups
from tilewalk.crystals.geometry.lattice import FARTHEST, Lattice, wrapped
from tilewalk.crystals.geometry.neighbours import PositionIndex, close_pairs
from tilewalk.crystals.geometry.operators import Operator, identity, image
from tilewalk.crystals.net_data import Edge, NetData, Point, distinct_names, net_of
from tilewalk.output.text import Alarm, printable
from tilewalk.periodic.graph import Lift

_KEYWORDS = {
    word: meaning
    for meaning, words in {
        "group": "group spacegroup",
        "cell": "cell",
        "node": "node nodes vertex vertices vertexes atom atoms",
        "centre": "edgecenter edgecenters edgecentre edgecentres",
        "edge": "edge edges bond bonds",
        "sequence": "cs coordinationsequence coordinationsequences",
        "unused": "name id",
    }.items()
    for word in words.split()
}
_SAME = 0.001001  # Two positions that differ by no more, along each side, are one.
_TIED = 1.001  # Two lengths with no greater ratio are equal.
_MOST_NEAREST = 100


def crystal_net(name: str, lines: list[Line], notes: tuple[str, ...]) -> NetData:
    """`lines` start with the word CRYSTAL, and lack the END."""
    rows = _rows_by_keyword(lines)
    crystal = _Crystal(_operators(rows["group"]), rows["cell"])
    for kind in ("node", "centre"):
        for row in rows[kind]:
            crystal.add_node(*row, is_centre=kind == "centre")
    if not rows["node"]:
        raise MapError(f"line {lines[0][0]}: this CRYSTAL block has no NODE")
    for row in rows["edge"]:
        crystal.add_edge(*row)
    if not rows["edge"]:
        crystal.join_nearest()
        note = f"{printable(name)} has no EDGE lines, so each node is joined to its nearest"
        notes += (Alarm(note),)
    net = crystal.net(name, notes)
    if len(rows["sequence"]) > len(rows["node"]):
        raise MapError(f"line {rows['sequence'][-1][0]}: this block has more CS lines than nodes")
    for row, (line, fields) in zip(rows["sequence"], rows["node"], strict=False):
        check_sequence(net, row, [crystal.label_at(line, fields[2:])])
    return net


def _meaning(word: str) -> str | None:
    return _KEYWORDS.get(word.lower().replace("_", ""))


def _rows_by_keyword(lines: list[Line]) -> dict[str, list[Row]]:
    """A keyword holds for the lines after it. An unknown one is skipped if it has no numbers."""
    rows: dict[str, list[Row]] = {meaning: [] for meaning in _KEYWORDS.values()}
    key, keyed_at = None, lines[0]
    for number, text in lines[1:]:
        fields = fields_of(text)
        if fields[0][0].isalpha():
            key, keyed_at = _meaning(fields.pop(0)), (number, text)
        if key and fields:
            rows[key].append((number, fields))
        elif not key and sum([_number(field) is not None for field in fields]) > 1:
            raise MapError(
                f"line {number}: these numbers follow '{printable(keyed_at[1].split()[0][:30])}', "
                "and not GROUP, CELL, NODE or EDGE. If that word is a node's name, put it in quotes"
            )
    for key in ("group", "cell"):
        if rows[key][1:]:
            raise MapError(f"line {rows[key][1][0]}: this is a second line for the {key.upper()}")
    return rows


def _operators(rows: list[Row]) -> list[Operator]:
    number, fields = rows[0] if rows else (0, ["P1"])
    symbol = " ".join(map(unquoted, fields))
    if symbol == "P1":
        return [identity(3)]
    if symbol[:1].islower():
        if found := groups.plane_group(symbol):
            return found
    elif settings := groups.space_groups(symbol):
        return groups.operators_of(settings[-1].triplets)
    raise MapError(
        f"line {number}: '{printable(symbol[:30])}' is no group that we know. A space group starts "
        "with a capital, as Fd-3m does, and a plane group with a small letter, as p6mm does"
    )


def _number(field: str) -> float | None:
    with suppress(ValueError, ZeroDivisionError, OverflowError):
        return float(Fraction(field) if "/" in field else field)
    return None


def _numbers(line: int, fields: Sequence[str], largest: float = FARTHEST) -> Point:
    numbers = []
    for field in fields:
        if (number := _number(field)) is None or not abs(number) <= largest:
            raise MapError(
                f"line {line}: '{printable(field[:30])}' should be a number, such as 0.25 or 1/4, "
                f"of at most {largest:,}"
            )
        numbers.append(number)
    return tuple(numbers)


def _label(field: str) -> str:
    return str(int(field)) if is_integer(field) and field.isascii() else unquoted(field)


class _Node:
    """A NODE or an EDGE_CENTER. A `degree` of 0 means that it is not stated."""

    def __init__(self, line: int, label: str, degree: int, is_centre: bool) -> None:
        self.line, self.label, self.degree, self.is_centre = line, label, degree, is_centre
        self.kind = degree, is_centre

    def fault(self, text: str) -> MapError:
        return MapError(f"line {self.line}: the node {printable(self.label)} {text}")


class _Crystal:
    """Every copy of every node in the cell, and the ends of each one's edges."""

    def __init__(self, operators: list[Operator], cell: list[Row]) -> None:
        self._operators, self._dimension = operators, len(operators[0])
        self._lattice = self._given_cell(*cell[0]) if cell else self._default_cell()
        self._positions = PositionIndex([_SAME] * self._dimension)
        self._given: dict[str, Point] = {}
        self._nodes: list[_Node] = []
        self._ends: list[dict[Lift[int], None]] = []
        self._edge_lines = 0

    def _given_cell(self, line: int, fields: list[str]) -> Lattice:
        if len(fields) != 3 * self._dimension - 3:
            wanted = ("two lengths and an angle", "three lengths and three angles")
            raise MapError(f"line {line}: this group's CELL has {wanted[self._dimension - 2]}")
        numbers = _numbers(line, fields, 100_000)
        try:
            return Lattice.of(numbers[: self._dimension], numbers[self._dimension :])
        except MapError as error:
            raise MapError(f"line {line}: {error}") from error

    def _default_cell(self) -> Lattice:
        square, hexagonal = (
            Lattice.of([1] * self._dimension, [90, 90, gamma][3 - 2 * self._dimension :])
            for gamma in (90, 120)
        )
        return square if groups.keeps_lengths(self._operators, square) else hexagonal

    def add_node(self, line: int, fields: list[str], is_centre: bool) -> None:
        """A node that is a copy of an earlier one, as CrystalNets writes them, adds nothing."""
        if len(fields) != self._dimension + 2 or not fields[1].isdecimal() or fields[1][9:]:
            raise MapError(
                f"line {line}: a node has a name, its number of edges, and {self._dimension} "
                "coordinates in this group"
            )
        node = _Node(line, _label(fields[0]), int(fields[1]), is_centre)
        if node.label in self._given:
            raise node.fault("is given twice")
        if is_centre and node.degree != 2:
            raise node.fault("is an edge's centre, so its number of edges must be 2")
        self._given[node.label] = position = _numbers(line, fields[2:])
        groups.check_expansion(len(self._given), self._operators)
        for operator in self._operators:
            if not (found := self._positions.find(copy := image(operator, position))):
                self._positions.add(wrapped(copy)[0])
                self._nodes.append(node)
                self._ends.append({})
            elif (other := self._nodes[found[0]]).kind != node.kind:
                raise node.fault(f"lies on a copy of the node {printable(other.label)}")

    def add_edge(self, line: int, fields: list[str]) -> None:
        size = self._dimension
        if len(fields) not in (2, size + 1, 2 * size):
            raise MapError(
                f"line {line}: each end of an edge is a node's name or {size} coordinates, "
                "and a name comes first"
            )
        self._edge_lines += 1
        groups.check_expansion(self._edge_lines, self._operators)
        cut = size if len(fields) == 2 * size else 1
        ends = [self._position(line, fields[:cut]), self._position(line, fields[cut:])]
        for operator in self._operators:
            (a, here), (b, there) = (self._end(line, image(operator, x)) for x in ends)
            self._join(a, b, tuple(map(sub, there, here)), line)

    def label_at(self, line: int, coordinates: list[str]) -> str:
        """The first node to have a copy at this position."""
        return self._nodes[self._end(line, _numbers(line, coordinates))[0]].label

    def _position(self, line: int, fields: list[str]) -> Point:
        if fields[1:]:
            return _numbers(line, fields)
        if (label := _label(fields[0])) not in self._given:
            raise MapError(f"line {line}: there is no node '{printable(label[:30])}'")
        return self._given[label]

    def _end(self, line: int, position: Point) -> Lift[int]:
        if not (found := self._positions.find(position)):
            where = " ".join(f"{x:.5g}" for x in position)
            raise MapError(f"line {line}: this edge, or a copy, ends at {where}, where no node is")
        return found

    def _join(self, a: int, b: int, shift: Vector, line: int) -> None:
        if a == b and not any(shift):
            raise MapError(f"line {line}: both ends of this edge are at one place")
        self._ends[a][b, shift] = self._ends[b][a, opposite(shift)] = None

    def join_nearest(self) -> None:
        if not groups.keeps_lengths(self._operators, self._lattice):
            raise self._nodes[0].fault("has no EDGE, and the CELL does not have the group's shape")
        for node in self._nodes:
            if node.degree > _MOST_NEAREST:
                raise node.fault(f"needs EDGE lines, as it has over {_MOST_NEAREST} edges")
        for a, (node, near) in enumerate(zip(self._nodes, self._nearest(), strict=True)):
            if node.degree and near[node.degree][0] <= _TIED * near[node.degree - 1][0]:
                raise node.fault(
                    f"has more than {node.degree} nearest nodes, so its edges are not settled; "
                    "list them on EDGE lines"
                )
            for _, b, shift in near[: node.degree]:
                self._join(a, b, shift, node.line)

    def _nearest(self) -> list[list[tuple[float, int, Vector]]]:
        """Each copy's nearest neighbours in order, to at least one more than it has edges."""
        nodes = self._nodes
        radius = (self._lattice.volume / len(nodes)) ** (1 / self._dimension) / 2
        while True:
            near: list[list[tuple[float, int, Vector]]] = [[] for _ in nodes]
            for a, b, shift, length in close_pairs(self._lattice, self._positions.every, radius):
                if not (nodes[a].is_centre and nodes[b].is_centre):
                    near[a].append((length, b, shift))
                    near[b].append((length, a, opposite(shift)))
            if all(len(own) > node.degree for own, node in zip(near, nodes, strict=True)):
                return [*map(sorted, near)]
            radius *= 1.5

    def net(self, name: str, notes: tuple[str, ...]) -> NetData:
        nodes, edges = self._nodes, list[Edge]()
        names = distinct_names([node.label for node in nodes])
        for a, (node, ends) in enumerate(zip(nodes, self._ends, strict=True)):
            if not ends or node.degree not in (0, len(ends)):
                raise node.fault(f"should have {node.degree or 'some'} edges, but has {len(ends)}")
            pairs = [((a, (0,) * self._dimension), end) for end in ends]
            for (b, here), (c, there) in [tuple(ends)] if node.is_centre else pairs:
                if not (nodes[b].is_centre or nodes[c].is_centre):
                    edges.append((names[b], names[c], *map(sub, there, here)))
                elif node.is_centre:
                    raise node.fault("is an edge's centre, and is joined to another centre")
        kept = [n for n, node in enumerate(nodes) if not node.is_centre]
        points = {names[n]: self._lattice.point(self._positions.every[n]) for n in kept}
        sites = {names[n]: nodes[n].label for n in kept}
        return net_of(name, edges, notes, (self._lattice.sides, points), sites=sites)
