"""The pieces that shrinking tries to remove, as in delta debugging (Zeller and Hildebrandt)."""

from collections.abc import Iterator


def spans(count: int, sliding: bool = False) -> Iterator[range]:
    """All of range(count), then its halves, quarters and so on. Sliding ones overlap by half.

    >>> [tuple(span) for span in spans(3)]
    [(0, 1, 2), (0, 1), (2,), (0,), (1,), (2,)]
    """
    for size in halvings(count):
        stride = max(1, size // 2) if sliding else size
        yield from (range(first, min(first + size, count)) for first in range(0, count, stride))


def halvings(number: int) -> Iterator[int]:
    """The number, half of it, and so on down to 1."""
    while number:
        yield number
        number = (number + 1) // 2 if number > 1 else 0
