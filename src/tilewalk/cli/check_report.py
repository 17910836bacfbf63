"""What `check` prints and saves."""

import os
import shlex
import sys
from argparse import Namespace
from dataclasses import asdict

from tilewalk.check.campaign import Outcome
from tilewalk.check.judge import Trial
from tilewalk.check.report import Report, own_error, report_of
from tilewalk.cli.output import complain, print_json, wants_color, warn
from tilewalk.core.errors import SolverError
from tilewalk.maps.files import write_whole
from tilewalk.report.blocks import Figure, Section
from tilewalk.report.terminal import as_text
from tilewalk.report.text import printable

_INLINE_TILES = 400  # A larger map is not spelt out again in the replay command.


def print_refusal(args: Namespace, error: SolverError) -> None:
    if shown := own_error(error):
        warn(as_text(shown, "command"))
    complain(f"no verdict. {error.for_command}")
    if args.json:
        print_json(error=error.for_command, stderr=error.stderr[-4000:])


def print_report(args: Namespace, outcome: Outcome) -> None:
    failure, source = outcome.failure, _input(args, outcome)
    if args.save and outcome.first and failure:
        _save(args, outcome.first, failure)
    report = report_of(outcome, _found(args, outcome, source))
    if args.json:
        print_json(
            verdict=report.verdict,
            passed=report.passed,
            parts=report.parts,
            kind=outcome.study.plan.puzzle.name,
            input=source,
            notes=outcome.study.notes,
            **(_fields(args, outcome, report, failure) if failure else {}),
        )
    elif args.quiet:
        print(report.verdict)
    else:
        sections = [*report.sections, *_next_step(args, outcome)]
        print(as_text(sections, "command", wants_color(args, sys.stdout)))


def _input(args: Namespace, outcome: Outcome) -> str:
    feed = outcome.study.judge.feed
    if feed.files:
        return ", ".join(map(os.path.relpath, feed.files))
    return "argument" if feed.argument or any("{input}" in word for word in args.rest) else "stdin"


def _found(args: Namespace, outcome: Outcome, source: str) -> list[str]:
    study = outcome.study
    way = {"stdin": "on stdin", "argument": "as a path in its command"}.get(source)
    way = way or f"as {source}, in a copy of your project"
    lines = [printable(f"We gave it each day {study.plan.puzzle.day} map {way}.")]
    if outcome.failure:
        for part, line in study.judge.lines(outcome.failure).items():
            lines.append(f"We read its answer to part {part} from `{printable(line[:50])}`.")
    return lines


def _save(args: Namespace, first: Trial, failure: Trial) -> None:
    answers = failure.problem.answers.items()
    texts = {
        "failing-map.txt": str(failure.problem.grid),
        "failing-map-unshrunk.txt": str(first.problem.grid),
        "expected.txt": "".join(f"Part {part}: {answer}\n" for part, answer in answers),
        "solver-stdout.txt": failure.run.stdout,
        "solver-stderr.txt": failure.run.stderr,
    }
    for name, text in texts.items():
        write_whole(args.save / name, text.encode())


def _fields(args: Namespace, outcome: Outcome, report: Report, failure: Trial) -> dict[str, object]:
    return {
        "map": report.map,
        "steps": None if report.steps is None else str(report.steps),
        "part": report.part,
        "expected": str(report.expected),
        "got": None if report.got is None else str(report.got),
        "family": report.family,
        "broken_promises": report.broken_promises,
        "mistakes": [*map(asdict, report.mistakes)],
        "stdout": failure.run.stdout[-4000:],
        "stderr": failure.run.stderr[-4000:],
        "replay": _replay(args, outcome, failure),
        **failure.problem.landmarks(),
    }


def _next_step(args: Namespace, outcome: Outcome) -> list[Section]:
    if not (failure := outcome.failure) or outcome.everywhere or outcome.slow:
        return []
    if len(failure.problem.grid.cells) > _INLINE_TILES and not args.save:
        return [Section("To keep the whole map, run this check again with --save DIR.")]
    command = Figure([printable(_replay(args, outcome, failure))])
    return [Section("To test your solver on this map again", [command])]


def _replay(args: Namespace, outcome: Outcome, failure: Trial) -> str:
    options = {
        "--as": args.name,
        "--steps": failure.problem.steps,
        "--part": args.part,
        "--answer-regex": args.answer_regex and args.answer_regex.pattern,
        "--timeout": args.timeout and f"{args.timeout:g}",
    }
    words = [f"{flag}={value}" for flag, value in options.items() if value is not None]
    words += ["--tiled"] if args.tiled else []
    source, before = "-", f"printf '%s\\n' {shlex.join(str(failure.problem.grid).split())} | "
    if args.save:
        source, before = str(args.save / "failing-map.txt"), ""
    start = ["tilewalk", "check", outcome.study.plan.puzzle.name, f"--map={source}"]
    return before + shlex.join([*start, *words, "--shrink-seconds=0", "--", *args.rest])
