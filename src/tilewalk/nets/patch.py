"""Cut a connected part of a net into patches, as `growth.gates.patch` describes."""

from __future__ import annotations

from tilewalk.growth.gates.graph import GraphPatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.growth.gates.patch import Point
    from tilewalk.nets.part import Part


class Patched:
    """A plane part as one patch. `names` has its gates first, and `number` is their order."""

    def __init__(self, part: Part) -> None:
        steps = [
            (a, b, part.offset(a, b, shift)) for a, own in enumerate(part.steps) for b, shift in own
        ]
        order = dict.fromkeys([a for a, _, offset in steps if any(offset)] + [*range(part.size)])
        number = {a: n for n, a in enumerate(order)}
        self.names = [part.names[a] for a in order]
        self.number = {name: n for n, name in enumerate(self.names)}
        sides: dict[Point, list[tuple[int, int]]] = {}
        edges = []
        for a, b, (x, y) in steps:
            if x or y:
                sides.setdefault((x, y), []).append((number[a], number[b]))
            elif number[a] < number[b]:
                edges.append((number[a], number[b], 1))
        self.patch = GraphPatch(part.size, edges, sides, number[0])
