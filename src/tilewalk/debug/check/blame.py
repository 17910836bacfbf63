"""Match the catalogue of mistakes against all of a solver's answers."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from tilewalk.debug.check.judge import Trial
from tilewalk.debug.diagnosis import Suspect, simplest
from tilewalk.debug.findings import Model

_LARGEST = 250_000  # Tiles. Replaying every model on more would outlast the shrinking.
_TILES = 150_000  # The tiles of all the maps that partial fits are counted on.
_SAMPLE, _FEWEST = 20, 4  # The wrong answers that partial fits are counted on.
_MOST = 2 / 3
_SHOWN = 3


@dataclass(frozen=True)
class Possibility:
    """A mistake that predicts `fits` of the `wrong` answers, and that no right one refutes."""

    suspect: Suspect
    fits: int
    wrong: int


@dataclass(frozen=True)
class Blame:
    suspects: tuple[Suspect, ...] = ()  # Those that predict every answer.
    answers: int = 0  # How many answers that is.
    possibilities: tuple[Possibility, ...] = ()  # Only if there is no such suspect.


def blame(failure: Trial, seen: Sequence[Trial], source: str, loosely: bool = True) -> Blame:
    """`source` is as much of the solver's text as is known. `loosely` allows possibilities."""
    part = failure.part or 0
    trials = [t for t in {t.problem.key: t for t in (failure, *seen)}.values() if part in t.got]
    trials = [trial for trial in trials if len(trial.problem.text) < _LARGEST]
    wrong = [t for t in trials if t.got[part] != t.problem.answers[part]]
    right = [t for t in trials if t.got[part] == t.problem.answers[part]]
    if len({trial.problem.input for trial in wrong}) < 2:  # One can match a mistake by chance.
        return Blame()
    models = [model for model in failure.problem.mistakes.models(part) if plausible(model, source)]
    found = simplest(part, (m for m in models if all(fits(m, t, part) for t in wrong + right)))
    singles = [model for model in models if len(model.causes) == 1]
    found = [suspect for suspect in found if _needs_all(suspect, singles, wrong + right)]
    if not found and not loosely:
        return Blame()
    if not found:
        return Blame(possibilities=_partial_fits(singles, _sample(wrong), right, part))
    found = [suspect for suspect in found if len(suspect.causes) == len(found[0].causes)]
    errors = {Decimal(t.got[part]) - t.problem.answers[part] for t in trials}
    strong = len(found) == 1 and len(errors) > 1 and len({t.got[part] for t in trials}) > 1
    return Blame(tuple(replace(suspect, strong=strong) for suspect in found), len(trials))


def plausible(model: Model, source: str) -> bool:
    return not source or all(re.search(cause.telltale, source) for cause in model.causes)


def fits(model: Model, trial: Trial, part: int) -> bool:
    """A model that does not apply to a map predicts the right answer."""
    value = trial.problem.mistakes.predicted(model, part)
    return (trial.problem.answers[part] if value is None else value) == trial.got[part]


def is_refuted(suspect: Suspect, trials: Sequence[Trial]) -> bool:
    """Whether right answers refute it. A model that does not apply to them cannot save it."""
    part, right = suspect.part, [*_right(trials, suspect.part)]
    tested = [
        m for m in suspect.models if any(t.problem.mistakes.predicted(m, part) for t in right)
    ]
    return bool(tested) and all(_refuted(model, right, part) for model in tested)


def _right(trials: Iterable[Trial], part: int) -> Iterator[Trial]:
    small = (trial for trial in trials if len(trial.problem.text) < _LARGEST)
    return (t for t in small if part in t.got and t.got[part] == t.problem.answers[part])


def _refuted(model: Model, trials: Iterable[Trial], part: int) -> bool:
    """Whether the solver was right on a map where this model is wrong."""
    return not all(fits(model, trial, part) for trial in _right(trials, part))


def _needs_all(suspect: Suspect, singles: list[Model], trials: list[Trial]) -> bool:
    """Whether each of the suspect's mistakes, taken alone, mispredicts at least two trials."""
    halves = (model for model in singles if {*model.causes} < {*suspect.causes})
    missed = ((t for t in trials if not fits(model, t, suspect.part)) for model in halves)
    return all(len([*islice(each, 2)]) == 2 for each in missed)


def _sample(trials: list[Trial]) -> list[Trial]:
    """Evenly spaced, since trials that are next to each other are often alike."""
    typical = sorted(len(t.problem.text) for t in trials)[len(trials) // 2] if trials else 1
    most = min(_SAMPLE, max(_FEWEST, _TILES // typical), len(trials))
    return [trials[n * len(trials) // most] for n in range(most)]


def _partial_fits(
    models: list[Model], wrong: list[Trial], right: list[Trial], part: int
) -> tuple[Possibility, ...]:
    best: dict[object, Possibility] = {}
    for model in models if len(wrong) >= _FEWEST else ():
        hits = _most_of(model, wrong, part)
        # Many unrelated faults give one number over and over, such as 0.
        if hits and len({t.got[part] for t in wrong if fits(model, t, part)}) > 2:
            known = best.get(model.causes)
            if (not known or hits > known.fits) and not _refuted(model, right, part):
                suspect = Suspect(part, model.causes, (model,))
                best[model.causes] = Possibility(suspect, hits, len(wrong))
    return tuple(sorted(best.values(), key=lambda each: -each.fits)[:_SHOWN])


def _most_of(model: Model, trials: list[Trial], part: int) -> int:
    """How many trials the model predicts, or 0 as soon as that cannot be most of them."""
    hits = len(trials)
    for trial in trials:
        hits -= not fits(model, trial, part)
        if hits < _MOST * len(trials):
            return 0
    return hits
