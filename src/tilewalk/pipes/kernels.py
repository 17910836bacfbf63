"""The inner loops of a pipe maze: following a pipe, and casting rays."""

from __future__ import annotations

from array import array

NORTH, EAST, SOUTH, WEST = range(4)
OPENINGS = {
    "|": (NORTH, SOUTH),
    "-": (EAST, WEST),
    "L": (NORTH, EAST),
    "J": (NORTH, WEST),
    "7": (SOUTH, WEST),
    "F": (EAST, SOUTH),
}


def opposite(side: int) -> int:
    return (side + 2) % 4


# The bits of a tile's mark.
OPENS_SOUTH, ON_LOOP = 1, 2

_STUCK = 4


def _tables() -> tuple[bytes, bytes]:
    """turns[256 * heading + tile] is the heading out of a tile; marks[tile] is its mark."""
    turns, marks = bytearray([_STUCK]) * 1024, bytearray(256)
    for pipe, (one, other) in OPENINGS.items():
        turns[256 * opposite(one) + ord(pipe)] = other
        turns[256 * opposite(other) + ord(pipe)] = one
        marks[ord(pipe)] = ON_LOOP | (SOUTH in (one, other))
    return bytes(turns), bytes(marks)


_TURNS, _MARKS = _tables()


def follow(
    cells: bytes, stride: int, at: int, heading: int, marks: bytearray, trail: array[int]
) -> tuple[int, int, int]:
    """Leave tile `at` and follow the pipe until a tile does not continue it.

    Returns the steps taken, the index stepped onto last (which may be off the map) and the heading
    of that step. Toggles the mark of each pipe passed, so a second walk undoes the first, and
    records the pipes in `trail` as far as it has room. Two pipes never merge, so a walk from S
    ends at S or at a break.
    """
    tiles = cells
    size = len(cells)
    room = len(trail)
    turns = _TURNS
    mark_of = _MARKS
    stuck = _STUCK
    moves = array("q", [-stride, 1, stride, -1])
    steps = 0
    while True:
        at += moves[heading]
        if at < 0 or at >= size:
            break
        tile = tiles[at]
        turn = turns[256 * heading + tile]
        if turn == stuck:
            break
        heading = turn
        marks[at] ^= mark_of[tile]
        if steps < room:
            trail[steps] = at
        steps += 1
    return steps + 1, at, heading


def cast_rays(marks: bytearray, inside: bytearray) -> int:
    """Count the tiles off the loop that have an odd number of south openings to their left.

    Every row has an even number of them, so one sweep serves all rows. If `inside` is not empty,
    it gets a 1 for each such tile.
    """
    mark = marks
    found = inside
    record = len(inside) > 0
    odd = 0
    count = 0
    for at in range(len(marks)):
        odd ^= mark[at] & 1
        within = odd & ~(mark[at] >> 1)
        count += within
        if record:
            found[at] = within
    return count
