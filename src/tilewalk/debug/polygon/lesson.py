"""A polygon's worked solution, and what a wrong number says about its rectangles."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from tilewalk.debug.polygon.solved import MOST_PAIRED, Box, Pairs, PolygonCase, tiles_in
from tilewalk.output.blocks import Block, Equations, Table
from tilewalk.output.text import counted
from tilewalk.puzzles.polygon.polygon import named

_LISTED = 8  # Rows of a table.


def by_pick(case: PolygonCase) -> list[Block]:
    polygon, area = case.polygon, abs(case.area)
    upright = [(a, b) for a, b in case.sides if a[0] == b[0]]
    rows = [(named(a), named(b), str(a[0] * (b[1] - a[1]))) for a, b in upright[:_LISTED]]
    rows += [(f"{len(upright) - _LISTED} more", "", "...")] if upright[_LISTED:] else []
    half = polygon.length // 2
    return [
        "The shoelace formula gives the area within the line through the middles of the loop's "
        "tiles. With x growing to the right and y downwards, each upright side adds its x times "
        "its change in y, and a level side adds nothing.",
        Table([*rows, ("sum", "", case.area)], "<<>", ("from", "to", "adds")),
        f"That line cuts through the loop's own {polygon.length} tiles, so the area is not a count "
        "of tiles. Pick's theorem turns it into one.",
        Equations(
            ("area", f"|{case.area}|", area),
            ("enclosed", "area - length/2 + 1", f"{area} - {half} + 1", polygon.enclosed),
            ("covered", "enclosed + length", f"{polygon.enclosed} + {2 * half}", polygon.covered),
        ),
    ]


def by_ray(case: PolygonCase, row: int | None) -> list[Block]:
    """By default the row is one with corners in it, where the shift matters."""
    if row is None:
        rows = case.lines[1]
        row = rows[(len(rows) - 1) // 2]
    spans = [(a[0], *sorted((a[1], b[1]))) for a, b in case.sides if a[0] == b[0]]
    met = sorted(span for span in spans if span[1] <= row <= span[2])
    crossed = [x for x, _, last in met if row < last]
    table = []
    for x, first, last in met[:_LISTED]:
        count = bisect_left(crossed, x + 1)
        verdict = "crosses" if row < last else "passes below"
        table.append(
            (x, f"{first} to {last}", verdict, count, "inside" if count % 2 else "outside")
        )
    more = f" The first {_LISTED} are below." if met[_LISTED:] else ""
    heads = "x", "from y", "the ray", "crossings", "and is then"
    return [
        "A tile on the loop is covered. For any other, send a ray along its row from the left, a "
        "little below the middle of the tiles, so that it meets no corner. The tile is inside if "
        "the ray has crossed an odd number of sides before it.",
        f"The row y = {row} has tiles of {counted(len(met), 'upright side')}.{more}",
        *([Table(table, "><<><", heads)] if table else []),
    ]


def between(box: Box) -> str:
    return f"from {named(box[0])} to {named(box[1])}"


def by_rectangles(case: PolygonCase, part: int) -> list[Block]:
    (x0, y0), (x1, y1) = box = case.best(part)
    size = f"{abs(x0 - x1) + 1} * {abs(y0 - y1) + 1}"
    answer = Equations(("tiles", "(|x1 - x2| + 1) * (|y1 - y2| + 1)", size, tiles_in(box)))
    if part == 1:
        return [f"The largest rectangle is {between(box)}. Both of its ends count.", answer]
    blocks: list[Block] = [
        "A rectangle fits if none of its tiles is outside. It is not enough that its corners are "
        "covered, or that no side cuts it. Two sides that touch may cut one that fits."
    ]
    if (pairs := case.pairs) and (larger := np.flatnonzero(pairs.tiles > tiles_in(box))).size:
        some = larger[np.argsort(-pairs.tiles[larger], kind="stable")]
        some = some if len(some) <= _LISTED else some[[0, 1, 2, -3, -2, -1]]
        rows = [
            (*map(named, pairs.box(k)), pairs.tiles[k], named(pairs.outside_tile(k))) for k in some
        ]
        which = "" if len(some) == len(larger) else " Here are the largest and the smallest."
        blocks.append(f"{counted(len(larger), 'larger rectangle')} would leave the loop.{which}")
        blocks.append(Table(rows, "<<><", ("from", "to", "tiles", "a tile that is outside")))
    return [*blocks, f"The largest that fits is {between(box)}.", answer]


def pair_with(pairs: Pairs, tiles: int) -> int | None:
    """A rectangle of that size. Of several, the one that most of the usual tests accept."""
    tests = pairs.fit, pairs.are_uncut, pairs.have_covered_corners, pairs.hold_no_corner
    found = np.flatnonzero(pairs.tiles == tiles).tolist()
    return max(found, key=lambda k: [test[k] for test in tests], default=None)


def on_a_number(case: PolygonCase, part: int, number: int, spoilers: bool) -> Iterator[str]:
    """Sentences on whether a wrong answer is the size of a rectangle, and if that one fits."""
    if not (pairs := case.pairs):
        yield f"With over {MOST_PAIRED:,} corners, we tried no mistake and no rectangle on it."
        return
    if (pair := pair_with(pairs, number)) is None:
        yield f"No rectangle between two of the corners has {number} tiles."
        return
    others = int(np.count_nonzero(pairs.tiles == number)) - 1
    also = f", and of {counted(others, 'other')}" if others else ""
    yield f"{number} is the size of the rectangle {between(pairs.box(pair))}{also}."
    if part == 2 and not pairs.fit[pair]:
        though = ""
        if pairs.are_uncut[pair]:
            though = ", though no side cuts into the rectangle"
        elif pairs.have_covered_corners[pair]:
            though = ", though all four of its corners are covered"
        tile = named(pairs.outside_tile(pair))
        lead = "None of them fits. In that one, the" if others else "It does not fit: its"
        yield f"{lead} tile {tile} is outside the loop{though}."
        return
    fits = f"{'That one' if others else 'It'} fits, but so does a larger one"
    lead = fits if part == 2 else "There is a larger one"
    yield f"{lead}, {between(case.best(part))}." if spoilers else f"{lead}."
    if part == 2 and case.is_spanned:
        yield "The larger one spans a gap between sides that touch, where no tile is outside."
