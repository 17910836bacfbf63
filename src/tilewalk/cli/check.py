"""Test your solver for an Advent of Code puzzle on many maps, and find out when it goes wrong.

Run this in the folder where you run your solver, with your usual command after --. It works out
which puzzle you are solving, whether you read stdin or a file, and where you print the answers.
Your solver runs in a copy of your project, and is kept from changing your files or submitting
answers. In the command, {input} stands for the path of a map. For day 21, {steps} stands for the
number of steps. Without it, your solver is asked for the puzzle's own 64 and 26501365 steps, on
131x131 maps.
"""

import os
import re
import shutil
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack
from pathlib import Path

from tilewalk.cli import inputs
from tilewalk.cli.check_news import Teller
from tilewalk.cli.check_report import in_the_way, print_refusal, print_report, print_unfinished
from tilewalk.cli.deadline import Interrupts
from tilewalk.cli.output import FAILED, INTERRUPTED, LIMIT, USAGE, ProgressBar, complain
from tilewalk.core.errors import LimitError, MapError, SolverError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.detect.command import CommandSolver
from tilewalk.debug.check.experiments.inquiry import Budget
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.process.confinement import Confinement
from tilewalk.debug.check.process.family import ending_strays
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.runner import ParallelRunner, Runner
from tilewalk.debug.check.runs import Ask, Run, serve
from tilewalk.debug.kinds import PUZZLES, puzzle_of
from tilewalk.output import numbers
from tilewalk.puzzles.reading import read_input


def configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [pipes|garden|corners|moves] [options] -- COMMAND [ARG...]"
    parser.add_argument(
        "kind",
        nargs="?",
        choices=PUZZLES,
        help="pipes, moves and garden are days 10, 18 and 21 of 2023; corners is day 9 of 2025",
    )
    add = parser.add_argument_group("how your solver works, if that is not found out").add_argument
    add("--as", dest="name", metavar="NAME", help="it opens this file, such as input.txt")
    add("--tiled", action="store_true", help="with {steps}: its map repeats, as in part 2")
    add("--part", type=int, choices=(1, 2), help="check only this part")
    add("--answer-regex", type=_pattern, metavar="REGEX", help="its groups match the answers")
    add(
        "--timeout",
        type=numbers.time_limit,
        metavar="SECONDS",
        help="the limit for one run (default: from how long your solver is seen to take)",
    )
    add = parser.add_argument_group("which maps to try").add_argument
    add(
        "--family",
        action="append",
        default=[],
        metavar="F",
        help="only maps of this family; `tilewalk generate --list` describes them",
    )
    add("--all-families", action="store_true", help="also maps that are unlike real puzzle inputs")
    add(
        "--cases",
        type=numbers.positive,
        metavar="K",
        help="this many maps (default: 120, or fewer if all are full size)",
    )
    add("--seed", type=numbers.integer, default=0, metavar="N", help="another N gives other maps")
    add("--size", type=numbers.size, metavar="ROWSxCOLS", help="only maps of this size")
    add("--steps", type=numbers.steps, metavar="N", help="always put this number for {steps}")
    add("--map", metavar="FILE", help="only this map; - reads it from stdin")
    add = parser.add_argument_group("running").add_argument
    add("--jobs", type=numbers.positive, default=1, metavar="J", help="runs at a time (default: 1)")
    add(
        "--shrink-seconds",
        type=numbers.seconds,
        default=30.0,
        metavar="S",
        help="how long to look for a smaller map that fails (default: 30)",
    )
    add(
        "--experiment-seconds",
        type=numbers.seconds,
        default=60.0,
        metavar="S",
        help="the most time to spend on finding out when it goes wrong (default: 60)",
    )
    add("--max-seconds", type=numbers.time_limit, metavar="S", help="stop the whole check by then")
    add(
        "--unconfined",
        action="store_true",
        help="let your solver write outside its copy and use the network, even on our maps",
    )
    add("--save", metavar="DIR", help="keep the failing maps and your solver's output")
    inputs.add_no_spoilers(parser)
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
        args.save = Path(args.save)
        if args.shrink_seconds:  # Otherwise the same map is written back.
            inputs.keep_inputs(args, args.save / "failing-map.txt", args.map)
        if theirs := in_the_way(args.save):
            args.parser.error(f"--save would replace your own {theirs}; name another folder")
        args.save.mkdir(parents=True, exist_ok=True)
    with ProgressBar(args, advise=False) as progress, Interrupts() as interrupts:
        meter = Meter(progress, max_seconds=args.max_seconds)
        project = Project(args.rest, args.name)
        solver = CommandSolver(args.rest, args.name, args.answer_regex, project)
        checker, stopped = Checker(solver, plans, meter), None
        teller = Teller(args, checker, progress)
        try:
            _serve(args, teller, project, meter, interrupts)
        except (SolverError, LimitError, KeyboardInterrupt) as error:
            stopped = error
    return _conclude(args, teller, stopped)


def _serve(
    args: Namespace, teller: Teller, project: Project, meter: Meter, interrupts: Interrupts
) -> None:
    confinement = Confinement(args.rest, project, is_lifted=args.unconfined)
    confinement.refuse_if_unsafe()
    # The solver's TMPDIR is in here. Under macOS's usual one, a socket's path would be too long.
    within = "/tmp" if sys.platform == "darwin" else None
    folder = tempfile.TemporaryDirectory(
        "", "tilewalk-scratch-", within, ignore_cleanup_errors=True
    )
    runner = Runner(args.rest, project, confinement, args.timeout, Path(folder.name))
    parallel, stack = ParallelRunner(runner, args.jobs, meter), ExitStack()
    stack.callback(folder.cleanup)
    stack.enter_context(ending_strays())
    stack.callback(parallel.close)

    def run(ask: Ask) -> Run:
        teller.tell()
        return parallel.run(ask, teller.waiting)

    try:
        budget = Budget(args.shrink_seconds, args.experiment_seconds)
        serve(teller.checker.run(budget, args.jobs), run)
    finally:
        armed, interrupts.armed = interrupts.armed, False
        stack.close()
        interrupts.armed = armed


def _conclude(args: Namespace, teller: Teller, stopped: BaseException | None) -> int:
    """A failure that was found stands, even if the check was stopped while shrinking it."""
    checker = teller.checker
    teller.open(is_cut_short=bool(stopped) and not isinstance(stopped, SolverError))
    if isinstance(stopped, SolverError):
        print_refusal(args, stopped)
        return USAGE
    outcome, interrupted = checker.so_far, isinstance(stopped, KeyboardInterrupt)
    why = "the check was interrupted" if interrupted else "the check reached --max-seconds"
    if stopped:
        complain(why)
    if outcome and (outcome.failure or not stopped):
        print_report(args, outcome, teller)
        return INTERRUPTED if interrupted else FAILED if outcome.failure else 0
    print_unfinished(args, why, teller)
    return INTERRUPTED if interrupted else LIMIT


def _misuse(args: Namespace) -> str | None:
    program = args.rest[0] if args.rest else ""
    hint = "; do not put the whole command in quotes" if " " in program else ""
    hint = (
        "; put its interpreter, such as python3, or ./ before it"
        if os.path.isfile(program)
        else hint
    )
    faults = {
        "give the solver's command after --": not args.rest,
        f"cannot run {program!r}{hint}": not shutil.which(program),
        "--as takes a file's name, relative to this folder": args.name is not None
        and (not args.name or os.path.isabs(args.name) or os.path.isdir(args.name)),
        "--as must name an ordinary file, and not a pipe or a device": bool(args.name)
        and os.path.exists(args.name)
        and not os.path.isfile(args.name),
    }
    return next((message for message, applies in faults.items() if applies), None)


def _plans(args: Namespace) -> list[Plan]:
    """A plan for each puzzle that the flags allow."""
    puzzles, grid = [PUZZLES[args.kind]] if args.kind else [*PUZZLES.values()], None
    if args.map:
        grid = read_input(inputs.read(args.map), args.kind, None, args.pick)
        inputs.say_notes(args.quiet, inputs.Source(args.map), grid.notes)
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
            spoilers=not args.no_spoilers,
        )
        try:
            plan.validate()
            plans.append(plan)
        except MapError as error:
            refusals.append(error)
    if not plans:
        raise refusals[-1]
    return plans
