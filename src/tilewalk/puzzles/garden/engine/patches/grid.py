"""Cut the tiled plane into identical connected patches.

Inside one copy the plots may fall into several pieces, which connect only through other copies.
Give each piece the copy in which a search from the start first meets it. Together they form one
connected patch, and the patch's translates by whole copies hold each reachable plot exactly once:

    A A # #         A A # #
    # A A #         # A A #          A lane that leaves the copy is followed, not cut,
    # # A A   ->    # # A A          so long parallel lanes become one patch with few ways out.
    B # # A         # # # A B

A step across the map's edge then either stays in the patch, or is a *link* to the patch at a fixed
offset. The plots at the ends of links are *gates*, and the links of one offset form a *side*.
Nothing here depends on a claim.
"""

from __future__ import annotations

from array import array

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.patches.graph import GraphPatch, rank_of
from tilewalk.puzzles.maps.flood import BYTES_A_TILE, Flood
from tilewalk.puzzles.maps.grids import Garden, Point

_BYTES_A_SEAM = 400
_WORTH = 12  # A node of a graph takes about as long to flood as this many plots.


class GardenPatch:
    """One patch of a garden, as `protocol.py` describes it."""

    def __init__(self, garden: Garden, meter: Meter) -> None:
        rows, cols = garden.shape
        size = (rows + 2) * (cols + 1)
        meter.hold("the patch", (BYTES_A_TILE + 4) * size + _BYTES_A_SEAM * (rows + cols))
        self.grid = Flood(garden.cells, rows, cols)
        self.start = self.grid.index(*garden.start)
        label = array("i", [-1]) * size
        bundles = self._bundle_seams(rows, cols, label)
        sides = self._sort_seams(bundles, _place_pieces(bundles))
        self._number_gates(sides, array("i", [-1]) * size)
        self.rank = rank_of(self.offsets)
        self.size = size

    def _bundle_seams(
        self, rows: int, cols: int, label: array[int]
    ) -> dict[tuple[int, int, int], list[int]]:
        """The plots with a step south (0) or east (1) off the map, by piece, next piece and way."""
        grid = self.grid
        plots = grid.plots
        stride = grid.stride
        self._piece(self.start, label)
        bundles: dict[tuple[int, int, int], list[int]] = {}
        for way in range(2):
            leap = grid.leaps[way]
            piece = other = -1
            bundle: list[int] = []
            for k in range(rows if way else cols):
                plot = (k + 1) * stride + cols - 1 if way else rows * stride + k
                if plots[plot] and plots[plot + leap]:
                    if (
                        self._piece(plot, label) != piece
                        or self._piece(plot + leap, label) != other
                    ):
                        piece, other = self._piece(plot, label), self._piece(plot + leap, label)
                        bundle = bundles.setdefault((piece, other, way), [])
                    bundle.append(plot)
        return bundles

    def _piece(self, plot: int, label: array[int]) -> int:
        """The number of a plot's piece. The start's, which is asked for first, is 0."""
        if label[plot] < 0:
            order = self.grid.order
            for i in range(self.grid.fill(plot)):
                label[order[i]] = 0 if plot == self.start else plot
        return label[plot]

    def _sort_seams(
        self, bundles: dict[tuple[int, int, int], list[int]], copy_of: dict[int, Point]
    ) -> dict[Point, list[tuple[list[int], int, int]]]:
        """Open the steps that stay in the patch, and group the others by their offset.

        A group (plots, a, b) stands for the links from plot + a to plot + b.
        """
        sides: dict[Point, list[tuple[list[int], int, int]]] = {}
        wraps = self.grid.wraps
        for (piece, other, way), plots in bundles.items():
            if piece in copy_of:
                leap = self.grid.leaps[way]
                row = copy_of[piece][0] + 1 - way - copy_of[other][0]
                col = copy_of[piece][1] + way - copy_of[other][1]
                if row or col:
                    sides.setdefault((row, col), []).append((plots, 0, leap))
                    sides.setdefault((-row, -col), []).append((plots, leap, 0))
                    continue
                for plot in plots:
                    wraps[plot] |= 1 << way
                    wraps[plot + leap] |= 4 << way
        return sides

    def _number_gates(
        self, sides: dict[Point, list[tuple[list[int], int, int]]], gate_at: array[int]
    ) -> None:
        links = 0
        for groups in sides.values():
            for group in groups:
                links += len(group[0])
        seeds = array("i", [0]) * (links + 1)
        near = array("i", [0]) * links
        far = array("i", [0]) * links
        bounds = [0]
        gates = 0
        link = 0
        for groups in sides.values():
            for plots, here, there in groups:
                for plot in plots:
                    for end in range(2):
                        at = plot + (there if end else here)
                        if gate_at[at] < 0:
                            gate_at[at] = gates
                            seeds[gates] = at
                            gates += 1
                    near[link] = gate_at[plot + here]
                    far[link] = gate_at[plot + there]
                    link += 1
            bounds.append(link)
        seeds[gates] = self.start
        self.gates = gates
        self.plots = seeds[: gates + 1]  # Each gate's plot, and then the start.
        self.gate_at = gate_at
        self.near = near
        self.far = far
        self.bounds = array("i", bounds)
        self.offsets = list(sides)

    def flood(self, times: array[int], from_start: bool) -> tuple[array[int], bytearray]:
        grid = self.grid
        needed = bytearray(self.gates + 1)
        grid.reset()
        grid.run(self.plots, times + array("i", [0 if from_start else -1]), needed)
        unseen = grid.unseen
        distance = grid.distance
        result = array("i", [-1]) * self.gates
        values = result
        for gate in range(self.gates):
            if not unseen[self.plots[gate]]:
                values[gate] = distance[self.plots[gate]]
        return result, needed[: self.gates]

    def changes(self) -> array[int]:
        grid = self.grid
        result = array("i", [0]) * (2 * grid.levels + 2)
        pairs = result
        end = 0
        before = 0
        for level in range(grid.levels + 1):
            count = grid.counts[level] if level < grid.levels else 0
            pairs[end] = level
            pairs[end + 1] = count - before
            end += 2 if count != before else 0
            before = count
        return result[:end]

    def contracted(self) -> GraphPatch | None:
        """The same patch with each corridor as one edge, if it is mostly corridors."""
        self.grid.reset()
        plots = self.grid.fill(self.start)
        node_at = array("i", bytes(self.gate_at))
        nodes = list(self.plots[: self.gates])
        ways = array("i", [0]) * 8
        for n in range(plots):
            plot = self.grid.order[n]
            if node_at[plot] < 0 and (plot == self.start or self._ways(plot, ways) != 2):
                node_at[plot] = len(nodes)
                nodes.append(plot)
                if _WORTH * len(nodes) > plots:
                    return None
        if _WORTH * len(nodes) > plots:
            return None
        edges = []
        for node in nodes:
            for first in list(ways[: self._ways(node, ways)]):
                before, plot, length = node, first, 1
                while node_at[plot] < 0:
                    self._ways(plot, ways)
                    before, plot = plot, ways[1] if ways[0] == before else ways[0]
                    length += 1
                if (node, first) < (plot, before):  # Each is walked from both ends.
                    edges.append((node_at[node], node_at[plot], length))
        links = list(zip(self.near, self.far, strict=True))
        sides = {}
        for side, offset in enumerate(self.offsets):
            sides[offset] = links[self.bounds[side] : self.bounds[side + 1]]
        return GraphPatch(len(nodes), edges, sides, node_at[self.start])

    def _ways(self, plot: int, ways: array[int]) -> int:
        """Write a plot's neighbours within the patch, and give their number."""
        grid = self.grid
        count = 0
        for k in range(4):
            beside = plot + (grid.stride if k & 1 else 1) * (1 if k & 2 else -1)
            if grid.plots[beside]:
                ways[count] = beside
                count += 1
            if grid.wraps[plot] >> k & 1:
                ways[count] = plot + grid.leaps[k]
                count += 1
        return count


def _place_pieces(bundles: dict[tuple[int, int, int], list[int]]) -> dict[int, Point]:
    """The copy in which a search of the pieces first meets each one that the start can reach."""
    steps: dict[int, list[tuple[int, int, int]]] = {0: []}
    for piece, other, way in bundles:
        steps.setdefault(piece, []).append((other, 1 - way, way))
        steps.setdefault(other, []).append((piece, way - 1, -way))
    copy_of = {0: (0, 0)}
    queue = [0]
    for piece in queue:
        for other, down, across in steps[piece]:
            if other not in copy_of:
                copy_of[other] = copy_of[piece][0] + down, copy_of[piece][1] + across
                queue.append(other)
    return copy_of
