"""The result of a check, as data for programs and as sections for people."""

import re
import signal
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tilewalk.check.answers.output import Value, numbers
from tilewalk.check.campaign import Outcome
from tilewalk.check.detect.control import Control
from tilewalk.check.detect.refusals import OUR_COPY
from tilewalk.check.excerpt import excerpt
from tilewalk.check.judge import Trial
from tilewalk.check.runs import Run
from tilewalk.core.errors import SolverError
from tilewalk.core.findings import Mistake
from tilewalk.puzzle import Problem
from tilewalk.report.blocks import Advice, Block, Figure, Item, Map, Section, Table
from tilewalk.report.terminal import as_text
from tilewalk.report.text import COLOURS, counted, listed, printable

_ERROR_LINES, _OUTPUT_LINES = 12, 4
_ERROR = re.compile(r"[\w.$]*(Error|Exception)\b|Caused by|Unhandled|thread .* panicked|panic:")
_MORE_TIME = Advice(command="You can give it longer with --timeout.")


@dataclass(frozen=True)
class Report:
    """What a check found. `str()` gives its text, from its `sections`.

    `verdict` is "pass", "wrong-answer", "crash", "timeout", "unreadable" or "flaky". `passed`
    counts the maps that were right, and `parts` are those that the solver answers. The other fields
    describe the failure after shrinking, if there was one: `map` is the map's text, and `got` is
    None if the solver gave no answer.
    """

    verdict: str
    passed: int
    parts: tuple[int, ...]
    sections: tuple[Section, ...] = field(repr=False)
    map: str | None = field(default=None, repr=False)
    steps: int | None = None
    part: int | None = None
    expected: int | None = None
    got: Value | None = None
    family: str | None = None
    broken_promises: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()

    def __str__(self) -> str:
        return as_text(self.sections, "library")


def report_of(outcome: Outcome, setup: Sequence[str] = ()) -> Report:
    """`setup` has sentences on how the solver was run, if the caller knows more than the check."""
    parts, failure = outcome.study.judge.parts, outcome.failure
    notes = [*on_own_input(outcome.study.control), *setup, *outcome.study.notes]
    how = [Section("How your solver was run", notes)] if notes else []
    if not failure:
        return Report("pass", outcome.passed, parts, (_passed(outcome), *how))
    problem, part = failure.problem, _part(outcome, failure)
    if outcome.everywhere or outcome.slow:
        sections = [(_no_map if outcome.everywhere else _slow)(outcome, failure)]
    else:
        sections = [_failed(outcome, failure), *_why(outcome), *_output(outcome, failure)]
    return Report(
        outcome.verdict,
        outcome.passed,
        parts,
        (*sections, *how),
        map=str(problem.grid),
        steps=problem.questions[part].steps,
        part=part,
        expected=problem.answers[part],
        got=failure.got.get(part),
        family=outcome.family or None,
        broken_promises=tuple(promise.name for promise in problem.broken if not promise.hope),
        mistakes=tuple(suspect.mistake(problem) for suspect in outcome.blame.suspects),
    )


def unfinished(why: str, outcome: Outcome | None, control: Control | None) -> Section:
    """What is known of a solver whose check was stopped before it found a failure."""
    blocks = on_own_input(control)
    if not outcome:
        blocks.append("We had not yet found out how it reads a map and prints its answers.")
    else:
        parts, total = _named(outcome.study.judge.parts), outcome.study.plan.total
        blocks.append(f"It got {parts} right on the first {outcome.passed} of {total} maps.")
    return Section(f"There is no verdict, because {why}.", blocks)


def on_own_input(control: Control | None) -> list[str]:
    if not control or not control.file:
        return []
    run, right = control.run, _named(control.right_parts)
    right = "both parts" if len(control.right_parts) == 2 else right
    got = f"it got {right} right" if right else "it printed no right answer"
    ended = f" in {run.seconds:.2g} s" if run.finished else f", and {_ending(run)}"
    return [f"On your own {printable(control.file)}, {got}{ended}."]


def own_error(error: SolverError) -> list[Section]:
    """What a solver that got no verdict complained of, if anything."""
    return _quoted("Your solver's error", error.stderr, _ERROR_LINES)


def _quoted(title: str, text: str, lines: int) -> list[Section]:
    return [Section(title, shown)] if (shown := _last_lines(text, lines)) else []


def _last_lines(text: str, lines: int) -> list[Block]:
    """The end of a solver's output, or else the lines round its error, made safe for a terminal."""
    every = [line for line in re.sub(COLOURS, "", text).splitlines() if line.strip()]
    errors = [n for n, line in enumerate(every) if _ERROR.match(line)]
    start = max(0, len(every) - lines)
    if errors and errors[-1] < start + 1:  # Node and Java print the error above a long stack.
        start = max(0, errors[-1] - lines // 4)
    shown = every[start : start + lines]
    return [Figure(printable(line.expandtabs(4)[:160]) for line in shown)] if shown else []


def _part(outcome: Outcome, failure: Trial) -> int:
    return failure.part or min(outcome.study.judge.parts or failure.problem.answers)


def _named(parts: Iterable[int]) -> str:
    return listed([f"part {part}" for part in parts])


def _only_part(lead: str, part: int) -> Advice:
    return Advice(command=f"{lead} with --part {part}.", library=f"{lead} with part={part}.")


def _passed(outcome: Outcome) -> Section:
    plan, parts = outcome.study.plan, outcome.study.judge.parts
    blocks: list[Block] = []
    asked = outcome.study.trials[0].problem.answers
    if not plan.part and (unseen := [part for part in asked if part not in parts]):
        blocks.append(f"We found no answer to {_named(unseen)}, so that was not checked.")
    if not plan.map:
        blocks.append(f"The maps were of these families: {', '.join(plan.chosen())}.")
    if not (plan.map or plan.families or plan.all_families):
        lead = "They are all like real puzzle inputs."
        blocks.append(
            Advice(
                command=f"{lead} To try harder ones too, add --all-families.",
                library=f"{lead} To try harder ones, name them with families=.",
                page=lead,
            )
        )
    maps = "this map" if plan.map else counted(outcome.passed, "map")
    return Section(f"pass: your solver gets {_named(parts)} right on {maps}.", blocks)


def _what_it_did(trial: Trial) -> str:
    """The end of a sentence that starts with "It"."""
    if not trial.run.finished:
        return _ending(trial.run)
    if trial.verdict == "unreadable":
        return "printed nothing that is clearly an answer"
    return f"answered {_by_part(trial.got)}"


def _ending(run: Run) -> str:
    if run.ending == "timeout":
        return f"was still running after {run.seconds:.3g} s"
    if run.ending == "flood":
        return "printed without end, so we stopped it"
    if run.code < 0:
        return f"was killed by signal {-run.code} ({signal.strsignal(-run.code)})"
    return f"failed with exit code {run.code}"


def _by_part(answers: Mapping[int, Value]) -> str:
    return listed([f"{answer} for part {part}" for part, answer in answers.items()])


def _no_map(outcome: Outcome, failure: Trial) -> Section:
    """No one map is to blame, so none is shown."""
    run, count = failure.run, len(outcome.study.trials)
    maps = f"all {count} maps that we tried" if count > 1 else "the first map"
    printed = run.stdout if run.finished else run.stderr or run.stdout
    blocks: list[Block] = [f"It {_what_it_did(failure)}.", *_last_lines(printed, _ERROR_LINES)]
    if run.finished and numbers(run.stdout):
        blocks.append(f"On that map the answers are {_by_part(failure.problem.answers)}.")
        blocks.append(_only_part("If it answers only one part, try naming it, for example", 2))
    if run.ending == "timeout":
        blocks.append(_MORE_TIME)
    if not run.finished and (control := outcome.study.control) and not control.run.finished:
        blocks.append(OUR_COPY)
    does = "gives no clear answer" if failure.verdict == "unreadable" else "fails"
    return Section(f"{failure.verdict}: your solver {does} on {maps}.", blocks)


def _slow(outcome: Outcome, failure: Trial) -> Section:
    parts = outcome.study.judge.parts or failure.problem.answers
    blocks: list[Block] = []
    if outcome.passed:
        blocks.append(f"It is right on all {outcome.passed} smaller maps.")
    if failure.got:
        blocks.append(f"On this map, {_named(failure.got)} came out right.")
    if late := [part for part in parts if part not in failure.got]:
        blocks.append(f"For {_named(late)}, it {_what_it_did(failure)}.")
    title = "timeout: your solver is too slow on a {}x{} map, but no answer was wrong."
    return Section(title.format(*failure.problem.grid.shape), [*blocks, _MORE_TIME])


def _failed(outcome: Outcome, failure: Trial) -> Section:
    problem, part = failure.problem, _part(outcome, failure)
    question, right = problem.questions[part].label, problem.answers[part]
    blocks = excerpt(problem)
    shown_whole = isinstance(blocks[0], Map)
    if outcome.verdict == "wrong-answer":
        does = f"gets part {part} wrong"
        blocks.append(f"The question is {question}.")
        blocks.append(Table([("expected", right), ("got", failure.got[part])], "<<"))
        if outcome.study.constant(part):
            blocks.append(f"It gives that same answer to part {part} on every map.")
            blocks.append(_only_part("If you have not written that part yet, skip it", 3 - part))
    else:
        does = "gives different results" if outcome.other else "fails"
        blocks.append(f"It {_what_it_did(failure)}.")
        if outcome.other:
            blocks.append(
                f"When it was run on the same map again, it {_what_it_did(outcome.other)}."
            )
        if failure.part:
            blocks.append(f"The answer to {question} is {right}.")
        if failure.verdict == "timeout":
            blocks.append(_MORE_TIME)
    blocks += [*_surprises(problem), *_origin(outcome, failure)]
    if not shown_whole:
        blocks.append(Advice(library="The whole map's text is in the report's `map`."))
    rows, cols = problem.grid.shape
    return Section(f"{outcome.verdict}: your solver {does} on this {rows}x{cols} map.", blocks)


def _origin(outcome: Outcome, failure: Trial) -> list[Block]:
    """Where the failing map came from, and how far it was shrunk."""
    first, blocks = outcome.first or failure, list[Block]()
    source = "your map"
    if outcome.family:
        source = f"map {outcome.passed + 1} of our tests, from the {outcome.family} family"
    if first.problem.grid != failure.problem.grid:
        blocks.append("We shrank this from {} ({}x{}).".format(source, *first.problem.grid.shape))
    elif outcome.family:
        blocks.append(f"This is {source}.")
    if outcome.hurried and (failure is not first or not outcome.study.plan.map):
        lead = "Shrinking ran out of time, so a simpler map may fail too."
        blocks.append(
            Advice(
                command=f"{lead} Try --shrink-seconds 300.",
                library=f"{lead} Try shrink_seconds=300.",
                page=lead,
            )
        )
    return blocks


def _surprises(problem: Problem) -> list[Block]:
    """The usual assumptions that are false on the failing map."""
    for lead, hope in (
        ("This would never be so in a real puzzle input:", False),
        ("These facts may matter, and they are true of real puzzle inputs too:", True),
    ):
        if checks := [check for promise, check in problem.broken.items() if promise.hope == hope]:
            return [lead, *(Item(check.detail) for check in checks)]
    return []


def _why(outcome: Outcome) -> list[Section]:
    evidence = f"That predicts all {outcome.blame.answers} of your answers."
    items = [suspect.item(evidence) for suspect in outcome.blame.suspects]
    return [Section("Why it goes wrong", items)] if items else []


def _output(outcome: Outcome, failure: Trial) -> list[Section]:
    error = "" if outcome.verdict == "wrong-answer" else failure.run.stderr
    return _quoted("Your solver's error", error, _ERROR_LINES) or _quoted(
        "The end of your solver's output", failure.run.stdout, _OUTPUT_LINES
    )
