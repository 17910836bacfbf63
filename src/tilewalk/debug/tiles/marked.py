"""Tell which marks of a picture stand for the tiles that a solver counted."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import MapError
from tilewalk.debug.problem import Tiles
from tilewalk.debug.tiles.pictures import FIRST_COLOUR, Drawing, Marks
from tilewalk.output.text import listed, printable
from tilewalk.puzzles.maps.alphabets import MAZE
from tilewalk.puzzles.maps.arrays import points
from tilewalk.puzzles.maps.grids import Grid, Point

Readings = dict[str, frozenset[Point]]
Mask = NDArray[np.bool_]
_PLAIN = ""  # Ground, or a tile that is drawn as the map has it.
_MOST_MARKS = 5
_ON_THE_LOOP = 0.8  # A mark of the loop has at least this share of its tiles there.


def marked_readings(drawing: Drawing, truth: Tiles) -> Readings:
    """I comes first, and then O. Otherwise it is the one mark that is off the loop."""
    grid, free = truth.grid, truth.free
    marks = _own_marks(drawing, grid)
    used = _used(marks, grid, free)
    if "I" in used or {*used} == {"0", "1"}:
        used = ["I" if "I" in used else "1"]
    used = [mark for mark in used if mark not in " 0"] or [m for m in used if m != "0"]
    if len(used) == 2 and grid.alphabet is MAZE and not (free & (marks == _PLAIN)).any():
        used.remove(_outside(marks, used, free))
    if len(used) > 1:
        raise MapError(
            f"the map of your tiles, from line {drawing.line}, has the marks "
            f"{printable(listed([*map(_named, used[:_MOST_MARKS])]))}; mark your own tiles with I"
        )
    mark = used[0] if used else "I"
    marked = points(marks == mark, drawing.origin)
    readings = {"": marked}
    if grid.alphabet is not MAZE:
        return readings | _with_the_start(marked, drawing, grid)
    if mark != "I" and marked:
        readings[f"if {_named(mark)} marks the outside"] = points(free & (marks != mark))
    return readings


def with_count(drawing: Drawing, truth: Tiles, count: int) -> frozenset[Point] | None:
    """The only choice of marks that makes so many tiles, if the picture has any such choice."""
    grid, free = truth.grid, truth.free
    marks = _own_marks(drawing, grid)
    used = _used(marks, grid, free)
    if not 0 < len(used) <= _MOST_MARKS:
        return None
    found = set()
    if grid.alphabet is not MAZE:
        for marked in (points(marks == mark, drawing.origin) for mark in used):
            found |= {marked, *_with_the_start(marked, drawing, grid).values()}
    else:
        ground = grid.codes() == ord(".")
        masks = [marks == mark for mark in used]
        masks += [free & (marks == _PLAIN) & tiles for tiles in (ground, ~ground)]
        for size in range(1, len(masks)):
            for some in combinations(masks, size):
                if (union := np.logical_or.reduce(some)).sum() == count:
                    found.add(points(union))
    fitting = [tiles for tiles in found if len(tiles) == count]
    return fitting[0] if len(fitting) == 1 else None


def by_convention(drawing: Drawing, truth: Tiles, mark: str) -> frozenset[Point]:
    """A maze's tiles that are marked "I", or else those off the loop that are not marked "O"."""
    return points(drawing.marks == mark if mark == "I" else truth.free & (drawing.marks != mark))


def is_divided(drawing: Drawing, truth: Tiles) -> bool:
    """Whether it sets some tiles apart, and is not only of the map, its loop or its junk."""
    grid, free = truth.grid, truth.free
    marks = _own_marks(drawing, grid)
    used = _used(marks, grid, free)
    if grid.alphabet is not MAZE:
        return bool(used)
    ground = grid.codes() == ord(".")
    return any(len(np.unique(marks[free & tiles])) > 1 for tiles in (ground, ~ground))


def _own_marks(drawing: Drawing, grid: Grid) -> Marks:
    tiles = [*(grid.alphabet.spellings.keys() - {*"IOio"})]
    return np.where(np.isin(drawing.marks, tiles), _PLAIN, drawing.marks)


def _used(marks: Marks, grid: Grid, free: Mask) -> list[str]:
    """The marks that are not the map's own, nor those that the loop is drawn with."""
    used = sorted({*np.unique(marks).tolist()} - {_PLAIN})
    if grid.alphabet is not MAZE:
        return used
    return [m for m in used if m == "I" or (~free[marks == m]).mean() < _ON_THE_LOOP]


def _outside(marks: Marks, two: list[str], free: Mask) -> str:
    """O, or else the commoner of two marks on the map's edge."""
    edge = free.copy()
    edge[1:-1, 1:-1] = False
    return max(two, key=lambda mark: (mark == "O", int((marks[edge] == mark).sum())))


def _with_the_start(marked: frozenset[Point], drawing: Drawing, grid: Grid) -> Readings:
    """An S hides whether its own plot was marked."""
    start = drawing.marks[drawing.origin[0] + grid.start[0], drawing.origin[1] + grid.start[1]]
    return {" ": marked | {grid.start}} if start == "S" else {}


def _named(mark: str) -> str:
    return "a colour" if FIRST_COLOUR <= ord(mark) < FIRST_COLOUR + 999 else repr(mark)
