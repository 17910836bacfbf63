"""What a puzzle offers to explain, draw, generate and check, none of which knows any by name."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from tilewalk.core.dice import Dice
from tilewalk.core.errors import refuse_options
from tilewalk.core.findings import Check, Model, Promise, Sample, Section
from tilewalk.core.progress import Meter
from tilewalk.maps.families import Family, Size
from tilewalk.maps.grids import Grid, Point
from tilewalk.render.scene import View


@dataclass(frozen=True)
class Question:
    text: str
    steps: int | None = None
    words: str = ""  # A pattern for the words by which solvers announce the answer.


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
        """By part."""

    @abstractmethod
    def audit(self) -> list[Check]:
        """Which common shortcuts hold."""

    @abstractmethod
    def worked(self) -> list[Section]:
        """A worked solution."""

    @abstractmethod
    def models(self, part: int) -> Sequence[Model]:
        """The faulty solvers that are worth replaying here, the simplest first."""

    @abstractmethod
    def replay(self, model: Model, part: int) -> Any:
        """What a model gives here: see `Model`."""

    @abstractmethod
    def miniatures(self, part: int) -> Iterator["Problem"]:
        """Tiny problems that ask the same part, to tell models apart on."""

    def error_unit(self, part: int) -> int:
        """A number of which many slips give a small multiple."""
        return 1

    def reading(self, part: int, guess: int) -> tuple[list[str], tuple[Sample, ...]]:
        """What a wrong number gives away by itself, and the samples behind it if it tells them."""
        return [], ()

    @abstractmethod
    def counted(self) -> tuple[int, frozenset[Point]]:
        """The part whose answer is a number of tiles, and those tiles."""

    @abstractmethod
    def traits(self) -> Mapping[str, Callable[[Point], bool]]:
        """What wrongly counted tiles may have in common, as "they ..." goes on."""

    @abstractmethod
    def view(self) -> View:
        """What to draw."""

    @abstractmethod
    def simpler(self, resize: bool) -> Iterator["Problem | None"]:
        """Strictly simpler problems, the boldest first. Of the same size, unless `resize`.

        None is a move that came to nothing, and gives the caller a chance to stop.
        """

    @abstractmethod
    def asides(self) -> list[list[int]]:
        """Groups of true numbers that solvers print beside their answers, such as the size."""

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

    @property
    def full_size(self) -> Size:
        return self.families["puzzle"].default

    def problem(self, grid: Grid, meter: Meter | None = None, **options: object) -> Problem:
        """An option of another puzzle is a MapError."""
        foreign = {name: value for name, value in options.items() if name not in self.options}
        refuse_options(grid.alphabet.noun, foreign)
        own = {name: value for name, value in options.items() if name in self.options}
        return self.make(grid, meter or Meter(), **own)
