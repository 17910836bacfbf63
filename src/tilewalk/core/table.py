"""A dictionary from 64-bit keys to numbers, in a flat array. A `dict` would box millions."""

from __future__ import annotations

from array import array

_MIX, _WORD = 0x9E3779B97F4A7C15, (1 << 64) - 1


def mixed(key: int, number: int) -> int:
    """Add a number to a hash. The result is from 0 to 2^63 - 1."""
    word = ((key ^ number) & _WORD) * _MIX + 1 & _WORD
    return (word ^ word >> 32) >> 1


def weights(count: int) -> array[int]:
    """Many numbers are hashed by their sum with these weights, since no step waits for the last."""
    return array("Q", [mixed(mixed(n, 1), 2) | 1 for n in range(count)])


class Table:
    def __init__(self) -> None:
        self._pairs = array("q", [-1]) * 64  # A key, and then its number, which is never negative.
        self.count = 0

    def get(self, key: int) -> int:
        """The key's number, or -1 if it has none."""
        return self._pairs[self._place(key) + 1]

    def add(self, key: int, number: int) -> None:
        """The key must be new."""
        if 4 * self.count >= len(self._pairs):
            old, self.count = self._pairs, 0
            self._pairs = array("q", [-1]) * (2 * len(old))
            for at in range(0, len(old), 2):
                if old[at + 1] >= 0:
                    self.add(old[at], old[at + 1])
        at = self._place(key)
        self._pairs[at], self._pairs[at + 1] = key, number
        self.count += 1

    def _place(self, key: int) -> int:
        mask = len(self._pairs) - 2
        at = mixed(key, 0) & mask
        while self._pairs[at + 1] >= 0 and self._pairs[at] != key:
            at = at + 2 & mask
        return at
