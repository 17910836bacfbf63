"""The inner loops of a pipe maze: following a pipe from one end, or from both."""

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


_STUCK = 4


def _turns() -> bytes:
    """turns[256 * heading + tile] is the heading out of a tile."""
    turns = bytearray([_STUCK]) * 1024
    for pipe, (one, other) in OPENINGS.items():
        turns[256 * opposite(one) + ord(pipe)] = other
        turns[256 * opposite(other) + ord(pipe)] = one
    return bytes(turns)


_TURNS = _turns()


def follow(
    cells: bytes, stride: int, at: int, heading: int, trail: array[int]
) -> tuple[int, int, int]:
    """Leave tile `at` and follow the pipe until a tile does not continue it.

    Returns the steps taken, the index stepped onto last (which may be off the map) and the heading
    of that step. Records the pipes in `trail` as far as it has room. Two pipes never merge, so a
    walk from S ends at S or at a break.
    """
    tiles = cells
    turns = _TURNS
    moves = array("q", [-stride, 1, stride, -1])
    steps = 0
    while True:
        at += moves[heading]
        if at < 0 or at >= len(cells) or turns[256 * heading + tiles[at]] == _STUCK:
            return steps + 1, at, heading
        heading = turns[256 * heading + tiles[at]]
        if steps < len(trail):
            trail[steps] = at
        steps += 1


def meet(cells: bytes, stride: int, start: int, one: int, other: int) -> tuple[int, int]:
    """The length and area of the loop that leaves `start` by these two sides; 0, 0 if none does.

    Each step must wait for the one before, so two walks, from both ends, take the time of one. The
    shoelace sum of a move is (twice the column) * (the fall in rows). Twice the index serves for
    that, since the rows cancel round a loop. It stays below 2**57, by the limit on tiles.
    """
    tiles = cells
    turns = _TURNS
    size = len(cells)
    moves = array("q", [-stride, 1, stride, -1])
    falls = array("q", [-1, 0, 1, 0])
    here = there = start
    steps = 0
    shoelace = 0
    while one != _STUCK and other != _STUCK:
        if steps and here == there:
            return 2 * steps, abs(shoelace) // 2
        shoelace += (2 * here + moves[one]) * falls[one] - (2 * there + moves[other]) * falls[other]
        here += moves[one]
        there += moves[other]
        if not (0 <= here < size and 0 <= there < size):
            break
        one = turns[256 * one + tiles[here]]
        other = turns[256 * other + tiles[there]]
        steps += 1
    return 0, 0
