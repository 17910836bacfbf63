"""Find and prove how many vertices of a periodic graph lie at each distance from one.

FILE has Systre's PERIODIC_GRAPH blocks or an archive, or edges `a b x y`, or a garden. In its
place, name a uniform tiling, such as kagome. With no --vertex, each distinct sequence is given
once.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import formulas, inputs
from tilewalk.cli.net_inputs import add_net_flags, nets_of
from tilewalk.cli.output import ProgressBar, complain, exit_code, print_json
from tilewalk.core.errors import MapError, TilewalkError
from tilewalk.core.record import fields
from tilewalk.growth.formula import Formula
from tilewalk.nets.graph import Graph
from tilewalk.nets.net import Net, net_of
from tilewalk.nets.reading import only_net
from tilewalk.nets.sequence import Coordination, Survey
from tilewalk.nets.summary import TERMS_SHOWN, census, summary
from tilewalk.report import numbers


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=False)
    parser.usage = "%(prog)s [options] [FILE | NAME]"
    add_net_flags(parser)
    parser.add_argument(
        "--steps", type=numbers.steps, metavar="N", help="count at and within distance N"
    )
    parser.add_argument(
        "--terms",
        type=numbers.whole,
        metavar="K",
        help="list the first K terms; of one sequence, as an OEIS b-file",
    )
    formulas.add_certificate(parser)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    source = inputs.Source(inputs.file_names(args)[0])
    if args.certificate:
        inputs.keep_inputs(args, args.certificate, *args.files)
    try:
        entries, has_start = nets_of(args, source.name)
        if args.certificate or len(entries) == 1:
            entries = [only_net(entries, None)]
    except TilewalkError as error:
        return inputs.refuse(args, source, error)
    graphs = [entry for entry in entries if isinstance(entry, Graph)]
    inputs.say_notes(args, source, graphs[0].notes if graphs else ())
    if len(entries) > 1:
        _no_b_file(args, f"the input has {len(entries)} nets", "--name ID")
    code = 0
    for entry in entries:
        try:
            if not isinstance(entry, Graph):
                raise entry.error
            vertex = args.vertex or (entry.vertex if has_start else None)
            _answer(
                args, net_of(entry), [vertex] if vertex else [*entry.vertices], len(entries) == 1
            )
        except TilewalkError as error:
            complain(f"{source.label}: {entry.name}: {error.for_command}")
            if args.json:
                print_json(file=source.name, net=entry.name, error=error.for_command)
            code = max(code, exit_code(error))
    return code


def _no_b_file(args: Namespace, because: str, choice: str) -> None:
    if args.terms is not None and not args.json:
        complain(f"note: {because}, so this is not a b-file; for one, choose with {choice}")


def _answer(args: Namespace, net: Net, vertices: list[str], alone: bool) -> None:
    with ProgressBar(args, advise=False) as progress:
        survey = Survey(net, progress, args.max_memory, args.max_seconds)
        found = survey.distinct(vertices)
        some = ", ".join(names[0] for names, _, _ in found[:8])
        if args.certificate and len(found) > 1:
            raise MapError(
                f"a certificate is for one sequence, of {len(found)}; choose --vertex from {some}"
            )
        if args.certificate:
            formulas.write_certificate(args, survey.certificate(vertices[0]))
    read = census(net) if args.json else None
    if alone and len(found) > 1:
        _no_b_file(args, f"this net has {len(found)} sequences", f"--vertex from {some}")
    for each in found:
        names, sequence, formula = each
        if args.json:
            print_json(net=net.name, vertices=names, read=read, **_fields(args, sequence, formula))
        elif args.terms is not None and alone and len(found) == 1:
            heading = summary(net, each, steps=args.steps).lines
            formulas.print_b_file(args, heading, sequence.terms(args.terms))
        elif args.quiet:
            print(*_bare(args, sequence) or [formula], sep="\n")
        else:
            shown = TERMS_SHOWN if args.terms is None else args.terms
            lines = summary(net, each, shown, args.steps).lines
            print(*lines, sep="\n", end="\n" if alone and each is found[-1] else "\n\n")


def _bare(args: Namespace, sequence: Coordination) -> list[object]:
    terms = [] if args.terms is None else [", ".join(map(str, sequence.terms(args.terms)))]
    return (
        [*terms]
        if args.steps is None
        else [*terms, sequence.at(args.steps), sequence.within(args.steps)]
    )


def _fields(args: Namespace, sequence: Coordination, formula: Formula) -> dict[str, object]:
    found: dict[str, object] = {
        "rank": sequence.rank,
        "rays": [*map(fields, sequence.rays)],
        "formula": formulas.formula_fields(formula),
    }
    if args.terms is not None:
        found["terms"] = sequence.terms(args.terms)
    if (n := args.steps) is not None:
        found |= {"steps": str(n), "at": str(sequence.at(n)), "within": str(sequence.within(n))}
    return found
