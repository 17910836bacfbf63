"""A ring of corners in flat arrays: whether it is a simple polygon, and its length and area.

Side k runs from corner k to the next. Geometry needs only the order of the coordinates, and which
are adjacent, so any that pass 64 bits are compressed for it. Sizes come from the true ones: each
function that takes a `zero` is compiled twice, for machine integers and for Python's.
"""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_ROOM = 2.0**62


def compressed(values: Sequence[int]) -> array[int]:
    """Coordinate compression that keeps a line of tiles wherever there was one between two values.

    >>> compressed([10**30, -5, -4, 7]).tolist()
    [5, 0, 1, 3]
    """
    small, last, at = {}, min(values), -1
    for value in sorted(set(values)):
        at += 1 if value - last <= 1 else 2
        small[value], last = at, value
    return array("q", map(small.__getitem__, values))


class Outline:
    def __init__(self, xs: Sequence[int], ys: Sequence[int]) -> None:
        """Arrays are taken over, and must be within 2**61. Lists may have any integers.

        A corner that the next one repeats is dropped. `entry` has each one's index as it was given.
        """
        self.is_compressed = isinstance(xs, list)
        self._keep(xs, ys)

    def _keep(self, xs: Any, ys: Any) -> None:
        x = self.x = compressed(xs) if self.is_compressed else xs
        y = self.y = compressed(ys) if self.is_compressed else ys
        given = len(xs)
        entry = self.entry = array("i", [0]) * given
        count = reach = 0
        for at in range(given):
            if count and x[at] == x[count - 1] and y[at] == y[count - 1]:
                count -= 1
            x[count], y[count], entry[count] = x[at], y[at], at
            reach |= abs(x[at]) | abs(y[at])
            count += 1
        if count > 1 and x[0] == x[count - 1] and y[0] == y[count - 1]:
            count -= 1
        self.count, self._reach = count, 2.0 * reach + 1
        self._exact = None
        if self.is_compressed:
            self._exact = [xs[entry[k]] for k in range(count)], [ys[entry[k]] for k in range(count)]

    def exact(self) -> tuple[list[int], list[int]]:
        """Every true x, and every true y."""
        if self._exact is None:
            self._exact = (
                [self.x[k] for k in range(self.count)],
                [self.y[k] for k in range(self.count)],
            )
        return self._exact

    def is_narrow(self, terms: int) -> bool:
        """Whether a sum of so many areas surely fits in 64 bits."""
        return not self.is_compressed and terms * self._reach * self._reach < _ROOM

    def measure(self) -> tuple[int, int]:
        """The length, and the area by the shoelace formula, which is positive if clockwise."""
        narrow_zero, wide_zero = 0, 0
        if self.is_narrow(self.count):
            return _measure(self.x, self.y, self.count, narrow_zero)
        xs, ys = self.exact()
        return _measure(xs, ys, self.count, wide_zero)

    def slanted(self) -> int:
        """The first side that is neither level nor upright, or -1."""
        x, y = self.x, self.y
        for side in range(self.count):
            end = side + 1 if side + 1 < self.count else 0
            if (x[side] != x[end]) & (y[side] != y[end]):
                return side
        return -1

    def meeting(self) -> tuple[int, int] | None:
        """Two sides that share a tile where they should not, if any. Requires that none is slanted.

        This is the sweep of Shamos and Hoey (1976), in O(n log n). It visits the corners in reading
        order, which it leaves in `order`. A Fenwick tree counts the upright sides that are open.
        """
        x, y, count = self.x, self.y, self.count
        order, column = array("i", [0]) * count, array("i", [0]) * count
        for k in range(count):
            order[k] = k
            before, after = k - 1 if k else count - 1, k + 1 if k + 1 < count else 0
            if x[before] == x[after] or y[before] == y[after]:
                if (x[before] > x[k]) == (x[after] > x[k]) and (y[before] > y[k]) == (
                    y[after] > y[k]
                ):
                    return before, k  # It turns straight back.
        order = _sorted(order, x)
        columns = 0
        for k in range(count):
            columns += k == 0 or x[order[k]] != x[order[k - 1]]
            column[order[k]] = columns
        order = self.order = _sorted(order, y)
        upright, tree = array("i", [-1]) * (columns + 1), array("i", [0]) * (columns + 1)
        for k in range(count):
            here = order[k]
            before, after = here - 1 if here else count - 1, here + 1 if here + 1 < count else 0
            at, following = column[here], order[k + 1] if k + 1 < count else -1
            if following >= 0 and x[following] == x[here] and y[following] == y[here]:
                return here, following
            ups = (y[before] < y[here]) + (y[after] < y[here])
            downs = (y[before] > y[here]) + (y[after] > y[here])
            if not ups and upright[at] >= 0:
                return upright[at], here
            if x[before] > x[here] or x[after] > x[here]:
                side, end = (here, after) if x[after] > x[here] else (before, before)
                if following != end:
                    return side, following
                if _open_between(tree, at, column[end]):
                    at += 1
                    while upright[at] < 0:
                        at += 1
                    return side, upright[at]
            upright[at] = (here if y[after] > y[here] else before) if downs else -1
            while at <= columns:
                tree[at] += downs - ups
                at += at & -at
        return None


def _open_between(tree: array[int], left: int, right: int) -> int:
    """The sum of a Fenwick tree's columns that lie strictly between these two."""
    total = 0
    right -= 1
    while right > left:
        total += tree[right]
        right &= right - 1
    while left > right:
        total -= tree[left]
        left &= left - 1
    return total


def _sorted(order: array[int], keys: array[int]) -> array[int]:
    """A stable radix sort of indexes by their keys, a byte at a time. It overwrites `order`."""
    count = len(order)
    least = most = keys[0]
    for k in range(count):
        least, most = min(least, keys[k]), max(most, keys[k])
    other, starts = array("i", [0]) * count, array("i", [0]) * 257
    shift = 0
    while shift < 64 and (most - least) >> shift:
        for digit in range(257):
            starts[digit] = 0
        for k in range(count):
            starts[((keys[k] - least) >> shift & 255) + 1] += 1
        for digit in range(256):
            starts[digit + 1] += starts[digit]
        for k in range(count):
            digit = (keys[order[k]] - least) >> shift & 255
            other[starts[digit]] = order[k]
            starts[digit] += 1
        order, other = other, order
        shift += 8
    return order


def _measure(xs: Sequence[int], ys: Sequence[int], count: int, zero: int) -> tuple[int, int]:
    length = area = zero
    for k in range(count):
        before = k - 1 if k else count - 1
        length += abs(xs[k] - xs[before]) + abs(ys[k] - ys[before])
        area += xs[k] * (ys[k] - ys[before])
    return length, area
