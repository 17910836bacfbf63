"""What to do next: a smaller question and what came of it, and a small case to test."""

import json
from collections.abc import Iterable
from pathlib import Path

from tilewalk.debug.check.campaign import Outcome, Smaller
from tilewalk.debug.check.inside import open_parts
from tilewalk.debug.check.reports.findings import sentences
from tilewalk.debug.check.reports.phrases import what_it_did
from tilewalk.debug.findings import lead_blocks
from tilewalk.debug.problem import Problem
from tilewalk.output.blocks import Block, Figure, Item, Map, Section
from tilewalk.output.text import counted, printable

_MOST_LINES = 10
_SCRIPTS = {".py", ".js", ".mjs", ".cjs", ".rb", ".pl", ".php", ".lua", ".r", ".jl"}
_TESTS = {
    (".js", ".mjs", ".cjs", ".ts", ".mts"): "console.assert({call} === {answer});",
    (".rs",): "assert_eq!({call}, {answer});",
    (".c", ".cc", ".cpp"): "assert({call} == {answer});",
    (".java",): "assert {call} == {answer};",
}


def smaller_section(outer: Outcome) -> list[Section]:
    if not (smaller := outer.smaller):
        return []
    asked, lines = smaller.example, smaller.lines
    shown = [f"{line.where}: {printable(line.name[:70])}" for line in lines[:_MOST_LINES]]
    shown += [f"and {len(lines) - _MOST_LINES} more"] if lines[_MOST_LINES:] else []
    blocks: list[Block] = [
        f"In our copy we changed these lines, to ask for {asked.steps} steps on "
        f"{asked.display.extent} maps:",
        Figure(shown),
    ]
    if not (outcome := smaller.outcome):
        hint = " If it is compiled, the command must build it too, as `cargo run` does."
        is_script = {path.suffix.lower() for path in outer.study.texts} <= _SCRIPTS
        blocks.append(
            f"We found no answer to part 2 that follows our maps.{'' if is_script else hint}"
        )
    elif not outcome.failure:
        blocks.append(f"The changed program is right on all {counted(outcome.passed, 'map')}.")
        blocks.append(
            "So at that size its method is sound. At the full size it needs more time, or a "
            "quicker way to reach so many steps."
            if outer.verdict == "timeout"
            else "So look for what only the full size brings out: a number that overflows or loses "
            "digits, or a limit that is large enough only for small maps."
        )
    else:
        blocks.append("What follows is true of the changed program. Check that it is still yours.")
        blocks += lead_blocks(outcome.inside.leads if outcome.inside else (), spoilers=True)
        faults = zip(outcome.inquiry.faults, sentences(outcome), strict=True)
        blocks += [Item(text) for fault, text in faults if fault.has_cause or fault.reading]
        blocks += _least(smaller)
    return [Section("A smaller question", blocks)]


def _least(smaller: Smaller) -> list[Block]:
    if not (wrong := smaller.least):
        return []
    problem, before = wrong.problem, smaller.last_right
    result = f"it {what_it_did(wrong)}, and the answer is {max(problem.answers.values())}"
    if not before:
        return [Item(f"On the map below with {problem.steps} steps, {result}.")]
    text = f"On the map below it is right up to {before.problem.steps} steps. With {problem.steps}"
    return [Item(f"{text}, {result}. {problem.clues.what_is_new(before.problem)}".strip())]


def next_step(outcome: Outcome) -> list[Section]:
    """With no cause to look at, a case comes with the true values on the way to its answer."""
    study, failure, smaller = outcome.study, outcome.failure, outcome.smaller
    parts = open_parts(failure or study.trials[0], study.plan.part)
    if outcome.verdict == "flaky":
        return [Section("Next, look for what differs between runs, such as the order of a set.")]
    if not parts or not failure and 2 not in parts:  # With part 2 right, nobody is stuck.
        return []
    is_silent = failure and failure.verdict in ("unreadable", "timeout") and not failure.got
    is_stuck_on_2 = smaller or is_silent and study.plan.puzzles_steps and 2 in parts
    begun = [n for n in parts if n in study.judge.parts] if failure else []
    part = 2 if is_stuck_on_2 else failure and failure.part or (begun or parts)[0]
    if smaller and smaller.least:
        lead = "Try it on this map, with the changes above."
        return _with_a_test(
            outcome, smaller.least.problem, 2, [lead, *_case(smaller.least.problem, 2)]
        )
    if outcome.is_accounted_for:
        return [Section("Next, mend that, and run this check again.")]
    if outcome.slow and not study.plan.puzzles_steps:
        return [Section(f"Next, look for {study.plan.puzzle.when_slow}.")]
    is_shown = failure and not (outcome.everywhere or outcome.hides(failure.problem))
    if failure and is_shown and failure.problem.display.is_small:
        problem = failure.problem
        lead = f"Print your solver's own values on the {problem.display.extent} map above, and "
        blocks = [f"{lead}compare them with these.", *problem.clues.walkthrough(part)]
        return _with_a_test(outcome, problem, part, [] if outcome.has_cause else blocks)
    if exercise := _exercise(outcome, part):
        lead = "Here is a small case to get right first."
        return _with_a_test(outcome, exercise, part, [lead, *_case(exercise, part)])
    verb = "mend" if outcome.has_cause else "look into"
    return [Section(f"Next, {verb} that, and run this check again.")]


def _with_a_test(
    outcome: Outcome, problem: Problem, part: int, blocks: list[Block]
) -> list[Section]:
    test = Figure([_test(problem, part, outcome.study.texts)])
    if not blocks:
        return [Section("A test to paste, with the name of your own function", [test])]
    lead = "Here it is as a test. Put in the name of your own function."
    return [Section("Next step", [*blocks, lead, test])]


def _exercise(outcome: Outcome, part: int) -> Problem | None:
    """A case of ours, unless there is a cause to look at, or the solver gets such cases right."""
    study, failure, smaller = outcome.study, outcome.failure, outcome.smaller
    is_unwritten = study.constant(part)
    if not study.plan.puzzle.exercises or failure and outcome.has_cause and not is_unwritten:
        return None
    if outcome.verdict != "timeout" and smaller and smaller.outcome:
        return None
    if failure and not (outcome.everywhere or study.plan.puzzles_steps):
        return None
    has_begun = failure and not is_unwritten or outcome.inside and outcome.inside.leads
    problem = study.plan.puzzle.exercises()[bool(has_begun)]
    return problem if part in problem.answers else None


def _case(problem: Problem, part: int) -> list[Block]:
    answer = f"The answer to {problem.questions[part].label} is {problem.answers[part]}."
    return [Map(problem.text.splitlines()), answer, *problem.clues.walkthrough(part)]


def _test(problem: Problem, part: int, sources: Iterable[Path]) -> str:
    """In the solver's language, or else in Python. All of these write a string as JSON does."""
    suffixes = {path.suffix for path in sources}
    form = next(
        (form for some, form in _TESTS.items() if suffixes & {*some}), "assert {call} == {answer}"
    )
    steps = "" if problem.steps is None else f", {problem.steps}"
    call = f"part{part}({json.dumps(problem.text)}{steps})"
    return form.format(call=call, answer=problem.answers[part])
