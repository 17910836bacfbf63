"""The garden as a puzzle. Part 1 is the bounded garden, and part 2 the tiled one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import count, product
from math import prod

import numpy as np

from tilewalk.core.assumptions import Check
from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.debug import problem as base
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor, Tags
from tilewalk.debug.families import Recipe, Size
from tilewalk.debug.findings import Cause, Lead, Model, Reading, Sample
from tilewalk.debug.garden.factors import changed, features
from tilewalk.debug.garden.families import GARDENS, generate_garden
from tilewalk.debug.garden.inside import arithmetic, small, tables
from tilewalk.debug.garden.inside.answers import other_steps
from tilewalk.debug.garden.ladder import Design, featured, walks
from tilewalk.debug.garden.lesson import audit, garden_sections, promises
from tilewalk.debug.garden.mistakes.causes import MANHATTAN
from tilewalk.debug.garden.mistakes.models import MODELS
from tilewalk.debug.garden.mistakes.samples import MANY_COPIES, deductions, small_terms
from tilewalk.debug.garden.mistakes.weights import weigh
from tilewalk.debug.garden.scene import Frame, GardenView, garden_view
from tilewalk.debug.garden.shrinking import simpler_gardens
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.garden.usual import is_some_count, usual_question
from tilewalk.debug.grids import GridClues, GridDisplay, GridVariants
from tilewalk.debug.problem import Change, MarkedMap, Problem, Puzzle, Question, Rung, Specimen
from tilewalk.debug.trace import Place
from tilewalk.output.blocks import Block, Section
from tilewalk.puzzles.garden.positions import Spread
from tilewalk.puzzles.garden.reach import PART_ONE, questions
from tilewalk.puzzles.maps.arrays import as_text
from tilewalk.puzzles.maps.grids import Garden, Point

_SPECIMENS = ("puzzle", "pockets", "detours", "oblong", "even-side", "no-lanes")
_LARGEST_SPECIMEN = 500  # The longest side.
# These sides are 3 more than a multiple of 4, as 131 is, so that every parity is the puzzle's.
_SMALL_SIDE, _TELLING_SIDE = 11, 43  # On the second, few counts match by chance.
_SMALL_N = 6
_EXERCISE = """
...........
.#..#..#...
.......#.#.
..##.......
.........#.
.....S.....
.#.....#...
...#.......
.#.#...##..
...........
...........
"""


Cases = Mapping[int, GardenCase]  # By the puzzle's part.


class GardenProblem(Problem):
    input: Garden
    lesson: "GardenLesson"

    def __init__(
        self,
        garden: Garden,
        meter: Meter,
        steps: int | None = None,
        tiled: bool = False,
        start: Point | None = None,
        part: int | None = None,
    ) -> None:
        if part == 1 and tiled:
            raise MapError(
                "the map does not repeat in part 1",
                keyword=", so leave out tiled=",
                flag=", so leave out --tiled",
            )
        steps, tiled = PART_ONE if part == 1 and steps is None else steps, tiled or part == 2
        self.input = grid = garden if start is None else garden.started_at(start)
        self.steps, self.tiled = steps, tiled
        cases = [GardenCase(grid, *asked, meter) for asked in questions(steps, tiled)]
        self.cases = {2 if case.tiled else 1: case for case in cases}
        self.questions = {n: Question(x.question, x.label, x.steps) for n, x in self.cases.items()}
        asked = grid, self.cases, steps, tiled, meter
        self.lesson, self.mistakes = GardenLesson(*asked), _Mistakes(*asked)
        self.variants, self.tiles = _Variants(*asked), _Tiles(*asked)
        self.clues = _Clues(self, meter)
        self.lesson.promises = promises(cases[-1].tiled)

    @property
    def answers(self) -> Mapping[int, int]:
        return {part: case.answer for part, case in self.cases.items()}

    def by_products(self) -> list[list[int]]:
        """The three samples are one group, since the first alone may be a wrong part 1."""
        samples = self.cases[2].table[:3] if 2 in self.cases else []
        plots = int(self.input.plots().sum())
        counts = *self.input.shape, *self.input.start, plots, prod(self.input.shape) - plots
        return [samples, *([n] for n in counts)]

    @cached_property
    def display(self) -> "_Display":
        return _Display(self.input, self.cases)


@dataclass
class _Asked:
    grid: Garden
    cases: Cases
    steps: int | None
    tiled: bool
    meter: Meter


class GardenLesson(_Asked, base.Lesson):
    def audit(self) -> list[Check]:
        return audit([*self.cases.values()])

    def worked(self) -> list[Section]:
        return garden_sections([*self.cases.values()])

    def view(self, frame: Frame | None = None) -> GardenView:
        return garden_view(self.cases[min(self.cases)], frame)


def _can_weigh(cases: Cases) -> bool:
    return 2 in cases and cases[2].n >= MANY_COPIES


class _Mistakes(_Asked, base.Mistakes):
    def models(self, part: int) -> Sequence[Model]:
        return MODELS

    def replay(self, model: Model, part: int) -> object:
        return model.replay(self.cases[part])

    def specimens(self, part: int) -> Iterator[Specimen]:
        """A solver may have the size and the steps built in, so they stay as they are."""
        case, size = self.cases[part], self.grid.shape
        families = [name for name in _SPECIMENS if GARDENS[name].fits(size)]
        for seed, family in product(range(3 if max(size) < _LARGEST_SPECIMEN else 0), families):
            garden = generate_garden(family=family, size=size, seed=seed)
            recipe = Recipe("garden", family, size, seed)
            yield Specimen(GardenProblem(garden, self.meter, case.steps, case.tiled), recipe)

    def other_question(self, number: int) -> str | None:
        return usual_question([*self.cases.values()], number)

    def is_common(self, number: int) -> bool:
        return is_some_count(self.grid, number, self.meter)

    def is_moot(self, cause: Cause, part: int) -> bool:
        return cause is MANHATTAN and not self.cases[part].delayed

    def error_unit(self, part: int) -> int:
        return max(1, self.cases[part].n) if part == 2 else 1

    def error_terms(self, part: int, error: Fraction) -> Sequence[Fraction]:
        return small_terms(round(error), self.error_unit(part))

    def deductions(
        self, part: int, guess: int, with_causes: bool = True
    ) -> tuple[list[str], tuple[Sample, ...]]:
        return deductions(self.cases[part], guess, with_causes)

    def weigh(self, part: int, answers: Sequence[tuple[Problem, int]]) -> Reading | None:
        if part != 2 or not _can_weigh(self.cases) or (~self.grid.plots()).sum() > 1:
            return None
        alike = [(p, got) for p, got in answers if p.shape == self.grid.shape]
        return weigh([(p.cases[2], got) for p, got in alike if isinstance(p, GardenProblem)])

    def measures(self, part: int) -> dict[str, int]:
        case = self.cases[part]
        sealed, late = case.manhattan(case.sealed)(case.steps), case.delayed
        return {
            "the number of walled-in plots within that many steps": sealed,
            "the number of plots that a detour puts out of reach": late,
            "the number of plots that would count if one could walk through rocks": sealed + late,
        }


class _Variants(_Asked, GridVariants):
    def simpler(self, resize: bool) -> Iterator[Problem]:
        for garden, steps in simpler_gardens(self.grid, self.steps, resize):
            yield GardenProblem(garden, self.meter, steps, self.tiled)

    @cached_property
    def features(self) -> Mapping[Factor, Tags]:
        return features(self.cases[max(self.cases)], self.steps is not None)

    def changes(self, factor: Factor, resize: bool) -> Iterator[Change]:
        case = self.cases[max(self.cases)]
        # A lone S has no walk at all, which is a rule of its own that no real input calls for.
        can_change = self.features[factor] and self.grid.shape != (1, 1)
        for text, garden, steps in changed(case, factor) if can_change else ():
            if resize or garden.shape == self.grid.shape:
                asked = None if self.steps is None else steps
                yield Change(text, GardenProblem(garden, self.meter, asked, self.tiled))

    def ladder(self, resize: bool, vary_steps: bool) -> Sequence[Rung]:
        case = self.cases[max(self.cases)]
        steps = None if vary_steps else case.steps
        size = None if resize and vary_steps else self.grid.shape

        def problems(design: Design, dice: Dice, slack: int) -> Iterator[Problem]:
            for garden, asked in design.gardens(size, steps, case.tiled, dice, slack):
                asked = None if self.steps is None else asked
                yield GardenProblem(garden, self.meter, asked, self.tiled)

        plain, longer = (
            [Design(walk=walk) for walk in walks(case.tiled, is_long)] for is_long in (False, True)
        )
        rest = featured(_can_weigh(self.cases) and not vary_steps)
        if vary_steps:
            return Rung.of_each(problems, plain, longer + rest)
        return Rung.of_each(problems, [Design()], rest)


class _Clues(_Asked, GridClues):
    def __init__(self, problem: GardenProblem, meter: Meter) -> None:
        _Asked.__init__(self, problem.input, problem.cases, problem.steps, problem.tiled, meter)
        GridClues.__init__(self, problem, 1)

    def in_answers(
        self, part: int, answers: Sequence[tuple[Problem, int]], numbers: Sequence[Place]
    ) -> Lead | None:
        cases = [(p.cases[part], got) for p, got in answers if isinstance(p, GardenProblem)]
        return other_steps(part, cases, numbers)

    def in_tables(self, printed: str) -> list[Lead]:
        return tables.judged(printed, self.cases[2]) if 2 in self.cases else []

    def to_watch(self, is_fixed: bool) -> Sequence[Problem]:
        """The last has no pockets or detours, and with two the middle one is left out."""
        if 2 not in self.cases:
            return ()
        case, side, steps = self.cases[2], self.grid.shape[1], self.steps
        gardens = [self.grid]
        if not (case.kinds and side >= _TELLING_SIDE and side % 4 == 3 and case.n % 2 == 0):
            if is_fixed:
                return ()
            side, steps = _TELLING_SIDE, 4 * _TELLING_SIDE + _TELLING_SIDE // 2
            gardens = [_telling("pockets", side, 0)]
        gardens += [_telling(family, side, 1000) for family in ("pockets", "puzzle")]
        return [GardenProblem(garden, self.meter, steps, self.tiled) for garden in gardens]

    def in_traces(
        self, runs: Sequence[base.Watched], numbers: Sequence[Place], is_own: bool
    ) -> list[Lead]:
        cases = [run.problem.cases[2] for run in runs if isinstance(run.problem, GardenProblem)]
        traces, answers = [run.trace for run in runs], [run.answers.get(2) for run in runs]
        return arithmetic.leads_from(cases, traces, answers, numbers, is_own)

    def in_source(self, numbers: Sequence[Place]) -> list[Lead]:
        is_usual = self.to_watch(is_fixed=True)
        return arithmetic.foreign_counts(numbers, self.cases[2]) if is_usual else []

    def literals(self) -> Mapping[int, int]:
        case = self.cases[max(self.cases)]
        return small.sizes(case.side, case.n, case.steps)

    def fewer_steps(self) -> Iterator[Sequence[Problem]]:
        """Every number of steps; the odd ones; and those that have the form of the puzzle's."""
        case = self.cases[max(self.cases)]
        shaped = range(2 * case.side + case.side // 2, case.steps + 1, 2 * case.side)
        for series in (range(1, case.steps + 1), range(1, case.steps + 1, 2), shaped):
            yield [GardenProblem(self.grid, self.meter, steps, self.tiled) for steps in series]

    def what_is_new(self, before: Problem) -> str:
        return small.what_happens(self.grid, before.steps or 0, self.steps or 0)

    def walkthrough(self, part: int) -> list[Block]:
        return small.walkthrough(self.cases[part])


@lru_cache(8)
def _telling(family: str, side: int, first_seed: int) -> Garden:
    """A garden on which no two kinds of copy have the same count."""
    for seed in count(first_seed):
        garden = generate_garden(family=family, size=side, seed=seed)
        kinds = GardenCase(garden, 2 * side + side // 2, True, Meter()).kinds
        if kinds and len({kind.plots for kind in kinds}) == len(kinds):
            return garden
    raise AssertionError("the seeds have no end")


def _exercises() -> tuple[Problem, Problem]:
    """The walk just leaves the map, and then crosses two whole maps."""
    garden, half = Garden.parse(_EXERCISE), _SMALL_SIDE // 2
    steps = half + 2, half + 2 * _SMALL_SIDE
    return GardenProblem(garden, Meter(), steps[0], True), GardenProblem(
        garden, Meter(), steps[1], True
    )


class _Tiles(_Asked, base.Tiles):
    @cached_property
    def _spread(self) -> Spread:
        case = self.cases[min(self.cases)]
        return Spread(self.grid, case.steps, case.tiled, self.meter.fresh())

    def counted(self) -> tuple[int, frozenset[Point]]:
        return min(self.cases), self._spread.ends

    def can_count(self, at: Point) -> bool:
        return self._spread.is_plot(at)

    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        return self._spread.traits()


class _Display(GridDisplay):
    grid: Garden

    def __init__(self, garden: Garden, cases: Cases) -> None:
        super().__init__(garden)
        self.cases = cases

    def marked(self, part: int, answer: object = None) -> MarkedMap:
        case, codes = self.cases[part], self.grid.codes().copy()
        tiles, key = case.sealed, "x is a plot that is walled in."
        if not case.tiled:
            distance = self.grid.distances()
            in_reach = distance <= min(case.steps, distance.size)
            tiles = (distance > 0) & in_reach & (distance % 2 == case.steps % 2)
            key = "O is a plot that the walk can end on, and so is S if the steps are even."
        codes[tiles] = ord(key[0])
        return MarkedMap(as_text(codes).decode().split(), [key] if tiles.any() else [])

    def landmarks(self) -> dict[str, list[Point]]:
        return {"rocks": [(row, col) for row, col in np.argwhere(~self.grid.plots()).tolist()]}


def _steps_for(dice: Dice, size: Size, tiled: bool, most: int) -> int:
    """Few enough for a solver that simulates every step, and enough to expose a false fit."""
    side = size[1]
    copies = dice.between(1, max(1, min(8, most // side)))
    return side * copies + side // 2 if tiled else dice.between(side // 2, side + 1)


GARDEN = Puzzle(
    name="garden",
    noun=Garden.noun,
    day=21,
    telltale=r"""26_?501_?365|(?s:\A(?=.*['"]#['"])(?=.*[^\w.]64\b))""",
    families=GARDENS,
    probe_sides=(17, 23, 19, 21, 25, 27),
    options=("steps", "tiled", "start", "part"),
    make=GardenProblem,
    steps_for=_steps_for,
    smaller=((_SMALL_SIDE, _SMALL_SIDE), _SMALL_N * _SMALL_SIDE + _SMALL_SIDE // 2),
    exercises=_exercises,
)
