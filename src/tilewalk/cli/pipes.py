"""Find the loop through S, and print its farthest distance and the tiles that it encloses."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs
from tilewalk.cli.output import print_json
from tilewalk.core.record import fields
from tilewalk.puzzles.maps.grids import Maze
from tilewalk.puzzles.pipes.loop import Loop, find_loop


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    inputs.add_maze_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, "pipes", answer)


def answer(args: Namespace, source: inputs.Source, maze: Maze) -> None:
    loop = find_loop(maze, start_pipe=args.start_pipe)
    if args.json:
        print_json(**source.fields, **fields(loop))
    elif args.quiet:
        print(loop.farthest, loop.enclosed, sep="\n")
    else:
        shape = "maze      {}x{}".format(*maze.shape)
        print(*source.heading(args), *_describe(loop), shape, sep="\n")


def _describe(loop: Loop) -> list[str]:
    return [
        f"farthest  {loop.farthest}",
        f"enclosed  {loop.enclosed}",
        f"length    {loop.length}",
        f"S hides   {loop.start_pipe}",
    ]
