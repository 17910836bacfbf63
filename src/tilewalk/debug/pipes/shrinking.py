"""Smaller mazes that still have a loop.

Deleting characters breaks a loop, so we change the region that it outlines (see
`debug.regions`) and redraw the pipes. Simpler means fewer tiles, then a shorter loop, then less
junk, then a smaller region.
"""

from collections.abc import Iterator

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.pipes.solved import GROUND, MazeCase
from tilewalk.debug.regions import Codes, Mask, outline
from tilewalk.debug.spans import spans
from tilewalk.puzzles.maps.arrays import as_text
from tilewalk.puzzles.maps.grids import Maze, Point


def _complexity(case: MazeCase) -> tuple[int, ...]:
    return case.junk.size, case.loop.length, int(case.junk.sum()), int(case.region.sum())


def simpler_mazes(case: MazeCase, resize: bool) -> Iterator[MazeCase | None]:
    bound = _complexity(case)
    for region, junk, near in _changes(case.region, case.off_loop, case.maze.start, resize):
        for candidate in _redrawn(region, junk, near, case.loop.start_pipe):
            if _complexity(candidate) < bound:
                yield candidate
        yield None


def _changes(
    region: Mask, junk: Codes, start: Point, resize: bool
) -> Iterator[tuple[Mask, Codes, Point]]:
    """The candidate regions and junk, the largest reduction first."""
    (top, left), (bottom, right) = np.argwhere(region).min(axis=0), np.argwhere(region).max(axis=0)
    if resize:  # All the ground round the loop goes, but for a margin.
        top, left = max(0, top - 1), max(0, left - 1)
        kept = region[top : bottom + 2, left : right + 2], junk[top : bottom + 3, left : right + 3]
        yield *kept, (start[0] - top, start[1] - left)
    used = region.shape if resize else [int(last) + 1 for last in np.argwhere(region).max(axis=0)]
    cuts = [(axis, span) for axis in (0, 1) for span in spans(used[axis], sliding=True)]
    for axis, span in sorted(cuts, key=lambda cut: -len(cut[1])):
        for shift in (0, 1):  # A line of squares lies between two lines of tiles.
            gone = range(span.start + shift, span.stop + shift)
            near = [*start]
            near[axis] -= sum(line < start[axis] for line in gone)
            cut, rest = np.delete(region, span, axis), np.delete(junk, gone, axis)
            if not resize:
                bare = [(0, len(span) if n == axis else 0) for n in (0, 1)]
                cut, rest = np.pad(cut, bare), np.pad(rest, bare, constant_values=GROUND)
            yield cut, rest, (near[0], near[1])
    litter = np.flatnonzero(junk != GROUND)
    for span in spans(len(litter)):
        tidier = junk.copy()
        tidier.flat[litter[span]] = GROUND
        yield region, tidier, start
    for size in (16, 8, 4, 2, 1):
        for row in range(0, used[0], max(1, size // 2)):
            for col in range(0, used[1], max(1, size // 2)):
                for fill in (False, True):
                    changed = region.copy()
                    changed[row : row + size, col : col + size] = fill
                    if (changed != region).any():
                        yield changed, junk, start


def _redrawn(region: Mask, junk: Codes, near: Point, hidden: str) -> Iterator[MazeCase]:
    """With S on the nearest tile of the same shape, and on the nearest of any."""
    pipes = outline(region)
    if not region.any() or (pipes == ord("X")).any():
        return
    choices = (np.argwhere(pipes == ord(hidden)), np.argwhere(pipes))
    starts = [tuple(at[abs(at - near).sum(axis=1).argmin()]) for at in choices if len(at)]
    for start in dict.fromkeys(starts):
        tiles = np.where(pipes != 0, pipes, junk)
        tiles[start] = ord("S")
        try:
            yield MazeCase(Maze.parse(as_text(tiles)))
        except MapError:  # Junk closed a second loop.
            continue
