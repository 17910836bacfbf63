"""What a puzzle offers to `advice` and `check`, so that they treat days 10 and 21 alike."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.core.progress import Meter
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor, Tags
from tilewalk.debug.families import Family, Recipe, Size
from tilewalk.debug.findings import Cause, Check, Model, Promise, Reading, Sample
from tilewalk.output.blocks import Section
from tilewalk.output.render.scene import View
from tilewalk.puzzles.maps.grids import Grid, Point

T = TypeVar("T")


@dataclass(frozen=True)
class Question:
    text: str  # Its short name, as JSON and the library give it.
    label: str  # The same for people, starting with "part 1" or "part 2".
    steps: int | None = None
    words: str = ""  # A pattern for the words by which solvers announce the answer.


@dataclass(frozen=True)
class Change:
    text: str  # What was done, in words that can follow "with".
    problem: "Problem"  # What came of it.


@dataclass(frozen=True)
class MarkedMap:
    rows: Sequence[str]
    key: Sequence[str]  # A sentence for each mark that is used.


@dataclass(frozen=True)
class Specimen:
    """A map to try a solver on. One that has a `recipe` may be too large to show."""

    problem: "Problem"
    recipe: Recipe | None = None


@dataclass(frozen=True, eq=False)
class Rung:
    """One step up from the plainest maps.

    `problems` gives the same map with each kind of start or of steps. It takes dice, and a number
    from 0 up that says how much the map may vary. The plain rungs, which have only one kind each,
    are all on `level` 0.
    """

    problems: Callable[[Dice, int], Iterator["Problem"]]
    level: int

    @staticmethod
    def of_each(
        make: Callable[[T, Dice, int], Iterator["Problem"]], plain: Sequence[T], rest: Sequence[T]
    ) -> list["Rung"]:
        levels = [*((0, design) for design in plain), *enumerate(rest, 1)]
        return [Rung(partial(make, design), level) for level, design in levels]


class Problem(ABC):
    """A map and what is asked about it. Each thing about it is worked out once, on first use."""

    grid: Grid
    questions: Mapping[int, Question]  # By the puzzle's part.
    promises: Sequence[Promise]  # Those of the audit that bear on these questions.
    steps: int | None = None  # Without these, the puzzle's own are asked.
    tiled: bool = False

    @property
    @abstractmethod
    def answers(self) -> Mapping[int, int]:
        """The right answer to each part."""

    @abstractmethod
    def audit(self) -> list[Check]:
        """Which of the usual assumptions are true of this map."""

    @abstractmethod
    def worked(self) -> list[Section]:
        """A worked solution."""

    @abstractmethod
    def models(self, part: int) -> Sequence[Model]:
        """The faulty solvers that are worth replaying here, the simplest first."""

    @abstractmethod
    def replay(self, model: Model, part: int) -> Any:
        """Run one of those faulty solvers here. `Model` says what that gives."""

    @abstractmethod
    def specimens(self, part: int) -> Iterator[Specimen]:
        """Other problems that ask the same part, to tell models apart on."""

    @abstractmethod
    def other_question(self, number: int) -> str | None:
        """The label of another usual question about this map, if this number answers one."""

    def is_common(self, number: int) -> bool:
        """Whether far more wrong solvers give this number than give the numbers round it."""
        return False

    def is_moot(self, cause: Cause, part: int) -> bool:
        """Whether the audit tells the user that what this mistake overlooks does not matter."""
        return False

    def error_unit(self, part: int) -> int:
        """Many different bugs make an answer wrong by this amount, or by twice it."""
        return 1

    def error_terms(self, part: int, error: Fraction) -> Sequence[Fraction]:
        """The error's coefficients as a polynomial in `error_unit`, if it plainly is one."""
        return ()

    def deductions(
        self, part: int, guess: int, with_causes: bool = True
    ) -> tuple[list[str], tuple[Sample, ...]]:
        """Sentences on what a wrong number reveals by itself, and any samples behind it."""
        return [], ()

    @abstractmethod
    def counted(self) -> tuple[int, frozenset[Point]]:
        """The part whose answer is a number of tiles, and those tiles."""

    @abstractmethod
    def can_count(self, at: Point) -> bool:
        """Whether a tile is of the kind that is counted at all, wherever it lies."""

    @abstractmethod
    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        """What wrongly counted tiles may have in common, each as the end of "They all ..."."""

    @abstractmethod
    def view(self) -> View:
        """What to draw."""

    @abstractmethod
    def simpler(self, resize: bool) -> Iterator["Problem | None"]:
        """Strictly simpler problems, the boldest first. Of the same size, unless `resize`.

        None is an attempt that came to nothing, and gives the caller a chance to stop.
        """

    @property
    @abstractmethod
    def features(self) -> Mapping[Factor, Tags]:
        """This problem's tags for each factor, a general one before its special cases."""

    @abstractmethod
    def changes(self, factor: Factor, resize: bool) -> Iterator[Change]:
        """Problems that differ from this one in that factor. Of the same size, unless `resize`."""

    @abstractmethod
    def ladder(self, resize: bool, vary_steps: bool) -> Sequence[Rung]:
        """The plainest maps, and then maps with one feature each, the most telling first."""

    def weighings(self, part: int) -> Iterator["Problem"]:
        """What else to ask, for `weigh`, of a solver that is wrong even on this plain map."""
        return iter(())

    def weigh(self, part: int, answers: Sequence[tuple["Problem", int]]) -> Reading | None:
        """What a solver's answers on plain maps reveal together, of its failure on this map."""
        return None

    @abstractmethod
    def measures(self, part: int) -> dict[str, int]:
        """By name, the quantities that a solver's error may be equal to."""

    @abstractmethod
    def marked(self, part: int) -> MarkedMap:
        """The map, with marks on the tiles that matter to this part."""

    @property
    def remark(self) -> str:
        """A sentence on what a reader cannot see in the map, if there is any such thing."""
        return ""

    @property
    def key(self) -> Hashable:
        """The same for two problems of one check exactly if they ask the same."""
        return self.grid, self.steps

    @abstractmethod
    def by_products(self) -> list[list[int]]:
        """Numbers other than the answers that solvers often print, such as the map's size.

        They come in groups, and a group counts only if all of its numbers were printed.
        """

    def landmarks(self) -> dict[str, list[Point]]:
        """By name, the tiles that are better listed than drawn on a large, bare map."""
        return {}

    def predicted(self, model: Model, part: int) -> int | Fraction | None:
        if (model, part) not in self._predictions:
            result = self.replay(model, part)
            is_mask = isinstance(result, np.ndarray)
            self._predictions[model, part] = int(np.count_nonzero(result)) if is_mask else result
        return self._predictions[model, part]

    @cached_property
    def _predictions(self) -> dict[tuple[Model, int], int | Fraction | None]:
        return {}

    @cached_property
    def broken(self) -> dict[Promise, Check]:
        """The usual assumptions that are false here."""
        found = {check.id: check for check in self.audit()}
        return {p: found[p.id] for p in self.promises if not found[p.id].holds}


@dataclass(frozen=True)
class Puzzle:
    name: str
    day: int
    telltale: str  # A pattern that the source of this puzzle's solvers matches, and few others.
    map_type: Any  # A subclass of Grid.
    families: Mapping[str, Family[Grid]]
    probe_sides: Sequence[int]  # Of maps that are quick to solve, and have distinctive answers.
    options: Sequence[str]  # The keywords that `make` takes, after the map and a meter.
    make: Callable[..., Problem]
    # The steps to ask of a solver that takes them, by size, whether tiled, and a rough most.
    steps_for: Callable[[Dice, Size, bool, int], int] | None = None
    # The factors that describe the start, which many solvers have built in from their own input.
    start_factors: Sequence[Factor] = ()
    # Makes a small map into one of a larger size that has the same answers, if that can be done.
    framed: Callable[[Any, Size, Dice], Grid] | None = None

    @property
    def full_size(self) -> Size:
        return self.families["puzzle"].default

    def problem(self, grid: Grid, meter: Meter | None = None, **options: object) -> Problem:
        """An option of another puzzle is a MapError."""
        if options.get("part") not in (None, 1, 2):
            raise MapError("", keyword="part= is 1 or 2")
        foreign = {name: value for name, value in options.items() if name not in self.options}
        refuse_options(grid.alphabet.noun, foreign)
        own = {name: value for name, value in options.items() if name in self.options}
        return self.make(grid, meter or Meter(), **own)
