"""Check a certificate from first principles, and count by it.

With FILE, also confirm that the certificate is about that garden or net.
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from tilewalk import verify
from tilewalk.cli import inputs
from tilewalk.cli.net_inputs import add_net_flags, is_net, net_flags, nets_of
from tilewalk.cli.output import LIMIT, complain, print_json
from tilewalk.core.errors import TilewalkError
from tilewalk.crystals.formats.choosing import only_net
from tilewalk.crystals.net_data import NetData, either_way
from tilewalk.output import numbers
from tilewalk.output.text import printable
from tilewalk.puzzles.maps.grids import Garden

_FALSE = 1
_LINES_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [FILE] CERTIFICATE"
    parser.add_argument("files", nargs="*", metavar="FILE", help="- for stdin")
    parser.add_argument("--steps", type=numbers.steps, metavar="N", help="count at this many steps")
    parser.add_argument("--terms", type=numbers.whole, metavar="K", help="list the first K terms")
    inputs.add_start(parser)
    inputs.add_pick(parser)
    add_net_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    if len(names := args.files + args.rest) not in (1, 2):
        args.parser.error("name a certificate, and before it, if you like, the map or net")
    source = inputs.Source(names[-1])
    try:
        law = verify.check(inputs.read(source.name), args.steps, args.terms)
        source = inputs.Source(names[0])
        if len(names) == 2 and not _is_about(args, names[0], law.question):
            raise verify.Refused(f"it is true, but of another question than {source.label}")
        counts = law.counts(args.steps, args.terms)
    except TilewalkError as error:
        return inputs.refuse(args, source, error)
    except verify.Refused as error:
        complain(f"{names[-1]}: not proved: {error}")
        if args.json:
            print_json(file=names[-1], valid=False, error=str(error))
        return LIMIT if isinstance(error, verify.Unchecked) else _FALSE
    if args.json:
        print_json(
            file=names[-1],
            valid=True,
            formula_checked=bool(law.formulas),
            **{k: v if k == "terms" else str(v) for k, v in counts.items()},
        )
    elif args.quiet:
        bare = [n for key, value in counts.items() for n in (value if key == "terms" else [value])]
        print(*bare or ["valid"], sep="\n")
    else:
        heading, question, found = law.statement()
        if len(question) > _LINES_SHOWN:
            question = [
                f"({len(question)} lines, "
                + (f"as in {printable(source.label)})" if names[1:] else "not shown)")
            ]
        print(
            heading,
            *question,
            *found,
            *(f"{key}: {value}" for key, value in counts.items()),
            sep="\n",
        )
    return 0


def _is_about(args: Namespace, name: str, question: dict[str, Any]) -> bool:
    if not is_net(args, name) and "garden" in question:
        garden = Garden.parse(inputs.read(name), start=args.start, pick=args.pick)
        return bool(str(garden).split() == question["garden"])
    entries, has_start = nets_of(net_flags(args), name, args.deadline)
    nets = [entry for entry in entries if isinstance(entry, NetData)] or [only_net(entries, None)]
    if "garden" in question:
        return False
    edges, vertex = {either_way(tuple(edge)) for edge in question["edges"]}, question["vertex"]
    is_found = any(
        edges == set(map(either_way, net.edges))
        and vertex
        in ([args.vertex] if args.vertex else [net.vertex] if has_start else net.vertices)
        for net in nets
    )
    for entry in entries:
        if not is_found and not isinstance(entry, NetData):  # It may be about this one.
            raise entry.error
    return is_found
