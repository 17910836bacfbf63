"""Which faulty solvers give a wrong number, and how much that shows.

A match is *strong* only if chance is unlikely to explain it. Take the models that are no more
complex than the one that matched, and count the different numbers that they give within the user's
error of the right answer. If those are at most 1 in 100 of all the numbers there, it is strong. So
single mistakes call at most 1% of the numbers near an answer strong, and pairs at most 1% more.
"""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import floor

from tilewalk.core.findings import Cause, Mistake, Model
from tilewalk.puzzle import Problem

Guess = int | Fraction

_ODDS = 100
_FEW_UNITS = 2  # So many slips give an error of up to this many units that it shows nothing.


@dataclass(frozen=True)
class Suspect:
    """Some causes, and their models that fit the facts."""

    part: int
    causes: tuple[Cause, ...]
    models: tuple[Model, ...]
    strong: bool = False

    def mistake(self, problem: Problem) -> Mistake:
        forms = [*dict.fromkeys(model.form for model in self.models)]
        how = f" It fits with {forms[0]}." if len(forms) == 1 and forms[0] else ""
        return Mistake(
            " + ".join(cause.name for cause in self.causes),
            " ".join(cause.detail for cause in self.causes) + how,
            " ".join(dict.fromkeys(cause.fix for cause in self.causes)),
            problem.questions[self.part].text,
            "+".join(cause.id for cause in self.causes),
            "strong" if self.strong else "weak",
        )


def gives(problem: Problem, model: Model, part: int, guess: Guess) -> bool:
    """A guess that is not whole may be a whole number in floating point, cut off or rounded."""
    return problem.predicted(model, part) in (guess, floor(guess), round(guess))


def simplest(part: int, models: Iterable[Model]) -> list[Suspect]:
    """Group models by their causes. Two are left out if one of them is enough."""
    groups: dict[tuple[Cause, ...], list[Model]] = {}
    for model in models:
        groups.setdefault(model.causes, []).append(model)
    return [
        Suspect(part, causes, tuple(group))
        for causes, group in groups.items()
        if (len(causes) == 1 or not any((cause,) in groups for cause in causes))
        and not all((model.upon,) in groups for model in group)
    ]


def suspects(problem: Problem, guess: Guess) -> list[Suspect]:
    """The likeliest first."""
    found: list[Suspect] = []
    for part, right in problem.answers.items():
        models = [
            m for m in problem.models(part) if problem.predicted(m, part) not in (None, right)
        ]
        found += simplest(part, (m for m in models if gives(problem, m, part, guess)))
    fewest = min((len(suspect.causes) for suspect in found), default=0)
    judged = [
        Suspect(s.part, s.causes, s.models, len(s.causes) == fewest and _rare(problem, s, guess))
        for s in found
    ]
    return sorted(judged, key=lambda suspect: (not suspect.strong, len(suspect.causes)))


def _rare(problem: Problem, suspect: Suspect, guess: Guess) -> bool:
    part, right = suspect.part, problem.answers[suspect.part]
    error, unit = abs(Fraction(guess - right)), problem.error_unit(part)
    if guess == 0 or (error % unit == 0 and error <= _FEW_UNITS * unit):
        return False
    peers = (m for m in problem.models(part) if len(m.causes) <= len(suspect.causes))
    values = {problem.predicted(model, part) for model in peers}
    rivals = sum(
        value is not None and 0 < abs(Fraction(value - right)) <= error + 1 for value in values
    )
    return rivals * _ODDS <= 2 * error


def tell_apart(problem: Problem, found: Sequence[Suspect]) -> tuple[Problem, list[list[Guess]]]:
    """A tiny problem on which these suspects of one part differ most, and the numbers of each.

    They differ from each other if that can be, and then from the right answer.
    """
    part, tried = found[0].part, []
    for tiny in problem.miniatures(part):
        values = [{tiny.predicted(model, part) for model in s.models} for s in found]
        numbers = [sorted(value for value in each if value is not None) for each in values]
        every = [value for each in numbers for value in each]
        alone = sum(bool(each) and all(every.count(v) == 1 for v in each) for each in numbers)
        wrong = sum(bool(each) and tiny.answers[part] not in each for each in numbers)
        tried.append(((alone, wrong), tiny, numbers))
        if alone == wrong == len(found):
            break
    return max(tried, key=lambda attempt: attempt[0])[1:]


def advice(mistake: Mistake) -> list[str]:
    fold = partial(textwrap.wrap, width=78, initial_indent="   ", subsequent_indent="   ")
    return [*fold(mistake.detail), *fold(f"Fix: {mistake.fix}")]
