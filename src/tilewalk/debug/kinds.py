"""The puzzles by name, and the puzzle that a map belongs to.

`cli/solve.py` has a second, smaller table, so that plain solving does not import all of this.
"""

from tilewalk.debug.garden.problem import GARDEN
from tilewalk.debug.pipes.problem import PIPES
from tilewalk.debug.problem import Puzzle
from tilewalk.puzzles.maps.grids import Grid

PUZZLES = {puzzle.name: puzzle for puzzle in (PIPES, GARDEN)}


def puzzle_of(grid: Grid) -> Puzzle:
    if not isinstance(grid, Grid):
        raise TypeError(f"expected a Maze or a Garden, not {type(grid).__name__}")
    return PUZZLES[grid.alphabet.command]
