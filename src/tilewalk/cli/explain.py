"""Work through a map's answers, say which usual assumptions hold, and diagnose a wrong answer."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING

from tilewalk.cli import inputs
from tilewalk.cli.output import ProgressBar, print_json, wants_color
from tilewalk.core.progress import Meter
from tilewalk.debug.explain.explanation import Explanation, explained, with_answer
from tilewalk.debug.kinds import puzzle_of
from tilewalk.output import numbers
from tilewalk.output.terminal import as_text

if TYPE_CHECKING:
    from tilewalk.puzzles.reading import Input


def configure(parser: ArgumentParser) -> None:
    inputs.add_either_map(parser, "those of parts 1 and 2")
    parser.add_argument(
        "--my-answer",
        action="append",
        default=[],
        type=numbers.guess,
        metavar="X",
        help="find the mistakes that give exactly X on this map; may be repeated",
    )
    parser.add_argument(
        "--part", type=int, choices=(1, 2), help="answer and diagnose only this part"
    )
    parser.add_argument(
        "--row", type=numbers.whole, metavar="R", help="work through this row of a maze (from 0)"
    )
    inputs.add_no_spoilers(parser)
    inputs.add_formats(parser)


def run(args: Namespace) -> int:
    if args.no_spoilers and args.row is not None:
        args.parser.error("--row shows your own map's tiles, so leave it out with --no-spoilers")
    if args.no_spoilers and args.quiet and not args.my_answer:
        args.parser.error("--quiet prints only the answers, so with --no-spoilers give --my-answer")
    return inputs.for_each_map(args, None, _answer, [args.steps])


def _answer(args: Namespace, source: inputs.Source, grid: "Input") -> None:
    options = {key: getattr(args, key) for key in ("steps", "tiled", "start_pipe", "row", "part")}
    tiles = inputs.my_tiles(args)
    with ProgressBar(args) as progress:
        problem = puzzle_of(grid).problem(
            grid, Meter(progress, args.max_memory, args.max_seconds), **options
        )
        common = explained(problem, None, tiles, spoilers := not args.no_spoilers)
        each = [with_answer(common, problem, guess, spoilers) for guess in args.my_answer]
    if args.json:
        for found in each or [common]:
            print_json(**source.fields, **_fields(found))
    elif args.quiet and not spoilers:
        print(*("right" if found.correct else "wrong" for found in each), sep="\n")
    elif args.quiet:
        print(*(answer for _, answer in common.answers), sep="\n")
    else:
        sections = [*(found.sections[0] for found in each), *common.sections]
        print(as_text(sections, "command", wants_color(args, sys.stdout)))


def _fields(found: Explanation) -> dict[str, object]:
    fields: dict[str, object] = {
        "answers": [{"question": q, "answer": str(answer)} for q, answer in found.answers],
        "checks": [*map(asdict, found.checks)],
    }
    if found.correct is not None:
        fields |= {"correct": found.correct, "answers_instead": found.answers_instead}
    if found.correct is not None or found.extra is not None or found.mistakes:
        fields["mistakes"] = [*map(asdict, found.mistakes)]
    if found.samples:
        fields["samples"] = [*map(asdict, found.samples)]
    if found.extra is not None and found.missing is not None:
        fields |= {"extra": sorted(found.extra), "missing": sorted(found.missing)}
    return fields
