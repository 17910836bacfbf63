"""Change one feature of a maze, and as little else as can be."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.core.dice import Dice
from tilewalk.core.errors import MapError
from tilewalk.maps.arrays import as_text
from tilewalk.maps.factors import NOT_SQUARE, Factor
from tilewalk.maps.families import Size
from tilewalk.maps.grids import Maze, Point
from tilewalk.maps.regions import Codes, Mask, outline
from tilewalk.pipes import factors as f
from tilewalk.pipes.kernels import OPENINGS, opposite
from tilewalk.pipes.loop import neighbours
from tilewalk.pipes.solved import GROUND, MazeCase

Margins = tuple[tuple[int, int], tuple[int, int]]  # Above and below; left and right.

_MARGINS: dict[str, Margins] = {
    "top": ((1, 0), (0, 0)),
    "right": ((0, 0), (0, 1)),
    "bottom": ((0, 1), (0, 0)),
    "left": ((0, 0), (1, 0)),
}
_ALL_ROUND: Margins = ((1, 1), (1, 1))
_MIRRORS = {"left to right": (1, b"LJF7", b"JL7F"), "top to bottom": (0, b"LFJ7", b"FL7J")}
_SMALL = 40  # The longest side of a maze in which each line is tried for opening a squeeze.


@dataclass(frozen=True)
class Layout:
    """A maze taken apart: the region that its loop outlines, its junk, and where S is."""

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

    def solved(self) -> MazeCase:
        pipes = outline(self.region)
        tiles = np.where(pipes != 0, pipes, self.junk)
        tiles[self.start] = ord("S")
        return MazeCase(Maze.parse(as_text(tiles)))


Changes = Iterator[tuple[str, Layout]]


def changed(case: MazeCase, factor: Factor, resize: bool) -> Iterator[tuple[str, MazeCase]]:
    """Mazes that differ in this factor, the least changed first, each with what was done."""
    layout = Layout(case.region, case.off_loop, case.maze.start)
    for text, other in _CHANGES[factor](case, layout):
        if fitting := other if resize else other.cropped(case.maze.shape):
            with suppress(MapError):  # Junk may close a second loop through S.
                yield text, fitting.solved()


def framed(maze: Maze, size: Size, dice: Dice) -> Maze:
    """The maze among enough ground to have this size: at one end of each axis, or between."""
    spare = [side - own for side, own in zip(size, maze.shape, strict=True)]
    before = [dice.choice((0, room // 2, room)) for room in spare]
    margins = [(first, room - first) for first, room in zip(before, spare, strict=True)]
    return Maze.parse(as_text(np.pad(maze.codes(), margins, constant_values=GROUND)))


def _started_at(layout: Layout, start: Point) -> Layout:
    """Junk that would point at the new S is turned across, since real inputs have none."""
    junk = layout.junk.copy()
    for side, at in neighbours(start, (len(junk), junk.shape[1])):
        if opposite(side) in OPENINGS.get(chr(junk[at]), ()):
            junk[at] = ord("-|"[side % 2])
    return Layout(layout.region, junk, start)


def _nearest(layout: Layout, allowed: Mask) -> Iterator[Layout]:
    """S on the nearest allowed tile that is off the map's edge, if there is one."""
    spots = np.argwhere(allowed[1:-1, 1:-1]) + 1
    if len(spots):
        row, col = spots[abs(spots - layout.start).sum(axis=1).argmin()].tolist()
        yield _started_at(layout, (row, col))


def _other_pipes(case: MazeCase, layout: Layout) -> Changes:
    """A small loop may have no such pipe off the map's edge, and then it needs more room."""
    roomy = layout.padded(_ALL_ROUND)
    middle = np.argwhere(roomy.region)[0].tolist()
    wanted = [pipe for pipe in OPENINGS if pipe != case.loop.start_pipe]
    for how, where in (
        ("", layout),
        (", and a margin added", roomy),
        (", on a larger loop", roomy.stretched(middle[:1], middle[1:])),
    ):
        pipes = outline(where.region)
        for pipe in [*wanted]:
            for moved in _nearest(where, pipes == ord(pipe)):
                wanted.remove(pipe)
                yield f"S moved{how}", moved


def _turned(case: MazeCase, layout: Layout) -> Changes:
    for name, (axis, pipes, images) in _MIRRORS.items():
        junk = np.frombuffer(layout.junk.tobytes().translate(bytes.maketrans(pipes, images)), "B")
        start = [*layout.start]
        start[axis] = layout.junk.shape[axis] - 1 - start[axis]
        junk = np.flip(junk.reshape(layout.junk.shape), axis)
        mirrored = Layout(np.flip(layout.region, axis), junk, (start[0], start[1]))
        yield f"the map mirrored {name}", mirrored
    # Two tiles with one pipe differ in their way round if the inside is on their opposite sides.
    inside = np.pad(layout.region, ((0, 1), (0, 1)))
    same_pipe = outline(layout.region) == ord(case.loop.start_pipe)
    for moved in _nearest(layout, same_pipe & (inside != inside[layout.start])):
        yield f"S moved to another {case.loop.start_pipe}", moved


def _margins(case: MazeCase, layout: Layout) -> Changes:
    rows, cols = case.maze.shape
    touched = f.touched_edges(case)
    if touched:
        yield "a margin added", layout.padded(_ALL_ROUND)
    for name in touched if len(touched) > 1 else ():
        padded = layout.padded(_MARGINS[name])
        yield f"a margin added at the {name}", padded.squared() if rows == cols else padded


def _square(case: MazeCase, layout: Layout) -> Changes:
    rows, cols = case.maze.shape
    if rows != cols:
        margins = (0, max(0, cols - rows)), (0, max(0, rows - cols))
        yield "ground added to make it square", layout.padded(margins)
        yield "the map stretched to a square", layout.squared()


def _opened(case: MazeCase, layout: Layout) -> Changes:
    """Doubling every line opens every squeeze, but one row and one column are often enough."""
    if not case.squeezed.any():
        return
    rows, cols = (np.flatnonzero(layout.region.any(axis=n)).tolist() for n in (1, 0))
    lines = sorted({*rows, *cols}) if max(len(rows), len(cols)) < _SMALL else []
    last_row, last_col = (side - 1 for side in layout.region.shape)
    for line in lines:
        wider = layout.stretched([min(line, last_row)], [min(line, last_col)])
        if not replace(wider, junk=np.full_like(wider.junk, GROUND)).solved().squeezed.any():
            yield "the squeeze opened", wider
            return
    wider = layout.stretched(rows, cols)
    is_square = last_row == last_col
    yield "the loop doubled in size to open it", wider.squared() if is_square else wider


def _clearing(text: str, where: Callable[[MazeCase], Mask]) -> Callable[..., Changes]:
    def clear(case: MazeCase, layout: Layout) -> Changes:
        if (where(case) & case.junk).any():
            yield text, layout.without(where(case))

    return clear


def _beside_start(case: MazeCase) -> Mask:
    beside = np.zeros(case.maze.shape, np.bool_)
    for _, at in neighbours(case.maze.start, case.maze.shape):
        beside[at] = True
    return beside


def _turned_away(case: MazeCase, layout: Layout) -> Changes:
    if len(case.pointing_at_start()) > 2:
        yield "the junk turned away from S", _started_at(layout, layout.start)


def _inland(case: MazeCase, layout: Layout) -> Changes:
    if len(neighbours(layout.start, case.maze.shape)) < 4:
        yield from (("S moved", moved) for moved in _nearest(layout, case.on_loop))
        yield "a margin added", layout.padded(_ALL_ROUND)


_CHANGES: dict[Factor, Callable[[MazeCase, Layout], Changes]] = {
    f.START_PIPE: _other_pipes,
    f.ORIENTATION: _turned,
    f.JUNK_INSIDE: _clearing("the junk inside cleared", lambda case: case.inside),
    f.JUNK_OUTSIDE: _clearing("the junk outside cleared", lambda case: ~case.inside),
    f.JUNK_BESIDE: _clearing("the junk next to S cleared", _beside_start),
    f.JUNK_POINTING: _turned_away,
    f.SQUEEZE: _opened,
    f.ON_BORDER: _margins,
    f.START_ON_BORDER: _inland,
    NOT_SQUARE: _square,
}
