"""From NumPy arrays to clean cells. Nothing is skipped here, so indexes keep their meaning."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewalk.core.errors import MapError
from tilewalk.core.limits import check_tiles
from tilewalk.puzzles.maps.alphabets import MAZE


def maze_cells(tiles: ArrayLike) -> bytes:
    array = _rectangle(tiles)
    codes = np.zeros(array.shape, np.uint8)
    for alias, tile in MAZE.spellings.items():
        forms: dict[str, list[object]] = {
            "U": [alias],
            "S": [alias.encode()],
            "O": [alias, alias.encode(), ord(alias)],
        }
        for form in forms.get(array.dtype.kind, [ord(alias)]):
            codes[array == form] = ord(tile)
    _refuse(array, codes == 0, f"is not a tile; use only {' '.join(MAZE.tiles)}")
    return as_text(codes)


def plot_mask(plots: ArrayLike) -> NDArray[np.bool_]:
    array = _rectangle(plots)
    _refuse(array, (array != 0) & (array != 1), "is neither True (a plot) nor False (a rock)")
    return array.astype(np.bool_, copy=False)


def mask_text(plots: NDArray[np.bool_]) -> bytes:
    return as_text(np.where(plots, np.uint8(ord(".")), np.uint8(ord("#"))))


def _rectangle(values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise MapError("the rows differ in length; make them equal") from error
    if array.ndim != 2 or not array.size:
        raise MapError(f"a map is a 2-D array of at least one tile, not of shape {array.shape}")
    check_tiles(array.size)
    return array


def _refuse(array: NDArray[Any], bad: NDArray[np.bool_], why: str) -> None:
    if bad.any():
        row, col = divmod(int(bad.argmax()), array.shape[1])
        raise MapError(f"line {row + 1}, column {col + 1}: {array.item(row, col)!r} {why}")


def as_text(codes: NDArray[np.uint8]) -> bytes:
    return np.pad(codes, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def points(mask: NDArray[np.bool_], origin: tuple[int, int] = (0, 0)) -> frozenset[tuple[int, int]]:
    """The (row, col) of each true tile, counted from the tile at `origin`."""
    return frozenset(map(tuple, (np.argwhere(mask) - origin).tolist()))


def holds_at(mask: NDArray[np.bool_], at: tuple[int, int]) -> bool:
    """False off the mask."""
    return 0 <= at[0] < mask.shape[0] and 0 <= at[1] < mask.shape[1] and bool(mask[at])
