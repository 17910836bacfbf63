"""Solve one built-in map of each kind."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import garden, pipes
from tilewalk.garden.reach import PART_TWO, reach
from tilewalk.maps.grids import Garden, Maze
from tilewalk.pipes.loop import find_loop

MAZE = """\
.F-----7J.F----7.7
-|.7F.L|F-J.|..L7.
.|.F-7.LJ.F--7.-|L
FJ.|7L7..FJ.FJ..|.
|.-S.FJJ.L7-L-7FJ|
L--J7L----J.L.LJ.F
"""
GARDEN = """\
...#.....#.
.#...##....
..#.....#..
....#.#...#
#.#..S..#..
...#...#...
.#...#...#.
"""


def configure(parser: ArgumentParser) -> None:
    """The demo has no options of its own."""


def run(args: Namespace) -> int:
    print("A pipe maze:", MAZE, *pipes.describe(find_loop(Maze.parse(MAZE))), "", sep="\n")
    plots = Garden.parse(GARDEN)
    results = [reach(plots, 6), *(reach(plots, n, tiled=True) for n in (6, PART_TWO, 10**18))]
    print("A garden, with no clear lane:", GARDEN, *garden.describe(results), sep="\n")
    return 0
