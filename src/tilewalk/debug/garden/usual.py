"""The other questions that people ask about a garden, and that a number may be the answer to."""

from contextlib import suppress
from math import isqrt

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.solved import GardenCase, label_of
from tilewalk.puzzles.garden.notes import PART_TWO
from tilewalk.puzzles.garden.reach import PART_ONE
from tilewalk.puzzles.garden.walks import Walks
from tilewalk.puzzles.maps.grids import Garden

_EXAMPLES = (6, 10, 50, 100, 500, 1000, 5000)  # The steps of the puzzle's own examples.
_FARTHEST = 1000


def usual_question(asked: list[GardenCase], number: int) -> str | None:
    """A usual question that this is the right answer to, other than those asked.

    One within a step of those asked is left out, because that is a known mistake.
    """
    garden, side, meter = asked[0].garden, asked[0].side, asked[0].meter
    samples = range(PART_TWO % side, 3 * side, side)
    tiled = sorted({*_EXAMPLES, *samples, PART_ONE})
    tiled = [PART_TWO] if number > (tiled[-1] + 1) ** 2 else tiled
    for is_tiled, every in ((False, (PART_ONE, _EXAMPLES[0])), (True, tiled)):
        known = [case.walks for case in asked if case.tiled == is_tiled]
        walks = known[0] if known else Walks(garden, is_tiled, meter.fresh())
        for steps in every:
            if number > (steps + 1) ** 2 or any(abs(steps - case.steps) <= 1 for case in asked):
                continue
            with suppress(LimitError):
                if (count := walks.reach([steps])[0].plots) == number:
                    return label_of(steps, is_tiled)
                if is_tiled and count > 2 * number:
                    break
    return None


def is_some_count(garden: Garden, number: int, meter: Meter) -> bool:
    """Whether a short walk, with or without copies of the map, has exactly this many plots."""
    if not 0 < number <= _FARTHEST**2:
        return False
    every = [*range(min(_FARTHEST, 2 * isqrt(number) + max(garden.shape)))]
    found = (Walks(garden, tiled, meter.fresh()).reach(every, "search") for tiled in (False, True))
    return any(result.plots == number for results in found for result in results)
