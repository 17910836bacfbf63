"""The garden as a puzzle. Part 1 is the bounded garden, and part 2 the tiled one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from tilewalk.core.dice import Dice
from tilewalk.core.findings import Check, Model, Sample
from tilewalk.core.progress import Meter
from tilewalk.garden.audit import audit, promises
from tilewalk.garden.draw.scene import GardenView, garden_view
from tilewalk.garden.families import GARDENS, generate_garden
from tilewalk.garden.mistakes.models import MODELS
from tilewalk.garden.mistakes.samples import deductions
from tilewalk.garden.positions import Spread
from tilewalk.garden.shrinking import simpler_gardens
from tilewalk.garden.solve.reach import questions
from tilewalk.garden.solved import GardenCase
from tilewalk.garden.worked import garden_sections
from tilewalk.maps.families import Size
from tilewalk.maps.grids import Garden, Point
from tilewalk.puzzle import Problem, Puzzle, Question
from tilewalk.report.blocks import Section


class GardenProblem(Problem):
    grid: Garden

    def __init__(
        self,
        garden: Garden,
        meter: Meter,
        steps: int | None = None,
        tiled: bool = False,
        start: Point | None = None,
    ) -> None:
        self.grid = garden if start is None else garden.started_at(start)
        self.steps, self.tiled, self._meter = steps, tiled, meter
        cases = [GardenCase(self.grid, *asked, meter) for asked in questions(steps, tiled)]
        self._cases = {2 if case.tiled else 1: case for case in cases}
        self.questions = {
            n: Question(case.question, case.label, case.steps) for n, case in self._cases.items()
        }
        self.promises = promises(cases[-1].tiled)

    @property
    def answers(self) -> Mapping[int, int]:
        return {part: case.answer for part, case in self._cases.items()}

    def audit(self) -> list[Check]:
        return audit(self._cases[max(self._cases)])

    def worked(self) -> list[Section]:
        return garden_sections([*self._cases.values()])

    def models(self, part: int) -> Sequence[Model]:
        return MODELS

    def replay(self, model: Model, part: int) -> object:
        return model.replay(self._cases[part])

    def miniatures(self, part: int) -> Iterator[Problem]:
        for seed, side in product(range(3), (11, 15)):
            steps = 4 * side + side // 2 if part == 2 else side // 2 + 1 + seed
            for family in ("pockets", "detours", "no-lanes"):
                garden = generate_garden(family=family, size=side, seed=seed)
                yield GardenProblem(garden, self._meter, steps, part == 2)

    def error_unit(self, part: int) -> int:
        return max(1, self._cases[part].n) if part == 2 else 1

    def deductions(self, part: int, guess: int) -> tuple[list[str], tuple[Sample, ...]]:
        return deductions(self._cases[part], guess)

    @cached_property
    def _spread(self) -> Spread:
        case = self._cases[min(self._cases)]
        return Spread(self.grid, case.steps, case.tiled, self._meter.fresh())

    def counted(self) -> tuple[int, frozenset[Point]]:
        return min(self._cases), self._spread.ends

    def can_count(self, at: Point) -> bool:
        return self._spread.is_plot(at)

    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        return self._spread.traits()

    def view(self) -> GardenView:
        return garden_view(self._cases[min(self._cases)])

    def simpler(self, resize: bool) -> Iterator[Problem]:
        for garden, steps in simpler_gardens(self.grid, self.steps, resize):
            yield GardenProblem(garden, self._meter, steps, self.tiled)

    def by_products(self) -> list[list[int]]:
        """The three samples are one group, since the first alone may be a wrong part 1."""
        samples = self._cases[2].table[:3] if 2 in self._cases else []
        return [samples, *([n] for n in (*self.grid.shape, *self.grid.start))]

    def landmarks(self) -> dict[str, list[Point]]:
        return {"rocks": [(row, col) for row, col in np.argwhere(~self.grid.plots()).tolist()]}


def _steps_for(dice: Dice, size: Size, tiled: bool, most: int) -> int:
    """Few enough for a solver that simulates every step, and enough to expose a false fit."""
    side = size[1]
    copies = dice.between(1, max(1, min(8, most // side)))
    return side * copies + side // 2 if tiled else dice.between(side // 2, side + 1)


GARDEN = Puzzle(
    name="garden",
    day=21,
    telltale=r"""26_?501_?365|(?s:\A(?=.*['"]#['"])(?=.*[^\w.]64\b))""",
    map_type=Garden,
    families=GARDENS,
    probe_sides=(17, 23, 19, 21, 25, 27),
    options=("steps", "tiled", "start"),
    make=GardenProblem,
    steps_for=_steps_for,
)
