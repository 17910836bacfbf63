"""Find and prove how many vertices of a periodic graph lie at each distance from one.

FILE is a CIF, or has Systre's blocks or an archive, or edges `a b x y` or `a b x y z`, or a
garden. In its place, name a built-in net, such as kagome or diamond. With no --vertex, each
distinct sequence is given once. Several files give one table.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import formulas, inputs
from tilewalk.cli.net_inputs import (
    add_archives,
    add_net_flags,
    alarms_of,
    is_built_in,
    known_nets,
    nets_of,
)
from tilewalk.cli.output import ProgressBar, complain, exit_code, print_json
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.record import fields
from tilewalk.nets.analysis.parts import Parts
from tilewalk.nets.analysis.survey import TERMS_SHOWN, Site, Survey
from tilewalk.nets.catalog.names import synonyms
from tilewalk.nets.net import Net
from tilewalk.nets.reading.choosing import only_net
from tilewalk.nets.report.comparison import Comparison
from tilewalk.nets.report.summary import cell_counts, summary
from tilewalk.nets.report.writing import periodic_graph
from tilewalk.report import numbers
from tilewalk.report.blocks import laid_out


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    parser.usage = "%(prog)s [options] [FILE | NAME]..."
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
    formulas.add_certificate(parser)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    names = inputs.file_names(args)
    if args.certificate:
        if names[1:]:
            args.parser.error("a certificate is for one net, so name one file")
        formulas.check_certificate_file(args)
    if args.edges:
        for key in ("json", "certificate", "steps", "terms", "vertex", "full"):
            if getattr(args, key) is not None and getattr(args, key) is not False:
                args.parser.error(f"--edges prints only the graph, so --{key} does not apply")
    if names[1:] and not args.edges:
        _no_b_file(args, "there are several files", "one FILE")
    args.known = known_nets(args)
    is_one_table = bool(names[1:]) and not (args.json or args.quiet or args.full)
    table = Comparison(args.terms, args.steps) if is_one_table else None
    try:
        return max([_answer(args, inputs.Source(name), table) for name in names])
    finally:  # After Ctrl-C, the rows that were finished are still printed.
        for line in laid_out(table.sections()) if table else ():
            print(line)


def _answer(args: Namespace, source: inputs.Source, table: Comparison | None) -> int:
    """Print each of a file's nets, or add it to the table. A bad one does not stop the rest."""
    args.deadline.restart()
    try:
        entries, has_start = nets_of(args, source.name)
        if args.certificate or len(entries) == 1:
            entries = [only_net(entries, None)]
    except TilewalkError as error:
        return inputs.refuse(args, source, error)
    nets = [entry for entry in entries if isinstance(entry, Net)]
    notes = [note for net in nets for note in net.notes]
    if args.quiet and not args.json:
        notes += [note for net in nets for note in alarms_of(net)]
    inputs.say_notes(args, source, dict.fromkeys(notes))
    if len(entries) > 1 and not args.files[1:]:
        _no_b_file(args, f"the input has {len(entries)} nets", "--name ID")
    code = 0
    for entry in entries:
        try:
            if not isinstance(entry, Net):
                raise entry.error
            if args.edges:
                print(*periodic_graph(entry), sep="\n")
                continue
            vertex = args.vertex or (entry.vertex if has_start else None)
            survey = _surveyed(args, entry, vertex, is_built_in(source.name))
        except TilewalkError as error:
            code = max(code, _complain(source, entry.name, error))
            if args.json:
                print_json(file=source.name, net=entry.name, error=error.for_command)
            args.deadline.restart()
            continue
        if table is None:
            _print(args, source, survey, len(entries) == 1 and not args.files[1:])
        else:
            table.add(source.label, survey)
        if survey.error:
            code = max(code, _complain(source, entry.name, survey.error))
        args.deadline.restart()  # Printing may have waited for a pager.
    return code


def _complain(source: inputs.Source, name: str, error: TilewalkError) -> int:
    complain(f"{source.label}: {name}: {error.for_command}")
    return exit_code(error)


def _no_b_file(args: Namespace, because: str, choice: str) -> None:
    if args.terms is not None and not args.json:
        complain(f"note: {because}, so this is not a b-file; for one, choose with {choice}")


def _surveyed(args: Namespace, net: Net, vertex: str | None, is_ours: bool) -> Survey:
    with ProgressBar(args, advise=False) as progress:
        parts = Parts(net, progress, args.max_memory, args.max_seconds, args.deadline.began)
        survey = Survey(parts, vertex, args.terms)
        if is_ours and not args.archive:  # Finding its key would add a tenth to the whole run.
            for site in survey.sites:
                site.net_names = synonyms(net.name)
        elif args.json or not args.quiet:
            args.known.name_sites(survey)
        if args.certificate and not survey.error:
            if len(survey.sites) > 1:
                raise MapError(
                    f"a certificate is for one sequence, of {len(survey.sites)}; "
                    f"choose {_choices(survey)}"
                )
            formulas.write_certificate(
                args, parts.certificate(survey.sites[0].names[0], parts.meter())
            )
        return survey


def _choices(survey: Survey) -> str:
    return f"--vertex from {', '.join(site.names[0] for site in survey.sites[:8])}"


def _print(args: Namespace, source: inputs.Source, survey: Survey, alone: bool) -> None:
    sites = survey.sites
    if alone and len(sites) > 1:
        _no_b_file(args, f"this net has {len(sites)} sequences", _choices(survey))
    if args.json:
        for site in sites:
            failed = {} if site.law or not survey.error else {"error": survey.error.for_command}
            print_json(file=source.name, **_fields(args, survey, site), **failed)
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
