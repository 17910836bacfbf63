"""One connected part of a net, and what can be said of it in any dimension."""

from collections.abc import Iterable, Iterator, Mapping
from math import prod

from tilewalk.nets.net import Net
from tilewalk.periodic.vectors import Vector, across, combined, lattice_basis, opposite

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


End = tuple[str, Vector]  # A vertex, and its cell.
Joins = dict[str, set[End]]


def listed_ends(joins: Mapping[str, Iterable[End]]) -> Around:
    return {name: sorted(ends) for name, ends in joins.items()}


def join(joins: Joins, a: str, b: str, shift: Vector) -> None:
    joins[a].add((b, shift))
    joins[b].add((a, opposite(shift)))


def contracted(around: Around, groups: Iterable[Part]) -> Joins:
    """Each of these finite groups becomes its first vertex. Any other vertex is left out."""
    seat = {a: (g.names[0], home) for g in groups for a, home in zip(g.names, g.homes, strict=True)}
    joins: Joins = {first: set() for first, _ in seat.values()}
    for a, (first, here) in seat.items():
        for b, shift in around[a]:
            if b in seat:
                other, there = seat[b]
                if any(move := across(there, shift, here)) or other != first:
                    joins[first].add((other, move))
    return joins


def simplify(joins: Joins, most: int = 2) -> list[str]:
    """Drop dead ends, and make each vertex with two neighbours an edge, until there are none.

    Earlier vertices go first. With `most` as 1, only dead ends go. Returns the vertices that lie
    along the edges that remain.
    """
    along: dict[tuple[str, End], list[str]] = {}  # For each new edge, from either end.
    for name in (queue := [*joins]):
        ends = joins.get(name)
        if ends is None or len(ends) > most or any(b == name for b, _ in ends):
            continue
        del joins[name]
        for b, shift in ends:
            joins[b].discard((name, opposite(shift)))
        queue += sorted([b for b, _ in ends])
        if len(ends) == 2:
            (a, here), (b, there) = ends
            join(joins, a, b, shift := combined(1, there, -1, here))
            inner = along.setdefault((a, (b, shift)), [])
            inner += [name, *(x for end in ends for x in along.get((name, end), ()))]
            along[b, (a, opposite(shift))] = inner
    return [
        *dict.fromkeys(x for a in joins for e in sorted(joins[a]) for x in along.get((a, e), ()))
    ]
