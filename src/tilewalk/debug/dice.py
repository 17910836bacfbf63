"""Random choices that are the same on every platform and Python version.

Of `random`, only seeding and raw bits are relied on: its other methods, and NumPy's, may change.
"""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
_CHUNK = 1 << 20


class Dice:
    def __init__(self, seed: str) -> None:
        self._bits = Random(seed).getrandbits

    def between(self, low: int, high: int) -> int:
        """From low to high, both included."""
        return low + (self._bits(64) * (high - low + 1) >> 64)

    def choice(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def noise(self, rows: int, cols: int) -> NDArray[np.uint8]:
        sizes = (min(_CHUNK, rows * cols - done) for done in range(0, rows * cols, _CHUNK))
        data = b"".join(self._bits(8 * size).to_bytes(size, "little") for size in sizes)
        return np.frombuffer(data, np.uint8).reshape(rows, cols)

    def mask(self, rows: int, cols: int, percent: int) -> NDArray[np.bool_]:
        return self.noise(rows, cols) < percent * 256 // 100

    def spot(self, mask: NDArray[np.bool_]) -> tuple[int, int] | None:
        """A true cell, if there is one."""
        rows = np.flatnonzero(mask.any(axis=1))
        if not len(rows):
            return None
        row = int(rows[self.between(0, len(rows) - 1)])
        return row, self.choice(np.flatnonzero(mask[row]).tolist())
