"""The inner loop of reading: one pass that tells whether a file is already a clean map."""


def is_clean(cells: bytes, width: int, others: bytes) -> bool:
    """Whether these are rows of `width` tiles, each with its line feed, and with exactly one S.

    `others` are the seven other tiles, with repeats if there are fewer. Requires len(cells) to be a
    multiple of width + 1, below 2**32. Plain comparisons let the C compiler take many tiles at a
    time.
    """
    tiles = cells
    a, b, c, d, e, f, g = (
        others[0],
        others[1],
        others[2],
        others[3],
        others[4],
        others[5],
        others[6],
    )
    strangers = 0
    for at in range(len(cells)):
        t = tiles[at]
        strangers += (
            (t == a) | (t == b) | (t == c) | (t == d) | (t == e) | (t == f) | (t == g)
        ) ^ 1
    at = width
    while at < len(cells) and tiles[at] == 10:
        at += width + 1
        strangers -= 1
    return at >= len(cells) and strangers == 1 and b"S" in cells
