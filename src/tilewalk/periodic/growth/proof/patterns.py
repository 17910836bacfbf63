"""Work out one cell's distances from those of the cells round it. This is not trusted.

A cell's distances are a *base* plus a *pattern*, whose least value is 0. Far fewer patterns than
cells occur, so each is flooded once, and is then found by a hash of what the border was offered.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from itertools import accumulate

from tilewalk.core.heap import Heap
from tilewalk.core.progress import Meter
from tilewalk.core.table import Table, mixed, weights
from tilewalk.periodic.cell import CellGraph

_WORD = (1 << 63) - 1
_FAR = 1 << 30  # The value of a vertex that is not reached yet. Pattern 0 has no other.


class Patterns:
    """Fill in `around` with each slot's pattern, and its base less the cell's own. Then `improve`.

    Slot 0 is the cell itself. The patterns serve every start and every fold, and lie end to end in
    `store`.
    """

    def __init__(self, cell: CellGraph) -> None:
        self.size, self._border = cell.size, cell.border
        inside = [[b for b, shift in own if not any(shift)] for own in cell.graph.values()]
        self._first = array("i", [0, *accumulate(map(len, inside))])
        self._ends = array("i", [b for ends in inside for b in ends])
        crossing = (e for e in zip(cell.slots, cell.tails, cell.ends, strict=True) if e[0])
        self._crossing = array("i", [x for edge in sorted(crossing) for x in edge])
        slots = sorted(filter(None, cell.slots))
        self._firsts = array("i", [bisect_left(slots, n) for n in range(len(cell.shifts) + 1)])
        self._weights = weights(len(cell.border))
        self._draft = array("i", [0]) * cell.size
        self._queue = array("i", [0]) * (cell.size + 1)
        self._seeds = Heap()
        self.around = array("q", [0]) * (2 * len(cell.shifts))
        self.forget()

    def forget(self) -> None:
        self._values = self.store = array("i", [_FAR]) * self.size
        self._numbers = Table()  # By the values on the border, before or after a flood.
        self.count = 1

    def bytes_held(self) -> int:
        return 4 * len(self.store) + 96 * self._numbers.count

    def of_start(self, start: int, meter: Meter) -> int:
        self._draft[:] = self._values[: self.size]
        self._seeds.push(0, start)
        return self._flooded(start, meter)

    def improve(self, start: int, meter: Meter) -> tuple[int, int]:
        """The cell's new pattern, and the change in its base. `start` is -1 in all cells but one.

        `_crossing` has the edges that leave the cell, each as a slot, a near end and a far end.
        Those of one slot are together, from the one that `_firsts` gives.
        """
        own, least = self.around[0] * self.size, 0 if self.around[0] else _FAR
        for n in range(len(self._border)):
            self._draft[self._border[n]] = self._values[own + self._border[n]]
        for slot in range(1, len(self._firsts) - 1):
            theirs, rise = self.around[2 * slot] * self.size, self.around[2 * slot + 1] + 1
            for n in range(self._firsts[slot], self._firsts[slot + 1] if theirs else 0):
                a, value = (
                    self._crossing[3 * n + 1],
                    self._values[theirs + self._crossing[3 * n + 2]],
                )
                value = value + rise if value < _FAR else _FAR
                self._draft[a], least = min(value, self._draft[a]), min(value, least)
        if least == _FAR:
            return 0, 0
        key = self._key(start, least)
        if (pattern := self._numbers.get(key)) < 0:
            for n in range(len(self._border)):
                if self._draft[self._border[n]] < self._values[own + self._border[n]]:
                    self._seeds.push(self._draft[self._border[n]] - least, self._border[n])
            for a in range(self.size):
                value = self._values[own + a]
                self._draft[a] = value - least if value < _FAR else _FAR
            pattern = self._flooded(start, meter)
            self._remember(key, pattern)
        return pattern, least

    def gaining(self, pattern: int, change: int) -> int:
        """A bit for each slot whose neighbour could gain from this change, modulo 63 slots."""
        own, bits, one = pattern * self.size, 0, 1
        for slot in range(1, len(self._firsts) - 1):
            theirs, rise = self.around[2 * slot] * self.size, self.around[2 * slot + 1] - change
            for n in range(self._firsts[slot], self._firsts[slot + 1]):
                value = self._values[own + self._crossing[3 * n + 1]]
                if (
                    value < _FAR
                    and value + 1 < self._values[theirs + self._crossing[3 * n + 2]] + rise
                ):
                    bits |= one << slot % 63
                    break
        return bits

    def _flooded(self, start: int, meter: Meter) -> int:
        """Lower the draft's values inside the cell, outwards from the seeds and nearest first."""
        values, queue, first, ends = self._draft, self._queue, self._first, self._ends
        done = count = 0
        while done < count or self._seeds.size:
            if self._seeds.size and (done == count or self._seeds.least() <= values[queue[done]]):
                value, a = self._seeds.pop()
                if values[a] <= value:
                    continue
                values[a] = value
            else:
                a, done = queue[done], done + 1
            value = values[a] + 1
            for edge in range(first[a], first[a + 1]):  # An `if` here would be twice as slow.
                b = queue[count] = ends[edge]
                count += values[b] > value
                values[b] = min(value, values[b])
        key = self._key(start, 0)
        if self._numbers.get(key) < 0:
            if (self.count + 1) * self.size > len(self._values):
                self._enlarge(meter)
            for a in range(self.size):
                self._values[self.count * self.size + a] = values[a]
            self._remember(key, self.count)
            self.count += 1
        return self._numbers.get(key)

    def _enlarge(self, meter: Meter) -> None:
        more = 4 * self.size * (self.count // 4 + 8)
        meter.hold("the patterns of distances", self.bytes_held() + more)
        self._values = self._draft  # An array cannot grow while it is being viewed.
        self.store.frombytes(bytes(more))
        self._values = self.store

    def _remember(self, key: int, pattern: int) -> None:
        if self._numbers.get(key) < 0:
            self._numbers.add(key, pattern)

    def _key(self, start: int, least: int) -> int:
        """The hash of the draft's values on the border, less `least`. They decide the rest."""
        total = 0
        for n in range(len(self._border)):
            value = self._draft[self._border[n]]
            total += self._weights[n] * (value - least if value < _FAR else _FAR + 1)
        return mixed(total & _WORD, start)
