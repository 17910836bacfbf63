"""Edits to a *ring*: a loop's corners in order, which need not make a simple polygon."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

from tilewalk.debug.polygon.solved import sides_of, signed_area
from tilewalk.debug.spans import spans
from tilewalk.puzzles.polygon.listing import STEPS
from tilewalk.puzzles.polygon.polygon import XY

Ring = Sequence[XY]
LONGEST_COLOUR = 16**5 - 1
_DIGITS = {step: digit for digit, step in enumerate(STEPS.values())}


def extent(ring: Ring) -> XY:
    """How far it reaches across, and down."""
    width, height = (max(values) - min(values) for values in zip(*ring, strict=True))
    return width, height


def respaced(ring: Ring, gap: Callable[[int, int, int], int], first: int | None = None) -> Ring:
    """The same shape. `gap` takes an axis and two coordinates in turn, and gives their distance.

    The least coordinates stay, unless `first` says what they become.
    """
    moved = []
    for axis, values in enumerate(zip(*ring, strict=True)):
        lines = sorted({*values})
        gaps = (gap(axis, a, b) for a, b in pairwise(lines))
        places = accumulate(gaps, initial=lines[0] if first is None else first)
        new = dict(zip(lines, places, strict=True))
        moved.append([new[value] for value in values])
    return [*zip(*moved, strict=True)]


def scaled(ring: Ring, side: int) -> Ring:
    """From 0 to about `side`. No gap grows, and none closes to less than 2."""
    size = max(side, *extent(ring))
    return respaced(ring, lambda _, a, b: max(min(b - a, 2), (b - a) * side // size), 0)


def with_gap(ring: Ring, axis: int, after: int, gap: int) -> Ring:
    return respaced(ring, lambda way, a, b: gap if (way, a) == (axis, after) else b - a)


def gaps(ring: Ring) -> Iterator[tuple[int, int, int]]:
    """Each axis, coordinate, and distance from that to the next."""
    for axis in (0, 1):
        yield from ((axis, a, b - a) for a, b in pairwise(sorted({at[axis] for at in ring})))


def turns(ring: Ring) -> Ring:
    """Without any corner that is in line with both of its neighbours."""
    kept: list[XY] = []
    for at in ring:
        kept.append(at)
        while len(kept) > 2 and _in_line(*kept[-3:]):
            del kept[-2]
    while len(kept) > 2 and (_in_line(*kept[-2:], kept[0]) or _in_line(kept[-1], *kept[:2])):
        kept.pop(-1 if _in_line(*kept[-2:], kept[0]) else 0)
    return kept


def _in_line(*corners: XY) -> bool:
    return any(len({*values}) == 1 for values in zip(*corners, strict=True))


def backwards(ring: Ring) -> Ring:
    return [ring[0], *ring[:0:-1]]


def started_at(ring: Ring, corner: int) -> Ring:
    return [*ring[corner:], *ring[:corner]]


def usual_starts(ring: Ring) -> list[int]:
    """The corners that a clockwise walk reaches by a move up, as it does a real list's start."""
    before = -1 if signed_area(ring) > 0 else 1 - len(ring)
    return [k for k, at in enumerate(ring) if at[1] < ring[k + before][1]]


def cuts(ring: Ring) -> Iterator[Ring]:
    """With a run of corners left out, the longest first, and its ends joined by one corner."""
    for span in spans(len(ring), sliding=True):
        head, tail = ring[: span.start], ring[span.stop :]
        if len(head) + len(tail) > 2:
            (x0, y0), (x1, y1) = (head or tail)[-1], (tail or head)[0]
            yield from ([*head, corner, *tail] for corner in ((x0, y1), (x1, y0)))


def as_corners(ring: Ring) -> str:
    return "".join(f"{x},{y}\n" for x, y in ring)


def as_moves(ring: Ring, by_colours: Ring) -> str:
    """Requires rings of one size, with no corner twice in turn."""
    return "".join(
        f"{'RDLU'[way]} {length} (#{far:05x}{digit})\n"
        for (way, length), (digit, far) in zip(_moves(ring), _moves(by_colours), strict=True)
    )


def _moves(ring: Ring) -> Iterator[tuple[int, int]]:
    for (x0, y0), (x1, y1) in sides_of(ring):
        length = abs(x1 - x0) + abs(y1 - y0)
        yield _DIGITS[(x1 - x0) // length, (y1 - y0) // length], length
