"""The inner loop of a pipe maze: following a pipe."""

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


Walk = tuple[int, int, int, int]
_STUCK = 4


def _turns() -> bytes:
    """turns[256 * heading + tile] is the heading out of a tile."""
    turns = bytearray([_STUCK]) * 1024
    for pipe, (one, other) in OPENINGS.items():
        turns[256 * opposite(one) + ord(pipe)] = other
        turns[256 * opposite(other) + ord(pipe)] = one
    return bytes(turns)


_TURNS = _turns()


def follow(cells: bytes, stride: int, at: int, heading: int, trail: array[int]) -> Walk:
    """Leave tile `at` and follow the pipe until a tile does not continue it.

    Returns the steps taken, the index stepped onto last (which may be off the map), the heading of
    that step, and the shoelace sum: if the walk is closed, twice its area with a sign. That is
    below 2**55 for a map within the limit on tiles. Records the pipes in `trail` as far as it has
    room. Two pipes never merge, so a walk from S ends at S or at a break.
    """
    tiles = cells
    size = len(cells)
    room = len(trail)
    turns = _TURNS
    stuck = _STUCK
    moves = array("q", [-stride, 1, stride, -1, 0])
    falls = array("q", [-1, 0, 1, 0])
    # Each step waits for the one before, so its move is one look-up from its tile, and not two.
    leaps = array("q", [0]) * 1024
    for way in range(1024):
        leaps[way] = moves[turns[way]]
    move = moves[heading]
    steps = 0
    shoelace = 0
    while True:
        shoelace += (2 * at + move) * falls[heading]  # The rows cancel, and the columns remain.
        at += move
        if at < 0 or at >= size:
            break
        way = 256 * heading + tiles[at]
        if turns[way] == stuck:
            break
        heading = turns[way]
        move = leaps[way]
        if steps < room:
            trail[steps] = at
        steps += 1
    return steps + 1, at, heading, shoelace
