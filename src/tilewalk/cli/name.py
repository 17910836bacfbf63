"""Say which net a crystal or any periodic graph is. This proves no growth law, so it is quick.

FILE is anything that `tilewalk net` reads. A MOF gets the net of its building units, and also that
of its linkers' branch points if that is another. Several nets give one table.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import batch, inputs
from tilewalk.cli.net_inputs import add_archives, add_net_flags, known_nets
from tilewalk.cli.output import ProgressBar, print_json
from tilewalk.nets.analysis import Parts
from tilewalk.nets.columns import PART_COLUMNS, part_rows
from tilewalk.nets.identity import Identity, identities
from tilewalk.nets.net import Net
from tilewalk.nets.report.identity import Named, Names, report
from tilewalk.output.blocks import laid_out
from tilewalk.output.text import printable


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    batch.add_flags(parser, "distinct part")
    add_net_flags(parser, has_start=False)
    add_archives(parser)
    parser.add_argument(
        "--full", action="store_true", help="give each net's report, with every site"
    )
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    nets, table = batch.Batch(args, _named, both=True), Names()
    args.known = known_nets(args)
    before: Named | None = None
    if args.csv:
        print(*PART_COLUMNS, sep=",")
    try:
        for item in nets.items():
            found = item.value
            if args.csv:
                batch.print_rows(
                    item, PART_COLUMNS, part_rows(found.net, found.parts) if found else ()
                )
            elif not found:
                continue
            elif args.json:
                for part in found.parts:
                    print_json(file=item.file, **_fields(found.net, part))
            elif args.quiet:
                for part in found.parts:
                    print(printable(" ".join(part.names)) or part.key or "?")
            elif args.full or item.is_alone:
                print(*[""] * bool(before), *laid_out(report(found, before, args.full)), sep="\n")
                before = found
            else:
                table.add(found)
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(table.sections()):
            print(line)
    return nets.code


def _named(args: Namespace, net: Net, item: batch.Item[Named]) -> Named:
    with ProgressBar(args, advise=False, shown=item.is_alone) as progress:
        parts = Parts(net, progress, args.max_memory, args.max_seconds, args.deadline.began)
        return Named(item.label, net, identities(parts, args.known))


def _fields(net: Net, part: Identity) -> dict[str, object]:
    found: dict[str, object] = {
        "net": net.name,
        "nodes": net.nodes,
        "rank": part.rank,
        "copies": part.copies,
        "names": part.names,
        "key": part.key,
        "point_symbols": part.point_symbols,
        "sites": part.sites,
        "td10": part.td10 and float(part.td10),
    }
    optional = {
        "why_no_key": part.why_no_key,
        "simplified_names": part.simplified_names,
        "assumed": net.assumed,
    }
    return found | {key: value for key, value in optional.items() if value}
