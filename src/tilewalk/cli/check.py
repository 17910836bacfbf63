"""Run a solver on many maps, small ones first, and shrink the first one that it gets wrong.

The map goes to the solver's stdin, or to the path {input} in its command. {steps} passes N to a
garden solver; without it, the solver is taken to have 64, 26501365 and 131 built in.
"""

import os
import re
import shutil
import signal
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from tilewalk.check.campaign import campaign
from tilewalk.check.judge import Judge
from tilewalk.check.plan import Plan
from tilewalk.check.runner import Pool, Runner
from tilewalk.check.runs import serve
from tilewalk.cli import inputs, values
from tilewalk.cli.check_report import print_report
from tilewalk.cli.output import SOLVER_FAILED, ProgressBar
from tilewalk.core.progress import Meter
from tilewalk.kinds import PUZZLES
from tilewalk.puzzle import Problem, Puzzle


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s {pipes,garden} [options] -- COMMAND [ARG...]"
    parser.add_argument("kind", choices=PUZZLES)
    add = parser.add_argument_group("how the solver works").add_argument
    add("--as", dest="name", metavar="NAME", help="it opens this file, such as input.txt")
    add("--tiled", action="store_true", help="it counts the endless garden")
    add("--part", type=int, choices=(1, 2), help="check this part alone")
    add("--answer-regex", type=_pattern, metavar="REGEX", help="its groups match the answers")
    add("--timeout", type=_seconds, metavar="SECONDS", help="default: 10; 60 at full size")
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
        "--shrink-seconds", type=_seconds, default=30.0, metavar="S", help="default: 30; 0 for none"
    )
    add("--save", type=Path, metavar="DIR", help="keep the failing maps and the solver's output")
    inputs.add_formats(parser)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text, re.MULTILINE)
    except re.error as error:
        raise ArgumentTypeError(f"not a regular expression: {error}") from error


def _seconds(text: str) -> float:
    if not re.fullmatch(r"(\d+\.?\d*|\.\d+)s?", text, re.ASCII):
        raise ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text.removesuffix("s"))


def run(args: Namespace) -> int:
    puzzle = PUZZLES[args.kind]
    takes_steps = any("{steps}" in word for word in args.rest)
    if problem := _misuse(args, puzzle, takes_steps):
        args.parser.error(problem)
    args.tiled |= puzzle.steps_for is not None and args.part == 2
    full_size = puzzle.steps_for is not None and not takes_steps
    plan = Plan(
        puzzle,
        args.family,
        args.all_families,
        1 if args.map else args.cases or (120 if not full_size else 30 if args.all_families else 9),
        args.seed,
        args.size,
        full_size,
        args.steps,
        args.tiled,
    )
    problems = _own_map(args, puzzle) if args.map else plan.problems()
    args.timeout = args.timeout or (60 if full_size else 10)
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
    for name in ("SIGTERM", "SIGHUP"):  # The solver has its own session, so it would outlive us.
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="tilewalk-") as folder, ProgressBar(args) as progress:
        runner = Runner(args.rest, args.name, args.timeout, Path(folder))
        judge = Judge(args.answer_regex, (args.part,) if args.part else ())
        resize = not (args.size or full_size)
        meter = Meter(progress)
        asking = campaign(
            problems, plan.cases, judge, args.jobs, resize, args.shrink_seconds, meter
        )
        with closing(Pool(runner, args.jobs)) as pool:
            report = serve(asking, pool.run)
    print_report(args, report, [] if args.map else [*plan.chosen()])
    return SOLVER_FAILED if report.failure else 0


def _misuse(args: Namespace, puzzle: Puzzle, takes_steps: bool) -> str | None:
    program = args.rest[0] if args.rest else ""
    hint = "; give its words separately" if " " in program else ""
    hint = "; name its interpreter too, or write ./ before it" if os.path.isfile(program) else hint
    faults = {
        "give the solver's command after --": not args.rest,
        f"cannot run {program!r}{hint}": not shutil.which(program),
        "{steps}, --steps and --tiled are for gardens": not puzzle.steps_for
        and (takes_steps or args.tiled or args.steps is not None),
        "--steps needs {steps} in the command": args.steps is not None and not takes_steps,
        "--map with {steps} needs --steps": args.map and takes_steps and args.steps is None,
        "part 1 is the bounded garden, so leave out --tiled": args.tiled and args.part == 1,
        "--as takes a file's name, relative to this folder": args.name is not None
        and (not args.name or os.path.isabs(args.name) or os.path.isdir(args.name)),
        "--timeout must be above 0": args.timeout == 0,
    }
    return next((message for message, applies in faults.items() if applies), None)


def _own_map(args: Namespace, puzzle: Puzzle) -> Iterable[tuple[str, Problem]]:
    grid = puzzle.map_type.parse(inputs.read(args.map))
    return [("", puzzle.problem(grid, steps=args.steps, tiled=args.tiled))]
