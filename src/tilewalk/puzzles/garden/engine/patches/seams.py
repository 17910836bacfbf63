"""Choose where to cut a tiled garden into copies. Every cut gives the same plane."""

from tilewalk.puzzles.maps.grids import Garden, Point

_IS_PLOT = bytes(byte in b".S" for byte in range(256))


def best_cut(garden: Garden) -> Point:
    """The row and the column before which the fewest steps cross, since those become links."""
    (rows, cols), plots = garden.shape, garden.cells.translate(_IS_PLOT)
    level = [plots[row * (cols + 1) : row * (cols + 1) + cols] for row in range(rows)]
    return _thinnest(level), _thinnest([plots[col :: cols + 1] for col in range(cols)])


def _thinnest(lines: list[bytes]) -> int:
    masks = [int.from_bytes(line) for line in lines]
    return min(range(len(masks)), key=lambda at: (masks[at - 1] & masks[at]).bit_count())


def recut(garden: Garden, cut: Point) -> Garden:
    """The copy that has this tile at its top left."""
    rows, (top, left) = garden.cells.split(), cut
    return Garden.parse(b"\n".join(row[left:] + row[:left] for row in rows[top:] + rows[:top]))
