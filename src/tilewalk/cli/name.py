"""Say which net a crystal or any periodic graph is. This proves no growth law, so it is quick.

FILE is anything that `tilewalk net` reads. A MOF gets the net of its building units, that of its
linkers' branch points if that is another, and that of its points of extension if it has rods.
Several nets give one table, which says which files hold one compound.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import batch, inputs
from tilewalk.cli.net_inputs import add_archives, add_net_flags
from tilewalk.cli.output import print_json
from tilewalk.crystals.net_data import NetData
from tilewalk.nets.census import Task, with_duplicates
from tilewalk.nets.identifying import identities
from tilewalk.nets.report.identity import NameTable, report
from tilewalk.nets.results import PART_COLUMNS, NetResult, json_record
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
    nets, table = batch.Batch(args, every=True), NameTable()
    before: NetResult | None = None
    if args.csv:
        print(*batch.headings(PART_COLUMNS), sep=",")
    try:
        for result in with_duplicates(nets.results(_identified)):
            if args.csv:
                batch.print_rows(PART_COLUMNS, result, result.parts)
            elif result.cause:
                continue
            elif args.json:
                for part in result.parts:
                    print_json(**json_record(PART_COLUMNS, result, part))
            elif args.quiet:
                for part in result.parts:
                    print(printable(" ".join(part.names)) or part.key or "?")
            elif args.full or nets.worker.is_alone(result):
                gap = [""] if before else []
                print(*gap, *laid_out(report(result, before, args.full)), sep="\n")
                before = result
            else:
                table.add(batch.label(result), result)
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(table.sections()):
            print(line)
    return nets.code


def _identified(worker: batch.Worker, net: NetData, task: Task) -> NetResult:
    with worker.analysing(net, task) as (analysis, _):
        return NetResult(parts=identities(analysis, worker.name_index, analysis.meter()))
