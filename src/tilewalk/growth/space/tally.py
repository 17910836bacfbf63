"""Add up a proven claim into the series of the vertices by distance. This is trusted.

A core cell stands for all the cells that fold to it. So its vertices, counted by distance, are
divided by 1 - x^p for each ray along which it repeats, where p is that ray's steps.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.fan import Fan
    from tilewalk.growth.space.fold import Fold

_SAFE = 1 << 61  # Counts stay below this, so that no sum of two overflows.


class Tally:
    """`terms` has the periods of each fraction in the sum, and the degree of its numerator."""

    def __init__(self, fan: Fan, fold: Fold, numbers: array[int], meter: Meter) -> None:
        self._meter = meter
        groups: dict[tuple[int, ...], int] = {}
        group_of = array("i")  # By the kind of a cell.
        for cone in fan.cones:
            for bits in range(1 << len(cone)):
                periods = sorted([fan.steps[n] for i, n in enumerate(cone) if bits >> i & 1])
                group_of.append(groups.setdefault(tuple(periods), len(groups)))
        degrees = self._count(fold.kinds, fold.cells, group_of, len(groups), numbers)
        self._groups = [group for group in groups.values() if degrees[group] >= 0]
        self.terms = [(periods, degrees[n]) for periods, n in groups.items() if degrees[n] >= 0]

    def _count(
        self, kinds: array[int], cells: int, group_of: array[int], groups: int, numbers: array[int]
    ) -> list[int]:
        """Fill in `_counts`, by group and then by distance, and give each group's farthest."""
        size, farthest = len(numbers) // cells, 0
        for at in range(len(numbers)):
            farthest = max(farthest, numbers[at])
        self._width = farthest + 1
        self._meter.hold("the count", 8 * groups * self._width)
        self._counts = array("q", [0]) * (groups * self._width)
        for cell in range(cells):
            row = group_of[kinds[cell]] * self._width
            for at in range(cell * size, (cell + 1) * size):
                self._counts[row + numbers[at]] += 1
        degrees = []
        for row in range(0, groups * self._width, self._width):
            at = self._width - 1
            while at >= 0 and not self._counts[row + at]:
                at -= 1
            degrees.append(at)
        return degrees

    def first_terms(self, length: int) -> list[int]:
        result = array("q", [0]) * length
        total = result
        part = array("q", [0]) * length
        for group, (periods, _) in zip(self._groups, self.terms, strict=True):
            self._meter.expect("the count", 0)
            for n in range(length):
                part[n] = self._counts[group * self._width + n] if n < self._width else 0
            seen = 0  # Every count so far, joined bit by bit.
            for period in periods:
                for n in range(period, length):
                    part[n] = min(_SAFE, part[n] + part[n - period])
            for n in range(length):
                total[n] += part[n]
                seen |= total[n]
            if seen >= _SAFE:
                raise LimitError("this formula would have too many terms, and too large")
        return result.tolist()
