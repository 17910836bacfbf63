"""Put together a map's worked solution, the assumptions that hold on it, and a diagnosis."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from tilewalk.core.assumptions import Check
from tilewalk.core.progress import Meter, Progress
from tilewalk.debug.explain.my_answer import assess, exactly
from tilewalk.debug.explain.my_tiles import compare
from tilewalk.debug.findings import Mistake, Sample
from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.problem import Problem
from tilewalk.output.blocks import Block, Item, Map, Section
from tilewalk.output.picture import Picture
from tilewalk.output.render.marks import Marked
from tilewalk.output.terminal import as_text
from tilewalk.puzzles.maps.grids import Point

if TYPE_CHECKING:
    from tilewalk.puzzles.reading import Input


@dataclass(frozen=True)
class Explanation:
    """A worked solution. `str()` gives its text.

    `answers` pairs each question with its right answer. `correct` is None without `my_answer`.
    `samples` are the three counts that a day 21 answer was fitted through, if its digits reveal
    them. `answers_instead` names another usual question that `my_answer` is right for, if there is
    one. `extra` and `missing` are None without `my_tiles`.
    """

    answers: tuple[tuple[str, int], ...]
    checks: tuple[Check, ...]
    correct: bool | None
    mistakes: tuple[Mistake, ...]
    sections: tuple[Section, ...] = field(repr=False)
    samples: tuple[Sample, ...] = ()
    extra: frozenset[Point] | None = None
    missing: frozenset[Point] | None = None
    answers_instead: str | None = None

    def __str__(self) -> str:
        return self.text()

    def text(self, *, color: bool = False) -> str:
        """The `sections` wrapped to 80 columns. With `color`, their titles are bold.

        >>> print(explain(Maze.parse("S7\\nLJ")).text(color=True))  # doctest: +SKIP
        """
        return as_text(self.sections, "library", color)


def explain(
    map: "Input",
    *,
    steps: int | None = None,
    tiled: bool = False,
    my_answer: int | float | Fraction | None = None,
    my_tiles: object = None,
    part: int | None = None,
    row: int | None = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    spoilers: bool = True,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Explanation:
    """Work through a map, test the usual assumptions, and look for what gives `my_answer`.

    Args:
        map: The maze, garden or polygon.
        steps: For a garden. The default is both of the puzzle's questions.
        tiled: Whether the garden repeats endlessly.
        my_answer: A number to confirm or diagnose, for either part. It may be a float.
        my_tiles: Your own enclosed tiles or reached plots, to compare with the right ones: as
            (row, col) pairs, a mask, or the text of a list or of a map marked with I or O.
        part: Answer and diagnose only this part, 1 or 2. For a garden, 2 means `tiled`.
        row: The row whose ray is shown: of a maze from 0, or a polygon's y.
        start_pipe: The pipe under a maze's S, where two loops meet.
        start: The (row, col) to start from in a garden, in place of S.
        spoilers: If false, there are no `answers`, and nothing says how far off yours are. A small
            map of ours is worked through instead.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is none.

    Returns:
        The answers, the assumptions and the likely mistakes, as data and as text.

    Raises:
        MapError: The maze has no single loop, or an option is for the other kind of map.
        LimitError: The work would pass a limit.

    >>> from tilewalk import Maze
    >>> explain(Maze.parse("S-7\\n|.|\\nL-J"), my_answer=8).mistakes[0].name
    'whole length for the farthest'
    """
    options = {"steps": steps, "tiled": tiled, "start": start, "start_pipe": start_pipe, "row": row}
    return explained(
        puzzle_of(map).problem(map, Meter(progress, max_memory, max_seconds), part=part, **options),
        my_answer,
        my_tiles,
        spoilers,
    )


def explained(
    problem: Problem,
    my_answer: int | float | Fraction | None = None,
    my_tiles: object = None,
    spoilers: bool = True,
) -> Explanation:
    answers = [(problem.questions[part].text, answer) for part, answer in problem.answers.items()]
    checks = problem.lesson.audit()
    if spoilers:
        found = Explanation(
            tuple(answers), tuple(checks), None, (), (*problem.lesson.worked(), _audit(checks))
        )
    else:  # The number of walled-in plots, for one, may be just what an answer is off by.
        checks = [
            replace(check, detail=f"{check.name}: {'yes' if check.holds else 'no'}")
            for check in checks
        ]
        found = Explanation(
            (), tuple(checks), None, (), (*_on_a_small_map(problem), _audit(checks))
        )
    if problem.notes:
        found = replace(found, sections=(*found.sections, Section("Notes", problem.notes)))
    if my_tiles is not None:
        tiles = compare(problem, my_tiles, spoilers)
        found = replace(found, mistakes=tiles.mistakes, sections=(tiles.section, *found.sections))
        if spoilers and tiles.is_of_tiles:
            found = replace(found, extra=tiles.extra, missing=tiles.missing)
    return found if my_answer is None else with_answer(found, problem, my_answer, spoilers)


def _on_a_small_map(problem: Problem) -> list[Section]:
    if not (exercises := puzzle_of(problem.input).exercises):
        return []
    small = exercises()[-1]
    lead = "So as not to give your answers away, the method is shown on this map of ours."
    return [Section("A small map", [lead, Map(small.text.splitlines())]), *small.lesson.worked()]


def _audit(checks: list[Check]) -> Section:
    blocks: list[Block] = []
    for holds, lead in (
        (False, "These facts about this map can break a solver that does not expect them:"),
        (True, "These are as solvers usually expect:"),
    ):
        if items := [Item(check.detail) for check in checks if check.holds == holds]:
            blocks += [lead, *items]
    return Section("What solvers often assume", blocks)


def with_answer(
    found: Explanation, problem: Problem, guess: int | float | Fraction, spoilers: bool = True
) -> Explanation:
    assessed = assess(problem, exactly(guess), spoilers)
    return replace(
        found,
        correct=assessed.correct,
        mistakes=assessed.mistakes,
        samples=assessed.samples,
        answers_instead=assessed.answers_instead,
        sections=(assessed.section, *found.sections),
    )


def picture_of(
    problem: Problem, meter: Meter, my_tiles: object, title: str, size: int | None
) -> Picture:
    """As a page, it has the explanation too."""
    drawn, more = problem.lesson.view(), []
    if my_tiles is not None:
        found = compare(problem, my_tiles)
        drawn, more = Marked(drawn, found.extra, found.missing), [found.section]
    return Picture(drawn, lambda: [*explained(problem).sections, *more], title, meter, size)
