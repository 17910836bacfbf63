"""Offer a map on which the suspected mistakes give different numbers.

The user's solver must be able to take it. So it is asked the same question as their own map, it
keeps every promise that theirs keeps, and if it can, it has no feature that theirs lacks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from tilewalk.debug.diagnosis import Guess, Suspect
from tilewalk.debug.problem import Problem, Specimen, like

_MOST_LIKENED = 16  # Making a map like the user's is slow.


@dataclass(frozen=True)
class Group:
    """Suspects that give the same `numbers` on a map. No other suspect gives any of those."""

    suspects: tuple[Suspect, ...]
    numbers: tuple[Guess, ...]


def tell_apart(problem: Problem, found: Sequence[Suspect]) -> tuple[Specimen, list[Group]] | None:
    """The map that splits these suspects of one part into the most groups.

    Of such maps, one on which no group gives the right answer is best. None if no map splits them
    at all, or shows a lone suspect's mistake.
    """
    part, best = found[0].part, None
    most = (1, len(found) > 1)
    for specimen in _fair(problem, part):
        right, groups = specimen.problem.answers[part], _grouped(specimen.problem, part, found)
        if (score := (len(groups), all(right not in group.numbers for group in groups))) > most:
            most, best = score, (specimen, groups)
        if most == (len(found), True):
            break
    return best


def _fair(problem: Problem, part: int) -> Iterator[Specimen]:
    """Candidate maps, those most like the user's first. One with a recipe is not changed."""
    small = (each.problem for each in problem.mistakes.specimens(part) if not each.recipe)
    alike = (like(each, problem, True) for each in islice(small, _MOST_LIKENED))
    for specimen in chain(map(Specimen, filter(None, alike)), problem.mistakes.specimens(part)):
        if all(x.hope for x in specimen.problem.lesson.broken.keys() - problem.lesson.broken):
            yield specimen


def _grouped(problem: Problem, part: int, found: Sequence[Suspect]) -> list[Group]:
    groups: list[Group] = []
    for suspect in found:
        values = (problem.mistakes.predicted(model, part) for model in suspect.models)
        numbers = {value for value in values if value is not None} or {problem.answers[part]}
        same = [group for group in groups if numbers.intersection(group.numbers)]
        numbers = numbers.union(*(group.numbers for group in same))
        members = (*(member for group in same for member in group.suspects), suspect)
        groups = [group for group in groups if group not in same]
        groups.append(Group(members, tuple(sorted(numbers))))
    return groups
