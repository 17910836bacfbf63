"""A priority queue of integer pairs, in flat arrays. `heapq` would box each of millions."""

from __future__ import annotations

from array import array


class Heap:
    def __init__(self) -> None:
        self._pairs = array("q", [0]) * 32  # A key, and then its item.
        self.size = 0

    def push(self, key: int, item: int) -> None:
        if 2 * self.size == len(self._pairs):
            self._pairs = array("q", bytes(self._pairs)) * 2
        at = self.size
        self.size += 1
        while at and self._pairs[2 * ((at - 1) >> 1)] > key:
            self._move((at - 1) >> 1, at)
            at = (at - 1) >> 1
        self._pairs[2 * at] = key
        self._pairs[2 * at + 1] = item

    def least(self) -> int:
        """The least key. Requires that there is one."""
        return self._pairs[0]

    def pop(self) -> tuple[int, int]:
        """The least key, and its item. Requires that there is one."""
        key, item = self._pairs[0], self._pairs[1]
        self.size -= 1
        at = 0
        while 2 * at + 1 < self.size:
            child = 2 * at + 1
            child += self._pairs[2 * child + 2] < self._pairs[2 * child]
            if self._pairs[2 * child] >= self._pairs[2 * self.size]:
                break
            self._move(child, at)
            at = child
        self._move(self.size, at)
        return key, item

    def _move(self, source: int, target: int) -> None:
        self._pairs[2 * target] = self._pairs[2 * source]
        self._pairs[2 * target + 1] = self._pairs[2 * source + 1]
