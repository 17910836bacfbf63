"""A solved maze, with the masks that its explanation, mistakes and pictures are made from."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilewalk.puzzles.maps.flood import reached_from
from tilewalk.puzzles.maps.grids import Maze
from tilewalk.puzzles.pipes.kernels import OPENINGS, opposite
from tilewalk.puzzles.pipes.loop import find_loop, neighbours

Mask = NDArray[np.bool_]
GROUND = np.uint8(ord("."))
DOWN, UP = "|7F", "|LJ"  # What a ray crosses when it is shifted down, or up.


class MazeCase:
    def __init__(self, maze: Maze, start_pipe: str | None = None) -> None:
        self.maze = maze
        self.loop = find_loop(maze, start_pipe=start_pipe)

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """The character codes, with S replaced by its pipe."""
        tiles = self.maze.codes().copy()
        tiles[self.maze.start] = ord(self.loop.start_pipe)
        return tiles

    @cached_property
    def on_loop(self) -> Mask:
        return self.loop.on_loop()

    @cached_property
    def inside(self) -> Mask:
        return self.loop.inside()

    @cached_property
    def off_loop(self) -> NDArray[np.uint8]:
        """The character codes, with ground in place of the loop."""
        return np.where(self.on_loop, GROUND, self.tiles)

    @cached_property
    def junk(self) -> Mask:
        junk: Mask = self.off_loop != GROUND
        return junk

    @cached_property
    def region(self) -> Mask:
        """The squares that the loop outlines, as in `debug.regions`."""
        return np.logical_xor.accumulate(self.crossings(), axis=1)[:-1, :-1]

    @cached_property
    def squeezed(self) -> Mask:
        """The tiles that reach the outside only by squeezing between two pipes."""
        border = np.ones(self.maze.shape, np.bool_)
        border[1:-1, 1:-1] = False
        outside = ~self.on_loop & ~self.inside
        return outside & ~reached_from(outside, border)

    @cached_property
    def path(self) -> NDArray[np.int64]:
        return self.loop.path()

    @cached_property
    def twice_area(self) -> int:
        """The shoelace sum over (row, col). It is positive for a path that runs anticlockwise."""
        (rows, cols), (next_rows, next_cols) = self.path.T, np.roll(self.path, -1, axis=0).T
        return int((rows * next_cols - next_rows * cols).sum())

    def any_of(self, pipes: str) -> Mask:
        table = bytearray(256)
        for pipe in pipes:
            table[ord(pipe)] = 1
        return np.frombuffer(self.tiles.tobytes().translate(table), np.bool_).reshape(
            self.maze.shape
        )

    def crossings(self, pipes: str = DOWN) -> Mask:
        return self.on_loop & self.any_of(pipes)

    def count_odd(self, crossings: Mask) -> int:
        """The tiles off the loop with an odd number of crossings to their left."""
        return int(np.count_nonzero(np.logical_xor.accumulate(crossings, axis=1) & ~self.on_loop))

    def pointing_at_start(self) -> dict[int, str]:
        """The neighbours of S that open towards it, by side."""
        around = {s: chr(self.tiles[at]) for s, at in neighbours(self.maze.start, self.maze.shape)}
        return {
            side: tile for side, tile in around.items() if opposite(side) in OPENINGS.get(tile, ())
        }
