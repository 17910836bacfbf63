"""The flags that several commands share, and the reading of their files."""

from __future__ import annotations

import os
import sys
from functools import lru_cache

from tilewalk.cli.output import complain, exit_code, print_json
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.files import decode, read_path, read_stream
from tilewalk.output import numbers
from tilewalk.output.text import Alarm, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Iterable


def add_files(parser: ArgumentParser, several: bool) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a map; - or nothing for stdin")
    add_pick(parser)
    parser.set_defaults(several=several)
    if not several:
        parser.usage = "%(prog)s [options] [FILE]"


def add_pick(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--pick",
        type=numbers.positive,
        metavar="K",
        help="of several maps in a file, this one (from 1)",
    )


def add_formats(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.add_argument("-q", "--quiet", action="store_true", help="print bare answers only")


def add_maze_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--start-pipe", metavar="P", help="the pipe under S, where two loops meet: | - L J 7 F"
    )


def add_start(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--start", type=numbers.point, metavar="ROW,COL", help="start here (from 0), in place of S"
    )


def add_garden_flags(parser: ArgumentParser) -> None:
    add_start(parser)
    add_limits(parser)


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-memory", type=numbers.memory, metavar="SIZE", help="working memory (default: 4G)"
    )
    parser.add_argument(
        "--max-seconds",
        type=numbers.time_limit,
        metavar="S",
        help="give up after this, for each map or net",
    )


def add_either_map(parser: ArgumentParser, default_steps: str) -> None:
    add_files(parser, several=False)
    parser.add_argument(
        "--steps", type=numbers.steps, metavar="N", help=f"for a garden (default: {default_steps})"
    )
    parser.add_argument("--tiled", action="store_true", help="repeat the garden endlessly")
    parser.add_argument(
        "--my-tiles",
        metavar="FILE",
        help="your own enclosed tiles or reached plots: a list, a mask or a marked map",
    )
    add_maze_flags(parser)
    add_garden_flags(parser)


class Source:
    """Where a map came from: its file and, if that holds several, which one it is."""

    def __init__(self, name: str, pick: int | None = None, lines: str = "") -> None:
        self.name, self.pick = name, pick
        self.label = ("stdin" if name == "-" else name) + (
            f", map {pick} ({lines})" if pick and lines else ""
        )

    @property
    def fields(self) -> dict[str, object]:
        return {"file": self.name} | ({"pick": self.pick} if self.pick else {})

    def heading(self, args: Namespace) -> list[str]:
        """With several maps, a line that says which one follows."""
        return [f"{printable(self.label)}:"] if len(args.files) > 1 or self.pick else []


def file_names(args: Namespace) -> list[str]:
    args.files, args.rest = args.files + args.rest, []
    if len(args.files) > 1 and not args.several:
        args.parser.error("this command takes one file")
    if not args.files and (not sys.stdin or sys.stdin.isatty()):
        args.parser.error("name a map file, or pipe a map in")
    return args.files or ["-"]


def refuse(args: Namespace, source: Source, error: TilewalkError) -> int:
    complain(f"{source.label}: {error.for_command}")
    if getattr(args, "json", False):
        print_json(**source.fields, error=error.for_command)
    return exit_code(error)


def say_notes(quiet: bool, source: Source, notes: Iterable[str]) -> None:
    for note in notes:
        if isinstance(note, Alarm) or not quiet:
            complain(f"{source.label}: note: {note}")


def keep_inputs(args: Namespace, output: str | os.PathLike[str], *names: str | None) -> None:
    """Refuse an output that is one of these files, or the file that stdin is redirected from."""
    if not os.path.isfile(output):
        return
    files: list[str | int] = [*filter(None, names), 0]
    for name in files:
        try:
            same = os.path.samestat(os.stat(name), os.stat(output))
        except OSError:  # It is reported when it is read.
            continue
        if same:
            args.parser.error(
                f"that would overwrite the input {name or output}; choose another name"
            )


def my_tiles(args: Namespace) -> str | None:
    try:
        return None if args.my_tiles is None else decode(read(args.my_tiles))
    except MapError as error:
        raise MapError(f"--my-tiles {args.my_tiles}: {error}") from error


@lru_cache(1)  # A pipe gives its bytes only once.
def read(name: str) -> bytes:
    if name != "-":
        return read_path(name)
    if not sys.stdin:
        raise MapError("stdin is closed; name a map file")
    return read_stream(sys.stdin.buffer)
