"""The inner loops of the search: a breadth-first front that moves 64 plots at a time.

The plane is cut into blocks of 8x8 plots. A block is one word, with plot (r, c) at bit 8r + c,
and its key is row * 2**32 + col + 2**31. A front is its non-empty blocks, sorted by key.

A grid is bipartite, so the plots next to the front at distance d lie at d - 1 or d + 1. The next
front is therefore the neighbours of this one, less the previous one, and nothing older is kept.
"""

from __future__ import annotations

from array import array

_ROW = 1 << 32
_HALF = 1 << 31
_END = 1 << 62  # The key after a front's last block.
# Wide constants are named and typed in the .pxd: as literals they would be Python integers.
_PAIRS, _NIBBLES, _BYTES = 0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F
_LOW_ROWS = 0x00FFFFFFFFFFFFFF
_WEST_COLUMN = 0x0101010101010101
_EAST_COLUMN = 0x8080808080808080


def pack(
    cells: bytes,
    stride: int,
    top: int,
    left: int,
    rows: int,
    cols: int,
    blocks: array[int],
    across: int,
) -> None:
    """Set a bit of `blocks`, which is `across` wide, for each plot in a window on the tiling."""
    tiles = cells
    height = len(cells) // stride
    width = stride - 1
    for row in range(rows):
        first = (top + row) % height * stride
        col = left % width
        block = (row >> 3) * across
        remaining = cols
        while remaining > 0:
            byte = 0
            for bit in range(min(8, remaining)):
                byte |= (tiles[first + col] != 35) << bit  # 35 is a rock.
                col += 1
                if col == width:
                    col = 0
            blocks[block] |= byte << 8 * (row & 7)
            block += 1
            remaining -= 8


def _ones(word: int) -> int:
    """Count bits by adding neighbouring fields: pairs, then nibbles, then all bytes."""
    word -= word >> 1 & _PAIRS
    word = (word & _NIBBLES) + (word >> 2 & _NIBBLES)
    word = (word + (word >> 4)) & _BYTES
    return word * _WEST_COLUMN >> 56 & 0xFF


class Front:
    """A search from one plot, over blocks that repeat in both directions."""

    def __init__(self, blocks: array[int], across: int, row: int, col: int) -> None:
        self._blocks = blocks
        self._across = across
        self._down = len(blocks) // across
        # The front at distance d lives in third number d % 3 of the two arrays.
        self.room = 2
        self._keys = array("q", [(row >> 3) * _ROW + (col >> 3) + _HALF] + [_END] * 5)
        self._bits = array("Q", [1 << 8 * (row & 7) + (col & 7)] + [0] * 5)
        self.size = 1  # Blocks in the front; 0 once the search has ended.
        self.steps = 0
        self.even = 1  # Plots so far at an even distance; at most 2**63, by the limit on steps.
        self.odd = 0

    def cramped(self) -> bool:
        return 5 * self.size >= self.room

    def enlarge(self) -> None:
        keys = array("q", [0]) * (6 * self.room)
        bits = array("Q", [0]) * (6 * self.room)
        for third in range(3):
            for i in range(self.room):
                keys[2 * third * self.room + i] = self._keys[third * self.room + i]
                bits[2 * third * self.room + i] = self._bits[third * self.room + i]
        self._keys = keys
        self._bits = bits
        self.room *= 2

    def advance(self, goal: int, work: int) -> None:
        """Step towards `goal` until the front ends, lacks room, or has moved `work` blocks."""
        while self.steps < goal and self.size and work > 0 and not self.cramped():
            work -= self.size
            self._step()

    def _step(self) -> None:
        """Merge five shifted views of the front, one for each block that can feed a block."""
        keys = self._keys
        bits = self._bits
        above = left = here = right = below = self.steps % 3 * self.room
        first = out = (self.steps + 1) % 3 * self.room
        before = (self.steps + 2) % 3 * self.room
        plots = 0
        while True:
            while keys[above] != _END and not bits[above] >> 56:
                above += 1
            while keys[below] != _END and not bits[below] & 0xFF:
                below += 1
            while keys[left] != _END and not bits[left] & _EAST_COLUMN:
                left += 1
            while keys[right] != _END and not bits[right] & _WEST_COLUMN:
                right += 1
            key = min(keys[above] + _ROW, keys[left] + 1, keys[here])
            key = min(key, keys[right] - 1, keys[below] - _ROW)
            if key >= _END - _ROW:
                break
            word = 0
            if keys[here] == key:
                own = bits[here]
                word = own >> 8 | (own & _LOW_ROWS) << 8
                word |= (own & ~_WEST_COLUMN) >> 1 | (own & ~_EAST_COLUMN) << 1
                here += 1
            if keys[above] + _ROW == key:
                word |= bits[above] >> 56
                above += 1
            if keys[below] - _ROW == key:
                word |= (bits[below] & 0xFF) << 56
                below += 1
            if keys[left] + 1 == key:
                word |= (bits[left] & _EAST_COLUMN) >> 7
                left += 1
            if keys[right] - 1 == key:
                word |= (bits[right] & _WEST_COLUMN) << 7
                right += 1
            while keys[before] < key:
                before += 1
            if keys[before] == key:
                word &= ~bits[before]
            if word:
                row = key >> 32
                col = (key & _ROW - 1) - _HALF
                if not 0 <= row < self._down:
                    row %= self._down
                if not 0 <= col < self._across:
                    col %= self._across
                word &= self._blocks[row * self._across + col]
                keys[out] = key
                bits[out] = word
                out += word != 0
                plots += _ones(word)
        keys[out] = _END
        self.size = out - first
        self.steps += 1
        if self.steps & 1:
            self.odd += plots
        else:
            self.even += plots
