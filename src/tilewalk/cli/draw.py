"""Draw a map and its answer, or a net, in the terminal, or to a file."""

from __future__ import annotations

import re
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import PurePath
from typing import TYPE_CHECKING

from tilewalk.cli import inputs
from tilewalk.cli.net_inputs import add_net_flags, is_net, net_flags, nets_of
from tilewalk.cli.output import ProgressBar, wants_color
from tilewalk.core.errors import TilewalkError, refuse_options
from tilewalk.crystals.formats.choosing import only_net
from tilewalk.crystals.net_data import notes_of
from tilewalk.nets.net import Net, as_net
from tilewalk.output import numbers
from tilewalk.output.picture import FORMATS, Picture
from tilewalk.output.render import terminal
from tilewalk.pictures import picture

if TYPE_CHECKING:
    from tilewalk.puzzles.reading import Input


def configure(parser: ArgumentParser) -> None:
    inputs.add_either_map(parser, "64, or 26,501,365 with --tiled")
    add_net_flags(parser)
    parser.add_argument("--rays", action="store_true", help="show a maze's rays and crossings")
    parser.add_argument(
        "--structure",
        action="store_true",
        help="show a crystal's cell and atoms, coloured by unit, with its net over them",
    )
    parser.add_argument(
        "-o", "--output", type=_output, metavar="OUT", help=f"a file: {', '.join(FORMATS)}"
    )
    parser.add_argument("--title", metavar="TEXT", help="for that file (default: the map's name)")
    parser.add_argument(
        "--size", type=numbers.positive, metavar="PIXELS", help="the width of an SVG, PNG or GIF"
    )
    parser.add_argument(
        "--view",
        type=_direction,
        metavar="U,V,W",
        help="look at a net in space from this direction of its cell, such as 0,0,1",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="no notes or progress")


def _output(name: str) -> str:
    if PurePath(name).suffix.lower() not in FORMATS:
        raise ArgumentTypeError(f"the name must end in one of {', '.join(FORMATS)}")
    return name


def _direction(text: str) -> tuple[int, ...]:
    """As 1,1,0, or as a crystallographer's [110] or [1 -1 0]."""
    bare = text.strip(" []()")
    words = re.split(r"[\s,]+", bare) if re.search(r"[\s,]", bare) else re.findall(r"-?.", bare)
    if len(words) != 3:
        raise ArgumentTypeError("give three whole numbers, such as 1,1,0")
    return tuple(map(numbers.integer, words))


def run(args: Namespace) -> int:
    if args.size and PurePath(args.output or "x.html").suffix.lower() == ".html":
        args.parser.error("--size is for an SVG, PNG or GIF; name one with -o")
    if args.output:
        inputs.keep_inputs(args, args.output, *args.files, *args.rest, args.my_tiles)
    source = inputs.Source(inputs.file_names(args)[0])
    try:
        if not is_net(args, source.name):
            return inputs.for_each_map(args, None, _draw_map, [args.steps])
        net = as_net(only_net(nets_of(net_flags(args), source.name, args.deadline)[0], None))
        inputs.say_notes(args.quiet, source, notes_of(net))
        _draw(args, source, net)
    except TilewalkError as error:
        return inputs.refuse(args, source, error)
    return 0


def _draw_map(args: Namespace, source: inputs.Source, grid: Input) -> None:
    for_nets = {"name": args.name, "dimension": args.dimension} | vars(net_flags(args).crystal)
    refuse_options(grid.noun, for_nets)
    _draw(args, source, grid)


def _draw(args: Namespace, source: inputs.Source, subject: Input | Net) -> None:
    keys = (
        "steps",
        "tiled",
        "rays",
        "start_pipe",
        "vertex",
        "size",
        "view",
        "structure",
        "max_memory",
        "max_seconds",
    )
    options = {key: getattr(args, key) for key in keys}
    usual = subject.name if isinstance(subject, Net) else _title(source.name)
    title = usual if args.title is None else args.title
    with ProgressBar(args) as progress:
        drawn = picture(
            subject, my_tiles=inputs.my_tiles(args), title=title, progress=progress, **options
        )
        if args.output:
            return drawn.save(args.output)
        text = _text(args, drawn)
    return print(text)


def _title(name: str) -> str:
    return "" if name == "-" else PurePath(name).name


def show(args: Namespace, drawn: Picture) -> None:
    print(_text(args, drawn))


def _text(args: Namespace, drawn: Picture) -> str:
    width = shutil.get_terminal_size((terminal.WIDEST, 0)).columns
    text = drawn.text(width=width, color=wants_color(args, sys.stdout))
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return text if is_unicode else text.translate(terminal.ASCII)
