"""The limits on size, steps and memory."""

from operator import index

from tilewalk.core.errors import LimitError

MAX_TILES = 100_000_000
MAX_STEPS = 10**1000
MAX_MEMORY = 4 << 30


def check_tiles(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise LimitError(f"the map has {tiles:,} tiles, and the limit is {MAX_TILES:,}")


def check_steps(steps: int) -> int:
    """Return the steps as a Python integer. A float is a TypeError: it may have lost digits."""
    steps = index(steps)
    if steps < 0:
        raise ValueError("steps cannot be negative")
    if steps > MAX_STEPS:
        raise LimitError("the limit on steps is 10^1000")
    return steps


def show_bytes(size: int) -> str:
    """
    >>> show_bytes(4 << 30), show_bytes(1536), show_bytes(9)
    ('4 GiB', '1.5 KiB', '9 bytes')
    """
    power = min(3, max(0, size.bit_length() - 1) // 10)
    return f"{size / 1024**power:.4g} {('bytes', 'KiB', 'MiB', 'GiB')[power]}"
