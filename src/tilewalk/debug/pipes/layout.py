"""A maze taken apart, so that its loop, its junk and its start can each be changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.debug.families import Size
from tilewalk.debug.pipes.solved import GROUND, MazeCase
from tilewalk.debug.regions import Codes, Mask, outline
from tilewalk.puzzles.maps.arrays import as_text
from tilewalk.puzzles.maps.grids import Maze, Point
from tilewalk.puzzles.pipes.kernels import OPENINGS, opposite
from tilewalk.puzzles.pipes.loop import neighbours

Margins = tuple[tuple[int, int], tuple[int, int]]  # Above and below; left and right.
MARGINS: dict[str, Margins] = {
    "top": ((1, 0), (0, 0)),
    "right": ((0, 0), (0, 1)),
    "bottom": ((0, 1), (0, 0)),
    "left": ((0, 0), (1, 0)),
}
# Where on a loop S can be: its pipe, and whether the square to its south-east is inside.
StartKind = tuple[str, bool]
OUTWARD: list[StartKind] = [
    *(("F", True), ("|", True), ("-", True), ("J", False)),
    *(("7", False), ("L", False), ("|", False), ("-", False)),
]
INWARD: list[StartKind] = [("F", False), ("J", True), ("7", True), ("L", True)]


@dataclass(frozen=True)
class Layout:
    """The region that the loop outlines, as in `debug.regions`, the junk, and where S is."""

    region: Mask
    junk: Codes
    start: Point

    def padded(self, margins: Margins) -> "Layout":
        start = self.start[0] + margins[0][0], self.start[1] + margins[1][0]
        junk = np.pad(self.junk, margins, constant_values=GROUND)
        return Layout(np.pad(self.region, margins), junk, start)

    def stretched(self, rows: Sequence[int], cols: Sequence[int]) -> "Layout":
        """Each of these lines of squares is doubled, which puts a line of tiles through it."""
        region, junk, start = self.region, self.junk, [*self.start]
        for axis, lines in enumerate((rows, cols)):
            at = np.array(lines, np.intp)
            region = np.insert(region, at, region.take(at, axis), axis)
            junk = np.insert(junk, at + 1, GROUND, axis)
            start[axis] += sum(line < start[axis] for line in lines)
        return Layout(region, junk, (start[0], start[1]))

    def squared(self) -> "Layout":
        """The loop is stretched, so it touches the same edges as before."""
        rows, cols = self.junk.shape
        return self.stretched([0] * (cols - rows), [0] * (rows - cols))

    def cropped(self, size: Size) -> "Layout | None":
        """Cut down to this size, if there is that much room round the loop."""
        kept = []
        for axis, side in enumerate(size):
            used = np.flatnonzero(self.region.any(axis=1 - axis))
            spare = self.junk.shape[axis] - side
            if used[-1] - used[0] + 2 > side:
                return None
            first = spare if used[0] > spare else max(0, min(spare, used[-1] + 3 - side, used[0]))
            kept.append(range(first, first + side))
        rows, cols = kept
        region = self.region[rows.start : rows.stop - 1, cols.start : cols.stop - 1]
        junk = self.junk[rows.start : rows.stop, cols.start : cols.stop]
        return Layout(region, junk, (self.start[0] - rows.start, self.start[1] - cols.start))

    def without(self, cleared: Mask) -> "Layout":
        return replace(self, junk=np.where(cleared, GROUND, self.junk))

    def start_kinds(self) -> dict[StartKind, Mask]:
        """For each kind of start, the loop's tiles on which S would be of that kind."""
        pipes, inside = outline(self.region), np.pad(self.region, ((0, 1), (0, 1)))
        return {
            start_kind: (pipes == ord(start_kind[0])) & (inside == start_kind[1])
            for start_kind in OUTWARD + INWARD
        }

    def started_at(self, start: Point) -> "Layout":
        """Junk that would point at the new S is turned across, since real inputs have none."""
        junk = self.junk.copy()
        for side, at in neighbours(start, (len(junk), junk.shape[1])):
            if opposite(side) in OPENINGS.get(chr(junk[at]), ()):
                junk[at] = ord("-|"[side % 2])
        return Layout(self.region, junk, start)

    def solved(self) -> MazeCase:
        pipes = outline(self.region)
        tiles = np.where(pipes != 0, pipes, self.junk)
        tiles[self.start] = ord("S")
        return MazeCase(Maze.parse(as_text(tiles)))
