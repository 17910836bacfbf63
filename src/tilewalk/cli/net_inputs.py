"""The flags that choose a net, for `net`, `draw` and `verify`."""

from __future__ import annotations

import os

from tilewalk.cli import inputs
from tilewalk.core.errors import MapError, refuse_options
from tilewalk.maps.grids import Garden
from tilewalk.nets.built_in import symbol_of
from tilewalk.nets.graph import DIMENSIONS
from tilewalk.nets.net import Net
from tilewalk.nets.reading import Entry, looks_like_net, named, nets_in, of_dimension

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def add_net_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--name", metavar="ID", help="of several nets in a file, this one")
    parser.add_argument(
        "--dimension",
        type=int,
        choices=DIMENSIONS,
        metavar="D",
        help="the nets of dimension 2 or 3 (default: 2, if the file has any)",
    )
    parser.add_argument("--vertex", metavar="V", help="start a net's distances here")
    parser.add_argument(
        "--moves",
        metavar="M",
        help='make a garden a net: king, knight, hex, or offsets such as "1,2 2,1"',
    )


def is_built_in(name: str) -> bool:
    """A file comes before a built-in net of the same name."""
    return not os.path.exists(name) and bool(symbol_of(name))


def is_net(args: Namespace, name: str) -> bool:
    return bool(args.moves) or is_built_in(name) or looks_like_net(inputs.read(name))


def nets_of(args: Namespace, name: str) -> tuple[list[Entry], bool]:
    """The nets that are asked for, and whether they have a start of their own, as gardens do."""
    if is_built_in(name) or (name.isalpha() and not os.path.exists(name)):
        tiling = Net.named(name)
        refuse_options("net", {"moves": args.moves, "start": args.start, "pick": args.pick})
        return named([of_dimension(tiling, args.dimension)], args.name), False
    if not looks_like_net(data := inputs.read(name)):
        try:
            garden = Garden.parse(data, start=args.start, pick=args.pick)
        except MapError:
            if args.moves:
                raise
        else:
            refuse_options("garden", {"name": args.name})
            net = Net.from_garden(garden, moves=args.moves or "rook")
            return [of_dimension(net, args.dimension)], True
    unnamed = "net" if name == "-" else os.path.splitext(os.path.basename(name))[0]
    nets = nets_in(data, unnamed, args.name, args.dimension)
    refuse_options("net", {"moves": args.moves, "start": args.start, "pick": args.pick})
    return named(nets, args.name), False
