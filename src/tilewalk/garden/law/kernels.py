"""The growth law's small inner loops.

No sum can wrap: it counts distinct plots of the core, whose patches (fewer than 2**35, since they
are all held in memory) have fewer than 2**27 plots each.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array


def manhattan(
    values: array[int], plots: array[int], stride: int, row: int, col: int, shift: bool
) -> int:
    """Write each plot's distance from (row, col), less a base: with `shift`, the least of them."""
    least = 2**31 - 1 if shift else 0
    for i in range(len(values)):
        values[i] = abs(plots[i] // stride - row) + abs(plots[i] % stride - col)
        least = min(least, values[i])
    for i in range(len(values)):
        values[i] -= least
    return least


def add_at(totals: array[int], first: int, counts: memoryview) -> None:
    """Add `counts` to `totals` from index `first` on. Requires that they fit."""
    for i in range(len(counts)):
        totals[first + i] += counts[i]


def accumulate_by_parity(totals: array[int]) -> None:
    for i in range(2, len(totals)):
        totals[i] += totals[i - 2]
