"""Print a seeded map: the same on every platform, for the same arguments and tilewalk version."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs
from tilewalk.cli.output import ProgressBar, print_json
from tilewalk.core.progress import Meter
from tilewalk.debug.families import generate
from tilewalk.debug.kinds import PUZZLES
from tilewalk.output import numbers
from tilewalk.output.text import listed, table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", choices=PUZZLES)
    parser.add_argument(
        "--family", default="puzzle", metavar="F", help="the family of maps; --list describes them"
    )
    parser.add_argument(
        "--size",
        type=numbers.size,
        metavar="ROWSxCOLS",
        help="the size, or one side of a square; for a list, about so many lines and tiles across",
    )
    parser.add_argument(
        "--seed",
        type=numbers.integer,
        default=0,
        metavar="N",
        help="another N gives another map (default: 0)",
    )
    parser.add_argument("--list", action="store_true", help="describe the families")
    parser.add_argument(
        "--answers", action="store_true", help="add the answers to both parts, below the map"
    )
    inputs.add_limits(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    if args.list:
        return _list(args)
    if not args.kind or args.rest:
        args.parser.error(f"say which kind of map: {listed([*PUZZLES], 'or')}")
    puzzle = PUZZLES[args.kind]
    grid = generate(puzzle.families, args.family, args.size, args.seed)
    answers: list[int] = []
    if args.answers:
        with ProgressBar(args) as bar:
            answers += puzzle.problem(
                grid, Meter(bar, args.max_memory, args.max_seconds)
            ).answers.values()
    if args.json:
        extra = {"answers": [*map(str, answers)]} if answers else {}
        print_json(kind=args.kind, family=args.family, seed=str(args.seed), map=str(grid), **extra)
        return 0
    print(grid, end="\n" if answers else "")
    for part, answer in enumerate(answers, 1):
        print(answer if args.quiet else f"Part {part}: {answer}")
    return 0


def _list(args: Namespace) -> int:
    rows = [
        (kind, name, family.sizes(), family.summary)
        for kind, puzzle in PUZZLES.items()
        for name, family in puzzle.families.items()
        if args.kind in (None, kind)
    ]
    heads = ("kind", "family", "sizes", "summary")
    if args.json:
        for row in rows:
            print_json(**dict(zip(heads, row, strict=True)))
    else:
        print(*[row[1] for row in rows] if args.quiet else table([heads, *rows], "<<<<"), sep="\n")
    return 0
