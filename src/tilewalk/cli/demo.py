"""Solve one built-in map of each kind."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import draw, garden
from tilewalk.pictures import picture
from tilewalk.puzzles.garden.notes import PART_TWO
from tilewalk.puzzles.garden.reach import reach
from tilewalk.puzzles.maps.grids import Garden, Maze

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
    print("A pipe maze, with junk all round its loop:\n")
    draw.show(args, picture(Maze.parse(MAZE)))
    print("\nA garden with no clear lane:\n")
    plots = Garden.parse(GARDEN)
    draw.show(args, picture(plots, steps=6))
    print("\nThe same garden, repeated endlessly:\n")
    print(*garden.describe([reach(plots, n, tiled=True) for n in (6, PART_TWO, 10**18)]), sep="\n")
    print("\nOn a map of your own, try: tilewalk explain FILE")
    return 0
