"""The flags that several commands share, and the reading of their files."""

from __future__ import annotations

import sys

from tilewalk.cli import values
from tilewalk.cli.output import complain, exit_code, print_json
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.text import printable
from tilewalk.maps.files import decode, read_path, read_stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable
    from typing import TypeVar

    from tilewalk.maps.grids import Grid

    Map = TypeVar("Map", bound=Grid)


def add_files(parser: ArgumentParser, several: bool) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a map; - or nothing for stdin")
    parser.set_defaults(several=several)
    if not several:
        parser.usage = "%(prog)s [options] [FILE]"


def add_formats(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("-q", "--quiet", action="store_true", help="print bare answers only")


def add_maze_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--start-pipe", metavar="P", help="the pipe under S, where two loops meet: | - L J 7 F"
    )


def add_garden_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--start", type=values.point, metavar="ROW,COL", help="start here (from 0), in place of S"
    )
    add_memory(parser)


def add_memory(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-memory", type=values.memory, metavar="SIZE", help="working memory (default: 4G)"
    )


def add_either_map(parser: ArgumentParser, default_steps: str) -> None:
    add_files(parser, several=False)
    parser.add_argument(
        "--steps", type=values.steps, metavar="N", help=f"for a garden (default: {default_steps})"
    )
    parser.add_argument("--tiled", action="store_true", help="repeat the garden endlessly")
    parser.add_argument(
        "--my-tiles",
        metavar="FILE",
        help="your own enclosed tiles or reached plots: a list, or the map marked with I or O",
    )
    add_maze_flags(parser)
    add_garden_flags(parser)


def for_each_map(
    args: Namespace, parse: Callable[[bytes], Map], answer: Callable[[Namespace, str, Map], None]
) -> int:
    """Answer for each file. A bad one is reported, the rest still run, and the worst code wins."""
    args.files += args.rest
    if len(args.files) > 1 and not args.several:
        args.parser.error("this command takes one file")
    if not args.files and (not sys.stdin or sys.stdin.isatty()):
        args.parser.error("name a map file, or pipe a map in")
    code = 0
    for name in args.files or ["-"]:
        label = "stdin" if name == "-" else name
        try:
            grid = parse(read(name))
            for note in () if getattr(args, "quiet", False) else grid.notes:
                complain(f"{label}: note: {note}")
            answer(args, name, grid)
        except TilewalkError as error:
            complain(f"{label}: {error.for_command}")
            if getattr(args, "json", False):
                print_json(file=name, error=error.for_command)
            code = max(code, exit_code(error))
    return code


def heading(args: Namespace, name: str) -> list[str]:
    """With several maps, a line that says which one follows."""
    return [f"{printable(name)}:"] if len(args.files) > 1 else []


def my_tiles(args: Namespace) -> str | None:
    try:
        return None if args.my_tiles is None else decode(read(args.my_tiles))
    except MapError as error:
        raise MapError(f"--my-tiles {args.my_tiles}: {error}") from error


def read(name: str) -> bytes:
    if name != "-":
        return read_path(name)
    if not sys.stdin:
        raise MapError("stdin is closed; name a map file")
    return read_stream(sys.stdin.buffer)
