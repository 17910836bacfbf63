"""The first terms of a coordination sequence, by a search that needs no law."""

from __future__ import annotations

from tilewalk.growth.space.vectors import dot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.nets.part import Part

_BYTES_A_VERTEX = 100


class Searcher:
    """A plain search to some depth. A vertex and its cell are packed into one integer."""

    def __init__(self, part: Part, depth: int) -> None:
        longest = max([abs(x) for own in part.steps for _, h in own for x in h], default=0)
        powers = [part.size * (2 * depth * longest + 1) ** k for k in range(part.dimension)]
        self._moves = [[b - a + dot(powers, h) for b, h in own] for a, own in enumerate(part.steps)]
        self._depth, self._degree = depth, max(map(len, self._moves))

    def terms(self, start: int, meter: Meter) -> Iterator[int]:
        """The vertices at each distance, from 0 to the depth."""
        moves, size, before, front = self._moves, len(self._moves), set[int](), {start}
        yield 1
        for distance in range(self._depth):
            if len(front) > 1000:
                meter.hold("the first terms", _BYTES_A_VERTEX * self._degree * len(front))
                meter.report("searching", distance, self._depth)
            ahead = {at + move for at in front for move in moves[at % size]}
            before, front = front, ahead - front - before
            yield len(front)
