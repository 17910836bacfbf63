"""The largest rectangle of tiles that has two of a polygon's corners as opposite corners."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tilewalk.puzzles.polygon.outline import Outline

_FAR = 2**62
_BETWEEN_REPORTS = 64  # Corners.


def largest(outline: Outline, inside: bool, report: Callable[[int], object]) -> tuple[int, ...]:
    """Its tiles, and the indexes of its two corners. Requires a simple polygon.

    `report` is called now and then with the number of corners that are done.
    """
    narrow_zero, wide_zero = 0, 0
    if outline.is_narrow(1):
        if inside:
            return _inside(outline, outline.x, outline.y, narrow_zero, report)
        return _anywhere(outline, outline.x, outline.y, narrow_zero, report)
    xs, ys = outline.exact()
    if inside:
        return _inside(outline, xs, ys, wide_zero, report)
    return _anywhere(outline, xs, ys, wide_zero, report)


def _anywhere(
    outline: Outline, xs: Sequence[int], ys: Sequence[int], zero: int, report: Callable[..., object]
) -> tuple[int, int, int]:
    """It joins two opposite staircases of maximal points, as any other corner can be moved out."""
    x, order, count = outline.x, outline.order, outline.count
    lower = array("i", [0]) * count
    best, one, other = zero, 0, 0
    for sign in range(-1, 2, 2):
        steps = 0
        for k in range(count - 1, -1, -1):
            if not steps or sign * x[order[k]] > sign * x[lower[steps - 1]]:
                lower[steps] = order[k]
                steps += 1
        edge = _FAR
        for k in range(count):
            top = order[k]
            if k % _BETWEEN_REPORTS == _BETWEEN_REPORTS - 1:
                report(k)
            if sign * x[top] < edge:
                edge = sign * x[top]
                for step in range(steps):
                    low = lower[step]
                    tiles = (abs(xs[top] - xs[low]) + 1) * (abs(ys[top] - ys[low]) + 1)
                    if tiles > best:
                        best, one, other = tiles, top, low
    return best, one, other


def _inside(
    outline: Outline, xs: Sequence[int], ys: Sequence[int], zero: int, report: Callable[..., object]
) -> tuple[int, int, int]:
    """A sweep down the rows, in O(n^2) time and O(n) space.

    A corner is *alive* while every tile below it has been covered. `left` and `right` bound the
    columns that have been covered beside it all the way, so a later corner between those makes a
    rectangle that fits. The rows between two rows of corners are all alike, and are one step.
    """
    x, y, order, count = outline.x, outline.y, outline.order, outline.count
    alive = array("i", [0]) * count  # By x.
    left, right = array("q", [-_FAR]) * count, array("q", [_FAR]) * count
    # The x of each upright side just above this row, and just below it, in order.
    above, below = array("q", [0]) * count, array("q", [0]) * count
    runs = array("q", [0]) * (2 * count)
    best, one, other = zero, 0, 0
    living = walls = end = 0
    while end < count:
        start, row, walls_above = end, y[order[end]], walls
        for k in range(walls):
            above[k] = below[k]
        while end < count and y[order[end]] == row:
            here = order[end]
            before, after = here - 1 if here else count - 1, here + 1 if here + 1 < count else 0
            if (y[before] == row) != (y[after] == row):
                walls = _toggle(below, walls, x[here])
            k = living
            while k and x[alive[k - 1]] > x[here]:
                alive[k] = alive[k - 1]
                k -= 1
            alive[k] = here
            living += 1
            end += 1
        ends = _cover(above, walls_above, below, walls, runs)
        living = _narrow(alive, living, x, left, right, runs, ends)
        for at in range(start, end):
            here = order[at]
            column = x[here]
            if at % _BETWEEN_REPORTS == _BETWEEN_REPORTS - 1:
                report(at)
            for k in range(living):
                top = alive[k]
                if left[top] <= column <= right[top]:
                    tiles = (abs(xs[here] - xs[top]) + 1) * (ys[here] - ys[top] + 1)
                    if tiles > best:
                        best, one, other = tiles, top, here
        if end < count and y[order[end]] > row + 1:
            ends = _cover(below, walls, below, 0, runs)
            living = _narrow(alive, living, x, left, right, runs, ends)
    return best, one, other


def _toggle(values: array[int], count: int, value: int) -> int:
    """Take a value out of a sorted list, or else put it in. Returns the new count."""
    at = count
    while at and values[at - 1] > value:
        at -= 1
    if at and values[at - 1] == value:
        for k in range(at, count):
            values[k - 1] = values[k]
        return count - 1
    for k in range(count, at, -1):
        values[k] = values[k - 1]
    values[at] = value
    return count + 1


def _cover(one: array[int], ones: int, other: array[int], others: int, runs: array[int]) -> int:
    """The union of two sorted lists of intervals, as the ends of its `runs`. Returns their count.

    Intervals with no tile between them are one run. That is how a rectangle spans touching sides.
    """
    i = j = ends = 0
    while i < ones or j < others:
        if j == others or (i < ones and one[i] <= other[j]):
            first, last = one[i], one[i + 1]
            i += 2
        else:
            first, last = other[j], other[j + 1]
            j += 2
        if ends and first <= runs[ends - 1] + 1:
            runs[ends - 1] = max(runs[ends - 1], last)
        else:
            runs[ends], runs[ends + 1] = first, last
            ends += 2
    return ends


def _narrow(
    alive: array[int],
    living: int,
    x: array[int],
    left: array[int],
    right: array[int],
    runs: array[int],
    ends: int,
) -> int:
    """Cut each corner's columns down to the run below it, or drop it. Returns how many are left."""
    kept = k = 0
    for run in range(0, ends, 2):
        first, last = runs[run], runs[run + 1]
        while k < living and x[alive[k]] <= last:
            corner = alive[k]
            k += 1
            if x[corner] >= first:
                left[corner], right[corner] = max(left[corner], first), min(right[corner], last)
                alive[kept] = corner
                kept += 1
    return kept
