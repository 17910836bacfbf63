"""Make a smaller graph with the same shape: join groups of vertices, and drop needless ones."""

from collections.abc import Iterable, Mapping

from tilewalk.core.vectors import Vector, across, combined, opposite
from tilewalk.nets.analysis.part import Around, Part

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
