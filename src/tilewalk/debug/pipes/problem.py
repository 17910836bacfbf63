"""The pipe maze as a puzzle."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import index

import numpy as np

from tilewalk.core.assumptions import Check
from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.debug import problem as base
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor, Tags
from tilewalk.debug.findings import Model, Reading
from tilewalk.debug.grids import GridClues, GridDisplay, GridVariants
from tilewalk.debug.pipes.changes import changed, framed, neutral
from tilewalk.debug.pipes.factors import ORIENTATION, START_PIPE, features, nooks
from tilewalk.debug.pipes.families import MAZES, generate_maze
from tilewalk.debug.pipes.ladder import FEATURED, PLAIN, Design
from tilewalk.debug.pipes.lesson import INLAND, TWO_PIPES, audit, maze_sections, walkthrough
from tilewalk.debug.pipes.mistakes.models import MODELS
from tilewalk.debug.pipes.mistakes.weights import variants, weigh
from tilewalk.debug.pipes.scene import MazeView
from tilewalk.debug.pipes.shrinking import simpler_mazes
from tilewalk.debug.pipes.solved import MazeCase
from tilewalk.debug.problem import Change, MarkedMap, Problem, Puzzle, Question, Rung, Specimen
from tilewalk.debug.regions import Mask, beside
from tilewalk.debug.tiles.seen import Legend, drawn_count, legend_of
from tilewalk.output.blocks import Block, Section
from tilewalk.puzzles.maps.arrays import as_text, holds_at, points
from tilewalk.puzzles.maps.flood import reached_from
from tilewalk.puzzles.maps.grids import Maze, Point

_PAIRS_UP_TO = 250_000  # Tiles. On a larger maze only single mistakes are replayed.
_SPECIMENS = 60
_EXERCISES = (
    ".......\n.S--7..\n.|.-L7.\n.L---J.\n.......\n",
    ".........\n.S-----7.\n.|.F-7-|.\n.|.|.|FJ.\n.|.L7||7.\n.L--JLJ..\n.........\n",
)
_QUESTIONS = {
    1: Question(
        "farthest",
        "part 1 (the steps to the farthest tile)",
        words="f[au]rthest|far point|max(imum)? dist",
    ),
    2: Question(
        "enclosed", "part 2 (the enclosed tiles)", words="enclos|inside|interior|inner|within"
    ),
}


def _answer(case: MazeCase, part: int) -> int:
    return case.loop.farthest if part == 1 else case.loop.enclosed


class MazeProblem(Problem):
    input: Maze

    def __init__(
        self,
        case: MazeCase,
        meter: Meter,
        rays: bool = False,
        row: int | None = None,
        part: int | None = None,
    ) -> None:
        self.questions = {n: asked for n, asked in _QUESTIONS.items() if part in (None, n)}
        self.input, self.case = case.maze, case
        asked = case.maze, case, meter, self.questions, rays, row
        self.lesson, self.mistakes = _Lesson(*asked), _Mistakes(*asked)
        self.variants, self.tiles = _Variants(*asked), _Tiles(*asked)
        self.clues = _Clues(self, self.tiles)

    @property
    def answers(self) -> Mapping[int, int]:
        return {part: _answer(self.case, part) for part in self.questions}

    def by_products(self) -> list[list[int]]:
        (rows, cols), length = self.input.shape, self.case.loop.length
        area = self.case.loop.enclosed + length // 2 - 1
        return [[n] for n in (rows, cols, rows * cols, *self.input.start, length, length + 1, area)]

    @cached_property
    def display(self) -> "_Display":
        return _Display(self.case)


@dataclass
class _Asked:
    grid: Maze
    case: MazeCase
    meter: Meter
    questions: Mapping[int, Question]
    rays: bool
    row: int | None


class _Lesson(_Asked, base.Lesson):
    promises = (INLAND, TWO_PIPES)

    def audit(self) -> list[Check]:
        return audit(self.case)

    def worked(self) -> list[Section]:
        return maze_sections(self.case, self.row, self.questions)

    def view(self) -> MazeView:
        return MazeView(self.case, self.rays, self.meter)


class _Mistakes(_Asked, base.Mistakes):
    def models(self, part: int) -> Sequence[Model]:
        most = 2 if len(self.case.maze.cells) < _PAIRS_UP_TO else 1
        return [model for model in MODELS[part] if len(model.causes) <= most]

    def replay(self, model: Model, part: int) -> object:
        return model.replay(self.case)

    def specimens(self, part: int) -> Iterator[Specimen]:
        for seed in range(_SPECIMENS):
            size = 5 + seed // 12, 6 + seed // 8
            maze = generate_maze(
                family=("squeeze", "puzzle", "junk-inside")[seed % 3], size=size, seed=seed
            )
            yield Specimen(MazeProblem(MazeCase(maze), self.meter))

    def other_question(self, number: int) -> str | None:
        others = _QUESTIONS.keys() - self.questions
        return next((_QUESTIONS[n].label for n in others if _answer(self.case, n) == number), None)

    def weighings(self, part: int) -> Iterator[Problem]:
        for _, case in variants(self.case) if part == 2 else ():
            yield MazeProblem(case, self.meter)

    def weigh(self, part: int, answers: Sequence[tuple[Problem, int]]) -> Reading | None:
        mazes = {p.input: got for p, got in answers if isinstance(p.input, Maze)}
        return weigh(self.case, mazes) if part == 2 else None

    def measures(self, part: int) -> dict[str, int]:
        case = self.case
        tiles = {
            "the number of junk pipes inside the loop": case.junk & case.inside,
            "the number of junk pipes outside the loop": case.junk & ~case.inside,
            "the number of tiles that only a squeeze leads to": case.squeezed,
            "the length of the loop": case.on_loop,
            "the number of tiles outside the loop": ~case.on_loop & ~case.inside,
            "the number of corners in the loop": case.crossings("LJ7F"),
        }
        counts = {name: int(mask.sum()) for name, mask in tiles.items()}
        return counts | {"half the length of the loop": case.loop.farthest}


class _Variants(_Asked, GridVariants):
    def simpler(self, resize: bool) -> Iterator[Problem | None]:
        for case in simpler_mazes(self.case, resize):
            yield MazeProblem(case, self.meter) if case else None

    @cached_property
    def features(self) -> Mapping[Factor, Tags]:
        return features(self.case)

    def changes(self, factor: Factor, resize: bool) -> Iterator[Change]:
        for text, case in changed(self.case, factor, resize):
            yield Change(text, MazeProblem(case, self.meter))

    def neutral_changes(self) -> Mapping[str, Sequence[Change]]:
        return {
            advice: [Change(text, MazeProblem(case, self.meter)) for text, case in changes]
            for advice, changes in neutral(self.case).items()
        }

    def ladder(self, resize: bool, vary_steps: bool) -> Sequence[Rung]:
        def problems(design: Design, dice: Dice, slack: int) -> Iterator[Problem]:
            for case in design.mazes(None if resize else self.grid.shape, dice, slack):
                yield MazeProblem(case, self.meter)

        return Rung.of_each(problems, PLAIN, FEATURED)


class _Clues(GridClues):
    def __init__(self, problem: MazeProblem, tiles: base.Tiles) -> None:
        super().__init__(problem, 2)
        self._case, self._tiles = problem.case, tiles

    def legend(self, printed: str) -> Hashable | None:
        return legend_of(printed, self._tiles)

    def drawn(self, printed: str, legend: Hashable) -> int | None:
        assert isinstance(legend, Legend)
        return drawn_count(printed, self._tiles, legend)

    def walkthrough(self, part: int) -> list[Block]:
        return walkthrough(self._case, part)


def _exercises() -> tuple[Problem, Problem]:
    """The second has junk inside and outside, both kinds of corner pair, and a squeeze."""
    first, second = (MazeProblem(MazeCase(Maze.parse(text)), Meter()) for text in _EXERCISES)
    return first, second


class _Tiles(_Asked, base.Tiles):
    @cached_property
    def free(self) -> Mask:
        return ~self.case.on_loop

    @cached_property
    def loop(self) -> Sequence[Point]:
        return [(row, col) for row, col in self.case.path.tolist()]

    def counted(self) -> tuple[int, frozenset[Point]]:
        return 2, points(self.case.inside)

    def can_count(self, at: Point) -> bool:
        (rows, cols), (row, col) = self.grid.shape, at
        return 0 <= row < rows and 0 <= col < cols and not self.case.on_loop[at]

    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        case, (row, col) = self.case, self.grid.start
        middle = np.zeros_like(case.on_loop)
        middle[len(middle) // 2, middle.shape[1] // 2] = True
        masks = {
            "lie on the loop": case.on_loop,
            "are pipes that are not part of the loop": case.junk,
            "reach the outside only by squeezing between two pipes": case.squeezed,
            "are reached by a flood fill from the middle of the map": reached_from(
                ~case.on_loop, middle
            ),
            "touch the loop only at bends": nooks(case),
            "do not touch the loop": ~beside(case.on_loop),
        }
        far = case.path[case.loop.farthest].tolist()
        return {
            "lie in S's row, to its right": lambda at: at[0] == row and at[1] > col,
            "lie in S's row, to its left": lambda at: at[0] == row and at[1] < col,
            "lie in S's column": lambda at: at[1] == col,
            "lie in the row of the loop's farthest tile": lambda at: at[0] == far[0],
            **{text: partial(holds_at, mask) for text, mask in masks.items()},
        }


class _Display(GridDisplay):
    def __init__(self, case: MazeCase) -> None:
        super().__init__(case.maze)
        self.case, self.remark = case, f"S hides {case.loop.start_pipe}."

    def marked(self, part: int, answer: object = None) -> MarkedMap:
        case, codes, key = self.case, self.grid.codes().copy(), []
        for mark, tiles, meaning in (
            ("I", case.inside & ~case.junk, "ground inside the loop"),
            ("*", case.inside & case.junk, "a junk pipe inside the loop"),
        ):
            codes[tiles] = ord(mark)
            key += [f"{mark} is {meaning}."] if tiles.any() else []
        return MarkedMap(as_text(codes).decode().split(), key)


def _problem(
    maze: Maze,
    meter: Meter,
    start_pipe: str | None = None,
    rays: bool = False,
    row: int | None = None,
    part: int | None = None,
) -> Problem:
    if row is not None and not 0 <= (row := index(row)) < maze.shape[0]:
        raise MapError(f"there is no row {row}; rows run from 0 to {maze.shape[0] - 1}")
    if row is not None and part == 1:
        raise MapError(
            "a row's ray belongs to part 2",
            keyword=", so leave out row= or part=",
            flag=", so leave out --row or --part",
        )
    return MazeProblem(MazeCase(maze, start_pipe), meter, rays, row, part)


PIPES = Puzzle(
    name="pipes",
    noun=Maze.noun,
    day=10,
    telltale=r"""['"][|\-LJ7FS]*J[|\-LJ7FS]*['"]|\bJ:""",
    families=MAZES,
    probe_sides=(32, 44, 38, 35, 41, 47),
    options=("start_pipe", "rays", "row", "part"),
    make=_problem,
    start_factors=(START_PIPE, ORIENTATION),
    framed=framed,
    exercises=_exercises,
)
