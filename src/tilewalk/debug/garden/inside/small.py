"""Small gardens that stand in for the puzzle's, and the true values on the way to their answers."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.garden.copies import diagram, kinds_table
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.blocks import Block, Figure, Table
from tilewalk.output.text import listed
from tilewalk.puzzles.garden.notes import PART_TWO
from tilewalk.puzzles.garden.positions import window
from tilewalk.puzzles.maps.arrays import as_text
from tilewalk.puzzles.maps.grids import Garden, garden_of

SIDE = 131
_MOST_DRAWN = 27  # Steps.
_FARTHEST = 400  # Steps. Later ones bring nothing new.
_MOST_ROWS = 8


def sizes(side: int, n: int, steps: int = 0) -> dict[int, int]:
    """Each number that a solver may have built in, and what it is for this side and these steps.

    >>> [sizes(11, 4, 49)[k] for k in (26501365, 202300, 131, 65, 64, 196, 327)]
    [49, 4, 11, 5, 4, 16, 27]
    """
    found = {
        copies * SIDE + halves * (SIDE // 2) + more: copies * side + halves * (side // 2) + more
        for copies in range(6)
        for halves in (0, 1)
        for more in (range(-2, 3) if copies < 3 else [0])
        if copies or halves
    }
    del found[260]  # A round number is more often "enough steps" than twice the side.
    found |= {PART_TWO // SIDE + more: n + more for more in (-1, 0, 1)}
    return found | {PART_TWO: steps, PART_TWO - SIDE // 2: steps - side // 2}


def _distances(garden: Garden, radius: int) -> NDArray[np.int32]:
    """On the repeated map, in a square with S at its centre."""
    span = range(-radius, radius + 1)
    return garden_of(window(garden, garden.plots(), span, span), (radius, radius)).distances()


def what_happens(garden: Garden, right: int, wrong: int) -> str:
    """A sentence on what the walk first does after so many steps, and up to so many."""
    if wrong > _FARTHEST:
        return ""
    events = [text for step, text in _events(garden, wrong) if right < step <= wrong]
    if not 0 < len(events) < 4:
        return ""
    return (
        f"{'That is when' if wrong - right < 3 else 'In between,'} the walk first {listed(events)}."
    )


def _events(garden: Garden, steps: int) -> Iterator[tuple[int, str]]:
    radius, (rows, cols), (row, col) = steps + 2, garden.shape, garden.start
    distance, span = _distances(garden, radius), range(-radius, radius + 1)
    down, across = np.indices(distance.shape) - radius
    ring = abs((down + row) // rows), abs((across + col) // cols)
    plots, straight = window(garden, garden.plots(), span, span), np.add(abs(down), abs(across))
    reached = distance >= 0
    for far, where, text in (
        (straight, ~plots, "meets a rock"),
        (straight, plots & ~reached, "comes within range of a walled-in plot"),
        (straight, distance > straight, "has to go round a rock to reach some plot"),
        (distance, reached & (distance == 2), "can come back to S"),
        (distance, reached & (ring[0] + ring[1] > 0), "leaves the map"),
        (
            distance,
            (distance > 0) & (down % rows == 0) & (across % cols == 0),
            "meets the S of another copy",
        ),
        (
            distance,
            reached & (ring[0] * ring[1] > 0),
            "enters a copy that is diagonal to the first",
        ),
        (distance, reached & (np.maximum(*ring) > 1), "gets two copies away"),
    ):
        if where.any():
            yield int(far[where].min()), text
    last = int(garden.distances().max())  # A solver sees that only when a count repeats.
    if last <= steps <= last + 2:
        yield steps, "has filled a whole copy, whose count repeats from now on"


def walkthrough(case: GardenCase) -> list[Block]:
    """The plots that are reached, the counts after fewer steps, and the kinds of copy."""
    blocks: list[Block] = []
    if case.tiled and case.steps <= _MOST_DRAWN:
        distance, span = _distances(case.garden, case.steps), range(-case.steps, case.steps + 1)
        codes = np.where(window(case.garden, case.plots, span, span), ord("."), ord("#"))
        codes[(distance >= 0) & (distance <= case.steps) & (distance % 2 == case.steps % 2)] = ord(
            "O"
        )
        codes[case.steps, case.steps] = ord("S")
        start = "So is S." if case.steps % 2 == 0 else "S is not."
        blocks.append(f"On the repeated map, each O is a plot that the walk can end on. {start}")
        blocks.append(Figure(as_text(codes.astype(np.uint8)).decode().split()))
    steps = [*range(max(1, case.steps - _MOST_ROWS + 1), case.steps + 1)]
    if case.tiled and case.n > 1:
        steps = [*case.samples[:4]]
    blocks.append(
        Table([("steps", *steps), ("plots", *map(case.count, steps))], "<" + ">" * len(steps))
    )
    if case.tiled and case.n > 1 and case.fitted == case.answer:
        f0, f1, f2 = case.table[:3]
        blocks.append(
            "Those steps are a whole map apart. From each count to the next, the gain rises by "
            f"{f2 - 2 * f1 + f0}, so here they lie on a quadratic, and three give all the rest."
        )
    if case.kinds and case.n > 1:
        lead = f"The walk crosses n = {case.n} whole maps, and covers these kinds of copy:"
        blocks += [lead, Figure(diagram(case.kinds, case.n)), kinds_table(case.kinds)]
    return blocks
