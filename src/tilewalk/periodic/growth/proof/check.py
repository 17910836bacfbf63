"""Check a claim in every row of its fold. This is trusted.

Numbers on the vertices of a graph are the distances from the start if the start has 0, there is a
lowest number, and every other vertex has 1 more than the least of its neighbours. Going down from
any vertex then ends at the start, so no number is too low. And a number rises by at most 1 along
each step of a shortest walk, so none is too high.

The core is finite, and every ray adds steps, so there is a lowest number.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import require
from tilewalk.core.progress import Meter
from tilewalk.core.table import mixed, weights
from tilewalk.periodic.cell import CellGraph
from tilewalk.periodic.growth.proof.fan import Core
from tilewalk.periodic.growth.proof.fold import Fold

_NONE = 1 << 62
_MOST_REMEMBERED, _WORD = 1 << 15, (1 << 63) - 1


def failing_rows(cell: CellGraph, fold: Fold, start: int, core: Core, meter: Meter) -> list[int]:
    """The claim is proved if there are none.

    A row's check depends only on the patterns round its cell and on their rises, so surroundings
    that have just passed are not checked again. A vertex that is not on the border has all its
    neighbours in its own cell, so it is checked once for each pattern. Only the origin folds to the
    origin, because thresholds are above 0. So only row 0 has the start, and it is checked apart.
    """
    patterns, bases, checker = core.patterns, core.bases, _Checker(cell, fold, core)
    require(len(patterns) == len(bases) == fold.cells, "the core has too few cells, or too many")
    require(bases[0] + core.values[patterns[0] * cell.size + start] == 0, "the start is not at 0")
    border, every = cell.border, array("i", range(cell.size))
    failing, due = [], 1
    for row in range(1, fold.count):
        if row == due:
            due += 1 + (1 << 22) // (len(border) + 100)
            meter.report("proving", row, fold.count)
        checker.turn_to(row)
        if not checker.passes_on_the_border(border):
            failing.append(row)
    is_checked = bytearray(len(core.values) // cell.size)  # For each pattern.
    for row in range(0 if failing else fold.cells):
        if not is_checked[patterns[row]]:
            meter.expect("proving", 0)
            is_checked[patterns[row]] = row > 0
            checker.turn_to(row)
            if not checker.passes(every, -1 if row else start):
                failing.append(row)
    return failing


class _Checker:
    def __init__(self, cell: CellGraph, fold: Fold, core: Core) -> None:
        self._size, self._first, self._ends, self._slots = (
            cell.size,
            cell.first,
            cell.ends,
            cell.slots,
        )
        self._rows, self._values = fold.rows, core.values
        self._patterns, self._bases = core.patterns, core.bases
        self._around = array("q", [0]) * (2 * fold.slots)
        self._weights = weights(2 * fold.slots)
        self._room = min(_MOST_REMEMBERED, 1 << fold.cells.bit_length())
        self._passed = array("q", [-1]) * (self._room * 2 * fold.slots)

    def turn_to(self, row: int) -> None:
        """Look up a row's surroundings: each slot's pattern, and its base less the cell's own."""
        first = row * len(self._around)
        for at in range(0, len(self._around), 2):
            other, rise = self._rows[first + at], self._rows[first + at + 1]
            self._around[at] = self._patterns[other]
            self._around[at + 1] = self._bases[other] + rise - self._bases[self._rows[first]]

    def passes_on_the_border(self, border: array[int]) -> bool:
        """The hash only says where to look. The surroundings themselves are compared."""
        total, width, is_known = 0, len(self._around), True
        for at in range(width):
            total += self._weights[at] * self._around[at]
        first = (mixed(total & _WORD, 0) & self._room - 1) * width
        for at in range(width):
            is_known &= self._passed[first + at] == self._around[at]
        if not is_known:
            if not self.passes(border, -1):
                return False
            for at in range(width):
                self._passed[first + at] = self._around[at]
        return True

    def passes(self, vertices: array[int], start: int) -> bool:
        """Whether each of these vertices but the start has 1 more than its least neighbour."""
        for n in range(len(vertices)):
            a, least = vertices[n], _NONE
            for edge in range(self._first[a], self._first[a + 1]):
                at = 2 * self._slots[edge]
                number = self._values[self._around[at] * self._size + self._ends[edge]]
                least = min(least, number + self._around[at + 1])
            if self._values[self._around[0] * self._size + a] != least + 1 and a != start:
                return False
        return True
