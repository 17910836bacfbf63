"""Read the tiles that are marked on a printed map, or that are 1 in a printed mask."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import MapError
from tilewalk.output.text import COLOURS, listed, printable
from tilewalk.puzzles.maps.alphabets import MAZE
from tilewalk.puzzles.maps.arrays import points
from tilewalk.puzzles.maps.grids import Grid, Point

Readings = dict[str, frozenset[Point]]
_WIDEST_BORDER = 2
_CELL = re.compile(r"""(['"])(.)\1|\b(?:(True|true)|False|false)\b""")


def marked_readings(text: str, grid: Grid, is_free: Callable[[Point], bool]) -> Readings:
    """Nothing if the text has no map of the right size. Other lines round that are skipped."""
    lines = re.sub(COLOURS + "|\ufeff", "", text).splitlines()
    found = next(filter(None, ([*_maps(rows, grid)] for rows in _spellings(lines, grid))), None)
    if not found:
        return {}
    if len(found) > 1:
        numbers = listed([str(line) for line, _, _ in found[:4]])
        raise MapError(f"your tiles are {len(found)} maps, from lines {numbers}; keep only one")
    line, tiles, origin = found[0]
    mark = _mark(line, tiles, grid)
    marked = points(tiles == mark, origin)
    readings = {"": marked}
    if grid.alphabet is not MAZE:
        if tiles[origin[0] + grid.start[0], origin[1] + grid.start[1]] == "S":
            readings[" "] = marked | {grid.start}  # The S hides whether its own plot was marked.
    elif mark != "I" and marked:
        unmarked = frozenset(filter(is_free, points(tiles != mark, origin)))
        readings[f"if {mark!r} marks the outside"] = unmarked
    return readings


def _spellings(lines: list[str], grid: Grid) -> Iterator[list[tuple[int, str]]]:
    """The numbered lines as rows of one character a tile, in each way that rows are printed."""
    numbered = [*enumerate(lines, 1)]
    if any(map(_CELL.search, lines)) or any("[" in line for line in lines):
        yield [*_bracketed("\n".join(lines))]
    yield [(n, row) for n, line in numbered if (row := re.sub(r"[\s,]", "", _spelt(line)))]
    filled = [(n, line.rstrip()) for n, line in numbered if line.strip()]
    yield [(n, line.ljust(grid.shape[1])) for n, line in filled]  # Spaces may stand for tiles.
    yield [(n, line.ljust(grid.shape[1])) for n, line in numbered]


def _spelt(text: str) -> str:
    return _CELL.sub(lambda cell: cell[2] or ("1" if cell[3] else "0"), text)


def _bracketed(text: str) -> Iterator[tuple[int, str]]:
    """Each innermost list is a row, even if it runs over several lines."""
    line, counted = 1, 0
    for row in re.finditer(r"\[([^\[\]]*)\]", text):
        line, counted = line + text.count("\n", counted, row.start()), row.start()
        quoted = [cell[2] for cell in _CELL.finditer(row[1]) if cell[2]]
        yield line, "".join(quoted) or re.sub(r"[\s,]|(?<=\d)\.0*", "", _spelt(row[1]))


def _maps(rows: list[tuple[int, str]], grid: Grid) -> Iterator[tuple[int, NDArray[np.str_], Point]]:
    """Each run of equal rows that has the map's size, with its line and where the map starts.

    It may have a border round it, or be an odd number of whole copies of a garden each way.
    """
    height, width = grid.shape
    for length, group in groupby(rows, lambda row: len(row[1])):
        numbers, block = zip(*group, strict=True)
        extra = len(block) - height, length - width
        framed = all(more in range(0, 2 * _WIDEST_BORDER + 1, 2) for more in extra)
        copies = (
            grid.alphabet is not MAZE and extra[0] % (2 * height) == extra[1] % (2 * width) == 0
        )
        if min(extra) >= 0 and (framed or copies) and not re.search("[2-689]", "".join(block)):
            tiles, origin = np.array([[*row] for row in block]), (extra[0] // 2, extra[1] // 2)
            if not copies:
                tiles, origin = tiles[origin[0] :, origin[1] :][:height, :width], (0, 0)
            yield numbers[0], tiles, origin


def _mark(line: int, tiles: NDArray[np.str_], grid: Grid) -> str:
    """I comes first, and then O. Otherwise it is the one character that is no tile of the map."""
    used = set(np.unique(tiles).tolist())
    if used <= {"0", "1"}:
        return "1"
    foreign = sorted(used - (grid.alphabet.spellings.keys() - {*"IOio"}))
    if mark := next((mark for mark in "IO" if mark in foreign), None):
        if mark == "I" or foreign in (["O"], [" ", "O"]):
            return mark
    if len(foreign := [mark for mark in foreign if mark != " "] or foreign) > 1:
        raise MapError(
            f"the map of your tiles, from line {line}, has the marks "
            f"{printable(listed([*map(repr, foreign[:5])]))}; mark your own tiles with I"
        )
    return foreign[0] if foreign else "I"
