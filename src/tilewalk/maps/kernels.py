"""The inner loop of reading: one pass that tells whether a file is already a clean map."""


def weigh(cells: bytes, width: int, weights: bytes) -> int:
    """Sum `weights[tile]` over rows of `width` tiles, or give -1 if a row lacks its line feed.

    Requires len(cells) to be a multiple of width + 1.
    """
    total = 0
    first = 0
    size = len(cells)
    tiles = cells
    while first < size:
        if tiles[first + width] != 10:
            return -1
        for at in range(first, first + width):
            total += weights[tiles[at]]
        first += width + 1
    return total
