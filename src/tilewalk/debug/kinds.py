"""The puzzles by name, and the puzzle that an input belongs to.

`cli/solve.py` has a second, smaller table, so that plain solving does not import all of this.
"""

import re
from collections.abc import Hashable, Iterator, Mapping
from importlib import import_module

from tilewalk.debug.problem import Puzzle
from tilewalk.puzzles.maps.grids import Grid
from tilewalk.puzzles.reading import read_input

# Each puzzle's folder, and its name in the `problem` module there.
_HOMES = {
    "pipes": ("pipes", "PIPES"),
    "garden": ("garden", "GARDEN"),
    "corners": ("polygon", "CORNER_LISTS"),
    "moves": ("polygon", "MOVE_LISTS"),
}


class _Puzzles(Mapping[str, Puzzle]):
    """Each is imported on first use, so that none delays another."""

    def __getitem__(self, kind: str) -> Puzzle:
        folder, name = _HOMES[kind]
        puzzle: Puzzle = getattr(import_module(f"tilewalk.debug.{folder}.problem"), name)
        return puzzle

    def __iter__(self) -> Iterator[str]:
        return iter(_HOMES)

    def __len__(self) -> int:
        return len(_HOMES)


PUZZLES = _Puzzles()
# How a file of just an input starts.
OPENING = re.compile(rb"(\xef\xbb\xbf)?([|\-LJ7F.S#\r\n]{3}|[0-9]+,[0-9]|[RDLU] [0-9])")


def puzzle_of(input: object) -> Puzzle:
    if (kind := getattr(input, "kind", "")) not in _HOMES:
        raise TypeError(f"expected a Maze, a Garden or a Polygon, not {type(input).__name__}")
    return PUZZLES[kind]


def input_of(puzzle: Puzzle, text: str) -> Hashable:
    return read_input(text, puzzle.name)


def bare_input(data: bytes) -> Hashable | None:
    """The input that a file holds, if it holds little else. Raises TilewalkError."""
    input = read_input(data)
    is_a_row = isinstance(input, Grid) and min(input.shape) == 1
    return input if not is_a_row and 2 * len(str(input)) > len(data) else None
