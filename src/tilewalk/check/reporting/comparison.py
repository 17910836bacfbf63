"""Show a failing map beside its twin."""

from itertools import zip_longest
from textwrap import wrap

from tilewalk.check.judge import Trial
from tilewalk.check.reporting.excerpt import excerpt, is_small
from tilewalk.puzzle import Change, Problem
from tilewalk.report.blocks import Block, Figure, OnPage, Pane, Panes, Table

_COLUMN, _GAP = 35, 4


def comparison(failure: Trial, part: int, twin: Change | None) -> list[Block]:
    """A page draws the two maps, whatever their size."""
    panes = [_pane(False, _wrong(failure, part), failure.problem)]
    if twin:
        panes.append(_pane(True, f"Right: {_mended(twin, part)}.", twin.problem))
    drawn: list[Block | Panes] = [*_question(failure, part), Panes(panes=tuple(panes))]
    return [OnPage(drawn, _in_text(failure, part, twin))]


def _question(failure: Trial, part: int) -> list[str]:
    label = failure.problem.questions[part].label
    return [f"The question is {label}."] if failure.verdict == "wrong-answer" else []


def _pane(is_right: bool, caption: str, problem: Problem) -> Pane:
    caption, text = f"{caption} {problem.remark}".strip(), str(problem.grid)
    return Pane(
        is_right=is_right, caption=caption, map=text, steps=problem.steps, tiled=problem.tiled
    )


def _wrong(failure: Trial, part: int) -> str:
    if failure.verdict != "wrong-answer":
        return "It fails here."
    return f"Wrong: {failure.got[part]}, and should be {failure.problem.answers[part]}."


def _mended(twin: Change, part: int) -> str:
    return f"{twin.problem.answers[part]}, with {twin.text}"


def _in_text(failure: Trial, part: int, twin: Change | None) -> list[Block]:
    """The failing map as it can be copied, and then what is wrong on it and right on its twin."""
    problem, right = failure.problem, failure.problem.answers[part]
    blocks = [*excerpt(problem), *_question(failure, part)]
    mended = twin and _mended(twin, part)
    if not is_small(problem):
        if failure.verdict == "wrong-answer":
            blocks.append(Table([("expected", right), ("got", failure.got[part])], "<<"))
        blocks += filter(None, [problem.remark])
        return [*blocks, f"It gets the right answer, {mended}."] if twin else blocks
    shown = [(_wrong(failure, part), problem)]
    if twin and is_small(twin.problem):
        shown.append((f"Right: {mended}.", twin.problem))
    elif twin:
        blocks.append(f"It gets the right answer, {mended}.")
    key = dict.fromkeys(sentence for _, each in shown for sentence in each.marked(part).key)
    return [*blocks, Figure(["", *_side_by_side(shown, part), ""]), *filter(None, [" ".join(key)])]


def _side_by_side(shown: list[tuple[str, Problem]], part: int) -> list[str]:
    """Maps that are too wide for that go one above the other."""
    captions = [wrap(caption, _COLUMN) for caption, _ in shown]
    depth = max(map(len, captions))
    columns = [
        [*caption, *[""] * (depth - len(caption)), *problem.marked(part).rows, problem.remark]
        for caption, (_, problem) in zip(captions, shown, strict=True)
    ]
    if any(len(line) > _COLUMN for column in columns for line in column):
        lines = [line for column in columns for line in (*filter(None, column), "")]
    else:
        rows = zip_longest(*columns, fillvalue="")
        lines = ["".join(cell.ljust(_COLUMN + _GAP) for cell in row).rstrip() for row in rows]
    return lines if lines[-1] else lines[:-1]
