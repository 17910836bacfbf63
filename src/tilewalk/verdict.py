"""What to tell a user about their own number."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import log
from numbers import Integral

from tilewalk.core.findings import FLOATS, Mistake, Sample, Section
from tilewalk.core.text import table
from tilewalk.diagnosis import Guess, Suspect, advice, suspects, tell_apart
from tilewalk.puzzle import Problem

_MOST_SHOWN = 4
_ALIKE = 3  # Answers within this factor of each other are both compared with a guess.


@dataclass(frozen=True)
class Verdict:
    correct: bool
    mistakes: tuple[Mistake, ...]
    samples: tuple[Sample, ...]
    section: Section


def exactly(number: int | float | Fraction) -> Guess:
    """A float is taken as it prints."""
    if isinstance(number, Integral | Fraction):
        value = Fraction(number if isinstance(number, Fraction) else int(number))
    elif isinstance(number, str):
        raise TypeError("my_answer is a number, not text")
    else:
        value = Fraction(str(number))
    return int(value) if value.denominator == 1 else value


def verdict_on(problem: Problem, guess: Guess) -> Verdict:
    title, answers = f"Your answer: {_shown(guess)}", problem.answers
    if right := [problem.questions[part].text for part in answers if answers[part] == guess]:
        return Verdict(True, (), (), Section(title, (f"That is right ({'; '.join(right)}).",)))
    for part in answers:
        if abs(Fraction(guess - answers[part])) < 1:
            mistake = Suspect(part, (FLOATS,), ()).mistake(problem)
            lines = [_error(problem, part, guess), f" * {mistake.name}", *advice(mistake)]
            return Verdict(False, (mistake,), (), Section(title, tuple(lines)))
    found = suspects(problem, guess)
    strong = [suspect for suspect in found if suspect.strong]
    parts = sorted(
        {s.part for s in strong} or {*_nearest(problem, guess), *(s.part for s in found[:1])}
    )
    lines = [_error(problem, part, guess) for part in parts]
    lines += _causes(problem, strong or found)
    shape, samples = problem.reading(parts[-1], round(guess))
    mistakes = tuple(suspect.mistake(problem) for suspect in found)
    return Verdict(False, mistakes, samples, Section(title, (*lines, *shape)))


def _shown(number: Guess) -> str:
    if number.denominator == 1:
        return str(number)
    whole, rest = divmod(abs(Fraction(number)), 1)
    digits = f"{Decimal(rest.numerator) / rest.denominator:f}"[1:]
    return f"{'-' if number < 0 else ''}{whole}{digits}"


def _nearest(problem: Problem, guess: Guess) -> list[int]:
    gaps = {p: abs(log(1 + abs(round(guess))) - log(1 + a)) for p, a in problem.answers.items()}
    return [part for part, gap in gaps.items() if gap <= min(gaps.values()) + log(_ALIKE) / 2]


def _error(problem: Problem, part: int, guess: Guess) -> str:
    right, question = problem.answers[part], problem.questions[part].text
    error = f"{_shown(abs(Fraction(guess - right)))} too {'high' if guess > right else 'low'}"
    return f"For {question}, it is {error}: the answer is {right}."


def _causes(problem: Problem, found: list[Suspect]) -> list[str]:
    if not found:
        return ["No known mistake gives exactly your number on this map."]
    shown = found[:_MOST_SHOWN]
    if not found[0].strong:
        lines = ["These are only possibilities. Each gives your number here, but so can chance:"]
    elif len(found) > 1:
        lines = ["It is very likely one of these. Each gives exactly your number on this map:"]
    else:
        lines = ["This gives exactly your number on this map, which is hardly chance:"]
    for suspect in shown:
        mistake = suspect.mistake(problem)
        lines += [f" * {mistake.name} ({mistake.question})", *advice(mistake)]
    if len(found) > len(shown):
        lines.append(
            "Less likely ones that do too: "
            f"{', '.join(s.mistake(problem).name for s in found[len(shown) : 3 * len(shown)])}."
        )
    if len(found) > 1 or not found[0].strong:
        lines += _experiment(problem, [s for s in shown if s.part == shown[0].part])
    return lines


def _experiment(problem: Problem, found: list[Suspect]) -> list[str]:
    (tiny, numbers), part = tell_apart(problem, found), found[0].part
    if all(each in ([], [tiny.answers[part]]) for each in numbers):
        return []  # Such as an overflow, which no tiny map shows.
    rows = [(tiny.answers[part], "the right answer")]
    named = [
        (" or ".join(map(_shown, each)), s.mistake(problem).name)
        for s, each in zip(found, numbers, strict=True)
        if each
    ]
    return [
        f"To find out, run your solver on this map ({tiny.questions[part].text}):",
        *(f"    {row}" for row in str(tiny.grid).split()),
        *(f"  {line}" for line in table([*rows, *named], "><")),
    ]
