"""A maze that has no single loop, drawn so that it can still be edited."""

from dataclasses import dataclass

import numpy as np

from tilewalk import Maze
from tilewalk.pipes.scene import pipe_strokes
from tilewalk.render.scene import NAVY, Lines, Scene, start_mark


@dataclass(frozen=True)
class Unclosed:
    maze: Maze
    limit = None
    origin = (0, 0)

    @staticmethod
    def fits(maze: Maze) -> bool:
        return max(maze.shape) <= 250

    def page(self) -> tuple[Scene, dict[str, object]]:
        maze = self.maze
        strokes = [*pipe_strokes(maze.codes()).values()]
        shapes = [Lines("pipes", strokes, NAVY, 0.1), *start_mark(*maze.start, max(maze.shape))]
        scene = Scene("No single loop through S", np.zeros(maze.shape, np.uint8), shapes, ())
        return scene, {"kind": "tiles", "start": maze.start}
