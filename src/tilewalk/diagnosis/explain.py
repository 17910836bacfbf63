"""Put a worked solution, an audit and a diagnosis together."""

import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from operator import index

from tilewalk.diagnosis.findings import Check, Mistake, Section
from tilewalk.diagnosis.garden_case import GardenCase
from tilewalk.diagnosis.garden_mistakes import garden_mistakes
from tilewalk.diagnosis.garden_worked import garden_sections
from tilewalk.diagnosis.maze_case import MazeCase
from tilewalk.diagnosis.maze_mistakes import maze_mistakes
from tilewalk.diagnosis.maze_worked import maze_sections
from tilewalk.errors import MapError
from tilewalk.garden.reach import questions
from tilewalk.limits import Meter, Progress
from tilewalk.maps.grids import Garden, Maze
from tilewalk.text import table

_WIDTH = 80


@dataclass(frozen=True)
class Explanation:
    """A worked solution. `str()` gives its text.

    `answers` pairs each question with its right answer. `correct` is None without `my_answer`.
    """

    answers: tuple[tuple[str, int], ...]
    checks: tuple[Check, ...]
    correct: bool | None
    mistakes: tuple[Mistake, ...]
    _sections: tuple[Section, ...] = field(repr=False)

    def __str__(self) -> str:
        return self._text()

    def _text(self, heading: str = "{}") -> str:
        parts = ("\n".join([heading.format(s.title), *_wrapped(s)]) for s in self._sections)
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
    my_answer: int | None = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    progress: Progress | None = None,
    max_memory: int | None = None,
) -> Explanation:
    """Work through a map, audit the usual shortcuts, and replay known mistakes on `my_answer`.

    >>> explain(Maze.parse("S-7\\n|.|\\nL-J"), my_answer=8).mistakes[0].name
    'whole length for the farthest'
    """
    refuse_foreign_options(map, {"start_pipe": start_pipe}, steps, tiled, start)
    replay: dict[str, Callable[[int], list[Mistake]]]
    if isinstance(map, Maze):
        maze = MazeCase(map, start_pipe)
        answers, checks, sections = maze.answers, maze.audit(), maze_sections(maze)
        replay = {question: partial(maze_mistakes, maze, question) for question in answers}
    else:
        garden = map if start is None else map._started_at(start)
        meter = Meter(progress, max_memory)
        cases = [GardenCase(garden, *question, meter) for question in questions(steps, tiled)]
        answers = {case.question: case.answer for case in cases}
        checks, sections = cases[-1].audit(), garden_sections(cases)
        replay = {case.question: partial(garden_mistakes, case) for case in cases}

    rows = [("yes" if check.holds else "NO", check.name, check.detail) for check in checks]
    audit = tuple(f" {line}" for line in table(rows, "<<<"))
    sections.append(Section("Which shortcuts hold here", audit))
    correct, mistakes = None, []
    if my_answer is not None:
        my_answer = index(my_answer)
        if not (correct := my_answer in answers.values()):
            mistakes = [mistake for find in replay.values() for mistake in find(my_answer)]
        sections.append(
            Section(f"Your answer: {my_answer}", _verdict(my_answer, answers, mistakes))
        )
    return Explanation(tuple(answers.items()), (*checks,), correct, (*mistakes,), (*sections,))


def refuse_foreign_options(
    map: Maze | Garden,
    for_mazes: Mapping[str, object],
    steps: int | None,
    tiled: bool,
    start: tuple[int, int] | None,
) -> None:
    """An option for the other kind of map is an error, since ignoring it would mislead."""
    if not isinstance(map, Maze | Garden):
        raise TypeError(f"expected a Maze or a Garden, not {type(map).__name__}")
    for_gardens = {"steps": steps, "tiled": tiled, "start": start}
    for name, value in (for_gardens if isinstance(map, Maze) else for_mazes).items():
        if value is not None and value is not False:
            flag = "--" + name.replace("_", "-")
            raise MapError(f"this is a {map._alphabet.noun}, so {flag} does not apply to it")


def _verdict(mine: int, answers: dict[str, int], mistakes: list[Mistake]) -> tuple[str, ...]:
    if right := [question for question, answer in answers.items() if answer == mine]:
        return (f"That is right ({'; '.join(right)}).",)
    lines = []
    for question, answer in answers.items():
        if not mistakes or any(mistake.question == question for mistake in mistakes):
            error = f"{abs(mine - answer)} too {'high' if mine > answer else 'low'}"
            lines.append(f"For {question}, it is {error}: the answer is {answer}.")
    if not mistakes:
        return *lines, "No known mistake gives exactly your number on this map."
    lines.append("Replayed on this map, each of these gives exactly your number:")
    for mistake in mistakes:
        lines += [f" * {mistake.name} ({mistake.question})", *advice(mistake)]
    return tuple(lines)


def advice(mistake: Mistake) -> list[str]:
    fold = partial(textwrap.wrap, width=_WIDTH - 2, initial_indent="   ", subsequent_indent="   ")
    return [*fold(mistake.detail), *fold(f"Fix: {mistake.fix}")]
