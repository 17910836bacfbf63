"""Name a known mistake only if it predicts the solver's answer on every map that was tried."""

import re
import time
from dataclasses import dataclass, replace
from itertools import islice

from tilewalk.advice.diagnosis import Suspect, simplest
from tilewalk.check.detect.study import Study
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Asking
from tilewalk.core.findings import Model
from tilewalk.core.progress import Meter

_MORE_MAPS = 40
_ENOUGH = 8  # Further maps, once a single suspect is left.
_LEAST_SECONDS = 3.0
_LARGEST = 250_000  # Tiles. Replaying every model on more would outlast the shrinking.


@dataclass(frozen=True)
class Blame:
    suspects: tuple[Suspect, ...] = ()
    answers: int = 0  # How many of the solver's answers each suspect predicts.


def blame(
    failure: Trial, seen: list[Trial], study: Study, seconds: float, meter: Meter
) -> Asking[Blame]:
    """Start from the trials `seen` so far, and run more maps while they can rule a suspect out."""
    part = failure.part or 0
    trials = [t for t in {t.problem: t for t in (failure, *seen)}.values() if part in t.got]
    trials = [trial for trial in trials if len(trial.problem.grid.cells) < _LARGEST]
    models = [model for model in failure.problem.models(part) if _plausible(model, study.source)]
    for trial in trials:
        models = _fitting(models, trial, part)
    small = not study.plan.size or study.plan.size[0] * study.plan.size[1] < _LARGEST
    plan = replace(study.plan, map=None, cases=_MORE_MAPS, seed=study.plan.seed + 1)
    deadline = time.monotonic() + max(_LEAST_SECONDS, seconds / 3)
    for done, (_, problem) in enumerate(islice(plan.problems(), _MORE_MAPS - 4 if small else 0)):
        left = len(simplest(part, models))
        if not left or (left == 1 and done >= _ENOUGH) or time.monotonic() > deadline:
            break
        meter.report("testing a diagnosis", done)
        trial = yield from study.judge.trial(problem, seconds=deadline - time.monotonic())
        if trial.run.finished and part in trial.got:
            trials.append(trial)
            models = _fitting(models, trial, part)
    wrong = {t.problem.grid for t in trials if t.got[part] != t.problem.answers[part]}
    if len(wrong) < 2:  # One wrong answer can match a mistake by chance.
        return Blame()
    found = simplest(part, models)
    found = [suspect for suspect in found if len(suspect.causes) == len(found[0].causes)]
    errors = {int(t.got[part]) - t.problem.answers[part] for t in trials} if found else set()
    strong = len(found) == 1 and len(errors) > 1 and len({t.got[part] for t in trials}) > 1
    return Blame(tuple(replace(suspect, strong=strong) for suspect in found), len(trials))


def _plausible(model: Model, source: str) -> bool:
    return not source or all(re.search(cause.telltale, source) for cause in model.causes)


def _fitting(models: list[Model], trial: Trial, part: int) -> list[Model]:
    """The models that give this trial's answer. One that does not apply predicts the right one."""
    problem, got = trial.problem, trial.got[part]
    given = ((model, problem.predicted(model, part)) for model in models)
    return [m for m, value in given if (problem.answers[part] if value is None else value) == got]
