"""Every distance in a *framed* garden, one whose border and lanes through the start are clear.

Tiled, those clear lines cut the plane into rectangles, and pass through the start. So each plot on
them is at its Manhattan distance. Take a rectangle south-east of the start:

        + . . . . . .       Every way in crosses its rim, whose distances are known, so the rest
        . . . # # . .       follow from the rocks inside it alone. A plot is *lit* if its north or
        . . # 2 2 . .       west neighbour is. It is then at its Manhattan distance too. The others
        . . . . . # .       lie in *shadow*. A step south or east keeps up with Manhattan distance,
        . . . . # 2 .       and a step north or west falls 2 behind it. So a search of the shadows
        . . . . . . .       alone gives each plot's *delay*, or finds it sealed off.

A plot's delay is the same in every copy that lies in one quarter of the plane, since the rectangle
round it is. Its copies there lie at d + rows*i + cols*j for all i, j >= 0. So the whole series is

    H(x) / ((1 - x^rows) * (1 - x^cols))

where H has a term x^d for each plot and quarter. The bounded garden is the start's copy alone, in
which each plot lies in just one quarter. The work is linear in the rocks and shadows, after one
pass that lists the rocks.
"""

from __future__ import annotations

from array import array

from tilewalk.core.progress import allow_interrupt

BYTES_A_TILE = 14
_LIT, _SHADOW, _LATER, _FOUND = 0, 2, 4, 6  # A rock is 1.


class Shadows:
    """Requires a framed garden. No rock or shadow touches its edge, so no step leaves the map."""

    def __init__(self, cells: bytes, rows: int, cols: int) -> None:
        self._rows = rows
        self._cols = cols
        self._stride = cols + 1
        self._state = bytearray(len(cells))
        self._dark = array("i", [0]) * (len(cells) + 1)  # Rocks, and then shadows.
        self._rocks = self._list_rocks(cells)
        self._counts = array("q", [0]) * (rows + cols + 40)
        self._waiting = array("i")
        self._used = 0

    def _list_rocks(self, cells: bytes) -> int:
        tiles = cells
        state = self._state
        dark = self._dark
        end = 0
        for at in range(len(cells)):
            state[at] = tiles[at] == 35  # A rock.
        for at in range(len(cells)):
            dark[end] = at
            end += state[at]
        return end

    def sums(self, row: int, col: int, tiled: bool) -> array[int]:
        """H(x) / (1 - x^2) for a start at (row, col), as `growth.series.Term` takes it."""
        for south in (1, -1):
            for east in (1, -1):
                down = _offsets(self._rows, row, south, tiled)
                across = _offsets(self._cols, col, east, tiled)
                self._add_all(down, across)
                self._correct(down, across, south * self._stride, east)
        while self._used > 1 and not self._counts[self._used - 1]:
            self._used -= 1
        result = array("q", [0]) * (self._used + 2)
        sums = result
        for at in range(self._used + 2):
            sums[at] = (self._counts[at] if at < self._used else 0) + (
                sums[at - 2] if at > 1 else 0
            )
        return result

    def _add_all(self, down: array[int], across: array[int]) -> None:
        """Every tile at its Manhattan distance. Each axis's offsets are a run of integers."""
        top, bottom = _run(down)
        left, right = _run(across)
        for distance in range(top + left, bottom + right + 1):
            ways = min(bottom, distance - left) - max(top, distance - right) + 1
            self._count(distance, max(0, ways))

    def _correct(self, down: array[int], across: array[int], south: int, east: int) -> None:
        """Take out the rocks and shadows, and put back the shadows at their true distances."""
        shadows = self._cast(down, across, south, east) - self._rocks
        if len(self._waiting) < 2 * shadows + 2:
            self._waiting = array("i", [0]) * (4 * shadows + 2)
        state = self._state
        waiting = self._waiting  # This delay's as a stack, and from `shadows` on the next's.
        later = shadows
        for n in range(self._rocks, self._rocks + shadows):
            at = self._dark[n]
            if state[at + south] == _LIT or state[at + east] == _LIT:
                state[at] = _LATER
                waiting[later] = at
                later += 1
        delay = 0
        while later > shadows:
            delay += 2
            now = 0
            for n in range(shadows, later):
                now = self._find(waiting[n], now)
            later = shadows
            while now:
                now -= 1
                at = waiting[now]
                row = at // self._stride
                self._count(down[row] + across[at - row * self._stride] + delay, 1)
                now = self._find(at + east, self._find(at + south, now))
                later = self._defer(at - east, self._defer(at - south, later))
        for n in range(self._rocks, self._rocks + shadows):
            state[self._dark[n]] = _LIT
        allow_interrupt()

    def _cast(self, down: array[int], across: array[int], south: int, east: int) -> int:
        """List the shadows after the rocks, and take both out of the counts. Gives the end."""
        state = self._state
        dark = self._dark
        counts = self._counts
        stride = self._stride
        end = self._rocks
        n = 0
        row = 0
        while n < end:
            at = dark[n]
            n += 1
            if not 0 <= at - row * stride < stride:
                row = at // stride
            if down[row] >= 0 and across[at - row * stride] >= 0:
                counts[down[row] + across[at - row * stride]] -= 1
                # Two dark tiles that touch at a corner shade the plot behind both. Two rocks need
                # only one look, but a shadow may be the later of either pair.
                shaded = (state[at + south - east] != 0) & (state[at + south] == 0)
                state[at + south] += shaded * _SHADOW  # A branch here would be a coin toss.
                dark[end] = at + south
                end += shaded
                if n > self._rocks and state[at + east - south] and not state[at + east]:
                    state[at + east] = _SHADOW
                    dark[end] = at + east
                    end += 1
        return end

    def _find(self, at: int, end: int) -> int:
        if self._state[at] != _SHADOW and self._state[at] != _LATER:
            return end
        self._state[at] = _FOUND
        self._waiting[end] = at
        return end + 1

    def _defer(self, at: int, end: int) -> int:
        if self._state[at] != _SHADOW:
            return end
        self._state[at] = _LATER
        self._waiting[end] = at
        return end + 1

    def _count(self, distance: int, plots: int) -> None:
        if distance >= len(self._counts):
            self._counts = array("q", bytes(self._counts) + bytes(8 * distance))
        self._counts[distance] += plots
        self._used = max(self._used, distance + 1)


def _offsets(side: int, start: int, way: int, tiled: bool) -> array[int]:
    """How far each line's first copy lies from the start, going one way; -1 if it has none there.

    The start's own line belongs to the way forward.
    """
    offsets = array("i", [0]) * side
    for line in range(side):
        offset = (line - start) * way
        if offset < 0 or (offset == 0 and way < 0):
            offset = offset + side if tiled else -1
        offsets[line] = offset
    return offsets


def _run(offsets: array[int]) -> tuple[int, int]:
    """The least and the greatest. With none, the first is the greater."""
    least = len(offsets) + 1
    most = -1
    for line in range(len(offsets)):
        if offsets[line] >= 0:
            least = min(least, offsets[line])
            most = max(most, offsets[line])
    return least, most
