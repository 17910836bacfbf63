"""Change a problem until it lacks the features that another lacks."""

from collections.abc import Iterable

from tilewalk.debug.factors import Factor
from tilewalk.debug.problem import Problem

_MOST_CHANGES = 8


def like(
    problem: Problem, model: Problem, resize: bool, factors: Iterable[Factor] = ()
) -> Problem | None:
    """Change a problem until it has no feature that `model` lacks, or give up.

    By default every factor counts. Whatever the two have in common is kept, if it can be.
    """
    wanted = {
        factor: model.variants.features[factor] for factor in factors or model.variants.features
    }

    def gained(other: Problem) -> list[Factor]:
        return [
            factor
            for factor, tags in wanted.items()
            for _ in other.variants.features[factor] - tags
        ]

    def kept(other: Problem) -> int:
        return sum(len(other.variants.features[factor] & tags) for factor, tags in wanted.items())

    for _ in range(_MOST_CHANGES):
        if not (extra := gained(problem)):
            return problem
        options = [change.problem for change in problem.variants.changes(extra[0], resize)]
        options = [
            other for other in options if gained(other).count(extra[0]) < extra.count(extra[0])
        ]
        if not options:
            break
        problem = max(options, key=lambda other: (kept(other), -len(gained(other))))
    return None
