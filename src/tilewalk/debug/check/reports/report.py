"""The result of a check, as data for programs and as sections for people."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tilewalk.core.errors import SolverError
from tilewalk.debug.check.answers.output import Value, numbers
from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.detect.refusals import why_it_may_fail
from tilewalk.debug.check.experiments.twin import Example, Twin
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.reports import phrases
from tilewalk.debug.check.reports.details import (
    Condition,
    conditions,
    detail,
    part_of,
    shown,
    twin_of,
)
from tilewalk.debug.check.reports.findings import findings
from tilewalk.debug.check.reports.news import inside_section, opening
from tilewalk.debug.check.reports.next_step import next_step, smaller_section
from tilewalk.debug.check.reports.phrases import ERROR_LINES, MORE_TIME, named, quoted, what_it_did
from tilewalk.debug.findings import Lead, Mistake
from tilewalk.output.blocks import Advice, Block, Section, Verdict
from tilewalk.output.terminal import as_text
from tilewalk.output.text import counted

_OUTPUT_LINES = 4
_ENDS_WITH_NO_VALUE = re.compile(r"\n(None|null|undefined|nil)\Z")
_EVERY_STEP = "If it walks every one of part 2's steps, no time will be enough."
_BUILT_IN = (
    "It gets through your own input, so look for something that is built in from that map, such as "
    "its size or where it starts."
)


@dataclass(frozen=True)
class Report:
    """What a check found. `str()` gives its text, from its `sections`.

    `verdict` is "pass", "wrong-answer", "crash", "timeout", "unreadable" or "flaky". `passed`
    counts the maps that were right, and `parts` are those that the solver answers. The other fields
    describe one small failure, if there was any: `map` is the map's text, `got` is None if the
    solver gave no answer, and `twin` is the nearest map that it gets right. `conditions` has an
    entry for each fault that the experiments established, and `leads` one for each thing that was
    seen inside a run.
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
    leads: tuple[Lead, ...] = ()

    def __str__(self) -> str:
        return as_text(self.sections, "library")


def report_of(outcome: Outcome, setup: Sequence[str] = ()) -> Report:
    """`setup` has sentences on how the solver was run, if the caller knows more than the check."""
    parts, failure = outcome.study.judge.parts, outcome.failure
    notes = [*setup, *outcome.study.notes]
    how = [Section("How your solver was run", notes)] if notes else []
    inside, plan = outcome.inside, outcome.study.plan
    leads = tuple(inside.leads if inside else ())
    if inside and inside.is_users and not plan.spoilers:
        leads = tuple(replace(lead, figures=()) for lead in leads)
    start = [*opening(outcome), *_as_saved(outcome), *_meant_for_part_2(outcome)]
    seen = [each for each in inside_section(inside, plan) if each not in start]
    end = [*how, *smaller_section(outcome), *next_step(outcome)]
    if not failure:
        sections = [*start, _passed(outcome), *seen, *end]
        return Report("pass", outcome.passed, parts, tuple(sections), leads=leads)
    example = main_example(outcome, failure)
    problem, part = failure.problem, part_of(example, outcome)
    if outcome.everywhere or outcome.slow:
        sections = [(_no_map if outcome.everywhere else _slow)(outcome, failure)]
    elif (
        failure.verdict == "wrong-answer"
        and (outcome.is_accounted_for or outcome.smaller)
        and not outcome.inquiry.counted
    ):
        sections = _mendable(outcome, failure, part, bool(seen))
    else:
        sections = [*_failed(outcome, example), *_why(outcome), *_output(outcome, failure)]
    is_twin_right = (
        example.twin and example.twin.got.get(part) == example.twin.problem.answers[part]
    )
    return Report(
        outcome.verdict,
        outcome.passed,
        parts,
        (*start, sections[0], *seen, *sections[1:], *end),
        map=problem.text,
        steps=problem.questions[part].steps,
        part=part,
        expected=None if outcome.hides(problem) else problem.answers[part],
        got=failure.got.get(part),
        family=outcome.family or None,
        broken_promises=tuple(
            promise.name for promise in problem.lesson.broken if not promise.hope
        ),
        mistakes=tuple(suspect.mistake(problem) for suspect in outcome.blame.suspects),
        conditions=() if outcome.other else conditions(outcome),
        twin=twin_of(example, part) if is_twin_right else None,
        leads=leads,
    )


def main_example(outcome: Outcome, failure: Trial) -> Example:
    examples = [*(fault.example for fault in outcome.inquiry.faults), outcome.inquiry.users]
    return next((e for e in examples if e and e.failure is failure), Example(failure))


def unfinished(why: str, outcome: Outcome | None) -> Section:
    """What is known of a solver whose check was stopped before it found a failure."""
    blocks = []
    if not outcome:
        blocks.append("We had not yet found out how it reads a map and prints its answers.")
    else:
        parts, total = named(outcome.study.judge.parts), outcome.study.plan.total
        blocks.append(f"It got {parts} right on the first {outcome.passed} of {total} maps.")
    return Section(f"There is no verdict, because {why}.", blocks)


def own_error(error: SolverError) -> list[Section]:
    """What a solver that got no verdict complained of, if anything."""
    return quoted("Your solver's error", error.stderr, ERROR_LINES)


def _as_saved(outcome: Outcome) -> list[Section]:
    if not outcome.own_again or outcome.own_again.verdict != "pass":
        return []
    advice = (
        "So look at how your file is saved, such as blank lines at its end, and at what differs "
        "between runs."
    )
    return [Section("It got the same map right when we wrote the file and ran it again.", [advice])]


def _meant_for_part_2(outcome: Outcome) -> list[Section]:
    """A solver that takes the steps is asked part 1 by default, which its user may not know."""
    plan = outcome.study.plan
    causes = {cause.id for suspect in outcome.blame.suspects for cause in suspect.causes}
    if not plan.takes_steps or plan.part or "tiled-for-bounded" not in causes:
        return []
    advice = "If it is meant for part 2, add {} and check again. What follows is only for part 1."
    return [
        Section(
            "We asked for part 1, and your solver counts as if the map repeats, as in part 2.",
            [Advice(command=advice.format("--tiled"), library=advice.format("tiled=True"))],
        )
    ]


def unchecked(outcome: Outcome) -> list[str]:
    """A sentence on the parts that the verdict does not cover, unless the user left them out."""
    study = outcome.study
    unseen = [part for part in study.trials[0].problem.answers if part not in study.judge.parts]
    if study.plan.part or not unseen:
        return []
    printed = study.finished[0].run.stdout.strip() if study.finished else ""
    word = _ENDS_WITH_NO_VALUE.search(printed[-20:])
    hint = f" Its last line is `{word[1]}`, so a result may never be returned." if word else ""
    return [f"We found no answer to {named(unseen)}, so that was not checked.{hint}"]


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
    """The section for a solver that fails on every probe. It shows no map, as none is to blame."""
    run, count = failure.run, len(outcome.study.trials)
    maps = f"all {count} maps that we tried" if count > 1 else "the first map"
    if (control := outcome.study.control) and run is control.run:
        maps = "your input"
    printed = run.stdout if run.finished else run.stderr or run.stdout
    blocks: list[Block] = [f"It {what_it_did(failure)}.", *phrases.last_lines(printed, ERROR_LINES)]
    if run.finished and (found := numbers(run.stdout)):
        if not outcome.hides(failure.problem):
            blocks.append(
                f"On that map the answers are {phrases.by_part(failure.problem.answers)}."
            )
        last = found[-1].value
        if isinstance(last, int) and (other := failure.problem.mistakes.other_question(last)):
            blocks.append(f"Its last number is the right answer to another question: {other}.")
        else:
            blocks.append(
                phrases.only_part("If it answers only one part, try naming it, for example", 2)
            )
    if run.ending == "timeout":
        blocks.append(MORE_TIME)
        if outcome.study.plan.puzzles_steps:
            blocks.append(_EVERY_STEP)
    if not run.finished and control:
        if not control.run.finished and not (outcome.smaller and outcome.smaller.outcome):
            blocks.append(why_it_may_fail(run))
        elif control.run.finished and control.right_parts and run.ending != "timeout":
            blocks.append(_BUILT_IN)
    does = "gives no clear answer" if failure.verdict == "unreadable" else "fails"
    return Verdict(failure.verdict, f"your solver {does} on {maps}.", blocks)


def _mendable(outcome: Outcome, failure: Trial, part: int, is_below: bool) -> list[Section]:
    """For a wrong answer that had no experiments, as other sections account for it."""
    why = f", for the reason {'below' if is_below else 'above'}" if outcome.is_accounted_for else ""
    title = f"your solver gets part {part} wrong{why}."
    is_shown = failure is not outcome.first or not (outcome.inside and outcome.inside.is_users)
    blocks = [*shown(Example(failure), outcome), *_origin(outcome, failure)] if is_shown else []
    if is_below and blocks:
        return [Verdict(failure.verdict, title, []), Section("A map that shows it", blocks)]
    return [Verdict(failure.verdict, title, blocks)]


def _slow(outcome: Outcome, failure: Trial) -> Section:
    parts = outcome.study.judge.parts or failure.problem.answers
    blocks: list[Block] = []
    if outcome.passed:
        blocks.append(f"It is right on all {outcome.passed} smaller maps.")
    if failure.got:
        blocks.append(f"On this map, {named(failure.got)} came out right.")
    if late := [part for part in parts if part not in failure.got]:
        blocks.append(f"For {named(late)}, it {what_it_did(failure)}.")
    title = "your solver is too slow on a {} map, but no answer was wrong."
    if outcome.smaller and outcome.smaller.least:
        title = "your solver is too slow on a {} map, and seems to have a bug too."
    return Verdict("timeout", title.format(failure.problem.display.extent), [*blocks, MORE_TIME])


def _failed(outcome: Outcome, example: Example) -> list[Section]:
    """The verdict with the list of faults, and then the evidence for each."""
    failure, faults = example.failure, [] if outcome.other else outcome.inquiry.faults
    does = "fails"
    if outcome.verdict == "flaky":
        does = "gives different results"
    elif all(e.failure.verdict == "wrong-answer" for e in (example, *(f.example for f in faults))):
        parts = {part_of(e, outcome) for e in (example, *(fault.example for fault in faults))}
        does = f"gets {named(sorted(parts))} wrong"
    blocks, more = findings(outcome) if not outcome.other else [], _about(outcome, failure)
    below = f"on the {failure.problem.display.extent} map below"
    if not faults:
        blocks += [*shown(example, outcome), *more]
        return [Verdict(outcome.verdict, f"your solver {does} {below}.", blocks)]
    how_many = f", in {len(faults)} ways" if len(faults) > 1 and not outcome.hash_order else ""
    sections: list[Section] = [Verdict(outcome.verdict, f"your solver {does}{how_many}.", blocks)]
    if all(fault.example is not example for fault in faults):
        sections.append(Section(f"It fails {below}.", [*shown(example, outcome), *more]))
    for fault in faults:
        sections += detail(fault, outcome, more if fault.example is example else [])
    return sections


def _about(outcome: Outcome, failure: Trial) -> list[Block]:
    """What else there is to say of the failure that the report gives as data."""
    blocks: list[Block] = []
    if other := outcome.other:
        blocks += [f"It {what_it_did(failure)}."] * (failure.verdict == "wrong-answer")
        blocks.append(f"When it was run on the same map again, it {what_it_did(other)}.")
    elif not outcome.inquiry.faults and failure.part and outcome.study.constant(failure.part):
        blocks.append(f"It gives that same answer to part {failure.part} on every map.")
        blocks.append(
            phrases.only_part("If you have not written that part yet, skip it", 3 - failure.part)
        )
    if failure.verdict == "timeout" and not any(f.theories for f in outcome.inquiry.faults):
        blocks.append(MORE_TIME)
    blocks += _origin(outcome, failure)
    if not failure.problem.display.is_small:
        blocks.append(Advice(library="The whole map's text is in the report's `map`."))
    return blocks


def _origin(outcome: Outcome, failure: Trial) -> list[Block]:
    """Where the failing map came from, if not from the ladder, and how far it was shrunk."""
    first, blocks, evidence = outcome.first or failure, list[Block](), outcome.inquiry.evidence
    source = "your own input" if first is outcome.own_again else "your map"
    if outcome.family:
        source = f"map {outcome.passed + 1} of our tests, from the {outcome.family} family"
    is_kin = not outcome.inquiry.faults or bool(outcome.study.plan.map)
    if is_kin or evidence.lineage(failure) == first.problem.key:
        if first.problem.input != failure.problem.input:
            blocks.append(f"We shrank this from {source} ({first.problem.display.extent}).")
        elif outcome.family:
            blocks.append(f"This is {source}.")
    if outcome.hurried and (failure is not first or not outcome.study.plan.map):
        lead = "Shrinking ran out of time, so a simpler map may fail too."
        blocks.append(phrases.more_seconds(lead, "shrink", 300))
    return blocks


def _why(outcome: Outcome) -> list[Section]:
    how_many = "every one" if outcome.inquiry.counted else f"all {outcome.blame.answers}"
    evidence = f"That predicts {how_many} of your answers."
    if items := [suspect.item(evidence) for suspect in outcome.blame.suspects]:
        return [Section("Why it goes wrong", items)]
    if any(fault.causes or fault.theories or fault.reading for fault in outcome.inquiry.faults):
        return []  # A mistake that fits only in part would point away from those.
    items = [
        each.suspect.item(f"That predicts {each.fits} of {each.wrong} wrong answers.")
        for each in outcome.blame.possibilities
    ]
    title = "No mistake that we know predicts all your answers, but these predict most"
    return [Section(title, items)] if items else []


def _output(outcome: Outcome, failure: Trial) -> list[Section]:
    """The output that is shown always has the lines that were read as answers."""
    error = "" if failure.verdict == "wrong-answer" else failure.run.stderr
    end = [line for line in failure.run.stdout.splitlines() if line.strip()][-_OUTPUT_LINES:]
    seen = {number.line for number in numbers("\n".join(end))}
    read = dict.fromkeys(outcome.study.judge.lines(failure).values())
    lines = [*(f"{line}\n..." for line in read if line not in seen), *end]
    return quoted("Your solver's error", error, ERROR_LINES) or quoted(
        "The end of your solver's output", "\n".join(lines), 2 * _OUTPUT_LINES
    )
