"""Breadth-first searches, for the first terms of a sequence and for shortest cycles."""

from array import array
from itertools import accumulate
from typing import Any

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.periodic.graph import Component

_BYTES_A_LIFT = 48
_A, _X, _Y, _Z = 1640531527, 2048144789, 1028477387, 668265263  # Multipliers for the hash.


class Searcher:
    """A lift is held as four numbers, and a hash table with linear probing finds those seen."""

    def __init__(self, component: Component[Any]) -> None:
        rows, flat = component.graph.values(), (0,) * (3 - component.dimension)
        self._edges = array("i", [x for own in rows for b, h in own for x in (b, *h, *flat)])
        self._first = array("i", [0, *accumulate(map(len, rows))])  # Of each vertex's edges.
        self._degree = max(map(len, rows))
        self._lifts = self._table = array("i", [0])
        self._count = self._room = 0

    def search(self, start: int, count: int, terms: list[int], meter: Meter) -> None:
        """Put so many first terms in the list. Past a limit, it has those that were found."""
        self._begin(start, meter)
        terms[:1], done = [1], 0
        for distance in range(1, count):
            end = self._count
            self._expand_shell(done, distance, count, meter)
            terms[distance : distance + 1] = [self._count - end]
            done = end

    def cycles(
        self, start: int, edge: int, others: list[int], most: float, meter: Meter
    ) -> dict[int, int]:
        """The length of the shortest cycle through one edge of a vertex and each of its `others`.

        A length is 0 if there is no such cycle. It is missing if the search has met `most` lifts.
        """
        self._begin(start, meter)
        ends = {
            k: [self._edges[4 * (self._first[start] + k) + n] for n in range(4)]
            for k in (edge, *others)
        }
        a, x, y, z = ends.pop(edge)
        self._add(a, x, y, z)
        found: dict[int, int] = {}
        done, length = 1, 2
        while ends and done < self._count <= most:
            end, length = self._count, length + 1
            self._expand_shell(done, length, None, meter)
            for k, (a, x, y, z) in [*ends.items()]:
                if self._table[self._slot(a, x, y, z)] >= 0:
                    found[k] = length
                    del ends[k]
            done = end
        return found | dict.fromkeys(ends if done == self._count else (), 0)

    def _begin(self, start: int, meter: Meter) -> None:
        self._count = 0
        self._make_room(2, meter)
        self._table = array("i", [-1]) * len(self._table)
        self._add(start, 0, 0, 0)

    def _expand_shell(self, done: int, distance: int, count: int | None, meter: Meter) -> None:
        for at in range(done, self._count):
            if self._count + self._degree > self._room:
                self._make_room(self._count + self._degree, meter)
            if at & 0xFFF == 0xFFF:
                meter.report("searching", distance, count)
            self._expand(at)

    def _expand(self, at: int) -> None:
        a, x = self._lifts[4 * at], self._lifts[4 * at + 1]
        y, z = self._lifts[4 * at + 2], self._lifts[4 * at + 3]
        for edge in range(4 * self._first[a], 4 * self._first[a + 1], 4):
            b, across = self._edges[edge], self._edges[edge + 1]
            self._add(b, x + across, y + self._edges[edge + 2], z + self._edges[edge + 3])

    def _make_room(self, wanted: int, meter: Meter) -> None:
        if wanted > self._room:
            room = 1 << wanted.bit_length()
            meter.hold("the first terms", _BYTES_A_LIFT * room)
            if room > 1 << 28:
                raise LimitError("the first terms would be too large to search for")
            old, count = self._lifts, self._count
            self._lifts = array("i", [0]) * (4 * room)
            self._table = array("i", [-1]) * (4 * room)
            self._room, self._count = room, 0
            for at in range(0, 4 * count, 4):
                self._add(old[at], old[at + 1], old[at + 2], old[at + 3])

    def _slot(self, a: int, x: int, y: int, z: int) -> int:
        """Where the table has this lift, or else where it would go."""
        mask = len(self._table) - 1
        slot = (a * _A + x * _X + y * _Y + z * _Z) >> 7 & mask
        while self._table[slot] >= 0:
            at = 4 * self._table[slot]
            if self._lifts[at] == a and self._lifts[at + 1] == x:
                if self._lifts[at + 2] == y and self._lifts[at + 3] == z:
                    break
            slot = (slot + 1) & mask
        return slot

    def _add(self, a: int, x: int, y: int, z: int) -> None:
        slot = self._slot(a, x, y, z)
        if self._table[slot] < 0:
            self._table[slot], at = self._count, 4 * self._count
            self._lifts[at], self._lifts[at + 1] = a, x
            self._lifts[at + 2], self._lifts[at + 3] = y, z
            self._count += 1
