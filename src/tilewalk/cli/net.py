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
from tilewalk.nets.net import Net, net_of
from tilewalk.nets.reading import only_net
from tilewalk.nets.sequence import Coordination, Survey
from tilewalk.nets.summary import TERMS_SHOWN, summary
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
    try:
        nets, has_start = nets_of(args, source.name)
        nets = [net_of(only_net(nets, None))] if args.certificate else nets
    except TilewalkError as error:
        return inputs.refuse(args, source, error)
    inputs.say_notes(args, source, nets[0].notes)
    code = 0
    for net in nets:
        vertex = args.vertex or (net.vertex if has_start else None)
        try:
            _answer(args, net, [vertex] if vertex else [*net.vertices], len(nets) == 1)
        except TilewalkError as error:
            complain(f"{source.label}: {net.name}: {error.for_command}")
            if args.json:
                print_json(file=source.name, net=net.name, error=error.for_command)
            code = max(code, exit_code(error))
    return code


def _answer(args: Namespace, net: Net, vertices: list[str], alone: bool) -> None:
    with ProgressBar(args, advise=False) as progress:
        survey = Survey(net, progress, args.max_memory, args.max_seconds)
        found = survey.distinct(vertices)
        if args.certificate and len(found) > 1:
            some = ", ".join(names[0] for names, _, _ in found[:8])
            raise MapError(
                f"a certificate is for one sequence, of {len(found)}; choose --vertex from {some}"
            )
        if args.certificate:
            formulas.write_certificate(args, survey.certificate(vertices[0]))
    for each in found:
        names, sequence, formula = each
        if args.json:
            print_json(net=net.name, vertices=names, **_fields(args, sequence, formula))
        elif args.terms is not None and alone and len(found) == 1:
            for line in () if args.quiet else summary(net, each, steps=args.steps).lines:
                print("#", line)
            for distance, count in enumerate(sequence.terms(args.terms)):
                print(count if args.quiet else f"{distance} {count}")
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
