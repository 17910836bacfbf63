"""The maps of a check: a few probes to learn how the solver works, then many, small first."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from math import ceil
from typing import Any

from tilewalk.core.errors import MapError
from tilewalk.debug.check.code import Code
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Family, Size, choose, generate
from tilewalk.debug.problem import Problem, Puzzle, like, shape_of

_DISTINCTIVE = 12  # A smaller answer could be any number in a solver's output.


@dataclass(frozen=True)
class Plan:
    """Which maps to try, for one puzzle. The fields are the user's options."""

    puzzle: Puzzle
    takes_steps: bool = False
    tiled: bool = False
    part: int | None = None
    families: Sequence[str] = ()
    all_families: bool = False
    cases: int | None = None
    seed: int = 0
    size: Size | None = None
    steps: int | None = None
    map: Hashable | None = None  # If given, the only map to try.
    spoilers: bool = True  # Whether a report may give the answers to the user's own input.
    code: Code | None = None  # If the size and the steps are put into the solver's source.

    @property
    def puzzles_steps(self) -> bool:
        """Whether the solver has the puzzle's steps built in, and so needs its size too."""
        return self.puzzle.steps_for is not None and not self.takes_steps

    @property
    def resizable(self) -> bool:
        return not (self.size or self.puzzles_steps)

    @property
    def is_open(self) -> bool:
        """Whether the user left the choice of maps to us."""
        is_any_size = self.size in (None, self.puzzle.full_size)
        return is_any_size and not (self.map or self.families) and self.steps is None

    def admits(self, problem: Problem) -> bool:
        """Whether a problem has the steps that the user asked for, if they did."""
        return self.steps in (None, problem.steps)

    @property
    def total(self) -> int:
        if self.map:
            return 1
        if self.puzzles_steps or self.size == self.puzzle.full_size:
            return self.cases or (9 if self.puzzles_steps and not self.all_families else 30)
        return self.cases or 120

    def validate(self) -> None:
        """Raises MapError for options that cannot be met, before any solver runs."""
        stepless = not self.puzzle.steps_for
        for wrong, keyword, flag in (
            (
                stepless and (self.takes_steps or self.tiled or self.steps is not None),
                "steps= and tiled= apply only to day 21's gardens",
                "{steps}, --steps and --tiled apply only to day 21's gardens",
            ),
            (
                self.steps is not None and not self.takes_steps,
                "steps= needs a function that takes them",
                "--steps needs {steps} in the command",
            ),
            (
                self.map and self.takes_steps and self.steps is None,
                "map= needs steps= for a function that takes them",
                "--map with {steps} needs --steps",
            ),
            (
                self.tiled and self.part == 1,
                "the map does not repeat in part 1, so leave out tiled=",
                "the map does not repeat in part 1, so leave out --tiled",
            ),
            (self.part not in (None, 1, 2), "part= is 1 or 2", ""),
            (self.cases is not None and self.cases < 1, "cases= is at least 1", ""),
        ):
            if wrong:
                raise MapError("", keyword=keyword, flag=flag)
        _, first = next(self.problems())
        if first.questions.keys() == {1} and self.map and not self.takes_steps and self.part != 1:
            advice = "; to check part 1 alone, add "
            raise MapError(
                "this map has no answer to part 2",
                keyword=f"{advice}part=1",
                flag=f"{advice}--part 1",
            )

    def chosen(self) -> dict[str, Family[Any]]:
        known = self.puzzle.families
        if self.families:
            return {name: choose(known, name) for name in self.families}
        size = self.size or (self.puzzle.full_size if self.puzzles_steps else None)
        chosen = {
            name: family
            for name, family in known.items()
            if (self.all_families or family.puzzle_like) and (not size or family.fits(size))
        }
        if not chosen:
            raise MapError(
                "no map of that size is like a real puzzle input",
                keyword="; name other kinds of map with families=",
                flag="; add --all-families to try other kinds of map",
            )
        return chosen

    def problems(self) -> Iterator[tuple[str, Problem]]:
        """Each problem with its family."""
        if self.map:
            return iter([("", self._asked(self.map, self.steps))])
        families = self.chosen()
        rounds = ceil(self.total / len(families))
        made = (
            (name, self._problem(name, family, n, rounds))
            for n in count()
            for name, family in families.items()
        )
        return islice(made, self.total)

    def probes(self, full_size: bool, model: Problem | None = None) -> Iterator[Problem]:
        """Puzzle-like problems whose answers are unlike each other and the map's other numbers.

        Many solvers work for only one kind of start. So every probe starts as `model` does, if that
        is given. Otherwise a full-size probe starts as the small one in its place does, so that a
        solver which does better on it is known to need the size.
        """
        seen: set[int] = set()
        factors, small = self.puzzle.start_factors, self.probes(False)
        for n, side in enumerate(self.puzzle.probe_sides):
            size = self.puzzle.full_size if full_size else (side, side)
            size = self.code and self.size or size
            alike = factors and (model or (next(small) if full_size else None))
            for seed in count(100 * n):
                input = generate(self.puzzle.families, "puzzle", size, seed)
                steps = self.steps if self.code else self._steps(Dice(f"probe {seed}"), size, 40)
                made = self._asked(input, steps)
                if not (problem := like(made, alike, False, factors) if alike else made):
                    continue
                answers = {*problem.answers.values()}
                others = {
                    number for group in problem.by_products() if len(group) == 1 for number in group
                }
                if min(answers) >= _DISTINCTIVE and not answers & (seen | others):
                    seen |= answers
                    yield problem
                    break

    def sample(self, dice: Dice, side: int) -> Problem:
        """A problem for an experiment. It is about `side` across, unless the size is fixed."""
        name, family = dice.choice([*self.chosen().items()])
        size = self.size or (family.default if self.puzzles_steps else None)
        inner = size
        if not size or self.puzzle.framed:
            rows, cols = _near(dice, family, side)[:: dice.choice((1, -1))]
            inner = (min(rows, size[0]), min(cols, size[1])) if size else (rows, cols)
        inner = inner if inner and family.fits(inner) else size or family.default
        input = generate(self.puzzle.families, name, inner, dice.between(0, 10**6))
        if size and self.puzzle.framed:
            input = self.puzzle.framed(input, size, dice)
        steps = self._steps(dice, shape_of(str(input)), 60) if self.steps is None else self.steps
        return self._asked(input, steps)

    def _problem(self, name: str, family: Family[Any], n: int, rounds: int) -> Problem:
        dice = Dice(f"check {name} {n} {self.seed}")
        size = self.size or (
            family.default if self.puzzles_steps else _size(dice, family, n, rounds)
        )
        input = generate(self.puzzle.families, name, size, dice.between(0, 10**6))
        return self._asked(input, self._steps(dice, size) if self.steps is None else self.steps)

    def _steps(self, dice: Dice, size: Size, most: int = 150) -> int | None:
        if self.puzzle.steps_for and self.takes_steps:
            return self.puzzle.steps_for(dice, size, self._tiled, most)
        return None

    @property
    def _tiled(self) -> bool:
        return self.tiled or (self.part == 2 and self.takes_steps)

    def _asked(self, input: Hashable, steps: int | None) -> Problem:
        return self.puzzle.problem(input, steps=steps, tiled=self._tiled)


def _size(dice: Dice, family: Family[Any], n: int, rounds: int) -> Size:
    """Sizes creep up from the smallest, and the last round has the puzzle's own."""
    is_last = n == rounds - 1 > 0
    return family.default if is_last else _near(dice, family, 4 + 24 * n * n // rounds**2)


def _near(dice: Dice, family: Family[Any], least: int) -> Size:
    for side in count(least):
        for _ in range(8):
            size = side + dice.between(-1, 1), side + dice.between(0, 2)
            if family.fits(size):
                return size
    raise AssertionError("every family has large maps")
