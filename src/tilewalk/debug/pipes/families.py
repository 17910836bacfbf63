"""The families of pipe mazes."""

from collections.abc import Callable
from functools import partial
from math import isqrt

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Family, Size, generate
from tilewalk.debug.growing import BARRED, TAKEN
from tilewalk.debug.regions import Codes, Mask, grown, outline
from tilewalk.puzzles.maps.arrays import as_text
from tilewalk.puzzles.maps.grids import Maze
from tilewalk.puzzles.pipes.kernels import OPENINGS, opposite
from tilewalk.puzzles.pipes.loop import find_loop, neighbours


def _box(dice: Dice, rows: int, cols: int, height: int, width: int) -> tuple[slice, slice]:
    top, left = dice.between(0, rows - height), dice.between(0, cols - width)
    return slice(top, top + height), slice(left, left + width)


def _winding(dice: Dice, rows: int, cols: int) -> Mask:
    """Small regions vary widely. Large ones are round, with a clearing in the middle."""
    cells = np.zeros((rows, cols), np.uint8)
    if min(rows, cols) < 30:
        cells[_box(dice, rows, cols, 1, 1)] = TAKEN
        limit = dice.between(cells.size // 3, cells.size)
        return grown(cells, dice, dice.choice((20, 60, 140)), limit)
    for row in range(rows):
        chord = isqrt(4 * rows * rows // 3 - (2 * row + 1 - rows) ** 2) * cols // rows
        cut = max(0, (cols - chord) // 2)
        cells[row, :cut] = cells[row, cols - cut :] = BARRED
    cells[rows * 7 // 16 : rows * 9 // 16, cols * 7 // 16 : cols * 9 // 16] = TAKEN
    return grown(cells, dice, 4, cells.size)


def _roomy(dice: Dice, rows: int, cols: int) -> Mask:
    cells = np.zeros((rows, cols), np.uint8)
    cells[_box(dice, rows, cols, max(2, rows * 2 // 3), max(2, cols * 2 // 3))] = TAKEN
    return grown(cells, dice, 100, dice.between(0, cells.size // 4))


def _pocketed(dice: Dice, rows: int, cols: int) -> Mask:
    """A ring with a slit one square wide: its hole is outside, but no tile leads there."""
    cells = np.zeros((rows, cols), np.uint8)
    height, width = (dice.between(4, max(4, side // 2)) for side in (rows, cols))
    ring = np.rot90(cells[_box(dice, rows, cols, height, width)], dice.between(0, 3))
    ring[:] = TAKEN
    ring[1:-1, 1:-1] = ring[0, dice.between(1, ring.shape[1] - 2)] = BARRED
    return grown(cells, dice, 80, dice.between(0, cells.size))


def _spiral(dice: Dice, rows: int, cols: int) -> Mask:
    region = np.zeros((rows, cols), np.bool_)
    width = dice.between(1, 2 if min(rows, cols) > 6 else 1)
    pitch = width + dice.between(1, 2)
    rest = np.rot90(region[:, :: dice.choice((1, -1))], dice.between(0, 3))
    while rest.size:  # Lay the top edge and turn, with a bridge across the gap to the next edge.
        rest[:width] = rest[:pitch, -width:] = True
        rest = np.rot90(rest[pitch:])
        if len(rest) < width:
            break
    return region


def _maze(
    dice: Dice,
    rows: int,
    cols: int,
    region: Callable[[Dice, int, int], Mask] = _winding,
    junk: bytes = b"|-LJ7F.",
    border: bool = False,
    pointing: bool = False,
) -> Maze | None:
    pipes = outline(region(dice, rows - 1, cols - 1))
    allowed = np.full(pipes.shape, border)
    allowed[1:-1, 1:-1] = not border
    hidden = ord(dice.choice(list(OPENINGS)))
    start = dice.spot(allowed & (pipes == hidden)) or dice.spot(allowed & (pipes != 0))
    if start is None:
        return None
    litter = dice.noise(rows, cols).tobytes().translate((junk * 256)[:256])
    tiles: Codes = np.where(pipes != 0, pipes, np.frombuffer(litter, np.uint8).reshape(rows, cols))
    tiles[start] = ord("S")
    spare = [(side, at) for side, at in neighbours(start, (rows, cols)) if not pipes[at]]
    for side, at in spare:
        fitting = [
            pipe for pipe, sides in OPENINGS.items() if (opposite(side) in sides) == pointing
        ]
        pipe = ord(dice.choice(fitting))
        if pointing or tiles[at] != ord("."):  # Some real inputs have ground next to S.
            tiles[at] = pipe
    maze = Maze.parse(as_text(tiles))
    return maze if not pointing or (spare and _has_one_loop(maze)) else None


def _has_one_loop(maze: Maze) -> bool:
    try:
        find_loop(maze)
    except MapError:
        return False
    return True


_FULL = (140, 140)
MAZES = {
    "puzzle": Family(
        "a long winding loop among junk, with any shape under S",
        _maze,
        (3, 3),
        _FULL,
        puzzle_like=True,
    ),
    "border": Family("S on the border or in a corner", partial(_maze, border=True), (2, 2), _FULL),
    "junk-at-start": Family(
        "junk pipes that point at S", partial(_maze, pointing=True), (3, 3), _FULL
    ),
    "squeeze": Family(
        "a pocket that reaches the outside only between two pipes",
        partial(_maze, region=_pocketed),
        (5, 5),
        _FULL,
        puzzle_like=True,
    ),
    "junk-inside": Family(
        "a roomy loop, full of junk pipes and no ground",
        partial(_maze, region=_roomy, junk=b"|-LJ7F"),
        (3, 4),
        _FULL,
        puzzle_like=True,
    ),
    "spiral": Family(
        "a spiral, whose rays cross the loop many times",
        partial(_maze, region=_spiral),
        (4, 4),
        _FULL,
        puzzle_like=True,
    ),
}


def generate_maze(*, family: str = "puzzle", size: Size | int | None = None, seed: int = 0) -> Maze:
    """A maze that depends only on the arguments and on tilewalk's version.

    Args:
        family: One that `tilewalk generate pipes --list` names.
        size: (rows, cols), or one side. The default is the puzzle's.
        seed: Any integer.

    Raises:
        MapError: There is no such family, or it has no map of that size.
        LimitError: The map would have too many tiles.

    >>> generate_maze(family="spiral", size=(9, 12), seed=1).shape
    (9, 12)
    """
    return generate(MAZES, family, size, seed)
