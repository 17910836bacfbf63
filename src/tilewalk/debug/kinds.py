"""The puzzles by name, and the puzzle that a map belongs to.

`cli/solve.py` has a second, smaller table, so that plain solving does not import all of this.
"""

from collections.abc import Hashable

from tilewalk.debug.garden.problem import GARDEN
from tilewalk.debug.pipes.problem import PIPES
from tilewalk.debug.problem import Puzzle
from tilewalk.puzzles.maps.grids import parse_either

PUZZLES = {puzzle.name: puzzle for puzzle in (PIPES, GARDEN)}
OPENING_BYTES = frozenset(b"|-LJ7F.S#\r\n\xef\xbb\xbf")  # A file of just a map starts with these.


def puzzle_of(input: object) -> Puzzle:
    for puzzle in PUZZLES.values():
        if isinstance(input, puzzle.map_type):
            return puzzle
    raise TypeError(f"expected a Maze or a Garden, not {type(input).__name__}")


def bare_input(data: bytes) -> Hashable | None:
    """The input that a file holds, if it holds little else. Raises TilewalkError."""
    grid = parse_either(data)
    return grid if min(grid.shape) > 1 and 2 * len(grid.cells) > len(data) else None
