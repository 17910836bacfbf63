"""Add up a proven claim into the series of the vertices by distance. This is trusted.

A core cell stands for all the cells that fold to it. So its vertices, counted by distance, are
divided by 1 - x^p for each ray along which it repeats, where p is that ray's steps.
"""

from __future__ import annotations

from array import array

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.periodic.growth.proof.fan import Core, Fan
from tilewalk.periodic.growth.proof.fold import Fold

_SAFE = 1 << 61  # Counts stay below this, so that no sum of two overflows.


class Tally:
    """`terms` has the periods of each fraction in the sum, and the degree of its numerator."""

    def __init__(self, fan: Fan, fold: Fold, core: Core, meter: Meter) -> None:
        self._meter = meter
        groups: dict[tuple[int, ...], int] = {}
        group_of = array("i")  # By the kind of a cell.
        for cone in fan.cones:
            for bits in range(1 << len(cone)):
                periods = sorted([fan.steps[n] for i, n in enumerate(cone) if bits >> i & 1])
                group_of.append(groups.setdefault(tuple(periods), len(groups)))
        degrees = self._count(fold.kinds, group_of, len(groups), core)
        self._groups = [group for group in groups.values() if degrees[group] >= 0]
        self.terms = [(periods, degrees[n]) for periods, n in groups.items() if degrees[n] >= 0]

    def _count(self, kinds: array[int], group_of: array[int], groups: int, core: Core) -> list[int]:
        """Fill in `_counts`, by group and then by distance, and give each group's farthest."""
        values, patterns, bases = core.values, core.patterns, core.bases
        size, span = core.size, 0  # No pattern has a value as large as the span.
        for at in range(len(values)):
            span = max(span, values[at] + 1)
        self._width = max(core.bases) + span
        self._meter.hold("the count", 8 * groups * self._width + 4 * span * (len(values) // size))
        having = array("i", [0]) * (len(values) // size * span)  # By pattern, and then by value.
        for at in range(len(values)):
            having[at // size * span + values[at]] += 1
        self._counts = array("q", [0]) * (groups * self._width)
        for cell in range(len(bases)):
            row = group_of[kinds[cell]] * self._width + bases[cell]
            for at in range(span):
                self._counts[row + at] += having[patterns[cell] * span + at]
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
