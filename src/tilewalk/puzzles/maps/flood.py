"""Breadth-first distances over one copy of a garden, from seeds that start at different times.

The grid is flat, with a row of rock above and below. Each row's line feed is the wall between it
and the next, so a step is +-1 or +-stride and needs no bounds check.
"""

from __future__ import annotations

from array import array

from tilewalk.core.progress import allow_interrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BYTES_A_TILE = 19
_IS_PLOT = bytes(byte in b".S" for byte in range(256))


class Flood:
    """Reusable buffers for floods of one garden. A plot is its index in the flat grid."""

    def __init__(self, cells: bytes, rows: int, cols: int) -> None:
        self.stride = cols + 1
        wall = bytes(self.stride)
        self.plots = wall + cells.translate(_IS_PLOT) + wall
        size = len(self.plots)
        self.unseen = bytearray(self.plots)
        # Bit k of wraps[plot] allows a step off the map's edge, to plot + leaps[k].
        self.wraps = bytearray(size)
        down = (rows - 1) * self.stride
        self.leaps = array("i", [-down, 1 - cols, down, cols - 1])  # South, east, north, west.
        zeros = array("i", [0])
        self.distance = zeros * size  # Valid where the last floods have been.
        self.order = zeros * size  # The plots of the last flood, nearest first.
        self.counts = zeros * size  # Its plots at each distance.
        self.levels = 0  # How many of those counts there are.
        self._due = zeros * size

    def index(self, row: int, col: int) -> int:
        return (row + 1) * self.stride + col

    def reset(self) -> None:
        self.unseen[:] = self.plots

    def run(self, seeds: array[int], times: array[int], needed: bytearray) -> int:
        """Flood the unseen plots, with `seeds[i]` at distance `times[i]` at the most.

        The flood starts at time 0 and stops when its front dies, so later seeds are ignored, as
        are those with a negative time. Sets needed[i] where seed i came strictly before the
        front; of two seeds on one plot at one time, the later in the list counts. Returns the
        number of plots reached. Linear in plots and seeds.
        """
        unseen = self.unseen
        wraps = self.wraps
        distance = self.distance
        order = self.order
        due = self._due  # due[time] - 1 is a seed of that time, and `chain` links the rest.
        stride = self.stride
        size = len(self.plots)
        chain = array("i", [0]) * len(seeds)
        for i in range(len(seeds)):
            if 0 <= times[i] < size:
                chain[i] = due[times[i]]
                due[times[i]] = i + 1
        head = 0
        tail = 0
        level = 0
        while True:
            i = due[level] - 1
            while i >= 0:
                if unseen[seeds[i]]:
                    unseen[seeds[i]] = 0
                    order[tail] = seeds[i]
                    tail += 1
                    needed[i] = 1
                i = chain[i] - 1
            end = tail
            if head == end:
                break
            self.counts[level] = end - head
            while head < end:
                plot = order[head]
                head += 1
                distance[plot] = level
                # A growth law spends most of its time here. Each neighbour is written down, and
                # counted only if it is new, because a branch on that would be a coin toss.
                north, west, east, south = plot - stride, plot - 1, plot + 1, plot + stride
                order[tail] = north
                tail += unseen[north]
                order[tail] = west
                tail += unseen[west]
                order[tail] = east
                tail += unseen[east]
                order[tail] = south
                tail += unseen[south]
                unseen[north] = unseen[west] = unseen[east] = unseen[south] = 0
                if wraps[plot]:
                    for k in range(4):
                        if wraps[plot] >> k & 1 and unseen[plot + self.leaps[k]]:
                            unseen[plot + self.leaps[k]] = 0
                            order[tail] = plot + self.leaps[k]
                            tail += 1
            if end >> 22 != tail >> 22:
                allow_interrupt()
            level += 1
        for i in range(len(seeds)):
            if 0 <= times[i] < size:
                due[times[i]] = 0
        self.levels = level
        return tail

    def fill(self, plot: int) -> int:
        """Flood the unseen plots from one plot."""
        return self.run(array("i", [plot]), array("i", [0]), bytearray(1))


def reached_from(free: NDArray[np.bool_], seeds: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The free tiles that connect to a free seed."""
    import numpy as np

    from tilewalk.puzzles.maps.arrays import mask_text

    flood = Flood(mask_text(free), len(free), free.shape[1])
    rows, cols = np.nonzero(seeds)
    starts = array("i", ((rows + 1) * flood.stride + cols).tolist())
    flood.run(starts, array("i", [0]) * len(starts), bytearray(len(starts) + 1))
    unseen = np.frombuffer(flood.unseen, np.bool_).reshape(len(free) + 2, flood.stride)
    return free & ~unseen[1 : len(free) + 1, : free.shape[1]]
