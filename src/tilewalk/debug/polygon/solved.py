"""A polygon with the facts that its explanation, mistakes and pictures are made from."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.progress import Meter
from tilewalk.debug.regions import Mask
from tilewalk.puzzles.polygon.polygon import XY, Polygon

Box = tuple[XY, XY]  # Two opposite corners.
MOST_PAIRED = 2000  # Corners. Every pair of them is held in memory.


def sides_of(corners: Sequence[XY]) -> list[Box]:
    return [*pairwise((*corners, corners[0]))]


def signed_area(corners: Sequence[XY]) -> int:
    """The shoelace sum. It is positive for a loop that runs clockwise."""
    return sum(x * (y1 - y0) for (x, y0), (_, y1) in sides_of(corners))


def tiles_in(box: Box) -> int:
    (x0, y0), (x1, y1) = box
    return (abs(x0 - x1) + 1) * (abs(y0 - y1) + 1)


def painted(xs: NDArray[Any], ys: NDArray[Any]) -> tuple[Mask, Mask]:
    """The tiles on a loop with small coordinates from 0, and those that it covers, by (y, x)."""
    level, upright = np.zeros((2, ys.max() + 2, xs.max() + 2), np.int32)
    next_xs, next_ys = np.roll(xs, -1), np.roll(ys, -1)
    for change, end in ((1, np.minimum), (-1, np.maximum)):
        np.add.at(level, (ys, end(xs, next_xs)), change)
        np.add.at(upright, (end(ys, next_ys), xs), change)
    crossings = upright.cumsum(0, np.int32)[:-1, :-1]
    on_loop = (crossings > 0) | (level.cumsum(1, np.int32)[:-1, :-1] > 0)
    on_loop[ys, xs] = True
    return on_loop, on_loop | (crossings.cumsum(1, np.int32) % 2 == 1)


class PolygonCase:
    def __init__(self, polygon: Polygon, meter: Meter | None = None) -> None:
        self.polygon, self.corners, self._meter = polygon, polygon.corners, meter or Meter()
        self.has_boxes = polygon.kind == "corners"  # Whether its answers are rectangles.
        self._best: dict[int, Box] = {}

    @cached_property
    def sides(self) -> list[Box]:
        return sides_of(self.corners)

    @cached_property
    def lines(self) -> tuple[list[int], list[int]]:
        """The different values of x, and of y, in order."""
        return sorted({x for x, _ in self.corners}), sorted({y for _, y in self.corners})

    @property
    def extent(self) -> XY:
        xs, ys = self.lines
        return xs[-1] - xs[0], ys[-1] - ys[0]

    @cached_property
    def area(self) -> int:
        return signed_area(self.corners)

    @cached_property
    def mid_side(self) -> XY | None:
        """A corner at which the loop does not turn."""
        turns = pairwise((self.sides[-1], *self.sides))
        return next((at for (a, at), (_, b) in turns if a[0] == b[0] or a[1] == b[1]), None)

    @cached_property
    def touching(self) -> Box | None:
        """Two tiles that share an edge, and lie on two parallel sides.

        A real list of corners may have a step of one tile, so there its two ends do not count.
        """
        steps = self.sides if self.has_boxes else ()
        joined = {frozenset(side) for side in steps if tiles_in(side) == 2}
        for way in (1, -1):  # Upright sides, and then level ones, with x and y swapped.
            sides = [(a[::way], b[::way]) for a, b in self.sides]
            spans = [(a[0], min(a[1], b[1]), max(a[1], b[1])) for a, b in sides if a[0] == b[0]]
            lines = {x for x, _, _ in spans}
            pairs = [
                (x - shift, first, last, shift)
                for x, first, last in spans
                for shift in (0, 1)
                if x + 1 - 2 * shift in lines
            ]
            reached: dict[tuple[int, int], int] = {}  # On each line, for each of the two.
            for x, first, last, shift in sorted(pairs):
                for y in range(
                    first, min(last, first + 1, reached.get((x, 1 - shift), first - 1)) + 1
                ):
                    one, other = ((at, y) if way > 0 else (y, at) for at in (x, x + 1))
                    if frozenset((one, other)) not in joined:
                        return one, other
                reached[x, shift] = last
        return None

    def best(self, part: int) -> Box:
        if part not in self._best:
            report = self._meter.report
            self._best[part] = self.polygon.rectangle_corners(inside=part == 2, progress=report)
        return self._best[part]

    @cached_property
    def pairs(self) -> "Pairs | None":
        return Pairs(self.corners) if len(self.corners) <= MOST_PAIRED else None

    @property
    def is_spanned(self) -> bool:
        """Whether part 2's rectangle is known to span the gap between two sides that touch."""
        pairs = self.pairs
        return pairs is not None and pairs.most(pairs.lie_within) < tiles_in(self.best(2))


class Pairs:
    """Every rectangle between two corners, and what each of the usual tests makes of it.

    The tests read summed-area tables of a compressed grid. Its even lines are the corners' own rows
    and columns, and its odd ones the gaps between those. A gap between adjacent lines has no tiles.
    """

    def __init__(self, corners: Sequence[XY]) -> None:
        self._corners = corners
        self._one, self._other = one, other = np.triu_indices(len(corners), 1)
        is_narrow = max(abs(n) for corner in corners for n in corner) < 2**30
        xs, ys = np.array(corners, np.int64 if is_narrow else object).T
        self.dx, self.dy = xs[one] - xs[other], ys[one] - ys[other]
        self.tiles = (abs(self.dx) + 1) * (abs(self.dy) + 1)
        (self._xs, cols), (self._ys, rows) = (np.unique(n, return_inverse=True) for n in (xs, ys))
        self._on_loop, covered = painted(2 * cols, 2 * rows)
        self._outside = ~covered
        self._left, self._right = np.sort([2 * cols[one], 2 * cols[other]], axis=0)
        self._top, self._bottom = np.sort([2 * rows[one], 2 * rows[other]], axis=0)
        self._are_corners = np.zeros_like(covered)
        self._are_corners[2 * rows, 2 * cols] = True
        self._outside_tiles = self._outside.copy()
        self._outside_tiles[1::2][np.diff(self._ys) == 1] = False
        self._outside_tiles[:, 1::2][:, np.diff(self._xs) == 1] = False

    def _count(self, mask: Mask, inset: int = 0) -> NDArray[np.int32]:
        """The true cells of each rectangle. An `inset` of 1 leaves out its border."""
        sums = np.zeros([side + 1 for side in mask.shape], np.int32)
        sums[1:, 1:] = mask.cumsum(0, np.int32).cumsum(1, np.int32)
        top, left = self._top + inset, self._left + inset
        low, right = (
            np.maximum(top, self._bottom + 1 - inset),
            np.maximum(left, self._right + 1 - inset),
        )
        counts: NDArray[np.int32] = sums[low, right] - sums[top, right]
        counts -= sums[low, left] - sums[top, left]
        return counts

    @cached_property
    def fit(self) -> Mask:
        return ~self._count(self._outside_tiles).astype(bool)

    @cached_property
    def lie_within(self) -> Mask:
        """As shapes in the plane, where there is a sliver between sides that touch."""
        return ~self._count(self._outside).astype(bool)

    @cached_property
    def are_uncut(self) -> Mask:
        return ~self._count(self._on_loop, 1).astype(bool)

    @cached_property
    def hold_no_corner(self) -> Mask:
        return ~self._count(self._are_corners, 1).astype(bool)

    @cached_property
    def have_covered_corners(self) -> Mask:
        rows, cols = (self._top, self._bottom), (self._left, self._right)
        covered: Mask = ~np.any([self._outside[r, c] for r in rows for c in cols], axis=0)
        return covered

    @cached_property
    def have_covered_borders(self) -> Mask:
        return np.equal(self._count(self._outside_tiles), self._count(self._outside_tiles, 1))

    @cached_property
    def fit_without_gaps(self) -> Mask:
        outside = self._outside.copy()
        outside[1::2] = outside[:, 1::2] = False
        return ~self._count(outside).astype(bool)

    def most(self, accepted: Mask) -> int:
        return int(self.tiles[accepted].max(initial=0))

    def box(self, pair: int) -> Box:
        return self._corners[self._one[pair]], self._corners[self._other[pair]]

    def outside_cells(self, pair: int) -> NDArray[np.intp]:
        """The (row, column) of each of the grid's cells in a rectangle that has an outside tile."""
        top, left = self._top[pair], self._left[pair]
        cells = self._outside_tiles[top : self._bottom[pair] + 1, left : self._right[pair] + 1]
        found: NDArray[np.intp] = np.argwhere(cells) + (top, left)
        return found

    def outside_tile(self, pair: int) -> XY:
        """One in a rectangle that does not fit."""
        row, col = self.outside_cells(pair)[0].tolist()
        return int(self._xs[col // 2]) + col % 2, int(self._ys[row // 2]) + row % 2
