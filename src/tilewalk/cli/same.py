"""Say whether two files hold the same net, whatever their cells, origins and numbering.

A and B are anything that `tilewalk net` reads. The exit code is 0 if they are the same net, 1 if
they are not, and 3 if that is undecided. How many nets interpenetrate is reported separately,
and so is whether two crystals are one compound.
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from tilewalk.cli import inputs
from tilewalk.cli.net_inputs import add_net_flags, net_flags, nets_of
from tilewalk.cli.output import LIMIT, ProgressBar, print_json
from tilewalk.core.errors import LimitError, OptionError, TilewalkError
from tilewalk.crystals.formats.choosing import only_net
from tilewalk.crystals.net_data import NetData, alarms_of
from tilewalk.nets.analysis import Analysis
from tilewalk.nets.sameness import Sameness, compared
from tilewalk.output.text import printable, table

_VERDICTS = {True: "the same net", False: "different nets", None: "undecided"}
_CODES = {True: 0, False: 1, None: LIMIT}


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    parser.usage = "%(prog)s [options] A B"
    add_net_flags(parser, has_start=False, are_two=True)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    files, names = args.files + args.rest, args.name or [None]
    if len(files) != 2 or names[2:]:
        args.parser.error("name two files or built-in nets, and give --name at most twice")
    nets, unused = [], set[str]()
    for source, name in zip(map(inputs.Source, files), (names[0], names[-1]), strict=True):
        try:
            nets.append(net := _net(args, source, name, unused))
        except TilewalkError as error:
            return inputs.refuse(args, source, error)
        alarms = [x for x in alarms_of(net) if x not in net.assumed.get("interpenetration", ())]
        inputs.say_notes(args.quiet, source, [*net.notes, *alarms])
    args.deadline.restart()
    try:
        with ProgressBar(args, advise=False) as progress:
            limits = args.max_memory, args.max_seconds, args.deadline.began
            found = compared(*(Analysis(net, progress, *limits) for net in nets))
    except LimitError as error:
        found = Sameness(None, error.for_command, ((), ()), (None, None))
    if args.json:
        print_json(files=files, nodes=[net.nodes for net in nets], **vars(found))
    elif args.quiet:
        print(_VERDICTS[found.same])
    else:
        print(*table(_rows(nets, found), "<<"), sep="\n")
    return _CODES[found.same]


def _net(args: Namespace, source: inputs.Source, name: str | None, unused: set[str]) -> NetData:
    """An option need apply only to one of the two, as --nodes does to a crystal beside a net."""
    replaced: dict[str, Any] = {"name": name}
    while True:
        try:
            entries, _ = nets_of(net_flags(args, **replaced), source.name, args.deadline)
            return only_net(entries, None)
        except OptionError as error:
            if error.option in {"", *unused} or error.option == "name" and args.name[1:]:
                raise
            unused.add(error.option)
            replaced[error.option] = None


def _rows(nets: list[NetData], found: Sameness) -> list[tuple[str, str]]:
    rows = []
    for ordinal, net, names in zip(("first", "second"), nets, found.names, strict=True):
        known = f" is {', '.join(names)}" if names and names != (net.name,) else ""
        nodes = f" (--nodes {net.nodes})" if net.nodes not in (None, "T") else ""
        rows.append((ordinal, printable(net.name + nodes + known)))
    rows += [("verdict", _VERDICTS[found.same]), ("reason", found.reason)]
    more = ("copies", found.interpenetration), ("compound", found.compound)
    return rows + [(head, text) for head, text in more if text]
