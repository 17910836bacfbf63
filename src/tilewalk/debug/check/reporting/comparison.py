"""Show a failing map beside its twin."""

from itertools import zip_longest
from textwrap import wrap

from tilewalk.debug.check.experiments.twin import Example
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.problem import Problem
from tilewalk.output.blocks import Block, Figure, OnPage, Pane, Panes, Table

_COLUMN, _GAP = 35, 4


def comparison(example: Example, part: int) -> list[Block]:
    """A page draws the two maps, whatever their size."""
    failure, twin = example.failure, example.twin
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
    """A fault that shows on every map is still there."""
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
    shown = [(_wrong(failure, part), problem)]
    if twin and twin.problem.display.is_small:
        shown.append((mended.pop(), twin.problem))
    key = dict.fromkeys(sentence for _, each in shown for sentence in each.display.marked(part).key)
    figure = Figure(["", *_side_by_side(shown, part), ""])
    return [*blocks, figure, *filter(None, [" ".join(key)]), *mended]


def _side_by_side(shown: list[tuple[str, Problem]], part: int) -> list[str]:
    """Maps that are too wide for that go one above the other."""
    captions = [wrap(caption, _COLUMN) for caption, _ in shown]
    depth = max(map(len, captions))
    columns = [
        [
            *caption,
            *[""] * (depth - len(caption)),
            *problem.display.marked(part).rows,
            problem.display.remark,
        ]
        for caption, (_, problem) in zip(captions, shown, strict=True)
    ]
    if any(len(line) > _COLUMN for column in columns for line in column):
        lines = [line for column in columns for line in (*filter(None, column), "")]
    else:
        rows = zip_longest(*columns, fillvalue="")
        lines = ["".join(cell.ljust(_COLUMN + _GAP) for cell in row).rstrip() for row in rows]
    return lines if lines[-1] else lines[:-1]
