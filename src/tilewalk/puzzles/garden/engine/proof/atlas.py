"""The states of many patches, in flat arrays. A core can have millions."""

from __future__ import annotations

from array import array

BYTES_A_SLOT = 14  # With its share of its block's entry in the index.
_ROW = 1 << 32


class Pattern:
    """The distances to a patch's gates, less its base. Many patches share one."""

    def __init__(self, values: array[int]) -> None:
        self.values = values


class State:
    """What is known of one patch: its gate i is at distance base + patterns[pattern].values[i]."""

    def __init__(self, pattern: int, base: int) -> None:
        self.pattern = pattern
        self.base = base


class Atlas:
    """Each patch has a slot in `pattern` and `base`. Pattern -1 is a patch that is not reached.

    Slots are made for 8x8 patches at a time. Slot 0 stands for every patch that has none.
    """

    def __init__(self) -> None:
        self.pattern = array("i", [-1]) * 256
        self.base = array("q", [0]) * 256
        self.slots = 64
        self._blocks: dict[int, int] = {}
        self._last_key = -1
        self._last_block = 0

    def find(self, row: int, col: int) -> int:
        key = (row >> 3) * _ROW + (col >> 3)
        if key != self._last_key or not self._last_block:
            self._last_key = key
            self._last_block = self._blocks.get(key, 0)
        return self._last_block + (row & 7) * 8 + (col & 7) if self._last_block else 0

    def make(self, row: int, col: int) -> int:
        """As `find`, but the slot is the patch's own. This may replace the two arrays."""
        if not self.find(row, col):
            if self.slots == len(self.pattern):
                self._enlarge()
            self._blocks[self._last_key] = self.slots
            self.slots += 64
        return self.find(row, col)

    def _enlarge(self) -> None:
        room = self.slots + self.slots // 128 * 64
        pattern = array("i", [-1]) * room
        pattern[: self.slots] = self.pattern
        self.pattern = pattern
        base = array("q", [0]) * room
        base[: self.slots] = self.base
        self.base = base

    def state(self, row: int, col: int) -> State | None:
        slot = self.find(row, col)
        return None if self.pattern[slot] < 0 else State(self.pattern[slot], self.base[slot])

    def put(self, row: int, col: int, state: State) -> None:
        slot = self.make(row, col)
        self.pattern[slot] = state.pattern
        self.base[slot] = state.base
