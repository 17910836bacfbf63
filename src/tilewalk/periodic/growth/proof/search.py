"""Guess the core's distances, by a search of the core alone, cell by cell. This is not trusted.

A neighbour outside the core stands for its fold, plus its rise. If the claim is true, that gives
the true distances, however far the shortest walks stray from the core.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.table import mixed, weights
from tilewalk.periodic.growth.proof.fan import Core
from tilewalk.periodic.growth.proof.fold import Fold
from tilewalk.periodic.growth.proof.patterns import Patterns

_MOST_KEPT = 256 << 20  # Bytes of patterns that are kept from one search to the next.
_MOST_OUTCOMES = 1 << 16
_FARTHEST = 1 << 26  # Steps, times two.
_LAST, _IDLE = -1, -2  # What is after a cell that ends its line, or is in none.
_WORD = (1 << 63) - 1


class Search:
    """One search serves every start, for as long as the fold stays the same.

    A *way* leads from a core cell to one neighbour, and its number is cell * slots + slot.
    """

    def __init__(self, fold: Fold, patterns: Patterns, meter: Meter) -> None:
        self._cells, self._slots, self._rows = fold.cells, fold.slots, fold.rows
        self._patterns = patterns
        meter.hold("the core's distances", fold.cells * (60 + 8 * fold.slots))
        self._first = array("i", [0]) * (fold.cells + 1)
        self._weights = weights(2 * fold.slots)
        self._chain()
        self._forget()

    def _chain(self) -> None:
        """List the ways that leave the core, by the cell that they are folded to.

        `_back` has each one's own cell and its rise. Those of cell n start at first[n].
        """
        for way in range(self._cells * self._slots):
            self._first[self._rows[2 * way]] += 2 * (self._rows[2 * way + 1] != 0)
        for cell in range(self._cells):
            self._first[cell + 1] += self._first[cell]
        self._back = array("i", [0]) * (self._first[self._cells] + 1)
        for cell in range(self._cells):
            for way in range(cell * self._slots, (cell + 1) * self._slots):
                if self._rows[2 * way + 1]:
                    self._first[self._rows[2 * way]] -= 2
                    at = self._first[self._rows[2 * way]]
                    self._back[at], self._back[at + 1] = cell, self._rows[2 * way + 1]

    def _forget(self) -> None:
        """An *outcome* is a hash of a cell's surroundings, and three numbers for what they give."""
        self._outcomes = array("q", [-1]) * (4 * min(_MOST_OUTCOMES, 1 << self._cells.bit_length()))

    def distances(self, start: int, meter: Meter) -> Core:
        if self._patterns.bytes_held() > min(_MOST_KEPT, meter.limit // (4 * meter.sharers)):
            self._patterns.forget()
            self._forget()
        self._states = array("i", [0]) * (2 * self._cells)  # A pattern, and its base.
        self._after = array("i", [_IDLE]) * self._cells
        self._ends = array("i", [_LAST]) * 64
        self._level = self._waiting = done = work = 0
        self._states[0] = self._patterns.of_start(start, meter)
        self._wake(0, -1)
        while self._waiting:
            if work <= 0:
                work = 1 << 23
                meter.report("searching the core", done, self._cells)
            cell, work = self._next_cell(), work - self._patterns.size - 100
            at = self._outcome(cell, start if cell == 0 else -1, meter)
            if self._outcomes[at + 1] != self._states[2 * cell] or self._outcomes[at + 2]:
                done += not self._states[2 * cell]
                self._states[2 * cell] = self._outcomes[at + 1]
                self._states[2 * cell + 1] += self._outcomes[at + 2]
                self._wake(cell, self._outcomes[at + 3])
        return self._core()

    def _core(self) -> Core:
        """Keep only those of the stored patterns that a cell has."""
        size, count = self._patterns.size, 0
        core = Core(size, array("i"), array("i", [0]) * self._cells, array("q", [0]) * self._cells)
        patterns, bases = core.patterns, core.bases
        numbers = array("i", [-1]) * self._patterns.count
        for cell in range(self._cells):
            pattern = self._states[2 * cell]
            if numbers[pattern] < 0:
                numbers[pattern], count = count, count + 1
                core.values += self._patterns.store[pattern * size : (pattern + 1) * size]
            patterns[cell], bases[cell] = numbers[pattern], self._states[2 * cell + 1]
        return core

    def _outcome(self, cell: int, start: int, meter: Meter) -> int:
        """Where the outcome for this cell is. A newer outcome may replace an older one."""
        patterns, total = self._patterns, 0
        for slot in range(self._slots):
            way = cell * self._slots + slot
            pattern, rise = self._states[2 * self._rows[2 * way]], self._rows[2 * way + 1]
            rise += self._states[2 * self._rows[2 * way] + 1] - self._states[2 * cell + 1]
            patterns.around[2 * slot], patterns.around[2 * slot + 1] = pattern, rise
            total += self._weights[2 * slot] * pattern
            total += self._weights[2 * slot + 1] * (rise if pattern else 0)
        key = mixed(total & _WORD, start)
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
        for at in range(self._first[cell], self._first[cell + 1], 2):
            self._queue(self._back[at], base + self._back[at + 1] + 1)

    def _queue(self, cell: int, soonest: int) -> None:
        """Cells go in order of their bases, so most are final before the next ones use them.

        The cells of one base wait in a line. `_ends` has its two ends, and `_after` links the rest.
        """
        if self._after[cell] == _IDLE:
            if not self._states[2 * cell]:
                self._states[2 * cell + 1] = soonest
            level = max(0, self._states[2 * cell + 1])
            while 2 * level >= len(self._ends):
                self._lengthen()
            if self._ends[2 * level] == _LAST:
                self._ends[2 * level] = cell
            else:
                self._after[self._ends[2 * level + 1]] = cell
            self._ends[2 * level + 1], self._after[cell] = cell, _LAST
            self._level, self._waiting = min(level, self._level), self._waiting + 1

    def _lengthen(self) -> None:
        if len(self._ends) >= _FARTHEST:
            raise LimitError("the law's core would reach too far")
        self._ends = array("i", bytes(self._ends)) + array("i", [_LAST]) * len(self._ends)

    def _next_cell(self) -> int:
        while self._ends[2 * self._level] == _LAST:
            self._level += 1
        cell = self._ends[2 * self._level]
        self._ends[2 * self._level], self._after[cell] = self._after[cell], _IDLE
        self._waiting -= 1
        return cell
