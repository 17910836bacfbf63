"""Say which net a crystal or any periodic graph is. This proves no growth law, so it is quick.

FILE is anything that `tilewalk net` reads. A MOF gets the net of its building units, and also that
of its linkers' branch points if that is another. Several nets give one table.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from tilewalk.cli import inputs
from tilewalk.cli.net_inputs import add_archives, add_net_flags, alarms_of, known_nets, nets_of
from tilewalk.cli.output import ProgressBar, complain, exit_code, print_json
from tilewalk.core.errors import TilewalkError
from tilewalk.nets.analysis.parts import Parts
from tilewalk.nets.identity.identify import Identity, identities
from tilewalk.nets.identity.known import Known
from tilewalk.nets.net import Net
from tilewalk.nets.report.identity import Named, Names, report
from tilewalk.report.blocks import laid_out
from tilewalk.report.text import printable


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    parser.usage = "%(prog)s [options] [FILE | NAME]..."
    add_net_flags(parser, has_start=False)
    add_archives(parser)
    parser.add_argument(
        "--full", action="store_true", help="give each net's report, with every site"
    )
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    files, known, table, codes = inputs.file_names(args), known_nets(args), Names(), [0]
    before: Named | None = None
    try:
        for source in map(inputs.Source, files):
            for found, is_alone in _named(args, source, known, codes):
                if args.json:
                    for part in found.parts:
                        print_json(file=source.name, **_fields(found.net, part))
                elif args.quiet:
                    for part in found.parts:
                        print(printable(" ".join(part.names)) or part.key or "?")
                elif args.full or is_alone and not files[1:]:
                    lines = laid_out(report(found, before, args.full))
                    print(*[""] * bool(before), *lines, sep="\n")
                    before = found
                else:
                    table.add(found)
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(table.sections()):
            print(line)
    return max(codes)


def _named(
    args: Namespace, source: inputs.Source, known: Known, codes: list[int]
) -> Iterator[tuple[Named, bool]]:
    """Each net, and whether the file holds no other structure. A bad one adds to the `codes`."""
    args.deadline.restart()
    try:
        entries = nets_of(args, source.name, both=True)[0]
    except TilewalkError as error:
        codes.append(inputs.refuse(args, source, error))
        return
    nets = [entry for entry in entries if isinstance(entry, Net)]
    notes = [note for net in nets for note in net.notes]
    if args.quiet and not args.json:
        notes += [note for net in nets for note in alarms_of(net)]
    inputs.say_notes(args, source, dict.fromkeys(notes))
    is_alone = len(entries) == 1 or [net.nodes for net in nets] == ["units", "branches"]
    for entry in entries:
        try:
            if not isinstance(entry, Net):
                raise entry.error
            with ProgressBar(args, advise=False) as progress:
                limits = args.max_memory, args.max_seconds, args.deadline.began
                parts = identities(Parts(entry, progress, *limits), known)
        except TilewalkError as error:
            complain(f"{source.label}: {f'{entry.name}: ' * (not is_alone)}{error.for_command}")
            codes.append(exit_code(error))
            if args.json:
                print_json(file=source.name, net=entry.name, error=error.for_command)
        else:
            yield Named(source.label, entry, parts), is_alone
        args.deadline.restart()  # Printing may have waited for a pager.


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
        "td10": float(part.td10),
    }
    optional = {
        "why_no_key": part.why_no_key,
        "simplified_names": part.simplified_names,
        "assumed": net.assumed,
    }
    return found | {key: value for key, value in optional.items() if value}
