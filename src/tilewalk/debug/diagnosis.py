"""Find the known mistakes that give a wrong number, and judge how much such a match shows.

We hold many faulty solvers of our own, called *models*, and run them on the user's map. A mistake
whose model gives the user's number is a *suspect*. It is *strong* only if chance is unlikely to
explain the match. To judge that, take the models that make no more mistakes than it does, and count
the different numbers that they give which are as near to the right answer as the user's is. If
those are at most 1 in 100 of all the numbers that near, the suspect is strong.

That treats all those numbers as equally likely, and some are not. Many wrong solvers give the true
count for other steps, so such a number is strong evidence only of one mistake in a plain search.
And a few miscounted plots of a tiled garden give an error such as n^2 + n, which is huge, but is no
rarer than an error of 1. So an error of that form must pass the test by its coefficients too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod

from tilewalk.debug.findings import Cause, Mistake, Model
from tilewalk.debug.problem import Problem
from tilewalk.output.blocks import Item

Guess = int | Fraction

_ODDS = 100


@dataclass(frozen=True)
class Suspect:
    """One or two mistakes, and the models of them that give what the user got."""

    part: int
    causes: tuple[Cause, ...]
    models: tuple[Model, ...]
    strong: bool = False

    @property
    def summary(self) -> str:
        return ", and ".join(cause.summary for cause in self.causes)

    @property
    def detail(self) -> str:
        forms = [*dict.fromkeys(model.form for model in self.models)]
        how = f" It gives this result with {forms[0]}." if len(forms) == 1 and forms[0] else ""
        return " ".join(cause.detail for cause in self.causes) + how

    @property
    def fix(self) -> str:
        return " ".join(dict.fromkeys(cause.fix for cause in self.causes))

    def mistake(self, problem: Problem) -> Mistake:
        """The suspect as the library and JSON give it."""
        return Mistake(
            " + ".join(cause.name for cause in self.causes),
            self.detail,
            self.fix,
            problem.questions[self.part].text,
            "+".join(cause.id for cause in self.causes),
            "strong" if self.strong else "weak",
        )

    def item(self, evidence: str = "") -> Item:
        """The suspect as people see it. `evidence` is a sentence on what it explains."""
        headline = f"{'Likely' if self.strong else 'Possible'} cause: {self.summary}. {evidence}"
        return Item(headline.strip(), self.detail, f"Fix: {self.fix}")


def gives(problem: Problem, model: Model, part: int, guess: Guess) -> bool:
    """A guess that is not whole also matches the whole numbers that it is cut or rounded to."""
    return problem.mistakes.predicted(model, part) in (guess, floor(guess), round(guess))


def simplest(part: int, models: Iterable[Model]) -> list[Suspect]:
    """Group models by their mistakes. A pair is left out if one of its two is enough alone."""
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
    """The mistakes that give this number on this map, the likeliest first."""
    found: list[Suspect] = []
    for part, right in problem.answers.items():
        models = [
            m for m, n in problem.mistakes.predictions(part).items() if n not in (None, right)
        ]
        found += simplest(part, (m for m in models if gives(problem, m, part, guess)))
    is_moot = problem.mistakes.is_moot
    found = [s for s in found if not any(is_moot(c, s.part) for c in s.causes)] or found
    fewest = min((len(suspect.causes) for suspect in found), default=0)
    judged = [
        Suspect(s.part, s.causes, s.models, len(s.causes) == fewest and _rare(problem, s, guess))
        for s in found
    ]
    if isinstance(guess, int) and (shown := problem.mistakes.shown_by(guess)):
        judged.insert(0, Suspect(shown[0], shown[1:2], (), shown[2]))
    return sorted(judged, key=lambda suspect: (not suspect.strong, len(suspect.causes)))


def _rare(problem: Problem, suspect: Suspect, guess: Guess) -> bool:
    part, right = suspect.part, problem.answers[suspect.part]
    peers = (m for m in problem.mistakes.models(part) if len(m.causes) <= len(suspect.causes))
    values = {problem.mistakes.predicted(model, part) for model in peers} - {right}
    errors = [Fraction(value - right) for value in values if value is not None]
    error = Fraction(guess - right)
    rivals = sum(abs(other) <= abs(error) + 1 for other in errors)
    is_rare = guess != 0 and rivals * _ODDS <= 2 * abs(error)
    if is_rare and (terms := problem.mistakes.error_terms(part, error)):
        others = filter(None, (problem.mistakes.error_terms(part, other) for other in errors))
        is_rare = _rare_terms(terms, [*others])
    is_plain = len(suspect.causes) == 1 and any(not model.form for model in suspect.models)
    return is_rare and (is_plain or not problem.mistakes.is_common(round(guess)))


def _rare_terms(terms: Sequence[Fraction], others: list[Sequence[Fraction]]) -> bool:
    """Whether few other errors have coefficients that are all as small as these.

    Small coefficients are far from independent, so one of them must be rare by itself too.
    """
    rivals = sum(all(abs(a) <= abs(b) for a, b in zip(o, terms, strict=True)) for o in others)
    as_near = prod(2 * abs(term) + 1 for term in terms) - 1
    return rivals * _ODDS <= as_near and _ODDS <= 2 * max(map(abs, terms))
