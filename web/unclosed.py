"""A maze that has no single loop, drawn so that it can still be edited."""

from dataclasses import dataclass

import numpy as np

from tilewalk import Maze
from tilewalk.render.scene import NAVY, XY, Lines, Scene, centres, start_mark

_N, _S, _W, _E = (0.0, -0.5), (0.0, 0.5), (-0.5, 0.0), (0.5, 0.0)
_ENDS = {"|": (_N, _S), "-": (_W, _E), "L": (_N, _E), "J": (_N, _W), "7": (_S, _W), "F": (_S, _E)}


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
        strokes: list[list[XY]] = [
            [(x + dx, y + dy) for dx, dy in (one, (0, 0), other)]
            for pipe, (one, other) in _ENDS.items()
            for x, y in centres(maze.codes() == ord(pipe))
        ]
        shapes = [Lines("pipes", strokes, NAVY, 0.1), *start_mark(*maze.start, max(maze.shape))]
        scene = Scene("No single loop through S", np.zeros(maze.shape, np.uint8), shapes, ())
        return scene, {"kind": "tiles", "start": maze.start}
