"""Find the pictures of a map in what a program printed: at any of three sizes, however spelt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.problem import Tiles
from tilewalk.output.text import COLOURS
from tilewalk.puzzles.maps.alphabets import MAZE
from tilewalk.puzzles.maps.grids import Grid, Point

Rows = list[tuple[int, str]]  # Each with its line's number.
Marks = NDArray[np.str_]
FIRST_COLOUR = 0xE000  # In a picture of colours, each is a private character from this one on.
_WIDEST_BORDER = 2
_CELL = re.compile(r"""(['"])(.)\1|\b(?:(True|true)|False|false)\b""")
_STATEMENT = re.compile(r"[2-689]|[:=] *\d")  # A distance map or an answer, and no picture.


@dataclass(frozen=True, eq=False)
class Drawing:
    """A mark for each tile. The map starts at `origin`, since a garden may be drawn repeated."""

    line: int
    marks: Marks
    origin: Point = (0, 0)
    scale: int = 1


def drawings(text: str, truth: Tiles) -> list[Drawing]:
    """In order. One that is in colour comes a second time, with its colours for its marks."""
    lines = text.replace("\ufeff", "").splitlines()
    plain = [re.sub(COLOURS, "", line) for line in lines]
    found, taken = [], set[int]()
    if lists := [*_drawings([*_bracketed("\n".join(plain))], truth)]:
        return [drawing for _, drawing in lists]
    for rows in _spellings(plain, truth.grid):
        for numbers, drawing in _drawings(rows, truth):
            if taken.isdisjoint(numbers):
                found.append(drawing)
                taken.update(numbers)
    if found and plain != lines:
        found += [drawing for _, drawing in _drawings(_by_colour(lines), truth)]
    return sorted(found, key=lambda drawing: drawing.line)


def _spellings(lines: list[str], grid: Grid) -> Iterator[Rows]:
    """The numbered lines as rows of one character a tile, in each way that rows are printed."""
    numbered = [*enumerate(lines, 1)]
    yield [(n, row) for n, line in numbered if (row := re.sub(r"[\s,]", "", _spelt(line)))]
    filled = [(n, line.rstrip()) for n, line in numbered if line.strip()]
    yield [(n, line.ljust(grid.shape[1])) for n, line in filled]  # Spaces may stand for tiles.
    yield numbered
    for scale in (1, 2, 3):
        yield [(n, line.ljust(scale * grid.shape[1])) for n, line in numbered]


def _spelt(text: str) -> str:
    return _CELL.sub(lambda cell: cell[2] or ("1" if cell[3] else "0"), text)


def _bracketed(text: str) -> Iterator[tuple[int, str]]:
    """Each innermost list is a row, even if it runs over several lines."""
    line, counted = 1, 0
    for row in re.finditer(r"\[([^\[\]]*)\]", text):
        line, counted = line + text.count("\n", counted, row.start()), row.start()
        quoted = [cell[2] for cell in _CELL.finditer(row[1]) if cell[2]]
        yield line, "".join(quoted) or re.sub(r"[\s,]|(?<=\d)\.0*", "", _spelt(row[1]))


def _by_colour(lines: list[str]) -> Rows:
    """What has no colour is a full stop."""
    symbols, colour, rows = dict.fromkeys(("", "0", "00", "39", "49"), "."), "", []
    for number, line in enumerate(lines, 1):
        row = ""
        for piece in re.split(f"({COLOURS})", line):
            if piece.startswith("\x1b"):
                colour = piece[2:-1]
            elif piece:
                row += symbols.setdefault(colour, chr(FIRST_COLOUR + len(symbols))) * len(piece)
        rows.append((number, row))
    return rows


def _drawings(rows: Rows, truth: Tiles) -> Iterator[tuple[tuple[int, ...], Drawing]]:
    """Each with its lines. A run of equal rows may be several pictures, with nothing between."""
    height, width = truth.grid.shape
    for length, group in groupby(rows, lambda row: not _STATEMENT.search(row[1]) and len(row[1])):
        block = [*group]
        if length < width or len(block) < height:
            continue
        each = height * ((length + 1) // width) + (length + 1) % width - 1  # As square as the map.
        for size in dict.fromkeys((len(block), each)):
            pieces = [block[at : at + size] for at in range(0, len(block), size)]
            found = [_drawing(piece, truth) for piece in pieces if len(piece) == size]
            if len(found) == len(pieces) and all(found):
                for piece, drawing in zip(pieces, filter(None, found), strict=True):
                    yield tuple(number for number, _ in piece), drawing
                break


def _drawing(block: Rows, truth: Tiles) -> Drawing | None:
    """It may have a border. A garden may be an odd number of copies each way, and a maze scaled."""
    grid, line = truth.grid, block[0][0]
    height, width = grid.shape
    tall, wide = len(block), len(block[0][1])

    def marks() -> Marks:
        return np.array([[*row] for _, row in block])

    top, left = (tall - height) // 2, (wide - width) // 2
    if (
        grid.alphabet is not MAZE
        and (tall - height) % (2 * height) == (wide - width) % (2 * width) == 0
    ):
        return Drawing(line, marks(), (top, left))
    is_framed = all(
        more in range(0, 2 * _WIDEST_BORDER + 1, 2) for more in (tall - height, wide - width)
    )
    options = [Drawing(line, marks()[top:, left:][:height, :width])] if is_framed else []
    for scale in (2, 3) if grid.alphabet is MAZE else ():
        if (more := tall - scale * height) == wide - scale * width and -scale < more <= 2 * scale:
            starts, whole = range(scale + more), marks()
            sampled = (whole[at::scale, at::scale][:height, :width] for at in starts)
            options += [Drawing(line, each, scale=scale) for each in sampled]
    return max(options, key=lambda each: _alignment(each.marks, grid, truth.free), default=None)


def _alignment(marks: Marks, grid: Grid, free: NDArray[np.bool_]) -> int:
    """How well these marks tell the loop from the rest, and how many are the map's own."""
    purity = sum(
        max(int((free & (marks == mark)).sum()), int((~free & (marks == mark)).sum()))
        for mark in np.unique(marks)
    )
    codes = np.ascontiguousarray(marks).view(np.uint32)
    return purity + int((~free & (codes == grid.codes())).sum())
