"""Guess the core's distances, by one search of the folded graph. This is not trusted.

A vertex of the core is reached from its neighbours, and one that is outside the core stands for its
fold, plus its rise. If the claim is true, that gives the true distances. No step then costs less
than 1, so a search in order of distance settles each vertex once, and needs no rim round the core.
"""

from __future__ import annotations

from array import array

from tilewalk.growth.gates.heap import Heap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.fold import Fold

_FAR = 1 << 30


class Search:
    """It serves every start, for as long as the fold stays the same."""

    def __init__(self, cell: Cell, fold: Fold, meter: Meter) -> None:
        self._size, self._cells, self._slots = cell.size, fold.cells, fold.slots
        self._first, self._ends, self._slot_of = cell.first, cell.ends, cell.slots
        meter.hold("the core's distances", fold.cells * (4 * cell.size + 12 * fold.slots))
        backwards = [cell.shifts.index(tuple([-x for x in h])) for h in cell.shifts]
        self._turn_round(fold.rows, array("i", backwards))
        self._ahead = array("i", [0]) * 64  # The next front, as pairs of cell and vertex.
        self._filled = 0
        self._later = Heap()

    def _turn_round(self, rows: array[int], backwards: array[int]) -> None:
        """List the cells that each cell leads to by each slot, and the rise on the way."""
        slots, links = self._slots, self._cells * self._slots
        self._bounds = array("i", [0]) * (links + 2)
        self._links = array("i", [0]) * (2 * links)
        for link in range(links):
            self._bounds[rows[2 * link] * slots + backwards[link % slots] + 2] += 1
        for link in range(links):
            self._bounds[link + 2] += self._bounds[link + 1]
        for link in range(links):
            at = rows[2 * link] * slots + backwards[link % slots] + 1
            self._links[2 * self._bounds[at]] = link // slots
            self._links[2 * self._bounds[at] + 1] = rows[2 * link + 1]
            self._bounds[at] += 1

    def distances(self, start: int, meter: Meter) -> array[int]:
        result = array("i", [_FAR]) * (self._cells * self._size)
        numbers, front = result, array("i", [0]) * 64
        numbers[start] = distance = done = self._filled = 0
        self._later = Heap()
        self._later.push(0, start)
        while self._filled or self._later.size:
            if not self._filled:
                distance = self._later.least()
            while self._later.size and self._later.least() == distance:
                _, state = self._later.pop()
                if numbers[state] == distance:
                    self._make_room(2)
                    self._ahead[self._filled] = state // self._size
                    self._ahead[self._filled + 1] = state % self._size
                    self._filled += 2
            front, self._ahead = self._ahead, front
            count, self._filled = self._filled, 0
            distance += 1
            self._spread(front, count, distance, numbers)
            done += count // 2
            if (done - count // 2) >> 16 != done >> 16:
                meter.report("searching the core", done, len(result))
        return result

    def _make_room(self, more: int) -> None:
        while self._filled + more > len(self._ahead):
            self._ahead = array("i", bytes(self._ahead)) * 2

    def _spread(self, front: array[int], count: int, distance: int, numbers: array[int]) -> None:
        size = self._size
        for at in range(0, count, 2):
            cell, a = front[at], front[at + 1]
            for edge in range(self._first[a], self._first[a + 1]):
                b, slot = self._ends[edge], self._slot_of[edge]
                if not slot:
                    if numbers[cell * size + b] > distance:
                        numbers[cell * size + b] = distance
                        self._reach(cell, b)
                    continue
                way = cell * self._slots + slot
                for link in range(self._bounds[way], self._bounds[way + 1]):
                    other, rise = self._links[2 * link], self._links[2 * link + 1]
                    if numbers[other * size + b] > distance + rise:
                        numbers[other * size + b] = distance + rise
                        if rise:
                            self._later.push(distance + rise, other * size + b)
                        else:
                            self._reach(other, b)

    def _reach(self, cell: int, vertex: int) -> None:
        if self._filled == len(self._ahead):
            self._make_room(2)
        self._ahead[self._filled] = cell
        self._ahead[self._filled + 1] = vertex
        self._filled += 2
