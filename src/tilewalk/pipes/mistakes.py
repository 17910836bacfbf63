"""Known mistakes in pipe mazes. To add one, add a row and a test with a map that it gets wrong."""

from collections.abc import Iterator

import numpy as np

from tilewalk.core.findings import Known, Mistake, matching
from tilewalk.maps.grids import garden_of
from tilewalk.pipes.solved import DOWN, UP, MazeCase


def _start_fixed(case: MazeCase, crossing: bool) -> Iterator[int]:
    for pipes in (DOWN, UP):
        crossings = case.crossings(pipes)
        crossings[case.maze.start] = crossing
        yield from (case.count_odd(crossings, leftward) for leftward in (True, False))


def _junk_crosses(case: MazeCase) -> Iterator[int]:
    for pipes in (DOWN, UP):
        yield from (case.count_odd(case.any_of(pipes), leftward) for leftward in (True, False))


def _plain_flood(case: MazeCase) -> Iterator[int]:
    """Flood from a ring of ground round the map, with the loop as a wall."""
    free = np.pad(~case.on_loop, 1, constant_values=True)
    yield int(np.count_nonzero(free & (garden_of(free, (0, 0)).distances() < 0)))


TABLES: dict[str, list[Known[MazeCase]]] = {
    "farthest": [
        Known(
            "whole length for the farthest",
            "This is the length of the whole loop.",
            "The farthest tile is half way round: divide by 2.",
            lambda case: [case.loop.length],
        ),
    ],
    "enclosed": [
        Known(
            "S always a crossing",
            "The ray counts S as a crossing, whatever it hides.",
            "Replace S with its pipe before casting rays.",
            lambda case: _start_fixed(case, True),
        ),
        Known(
            "S never a crossing",
            "The ray passes S without counting it, whatever it hides.",
            "Replace S with its pipe before casting rays.",
            lambda case: _start_fixed(case, False),
        ),
        Known(
            "junk counted as a crossing",
            "The ray counts pipes that are not part of the loop.",
            "Trace the loop first, and let only its tiles cross the ray.",
            _junk_crosses,
        ),
        Known(
            "only ground counted as enclosed",
            "Junk pipes inside the loop are left out.",
            "Count every inside tile that is not on the loop, whatever it shows.",
            lambda case: [int(np.count_nonzero(case.inside & case.any_of(".")))],
        ),
        Known(
            "every corner a crossing",
            "The ray counts L, J, 7 and F alike, so L-7 and F-J count 2 where they should count 1.",
            "Count only | 7 F, or only | L J.",
            lambda case: (case.count_odd(case.crossings("|LJ7F"), way) for way in (True, False)),
        ),
        Known(
            "flood fill that cannot squeeze",
            "A plain flood fill misses the outside tiles that lie behind two touching pipes.",
            "Cast rays, or flood at double resolution.",
            _plain_flood,
        ),
        Known(
            "Pick's theorem off by one",
            "The constant in Pick's theorem is off by one.",
            "Use enclosed = area - length/2 + 1.",
            lambda case: [case.loop.enclosed - 1, case.loop.enclosed + 1],
        ),
    ],
}


def maze_mistakes(case: MazeCase, question: str, answer: int) -> list[Mistake]:
    return matching(TABLES[question], case, question, answer)
