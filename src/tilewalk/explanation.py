"""Put a worked solution, an audit and a diagnosis together."""

import textwrap
from dataclasses import dataclass, field
from functools import partial
from operator import index

from tilewalk.core.findings import Check, Mistake, Section
from tilewalk.core.progress import Meter, Progress
from tilewalk.core.text import table
from tilewalk.kinds import puzzle_of
from tilewalk.maps.grids import Garden, Maze
from tilewalk.puzzle import Problem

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
    sections: tuple[Section, ...] = field(repr=False)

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
    my_answer: int | None = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    progress: Progress | None = None,
    max_memory: int | None = None,
) -> Explanation:
    """Work through a map, audit the usual shortcuts, and replay known mistakes on `my_answer`.

    Args:
        map: The maze or garden.
        steps: For a garden. The default is both of the puzzle's questions.
        tiled: Whether the garden repeats endlessly.
        my_answer: A number to confirm or diagnose, for either part.
        start_pipe: The pipe under a maze's S, where two loops meet.
        start: The (row, col) to start from in a garden, in place of S.
        progress: Called as progress(stage, done, total) during long work.
        max_memory: The limit on working memory, in bytes. The default is 4 GiB.

    Returns:
        The answers, the audit and the diagnosis, as data and as text.

    Raises:
        MapError: The maze has no single loop, or an option is for the other kind of map.
        LimitError: The work would pass a limit.

    >>> explain(Maze.parse("S-7\\n|.|\\nL-J"), my_answer=8).mistakes[0].name
    'whole length for the farthest'
    """
    options = {"steps": steps, "tiled": tiled, "start": start, "start_pipe": start_pipe}
    return explained(puzzle_of(map).problem(map, Meter(progress, max_memory), **options), my_answer)


def explained(problem: Problem, my_answer: int | None = None) -> Explanation:
    answers = {problem.questions[part].text: answer for part, answer in problem.answers.items()}
    checks, sections = problem.audit(), problem.worked()
    rows = [("yes" if check.holds else "NO", check.name, check.detail) for check in checks]
    audit = tuple(f" {line}" for line in table(rows, "<<<"))
    sections.append(Section("Which shortcuts hold here", audit))
    correct, mistakes = None, []
    if my_answer is not None:
        my_answer = index(my_answer)
        if not (correct := my_answer in answers.values()):
            mistakes = [
                found for part in problem.answers for found in problem.mistakes(part, my_answer)
            ]
        sections.append(
            Section(f"Your answer: {my_answer}", _verdict(my_answer, answers, mistakes))
        )
    return Explanation(tuple(answers.items()), (*checks,), correct, (*mistakes,), (*sections,))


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
