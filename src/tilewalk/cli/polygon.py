"""Count the tiles of a loop that is given by its corners or moves, and answer both parts."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs
from tilewalk.cli.output import ProgressBar, print_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.puzzles.polygon.polygon import Polygon


def configure(parser: ArgumentParser) -> None:
    inputs.add_files(parser, several=True)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, "polygon", answer)


def answer(args: Namespace, source: inputs.Source, polygon: Polygon) -> None:
    """Part 1 of a list of moves is printed even if its colours make no loop."""
    if not (args.json or args.quiet):
        print(*(f"{line}\n" for line in source.heading(args)), end="")
    if polygon.kind == "moves":
        _print(args, source, polygon, covered=(1, polygon.covered))
        if polygon.has_colours:
            with args.deadline:
                other = polygon.by_colours()
            _print(args, source, other, covered=(2, other.covered))
        return
    with ProgressBar(args, advise=False) as progress:
        anywhere = polygon.largest_rectangle(progress=progress)
        inside = polygon.largest_rectangle(inside=True, progress=progress)
    _print(args, source, polygon, rectangle=(1, anywhere), rectangle_inside=(2, inside))


def _print(
    args: Namespace, source: inputs.Source, polygon: Polygon, **answers: tuple[int, int]
) -> None:
    """Each of the `answers` is a part and its number."""
    counts = {name: getattr(polygon, name) for name in ("length", "enclosed", "covered")}
    numbers = counts | {name: number for name, (_, number) in answers.items()}
    if args.json:
        texts = {name: str(number) for name, number in numbers.items()}
        print_json(**source.fields, reading=polygon.reading, **texts)
    elif args.quiet:
        print(*(number for _, number in answers.values()), sep="\n")
    else:
        print(f"{'reading':18}{polygon.reading}")
        for name, number in numbers.items():
            part = f"  (part {answers[name][0]})" if name in answers else ""
            print(f"{name.replace('_', ' '):18}{number}{part}")
