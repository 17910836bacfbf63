"""Loops as outlines of regions.

Join the tile centres into a grid of unit squares. A loop is the outline of a set of those squares,
and each tile's pipe follows from the four squares that meet at its centre:

    . .        . #        # #
     F          |          I       (# is in the region; I is an enclosed tile)
    . #        . #        # #
"""

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.dice import Dice
from tilewalk.debug.growing import BARRED, TAKEN, grow

Mask = NDArray[np.bool_]
Codes = NDArray[np.uint8]

# By north-west + 2 * north-east + 4 * south-west + 8 * south-east. X is a pinch, and no pipe.
_PIPES = b"\0JL-7|XFFX|7-LJ\0".ljust(256)


def outline(region: Mask) -> Codes:
    """The pipes round a region, with 0 off the loop. It has one more row and column."""
    square = np.pad(region, 1).view(np.uint8)
    pairs = square[:, :-1] + 2 * square[:, 1:]
    corners = pairs[:-1] + 4 * pairs[1:]
    return np.frombuffer(corners.tobytes().translate(_PIPES), np.uint8).reshape(corners.shape)


def beside(mask: Mask) -> Mask:
    """The tiles that share a side with one of these."""
    padded = np.pad(mask, 1)
    return padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def grown(cells: Codes, dice: Dice, thick: int, limit: int) -> Mask:
    """The taken cells after growing at random into the free ones."""
    rows, cols = cells.shape
    padded = bytearray(np.pad(cells, 1, constant_values=BARRED).tobytes())
    grow(padded, cols + 2, dice.between(1, 2**32 - 1), thick, limit)
    taken: Mask = np.frombuffer(padded, np.uint8).reshape(rows + 2, -1)[1:-1, 1:-1] == TAKEN
    return taken
