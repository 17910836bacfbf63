"""A solved maze, with the masks that its explanation, mistakes and pictures are made from."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilewalk.diagnosis.findings import Check
from tilewalk.maps.grids import Maze
from tilewalk.pipes.kernels import ON_LOOP, OPENINGS
from tilewalk.pipes.loop import COMPASS, find_loop, neighbours

Mask = NDArray[np.bool_]
DOWN, UP = "|7F", "|LJ"  # What a ray crosses when it is shifted down, or up.


class MazeCase:
    def __init__(self, maze: Maze, start_pipe: str | None = None) -> None:
        self.maze = maze
        self.loop = find_loop(maze, start_pipe=start_pipe)
        self.answers = {"farthest": self.loop.farthest, "enclosed": self.loop.enclosed}

    @cached_property
    def tiles(self) -> NDArray[np.uint8]:
        """The character codes, with S replaced by its pipe."""
        tiles = self.maze._array().copy()
        tiles[self.maze.start] = ord(self.loop.start_pipe)
        return tiles

    @cached_property
    def on_loop(self) -> Mask:
        marks = np.frombuffer(self.loop._marks, np.uint8).reshape(self.maze.shape[0], -1)
        return marks[:, :-1] >= ON_LOOP

    @cached_property
    def inside(self) -> Mask:
        return self.loop.inside()

    def any_of(self, pipes: str) -> Mask:
        table = np.zeros(256, np.bool_)
        table[list(pipes.encode())] = True
        return table[self.tiles]

    def crossings(self, pipes: str = DOWN) -> Mask:
        return self.on_loop & self.any_of(pipes)

    def count_odd(self, crossings: Mask, leftward: bool = True) -> int:
        """The tiles off the loop with an odd number of crossings to their left, or right."""
        way = 1 if leftward else -1
        odd = np.logical_xor.accumulate(crossings[:, ::way], axis=1) ^ crossings[:, ::way]
        return int(np.count_nonzero(odd & ~self.on_loop[:, ::way]))

    def pointing_at_start(self) -> dict[int, str]:
        """The neighbours of S that open towards it, by side."""
        around = {s: chr(self.tiles[at]) for s, at in neighbours(self.maze.start, self.maze.shape)}
        return {side: tile for side, tile in around.items() if side ^ 2 in OPENINGS.get(tile, ())}

    def audit(self) -> list[Check]:
        missing = 4 - len(neighbours(self.maze.start, self.maze.shape))
        sides = [COMPASS[side] for side in self.pointing_at_start()]
        return [
            Check("S off the border", not missing, f"S has {4 - missing} neighbours on the map"),
            Check(
                "exactly two pipes at S",
                len(sides) == 2,
                f"{len(sides)} pipes point at S: {', '.join(sides)}",
            ),
        ]
