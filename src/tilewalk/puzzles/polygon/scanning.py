"""The inner loop of reading: one pass from a clean list to its coordinates.

A clean list has a line such as `7,-1`, `R 6` or `R 6 (#0012c1)` for each entry, and nothing else.
"""

from __future__ import annotations

from array import array

_DIGITS = 18  # Then a number is below 2**60.
_HEX = bytes(b"0123456789abcdef".find(code) % 17 for code in range(256))  # 16 is no digit.
_WAYS = bytes(b"RDLU".find(code) % 5 for code in range(256))  # 4 is no direction.


def scan_corners(text: bytes, lines: int) -> tuple[array[int], array[int]] | None:
    """Every x and every y. None unless it is clean, with short numbers and `lines` line feeds."""
    chars = text
    columns = array("q", [0]) * lines, array("q", [0]) * lines
    xs, ys = columns
    at = 0
    for entry in range(2 * lines):
        sign = -1 if chars[at] == 45 else 1  # A minus.
        at += sign < 0
        first, number = at, 0
        while 48 <= chars[at] <= 57 and at - first < _DIGITS:
            number = 10 * number + chars[at] - 48
            at += 1
        if at == first or chars[at] != (10 if entry & 1 else 44):  # A line feed, or a comma.
            return None
        at += 1
        if entry & 1:
            ys[entry >> 1] = sign * number
        else:
            xs[entry >> 1] = sign * number
    return columns


def scan_moves(text: bytes, lines: int, by_colours: bool) -> tuple[array[int], array[int]] | None:
    """As `scan_corners`, for the start at (0, 0) and the end of each move. y grows downwards."""
    chars, hexes, ways = text, _HEX, _WAYS
    columns = array("q", [0]) * (lines + 1), array("q", [0]) * (lines + 1)
    xs, ys = columns
    size = len(text)
    at = x = y = 0
    for entry in range(lines):
        way = ways[chars[at]]
        if way > 3 or chars[at + 1] != 32:
            return None
        at += 2
        first, length = at, 0
        while 48 <= chars[at] <= 57 and (by_colours or at - first < _DIGITS):
            length = 0 if by_colours else 10 * length + chars[at] - 48
            at += 1
        if at == first:
            return None
        colour = 15
        if at + 10 < size and chars[at] == 32 and chars[at + 1] == 40 and chars[at + 2] == 35:
            colour = strangers = 0
            for k in range(3, 9):
                colour = 16 * colour + hexes[chars[at + k]]
                strangers |= hexes[chars[at + k]]
            if strangers > 15 or chars[at + 9] != 41:
                return None
            at += 10
        if by_colours:
            way, length = colour & 15, colour >> 4
        if way > 3 or chars[at] != 10:
            return None
        at += 1
        length *= 1 - (way & 2)
        x += length * (1 - (way & 1))
        y += length * (way & 1)
        if (abs(x) | abs(y)) >> 60:
            return None
        xs[entry + 1], ys[entry + 1] = x, y
    return columns


def count_lines(text: bytes) -> int:
    """As `text.count(b"\\n")`, in a loop that the C compiler takes many bytes at a time."""
    chars = text
    lines = 0
    for at in range(len(text)):
        lines += chars[at] == 10
    return lines
