"""A user's own tiles: as pairs, as a mask, as a list in text, or as marks on a map."""

import re
from collections import Counter
from operator import index
from typing import Any

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.maps.arrays import points
from tilewalk.maps.grids import Grid, Point

_INTEGER = re.compile(r"(?<![\w.])-?\d{1,18}(?![\d.])")
_COMPLEX = re.compile(r"(?:(-?\d{1,18})([+-]\d{1,18})|(-?\d{1,18}))j")
_NAMED = re.compile(r"\b(x|y|row|col|column|r|c)\b['\"]?\s*[:=]\s*(-?\d{1,18})", re.IGNORECASE)


def readings(tiles: Any, grid: Grid) -> dict[str, frozenset[Point]]:
    """What the user may have meant, the plainest first, each with a note on how it was read."""
    if isinstance(tiles, str):
        if marks := _marks(tiles, grid):
            return marks
        return _coordinates(_listed(tiles), grid)
    tiles = tiles if isinstance(tiles, np.ndarray) else list(tiles)
    try:
        array = np.asarray(tiles)
        if array.dtype == np.bool_ or (array.shape == grid.shape != (len(array), 2)):
            if array.shape != grid.shape:
                raise MapError(f"the mask's shape is {array.shape}, and the map's is {grid.shape}")
            return {"": points(array != 0)}
        return _coordinates(frozenset((index(row), index(col)) for row, col in tiles), grid)
    except MapError:
        raise
    except (TypeError, ValueError) as error:
        raise MapError("tiles are (row, col) pairs of integers, or a mask of the map") from error


def _coordinates(pairs: frozenset[Point], grid: Grid) -> dict[str, frozenset[Point]]:
    found = {}
    for swapped in (False, True):
        for (down, across), counted in (((0, 0), ""), ((-1, -1), "from 1"), (grid.start, "from S")):
            notes = [
                "with rows and columns swapped" if swapped else "",
                counted and f"counted {counted}",
            ]
            ordered = ((col, row) if swapped else (row, col) for row, col in pairs)
            found[", and ".join(filter(None, notes))] = frozenset(
                (r + down, c + across) for r, c in ordered
            )
    return found


def _listed(text: str) -> frozenset[Point]:
    if _COMPLEX.search(text):
        parts = _COMPLEX.findall(text)
        return frozenset(
            (int(real or 0), int(imaginary or alone)) for real, imaginary, alone in parts
        )
    if named := _NAMED.findall(text):
        rows = [int(value) for name, value in named if name.lower() in ("y", "row", "r")]
        cols = [int(value) for name, value in named if name.lower() not in ("y", "row", "r")]
        if len(rows) == len(cols):
            return frozenset(zip(rows, cols, strict=True))
    numbers: list[int] = []
    for line in text.splitlines():
        line = re.sub(r"\bnp\.\w+", "", line)
        is_title = (
            not numbers and re.search("[A-Za-z]", line) and not re.search(r"[(\[]\s*-?\d", line)
        )
        numbers += [] if is_title else map(int, _INTEGER.findall(line))
    if len(numbers) % 2 or (not numbers and re.search(r"[^\s\[\](){}]", text.replace("set", ""))):
        raise MapError(
            "your tiles are neither pairs of row and column, nor a map of the same size that is "
            "marked with I or O"
        )
    return frozenset(zip(numbers[::2], numbers[1::2], strict=True))


def _marks(text: str, grid: Grid) -> dict[str, frozenset[Point]]:
    """A tiled garden may be marked over an odd number of whole copies each way."""
    (rows, cols), lines = grid.shape, [line for line in text.splitlines() if line.strip()]
    packed = ["".join(line.split()) for line in lines]
    width = Counter(map(len, packed)).most_common(1)[0][0] if lines else 0
    block = [line for line in packed if len(line) == width]
    if width % cols or len(block) % rows:  # Spaces may stand for tiles.
        block, width = [line.rstrip().ljust(cols) for line in lines], cols
    shaped = len(block) % (2 * rows) == rows and width % (2 * cols) == cols
    if not shaped or {*map(len, block)} != {width} or re.search("[0-689]", "".join(block)):
        return {}
    tiles = np.array([[*line] for line in block])
    origin = (len(block) - rows) // 2, (width - cols) // 2
    marked = points(tiles == "I", origin)
    if marked:
        return {"": marked}
    marked = points(tiles == "O", origin)
    if tiles[origin[0] + grid.start[0], origin[1] + grid.start[1]] == "S":  # It hides any mark.
        return {"": marked, " ": marked | {grid.start}}
    return {"": marked}
