"""The flags that several commands share, and the reading of their files."""

from __future__ import annotations

import os
import sys
from functools import lru_cache, partial

from tilewalk.cli.output import complain, exit_code, print_json
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.files import decode, read_path, read_stream, structure_format
from tilewalk.output import numbers
from tilewalk.output.text import Alarm, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Iterable, Sequence
    from typing import Any

_LARGE = 1 << 20  # Bytes.
_A_NET = "this is a net, not a map; try `tilewalk net`"


def add_files(parser: ArgumentParser, several: bool) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a map; - or nothing for stdin")
    add_pick(parser)
    parser.set_defaults(several=several)
    if not several:
        parser.usage = "%(prog)s [options] [FILE]"


def add_no_spoilers(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-spoilers",
        action="store_true",
        help="give no right answer for your own input, nor how far off yours is",
    )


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


def for_each_map(
    args: Namespace,
    kind: str | None,
    answer: Callable[[Namespace, Source, Any], None],
    steps: Sequence[int | None] = (),
) -> int:
    """Answer for each map. A bad one is reported, the rest still run, and the worst code wins."""
    from tilewalk.puzzles.found import only
    from tilewalk.puzzles.garden.notes import notes_on
    from tilewalk.puzzles.reading import inputs_in

    codes = [0]
    for name in file_names(args):
        try:
            data, start = read(name), getattr(args, "start", None)
            if _is_plainly_a_net(name, data):
                raise MapError(_A_NET)
            args.deadline.restart()
            with args.deadline:
                found = _unless_a_net(data, partial(inputs_in, data, kind, start, args.pick))
            found = found if args.several else [only(found)]
        except TilewalkError as error:
            codes.append(refuse(args, Source(name), error))
            continue
        said: set[str] = set()
        for number, each in enumerate(found, 1):
            source = Source(name, number if len(found) > 1 else args.pick, each.lines)
            try:
                with args.deadline:
                    grid = _unless_a_net(data, each.read)
                say_notes(args.quiet, source, [x for x in notes_on(grid, steps) if x not in said])
                said.update(grid.notes)
                answer(args, source, grid)
            except TilewalkError as error:
                codes.append(refuse(args, source, error))
            args.deadline.restart()
    return max(codes)


def _is_plainly_a_net(name: str, data: bytes) -> bool:
    """A map has no digit but 7. A large file is judged by its start, to save minutes."""
    if structure_format(name) and any(digit in data for digit in b"012345689"):
        return True
    if len(data) <= _LARGE:
        return False
    from tilewalk.crystals.formats.any_text import looks_like_net

    return looks_like_net(data)


def _unless_a_net(data: bytes, reading: Callable[[], Any]) -> Any:
    """If a file is no map but does read as a net, say so, and blame none of its lines."""
    try:
        return reading()
    except MapError as error:
        from tilewalk.crystals.formats.any_text import holds_a_net

        if holds_a_net(data):
            raise MapError(_A_NET) from error
        raise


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
