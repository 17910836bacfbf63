"""Rows and columns without a rock."""

from tilewalk.maps.grids import Garden


def clear_row(garden: Garden, row: int) -> bool:
    stride = garden.shape[1] + 1
    return garden._cells.find(b"#", row * stride, (row + 1) * stride) < 0


def clear_column(garden: Garden, col: int) -> bool:
    return b"#" not in garden._cells[col :: garden.shape[1] + 1]


def has_clear_cross(garden: Garden) -> bool:
    """Whether some row and some column are clear."""
    rows, cols = map(range, garden.shape)
    return any(clear_row(garden, r) for r in rows) and any(clear_column(garden, c) for c in cols)


def is_framed(garden: Garden) -> bool:
    """Whether the border is clear, and so are the start's row and column."""
    (rows, cols), (row, col) = garden.shape, garden.start
    level = all(clear_row(garden, r) for r in (0, row, rows - 1))
    return level and all(clear_column(garden, c) for c in (0, col, cols - 1))
