"""What `check` prints, and what it writes with --save."""

import os
import re
import shlex
import subprocess
import sys
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

from tilewalk.cli.check_news import Teller
from tilewalk.cli.output import complain, print_json, warn
from tilewalk.core.errors import SolverError
from tilewalk.core.files import write_whole
from tilewalk.debug.check.campaign import Outcome, Smaller
from tilewalk.debug.check.detect.solver import Control
from tilewalk.debug.check.experiments.twin import Twin
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.plan import Plan
from tilewalk.debug.check.reports.details import Condition, conditions, small_failure
from tilewalk.debug.check.reports.findings import label
from tilewalk.debug.check.reports.news import own_input
from tilewalk.debug.check.reports.report import Report, own_error, report_of, unchecked, unfinished
from tilewalk.debug.findings import Lead
from tilewalk.output.blocks import Figure, Section
from tilewalk.output.terminal import as_text
from tilewalk.output.text import printable

_SAVED = (
    "failing-map.txt",
    "failing-map-unshrunk.txt",
    "expected.txt",
    "solver-stdout.txt",
    "solver-stderr.txt",
)
_TOGETHER = 5  # Seconds within which one check writes all of those.
_INLINE_TILES = 400  # A larger map is not spelt out again in the replay command.
_WAYS = {
    "stdin": "on stdin",
    "argument": "as a path in its command",
    "aocd": "through a stand-in for aocd, which submits nothing",
}


def in_the_way(folder: Path) -> Path | None:
    """A file that saving would replace, and that an earlier check did not write.

    A check writes all five at once. If one is missing or was changed since, they are the user's.
    """
    there = [folder / name for name in _SAVED if os.path.lexists(folder / name)]
    if len(there) == len(_SAVED) and all(p.is_file() and not p.is_symlink() for p in there):
        times = {path: path.stat().st_mtime for path in there}
        if max(times.values()) - min(times.values()) > _TOGETHER:
            return max(there, key=times.__getitem__)
        ours = re.fullmatch(rb"(Part [12]: \d+\n)*", there[2].read_bytes())
        return None if ours else there[2]
    return next(iter(there), None)


def save(folder: Path, first: Trial, failure: Trial, is_secret: bool) -> None:
    told = {} if is_secret else failure.problem.answers
    answers = "".join(f"Part {part}: {n}\n" for part, n in told.items())
    maps = failure.problem.text, first.problem.text
    texts = *maps, answers, failure.run.stdout, failure.run.stderr
    for name, text in zip(_SAVED, texts, strict=True):
        write_whole(folder / name, text.encode())


def replay(args: Namespace, kind: str, failure: Trial, hash_seed: int | None) -> str:
    """One line for the user's shell: cmd or PowerShell on Windows, and sh elsewhere."""
    options = {
        "--map": args.save / _SAVED[0] if args.save else "-",
        "--as": args.name,
        "--steps": failure.problem.steps,
        "--part": args.part,
        "--answer-regex": args.answer_regex and args.answer_regex.pattern,
        "--timeout": args.timeout and f"{args.timeout:g}",
    }
    flags = [f"{flag}={value}" for flag, value in options.items() if value is not None]
    flags += ["--tiled"] if args.tiled else []
    flags += ["--unconfined"] if args.unconfined else []
    flags += ["--no-spoilers"] if args.no_spoilers else []
    flags += ["--shrink-seconds=0", "--experiment-seconds=0"]
    words = ["tilewalk", "check", kind, *flags, "--", *args.rest]
    rows = failure.problem.text.splitlines()
    if sys.platform == "win32":  # The map's reader takes a written \n for the end of a row.
        source, quote = 'echo "{}"'.format("\\n".join(rows)), _for_windows
    else:
        source, quote = f"printf '%s\\n' {shlex.join(rows)}", _for_sh
        words = words if hash_seed is None else ["env", f"PYTHONHASHSEED={hash_seed}", *words]
    return ("" if args.save else f"{source} | ") + " ".join(map(quote, words))


def _for_sh(word: str) -> str:
    """printf writes a word that has a line break or another character that cannot be shown."""
    if word.isprintable():
        return shlex.quote(word)
    codes = os.fsencode(word)
    escaped = "".join(chr(c) if 32 <= c < 127 and c != 92 else f"\\0{c:03o}" for c in codes)
    return f'"$(printf %b {shlex.quote(escaped)})"'


def _for_windows(word: str) -> str:
    quoted = subprocess.list2cmdline([word])
    return f'"{quoted}"' if quoted[0] != '"' and re.search(r"[{}()|&<>^;]", word) else quoted


def print_refusal(args: Namespace, error: SolverError) -> None:
    if shown := own_error(error):
        warn(as_text(shown, "command"))
    complain(f"no verdict. {error.for_command}")
    if args.json:
        print_json(error=error.for_command, stderr=error.stderr[-4000:])


def print_unfinished(args: Namespace, why: str, teller: Teller) -> None:
    checker, outcome = teller.checker, teller.checker.so_far
    if args.json:
        own = _own(checker.solver.control, outcome.own if outcome else None, checker.plans[0])
        print_json(error=why, passed=outcome.passed if outcome else 0, own=own)
    teller.print([unfinished(why, outcome)])


def print_report(args: Namespace, outcome: Outcome, teller: Teller) -> None:
    failure, source = outcome.failure, _input(args, outcome)
    if args.save and outcome.first and failure:
        save(args.save, outcome.first, failure, outcome.hides(failure.problem))
    report = report_of(outcome, _found(args, outcome, source))
    if args.json:
        print_json(
            verdict=report.verdict,
            passed=report.passed,
            parts=report.parts,
            kind=outcome.study.plan.puzzle.name,
            input=source,
            notes=outcome.study.notes,
            own=_own(outcome.study.control, outcome.own, outcome.study.plan),
            leads=[*map(_lead, report.leads)],
            smaller=_smaller(outcome.smaller),
            **(_fields(args, outcome, report, failure) if failure else {}),
        )
    elif args.quiet:
        for note in (*outcome.study.notes, *unchecked(outcome)):
            complain(f"note: {note}")
        print(report.verdict)
    else:
        teller.print([*report.sections, *_again(args, outcome)])


def _own(control: Control | None, trial: Trial | None, plan: Plan) -> dict[str, object] | None:
    own = own_input(control, trial, plan)
    return {"file": own.file, "right": own.right} if own else None


def _lead(lead: Lead) -> dict[str, object]:
    place = lead.place and asdict(lead.place)
    return {"id": lead.id, "text": lead.text, "place": place, "is_cause": lead.is_cause}


def _smaller(smaller: Smaller | None) -> dict[str, object] | None:
    if not smaller:
        return None
    outcome, least = smaller.outcome, smaller.least
    return {
        "lines": [{"file": x.file, "line": x.line, "text": x.name} for x in smaller.lines],
        "verdict": outcome and outcome.verdict,
        "conditions": [each.id for each in conditions(outcome)] if outcome else [],
        "leads": [*map(_lead, outcome.inside.leads if outcome and outcome.inside else ())],
        "map": least and least.problem.text,
        "steps": least and str(least.problem.steps),
    }


def _input(args: Namespace, outcome: Outcome) -> str:
    feed = outcome.study.judge.feed
    if feed.files:
        return ", ".join(map(os.path.relpath, feed.files))
    if outcome.study.trials[0].run.used_aocd:
        return "aocd"
    return "argument" if feed.argument or any("{input}" in word for word in args.rest) else "stdin"


def _found(args: Namespace, outcome: Outcome, source: str) -> list[str]:
    study = outcome.study
    way = _WAYS.get(source, f"as {source}, in a copy of your project")
    lines = [printable(f"We gave it each day {study.plan.puzzle.day} map {way}.")]
    if outcome.failure:
        for part, line in study.judge.lines(outcome.failure).items():
            if part == outcome.failure.part:
                shown = printable(line if len(line) <= 80 else f"{line[:35]} ... {line[-35:]}")
                lines.append(f"We read its answer to part {part} from `{shown}`.")
    return lines


def _fields(args: Namespace, outcome: Outcome, report: Report, failure: Trial) -> dict[str, object]:
    small = small_failure(outcome, failure)
    return {
        "map": report.map,
        "steps": None if report.steps is None else str(report.steps),
        "part": report.part,
        "expected": None if report.expected is None else str(report.expected),
        "got": None if report.got is None else str(report.got),
        "family": report.family,
        "broken_promises": report.broken_promises,
        "mistakes": [*map(asdict, report.mistakes)],
        "possibilities": [
            {**asdict(each.suspect.mistake(failure.problem)), "fits": each.fits, "of": each.wrong}
            for each in outcome.blame.possibilities
        ],
        "conditions": [
            {**_with_steps(each), "twin": each.twin and _with_steps(each.twin)}
            for each in report.conditions
        ],
        "twin": report.twin and _with_steps(report.twin),
        "small_map": small and small.problem.text,
        "stdout": failure.run.stdout[-4000:],
        "stderr": failure.run.stderr[-4000:],
        "replay": _replay(args, outcome, failure),
        **failure.problem.display.landmarks(),
    }


def _with_steps(record: Condition | Twin) -> dict[str, object]:
    return {**asdict(record), "steps": None if record.steps is None else str(record.steps)}


def _again(args: Namespace, outcome: Outcome) -> list[Section]:
    if not (failure := outcome.failure) or outcome.everywhere or outcome.slow:
        return []
    if (
        outcome.inside
        and outcome.inside.is_users
        and failure.problem.input == outcome.inside.trial.problem.input
        and not args.map
    ):
        return []
    if len(failure.problem.text) > _INLINE_TILES and not args.save:
        return [Section("To keep the whole map, run this check again with --save DIR.")]
    faults = [] if outcome.other else outcome.inquiry.faults
    shown = [label(f, outcome.inquiry) for f in faults if f.example.failure is failure]
    which = f"the map of {shown[0]}" if shown and len(faults) > 1 else "this map"
    command = Figure([printable(_replay(args, outcome, failure))])
    return [Section(f"To test your solver on {which} again", [command])]


def _replay(args: Namespace, outcome: Outcome, failure: Trial) -> str:
    seed = outcome.hash_order.seeds[0] if outcome.hash_order else None
    return replay(args, outcome.study.plan.puzzle.name, failure, seed)
