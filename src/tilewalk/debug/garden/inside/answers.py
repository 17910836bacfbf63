"""Recognise a wrong answer as the right count for other steps, which stand in the source."""

from collections.abc import Sequence

from tilewalk.debug.findings import Lead
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.debug.trace import Place
from tilewalk.output.text import counted, listed
from tilewalk.puzzles.garden.walks import Walks

_MOST_STEPS, _MOST_PLACES = 5000, 3


def other_steps(
    part: int, answers: Sequence[tuple[GardenCase, int]], numbers: Sequence[Place]
) -> Lead | None:
    """Each of the `answers` is for another garden. One alone could match by chance.

    Steps within one of those that were asked are left to the mistakes that are off by one.
    """
    if len({answer for _, answer in answers}) < 2:
        return None
    asked = answers[0][0]
    places = {int(place.name): place for place in reversed(numbers)}
    steps = sorted(k for k in places if 2 < k <= _MOST_STEPS and abs(k - asked.steps) > 1)
    for tiled in (asked.tiled, not asked.tiled):
        if fitting := _fitting(steps, tiled, answers)[:_MOST_PLACES]:
            where = "the repeated map" if tiled else "the map alone"
            text = (
                f"What it gives for part {part} is the right count for {fitting[0]} steps on "
                f"{where}, on each of {counted(len(answers), 'map')}. The question is "
                f"{asked.label}, so look at {listed([str(places[k]) for k in fitting], 'or')}."
            )
            return Lead("other-steps", text, place=places[fitting[0]])
    return None


def _fitting(steps: list[int], tiled: bool, answers: Sequence[tuple[GardenCase, int]]) -> list[int]:
    for case, answer in answers:
        steps = [k for k in steps if answer <= (k + 1) ** 2 and (not tiled or k**2 <= 4 * answer)]
        reached = Walks(case.garden, tiled, case.meter).reach(steps) if steps else []
        steps = [each.steps for each in reached if each.plots == answer]
    return steps
