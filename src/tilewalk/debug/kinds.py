"""The puzzles by name, and the puzzle that an input belongs to.

`cli/solve.py` has a second, smaller table, so that plain solving does not import all of this.
"""

import re
from collections.abc import Hashable

from tilewalk.debug.garden.problem import GARDEN
from tilewalk.debug.pipes.problem import PIPES
from tilewalk.debug.polygon.problem import CORNER_LISTS, MOVE_LISTS
from tilewalk.debug.problem import Puzzle
from tilewalk.puzzles.maps.grids import Grid
from tilewalk.puzzles.polygon.polygon import Polygon
from tilewalk.puzzles.reading import read_input

PUZZLES = {puzzle.name: puzzle for puzzle in (PIPES, GARDEN, CORNER_LISTS, MOVE_LISTS)}
# How a file of just an input starts.
OPENING = re.compile(rb"(\xef\xbb\xbf)?([|\-LJ7F.S#\r\n]{3}|[0-9]+,[0-9]|[RDLU] [0-9])")


def puzzle_of(input: object) -> Puzzle:
    if not isinstance(input, Grid | Polygon):
        raise TypeError(f"expected a Maze, a Garden or a Polygon, not {type(input).__name__}")
    return PUZZLES[input.kind]


def input_of(puzzle: Puzzle, text: str) -> Hashable:
    return read_input(text, puzzle.name)


def bare_input(data: bytes) -> Hashable | None:
    """The input that a file holds, if it holds little else. Raises TilewalkError."""
    input = read_input(data)
    is_a_row = isinstance(input, Grid) and min(input.shape) == 1
    return input if not is_a_row and 2 * len(str(input)) > len(data) else None
