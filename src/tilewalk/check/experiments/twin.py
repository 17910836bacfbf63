"""Find the nearest map to a failing one that the solver gets right."""

from dataclasses import dataclass, field
from itertools import islice

from tilewalk.advice.likeness import distance
from tilewalk.check.experiments.evidence import symptoms_of
from tilewalk.check.experiments.laboratory import Laboratory
from tilewalk.check.experiments.theories import Theory
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Asking
from tilewalk.puzzle import Change, Problem

_MOST_TRIES = 24
_MOST_SIMPLER = 200  # Shrinking can offer very many.


@dataclass(frozen=True)
class Twin:
    """A map near the failing one, on which the solver gets that part right.

    `map` is its text, and `change` says how it differs. `steps` are None for a maze.
    """

    map: str = field(repr=False)
    change: str
    steps: int | None = None


def find_twin(failure: Trial, theory: Theory | None, lab: Laboratory) -> Asking[Change | None]:
    """With a theory, undoing it is the change that teaches most, so that is tried first."""
    problem, symptom = failure.problem, symptoms_of(failure)[0]
    blamed = [hypothesis.factor for hypothesis in theory.hypotheses] if theory else []
    options = [(factor, c) for factor in problem.features for c in lab.changes(problem, factor)]
    options.sort(key=lambda o: (o[0] not in blamed, distance(problem, o[1].problem)))
    changes = [change for _, change in options] + _simpler(problem, lab)
    changes = [change for change in changes if not (theory and theory.holds(change.problem))]
    for change in changes[:_MOST_TRIES]:
        trial = yield from lab.run(change.problem, failure)
        if trial and symptom.shown_by(trial) is False:
            return change
    return None


def _simpler(problem: Problem, lab: Laboratory) -> list[Change]:
    simpler = filter(None, islice(problem.simpler(lab.plan.resizable), _MOST_SIMPLER))
    unique = {other.key: other for other in simpler}.values()
    nearest = sorted(unique, key=lambda other: distance(problem, other))[:_MOST_TRIES]
    return [Change("the map made a little simpler", other) for other in filter(lab.admits, nearest)]
