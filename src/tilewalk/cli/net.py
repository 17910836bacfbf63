"""Find and prove how many vertices of a periodic graph lie at each distance from one.

FILE is a CIF, or has Systre's blocks or an archive, or edges `a b x y` or `a b x y z`, or a
garden. In its place, name a built-in net, such as kagome or diamond. With no --vertex, each
distinct sequence is given once. Several files give one table.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from tilewalk.cli import batch, formulas, inputs
from tilewalk.cli.net_inputs import add_archives, add_net_flags, is_built_in
from tilewalk.cli.output import complain, print_json, warn
from tilewalk.core.errors import LimitError, MapError, NumberError, TilewalkError
from tilewalk.core.progress import Meter
from tilewalk.crystals.net_data import NetData
from tilewalk.nets import results
from tilewalk.nets.census import Task
from tilewalk.nets.report.summary import Comparison, preview, summary
from tilewalk.nets.report.writing import latex_lines, periodic_graph
from tilewalk.nets.results import (
    NetResult,
    SiteResult,
    first_terms,
    json_record,
    site_columns,
    summed,
)
from tilewalk.nets.survey import Lookup, surveyed
from tilewalk.output import numbers
from tilewalk.output.blocks import laid_out
from tilewalk.periodic.names import synonyms

if TYPE_CHECKING:
    from tilewalk.series.conjectures.entry import Entry

_ON_OEIS = "claim entry partial_sums"
_EXCLUSIVE = {  # What a flag prints, and the flags that have no meaning beside it.
    "edges": ("the graph", f"json csv certificate steps terms vertex full latex {_ON_OEIS}"),
    "cif": ("the net", f"json csv certificate steps terms vertex full latex edges {_ON_OEIS}"),
    "latex": ("the formulas", "json csv steps terms claim entry"),
    "csv": ("a table", _ON_OEIS),
    "entry": ("the verdicts on an entry", "claim partial_sums steps terms"),
    "partial_sums": ("partial sums", "certificate steps"),
}
_FOR_ONE = {  # The flags that need one sequence.
    "entry": "an entry",
    "claim": "a claim",
    "certificate": "a certificate",
    "partial_sums": "--partial-sums",
}


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    batch.add_flags(parser, "sequence")
    add_net_flags(parser)
    add_archives(parser)
    parser.add_argument(
        "--steps", type=numbers.steps, metavar="N", help="count at and within distance N"
    )
    parser.add_argument(
        "--terms",
        type=numbers.whole,
        metavar="K",
        help="list the first K terms; of one sequence, as an OEIS b-file",
    )
    parser.add_argument("--full", action="store_true", help="show long formulas, and all the rays")
    parser.add_argument(
        "--edges", action="store_true", help="print the graph for Systre, and prove nothing"
    )
    parser.add_argument(
        "--cif", action="store_true", help="print the net as a CIF for a viewer, and prove nothing"
    )
    parser.add_argument(
        "--claim",
        type=_statement,
        metavar="TEXT",
        help="decide a generating function, recurrence or closed form from OEIS, for every n",
    )
    parser.add_argument(
        "--entry", metavar="FILE", help="judge each formula of an OEIS entry; - for stdin"
    )
    parser.add_argument(
        "--partial-sums",
        action="store_true",
        help="for --claim and --terms: count the vertices within each distance",
    )
    parser.add_argument("--latex", action="store_true", help="print each formula as LaTeX")
    formulas.add_certificate(parser)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def _statement(text: str) -> object:
    from tilewalk.series.conjectures.entry import is_an_entry
    from tilewalk.series.conjectures.statement import statement_of

    if is_an_entry(text):
        raise NumberError("that is a whole entry of OEIS; give its file to --entry")
    return statement_of(text)


def run(args: Namespace) -> int:
    purpose = next((name for key, name in _FOR_ONE.items() if getattr(args, key)), "")
    nets = batch.Batch(args, is_for_one=bool(purpose))
    is_many, formats = nets.worker.is_many, [args.json, args.quiet, args.full, args.csv, args.latex]
    _check_flags(args, is_many, purpose)
    entry = None
    if args.claim or args.entry is not None:
        from tilewalk.cli import verdicts

        try:
            entry = None if args.claim else verdicts.entry_in(args)
        except TilewalkError as error:
            return inputs.refuse(args, inputs.Source(args.entry), error)
    asked = _Questions(
        vertex=args.vertex,
        terms=max(args.terms or 0, results.TERMS_SHOWN),
        certificate=args.certificate,
        purpose=purpose,
        entry=entry,
        has_archive=bool(args.archive),
        needs_names=args.json or args.csv or not args.quiet,
        previews=not (args.quiet or args.json or args.csv or entry or args.partial_sums),
    )
    comparison = Comparison(args.terms, args.steps) if is_many and not any(formats) else None
    columns = site_columns(args.terms, args.steps)
    answer, blocks = _unproved if args.edges or args.cif else asked.answer, Counter[str]()
    if args.csv:
        print(*batch.headings(columns), sep=",")
    try:
        for number, result in enumerate(nets.results(answer)):
            if not number and result.nets_in_file > 1 and not is_many:
                _no_b_file(args, f"the input has {result.nets_in_file} nets", "--name ID")
            shown = summed(result) if args.partial_sums else result
            if args.csv:
                batch.print_rows(columns, result, result.sites)
            elif args.edges and result.graph:
                print(*periodic_graph(result.graph), sep="\n")
            elif args.cif and result.graph:
                nets.code = max(nets.code, _print_cif(args, result, result.graph, blocks))
            elif not result.sites:
                continue
            elif entry:
                nets.code = max(nets.code, verdicts.print_entry(args, result, entry))
            elif args.claim:
                nets.code = max(nets.code, verdicts.print_claim(args, result, shown))
            elif args.latex:
                print(*latex_lines(shown), sep="\n")
            elif comparison:
                comparison.add(batch.label(result), result)
            else:
                _print(args, shown, nets.worker.is_alone(result))
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(comparison.sections()) if comparison else ():
            print(line)
    return nets.code


def _check_flags(args: Namespace, is_many: bool, purpose: str) -> None:
    if purpose and is_many:
        args.parser.error(f"{purpose} is for one net, so name one file")
    if args.certificate:
        formulas.check_certificate_file(args)
    for flag, (result, others) in _EXCLUSIVE.items():
        for key in others.split() if getattr(args, flag) else ():
            if getattr(args, key) is not None and getattr(args, key) is not False:
                message = f"--{flag} prints only {result}, so --{key} does not apply"
                args.parser.error(message.replace("_", "-"))
    if args.csv and (args.terms or 0) > results.MOST_COLUMNS:
        args.parser.error(f"--csv has a column for each term, and at most {results.MOST_COLUMNS:,}")
    if is_many:
        _no_b_file(args, "there are several files", "one FILE")


def _no_b_file(args: Namespace, because: str, choice: str) -> None:
    if args.terms is not None and not (args.json or args.csv):
        complain(f"note: {because}, so this is not a b-file; for one, choose with {choice}")


def _print_cif(args: Namespace, result: NetResult, net: NetData, blocks: Counter[str]) -> int:
    """Returns the exit code. `blocks` counts the names so far, as no two in a CIF may be equal."""
    from tilewalk.crystals.formats.cif.writing import block_name, cif

    blocks[(name := block_name(net.name)).lower()] += 1
    try:
        print(cif(net, name if blocks[name.lower()] == 1 else f"{name}({blocks[name.lower()]})"))
    except LimitError as error:
        return inputs.refuse(args, inputs.Source(str(result.file)), error)
    return 0


def _unproved(*_: object) -> NetResult:
    return NetResult()


class _Questions(NamedTuple):
    """What a worker finds out of each net. `purpose` is why there must be one sequence, if so."""

    vertex: str | None
    terms: int
    certificate: str | None
    purpose: str
    entry: "Entry | None"
    has_archive: bool
    needs_names: bool
    previews: bool

    def answer(self, worker: batch.Worker, net: NetData, task: Task) -> NetResult:
        # A worker proves its sites in turn. So does a certificate, whose text depends on that.
        jobs = 1 if Meter.sharers > 1 or self.certificate else worker.jobs
        lookup: Lookup | None = worker.name_index.names if self.needs_names else None
        if is_built_in(str(task.file)) and not self.has_archive:  # A key would take a tenth more.
            lookup = lambda *_: synonyms(net.name)  # noqa: E731
        with worker.analysing(net, task) as (analysis, bar):

            def show(figures: NetResult) -> None:
                bar.close()
                warn("\n".join([*laid_out(preview(figures)), ""]))

            shown = show if self.previews and worker.is_alone(task) else None
            vertex = self.vertex or task.vertex
            if self.entry:
                from tilewalk.nets.claims import surveyed_for

                result = surveyed_for(self.entry, analysis, lookup, vertex, jobs)
            else:
                result = surveyed(analysis, lookup, self.terms, vertex, jobs, shown)
            if worker.is_for_one and result.sites[1:] and not result.error:
                raise MapError(
                    f"{self.purpose} is for one sequence, of {len(result.sites)}; "
                    f"choose {_choices(result)}"
                )
            if self.certificate and not result.error:
                proof = analysis.certificate(result.sites[0].vertices[0], analysis.meter())
                formulas.write_certificate(self.certificate, proof)
            return result


def _choices(result: NetResult) -> str:
    return f"--vertex from {', '.join(site.vertices[0] for site in result.sites[:8])}"


def _print(args: Namespace, result: NetResult, alone: bool) -> None:
    sites = result.sites
    if alone and len(sites) > 1:
        _no_b_file(args, f"this net has {len(sites)} sequences", _choices(result))
    if args.json:
        for site in sites:
            print_json(**json_record(site_columns(args.terms, args.steps), result, site))
    elif args.terms is not None and alone and len(sites) == 1:
        heading = laid_out(summary(result, None, args.steps, True))
        formulas.print_b_file(args, heading, first_terms(sites[0], args.terms))
    elif args.quiet:
        for site in sites:
            print(*_bare(args, site), sep="\n")
    else:
        lines = laid_out(summary(result, args.terms, args.steps, args.full))
        print(*lines, sep="\n", end="\n" if alone else "\n\n")


def _bare(args: Namespace, site: SiteResult) -> list[object]:
    wanted = args.terms if site.formula or args.terms is not None else results.TERMS_SHOWN
    terms = [] if wanted is None else [", ".join(map(str, first_terms(site, wanted)))]
    return [*terms, *results.counts_at(site, args.steps)] or [site.formula]
