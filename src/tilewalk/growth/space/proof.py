"""Check a claim in every row of its fold. This is trusted.

Numbers on the vertices of a graph are the distances from the start if the start has 0, there is a
lowest number, and every other vertex has 1 more than the least of its neighbours. Going down from
any vertex then ends at the start, so no number is too low. And a number rises by at most 1 along
each step of a shortest walk, so none is too high.

The core is finite, and every ray adds steps, so there is a lowest number.
"""

from __future__ import annotations

from tilewalk.growth.space.cell import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.fold import Fold

_NONE = 1 << 62


def failing_rows(
    cell: Cell, fold: Fold, start: int, numbers: array[int], meter: Meter
) -> list[int]:
    """The claim is proved if there are none. Vertex a of core cell n has numbers[n * size + a].

    Only the origin folds to the origin, because thresholds are above 0. So row 0 is its only row.
    """
    size, width, rows = cell.size, 2 * fold.slots, fold.rows
    first, ends, slots = cell.first, cell.ends, cell.slots
    require(len(numbers) == size * fold.cells, "the core has too few numbers, or too many")
    require(numbers[start] == 0, "the start is not at 0")
    failing = []
    for row in range(fold.count):
        if row & 0x3FFF == 0:
            meter.report("proving", row, fold.count)
        own = rows[row * width] * size
        for a in range(size):
            least = _NONE
            for edge in range(first[a], first[a + 1]):
                at = row * width + 2 * slots[edge]
                number = numbers[rows[at] * size + ends[edge]]
                least = min(least, number + rows[at + 1])
            if numbers[own + a] != least + 1 and (row or a != start):
                failing.append(row)
                break
    return failing
