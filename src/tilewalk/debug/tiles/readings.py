"""Read a user's own tiles: as pairs, as a mask, as a list in text, or as marks on a map.

The same input can often be meant in several ways, such as (row, col) or (x, y). So each reader
gives every *reading*, the plainest first, under the words that tell the user how it was read.
"""

from operator import index
from typing import Any

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.problem import Tiles
from tilewalk.debug.tiles.listed import listed_pairs
from tilewalk.debug.tiles.marked import Readings, is_divided, marked_readings
from tilewalk.debug.tiles.pictures import drawings
from tilewalk.puzzles.maps.grids import Grid, Point


def readings(tiles: Any, truth: Tiles) -> dict[int, Readings]:
    """The readings of each picture that marks other tiles, by its line. Coordinates are under 0."""
    grid = truth.grid
    if not isinstance(tiles, str):
        tiles = tiles if isinstance(tiles, np.ndarray) else list(tiles)
        try:
            if (text := _as_text(tiles, grid)) is None:
                return {0: _of_pairs({(index(row), index(col)) for row, col in tiles}, grid)}
        except MapError:
            raise
        except (TypeError, ValueError) as error:
            raise MapError(
                "tiles are (row, col) pairs of integers, or a mask of the map"
            ) from error
        tiles = text
    if not (found := drawings(tiles, truth)):
        return {0: _of_pairs(listed_pairs(tiles), grid)}
    divided = [drawing for drawing in found if is_divided(drawing, truth)]
    marked: dict[int, Readings] = {}
    for drawing in divided or [max(found, key=lambda each: each.line)]:
        if drawing.line not in marked:
            if (each := marked_readings(drawing, truth)) not in marked.values():
                marked[drawing.line] = each
    return marked


def _as_text(tiles: Any, grid: Grid) -> str | None:
    """The rows of a mask or of a marked map. None for anything else."""
    array = np.asarray(tiles)
    if array.dtype.kind == "U" and array.ndim in (1, 2):
        return "\n".join("".join(row) for row in array.tolist())
    if array.dtype != np.bool_ and not array.shape == grid.shape != (len(array), 2):
        return None
    if array.shape != grid.shape:
        raise MapError(f"the mask's shape is {array.shape}, and the map's is {grid.shape}")
    if len(values := np.unique(array[array != 0])) > 1:
        raise MapError(
            f"the mask has several values, such as {values[0]} and {values[1]}; make it true on "
            "your tiles and false elsewhere"
        )
    return "\n".join(map("".join, np.where(array != 0, "I", ".").tolist()))


def _of_pairs(pairs: set[Point], grid: Grid) -> Readings:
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
