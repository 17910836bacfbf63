"""Count the plots on which a walk of exactly N steps can end.

With no --steps, answer both of the puzzle's questions: 64 bounded, then 26,501,365 tiled.
"""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs, values
from tilewalk.cli.output import ProgressBar, complain, print_json
from tilewalk.core.progress import Meter
from tilewalk.core.record import fields
from tilewalk.core.text import table
from tilewalk.garden.reach import METHODS, Reach, Walks, questions
from tilewalk.maps.grids import Garden


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    parser.add_argument(
        "--steps",
        action="extend",
        type=values.step_range,
        metavar="N",
        help="64, 26,501,365, 1e18, 10^18 or a range FIRST:LAST:STRIDE; may be repeated",
    )
    parser.add_argument("--tiled", action="store_true", help="repeat the map endlessly")
    parser.add_argument(
        "--method", choices=METHODS, default="auto", help="all are exact but quadratic"
    )
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, lambda data: Garden.parse(data, start=args.start), _answer)


def _answer(args: Namespace, name: str, garden: Garden) -> None:
    batches = [(args.steps, args.tiled, args.method)]
    if not args.steps:
        usual = questions(None, args.tiled)
        batches = [([steps], tiled, args.method if tiled else "search") for steps, tiled in usual]
    results: list[Reach] = []
    try:
        with ProgressBar(args) as progress:
            for steps, tiled, method in batches:
                results += Walks(garden, tiled, Meter(progress, args.max_memory)).reach(
                    steps, method
                )
    finally:  # The first answer stands even if the second is refused.
        _print(args, name, results)


def _print(args: Namespace, name: str, results: list[Reach]) -> None:
    if not all(result.proven for result in results):
        complain(
            "unproven: the three-point quadratic is a fit, and is wrong on some maps; "
            "leave out --method for a proven answer"
        )
    if args.json:
        for result in results:
            big = {"steps": str(result.steps), "plots": str(result.plots)}
            print_json(file=name, **fields(result) | big)
    elif args.quiet:
        for result in results:
            print(result.plots)
    elif results:
        print(*inputs.heading(args, name), *describe(results), sep="\n")


def describe(results: list[Reach]) -> list[str]:
    rows = [
        (
            result.steps,
            "tiled" if result.tiled else "bounded",
            result.plots,
            f"{result.method}, {'proven' if result.proven else 'unproven'}",
        )
        for result in results
    ]
    return table([("steps", "garden", "plots", "method"), *rows], "><><")
