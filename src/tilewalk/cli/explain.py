"""Work through a map's answer, audit the usual shortcuts, and diagnose a wrong answer."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from tilewalk.cli import inputs, values
from tilewalk.cli.output import ProgressBar, print_json, wants_color
from tilewalk.explanation import explain
from tilewalk.maps.grids import Garden, Maze, parse_either


def configure(parser: ArgumentParser) -> None:
    inputs.add_either_map(parser, "both of the puzzle's questions")
    parser.add_argument(
        "--my-answer",
        type=values.integer,
        metavar="X",
        help="name each known mistake that gives exactly X on this map",
    )
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    return inputs.for_each_map(args, lambda data: parse_either(data, args.start), _answer)


def _answer(args: Namespace, name: str, grid: Maze | Garden) -> None:
    with ProgressBar(args) as progress:
        found = explain(
            grid,
            steps=args.steps,
            tiled=args.tiled,
            my_answer=args.my_answer,
            start_pipe=args.start_pipe,
            progress=progress,
            max_memory=args.max_memory,
        )
    if args.json:
        verdict = {"correct": found.correct, "mistakes": [*map(asdict, found.mistakes)]}
        print_json(
            file=name,
            answers=[{"question": q, "answer": str(answer)} for q, answer in found.answers],
            checks=[*map(asdict, found.checks)],
            **({} if args.my_answer is None else verdict),
        )
    elif args.quiet:
        print(*(answer for _, answer in found.answers), sep="\n")
    else:
        print(found.text(color=wants_color(args, sys.stdout)))
