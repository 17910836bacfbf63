"""Read each map of the files that a command was given, and answer for it."""

from __future__ import annotations

from functools import partial

from tilewalk.cli.inputs import Source, file_names, read, refuse, say_notes
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.file_names import structure_format
from tilewalk.puzzles.garden.notes import notes_on
from tilewalk.puzzles.maps.grids import maps_in, only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable, Sequence
    from typing import Any

    from tilewalk.puzzles.maps.grids import Grid

_LARGE = 1 << 20  # Bytes.
_A_NET = "this is a net, not a map; try `tilewalk net`"


def for_each_map(
    args: Namespace,
    kind: type[Grid] | None,
    answer: Callable[[Namespace, Source, Any], None],
    steps: Sequence[int | None] = (),
) -> int:
    """Answer for each map. A bad one is reported, the rest still run, and the worst code wins."""
    codes = [0]
    for name in file_names(args):
        try:
            data, start = read(name), getattr(args, "start", None)
            if _is_plainly_a_net(name, data):
                raise MapError(_A_NET)
            args.deadline.restart()
            with args.deadline:
                found = _unless_a_net(data, partial(maps_in, data, kind, start, args.pick))
            found = found if args.several else [only(found)]
        except TilewalkError as error:
            codes.append(refuse(args, Source(name), error))
            continue
        said: set[str] = set()
        for number, each in enumerate(found, 1):
            source = Source(name, number if len(found) > 1 else args.pick, each.lines)
            try:
                with args.deadline:
                    grid = _unless_a_net(data, each)
                say_notes(
                    args.quiet, source, [note for note in notes_on(grid, steps) if note not in said]
                )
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
