"""What a solver is asked, and the seeded list of problems, small ones first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice

from tilewalk.diagnosis.findings import Check, Mistake
from tilewalk.diagnosis.garden_case import FIT, GardenCase
from tilewalk.diagnosis.garden_mistakes import garden_mistakes
from tilewalk.diagnosis.maze_case import MazeCase
from tilewalk.diagnosis.maze_mistakes import maze_mistakes
from tilewalk.errors import MapError
from tilewalk.families.dice import Dice
from tilewalk.families.family import Family, Size, choose
from tilewalk.families.gardens import GARDENS, generate_garden
from tilewalk.families.mazes import MAZES, generate_maze
from tilewalk.garden.quadratic import STEPS_FORM
from tilewalk.garden.reach import questions
from tilewalk.limits import Meter
from tilewalk.maps.grids import Garden, Maze

AnyFamily = Family[Maze] | Family[Garden]

_MAZE_PARTS = {1: "farthest", 2: "enclosed"}
# Puzzle inputs have pockets and detours themselves, so these two shortcuts are no promises.
_NOT_PROMISED = ("no sealed pockets", "no detours that matter")


@dataclass(frozen=True)
class Problem:
    """A map, and its steps if the solver takes any. Otherwise the puzzle's two parts are asked."""

    grid: Maze | Garden
    steps: int | None = None
    tiled: bool = False

    @cached_property
    def _cases(self) -> dict[int, MazeCase | GardenCase]:
        """By part. The bounded garden is part 1, and the tiled one part 2."""
        if isinstance(self.grid, Maze):
            return dict.fromkeys(_MAZE_PARTS, MazeCase(self.grid))
        return {
            1 + tiled: GardenCase(self.grid, steps, tiled, Meter())
            for steps, tiled in questions(self.steps, self.tiled)
        }

    @property
    def answers(self) -> dict[int, int]:
        return {
            part: case.answers[_MAZE_PARTS[part]] if isinstance(case, MazeCase) else case.answer
            for part, case in self._cases.items()
        }

    def steps_of(self, part: int) -> int | None:
        case = self._cases[part]
        return case.steps if isinstance(case, GardenCase) else None

    def question(self, part: int) -> str:
        case = self._cases[part]
        return case.question if isinstance(case, GardenCase) else _MAZE_PARTS[part]

    def mistakes(self, part: int, answer: int) -> list[Mistake]:
        case = self._cases[part]
        if isinstance(case, GardenCase):
            return garden_mistakes(case, answer)
        return maze_mistakes(case, _MAZE_PARTS[part], answer)

    @cached_property
    def broken(self) -> dict[str, Check]:
        """The shortcuts that do not hold here."""
        last = self._cases[max(self._cases)]
        moot = () if isinstance(last, GardenCase) and last.tiled else (STEPS_FORM, FIT)
        return {c.name: c for c in last.audit() if not c.holds and c.name not in moot}

    @property
    def broken_promises(self) -> list[str]:
        return [name for name in self.broken if name not in _NOT_PROMISED]


@dataclass(frozen=True)
class Plan:
    kind: str
    families: Sequence[str]
    all_families: bool
    cases: int
    seed: int
    size: Size | None
    full_size: bool  # Whether it is a garden solver with the puzzle's size and steps built in.
    steps: int | None
    tiled: bool

    def chosen(self) -> dict[str, AnyFamily]:
        known: Mapping[str, AnyFamily] = MAZES if self.kind == "pipes" else GARDENS
        if self.families:
            return {name: choose(known, name) for name in self.families}
        size = self.size or (GARDENS["puzzle"].default if self.full_size else None)
        chosen = {
            name: family
            for name, family in known.items()
            if (self.all_families or family.puzzle_like) and (not size or family.fits(size))
        }
        if not chosen:
            raise MapError("no map of that size keeps the puzzle's promises; add --all-families")
        return chosen

    def problems(self) -> Iterator[tuple[str, Problem]]:
        """Each problem with its family."""
        families = self.chosen()
        rounds = -(-self.cases // len(families))
        made = (
            (name, self._problem(name, family, n, rounds))
            for n in count()
            for name, family in families.items()
        )
        return islice(made, self.cases)

    def _problem(self, name: str, family: AnyFamily, n: int, rounds: int) -> Problem:
        dice = Dice(f"check {name} {n} {self.seed}")
        size = self.size or (family.default if self.full_size else _size(dice, family, n, rounds))
        seed = dice.between(0, 10**6)
        if self.kind == "pipes":
            return Problem(generate_maze(family=name, size=size, seed=seed))
        garden, side = generate_garden(family=name, size=size, seed=seed), size[1]
        steps = self.steps
        if not self.full_size and steps is None:
            # Few enough for a solver that simulates every step, and enough to expose a false fit.
            copies = dice.between(1, max(1, min(8, 150 // side)))
            steps = side * copies + side // 2 if self.tiled else dice.between(side // 2, side + 1)
        return Problem(garden, steps, self.tiled)


def _size(dice: Dice, family: AnyFamily, n: int, rounds: int) -> Size:
    """Sizes creep up from the smallest, and the last round has the puzzle's own."""
    if n == rounds - 1 > 0:
        return family.default
    for side in count(4 + 24 * n * n // rounds**2):
        for _ in range(8):
            size = side + dice.between(-1, 1), side + dice.between(0, 2)
            if family.fits(size):
                return size
    raise AssertionError("every family has large maps")
