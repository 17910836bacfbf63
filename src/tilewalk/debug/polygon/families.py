"""The families of lists. A size is a rough number of lines, and a rough width in tiles."""

from collections.abc import Callable
from functools import partial
from math import isqrt

import numpy as np

from tilewalk.core.errors import LimitError
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Family, Size
from tilewalk.debug.growing import TAKEN
from tilewalk.debug.polygon import rings
from tilewalk.debug.polygon.rings import LONGEST_COLOUR, Ring
from tilewalk.debug.polygon.solved import MOST_PAIRED, Pairs, sides_of, tiles_in
from tilewalk.debug.regions import Mask, grown
from tilewalk.puzzles.polygon.polygon import Polygon

Shape = Callable[[Dice, int, int], Ring | None]
_MOST_LINES = 1_000_000
# A disc is laid out in these parts of a tile, so that no two coordinates are equal.
_FINE = 1 << 30
_TRIES = 6


def _outline(region: Mask) -> Ring:
    """The corners of a region with no hole or pinch, clockwise from the first in reading order.

    Along each row, and down each column, they pair up into sides (O'Rourke, 1988).
    """
    square = np.pad(region, 1)
    odd = square[1:, 1:] ^ square[1:, :-1] ^ square[:-1, 1:] ^ square[:-1, :-1]
    ys, xs = np.nonzero(odd)
    by_column = np.lexsort((ys, xs))
    mates = np.empty_like(by_column)
    mates[by_column] = by_column[np.arange(len(xs)) ^ 1]
    order, below = [0, 1], mates.tolist()
    while at := below[order[-1]]:
        order += at, at ^ 1
    return [*zip(xs[order].tolist(), ys[order].tolist(), strict=True)]


def blob(dice: Dice, lines: int) -> Ring:
    """A winding shape on a grid of unit squares. It is grown again if it is far from that size."""
    squares, thick = max(1, lines - 3), dice.choice((40, 140, 250))
    for _ in range(_TRIES):
        cells = np.zeros((2 + isqrt(3 * squares),) * 2, np.uint8)
        cells[len(cells) // 2, len(cells) // 2] = TAKEN
        ring = _outline(grown(cells, dice, thick, squares))
        if abs(len(ring) - lines) <= 2 + lines // 20:
            break
        squares = max(1, min(2 * squares, squares * lines // len(ring)))
    return ring


def stretched(dice: Dice, ring: Ring, width: int, least: int = 2) -> Ring:
    """With random gaps. One in three is the `least`."""
    most = max(5, 3 * width // max(rings.extent(ring)))
    return rings.respaced(
        ring, lambda *_: dice.between(2, most) if dice.between(0, 2) else least, dice.between(0, 2)
    )


def with_stops(dice: Dice, ring: Ring) -> Ring:
    """With a corner in the middle of some sides. Requires that each has a tile there."""
    stops, chosen = [], dice.between(0, len(ring) - 1)
    for k, ((x0, y0), (x1, y1)) in enumerate(sides_of(ring)):
        stops.append((x0, y0))
        if k == chosen or not dice.between(0, 4):
            stops.append(((x0 + x1) // 2, (y0 + y1) // 2))
    return stops


def _winding(dice: Dice, lines: int, width: int, least: int = 2) -> Ring:
    return stretched(dice, blob(dice, lines), width, least)


def _bay(dice: Dice, lines: int, width: int) -> Ring:
    """Thin arms, with wide spaces between them."""
    wide, odd = max(6, 2 * width // isqrt(lines)), dice.between(0, 1)
    return rings.respaced(
        blob(dice, lines),
        lambda _, a, b: dice.between(wide // 2, wide) if (a + odd) % 2 else dice.between(2, 3),
        0,
    )


def _pocket(dice: Dice, lines: int, width: int) -> Ring:
    """A frame round a hole, which is outside, though the sides of the way in touch."""
    slit = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (4, 2), (4, 1), (3, 1), (3, 0), (5, 0)]
    ring = stretched(dice, [*slit, (5, 3), (0, 3)], width)
    return _turned(rings.with_gap(ring, 0, ring[1][0], 1), dice.between(0, 3))


def _turned(ring: Ring, quarters: int) -> Ring:
    for _ in range(quarters):
        bottom = max(y for _, y in ring)
        ring = [(bottom - y, x) for x, y in ring]
    return ring


def _disc(dice: Dice, lines: int, width: int) -> Ring | None:
    """As in real inputs, it starts on the right, and the slot is half way through the list."""
    count = max(5, lines // 4)  # Points on each half of the rim.
    radius = _FINE * max(width, 5 * count) * 48 // 100
    rough, points = radius // (count + 6), []
    for half, steps in enumerate((count + 1, count - 1)):
        for angle in range(2 * steps * half + 1, 2 * steps * (half + 1), 2):
            reach = radius + dice.between(-rough, rough)
            points.append((_sine(reach, angle + steps, 2 * steps), _sine(reach, angle, 2 * steps)))
    # The slot's two sides have the last point's row between them.
    for k, thirds in ((0, 2), (count, 2), (count + 1, 2), (-1, 1)):
        points[k] = points[k][0], points[k][1] * thirds // 3
    points[count] = min(points[k][0] for k in (-2, -1, 0, 1)) - radius // 16, points[count][1]
    ring: Ring = [at for (x, y), (_, end) in sides_of(points) for at in ((x, y), (x, end))]
    ring = rings.respaced(ring, lambda _, a, b: max(2, b // _FINE - a // _FINE), 1 + width // 60)
    return ring if len(ring) > MOST_PAIRED or _suits_the_shortcuts(Pairs(ring)) else None


def _sine(radius: int, angle: int, half_turn: int) -> int:
    """Bhaskara I's approximation, in integers, so that every platform makes the same map."""
    halves, rest = divmod(angle, half_turn)
    product = rest * (half_turn - rest)
    size = radius * 16 * product // (5 * half_turn * half_turn - 4 * product)
    return -size if halves % 2 else size


def _suits_the_shortcuts(pairs: Pairs) -> bool:
    """Two tests that are wrong in general are right on real inputs, and so must be on ours."""
    return len({*map(pairs.most, (pairs.fit, pairs.are_uncut, pairs.fit_without_gaps))}) == 1


def _corners(shape: Shape, dice: Dice, lines: int, width: int) -> Polygon | None:
    ring = shape(dice, lines, width)
    return Polygon.parse(rings.as_corners(ring)) if ring else None


def coloured(dice: Dice, ring: Ring) -> Ring:
    """The same shape, far larger. Sides that touch still do."""
    most = LONGEST_COLOUR // max(map(tiles_in, sides_of(ring)))
    return rings.respaced(
        ring, lambda _, a, b: 1 if b - a == 1 else (b - a) * dice.between(1 + most // 4, most)
    )


def _moves(shape: Shape, starts_anywhere: bool, dice: Dice, lines: int, width: int) -> Polygon:
    ring = shape(dice, lines, min(width, LONGEST_COLOUR // 100))
    assert ring
    loops = []
    for loop in (ring, coloured(dice, _turned(ring, dice.between(0, 3)))):
        starts = range(len(loop)) if starts_anywhere else rings.usual_starts(loop)
        loops.append(rings.started_at(loop, dice.choice(starts)))
    return Polygon.parse(rings.as_moves(*loops))


def _check_lines(size: Size) -> None:
    if size[0] > _MOST_LINES:
        raise LimitError(f"a generated list may have at most {_MOST_LINES:,} lines")


_Family = partial(Family, smallest=(4, 4), check=_check_lines)
_UNUSUAL: dict[str, tuple[str, Shape]] = {
    "touching": ("sides with no tile between them", partial(_winding, least=1)),
    "pocket": ("a hole that is outside, behind two sides that touch", _pocket),
    "anticlockwise": (
        "a loop that runs the other way round",
        lambda *asked: rings.backwards(_winding(*asked)),
    ),
    "mid-side": (
        "corners in the middle of a side",
        lambda dice, *size: with_stops(dice, _winding(dice, *size)),
    ),
}
_DAY_9, _DAY_18 = (496, 100_000), (700, 300)
CORNERS: dict[str, Family[Polygon]] = {
    name: _Family(summary, partial(_corners, shape), default=_DAY_9, puzzle_like=name == "puzzle")
    for name, (summary, shape) in {
        "puzzle": ("a ragged disc with one deep slot", _disc),
        "bays": ("thin arms, with large rectangles outside the loop", _bay),
        "winding": ("a winding loop whose corners share rows and columns", _winding),
        **_UNUSUAL,
    }.items()
}
MOVES: dict[str, Family[Polygon]] = {
    name: _Family(
        summary,
        partial(_moves, shape, name == "any-start"),
        default=_DAY_18,
        puzzle_like=name == "puzzle",
    )
    for name, (summary, shape) in {
        "puzzle": ("two winding loops that run clockwise, and end with a move up", _winding),
        "any-start": ("a loop that starts at any of its corners", _winding),
        **_UNUSUAL,
    }.items()
}
