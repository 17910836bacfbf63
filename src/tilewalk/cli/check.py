"""Run a solver on many maps, small ones first, and shrink the first one that it gets wrong.

Run this where you run the solver. It finds out which puzzle that solves, whether it reads stdin or
a file, and where it prints its answers. It works in a copy of your project, and changes nothing.
{input} in the command is the map's path. {steps} passes N to a garden solver; without it, the
solver is taken to have 64, 26501365 and 131 built in.
"""

import os
import re
import shutil
import signal
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing
from pathlib import Path

from tilewalk.check.campaign import campaign
from tilewalk.check.locate import Search, project_of
from tilewalk.check.plan import Plan
from tilewalk.check.runner import Pool, Runner
from tilewalk.check.runs import serve
from tilewalk.cli import inputs, values
from tilewalk.cli.check_report import print_refusal, print_report
from tilewalk.cli.output import SOLVER_FAILED, USAGE, ProgressBar
from tilewalk.core.errors import MapError, SolverError
from tilewalk.core.progress import Meter
from tilewalk.kinds import PUZZLES, puzzle_of
from tilewalk.maps.grids import maps_in, only


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [pipes|garden] [options] -- COMMAND [ARG...]"
    parser.add_argument("kind", nargs="?", choices=PUZZLES, help="default: found by trying")
    add = parser.add_argument_group("how the solver works, if that is not found").add_argument
    add("--as", dest="name", metavar="NAME", help="it opens this file, such as input.txt")
    add("--tiled", action="store_true", help="it counts the endless garden")
    add("--part", type=int, choices=(1, 2), help="check this part alone")
    add("--answer-regex", type=_pattern, metavar="REGEX", help="its groups match the answers")
    add("--timeout", type=values.time_limit, metavar="SECONDS", help="default: 10; 60 at full size")
    add = parser.add_argument_group("which maps").add_argument
    add("--family", action="append", default=[], metavar="F", help="see `generate --list`")
    add("--all-families", action="store_true", help="also maps that break the puzzle's promises")
    add("--cases", type=values.positive, metavar="K", help="default: 120; 9 at full size")
    add("--seed", type=values.integer, default=0, metavar="N", help="default: 0")
    add("--size", type=values.size, metavar="ROWSxCOLS", help="this size alone")
    add("--steps", type=values.steps, metavar="N", help="this N alone, for {steps}")
    add("--map", metavar="FILE", help="this map alone; - for stdin")
    add = parser.add_argument_group("running").add_argument
    add("--jobs", type=values.positive, default=1, metavar="J", help="runs at a time (default: 1)")
    add(
        "--shrink-seconds",
        type=values.seconds,
        default=30.0,
        metavar="S",
        help="default: 30; 0 for none",
    )
    add("--save", type=Path, metavar="DIR", help="keep the failing maps and the solver's output")
    inputs.add_pick(parser)
    inputs.add_formats(parser)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.MULTILINE)
    except re.error as error:
        raise ArgumentTypeError(f"not a regular expression: {error}") from error


def run(args: Namespace) -> int:
    if problem := _misuse(args):
        args.parser.error(problem)
    plans = _plans(args)
    if args.save:
        if args.shrink_seconds:  # Otherwise the same map is written back.
            inputs.keep_inputs(args, args.save / "failing-map.txt", args.map)
        args.save.mkdir(parents=True, exist_ok=True)
    for name in ("SIGTERM", "SIGHUP"):  # The solver has its own session, so it would outlive us.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    project = project_of(args.rest, args.name)
    try:
        with (
            tempfile.TemporaryDirectory(prefix="tilewalk-scratch-") as folder,
            ProgressBar(args) as progress,
            closing(
                Pool(Runner(args.rest, project, args.timeout, Path(folder)), args.jobs)
            ) as pool,
        ):
            meter = Meter(progress)
            search = Search(plans, args.rest, args.name, args.answer_regex, project, meter)
            study = serve(search.run(), pool.run)
            outcome = serve(campaign(study, args.jobs, args.shrink_seconds, meter), pool.run)
    except SolverError as error:
        print_refusal(args, error)
        return USAGE
    print_report(args, outcome)
    return SOLVER_FAILED if outcome.failure else 0


def _misuse(args: Namespace) -> str | None:
    program = args.rest[0] if args.rest else ""
    hint = "; give its words separately" if " " in program else ""
    hint = "; name its interpreter too, or write ./ before it" if os.path.isfile(program) else hint
    faults = {
        "give the solver's command after --": not args.rest,
        f"cannot run {program!r}{hint}": not shutil.which(program),
        "--as takes a file's name, relative to this folder": args.name is not None
        and (not args.name or os.path.isabs(args.name) or os.path.isdir(args.name)),
    }
    return next((message for message, applies in faults.items() if applies), None)


def _plans(args: Namespace) -> list[Plan]:
    """One for each puzzle that the flags allow."""
    puzzles, grid = [PUZZLES[args.kind]] if args.kind else [*PUZZLES.values()], None
    if args.map:
        grid = only(
            maps_in(
                inputs.read(args.map), puzzles[0].map_type if args.kind else None, None, args.pick
            )
        )()
        inputs.say_notes(args, inputs.Source(args.map), grid.notes)
        puzzles = [puzzle_of(grid)]
    plans, refusals = [], []
    for puzzle in puzzles:
        plan = Plan(
            puzzle,
            takes_steps=any("{steps}" in word for word in args.rest),
            tiled=args.tiled,
            part=args.part,
            families=args.family,
            all_families=args.all_families,
            cases=args.cases,
            seed=args.seed,
            size=args.size,
            steps=args.steps,
            map=grid,
        )
        try:
            plan.validate()
            plans.append(plan)
        except MapError as error:
            refusals.append(error)
    if not plans:
        raise refusals[-1]
    return plans
