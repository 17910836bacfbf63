"""The result of a check, as data for programs and as sections for people."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewalk.check.answers.output import Value, numbers
from tilewalk.check.campaign import Outcome
from tilewalk.check.detect.control import Control
from tilewalk.check.detect.refusals import OUR_COPY
from tilewalk.check.experiments.theories import Condition
from tilewalk.check.experiments.twin import Twin
from tilewalk.check.judge import Trial
from tilewalk.check.reporting.comparison import comparison
from tilewalk.check.reporting.excerpt import is_small
from tilewalk.check.reporting.findings import findings, on_own_map
from tilewalk.check.reporting.own_input import own_input
from tilewalk.check.reporting.phrases import (
    ERROR_LINES,
    MORE_TIME,
    by_part,
    last_lines,
    named,
    only_part,
    quoted,
    what_it_did,
)
from tilewalk.core.errors import SolverError
from tilewalk.core.findings import Mistake
from tilewalk.puzzle import Change, Problem
from tilewalk.report.blocks import Advice, Block, Item, Section, Verdict
from tilewalk.report.terminal import as_text
from tilewalk.report.text import counted

_OUTPUT_LINES = 4


@dataclass(frozen=True)
class Report:
    """What a check found. `str()` gives its text, from its `sections`.

    `verdict` is "pass", "wrong-answer", "crash", "timeout", "unreadable" or "flaky". `passed`
    counts the maps that were right, and `parts` are those that the solver answers. The other fields
    describe the failure after shrinking, if there was one: `map` is the map's text, and `got` is
    None if the solver gave no answer. `conditions` say when it fails, and `twin` is the nearest
    map that it gets right. Each is there only if the experiments established it.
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
    conditions: tuple[Condition, ...] = ()
    twin: Twin | None = None

    def __str__(self) -> str:
        return as_text(self.sections, "library")


def report_of(outcome: Outcome, setup: Sequence[str] = ()) -> Report:
    """`setup` has sentences on how the solver was run, if the caller knows more than the check."""
    parts, failure = outcome.study.judge.parts, outcome.failure
    notes = [*setup, *outcome.study.notes]
    how = [Section("How your solver was run", notes)] if notes else []
    if not failure:
        return Report("pass", outcome.passed, parts, (*_own(outcome), _passed(outcome), *how))
    problem, part, inquiry = failure.problem, _part(outcome, failure), outcome.inquiry
    if outcome.everywhere or outcome.slow:
        sections = [(_no_map if outcome.everywhere else _slow)(outcome, failure)]
    else:
        sections = [_failed(outcome, failure), *_small(outcome), *_why(outcome)]
        sections += _output(outcome, failure)
    return Report(
        outcome.verdict,
        outcome.passed,
        parts,
        (*_own(outcome), *sections, *how),
        map=str(problem.grid),
        steps=problem.questions[part].steps,
        part=part,
        expected=problem.answers[part],
        got=failure.got.get(part),
        family=outcome.family or None,
        broken_promises=tuple(promise.name for promise in problem.broken if not promise.hope),
        mistakes=tuple(suspect.mistake(problem) for suspect in outcome.blame.suspects),
        conditions=inquiry.finding.conditions if inquiry.finding else (),
        twin=_twin(inquiry.twin, part) if inquiry.twin else None,
    )


def _twin(change: Change, part: int) -> Twin:
    return Twin(str(change.problem.grid), change.text, change.problem.questions[part].steps)


def unfinished(why: str, outcome: Outcome | None, control: Control | None) -> Section:
    """What is known of a solver whose check was stopped before it found a failure."""
    own = own_input(control, outcome)
    blocks = [own.headline] if own else []
    if not outcome:
        blocks.append("We had not yet found out how it reads a map and prints its answers.")
    else:
        parts, total = named(outcome.study.judge.parts), outcome.study.plan.total
        blocks.append(f"It got {parts} right on the first {outcome.passed} of {total} maps.")
    return Section(f"There is no verdict, because {why}.", blocks)


def own_error(error: SolverError) -> list[Section]:
    """What a solver that got no verdict complained of, if anything."""
    return quoted("Your solver's error", error.stderr, ERROR_LINES)


def _own(outcome: Outcome) -> list[Section]:
    """If the user has an input of their own, the report opens with that and the findings."""
    if not (own := own_input(outcome.study.control, outcome)):
        return []
    blocks, first = list[Block](), outcome.first
    if outcome.own_again and outcome.own_again.verdict == "pass":
        blocks.append(
            "It got the same map right when we wrote the file and ran it again. So look at how "
            "your file is saved, such as blank lines at its end, and at what differs between runs."
        )
    if outcome.failure:
        blocks += findings(outcome.inquiry, outcome.failure, but=own.right)
    if outcome.own and first:
        blocks += on_own_map(outcome.inquiry, outcome.own, first is outcome.own_again)
    return [Section(own.headline, blocks)]


def _part(outcome: Outcome, failure: Trial) -> int:
    return failure.part or min(outcome.study.judge.parts or failure.problem.answers)


def unchecked(outcome: Outcome) -> list[str]:
    """A sentence on the parts that the verdict does not cover, unless the user left them out."""
    study = outcome.study
    unseen = [part for part in study.trials[0].problem.answers if part not in study.judge.parts]
    if study.plan.part or not unseen:
        return []
    return [f"We found no answer to {named(unseen)}, so that was not checked."]


def _passed(outcome: Outcome) -> Section:
    plan, parts = outcome.study.plan, outcome.study.judge.parts
    blocks: list[Block] = [*unchecked(outcome)]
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
    return Verdict("pass", f"your solver gets {named(parts)} right on {maps}.", blocks)


def _no_map(outcome: Outcome, failure: Trial) -> Section:
    """No one map is to blame, so none is shown."""
    run, count = failure.run, len(outcome.study.trials)
    maps = f"all {count} maps that we tried" if count > 1 else "the first map"
    printed = run.stdout if run.finished else run.stderr or run.stdout
    blocks: list[Block] = [f"It {what_it_did(failure)}.", *last_lines(printed, ERROR_LINES)]
    if run.finished and numbers(run.stdout):
        blocks.append(f"On that map the answers are {by_part(failure.problem.answers)}.")
        blocks.append(only_part("If it answers only one part, try naming it, for example", 2))
    if run.ending == "timeout":
        blocks.append(MORE_TIME)
    if not run.finished and (control := outcome.study.control) and not control.run.finished:
        blocks.append(OUR_COPY)
    does = "gives no clear answer" if failure.verdict == "unreadable" else "fails"
    return Verdict(failure.verdict, f"your solver {does} on {maps}.", blocks)


def _slow(outcome: Outcome, failure: Trial) -> Section:
    parts = outcome.study.judge.parts or failure.problem.answers
    blocks: list[Block] = []
    if outcome.passed:
        blocks.append(f"It is right on all {outcome.passed} smaller maps.")
    if failure.got:
        blocks.append(f"On this map, {named(failure.got)} came out right.")
    if late := [part for part in parts if part not in failure.got]:
        blocks.append(f"For {named(late)}, it {what_it_did(failure)}.")
    title = "your solver is too slow on a {}x{} map, but no answer was wrong."
    return Verdict("timeout", title.format(*failure.problem.grid.shape), [*blocks, MORE_TIME])


def _failed(outcome: Outcome, failure: Trial) -> Section:
    problem, part = failure.problem, _part(outcome, failure)
    has_led = own_input(outcome.study.control, outcome)
    blocks = [] if has_led else findings(outcome.inquiry, failure, but=False)
    blocks += comparison(failure, part, outcome.inquiry.twin)
    if outcome.verdict == "wrong-answer":
        does = f"gets part {part} wrong"
        if outcome.study.constant(part):
            blocks.append(f"It gives that same answer to part {part} on every map.")
            blocks.append(only_part("If you have not written that part yet, skip it", 3 - part))
    else:
        does = "gives different results" if outcome.other else "fails"
        blocks.append(f"It {what_it_did(failure)}.")
        if outcome.other:
            blocks.append(
                f"When it was run on the same map again, it {what_it_did(outcome.other)}."
            )
        if failure.part:
            question, right = problem.questions[part].label, problem.answers[part]
            blocks.append(f"The answer to {question} is {right}.")
        if failure.verdict == "timeout" and not outcome.inquiry.finding:
            blocks.append(MORE_TIME)
    blocks += [*_surprises(problem, bool(outcome.inquiry.finding)), *_origin(outcome, failure)]
    if not is_small(problem):
        blocks.append(Advice(library="The whole map's text is in the report's `map`."))
    rows, cols = problem.grid.shape
    return Verdict(outcome.verdict, f"your solver {does} on the {rows}x{cols} map below.", blocks)


def _small(outcome: Outcome) -> list[Section]:
    inquiry = outcome.inquiry
    if not (small := inquiry.small):
        return []
    link = "It meets the same condition." if inquiry.finding else "Its cause may be another."
    blocks = [link, *comparison(small, _part(outcome, small), inquiry.small_twin)]
    title = "It also fails on this {}x{} map of ours, which is easier to follow."
    return [Section(title.format(*small.problem.grid.shape), blocks)]


def _origin(outcome: Outcome, failure: Trial) -> list[Block]:
    """Where the failing map came from, and how far it was shrunk."""
    first, blocks = outcome.first or failure, list[Block]()
    source = "your own input" if first is outcome.own_again else "your map"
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


def _surprises(problem: Problem, is_explained: bool) -> list[Block]:
    """The usual assumptions that are false on the failing map."""
    for lead, hope in (
        ("This would never be so in a real puzzle input:", False),
        ("These facts may matter, and they are true of real puzzle inputs too:", True),
    ):
        checks = [check for promise, check in problem.broken.items() if promise.hope == hope]
        if checks and not (hope and is_explained):
            return [lead, *(Item(check.detail) for check in checks)]
    return []


def _why(outcome: Outcome) -> list[Section]:
    evidence = f"That predicts all {outcome.blame.answers} of your answers."
    if items := [suspect.item(evidence) for suspect in outcome.blame.suspects]:
        return [Section("Why it goes wrong", items)]
    items = [
        each.suspect.item(f"That predicts {each.fits} of {each.wrong} wrong answers.")
        for each in outcome.blame.possibilities
    ]
    title = "No mistake that we know predicts all your answers, but these predict most"
    return [Section(title, items)] if items else []


def _output(outcome: Outcome, failure: Trial) -> list[Section]:
    error = "" if outcome.verdict == "wrong-answer" else failure.run.stderr
    return quoted("Your solver's error", error, ERROR_LINES) or quoted(
        "The end of your solver's output", failure.run.stdout, _OUTPUT_LINES
    )
