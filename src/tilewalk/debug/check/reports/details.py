"""The evidence for each fault: its counts, any pattern in its errors, and a map beside its twin."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from textwrap import wrap

from tilewalk.debug.check.answers.output import size_of
from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.experiments.faults import Fault, tiles
from tilewalk.debug.check.experiments.twin import Example, Twin
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.reports.findings import advice, label, ways, when
from tilewalk.debug.check.reports.phrases import ERROR_LINES, last_lines, only_part, what_it_did
from tilewalk.debug.problem import MarkedMap, Problem
from tilewalk.output.blocks import Block, Diagram, Item, OnPage, Pane, Panes, Section, Table
from tilewalk.output.text import counted, listed

_COLUMN, _GAP = 35, 4
_FOR_A_RULE, _FOR_A_SIGN = 5, 10  # The fewest different wrong answers that either is claimed on.
_READABLE = 400  # Tiles. A failure that is larger gets a small one beside it, if there is one.
_NOUNS = {
    "wrong-answer": "a wrong answer",
    "crash": "a crash",
    "timeout": "a hang",
    "unreadable": "no clear answer",
}


def comparison(example: Example, part: int) -> list[Block]:
    """A page draws the two maps, whatever their size."""
    failure, twin = example.failure, example.twin
    if not failure.problem.display.is_drawn:
        return _in_text(example, part)
    panes = [_pane(False, _wrong(failure, part), failure.problem)]
    if twin:
        panes.append(_pane(True, _mended(twin, example.change, part), twin.problem))
    drawn: list[Block | Panes] = [*_question(failure, part), Panes(panes=tuple(panes))]
    return [OnPage(drawn, _in_text(example, part))]


def _is_answered(trial: Trial, part: int) -> bool:
    return trial.run.finished and part in trial.got


def _question(failure: Trial, part: int) -> list[str]:
    label = failure.problem.questions[part].label
    return [f"The question is {label}."] if _is_answered(failure, part) else []


def _pane(is_right: bool, caption: str, problem: Problem) -> Pane:
    caption, text = f"{caption} {problem.display.remark}".strip(), problem.text
    return Pane(
        is_right=is_right, caption=caption, map=text, steps=problem.steps, tiled=problem.tiled
    )


def _wrong(failure: Trial, part: int) -> str:
    if not _is_answered(failure, part):
        return "It fails here."
    return f"Wrong: {failure.got[part]}, and should be {failure.problem.answers[part]}."


def _mended(twin: Trial, change: str, part: int) -> str:
    """The caption of a twin, which may still show a fault that every map shows."""
    got, right = twin.got.get(part), twin.problem.answers[part]
    if got == right:
        return f"Right: {right}, with {change}."
    return f"Without this fault: {'no answer' if got is None else got} for {right}, with {change}."


def _in_text(example: Example, part: int) -> list[Block]:
    """The failing map as it can be copied, and then what is wrong on it and right on its twin."""
    failure, twin, problem = example.failure, example.twin, example.failure.problem
    blocks = [*problem.display.excerpt(), *_question(failure, part)]
    mended = [_mended(twin, example.change, part)] if twin else []
    if not problem.display.is_small:
        if _is_answered(failure, part):
            numbers = ("expected", problem.answers[part]), ("got", failure.got[part])
            blocks.append(Table(numbers, "<<"))
        return [*blocks, *filter(None, [problem.display.remark]), *mended]
    shown = [(_wrong(failure, part), failure)]
    if twin and twin.problem.display.is_small:
        shown.append((mended.pop(), twin))
    maps = [trial.problem.display.marked(part, trial.got.get(part)) for _, trial in shown]
    key = dict.fromkeys(sentence for each in maps for sentence in each.key)
    figure = Diagram(["", *_side_by_side(shown, maps), ""])
    return [*blocks, figure, *filter(None, [" ".join(key)]), *mended]


def _side_by_side(shown: list[tuple[str, Trial]], maps: list[MarkedMap]) -> list[str]:
    """Maps that are too wide for that go one above the other."""
    captions = [wrap(caption, _COLUMN) for caption, _ in shown]
    depth = max(map(len, captions))
    columns = [
        [*caption, *[""] * (depth - len(caption)), *marked.rows, trial.problem.display.remark]
        for caption, marked, (_, trial) in zip(captions, maps, shown, strict=True)
    ]
    if any(len(line) > _COLUMN for column in columns for line in column):
        lines = [line for column in columns for line in (*filter(None, column), "")]
    else:
        rows = zip_longest(*columns, fillvalue="")
        lines = ["".join(cell.ljust(_COLUMN + _GAP) for cell in row).rstrip() for row in rows]
    return lines if lines[-1] else lines[:-1]


def regularity(trials: Sequence[Trial], part: int) -> str | None:
    """A sentence that is true of every wrong answer to this part."""
    wrong = [t for t in trials if part in t.got and t.got[part] != t.problem.answers[part]]
    numbers = [(t.got[part], t.problem.answers[part]) for t in wrong]
    if len({*numbers}) < _FOR_A_RULE:
        return None
    if len(given := {got for got, _ in numbers}) == 1:
        return f"Its wrong answer is always {min(given)}."
    ways = {"high" if (size_of(got) or 0) > right else "low" for got, right in numbers}
    if len(ways) > 1 or None in map(size_of, given):
        return None
    way = min(ways)
    if all(isinstance(got, int) for got in given):
        sizes = [abs(int(got) - right) for got, right in numbers]
        if len({*sizes}) == 1:
            return f"It is always exactly {sizes[0]} too {way}."
        measures = [trial.problem.mistakes.measures(part) for trial in wrong]
        for name in measures[0]:
            if sizes == [each[name] for each in measures]:
                return f"It is always too {way} by exactly {name}."
        units = [trial.problem.mistakes.error_unit(part) for trial in wrong]
        if sum(unit > 2 for unit in units) >= _FOR_A_SIGN:
            if not any(size % unit for size, unit in zip(sizes, units, strict=True)):
                return f"It is always too {way}, by a multiple of `steps // size`."
    return f"It is always too {way}." if len({*numbers}) >= _FOR_A_SIGN else None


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
    blocks += [
        *shown(example, outcome),
        *(fault.reading.blocks if fault.reading and outcome.study.plan.spoilers else ()),
    ]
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
    if outcome.hides(failure.problem):
        return [
            f"This map is your own, or was made from it. There it {what_it_did(failure, part)}."
        ]
    problem, blocks = failure.problem, comparison(example, part)
    if sentences := problem.display.on_answer(part, failure.got.get(part)):
        blocks.append(" ".join(sentences))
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
    elif not habit and not fault.sensitivity and len(inquiry.faults) > 1:
        lines.append("This may be a fault of its own, or one of the others showing in another way.")
    elif habit and habit.is_lost:
        lines.append(f"It failed on {counts.failed} of {counted(counts.maps, 'plain map')}.")
    elif habit:
        lines.append(f"It was wrong in just that way on {counts.failed} of {counts.maps} maps.")
        lines += ["We allowed for it in counting the other faults."] * (len(inquiry.faults) > 1)
    if len(seen := ways(fault)) > 1:
        lines.append(f"That was {listed([f'{_NOUNS[w]} on {n}' for w, n in seen.most_common()])}.")
    elif outcome.study.plan.spoilers and (
        fault.baseline.habit.is_right or habit and not habit.offset
    ):
        lines += filter(None, [regularity(fault.failures, fault.part)])
    if "timeout" in seen and (seconds := inquiry.evidence.hang_seconds):
        lines.append(f"A run counted as a hang after {seconds:.2g} s.")
    return lines
