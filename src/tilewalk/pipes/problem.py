"""The pipe maze as a puzzle."""

from collections.abc import Iterator, Mapping

from tilewalk.core.findings import Check, Mistake, Section
from tilewalk.core.progress import Meter
from tilewalk.maps.grids import Maze
from tilewalk.pipes.audit import INLAND, TWO_PIPES, audit
from tilewalk.pipes.families import MAZES
from tilewalk.pipes.mistakes import maze_mistakes
from tilewalk.pipes.moves import simpler_mazes
from tilewalk.pipes.scene import MazeView
from tilewalk.pipes.solved import MazeCase
from tilewalk.pipes.worked import maze_sections
from tilewalk.puzzle import Problem, Puzzle, Question


class MazeProblem(Problem):
    questions = {1: Question("farthest"), 2: Question("enclosed")}
    promises = (INLAND, TWO_PIPES)

    def __init__(self, case: MazeCase, meter: Meter, rays: bool = False) -> None:
        self.grid, self._case, self._meter, self._rays = case.maze, case, meter, rays

    @property
    def answers(self) -> Mapping[int, int]:
        return {1: self._case.loop.farthest, 2: self._case.loop.enclosed}

    def audit(self) -> list[Check]:
        return audit(self._case)

    def worked(self) -> list[Section]:
        return maze_sections(self._case)

    def mistakes(self, part: int, answer: int) -> list[Mistake]:
        return maze_mistakes(self._case, self.questions[part].text, answer)

    def view(self) -> MazeView:
        return MazeView(self._case, self._rays, self._meter)

    def simpler(self, resize: bool) -> Iterator[Problem]:
        return (MazeProblem(case, self._meter) for case in simpler_mazes(self._case, resize))


def _problem(
    maze: Maze, meter: Meter, start_pipe: str | None = None, rays: bool = False
) -> Problem:
    return MazeProblem(MazeCase(maze, start_pipe), meter, rays)


PIPES = Puzzle("pipes", Maze, MAZES, ("start_pipe", "rays"), _problem)
