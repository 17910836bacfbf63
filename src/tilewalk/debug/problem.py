"""What a puzzle offers to `explain` and `check`, with a class for each job."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.assumptions import Check, Promise
from tilewalk.core.errors import MapError, refuse_options
from tilewalk.core.progress import Meter
from tilewalk.debug.dice import Dice
from tilewalk.debug.factors import Factor, Tags
from tilewalk.debug.families import Family, Recipe, Size
from tilewalk.debug.findings import Cause, Lead, Model, Reading, Sample
from tilewalk.debug.trace import Place, Trace
from tilewalk.output.blocks import Block, Map, Section
from tilewalk.output.scene import View

T = TypeVar("T")

_MOST_ROWS, _MOST_COLUMNS = 20, 80
_MOST_CHANGES = 8


@dataclass(frozen=True)
class Question:
    text: str  # Its short name, as JSON and the library give it.
    label: str  # The same for people, starting with "part 1" or "part 2".
    steps: int | None = None
    words: str = ""  # A pattern for the words by which solvers announce the answer.


@dataclass(frozen=True)
class Change:
    text: str  # What was done, in words that can follow "with".
    problem: Problem  # What came of it.


@dataclass(frozen=True)
class MarkedMap:
    rows: Sequence[str]
    key: Sequence[str]  # A sentence for each mark that is used.


@dataclass(frozen=True)
class Specimen:
    """A map to try a solver on. One that has a `recipe` may be too large to show."""

    problem: Problem
    recipe: Recipe | None = None


@dataclass(frozen=True, eq=False)
class Rung:
    """One step of a *ladder*: maps with one feature each, in order from the plainest.

    `problems` gives the same map with each kind of start or of steps. It takes dice, and a number
    from 0 up that says how much the map may vary. The plain rungs, which have only one kind each,
    are all on `level` 0.
    """

    problems: Callable[[Dice, int], Iterator[Problem]]
    level: int

    @staticmethod
    def of_each(
        make: Callable[[T, Dice, int], Iterator[Problem]], plain: Sequence[T], rest: Sequence[T]
    ) -> list[Rung]:
        levels = [*((0, design) for design in plain), *enumerate(rest, 1)]
        return [Rung(partial(make, design), level) for level, design in levels]


def shape_of(text: str) -> Size:
    """How many lines it has, and the length of the longest."""
    lines = text.splitlines()
    return len(lines), max(map(len, lines), default=0)


class Lesson:
    """How a problem is solved, and which of solvers' usual assumptions are true of it."""

    promises: Sequence[Promise] = ()  # Those of the audit that bear on its questions.

    def audit(self) -> list[Check]:
        return []

    def worked(self) -> list[Section]:
        """A worked solution."""
        return []

    def view(self) -> View:
        raise MapError("this puzzle has no picture")

    @cached_property
    def broken(self) -> dict[Promise, Check]:
        """The usual assumptions that are false here."""
        found = {check.id: check for check in self.audit()}
        return {p: found[p.id] for p in self.promises if not found[p.id].holds}


class Mistakes:
    """What a wrong number can show about the solver that gave it."""

    def models(self, part: int) -> Sequence[Model]:
        """The faulty solvers that are worth replaying here, the simplest first."""
        return ()

    def replay(self, model: Model, part: int) -> Any:
        """Run one of those faulty solvers here. `Model` says what that gives."""

    def specimens(self, part: int) -> Iterator[Specimen]:
        """Other problems that ask the same part, to tell models apart on."""
        return iter(())

    def other_question(self, number: int) -> str | None:
        """The label of another usual question about this map, if this number answers one."""
        return None

    def is_common(self, number: int) -> bool:
        """Whether far more wrong solvers give this number than give the numbers round it."""
        return False

    def shown_by(self, number: int) -> tuple[int, Cause, bool] | None:
        """A part and a mistake that this number shows by itself, and if that is hardly chance."""
        return None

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

    def weighings(self, part: int) -> Iterator[Problem]:
        """What else to ask, for `weigh`, of a solver that is wrong even on this plain map."""
        return iter(())

    def weigh(self, part: int, answers: Sequence[tuple[Problem, int]]) -> Reading | None:
        """What a solver's answers on plain maps reveal together, of its failure on this map."""
        return None

    def measures(self, part: int) -> dict[str, int]:
        """By name, the quantities that a solver's error may be equal to."""
        return {}

    def predicted(self, model: Model, part: int) -> int | Fraction | None:
        if (model, part) not in self._predictions:
            result = self.replay(model, part)
            is_mask = isinstance(result, np.ndarray)
            self._predictions[model, part] = int(np.count_nonzero(result)) if is_mask else result
        return self._predictions[model, part]

    def predictions(self, part: int) -> dict[Model, int | Fraction | None]:
        return {model: self.predicted(model, part) for model in self.models(part)}

    @cached_property
    def _predictions(self) -> dict[tuple[Model, int], int | Fraction | None]:
        return {}


class Variants:
    """The problems near to one: simpler ones for shrinking, and changed ones for experiments."""

    def simpler(self, resize: bool) -> Iterator[Problem | None]:
        """Candidates for shrinking, the largest reduction first. Of the same size, unless `resize`.

        Each is strictly simpler, so shrinking ends. None is a failed attempt, which lets the caller
        look at the clock.
        """
        return iter(())

    @cached_property
    def features(self) -> Mapping[Factor, Tags]:
        """The problem's tags for each factor, a general one before its special cases."""
        return {}

    def changes(self, factor: Factor, resize: bool) -> Iterator[Change]:
        """Problems that differ from this one in that factor. Of the same size, unless `resize`."""
        return iter(())

    def neutral_changes(self) -> Mapping[str, Sequence[Change]]:
        """Changes that should matter to no solver, by what to look for if one kind does."""
        return {}

    def ladder(self, resize: bool, vary_steps: bool) -> Sequence[Rung]:
        """The plainest maps, and then maps with one feature each, the most telling first."""
        return ()

    def distance(self, other: Problem) -> int:
        """How many tiles differ in another problem, or 0 if that means nothing."""
        return 0


class Display:
    """How a report shows an input."""

    remark = ""  # A sentence on what a reader cannot see in it, if there is any such thing.
    is_drawn = False  # Whether a page draws it from its text, in place of the marked rows.

    def __init__(self, text: str) -> None:
        self.rows, (height, width) = text.splitlines(), shape_of(text)
        self.is_small = height <= _MOST_ROWS and width <= _MOST_COLUMNS  # It can be shown whole.
        self.extent = f"{height}-line"  # Its size, in words that can come before "map".

    def excerpt(self) -> list[Block]:
        """The input in a few lines, however large it is."""
        return [Map(self.rows) if self.is_small else "The map is too large to show."]

    def marked(self, part: int, answer: object = None) -> MarkedMap:
        """The input, with marks on what matters to this part, and to a solver's answer to it."""
        return MarkedMap(self.rows, [])

    def on_answer(self, part: int, answer: object, spoilers: bool = True) -> list[str]:
        """Sentences on what in the input a wrong answer stands for, if it can be pointed at."""
        return []

    def landmarks(self) -> dict[str, list[tuple[int, int]]]:
        """By name, the tiles that are better listed than drawn on a large, bare map."""
        return {}


class Tiles(ABC):
    """For a `grid` on which an answer is a number of tiles, the tiles themselves."""

    grid: Any

    @cached_property
    def free(self) -> NDArray[np.bool_]:
        """The map's tiles that `can_count`."""
        return np.reshape([*map(self.can_count, np.ndindex(self.grid.shape))], self.grid.shape)

    @property
    def loop(self) -> Sequence[tuple[int, int]]:
        """The tiles that the others are counted by, in order from the start, if there are any."""
        return ()

    @abstractmethod
    def counted(self) -> tuple[int, frozenset[tuple[int, int]]]:
        """The part whose answer is a number of tiles, and those tiles."""

    @abstractmethod
    def can_count(self, at: tuple[int, int]) -> bool:
        """Whether a tile is of the kind that is counted at all, wherever it lies."""

    @abstractmethod
    def traits(self) -> Mapping[str, Callable[[tuple[int, int]], bool]]:
        """What wrongly counted tiles may have in common, each as the end of "They all ..."."""


@dataclass(frozen=True)
class Watched:
    """A run that was watched, and the answers that it gave."""

    problem: Problem
    trace: Trace
    answers: Mapping[int, int]


class Clues:
    """How to read the inside of a run, and what to ask next.

    `open` has each part that the run got wrong, with its answer, or None if it gave none.
    """

    def in_pictures(self, printed: str, open: Mapping[int, int | None]) -> list[Lead]:
        return []

    def in_answers(
        self, part: int, answers: Sequence[tuple[Problem, int]], numbers: Sequence[Place]
    ) -> Lead | None:
        """Which other question, with one of the source's `numbers`, has all these answers."""
        return None

    def in_tables(self, printed: str) -> list[Lead]:
        """What a table in the output shows about the last part."""
        return []

    def legend(self, printed: str) -> Hashable | None:
        """How the output draws the last part's answer, if it does. `str()` says what is counted."""
        return None

    def drawn(self, printed: str, legend: Hashable) -> int | None:
        """The last part's answer, from a picture with this legend."""
        return None

    def in_variables(self, trace: Trace, open: Mapping[int, int | None]) -> list[Lead]:
        return []

    def to_watch(self, is_fixed: bool) -> Sequence[Problem]:
        """The problems whose traces `in_traces` needs: this one first, if it is telling enough.

        If the size and the steps are `is_fixed`, all have this one's. Two of them are enough.
        """
        return ()

    def in_source(self, numbers: Sequence[Place]) -> list[Lead]:
        """What the numbers in the source of a solver that fails on this, its own input, suggest."""
        return []

    def in_traces(
        self, runs: Sequence[Watched], numbers: Sequence[Place], is_own: bool
    ) -> list[Lead]:
        """`numbers` are those in the source. `is_own` says that the first map is the user's."""
        return []

    def literals(self) -> Mapping[int, int]:
        """Each number that a solver may have built in from the puzzle, and what it is here."""
        return {}

    def fewer_steps(self) -> Iterator[Sequence[Problem]]:
        """Series of this map with rising steps. Each suits more solvers than the one before."""
        return iter(())

    def what_is_new(self, before: Problem) -> str:
        """A sentence on what happens with these steps, and did not with those."""
        return ""

    def walkthrough(self, part: int) -> list[Block]:
        """For a small problem, the true values on the way to this part's answer."""
        return []


class Problem(ABC):
    """An `input`, whose `str()` is what a solver reads, and the right answers to it.

    That is all that a check needs. The other jobs have defaults that know nothing of the puzzle.
    """

    input: Hashable
    questions: Mapping[int, Question]  # By the puzzle's part.
    steps: int | None = None  # Without these, the puzzle's own are asked.
    tiled: bool = False
    lesson, mistakes, variants, clues = Lesson(), Mistakes(), Variants(), Clues()
    tiles: Tiles | None = None
    notes: Sequence[str] = ()  # On any part that cannot be asked of this input.

    @property
    @abstractmethod
    def answers(self) -> Mapping[int, int]:
        """The right answer to each part."""

    def by_products(self) -> list[list[int]]:
        """Numbers other than the answers that solvers often print, such as the map's size.

        They come in groups, and a group counts only if all of its numbers were printed.
        """
        return []

    @property
    def is_laborious(self) -> bool:
        """Whether right solvers often need most of a minute, as with the puzzle's own steps."""
        return self.steps is None and any(question.steps for question in self.questions.values())

    @cached_property
    def text(self) -> str:
        return str(self.input)

    @cached_property
    def shape(self) -> Size:
        return shape_of(self.text)

    @property
    def key(self) -> Hashable:
        """The same for two problems of one check exactly if they ask the same."""
        return self.input, self.steps

    @cached_property
    def display(self) -> Display:
        return Display(self.text)


@dataclass(frozen=True)
class Puzzle:
    name: str
    noun: str
    day: int
    telltale: str  # A pattern that the source of this puzzle's solvers matches, and few others.
    families: Mapping[str, Family[Any]]
    probe_sides: Sequence[int]  # Of maps that are quick to solve, and have distinctive answers.
    options: Sequence[str]  # The keywords that `make` takes, after the map and a meter.
    make: Callable[..., Problem]
    # The steps to ask of a solver that takes them, by size, whether tiled, and a rough most.
    steps_for: Callable[[Dice, Size, bool, int], int] | None = None
    # The factors that describe the start, which many solvers have built in from their own input.
    start_factors: Sequence[Factor] = ()
    # Makes a small map into one of a larger size that has the same answers, if that can be done.
    framed: Callable[[Any, Size, Dice], Hashable] | None = None
    # A size and steps with the form of the puzzle's own, for a solver that is too slow on those.
    smaller: tuple[Size, int] | None = None
    # Small problems to try the last part on by hand: for a beginning, and for a whole method.
    exercises: Callable[[], tuple[Problem, Problem]] | None = None
    when_slow: str = "a list that is searched in a loop, where a set would do"  # What to look for.
    # Whether, with all families asked for, experiments may break promises that the failure keeps.
    tries_every_feature: bool = False
    needs_a_sign: bool = False  # Whether it is tried last on a solver that shows no sign of it.

    @property
    def full_size(self) -> Size:
        return self.families["puzzle"].default

    def owns(self, input: object) -> bool:
        return getattr(input, "kind", None) == self.name

    def problem(self, input: Hashable, meter: Meter | None = None, **options: object) -> Problem:
        """An option of another puzzle is a MapError."""
        if options.get("part") not in (None, 1, 2):
            raise MapError("", keyword="part= is 1 or 2")
        foreign = {name: value for name, value in options.items() if name not in self.options}
        refuse_options(self.noun, foreign)
        own = {name: value for name, value in options.items() if name in self.options}
        return self.make(input, meter or Meter(), **own)


def like(
    problem: Problem, model: Problem, resize: bool, factors: Iterable[Factor] = ()
) -> Problem | None:
    """Change a problem until it has no feature that `model` lacks, or give up.

    By default every factor counts. Whatever the two have in common is kept, if it can be.
    """
    wanted = {f: model.variants.features[f] for f in factors or model.variants.features}

    def gained(other: Problem) -> list[Factor]:
        return [f for f, tags in wanted.items() for _ in other.variants.features[f] - tags]

    def kept(other: Problem) -> int:
        return sum(len(other.variants.features[factor] & tags) for factor, tags in wanted.items())

    for _ in range(_MOST_CHANGES):
        if not (extra := gained(problem)):
            return problem
        options = [change.problem for change in problem.variants.changes(extra[0], resize)]
        options = [
            other for other in options if gained(other).count(extra[0]) < extra.count(extra[0])
        ]
        if not options:
            break
        problem = max(options, key=lambda other: (kept(other), -len(gained(other))))
    return None
