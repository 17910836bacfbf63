"""Guess the core's distances, by a search of the core alone, cell by cell. This is not trusted.

A neighbour outside the core stands for its fold, plus its rise. If the claim is true, that gives
the true distances, however far the shortest walks stray from the core.
"""

from __future__ import annotations

from array import array

from tilewalk.core.heap import Heap
from tilewalk.core.progress import Meter
from tilewalk.core.table import mixed
from tilewalk.growth.proof.core import Core, core_of
from tilewalk.growth.proof.fold import Fold
from tilewalk.growth.proof.patterns import Patterns

_MOST_KEPT = 256 << 20  # Bytes of patterns that are kept from one search to the next.
_MOST_OUTCOMES = 1 << 16


class Search:
    """One search serves every start, for as long as the fold stays the same.

    A *way* leads from a core cell to one neighbour, and its number is cell * slots + slot.
    """

    def __init__(self, fold: Fold, patterns: Patterns, meter: Meter) -> None:
        self._cells, self._slots, self._rows = fold.cells, fold.slots, fold.rows
        self._patterns = patterns
        meter.hold("the core's distances", fold.cells * (100 + 4 * fold.slots))
        self._first = array("i", [-1]) * fold.cells
        self._next = array("i", [0]) * (fold.cells * fold.slots)
        self._chain()
        self._forget()

    def _chain(self) -> None:
        """Link the ways that leave the core and are folded to each cell, from `_first` on."""
        for way in range(len(self._next)):
            if self._rows[2 * way + 1]:
                self._next[way] = self._first[self._rows[2 * way]]
                self._first[self._rows[2 * way]] = way

    def _forget(self) -> None:
        """An *outcome* is a hash of a cell's surroundings, and three numbers for what they give."""
        self._outcomes = array("q", [-1]) * (4 * min(_MOST_OUTCOMES, 1 << self._cells.bit_length()))

    def distances(self, start: int, meter: Meter) -> Core:
        if self._patterns.bytes_held() > min(_MOST_KEPT, meter.limit // 4):
            self._patterns.forget()
            self._forget()
        self._states = states = array("q", [0]) * (2 * self._cells)  # A pattern, and its base.
        self._waiting, self._heap = bytearray(self._cells), Heap()
        self._states[0] = self._patterns.of_start(start, meter)
        self._wake(0, -1)
        done = work = 0
        while self._heap.size:
            if work <= 0:
                work = 1 << 23
                meter.report("searching the core", done, self._cells)
            _, cell = self._heap.pop()
            self._waiting[cell], work = 0, work - self._patterns.size - 100
            at = self._outcome(cell, start if cell == 0 else -1, meter)
            if self._outcomes[at + 1] != self._states[2 * cell] or self._outcomes[at + 2]:
                done += not self._states[2 * cell]
                self._states[2 * cell] = self._outcomes[at + 1]
                self._states[2 * cell + 1] += self._outcomes[at + 2]
                self._wake(cell, self._outcomes[at + 3])
        return core_of(self._patterns.size, self._patterns.store, states[::2], states[1::2])

    def _outcome(self, cell: int, start: int, meter: Meter) -> int:
        """Where the outcome for this cell is. A newer outcome may take an older one's place."""
        patterns, key = self._patterns, mixed(0, start)
        for slot in range(self._slots):
            way = cell * self._slots + slot
            pattern, rise = self._states[2 * self._rows[2 * way]], self._rows[2 * way + 1]
            rise += self._states[2 * self._rows[2 * way] + 1] - self._states[2 * cell + 1]
            patterns.around[2 * slot], patterns.around[2 * slot + 1] = pattern, rise
            key = mixed(key, (rise << 32) + pattern if pattern else 0)
        at = key & len(self._outcomes) - 4
        if self._outcomes[at] != key:
            pattern, change = patterns.improve(start, meter)
            is_new = pattern != patterns.around[0] or change != 0
            self._outcomes[at], self._outcomes[at + 1], self._outcomes[at + 2] = (
                key,
                pattern,
                change,
            )
            self._outcomes[at + 3] = patterns.gaining(pattern, change) if is_new else 0
        return at

    def _wake(self, cell: int, gaining: int) -> None:
        """Queue the neighbours that gain from a change in this cell, and those folded to it."""
        base = self._states[2 * cell + 1]
        for slot in range(1, self._slots):
            way = cell * self._slots + slot
            if gaining >> slot % 63 & 1 and not self._rows[2 * way + 1]:
                self._queue(self._rows[2 * way], base + 1)
        way = self._first[cell]
        while way >= 0:
            self._queue(way // self._slots, base + self._rows[2 * way + 1] + 1)
            way = self._next[way]

    def _queue(self, cell: int, soonest: int) -> None:
        """Cells go in order of their bases, so most are final before the next ones use them."""
        if not self._waiting[cell]:
            self._waiting[cell] = 1
            if not self._states[2 * cell]:
                self._states[2 * cell + 1] = soonest
            self._heap.push(self._states[2 * cell + 1] * self._cells + cell, cell)
