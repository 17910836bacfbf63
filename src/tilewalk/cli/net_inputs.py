"""The flags that choose a net, for every command that reads one."""

import os
from argparse import ArgumentParser, Namespace
from typing import Any, NamedTuple

from tilewalk.cli import inputs
from tilewalk.cli.deadline import Deadline
from tilewalk.core.errors import MapError, TilewalkError, refuse_options
from tilewalk.core.files import structure_format
from tilewalk.crystals.formats.choosing import Entry, Request, named, of_dimension
from tilewalk.crystals.net_data import DIMENSIONS, graph_of
from tilewalk.crystals.options import SIDES, CrystalOptions
from tilewalk.nets.catalog.built_in import symbol_of
from tilewalk.nets.net import Net
from tilewalk.periodic.names import NameIndex, synonyms


def add_net_flags(parser: ArgumentParser, has_start: bool = True, are_two: bool = False) -> None:
    chosen = "of several nets in a file, this one" + "; give it twice for A and B" * are_two
    parser.add_argument(
        "--name", action="append" if are_two else "store", metavar="ID", help=chosen
    )
    parser.add_argument(
        "--dimension",
        type=int,
        choices=DIMENSIONS,
        metavar="D",
        help="only the nets of dimension 2, or of dimension 3",
    )
    if has_start:
        parser.add_argument("--vertex", metavar="V", help="start here: a vertex, or a site's label")
    parser.add_argument(
        "--nodes",
        metavar="N",
        help="a crystal's vertices: units, branches, points (of a rod MOF), all, or whichever it "
        "has of elements such as Zn,Co"
        " (default: the T atoms, a MOF's or COF's building units, or else all)",
    )
    parser.add_argument(
        "--bond-tolerance",
        type=float,
        metavar="A",
        help="bond every pair within the covalent radii and so many angstroms, whatever the solid",
    )
    parser.add_argument(
        "--doubtful",
        choices=SIDES,
        help="if a crystal's net hangs on bonds that are in doubt, drop them all or keep them all",
    )
    parser.add_argument(
        "--disorder",
        choices=SIDES,
        help="if it hangs on atoms that are at most half occupied, drop them all or keep them all",
    )
    parser.add_argument(
        "--moves",
        metavar="M",
        help='make a garden a net: king, knight, hex, or offsets such as "1,2 2,1"',
    )


def add_archives(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--archive",
        action="append",
        metavar="FILE",
        help="more nets whose names count, as in a Systre archive; it may be repeated",
    )


def name_index(args: Namespace) -> NameIndex:
    nets: list[Net] = []
    for name in args.archive or ():
        try:
            nets += Net.read_all(name)
        except TilewalkError as error:
            raise type(error)(f"--archive {name}: {error.for_command}") from error
    return NameIndex((net.name, graph_of(net)) for net in nets)


class NetFlags(NamedTuple):
    """How a file is to be read. `every` is as in `Request`."""

    name: str | None
    dimension: int | None
    crystal: CrystalOptions
    garden: dict[str, Any]
    takes_gardens: bool
    every: bool


def net_flags(args: Namespace, every: bool = False, **replaced: object) -> NetFlags:
    given: dict[str, Any] = vars(args) | replaced
    crystal = CrystalOptions(**{key: given[key] for key in vars(CrystalOptions())})
    garden = {key: given[key] for key in ("moves", "start", "pick")}
    return NetFlags(given["name"], given["dimension"], crystal, garden, args.is_named, every)


def is_built_in(name: str) -> bool:
    """A file comes before a built-in net of the same name."""
    return not os.path.exists(name) and bool(symbol_of(name))


def is_net(args: Namespace, name: str) -> bool:
    from tilewalk.crystals.formats.any_text import looks_like_net

    is_named_so = is_built_in(name) or bool(structure_format(name))
    return bool(args.moves) or is_named_so or looks_like_net(inputs.read(name))


def nets_of(
    flags: NetFlags, name: str, deadline: Deadline, data: bytes | None = None
) -> tuple[list[Entry], bool]:
    """The nets that are asked for, and whether they have a start of their own, as gardens do.

    `data` is the content of a file that has been read already.
    """
    is_a_word = not os.path.exists(name) and (name.isalpha() or synonyms(name))
    if is_built_in(name) or is_a_word:
        net = Net.named(name)
        refuse_options("net", flags.garden)
        refuse_options("net with no atoms", vars(flags.crystal))
        return named([of_dimension(net, flags.dimension)], flags.name), False
    data = inputs.read(name) if data is None else data
    deadline.restart()
    with deadline:
        from tilewalk.crystals.formats.any_text import looks_like_net, nets_in

        if not structure_format(name) and not looks_like_net(data):
            if garden := _garden_net(flags, data):
                return [of_dimension(garden, flags.dimension)], True
        file = "" if name == "-" else name
        options = flags.name, flags.dimension, flags.crystal
        request = Request(file, *options, deadline.restart, flags.every)
        nets = nets_in(data, request)
        refuse_options("net", flags.garden)
        return named(nets, flags.name), False


def _garden_net(flags: NetFlags, data: bytes) -> Net | None:
    from tilewalk.puzzles.maps.grids import Garden

    try:
        garden = Garden.parse(data, start=flags.garden["start"], pick=flags.garden["pick"])
    except MapError:
        if flags.garden["moves"]:
            raise
        return None
    if not flags.takes_gardens:  # Alone, it would get the puzzle's answers.
        raise MapError("this is a garden, among nets; give it alone, or to `tilewalk net`")
    refuse_options("garden", {"name": flags.name} | vars(flags.crystal))
    return Net.from_garden(garden, moves=flags.garden["moves"] or "rook")
