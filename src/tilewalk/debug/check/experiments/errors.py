"""Describe a solver's wrong numbers, where they are regular."""

from collections.abc import Sequence

from tilewalk.debug.check.answers.output import size_of
from tilewalk.debug.check.judge import Trial

_FOR_A_RULE, _FOR_A_SIGN = 5, 10  # The fewest different wrong answers that either is claimed on.


def regularity(trials: Sequence[Trial], part: int) -> str | None:
    """A sentence that is true of every wrong answer to this part."""
    wrong = [t for t in trials if part in t.got and t.got[part] != t.problem.answers[part]]
    numbers = [(t.got[part], t.problem.answers[part]) for t in wrong]
    if len({*numbers}) < _FOR_A_RULE:
        return None
    if len(given := {got for got, _ in numbers}) == 1:
        return f"Its wrong answer is always {min(given)}."
    ways = {"high" if (size_of(got) or 0) > right else "low" for got, right in numbers}
    if len(ways) > 1 or None in map(size_of, given):
        return None
    way = min(ways)
    if all(isinstance(got, int) for got in given):
        sizes = [abs(int(got) - right) for got, right in numbers]
        if len({*sizes}) == 1:
            return f"It is always exactly {sizes[0]} too {way}."
        measures = [trial.problem.mistakes.measures(part) for trial in wrong]
        for name in measures[0]:
            if sizes == [each[name] for each in measures]:
                return f"It is always too {way} by exactly {name}."
        units = [trial.problem.mistakes.error_unit(part) for trial in wrong]
        if sum(unit > 2 for unit in units) >= _FOR_A_SIGN:
            if not any(size % unit for size, unit in zip(sizes, units, strict=True)):
                return f"It is always too {way}, by a multiple of `steps // size`."
    return f"It is always too {way}." if len({*numbers}) >= _FOR_A_SIGN else None
