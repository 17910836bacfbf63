"""What `check` prints and saves."""

import re
import shlex
import signal
from argparse import Namespace
from dataclasses import asdict

from tilewalk.check.campaign import Report
from tilewalk.check.judge import Trial
from tilewalk.check.output import COLOURS, read_answers
from tilewalk.check.runner import MOST_OUTPUT
from tilewalk.cli.output import print_json
from tilewalk.core.limits import show_bytes
from tilewalk.core.text import printable
from tilewalk.explanation import advice
from tilewalk.maps.files import write_whole
from tilewalk.puzzle import Problem

_LINES_SHOWN = 12
_INLINE_TILES = 400  # A larger map is not spelt out again in the replay command.


def print_report(args: Namespace, report: Report, families: list[str]) -> None:
    failure = report.failure
    if args.save and report.first and failure:
        _save(args, report.first, failure)
    if args.json:
        fields = _fields(args, report, failure) if failure else {}
        print_json(verdict=report.verdict, passed=report.passed, parts=report.parts, **fields)
    elif args.quiet:
        print(report.verdict)
    elif failure:
        print(*_describe(args, report, failure), sep="\n")
    else:
        parts = " and ".join(f"part {part}" for part in report.parts)
        source = f"{report.passed} maps ({', '.join(families)})" if families else "this map"
        print(f"pass: {parts} right on {source}")
        if families and not (args.family or args.all_families):
            print("These all keep the puzzle's promises; --all-families goes further.")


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


def _part(report: Report, failure: Trial) -> int:
    return failure.part or min(report.parts or failure.problem.answers)


def _fields(args: Namespace, report: Report, failure: Trial) -> dict[str, object]:
    problem, part = failure.problem, _part(report, failure)
    steps, got = problem.questions[part].steps, failure.got.get(part)
    return {
        "map": str(problem.grid),
        "steps": None if steps is None else str(steps),
        "part": part,
        "expected": str(problem.answers[part]),
        "got": None if got is None else str(got),
        "family": report.family or None,
        "broken_promises": [promise.name for promise in problem.broken if not promise.hope],
        "mistakes": [*map(asdict, report.mistakes())],
        "stdout": failure.run.stdout[-4000:],
        "stderr": failure.run.stderr[-4000:],
        "replay": _replay(args, failure, True),
    }


def _outcome(args: Namespace, trial: Trial) -> str:
    run = trial.run
    if run.ending == "timeout":
        return f"no answer within {args.timeout:g} s (see --timeout)"
    if run.ending == "flood":
        return f"over {show_bytes(MOST_OUTPUT)} of output, so it was stopped"
    if run.code < 0:
        return f"killed by signal {-run.code} ({signal.strsignal(-run.code)})"
    if run.code:
        return f"exit code {run.code}"
    if trial.verdict == "unreadable":
        return "no clear answer in its output (see --part and --answer-regex)"
    return ", ".join(f"{answer} for part {part}" for part, answer in trial.got.items())


def _broken(problem: Problem) -> list[str]:
    """What is special about the map."""
    lines, text = [], str(problem.grid)
    if len(text) > _INLINE_TILES and 0 < text.count("#") <= _LINES_SHOWN:
        rocks = [divmod(at, problem.grid.shape[1] + 1) for at, c in enumerate(text) if c == "#"]
        lines += ["", f"Its only rocks, as (row, col) from 0: {', '.join(map(str, rocks))}."]
    for heading, promised in (
        ("This map breaks a promise of the puzzle:", True),
        ("It breaks a shortcut that real puzzle inputs break too:", False),
    ):
        if checks := [c for promise, c in problem.broken.items() if promise.hope != promised]:
            return [*lines, "", heading, *(f"  {check.name}: {check.detail}" for check in checks)]
    return lines


def _hint(args: Namespace, failure: Trial) -> str | None:
    """A solver that fails on the very first map may only be wired up wrongly."""
    if failure.verdict == "unreadable" and read_answers(failure.run.stdout, [1]):
        return None if args.part else "It prints one answer. Say which: --part 1 or --part 2."
    if failure.verdict == "timeout" or args.map or args.name:
        return None
    if not any("{input}" in word for word in args.rest):
        return "The map went to stdin. If the solver opens a file, use {input} or --as NAME."
    return None


def _describe(args: Namespace, report: Report, failure: Trial) -> list[str]:
    problem, part = failure.problem, _part(report, failure)
    shape, first = problem.grid.shape, report.first or failure
    origin = (
        f"map {report.passed + 1}, of the {report.family} family" if report.family else "your map"
    )
    resized = first.problem.grid.shape != shape
    shrunk = ", shrunk from {}x{}".format(*first.problem.grid.shape) * resized
    wrong = report.verdict == "wrong-answer"
    lines = [
        f"{report.verdict} on {origin}{shrunk}. The map is {shape[0]}x{shape[1]}:",
        "",
        str(problem.grid),
        f"question  part {part} ({problem.questions[part].text})",
        f"expected  {problem.answers[part]}",
        f"got       {failure.got[part] if wrong else _outcome(args, failure)}",
    ]
    if report.other:
        lines.append(f"and then  {_outcome(args, report.other)}, on the same map")
    lines += _broken(problem)
    for mistake in report.mistakes():
        lines += ["", f"A known mistake gives exactly that: {mistake.name}", *advice(mistake)]
    for name, text in (("stdout", failure.run.stdout), ("stderr", failure.run.stderr)):
        if shown := re.sub(COLOURS, "", text).splitlines()[-_LINES_SHOWN:]:
            lines += [
                "",
                f"The solver's {name} ended:",
                *(f"  {printable(s[:200])}" for s in shown),
            ]
    if not report.passed and (hint := _hint(args, failure)):
        lines += ["", hint]
    return [*lines, "", "To replay it:", f"  {printable(_replay(args, failure, False))}"]


def _replay(args: Namespace, failure: Trial, any_size: bool) -> str:
    text = str(failure.problem.grid)
    options = {
        "--as": args.name,
        "--steps": failure.problem.steps,
        "--part": args.part,
        "--answer-regex": args.answer_regex and args.answer_regex.pattern,
        "--timeout": f"{args.timeout:g}",
    }
    words = [f"{flag}={value}" for flag, value in options.items() if value is not None]
    words += ["--tiled"] * args.tiled + ["--shrink-seconds=0", "--", *args.rest]
    source, before, after = "-", f"printf '%s\\n' {shlex.join(text.split())} | ", ""
    if args.save:
        source, before = str(args.save / "failing-map.txt"), ""
    elif len(text) > _INLINE_TILES and not any_size:
        source, before, after = "map.txt", "", "  # with the map above in map.txt, or use --save"
    return before + shlex.join(["tilewalk", "check", args.kind, f"--map={source}", *words]) + after
