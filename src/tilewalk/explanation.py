"""Put a worked solution, an audit and a diagnosis together."""

import textwrap
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from tilewalk.comparison import compare
from tilewalk.core.findings import Check, Mistake, Sample, Section
from tilewalk.core.progress import Meter, Progress
from tilewalk.core.text import table
from tilewalk.kinds import puzzle_of
from tilewalk.maps.grids import Garden, Maze, Point
from tilewalk.puzzle import Problem
from tilewalk.verdict import exactly, verdict_on

_WIDTH = 80


@dataclass(frozen=True)
class Explanation:
    """A worked solution. `str()` gives its text.

    `answers` pairs each question with its right answer. `correct` is None without `my_answer`.
    `samples` are the counts behind a fitted answer, where its digits give them away. `extra` and
    `missing` are None without `my_tiles`.
    """

    answers: tuple[tuple[str, int], ...]
    checks: tuple[Check, ...]
    correct: bool | None
    mistakes: tuple[Mistake, ...]
    sections: tuple[Section, ...] = field(repr=False)
    samples: tuple[Sample, ...] = ()
    extra: frozenset[Point] | None = None
    missing: frozenset[Point] | None = None

    def __str__(self) -> str:
        return self.text()

    def text(self, *, color: bool = False) -> str:
        """The `sections` folded to 80 columns. With `color`, their titles are bold."""
        heading = "\x1b[1m{}\x1b[0m" if color else "{}"
        parts = ("\n".join([heading.format(s.title), *_wrapped(s)]) for s in self.sections)
        return "\n\n".join(parts)


def _wrapped(section: Section) -> list[str]:
    """Prose is folded. An indented line is part of a figure, and stays whole."""
    fold = partial(textwrap.wrap, width=_WIDTH - 2, break_long_words=False, break_on_hyphens=False)
    parts = ([line] if line.startswith(" ") else fold(line) for line in section.lines)
    return [f"  {line}" for part in parts for line in part]


def explain(
    map: Maze | Garden,
    *,
    steps: int | None = None,
    tiled: bool = False,
    my_answer: int | float | Fraction | None = None,
    my_tiles: object = None,
    row: int | None = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Explanation:
    """Work through a map, audit the usual shortcuts, and replay known mistakes on `my_answer`.

    Args:
        map: The maze or garden.
        steps: For a garden. The default is both of the puzzle's questions.
        tiled: Whether the garden repeats endlessly.
        my_answer: A number to confirm or diagnose, for either part. It may be a float.
        my_tiles: Your own enclosed tiles or reached plots, to compare with the right ones: as
            (row, col) pairs, a mask, or the text of a list or of a map marked with I or O.
        row: The row of a maze whose ray is shown, from 0.
        start_pipe: The pipe under a maze's S, where two loops meet.
        start: The (row, col) to start from in a garden, in place of S.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.
        max_seconds: The limit on time. The default is none.

    Returns:
        The answers, the audit and the diagnosis, as data and as text.

    Raises:
        MapError: The maze has no single loop, or an option is for the other kind of map.
        LimitError: The work would pass a limit.

    >>> explain(Maze.parse("S-7\\n|.|\\nL-J"), my_answer=8).mistakes[0].name
    'whole length for the farthest'
    """
    options = {"steps": steps, "tiled": tiled, "start": start, "start_pipe": start_pipe, "row": row}
    return explained(
        puzzle_of(map).problem(map, Meter(progress, max_memory, max_seconds), **options),
        my_answer,
        my_tiles,
    )


def explained(
    problem: Problem, my_answer: int | float | Fraction | None = None, my_tiles: object = None
) -> Explanation:
    answers = [(problem.questions[part].text, answer) for part, answer in problem.answers.items()]
    checks = problem.audit()
    rows = [("yes" if check.holds else "NO", check.name, check.detail) for check in checks]
    audit = Section("Which shortcuts hold here", tuple(f" {line}" for line in table(rows, "<<<")))
    found = Explanation(tuple(answers), tuple(checks), None, (), (*problem.worked(), audit))
    if my_tiles is not None:
        tiles = compare(problem, my_tiles)
        sections = (*found.sections, tiles.section)
        found = replace(
            found,
            extra=tiles.extra,
            missing=tiles.missing,
            mistakes=tiles.mistakes,
            sections=sections,
        )
    return found if my_answer is None else with_answer(found, problem, my_answer)


def with_answer(found: Explanation, problem: Problem, guess: int | float | Fraction) -> Explanation:
    verdict = verdict_on(problem, exactly(guess))
    return replace(
        found,
        correct=verdict.correct,
        mistakes=verdict.mistakes,
        samples=verdict.samples,
        sections=(*found.sections, verdict.section),
    )
