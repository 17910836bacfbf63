"""The usual slips in both puzzles, each with a faulty solver that makes it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tilewalk.debug.findings import Cause, Model, wrapped
from tilewalk.debug.polygon.solved import Pairs, PolygonCase

_PICK = "Use `covered = abs(area) + length // 2 + 1`."
_SIZE = "A rectangle has `(abs(x1 - x2) + 1) * (abs(y1 - y2) + 1)` tiles."
_EVERY_TILE = (
    "Compress the coordinates, but keep a row or column for each gap that has tiles. Then test "
    "every cell of the rectangle."
)

AREA = Cause(
    "area-for-tiles",
    "area for the tiles",
    "the area is taken for the tiles",
    "The area is measured between the middles of the outer tiles, so it misses a part of each.",
    _PICK,
)
NO_BORDER = Cause(
    "border-left-out",
    "border left out",
    "the tiles of the border are left out",
    "That counts only the tiles inside. The answer has those on the border too.",
    _PICK,
)
BORDER_TWICE = Cause(
    "border-twice",
    "border counted twice",
    "the border is counted twice",
    "The area has about half of each border tile already, and the covered tiles have all of it.",
    _PICK,
)
OFF_BY_ONE = Cause(
    "pick-off-by-one",
    "Pick's theorem off by one",
    "the 1 in Pick's theorem is left out, or has the wrong sign",
    "The outer corners add up to one more tile than the area and half of the length.",
    _PICK,
)
SIGN = Cause(
    "shoelace-sign",
    "shoelace sign",
    "the shoelace sum keeps its sign",
    "The sum is negative when the loop runs the other way round.",
    _PICK,
)
NOT_HALVED = Cause(
    "shoelace-not-halved",
    "shoelace not halved",
    "the shoelace sum is not halved",
    "The sum of `x1*y2 - x2*y1` is twice the area.",
    "Divide it by 2.",
)
OVERFLOW = Cause(
    "32-bit-overflow",
    "32-bit overflow",
    "a number overflows 32 bits",
    "A product or a sum is too large for a 32-bit integer, and wraps round.",
    "Use 64-bit integers, and convert to those before you multiply.",
)
SIZE_AREA, SIZE_NO_BORDER = replace(AREA, fix=_SIZE), replace(NO_BORDER, fix=_SIZE)
SIZE_BORDER_TWICE = replace(
    BORDER_TWICE,
    detail="A difference of coordinates lacks one of its two end tiles, and not both.",
    fix=_SIZE,
)
DIFFERENCE_SIGN = Cause(
    "difference-sign",
    "sign of a difference",
    "1 is added to a difference that may be negative",
    "`abs(x1 - x2 + 1)` is 2 too small when x1 is the smaller.",
    _SIZE,
)
LEAVES = Cause(
    "rectangle-leaves-loop",
    "rectangle leaves the loop",
    "a rectangle that leaves the loop is accepted",
    "In part 2, every tile of the rectangle must be on or inside the loop.",
    _EVERY_TILE,
)
NO_TEST = Cause(
    "every-rectangle-accepted",
    "every rectangle accepted",
    "no rectangle is ever refused",
    "Then part 2 gives the answer to part 1.",
    "Try your test on a rectangle that plainly leaves the loop, and see why it passes.",
)
UNCUT = Cause(
    "no-side-cuts",
    "only sides that cut it",
    "a rectangle is accepted just when no side cuts into it",
    "No side cuts a rectangle that lies outside the loop, and sides that touch cut one that fits.",
    _EVERY_TILE,
)
SLIVER = Cause(
    "sliver-between-sides",
    "sliver between touching sides",
    "the loop is taken for a shape in the plane, and not for tiles",
    "In the plane there is a sliver between two sides that touch, but no tile lies there.",
    _EVERY_TILE,
)
FOUR_CORNERS = Cause(
    "corners-only",
    "only its corners tested",
    "only a rectangle's four corners are tested",
    "The outside can reach in between four corners that are all covered.",
    _EVERY_TILE,
)
NO_CORNER_WITHIN = Cause(
    "no-corner-within",
    "only corners within it",
    "only the loop's corners are looked for within a rectangle",
    "A slot can run right through a rectangle, with all of its corners elsewhere.",
    _EVERY_TILE,
)
BORDER_ONLY = Cause(
    "border-only",
    "only its border tested",
    "only the tiles of a rectangle's border are tested",
    "Behind two sides that touch, there can be a hole which is outside the loop.",
    _EVERY_TILE,
)
GAPS_LOST = Cause(
    "gaps-lost",
    "gaps lost in compression",
    "compressing the coordinates loses the gaps between them",
    "If only the corners' own rows and columns are kept, the outside between two of them vanishes.",
    _EVERY_TILE,
)


def _by_pick(cause: Cause, form: str, count: Callable[[int, int], int]) -> Model:
    """`count` takes the signed area and the length."""
    return Model((cause,), form, lambda case: count(case.area, case.polygon.length))


FOR_MOVES = [
    _by_pick(AREA, "", lambda area, length: abs(area)),
    _by_pick(NO_BORDER, "", lambda area, length: abs(area) - length // 2 + 1),
    _by_pick(BORDER_TWICE, "`area + length`", lambda area, length: abs(area) + length),
    _by_pick(BORDER_TWICE, "`area + length + 1`", lambda area, length: abs(area) + length + 1),
    _by_pick(BORDER_TWICE, "`covered + length`", lambda a, length: abs(a) + 3 * length // 2 + 1),
    _by_pick(OFF_BY_ONE, "", lambda area, length: abs(area) + length // 2),
    _by_pick(OFF_BY_ONE, "", lambda area, length: abs(area) + length // 2 - 1),
    _by_pick(SIGN, "", lambda area, length: area + length // 2 + 1),
    _by_pick(SIGN, "", lambda area, length: -area + length // 2 + 1),
    _by_pick(SIGN, "", lambda area, length: abs(area + length // 2) + 1),
    _by_pick(SIGN, "", lambda area, length: abs(-area + length // 2) + 1),
    _by_pick(NOT_HALVED, "", lambda area, length: 2 * abs(area) + length // 2 + 1),
    _by_pick(OVERFLOW, "", lambda area, length: wrapped(abs(area) + length // 2 + 1)),
    _by_pick(OVERFLOW, "", lambda area, length: (abs(area) + length // 2 + 1) % 2**32),
    _by_pick(OVERFLOW, "", lambda area, length: abs(wrapped(area)) + length // 2 + 1),
    _by_pick(OVERFLOW, "", lambda area, length: abs(wrapped(2 * area)) // 2 + length // 2 + 1),
]


def _by_size(part: int, cause: Cause, size: Callable[[Pairs], Any]) -> Model:
    def replay(case: PolygonCase) -> int | None:
        if not (pairs := case.pairs):
            return None
        return int(size(pairs)[pairs.fit if part == 2 else slice(None)].max())

    return Model((cause,), "", replay)


def _by_test(cause: Cause, accepted: Callable[[Pairs], Any]) -> Model:
    """With a form, one number is only weak evidence of it. Many other tests give the same one."""
    return Model(
        (cause,),
        "a search of every pair of corners",
        lambda case: case.pairs and case.pairs.most(accepted(case.pairs)),
    )


_SIZES: list[tuple[Cause, Callable[[Pairs], Any]]] = [
    (SIZE_AREA, lambda p: abs(p.dx * p.dy)),
    (SIZE_NO_BORDER, lambda p: (abs(p.dx) - 1).clip(0) * (abs(p.dy) - 1).clip(0)),
    (SIZE_BORDER_TWICE, lambda p: (abs(p.dx) + 2) * (abs(p.dy) + 2)),
    (DIFFERENCE_SIGN, lambda p: abs((1 + p.dx) * (1 + p.dy))),
    (DIFFERENCE_SIGN, lambda p: abs((1 - p.dx) * (1 - p.dy))),
    (DIFFERENCE_SIGN, lambda p: abs((1 + p.dx) * (1 + p.dy)).clip(abs((1 - p.dx) * (1 - p.dy)))),
    (OVERFLOW, lambda p: wrapped(p.tiles)),
    (OVERFLOW, lambda p: p.tiles % 2**32),
]
FOR_CORNERS = {part: [_by_size(part, *each) for each in _SIZES] for part in (1, 2)}
FOR_CORNERS[2] += [
    _by_test(NO_TEST, lambda p: p.tiles > 0),
    _by_test(UNCUT, lambda p: p.are_uncut),
    _by_test(SLIVER, lambda p: p.lie_within),
    _by_test(FOUR_CORNERS, lambda p: p.have_covered_corners),
    _by_test(NO_CORNER_WITHIN, lambda p: p.hold_no_corner),
    _by_test(BORDER_ONLY, lambda p: p.have_covered_borders),
    _by_test(GAPS_LOST, lambda p: p.fit_without_gaps),
]
