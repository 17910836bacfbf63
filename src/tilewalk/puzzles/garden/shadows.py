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
pass that lists the rocks. The loops write a tile down and then count it or not, because a branch on
that would be a coin toss.
"""

from __future__ import annotations

from array import array

from tilewalk.core.progress import allow_interrupt

BYTES_A_TILE = 14
# The bits of a tile's state. A plot that is lit, or whose delay is found, has none.
_ROCK, _UNFOUND, _UNLISTED = 1, 2, 4
_ABSENT = -(1 << 29)  # The offset of a line that is not in a quarter. Any sum with it is negative.


class Shadows:
    """Requires a framed garden. No rock or shadow touches its edge, so no step leaves the map."""

    def __init__(self, cells: bytes, rows: int, cols: int) -> None:
        self._rows = rows
        self._cols = cols
        self._stride = cols + 1
        # Not bytes, which C assumes may overlap anything. That would slow every loop.
        self._state = array("h", [0]) * len(cells)
        self._dark = array("i", [0]) * (len(cells) + 1)  # Rocks, and then shadows.
        self._ends = array("i", [0]) * (rows + 1)  # How many rocks lie above each row.
        self._list_rocks(cells)
        self._counts = array("q", [0]) * (rows + cols + 40)
        self._waiting = array("i")

    def _list_rocks(self, cells: bytes) -> None:
        tiles = cells
        state = self._state
        dark = self._dark
        end = 0
        for at in range(len(cells)):
            state[at] = tiles[at] == 35  # A rock.
        for row in range(self._rows):
            for at in range(row * self._stride, (row + 1) * self._stride):
                dark[end] = at
                end += state[at]
            self._ends[row + 1] = end

    def sums(self, row: int, col: int, tiled: bool) -> array[int]:
        """H(x) / (1 - x^2) for a start at (row, col), as `engine.series.Term` takes it.

        It uses up the list of rocks, so it can be called only once.
        """
        south, north = _offsets(self._rows, row, 1, tiled), _offsets(self._rows, row, -1, tiled)
        east, west = _offsets(self._cols, col, 1, tiled), _offsets(self._cols, col, -1, tiled)
        for quarter in range(4):
            self._add_plots(north if quarter & 2 else south, west if quarter & 1 else east)
        rocks = self._keep_touching_rocks()
        for quarter in range(4):
            self._down = north if quarter & 2 else south
            self._across = west if quarter & 1 else east
            self._south = -self._stride if quarter & 2 else self._stride
            self._east = -1 if quarter & 1 else 1
            self._delay(rocks, self._cast(rocks))
            allow_interrupt()
        used = len(self._counts)
        while used > 1 and not self._counts[used - 1]:
            used -= 1
        result = array("q", [0]) * (used + 2)
        sums = result
        for at in range(used + 2):
            sums[at] = (self._counts[at] if at < used else 0) + (sums[at - 2] if at > 1 else 0)
        return result

    def _add_plots(self, down: array[int], across: array[int]) -> None:
        """A quarter's plots at their Manhattan distances: all its tiles, less its rocks."""
        top, bottom = _run(down)
        left, right = _run(across)
        for distance in range(top + left, bottom + right + 1):
            ways = min(bottom, distance - left) - max(top, distance - right) + 1
            self._counts[distance] += max(0, ways)
        for row in range(self._rows):
            for n in range(self._ends[row], self._ends[row + 1] if down[row] >= 0 else 0):
                distance = down[row] + across[self._dark[n] - row * self._stride]
                if distance >= 0:
                    self._counts[distance] -= 1

    def _keep_touching_rocks(self) -> int:
        """A shadow begins at two rocks that touch at a corner. Keep the upper one of each pair."""
        end = 0
        for n in range(self._ends[self._rows]):
            at = self._dark[end] = self._dark[n]
            end += self._state[at + self._stride - 1] | self._state[at + self._stride + 1]
        return end

    def _distance(self, at: int) -> int:
        """The Manhattan distance in this quarter, or a negative number if it is not in it."""
        stride = self._stride
        return self._down[at // stride] + self._across[at % stride]

    def _cast(self, rocks: int) -> int:
        """List the quarter's shadows after the rocks, and take them out of the counts."""
        end = rocks
        behind = self._south if self._south > 0 else self._east  # From the upper rock of a pair.
        for n in range(rocks):
            if self._distance(self._dark[n]) >= 0:
                end = self._shade(self._dark[n] + behind, end)
        n = rocks
        while n < end:
            at = self._dark[n]
            self._counts[self._distance(at)] -= 1
            end = self._shade(at + self._east, self._shade(at + self._south, end))
            n += 1
        return end

    def _shade(self, at: int, end: int) -> int:
        dark = (self._state[at - self._south] != 0) & (self._state[at - self._east] != 0)
        shaded = dark & (self._state[at] == 0)
        self._state[at] += shaded * (_UNFOUND | _UNLISTED)
        self._dark[end] = at
        return end + shaded

    def _delay(self, first: int, end: int) -> None:
        """Count the shadows dark[first:end] at their true distances, and light them again.

        The first half of `_waiting` has those that are found, in order of delay. The second lists
        those that a step back would reach, which are found at the next delay if not before.
        """
        done = found = 0
        due = listed = end - first + 1
        if len(self._waiting) < 2 * listed:
            self._waiting = array("i", [0]) * (2 * listed)
        for n in range(first, end):
            at = self._waiting[listed] = self._dark[n]
            listed += (self._state[at + self._south] == 0) | (self._state[at + self._east] == 0)
        delay = 0
        while due < listed:
            delay += 2
            if self._rows + self._cols + delay >= len(self._counts):
                self._counts = array("q", bytes(self._counts) + bytes(8 * len(self._counts)))
            for n in range(due, listed):
                found = self._find(self._waiting[n], found)
            due = listed
            while done < found:
                at = self._waiting[done]
                done += 1
                self._counts[self._distance(at) + delay] += 1
                found = self._find(at + self._east, self._find(at + self._south, found))
                listed = self._list(at - self._east, self._list(at - self._south, listed))
        for n in range(first, end):
            self._state[self._dark[n]] = 0

    def _find(self, at: int, end: int) -> int:
        new = self._state[at] >= _UNFOUND
        self._state[at] &= _ROCK
        self._waiting[end] = at
        return end + new

    def _list(self, at: int, end: int) -> int:
        new = self._state[at] >= _UNLISTED
        self._state[at] &= _ROCK | _UNFOUND
        self._waiting[end] = at
        return end + new


def _offsets(side: int, start: int, way: int, tiled: bool) -> array[int]:
    """How far each line's first copy lies from the start, going one way.

    The start's own line belongs to the way forward.
    """
    offsets = array("i", [0]) * side
    for line in range(side):
        offset = (line - start) * way
        if offset < 0 or (offset == 0 and way < 0):
            offset = offset + side if tiled else _ABSENT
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
