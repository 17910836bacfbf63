"""Find and prove how many vertices of a periodic graph lie at each distance from one.

FILE is a CIF, or has Systre's blocks or an archive, or edges `a b x y` or `a b x y z`, or a
garden. In its place, name a built-in net, such as kagome or diamond. With no --vertex, each
distinct sequence is given once. Several files give one table.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import batch, formulas, inputs
from tilewalk.cli.net_inputs import add_archives, add_net_flags, is_built_in, known_nets
from tilewalk.cli.output import FAILED, ProgressBar, complain, print_json, warn
from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.core.record import fields
from tilewalk.nets.analysis import Parts
from tilewalk.nets.columns import site_columns, site_rows
from tilewalk.nets.net import Net
from tilewalk.nets.report.comparison import Comparison
from tilewalk.nets.report.summary import cell_counts, preview, summary
from tilewalk.nets.report.writing import latex_lines, periodic_graph
from tilewalk.nets.survey import TERMS_SHOWN, Site, Survey
from tilewalk.output import numbers
from tilewalk.output.blocks import laid_out
from tilewalk.output.text import table
from tilewalk.periodic.names import synonyms

_EXCLUSIVE = {  # What a flag prints, and the flags that have no meaning beside it.
    "edges": ("the graph", "json csv certificate steps terms vertex full claim latex"),
    "latex": ("the formulas", "json csv steps terms claim"),
    "csv": ("a table", "claim"),
}
_MOST_COLUMNS = 10_000  # Of terms, in CSV. A spreadsheet has few more.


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
        "--claim",
        type=_statement,
        metavar="TEXT",
        help="decide a generating function or a linear recurrence, as OEIS writes it, for every n",
    )
    parser.add_argument("--latex", action="store_true", help="print each formula as LaTeX")
    formulas.add_certificate(parser)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def _statement(text: str) -> object:
    from tilewalk.series.conjectures.statement import statement_of

    return statement_of(text)


def run(args: Namespace) -> int:
    nets = batch.Batch[Survey | None](args, _surveyed)
    _check_flags(args, nets.is_many)
    args.known, args.is_for_one = known_nets(args), bool(args.certificate or args.claim)
    is_one_table = nets.is_many and not any(
        [args.json, args.quiet, args.full, args.csv, args.latex]
    )
    comparison = Comparison(args.terms, args.steps) if is_one_table else None
    if columns := site_columns(args.terms, args.steps) if args.csv else []:
        print(*columns, sep=",")
    try:
        for number, item in enumerate(nets.items()):
            survey = item.value
            if not number and item.count > 1 and not nets.is_many:
                _no_b_file(args, f"the input has {item.count} nets", "--name ID")
            if args.csv:
                rows = site_rows(survey, args.terms, args.steps) if survey else ()
                batch.print_rows(item, columns, rows)
            elif args.edges and isinstance(item.entry, Net):
                print(*periodic_graph(item.entry), sep="\n")
            elif survey and args.claim:
                nets.code = max(nets.code, _print_verdict(args, item.file, survey))
            elif survey and args.latex:
                print(*latex_lines(survey), sep="\n")
            elif survey and comparison:
                comparison.add(item.label, survey)
            elif survey:
                _print(args, item.file, survey, item.is_alone)
            if survey and survey.error:
                nets.refuse(item, survey.error)
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(comparison.sections()) if comparison else ():
            print(line)
    return nets.code


def _check_flags(args: Namespace, is_many: bool) -> None:
    for key in ("certificate", "claim"):
        if getattr(args, key) and is_many:
            args.parser.error(f"a {key} is for one net, so name one file")
    if args.certificate:
        formulas.check_certificate_file(args)
    for flag, (result, others) in _EXCLUSIVE.items():
        for key in others.split() if getattr(args, flag) else ():
            if getattr(args, key) is not None and getattr(args, key) is not False:
                args.parser.error(f"--{flag} prints only {result}, so --{key} does not apply")
    if args.csv and (args.terms or 0) > _MOST_COLUMNS:
        args.parser.error(f"--csv has a column for each term, and at most {_MOST_COLUMNS:,}")
    if is_many:
        _no_b_file(args, "there are several files", "one FILE")


def _no_b_file(args: Namespace, because: str, choice: str) -> None:
    if args.terms is not None and not (args.json or args.csv):
        complain(f"note: {because}, so this is not a b-file; for one, choose with {choice}")


def _surveyed(args: Namespace, net: Net, item: batch.Item[Survey | None]) -> Survey | None:
    """A worker proves a net's sites in turn. So does a certificate, whose text depends on that."""
    if args.edges:
        return None
    vertex = args.vertex or (net.vertex if item.has_start else None)
    jobs = 1 if Meter.sharers > 1 or args.certificate else args.jobs
    with ProgressBar(args, advise=False, shown=item.is_alone) as progress:

        def show(figures: Survey) -> None:
            progress.close()
            warn("\n".join([*laid_out(preview(figures)), ""]))

        parts = Parts(net, progress, args.max_memory, args.max_seconds, args.deadline.began)
        is_read = item.is_alone and not (args.quiet or args.json or args.csv)  # By a person.
        survey = Survey(parts, vertex, args.terms, jobs, show if is_read else None)
        if is_built_in(item.file) and not args.archive:  # Its key would add a tenth to the run.
            for site in survey.sites:
                site.net_names = synonyms(net.name)
        elif args.json or args.csv or not args.quiet:
            args.known.name_sites(survey)
        if args.is_for_one and survey.sites[1:] and not survey.error:
            raise MapError(
                f"a {'claim' if args.claim else 'certificate'} is for one sequence, of "
                f"{len(survey.sites)}; choose {_choices(survey)}"
            )
        if args.certificate and not survey.error:
            formulas.write_certificate(
                args, parts.certificate(survey.sites[0].names[0], parts.meter())
            )
        return survey


def _choices(survey: Survey) -> str:
    return f"--vertex from {', '.join(site.names[0] for site in survey.sites[:8])}"


def _print(args: Namespace, file: str, survey: Survey, alone: bool) -> None:
    sites = survey.sites
    if alone and len(sites) > 1:
        _no_b_file(args, f"this net has {len(sites)} sequences", _choices(survey))
    if args.json:
        for site in sites:
            failed = {} if site.law or not survey.error else {"error": survey.error.for_command}
            print_json(file=file, **_fields(args, survey, site), **failed)
    elif args.terms is not None and alone and len(sites) == 1:
        formulas.print_b_file(
            args, _lines(survey, None, args.steps, True), sites[0].terms(args.terms)
        )
    elif args.quiet:
        for site in sites:
            print(*_bare(args, site), sep="\n")
    else:
        lines = _lines(survey, args.terms, args.steps, args.full)
        print(*lines, sep="\n", end="\n" if alone else "\n\n")


def _print_verdict(args: Namespace, file: str, survey: Survey) -> int:
    """Returns the exit code. With no law there is no verdict, and the caller says why."""
    from tilewalk.nets.report.claim import verdict_on

    site = survey.sites[0]
    verdict, rows = (
        verdict_on(args.claim, site.law) if site.law and not survey.error else (None, [])
    )
    if args.json:
        failed = {"error": survey.error.for_command} if survey.error else {}
        print_json(
            file=file, **_fields(args, survey, site), claim=verdict and vars(verdict), **failed
        )
    elif verdict and args.quiet:
        print(str(verdict.holds).lower())
    elif verdict:
        print(*_lines(survey, args.terms, args.steps, args.full), "", *table(rows, "<<"), sep="\n")
    return FAILED if verdict and not verdict.holds else 0


def _lines(survey: Survey, terms: int | None, steps: int | None, full: bool) -> list[str]:
    return laid_out(summary(survey, terms, steps, full))


def _bare(args: Namespace, site: Site) -> list[object]:
    wanted = args.terms if site.law or args.terms is not None else TERMS_SHOWN
    found: list[object] = [] if wanted is None else [", ".join(map(str, site.terms(wanted)))]
    if site.law and args.steps is not None:
        found += [site.law.sequence.at(args.steps), site.law.sequence.within(args.steps)]
    return found or [site.law and site.law.formula]


def _fields(args: Namespace, survey: Survey, site: Site) -> dict[str, object]:
    found: dict[str, object] = {
        "net": survey.net.name,
        "names": site.net_names,
        "vertices": site.names,
        "read": cell_counts(survey),
        "dimension": survey.net.dimension,
        "rank": site.part.rank,
        "copies": site.part.copies,
        "multiplicity": site.multiplicity,
        "cum10": site.cum10,
        "td10": None if survey.td10 is None else float(survey.td10),
        "density": None if site.density is None else str(site.density),
    }
    if survey.net.assumed:
        found["assumed"] = survey.net.assumed
    if args.terms is not None or not site.law:
        found["terms"] = site.terms(TERMS_SHOWN if args.terms is None else args.terms)
    if site.law:
        sequence = site.law.sequence
        found["rays"] = [*map(fields, sequence.rays)]
        found["formula"] = formulas.formula_fields(site.law.formula)
        if (n := args.steps) is not None:
            found |= {"steps": str(n), "at": str(sequence.at(n)), "within": str(sequence.within(n))}
    return found
