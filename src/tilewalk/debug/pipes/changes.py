"""Take a maze apart into its loop, junk and start, and change one feature of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import NOT_SQUARE, Factor
from tilewalk.debug.families import Size
from tilewalk.debug.pipes import factors as f
from tilewalk.debug.pipes.solved import GROUND, MazeCase
from tilewalk.debug.regions import Codes, Mask, beside, outline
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
_ALL_ROUND: Margins = ((1, 1), (1, 1))
_MIRRORS = {"left to right": (1, b"LJF7", b"JL7F"), "top to bottom": (0, b"LFJ7", b"FL7J")}
_SMALL = 16  # The longest side of a maze in which each line is tried for stretching.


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
        """Make the map square by stretching the loop, so that it still touches the same edges."""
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
        return {x: (pipes == ord(x[0])) & (inside == x[1]) for x in OUTWARD + INWARD}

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


Changes = Iterator[tuple[str, Layout]]


def changed(case: MazeCase, factor: Factor, resize: bool) -> Iterator[tuple[str, MazeCase]]:
    """Mazes that differ in this factor, the least changed first, each with what was done."""
    layout = Layout(case.region, case.off_loop, case.maze.start)
    for text, other in _CHANGES[factor](case, layout):
        if fitting := other if resize else other.cropped(case.maze.shape):
            with suppress(MapError):  # Junk may close a second loop through S.
                yield text, fitting.solved()


def neutral(case: MazeCase) -> dict[str, list[tuple[str, MazeCase]]]:
    """The loop stretched each way, and moved on its map, by what to look for if that matters."""
    layout = Layout(case.region, case.off_loop, case.maze.start)
    rows, cols = (np.flatnonzero(case.region.any(axis=n)).tolist() for n in (1, 0))
    far = max(case.maze.shape)
    scan = (
        "look at how a scan along a {} treats the {} pipes, which run along it and never cross it"
    )
    kinds = {
        scan.format("row", "`-`"): [
            ("a column put through the loop", layout.stretched([], [at]).padded(MARGINS["bottom"]))
            for at in dict.fromkeys((cols[0], cols[-1]))
        ],
        scan.format("column", "`|`"): [
            ("a row put through the loop", layout.stretched([at], []).padded(MARGINS["right"]))
            for at in dict.fromkeys((rows[0], rows[-1]))
        ],
        "look for code that depends on where the loop lies, such as a fill from a fixed tile": [
            ("ground added below and to the right", layout.padded(((0, far), (0, far)))),
            ("ground added above and to the left", layout.padded(((far, 0), (far, 0)))),
        ],
    }
    return {advice: [(text, x.solved()) for text, x in each] for advice, each in kinds.items()}


def framed(maze: Maze, size: Size, dice: Dice) -> Maze:
    """The maze among enough ground to have this size: at one end of each axis, or between."""
    spare = [side - own for side, own in zip(size, maze.shape, strict=True)]
    before = [dice.choice((0, room // 2, room)) for room in spare]
    margins = [(first, room - first) for first, room in zip(before, spare, strict=True)]
    return Maze.parse(as_text(np.pad(maze.codes(), margins, constant_values=GROUND)))


def _nearest(layout: Layout, allowed: Mask) -> Iterator[Layout]:
    """S on the nearest allowed tile that is off the map's edge, if there is one."""
    spots = np.argwhere(allowed[1:-1, 1:-1]) + 1
    if len(spots):
        row, col = spots[abs(spots - layout.start).sum(axis=1).argmin()].tolist()
        yield layout.started_at((row, col))


def _moved(is_same_pipe: bool, case: MazeCase, layout: Layout) -> Changes:
    for (pipe, _), tiles in layout.start_kinds().items():
        if (pipe == case.loop.start_pipe) == is_same_pipe and not tiles[layout.start]:
            yield from (("S moved", moved) for moved in _nearest(layout, tiles))


def _turned(case: MazeCase, layout: Layout) -> Changes:
    yield from _moved(True, case, layout)
    for name, (axis, pipes, images) in _MIRRORS.items():
        junk = np.frombuffer(layout.junk.tobytes().translate(bytes.maketrans(pipes, images)), "B")
        start = [*layout.start]
        start[axis] = layout.junk.shape[axis] - 1 - start[axis]
        junk = np.flip(junk.reshape(layout.junk.shape), axis)
        mirrored = Layout(np.flip(layout.region, axis), junk, (start[0], start[1]))
        yield f"the map mirrored {name}", mirrored


def _margins(case: MazeCase, layout: Layout) -> Changes:
    rows, cols = case.maze.shape
    touched = f.touched_edges(case)
    if touched:
        yield "a margin added", layout.padded(_ALL_ROUND)
    for name in touched if len(touched) > 1 else ():
        padded = layout.padded(MARGINS[name])
        yield f"a margin added at the {name}", padded.squared() if rows == cols else padded


def _square(case: MazeCase, layout: Layout) -> Changes:
    rows, cols = case.maze.shape
    if rows != cols:
        margins = (0, max(0, cols - rows)), (0, max(0, rows - cols))
        yield "ground added to make it square", layout.padded(margins)
        yield "the map stretched to a square", layout.squared()


def _rectangle(case: MazeCase, layout: Layout) -> Changes:
    """Replace the loop by its bounding box. S keeps its pipe."""
    (top, left), (bottom, right) = case.path.min(axis=0), case.path.max(axis=0)
    region = np.zeros_like(layout.region)
    region[top:bottom, left:right] = True
    if (region != layout.region).any():
        bare = replace(layout, region=region).without(case.on_loop)
        start_kinds = bare.start_kinds()
        own = next(kind for kind, tiles in layout.start_kinds().items() if tiles[layout.start])
        tiles = start_kinds[own] if start_kinds[own].any() else start_kinds[own[0], not own[1]]
        yield from (("the loop made a rectangle", moved) for moved in _nearest(bare, tiles))


def _stretching(factor: Factor, text: str) -> Callable[..., Changes]:
    """A change that undoes a factor by doubling lines. One row and one column are tried first."""

    def stretch(case: MazeCase, layout: Layout) -> Changes:
        if not f.features(case)[factor]:
            return
        rows, cols = (np.flatnonzero(layout.region.any(axis=n)).tolist() for n in (1, 0))
        last_row, last_col = (side - 1 for side in layout.region.shape)
        for line in sorted({*rows, *cols}) if max(len(rows), len(cols)) < _SMALL else []:
            wider = layout.stretched([min(line, last_row)], [min(line, last_col)])
            if not f.features(replace(wider, junk=np.full_like(wider.junk, GROUND)).solved())[
                factor
            ]:
                yield text, wider
                return
        if factor is f.NOOK:  # One line through each such patch is enough.
            rows, cols = (sorted({*at.tolist()}) for at in np.nonzero(f.nooks(case)))
            both = layout.stretched(rows, cols)
            yield text, both.squared() if last_row == last_col else both
            return
        wider = layout.stretched(rows, cols)
        yield (
            f"{text} by doubling the loop's size",
            wider.squared() if last_row == last_col else wider,
        )

    return stretch


def _clearing(text: str, where: Callable[[MazeCase], Mask]) -> Callable[..., Changes]:
    def clear(case: MazeCase, layout: Layout) -> Changes:
        if (where(case) & case.junk).any():
            yield text, layout.without(where(case))

    return clear


def _roomy(layout: Layout) -> Layout:
    """Make room round S, by doubling the rows and columns of squares next to it."""
    axes = zip(layout.start, layout.region.shape, strict=True)
    rows, cols = ([max(0, at - 1), min(at, side - 1)] for at, side in axes)
    return layout.stretched(rows, cols)


def _straightened(case: MazeCase, layout: Layout) -> Changes:
    if f.bend_tags(case):
        yield "straight pipes put next to S", _roomy(layout)


def _bent(case: MazeCase, layout: Layout) -> Changes:
    """Move S, so that it has other pipes beside it. Its own pipe is kept if that can be done."""
    own, spots = f.straight_tags(case), dict[object, Point]()
    for at in sorted(case.path.tolist(), key=lambda at: abs(np.subtract(at, layout.start)).sum()):
        if len(neighbours(at, case.maze.shape)) == 4 and not own <= (
            tags := f.straight_tags(case, at)
        ):
            spots.setdefault((case.tiles[at[0], at[1]], tags), (at[0], at[1]))
    yield from (("S moved", layout.started_at(at)) for at in spots.values())


def _alone(case: MazeCase, layout: Layout) -> Changes:
    if any(case.on_loop[at] for at in f.strangers(case)):
        yield "room made round S", _roomy(layout)
    elif f.strangers(case):
        yield "the junk next to S cleared", layout.without(beside(case.maze.codes() == ord("S")))


def _turned_away(case: MazeCase, layout: Layout) -> Changes:
    if len(case.pointing_at_start()) > 2:
        yield "the junk turned away from S", layout.started_at(layout.start)


def _inland(case: MazeCase, layout: Layout) -> Changes:
    if len(neighbours(layout.start, case.maze.shape)) < 4:
        yield from (("S moved", moved) for moved in _nearest(layout, case.on_loop))
        yield "a margin added", layout.padded(_ALL_ROUND)


_CHANGES: dict[Factor, Callable[[MazeCase, Layout], Changes]] = {
    f.START_PIPE: partial(_moved, False),
    f.ORIENTATION: _turned,
    f.BEND_AT_START: _straightened,
    f.STRAIGHT_AT_START: _bent,
    f.JUNK_INSIDE: _clearing("the junk inside cleared", lambda case: case.inside),
    f.JUNK_OUTSIDE: _clearing("the junk outside cleared", lambda case: ~case.inside),
    f.JUNK_BESIDE: _alone,
    f.JUNK_POINTING: _turned_away,
    **dict.fromkeys((f.INWARD_CORNER, f.ROW_ZIGZAG, f.COLUMN_ZIGZAG, f.DENT), _rectangle),
    f.SIDE_BY_SIDE: _stretching(f.SIDE_BY_SIDE, "those stretches moved apart"),
    f.PATCHES: _stretching(f.PATCHES, "the patches joined"),
    f.NOOK: _stretching(f.NOOK, "a straight pipe put beside that patch"),
    f.SQUEEZE: _stretching(f.SQUEEZE, "the squeeze opened"),
    f.ON_BORDER: _margins,
    f.START_ON_BORDER: _inland,
    NOT_SQUARE: _square,
}
