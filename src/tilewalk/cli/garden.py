"""Count the plots on which a walk of exactly N steps can end.

With no --steps, answer both of the puzzle's questions: 64 bounded, then 26,501,365 tiled.
"""

import sys
from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs
from tilewalk.cli.output import ProgressBar, complain, print_json
from tilewalk.core.progress import Meter
from tilewalk.core.record import fields
from tilewalk.output import numbers
from tilewalk.output.text import table
from tilewalk.puzzles.garden.reach import questions
from tilewalk.puzzles.garden.walks import METHODS, Reach, Walks
from tilewalk.puzzles.maps.grids import Garden

_TABLE_ROWS = 2000  # More are printed as they come, and not kept.
_UNPROVEN = (
    "unproven: the three-point quadratic is a fit, and is wrong on some maps; "
    "leave out --method for a proven answer"
)
_HEADS = ("steps", "garden", "plots", "method")


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    parser.add_argument(
        "--steps",
        action="append",
        type=numbers.step_range,
        metavar="N",
        help="64, 26,501,365, 1e18, 10^18 or a range FIRST:LAST:STRIDE; may be repeated",
    )
    parser.add_argument("--tiled", action="store_true", help="repeat the map endlessly")
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="auto",
        help="how to count; all are exact but quadratic",
    )
    inputs.add_garden_flags(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, "garden", answer, first_steps(args))


def first_steps(args: Namespace) -> list[int | None]:
    """Of each range that was asked for. None stands for the puzzle's own."""
    return [each[0] for each in args.steps] if args.steps else [None]


def answer(args: Namespace, source: inputs.Source, garden: Garden) -> None:
    if args.steps and sum(map(len, args.steps)) > _TABLE_ROWS:
        return _stream(args, source, garden)
    batches = [([n for each in args.steps or () for n in each], args.tiled, args.method)]
    if not args.steps:
        usual = questions(None, args.tiled)
        batches = [([steps], tiled, args.method if tiled else "search") for steps, tiled in usual]
    results: list[Reach] = []
    try:
        with ProgressBar(args) as progress:
            for steps, tiled, method in batches:
                results += Walks(
                    garden, tiled, Meter(progress, args.max_memory, args.max_seconds)
                ).reach(steps, method)
    finally:  # The first answer stands even if the second is refused.
        if not all(result.proven for result in results):
            complain(_UNPROVEN)
        if results and not (args.json or args.quiet):
            print(*source.heading(args), shape_of(garden), *describe(results), sep="\n")
        for result in results if args.json or args.quiet else ():
            _print_row(args, source, garden, result)
    return None


def _stream(args: Namespace, source: inputs.Source, garden: Garden) -> None:
    last = max(steps[-1] for steps in args.steps)
    most = (last + 1) ** 2 if args.tiled else len(garden.cells)
    form = f"{{:>{max(5, len(str(last)))}}}  {{:<7}}  {{:>{max(5, len(str(most)))}}}  {{}}"
    if not (args.json or args.quiet):
        print(*source.heading(args), shape_of(garden), form.format(*_HEADS), sep="\n")
    if args.method == "quadratic":
        complain(_UNPROVEN)
    with ProgressBar(args) as progress:  # At a terminal the rows themselves show it.
        meter = Meter(None if sys.stdout.isatty() else progress, args.max_memory, args.max_seconds)
        walks = Walks(garden, args.tiled, meter)
        for result in (row for steps in args.steps for row in walks.rising(steps, args.method)):
            if args.json or args.quiet:
                _print_row(args, source, garden, result)
            else:
                print(form.format(*_cells(result)))


def _print_row(args: Namespace, source: inputs.Source, garden: Garden, result: Reach) -> None:
    if args.json:
        big = {"steps": str(result.steps), "plots": str(result.plots)}
        print_json(**source.fields, **fields(result) | big, **fields(garden))
    else:
        print(result.plots)


def shape_of(garden: Garden) -> str:
    return "{}x{} garden, starting at {},{}".format(*garden.shape, *garden.start)


def _cells(result: Reach) -> tuple[int, str, int, str]:
    how = f"{result.method}, {'proven' if result.proven else 'unproven'}"
    return result.steps, "tiled" if result.tiled else "bounded", result.plots, how


def describe(results: list[Reach]) -> list[str]:
    return table([_HEADS, *map(_cells, results)], "><><")
