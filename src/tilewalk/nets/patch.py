"""Cut a connected part of a net into patches, as `growth.gates.patch` describes."""

from __future__ import annotations

from tilewalk.growth.gates.graph import GraphPatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.growth.gates.patch import Point
    from tilewalk.nets.net import Net

Around = dict[str, list[tuple[str, int, int]]]


def neighbours(net: Net) -> Around:
    around: Around = {name: [] for name in net.vertices}
    for a, b, x, y in net.edges:
        around[a].append((b, x, y))
        around[b].append((a, -x, -y))
    return around


class Part:
    """The vertices that connect to one, each in the cell where a search first meets them."""

    def __init__(self, around: Around, first: str) -> None:
        self.cell, queue = {first: (0, 0)}, [first]
        for a in queue:
            for b, x, y in around[a]:
                if b not in self.cell:
                    self.cell[b] = self.cell[a][0] + x, self.cell[a][1] + y
                    queue.append(b)
        steps = [(a, b, self.offset(a, b, x, y)) for a in queue for b, x, y in around[a]]
        self.names = [*dict.fromkeys([a for a, _, offset in steps if any(offset)] + queue)]
        self.number = number = {name: n for n, name in enumerate(self.names)}
        sides: dict[Point, list[tuple[int, int]]] = {}
        edges = []
        for a, b, offset in steps:
            if any(offset):
                sides.setdefault(offset, []).append((number[a], number[b]))
            elif number[a] < number[b]:
                edges.append((number[a], number[b], 1))
        self.patch = GraphPatch(len(queue), edges, sides, number[first])

    def offset(self, a: str, b: str, x: int, y: int) -> Point:
        """From the patch at an edge's first end to the patch at its second."""
        return self.cell[a][0] + x - self.cell[b][0], self.cell[a][1] + y - self.cell[b][1]


def count_parts(net: Net) -> int:
    """Into how many groups the cell's vertices fall, with no edge from one group to another."""
    around, parts = neighbours(net), 0
    while around:
        queue, parts = [around.popitem()[1]], parts + 1
        for steps in queue:
            queue += [around.pop(b) for b, _, _ in steps if b in around]
    return parts
