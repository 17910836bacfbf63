"""Rows and columns without a rock."""

from collections.abc import Iterable

from tilewalk.puzzles.maps.grids import Garden

_ROCK = ord("#")


def blocked(garden: Garden, rows: Iterable[int], cols: Iterable[int]) -> list[str]:
    """Of these rows and columns, "row" or "column" for each that has a rock."""
    cells, stride = garden.cells, garden.shape[1] + 1
    found = []
    for row in rows:
        if cells.find(_ROCK, row * stride, (row + 1) * stride) >= 0:
            found.append("row")
    for col in cols:
        if _ROCK in cells[col::stride]:
            found.append("column")
    return found


def blocked_edges(garden: Garden) -> list[str]:
    return blocked(garden, (0, garden.shape[0] - 1), (0, garden.shape[1] - 1))


def has_clear_cross(garden: Garden) -> bool:
    """Whether some row and some column are clear."""
    rows, cols = map(range, garden.shape)
    level = any(not blocked(garden, [row], []) for row in rows)
    return level and any(not blocked(garden, [], [col]) for col in cols)


def is_framed(garden: Garden) -> bool:
    """Whether the border is clear, and so are the start's row and column."""
    (rows, cols), (row, col) = garden.shape, garden.start
    return not blocked(garden, (0, row, rows - 1), (0, col, cols - 1))


def straight_rays(garden: Garden) -> list[tuple[tuple[int, int], int]]:
    """The copies and steps of the four clear lanes."""
    rows, cols = garden.shape
    return [((1, 0), rows), ((0, 1), cols), ((-1, 0), rows), ((0, -1), cols)]
