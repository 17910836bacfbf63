"""The inner loop of generating: grow a winding region that keeps a simple outline."""

from __future__ import annotations

from array import array

from tilewalk.core.progress import allow_interrupt

TAKEN, BARRED = 1, 2  # A free cell is 0.
_WORD = 0xFFFFFFFF


def _kind(ring: int) -> int:
    """What taking a cell does, given which of its neighbours (clockwise from north) are taken.

    1 lengthens the outline, 2 thickens the region, and 0 would pinch it or close a hole.
    """
    taken = [ring >> k & 1 for k in range(8)]
    runs = sum(taken[k] and not taken[k - 1 & 7] for k in range(8))
    return min(2, sum(taken[::2])) if runs == 1 else 0


_KINDS = bytes(map(_kind, range(256)))


def grow(cells: bytearray, stride: int, seed: int, thick: int, limit: int) -> None:
    """Take up to `limit` free cells, depth first, from the taken ones. The border must be barred.

    A move that thickens is allowed `thick` times in 256. `seed` is from 1 to 2**32 - 1.
    """
    cell = cells
    kinds = _KINDS
    ring = array("q", [-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1])
    stack = array("i", [0]) * len(cells)
    top = 0
    for at in range(len(cells)):
        if cell[at] == 1:
            stack[top] = at
            top += 1
    while top and limit:
        seed ^= seed << 13 & _WORD  # Marsaglia's xorshift.
        seed ^= seed >> 17
        seed ^= seed << 5 & _WORD
        for turn in range(4):
            at = stack[top - 1] + ring[2 * (((seed >> 8) + turn * (1 + (seed >> 9 & 2))) & 3)]
            if cell[at] == 0:
                around = 0
                for k in range(8):
                    around |= (cell[at + ring[k]] & 1) << k
                if kinds[around] == 1 or (kinds[around] == 2 and seed >> 24 < thick):
                    cell[at] = 1
                    stack[top] = at
                    top += 1
                    limit -= 1
                    if not limit & 0xFFFFF:
                        allow_interrupt()
                    break
        else:
            top -= 1
