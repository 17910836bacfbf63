"""Find and prove the law by which an endlessly tiled garden's count grows."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import formulas, inputs
from tilewalk.cli.output import ProgressBar, print_json
from tilewalk.core import record
from tilewalk.output import numbers
from tilewalk.output.text import counted, polynomial, table
from tilewalk.puzzles.garden.law import GrowthLaw, growth_law
from tilewalk.puzzles.maps.grids import Garden
from tilewalk.series.formula import Formula, formula_fields, formula_rows, shape_rows

_MEANINGS = {
    "formula": "The plots at distance n:",
    "count_formula": "The plots on which a walk of exactly n steps can end:",
}


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=False)
    parser.add_argument(
        "--steps",
        action="append",
        default=[],
        type=numbers.steps,
        metavar="N",
        help="give the exact quadratic for N's residue; may be repeated",
    )
    parser.add_argument(
        "--terms",
        type=numbers.whole,
        metavar="K",
        help="list the plots at each distance from 0 to K-1, as an OEIS b-file",
    )
    parser.add_argument(
        "--formula",
        action="store_true",
        help="give generating functions, recurrences and least periods",
    )
    formulas.add_certificate(parser)
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    if args.certificate:
        formulas.check_certificate_file(args)
    return inputs.for_each_map(args, "garden", _answer, args.steps)


def _answer(args: Namespace, source: inputs.Source, garden: Garden) -> None:
    with ProgressBar(args) as progress:
        law = growth_law(
            garden, progress=progress, max_memory=args.max_memory, max_seconds=args.max_seconds
        )
        certificate = args.certificate and law.certificate()
        found = {key: getattr(law, key)() for key in _MEANINGS if args.formula}
    if certificate:
        formulas.write_certificate(args.certificate, certificate)
    if args.json:
        more = {key: formula_fields(formula) for key, formula in found.items()}
        for steps in args.steps or [None]:
            print_json(**source.fields, **_fields(law, steps, args.terms), **more)
    elif args.terms is not None:
        heading = (
            _describe(law, args.steps, found) if (args.steps or found) and not args.quiet else []
        )
        formulas.print_b_file(args, heading, law.terms(args.terms))
    elif args.quiet:
        asked = [*(k for steps in args.steps for k in law.quadratic(steps)), *found.values()]
        print(*asked or (law.rank, law.period, law.holds_from), sep="\n")
    else:
        print(*_describe(law, args.steps, found), sep="\n")


def _fields(law: GrowthLaw, steps: int | None, terms: int | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "rank": law.rank,
        "rays": [record.fields(ray) for ray in law.rays],
        "period": str(law.period),
        "holds_from": str(law.holds_from),
    }
    if steps is not None:
        quadratic = [str(coefficient) for coefficient in law.quadratic(steps)]
        fields |= {"steps": str(steps), "plots": str(law(steps)), "quadratic": quadratic}
    return fields if terms is None else fields | {"terms": law.terms(terms)}


def _describe(law: GrowthLaw, asked: list[int], found: dict[str, Formula]) -> list[str]:
    rows = [
        *shape_rows(law.rank, law.rays, "copies"),
        ("period", str(law.period)),
        ("holds from", counted(law.holds_from, "step")),
    ]
    for steps in asked:
        early = " (before the quadratic is known to hold)" if steps < law.holds_from else ""
        rows += [
            ("quadratic", polynomial(law.quadratic(steps), "N", falling=True)),
            ("", f"for N >= {law.holds_from} with N mod {law.period} = {steps % law.period}"),
            ("plots", f"{law(steps)} after {steps} steps{early}"),
        ]
    lines = table(rows, "<<")
    for key, formula in found.items():
        lines += ["", _MEANINGS[key], *table(formula_rows(formula), "<<")]
    return lines
