"""The evidence for each fault: its counts, and a small map beside its twin."""

from dataclasses import asdict, dataclass, field

from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.experiments.errors import regularity
from tilewalk.debug.check.experiments.faults import Fault, tiles
from tilewalk.debug.check.experiments.twin import Example, Twin
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.reporting.comparison import comparison
from tilewalk.debug.check.reporting.findings import advice, label, ways, when
from tilewalk.debug.check.reporting.phrases import ERROR_LINES, last_lines, only_part, what_it_did
from tilewalk.output.blocks import Block, Item, Section
from tilewalk.output.text import counted, listed

_READABLE = 400  # Tiles. A failure that is larger gets a small one beside it, if there is one.
_NOUNS = {
    "wrong-answer": "a wrong answer",
    "crash": "a crash",
    "timeout": "a hang",
    "unreadable": "no clear answer",
}


@dataclass(frozen=True)
class Condition:
    """One fault of a solver. `text` says when it fails, as a clause that can follow "when".

    The solver failed on `failed` of the `maps` that had the condition, and on `failed_otherwise` of
    the `maps_otherwise` that did not. Undoing it mended `mended` of the `undone` unrelated failing
    maps on which that was tried. Maps that meet another fault's condition are not counted.

    `advice` says what to look for in the code. `map` is the text of a small map that shows the
    fault, with a garden's `steps`, and `twin` differs from it in the condition alone.
    """

    id: str
    text: str
    failed: int
    maps: int
    failed_otherwise: int
    maps_otherwise: int
    mended: int
    undone: int
    advice: str = ""
    map: str = field(default="", repr=False)
    steps: int | None = None
    twin: Twin | None = None


def conditions(outcome: Outcome) -> tuple[Condition, ...]:
    """One for each fault that is established. An irregular failure has none."""
    found = []
    for fault in outcome.inquiry.faults:
        is_named = fault.causes or fault.reading and fault.reading.is_cause
        is_regular = fault.habit and (is_named or not fault.habit.is_lost)
        if is_regular or fault.theories and fault.is_sure:
            name = fault.theories[0].when.factor.id if fault.theories else "plain-map"
            problem, part = fault.example.failure.problem, part_of(fault.example, outcome)
            found.append(
                Condition(
                    name,
                    when(fault),
                    **asdict(fault.counts),
                    advice=fault.reading.advice if fault.reading else advice(fault, outcome),
                    map=problem.text,
                    steps=problem.questions[part].steps,
                    twin=twin_of(fault.example, part),
                )
            )
    return tuple(found)


def twin_of(example: Example, part: int) -> Twin | None:
    if not (twin := example.twin):
        return None
    return Twin(twin.problem.text, example.change, twin.problem.questions[part].steps)


def part_of(example: Example, outcome: Outcome) -> int:
    """The part that this example is shown for."""
    failure, inquiry = example.failure, outcome.inquiry
    parts = (fault.part for fault in inquiry.faults if fault.example is example)
    usual = failure.part or min(outcome.study.judge.parts or failure.problem.answers)
    return next(parts, usual)


def small_failure(outcome: Outcome, failure: Trial) -> Trial | None:
    """A readable failure, if this one is too large to read."""
    examples = [fault.example.failure for fault in outcome.inquiry.faults]
    others = [trial for fault in outcome.inquiry.faults for trial in fault.failures]
    small = min(examples, key=tiles, default=failure)
    small = small if tiles(small) <= _READABLE else min(others, key=tiles, default=failure)
    return small if tiles(small) <= _READABLE < tiles(failure) else None


def detail(fault: Fault, outcome: Outcome, more: list[Block]) -> list[Section]:
    """`more` are blocks to put at its end."""
    inquiry, example = outcome.inquiry, fault.example
    name = label(fault, inquiry).capitalize() if len(inquiry.faults) > 1 else "The fault"
    blocks: list[Block] = [" ".join(_counts(fault, outcome))]
    blocks += [*shown(example, outcome), *(fault.reading.blocks if fault.reading else ())]
    if fault.habit and outcome.study.constant(part := fault.habit.part):
        blocks.append(only_part("If you have not written that part yet, skip it", 3 - part))
    title = f"{name}, on a {example.failure.problem.display.extent} map"
    sections = [Section(title, [*filter(None, blocks), *more])]
    small = small_failure(outcome, example.failure)
    if small and small in fault.failures:
        link = "It meets the same condition." if fault.theories else "Its cause may be another."
        title = "It also fails on this {} map of ours, which is easier to follow."
        blocks = [link, *shown(Example(small), outcome)]
        sections.append(Section(title.format(small.problem.display.extent), blocks))
    return sections


def shown(example: Example, outcome: Outcome) -> list[Block]:
    """A failing map, what the solver did there, and how the map is unlike a real input."""
    failure, part = example.failure, part_of(example, outcome)
    problem, blocks = failure.problem, comparison(example, part)
    if not failure.run.finished or part not in failure.got:
        blocks.append(f"It {what_it_did(failure, part)}.")
        if failure.part:
            blocks.append(
                f"The answer to {problem.questions[part].label} is {problem.answers[part]}."
            )
        if failure is not outcome.failure:
            blocks += last_lines(failure.run.stderr, ERROR_LINES // 3)
    is_explained = any(f.theories for f in outcome.inquiry.faults if f.example is example)
    for lead, hope in (
        ("This would never be so in a real puzzle input:", False),
        ("These facts may matter, and they are true of real puzzle inputs too:", True),
    ):
        checks = [check for promise, check in problem.lesson.broken.items() if promise.hope == hope]
        if checks and not (hope and is_explained):
            return [*blocks, lead, *(Item(check.detail) for check in checks)]
    return blocks


def _counts(fault: Fault, outcome: Outcome) -> list[str]:
    inquiry, counts, habit = outcome.inquiry, fault.counts, fault.habit
    lines = []
    if fault.theories:
        lines.append(
            f"It failed on {counts.failed} of {counted(counts.maps, 'map')} that met the "
            f"condition, and on {counts.failed_otherwise} of {counts.maps_otherwise} that did not."
        )
        undoings = {theory.when.factor.undoing for theory in fault.theories}
        undoing = min(undoings) if len(undoings) == 1 else "Undoing it"
        lines.append(
            f"{undoing} mended {counts.mended} of {counted(counts.undone, 'failing map')}."
        )
    elif not habit and len(inquiry.faults) > 1:
        lines.append("This may be a fault of its own, or one of the others showing in another way.")
    elif habit and habit.is_lost:
        lines.append(f"It failed on {counts.failed} of {counted(counts.maps, 'plain map')}.")
    elif habit:
        lines.append(f"It was wrong in just that way on {counts.failed} of {counts.maps} maps.")
        lines += ["We allowed for it in counting the other faults."] * (len(inquiry.faults) > 1)
    if len(seen := ways(fault)) > 1:
        lines.append(f"That was {listed([f'{_NOUNS[w]} on {n}' for w, n in seen.most_common()])}.")
    elif fault.baseline.habit.is_right or (habit and not habit.offset):
        lines += filter(None, [regularity(fault.failures, fault.part)])
    if "timeout" in seen and (seconds := inquiry.evidence.hang_seconds):
        lines.append(f"A run counted as a hang after {seconds:.2g} s.")
    return lines
