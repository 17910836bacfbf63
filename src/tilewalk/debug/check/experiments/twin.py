"""Find a map that differs in one thing from a failing one, and that does not fail."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice

from tilewalk.debug.check.experiments.evidence import Pair
from tilewalk.debug.check.experiments.laboratory import Laboratory
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.problem import Change
from tilewalk.output.text import counted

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


@dataclass(frozen=True)
class Example:
    """A failure to show. `twin` is the trial without that fault, and `change` is how it differs."""

    failure: Trial
    twin: Trial | None = None
    change: str = ""

    @staticmethod
    def of(pair: Pair) -> "Example":
        return Example(pair.before, pair.after, pair.text)


def with_any_twin(
    failure: Trial, lab: Laboratory, is_mended: Callable[[Trial], bool]
) -> Asking[Example]:
    """For a failure that no theory covers. The changes to the fewest tiles are tried first."""
    problem = failure.problem
    factors = [factor for factor in problem.variants.features if not factor.is_sweeping]
    changes = [change for factor in factors for change in lab.changes(problem, factor)]
    simpler = filter(None, islice(problem.variants.simpler(False), _MOST_SIMPLER))
    for other in filter(lab.admits, simpler):
        if tiles := problem.variants.distance(other):
            changes.append(Change(f"{counted(tiles, 'tile')} changed", other))
    nearest = sorted(changes, key=lambda change: problem.variants.distance(change.problem))
    unique = {change.problem.key: change for change in reversed(nearest)}
    for change in [c for c in nearest if unique[c.problem.key] is c][:_MOST_TRIES]:
        trial = yield from lab.run(change.problem, failure)
        if trial and is_mended(trial):
            return Example(failure, trial, change.text)
    return Example(failure)
