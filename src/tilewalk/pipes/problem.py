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
    questions = {
        1: Question("farthest", words="f[au]rthest|far point|max(imum)? dist"),
        2: Question("enclosed", words="enclos|inside|interior|inner|within"),
    }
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

    def simpler(self, resize: bool) -> Iterator[Problem | None]:
        for case in simpler_mazes(self._case, resize):
            yield MazeProblem(case, self._meter) if case else None

    def asides(self) -> list[list[int]]:
        (rows, cols), length = self.grid.shape, self._case.loop.length
        area = self._case.loop.enclosed + length // 2 - 1
        return [[n] for n in (rows, cols, rows * cols, *self.grid.start, length, length + 1, area)]


def _problem(
    maze: Maze, meter: Meter, start_pipe: str | None = None, rays: bool = False
) -> Problem:
    return MazeProblem(MazeCase(maze, start_pipe), meter, rays)


PIPES = Puzzle(
    name="pipes",
    day=10,
    telltale=r"""['"][|\-LJ7FS]*J[|\-LJ7FS]*['"]|\bJ:""",
    map_type=Maze,
    families=MAZES,
    probe_sides=(32, 44, 38, 35, 41, 47),
    options=("start_pipe", "rays"),
    make=_problem,
)
