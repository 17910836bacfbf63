"""Print a seeded map: the same on every platform, for the same arguments and tilewalk version."""

from argparse import ArgumentParser, Namespace

from tilewalk.cli import inputs, values
from tilewalk.cli.output import ProgressBar, print_json
from tilewalk.families.gardens import GARDENS, generate_garden
from tilewalk.families.mazes import MAZES, generate_maze
from tilewalk.garden.reach import questions, reach
from tilewalk.maps.grids import Garden, Maze
from tilewalk.pipes.loop import find_loop
from tilewalk.text import table


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", choices=("pipes", "garden"))
    parser.add_argument("--family", default="puzzle", metavar="F", help="see --list")
    parser.add_argument("--size", type=values.size, metavar="ROWSxCOLS", help="or one side")
    parser.add_argument("--seed", type=values.integer, default=0, metavar="N", help="default: 0")
    parser.add_argument("--list", action="store_true", help="describe the families")
    parser.add_argument(
        "--answers", action="store_true", help="add the answers to both parts, below the map"
    )
    inputs.add_memory(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    if args.list:
        return _list(args)
    if not args.kind or args.rest:
        args.parser.error("say which kind of map: pipes or garden")
    generate = generate_maze if args.kind == "pipes" else generate_garden
    grid = generate(family=args.family, size=args.size, seed=args.seed)
    answers = _answers(args, grid) if args.answers else []
    if args.json:
        extra = {"answers": [*map(str, answers)]} if answers else {}
        print_json(kind=args.kind, family=args.family, seed=str(args.seed), map=str(grid), **extra)
        return 0
    print(grid, end="\n" * bool(answers))
    for part, answer in enumerate(answers, 1):
        print(answer if args.quiet else f"Part {part}: {answer}")
    return 0


def _answers(args: Namespace, grid: Maze | Garden) -> list[int]:
    if isinstance(grid, Maze):
        loop = find_loop(grid)
        return [loop.farthest, loop.enclosed]
    with ProgressBar(args) as bar:
        return [
            reach(grid, steps, tiled=tiled, progress=bar, max_memory=args.max_memory).plots
            for steps, tiled in questions(None, False)
        ]


def _list(args: Namespace) -> int:
    rows = [
        (kind, name, family.sizes(), family.summary)
        for kind, families in (("pipes", MAZES), ("garden", GARDENS))
        for name, family in families.items()
        if args.kind in (None, kind)
    ]
    heads = ("kind", "family", "sizes", "summary")
    if args.json:
        for row in rows:
            print_json(**dict(zip(heads, row, strict=True)))
    else:
        print(*[row[1] for row in rows] if args.quiet else table([heads, *rows], "<<<<"), sep="\n")
    return 0
