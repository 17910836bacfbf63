"""The families of gardens. Many start from a puzzle-style map of rocks."""

import numpy as np

from tilewalk.core.progress import Meter
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Family, Size, generate
from tilewalk.debug.growing import BARRED, TAKEN
from tilewalk.debug.regions import Mask, grown
from tilewalk.puzzles.garden.walks import Walks
from tilewalk.puzzles.maps.grids import Garden


def _garden(rocks: Mask, start: tuple[int, int] | None = None) -> Garden:
    start = start or (len(rocks) // 2, rocks.shape[1] // 2)
    rocks[start] = False
    return Garden.from_array(~rocks, start)


def _tame_rocks(dice: Dice, rows: int, cols: int) -> Mask:
    """Rocks off the lanes and the border, of which no two touch at a corner.

    Every plot then has an open neighbour towards any start on a lane, so nothing is sealed off and
    walking distance is Manhattan distance.
    """
    rocks = dice.mask(rows, cols, 22)
    rocks[[0, rows // 2, -1]] = rocks[:, [0, cols // 2, -1]] = False
    if rows == cols > 20:  # The clear diamond of puzzle inputs.
        half, band = rows // 2, rows // 40
        for row in range(rows):
            for col in (abs(row - half), cols - 1 - abs(row - half)):
                rocks[row, max(0, col - band) : col + band + 1] = False
    above = np.pad(rocks, 1)[:-2]
    tame: Mask = rocks & ~above[:, :-2] & ~above[:, 2:]
    return tame


def _puzzle(dice: Dice, rows: int, cols: int) -> Garden:
    return _garden(_tame_rocks(dice, rows, cols))


def _quarter(dice: Dice, rocks: Mask) -> Mask:
    """A view of one quarter, lanes included, with the centre at index (0, 0)."""
    half = len(rocks) // 2
    return np.rot90(rocks, dice.between(0, 3))[half:, half:]


def _no_lanes(dice: Dice, rows: int, cols: int) -> Garden:
    rocks = _tame_rocks(dice, rows, cols)
    for lane in (rocks[rows // 2], rocks[:, cols // 2]):
        for _ in range(1 + rows // 10):
            lane[rows // 2 + dice.choice((1, -1)) * dice.between(1, rows // 2 - 1)] = True
    return _garden(rocks)


def _off_centre(dice: Dice, rows: int, cols: int) -> Garden:
    rocks = _tame_rocks(dice, rows, cols)
    elsewhere = ~rocks
    elsewhere[rows // 2, cols // 2] = False
    return _garden(rocks, dice.spot(elsewhere))


def _pockets(dice: Dice, rows: int, cols: int) -> Garden:
    """Each pocket is a square ring with clear ground round it, so it forces no detour."""
    rocks = _tame_rocks(dice, rows, cols)
    slots = (rows // 2) // 4  # Rings stand four apart, so that none damages another.
    for _ in range(1 + rows // 10):
        row, col = (4 * dice.between(0, slots - 1) for _ in range(2))
        spot = _quarter(dice, rocks)[row : row + 5, col : col + 5]
        spot[:] = False
        spot[1:4, 1:4] = True
        spot[2, 2] = False
    return _garden(rocks)


def _detours(dice: Dice, rows: int, cols: int) -> Garden:
    """Plots on the front after s//2 steps, and just before it, are blocked from the near side."""
    rocks = _tame_rocks(dice, rows, cols)
    half = rows // 2
    for distance in [half - 1, half] * (rows // 30) + [half]:
        row = dice.between(2, distance - 2)
        spot = _quarter(dice, rocks)[row - 2 : row + 2, distance - row - 2 : distance - row + 2]
        spot[:] = False
        spot[1, 2] = spot[2, 1] = True
    return _garden(rocks)


def _maze(dice: Dice, rows: int, cols: int) -> Garden:
    cells = np.zeros((rows, cols), np.uint8)
    cells[0] = cells[:, 0] = BARRED
    cells[rows // 2, cols // 2] = TAKEN
    plots = grown(cells, dice, 0, cells.size)
    for view in (plots, plots.T) * (1 + min(rows, cols) // 50):
        line = view[dice.choice(np.flatnonzero(view[1:].any(axis=1)).tolist()) + 1]
        inner = np.flatnonzero(line[1:]) + 1
        if len(inner):  # A door: dig through the wall until the maze is met on both sides.
            line[: inner[0]] = line[inner[-1] :] = True
    return _garden(~plots)


def _corridor(dice: Dice, rows: int, cols: int) -> Garden:
    rocks = dice.mask(rows, cols, 25)
    if min(rows, cols) > 5 and dice.between(0, 1):  # Slanted: a staircase, and a wall beside it.
        for row in range(rows):
            stair = np.arange(row * cols // rows, (row + 1) * cols // rows + 1)
            rocks[row, (stair + cols // 2) % cols] = True
            rocks[row, stair % cols] = False
        return _garden(rocks, (0, 0))
    way = rocks if rows > 1 else rocks.T
    way[0] = True
    turns = [dice.between(1, len(way) - 1) for _ in range(4)]
    for k, row in enumerate(turns):
        first, last = (n * (way.shape[1] - 1) // 4 for n in (k, k + 1))
        low, high = sorted((row, turns[(k + 1) % 4]))
        way[row, first : last + 1] = way[low : high + 1, last] = False
    return _garden(rocks, (turns[0], 0) if rows > 1 else (0, turns[0]))


def _late_lane(dice: Dice, rows: int, cols: int) -> Garden:
    """S is on a lane with a bump. A long serpentine leads to a clear one, which wins in the end."""
    rocks = np.ones((rows, cols), np.bool_)
    way = rocks if cols > 5 else rocks.T
    height, width = way.shape
    bump = dice.between(2, width - 4)
    way[0] = way[1, bump - 1 : bump + 2] = way[:3, width - 2] = False
    way[0, bump] = True
    bends = range(3, height - 1, 2)
    for k, row in enumerate(bends):
        way[row, 1:-1] = way[row : row + 3, width - 2 if k % 2 else 1] = False
    way[bends[len(bends) // 2]] = False
    col = dice.between(bump + 1, width - 1)
    return _garden(rocks, (0, col) if cols > 5 else (col, 0))


def _scatter(dice: Dice, rows: int, cols: int) -> Garden:
    rocks = dice.mask(rows, cols, dice.between(5, 45))
    return _garden(rocks, (dice.between(0, rows - 1), dice.between(0, cols - 1)))


def _doors(dice: Dice, rows: int, cols: int) -> Garden:
    """Every second row is a wall with one to three doors, so there are very many fastest ways."""
    rocks = np.zeros((rows, cols), np.bool_)
    doors = dice.between(1, 3)
    for wall in rocks[1::2]:
        wall[:] = True
        wall[[dice.between(0, cols - 1) for _ in range(doors)]] = False
    return _garden(rocks, (0, 0))


def _fit_fails(dice: Dice, rows: int, cols: int) -> Garden | None:
    """A serpentine in one quarter is too long to fill within the first samples."""
    rocks = _tame_rocks(dice, rows, cols)
    half = rows // 2
    walls = _quarter(dice, rocks)[1:half, 1:half]
    walls[:] = True
    for k, row in enumerate(range(1, len(walls) - 1, 2)):
        walls[row, 1:-1] = walls[row - 1, -2 if k % 2 else 1] = False
    garden, steps = _garden(rocks), 1001 * rows + half
    walks = Walks(garden, True, Meter())
    fits = all(
        walks.reach([n], "quadratic")[0].plots == walks.law()(n) for n in (steps, steps + rows)
    )
    return None if fits else garden


_FULL, _ODD = (131, 131), "an odd square"
GARDENS = {
    "puzzle": Family(
        "centred start, clear lanes and border: every shortcut holds",
        _puzzle,
        (1, 1),
        _FULL,
        _ODD,
        puzzle_like=True,
    ),
    "no-lanes": Family("rocks in the middle row and column", _no_lanes, (5, 5), _FULL, _ODD),
    "off-centre": Family("S away from the centre", _off_centre, (3, 3), _FULL, _ODD),
    "oblong": Family(
        "rows and columns differ in number", _puzzle, (1, 2), (101, 151), "not square"
    ),
    "even-side": Family(
        "an even side, so no centre", _puzzle, (2, 2), (130, 130), "an even square"
    ),
    "pockets": Family("plots sealed off by rocks", _pockets, (9, 9), _FULL, _ODD, puzzle_like=True),
    "detours": Family(
        "rocks that delay the front by two steps", _detours, (9, 9), _FULL, _ODD, puzzle_like=True
    ),
    "maze": Family("winding passages, with a few doors to other copies", _maze, (2, 2), _FULL),
    "corridor": Family("one endless corridor, straight or slanted", _corridor, (1, 2), _FULL),
    "late-lane": Family("a faster lane at the end of a long detour", _late_lane, (5, 6), _FULL),
    "scatter": Family("5% to 45% rocks and S anywhere: no promise at all", _scatter, (1, 1), _FULL),
    "doors": Family("walls with a few doors each: the slowest laws", _doors, (2, 2), _FULL),
    "fit-fails": Family(
        "clear lanes and border, and yet the three-point fit is wrong",
        _fit_fails,
        (21, 21),
        _FULL,
        _ODD,
    ),
}


def generate_garden(
    *, family: str = "puzzle", size: Size | int | None = None, seed: int = 0
) -> Garden:
    """A garden that depends only on the arguments and on tilewalk's version.

    Args:
        family: One that `tilewalk generate garden --list` names.
        size, seed: As for `generate_maze`, which also lists the errors.

    >>> generate_garden(size=11, seed=3)
    Garden(shape=(11, 11), start=(5, 5))
    """
    return generate(GARDENS, family, size, seed)
