"""Look inside a run that went wrong: read all that it printed, and run it again under watch."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.debug.check.answers.output import numbers
from tilewalk.debug.check.code import Code, numbers_in
from tilewalk.debug.check.detect.study import QUICK, Study
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Asking
from tilewalk.debug.findings import FLOATS, Lead
from tilewalk.debug.problem import Watched
from tilewalk.debug.trace import Place, trace_of

_LARGEST = 250_000  # Tiles.
_SPLITS_LINES = re.compile(r"(?i)split\W{1,5}(r\W+)?n\W")
_LAST_NEWLINE = Lead(
    "last-newline",
    "It is right if the file has no newline at its end. Splitting the text at each newline leaves "
    "an empty last row, so strip the text first.",
    is_enough=True,
)
_FAILS_AT_LAST_NEWLINE = Lead(
    "last-newline",
    "It gets past this error if the file has no newline at its end. Splitting the text at each "
    "newline leaves an empty last row, so strip the text first.",
)
_FRACTION = Lead(
    FLOATS.id,
    f"Its answer has a fraction, and is wrong only in its last digits. "
    f"{FLOATS.detail} {FLOATS.fix}",
    is_enough=True,
)
_DIGITS = 13  # Those that a library's fit keeps.
_OVERFLOWS = re.compile(r"(?i)RecursionError|Maximum call stack|stack ?overflow|overflowed its")
_TOO_DEEP = Lead(
    "deep-recursion",
    "Its calls nest too deeply on this map, though not on a small one. If it calls itself for each "
    "tile, use a loop and a list of the tiles that are still to visit.",
)


@dataclass
class Inside:
    """What one trial's run showed. `is_users` says that its map is the user's own."""

    trial: Trial
    is_users: bool
    leads: list[Lead] = field(default_factory=list)
    is_another_question: bool = False  # Whether each wrong answer is right for other steps.

    def has(self, id: str) -> bool:
        return any(lead.id == id for lead in self.leads)

    @property
    def has_cause(self) -> bool:
        return any(lead.is_cause for lead in self.leads)

    @property
    def is_enough(self) -> bool:
        return any(lead.is_enough for lead in self.leads)


def open_parts(trial: Trial, wanted: int | None) -> list[int]:
    """The parts that are wrong or missing. A run that failed may have printed an answer first."""
    printed = set() if trial.run.finished else {n.value for n in numbers(trial.run.stdout)}
    answers = trial.problem.answers
    right = [part for part in answers if answers[part] in (trial.got.get(part), *printed)]
    return [part for part in answers if part not in right and wanted in (None, part)]


def look(study: Study, trial: Trial, may_watch: bool, meter: Meter) -> Asking[Inside]:
    problem, is_users = trial.problem, study.is_users(trial.problem)
    inside = Inside(trial, is_users)
    parts = open_parts(trial, study.plan.part)
    if not parts or len(problem.text) > _LARGEST:
        return inside
    if is_users and may_watch and (lead := (yield from _last_newline(study, trial, parts))):
        inside.leads.append(lead)
        return inside
    if may_watch and (yield from _is_only_too_deep(study, trial)):
        inside.leads.append(_TOO_DEEP)
        return inside
    answers = {part: _number(trial, part) for part in parts}
    numbers = [*numbers_in(study.texts)]
    with suppress(LimitError):
        found = [
            _other_question(study, trial, part, numbers) for part in parts if part in trial.got
        ]
        inside.is_another_question = bool(found) and all(found)
        inside.leads += [replace(x, is_enough=inside.is_another_question) for x in found if x]
        if inside.is_another_question:
            return inside
        inside.leads += problem.clues.in_pictures(trial.run.stdout, answers)
        if max(problem.answers) in parts:
            inside.leads += problem.clues.in_tables(trial.run.stdout)
    code = replace(study.judge.feed.code or Code(study.texts), is_watched=True)
    has_tiles = any(lead.id.endswith("-tiles") and lead.is_cause for lead in inside.leads)
    if may_watch and code.watched and trial.run.ending == "exit" and not has_tiles:
        inside.leads += yield from _in_traces(study, inside, parts, code, meter)
    if not inside.has_cause and _has_lost_digits(trial, max(problem.answers)):
        inside.leads.append(_FRACTION)
    is_written = max(problem.answers) in trial.got or trial.verdict == "timeout"
    if is_users and is_written and max(problem.answers) in parts and not inside.has_cause:
        if not inside.has("typed-in"):
            inside.leads += problem.clues.in_source(numbers)
    return inside


def _last_newline(study: Study, trial: Trial, parts: Sequence[int]) -> Asking[Lead | None]:
    feed = study.judge.feed
    is_wrong = trial.verdict == "crash" or not trial.got.keys().isdisjoint(parts)
    if not (is_wrong and feed.last_line_ends and _SPLITS_LINES.search(study.source)):
        return None
    judge = replace(study.judge, feed=replace(feed, last_line_ends=False))
    if not judge.parts and trial.verdict != "crash":
        return None
    bare = yield from judge.trial(trial.problem)
    if judge.parts and bare.verdict == "pass":
        return _LAST_NEWLINE
    return _FAILS_AT_LAST_NEWLINE if trial.verdict == "crash" and bare.run.finished else None


def _other_question(study: Study, trial: Trial, part: int, numbers: Sequence[Place]) -> Lead | None:
    """The probes give its answers for other maps."""
    trials = {each.problem.key: each for each in (trial, *study.finished)}.values()
    answers = [(each.problem, _number(each, part)) for each in trials]
    known = [(problem, answer) for problem, answer in answers if answer is not None]
    return trial.problem.clues.in_answers(part, known, numbers)


def _is_only_too_deep(study: Study, trial: Trial) -> Asking[bool]:
    """A recursion with no end would overflow the stack on a small map too."""
    exercises = study.plan.puzzle.exercises
    if trial.run.finished or not exercises or not _OVERFLOWS.search(trial.run.stderr):
        return False
    small = exercises()[0]
    return small.steps is None and (yield from study.judge.trial(small)).run.finished


def _has_lost_digits(trial: Trial, part: int) -> bool:
    got, number, right = trial.got.get(part), _number(trial, part), trial.problem.answers[part]
    has_fraction = isinstance(got, str) and re.fullmatch(r"\d+\.\d+", got)
    return bool(has_fraction) and number is not None and abs(number - right) <= right / 10**_DIGITS


def _number(trial: Trial, part: int) -> int | None:
    got = trial.got.get(part)
    if isinstance(got, str):  # It has a fraction, or is no number.
        with suppress(ArithmeticError, ValueError):
            return round(float(got))
    return got if isinstance(got, int) else None


def _in_traces(
    study: Study, inside: Inside, parts: Sequence[int], code: Code, meter: Meter
) -> Asking[list[Lead]]:
    """Nothing is made of a watched run unless it gives the answers that an unwatched one does."""
    trial, problem, last = inside.trial, inside.trial.problem, max(inside.trial.problem.answers)
    judge = replace(study.judge, feed=replace(study.judge.feed, code=code))
    is_fixed = study.plan.puzzles_steps or bool(study.plan.size) and not code.is_scaled
    several = [*problem.clues.to_watch(is_fixed)] if last in parts else []
    if trial.run.seconds >= QUICK:
        del several[1:-1]
    if several and several[0].key != problem.key:
        trial = yield from study.judge.trial(several[0])
        if last not in open_parts(trial, last):
            return []
    runs: list[Watched] = []
    for each in [trial.problem, *several[1:]]:
        meter.report("watching", len(runs), len(several) or 1)
        watched = yield from judge.trial(each)
        is_same = (watched.got, watched.run.code) == (trial.got, trial.run.code)
        if not (trace := trace_of(watched.run.trace)) or not (runs or is_same):
            return []
        answers = {n: number for n in watched.got if (number := _number(watched, n)) is not None}
        runs.append(Watched(each, trace, answers))
    leads: list[Lead] = []
    with suppress(LimitError):
        if trial is inside.trial:
            leads = problem.clues.in_variables(runs[0].trace, {n: _number(trial, n) for n in parts})
        if several:
            is_own = inside.is_users and trial is inside.trial
            found = trial.problem.clues.in_traces(runs, [*numbers_in(code.texts)], is_own)
            if found and trial is not inside.trial:
                other = trial.problem
                text = f"We watched it on a {other.display.extent} map, with {other.steps} steps."
                leads.append(Lead("watched", text, is_cause=False))
            leads += found
    return leads
