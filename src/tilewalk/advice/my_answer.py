"""What to tell a user about their own number."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import log
from numbers import Integral

from tilewalk.advice.diagnosis import Guess, Suspect, suspects, tell_apart
from tilewalk.core.findings import FLOATS, Mistake, Sample
from tilewalk.puzzle import Problem
from tilewalk.report.blocks import Block, Item, Map, Section
from tilewalk.report.text import listed

_MOST_SHOWN = 4
_ALIKE = 3  # Answers within this factor of each other are both compared with a guess.


@dataclass(frozen=True)
class Assessment:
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


def assess(problem: Problem, guess: Guess) -> Assessment:
    title, answers = f"Your answer: {_shown(guess)}", problem.answers
    if right := [problem.questions[part].label for part in answers if answers[part] == guess]:
        return Assessment(True, (), (), Section(title, [f"That is right for {listed(right)}."]))
    for part in answers:
        if abs(Fraction(guess - answers[part])) < 1:
            suspect = Suspect(part, (FLOATS,), ())
            section = Section(title, [_error(problem, part, guess), suspect.item()])
            return Assessment(False, (suspect.mistake(problem),), (), section)
    found = suspects(problem, guess)
    strong = [suspect for suspect in found if suspect.strong]
    parts = sorted(
        {s.part for s in strong} or {*_nearest(problem, guess), *(s.part for s in found[:1])}
    )
    blocks: list[Block] = [_error(problem, part, guess) for part in parts]
    blocks += _suspected(problem, strong or found)
    shape, samples = problem.deductions(parts[-1], round(guess))
    mistakes = tuple(suspect.mistake(problem) for suspect in found)
    return Assessment(False, mistakes, samples, Section(title, [*blocks, *shape]))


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
    right, question = problem.answers[part], problem.questions[part].label
    error = f"{_shown(abs(Fraction(guess - right)))} too {'high' if guess > right else 'low'}"
    return f"For {question}, it is {error}. The answer is {right}."


def _suspected(problem: Problem, found: list[Suspect]) -> list[Block]:
    if not found:
        return ["None of the mistakes that we know gives exactly your number on this map."]
    shown, rest = found[:_MOST_SHOWN], found[_MOST_SHOWN : 3 * _MOST_SHOWN]
    if not found[0].strong:
        these = "Each mistake below" if len(found) > 1 else "The mistake below"
        lead = f"{these} gives your number on this map, but that could be a coincidence."
    elif len(found) > 1:
        lead = "It is very likely one of these. Each gives exactly your number on this map."
    else:
        lead = "This mistake gives exactly your number on this map, which is hardly a coincidence."
    mixed = len({suspect.part for suspect in shown}) > 1
    blocks: list[Block] = [lead]
    blocks += [s.item(f"That would be in part {s.part}." if mixed else "") for s in shown]
    if rest:
        blocks.append(f"It is also possible that {'; or that '.join(s.summary for s in rest)}.")
    if len(found) > 1 or not found[0].strong:
        blocks += _experiment(problem, [s for s in shown if s.part == shown[0].part])
    return blocks


def _experiment(problem: Problem, found: list[Suspect]) -> list[Block]:
    """A tiny map on which each suspect gives a number of its own."""
    (tiny, numbers), part = tell_apart(problem, found), found[0].part
    if all(each in ([], [tiny.answers[part]]) for each in numbers):
        return []  # No tiny map shows these mistakes, as none shows an overflow.
    return [
        f"To find out, run your solver on this small map, for {tiny.questions[part].label}:",
        Map(str(tiny.grid).split()),
        f"The right answer there is {tiny.answers[part]}.",
        *(
            Item(f"You would get {' or '.join(map(_shown, each))} if {suspect.summary}.")
            for suspect, each in zip(found, numbers, strict=True)
            if each
        ),
    ]
