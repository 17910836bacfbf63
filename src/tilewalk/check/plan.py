"""The seeded list of problems, small ones first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from math import ceil

from tilewalk.core.dice import Dice
from tilewalk.core.errors import MapError
from tilewalk.maps.families import Family, Size, choose, generate
from tilewalk.maps.grids import Grid
from tilewalk.puzzle import Problem, Puzzle


@dataclass(frozen=True)
class Plan:
    puzzle: Puzzle
    families: Sequence[str]
    all_families: bool
    cases: int
    seed: int
    size: Size | None
    full_size: bool  # Whether it is a solver with the puzzle's size and steps built in.
    steps: int | None
    tiled: bool

    def chosen(self) -> dict[str, Family[Grid]]:
        known = self.puzzle.families
        if self.families:
            return {name: choose(known, name) for name in self.families}
        size = self.size or (known["puzzle"].default if self.full_size else None)
        chosen = {
            name: family
            for name, family in known.items()
            if (self.all_families or family.puzzle_like) and (not size or family.fits(size))
        }
        if not chosen:
            raise MapError(
                "no map of that size keeps the puzzle's promises; ",
                keyword="name some families=",
                flag="add --all-families",
            )
        return chosen

    def problems(self) -> Iterator[tuple[str, Problem]]:
        """Each problem with its family."""
        families = self.chosen()
        rounds = ceil(self.cases / len(families))
        made = (
            (name, self._problem(name, family, n, rounds))
            for n in count()
            for name, family in families.items()
        )
        return islice(made, self.cases)

    def _problem(self, name: str, family: Family[Grid], n: int, rounds: int) -> Problem:
        dice = Dice(f"check {name} {n} {self.seed}")
        size = self.size or (family.default if self.full_size else _size(dice, family, n, rounds))
        grid = generate(self.puzzle.families, name, size, dice.between(0, 10**6))
        steps = self.steps
        if self.puzzle.steps_for and not self.full_size and steps is None:
            steps = self.puzzle.steps_for(dice, size, self.tiled)
        return self.puzzle.problem(grid, steps=steps, tiled=self.tiled)


def _size(dice: Dice, family: Family[Grid], n: int, rounds: int) -> Size:
    """Sizes creep up from the smallest, and the last round has the puzzle's own."""
    if n == rounds - 1 > 0:
        return family.default
    for side in count(4 + 24 * n * n // rounds**2):
        for _ in range(8):
            size = side + dice.between(-1, 1), side + dice.between(0, 2)
            if family.fits(size):
                return size
    raise AssertionError("every family has large maps")
