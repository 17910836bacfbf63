"""Lay out a check's result: the list of faults, and each failing map beside its twin."""

import json
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from math import ceil

import numpy as np

from playground.launching import PageRun
from playground.sketch import Sketch, boxes
from playground.work import STEP, Message, sentence
from tilewalk import Garden, Maze
from tilewalk.debug.check.campaign import Outcome
from tilewalk.debug.check.reports.phrases import named
from tilewalk.debug.check.reports.report import report_of, unchecked
from tilewalk.debug.check.runs import Run
from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.pipes.scene import pipe_strokes
from tilewalk.output.blocks import Pane, Panes, Section, Verdict
from tilewalk.output.html import as_html, body
from tilewalk.output.render.page import legend, plate
from tilewalk.output.scene import BLACK, FILLS, GREY, Ink, Key, Lines, Scene
from tilewalk.puzzles.maps.grids import Point, maps_in

_BADGES = {
    "pass": ("right", "Pass"),
    "wrong-answer": ("wrong", "Wrong answer"),
    "crash": ("wrong", "Crash"),
    "timeout": ("wrong", "Out of time"),
    "unreadable": ("wrong", "No clear answer"),
    "flaky": ("wrong", "Not repeatable"),
    "no-verdict": ("unsure", "No verdict"),
}
_WHOLE = 30  # The longest side of a map that is always drawn whole.
_MARGIN = 3  # The empty tiles that are drawn round the others, on a larger one.
_MOST_BOXED = 12


def judged(outcome: Outcome, notes: Sequence[str]) -> Message:
    report = report_of(outcome, notes)
    if not outcome.failure and unchecked(outcome):
        return shown(
            report.sections,
            None,
            ("unsure", f"{named(outcome.study.judge.parts).capitalize()} only"),
        )
    message = shown(report.sections, outcome.failure.run if outcome.failure else None)
    if place := next((lead.place for lead in report.leads if lead.is_cause and lead.place), None):
        message.setdefault("mark", {"line": place.line, "text": place.name})
    return message


def shown(
    sections: Sequence[Section], run: Run | None, badge: tuple[str, str] | None = None
) -> Message:
    """The first section is the verdict. `run` is the one whose line of code is to be marked."""
    first, *rest = sections
    assert isinstance(first, Verdict)
    kind, label = badge or _BADGES[first.verdict]
    html = (
        f'<section class="verdict"><span class="badge {kind}">{label}</span>'
        f"<h2>{escape(sentence(first.headline))}</h2>{body(first, _drawn)}</section>"
    )
    message: Message = {"report_html": html + as_html(rest, _drawn)}
    if isinstance(run, PageRun) and run.line and not run.finished:
        message["mark"] = {"line": run.line, "text": run.error or "It stopped here."}
    return message


def _drawn(block: Panes) -> str:
    """The tiles in which two maps differ are boxed, if they are few."""
    grids = [maps_in(pane.map, None)[0].read() for pane in block.panes]
    changed: list[Point] = []
    if len(grids) == 2 and grids[0].shape == grids[1].shape:
        changed = [(r, c) for r, c in np.argwhere(grids[0].codes() != grids[1].codes()).tolist()]
        changed = changed if len(changed) <= _MOST_BOXED else []
    windows = [_window(grids if changed else [grid]) for grid in grids]
    scenes = [_scene(grid, changed, window) for grid, window in zip(grids, windows, strict=True)]
    figures = "".join(map(_figure, block.panes, grids, scenes, windows))
    return f'<div class="panes">{figures}</div><figure>{legend(scenes[0])}</figure>'


def _window(grids: Sequence[Maze | Garden]) -> tuple[range, range]:
    """The rows and columns in which any of these maps, of one size, has a pipe or a rock."""
    rows, cols = grids[0].shape
    empty = list(b".S" if isinstance(grids[0], Garden) else b".")
    used = np.argwhere(~np.isin([grid.codes() for grid in grids], empty).all(axis=0))
    if max(rows, cols) <= _WHOLE or not len(used):
        return range(rows), range(cols)
    (top, left), (bottom, right) = used.min(axis=0) - _MARGIN, used.max(axis=0) + _MARGIN + 1
    return range(max(0, top), min(rows, bottom)), range(max(0, left), min(cols, right))


def _scene(grid: Maze | Garden, changed: list[Point], window: tuple[range, range]) -> Scene:
    if isinstance(grid, Maze):
        scene = puzzle_of(grid).problem(grid, STEP.meter()).lesson.view().scene()
    else:
        scene = replace(
            Sketch(str(grid).split()).scene(), legend=[Key("rock", "", FILLS[Ink.ROCK])]
        )
    stride = ceil(max(map(len, window)) / _WHOLE)
    if stride == 1 or isinstance(grid, Garden) and "#" not in str(grid):
        scene = replace(scene, shapes=[_rules(*window, stride), *scene.shapes])
    if not changed:
        return scene
    half = max(0.46, max(map(len, window)) / 60)
    key = Key("differs between the two", "", shapes=[boxes([(0, 0)], 0.35)])
    shapes = [*scene.shapes, boxes(changed, half), _bold_junk(grid, scene, changed)]
    return replace(scene, shapes=shapes, legend=[*scene.legend, key])


def _bold_junk(grid: Maze | Garden, scene: Scene, changed: list[Point]) -> Lines:
    """Junk is usually faint, but here it may be the only difference between the two maps."""
    codes = grid.codes()
    tiles = np.zeros_like(codes)
    for at in changed if scene.scale == 1 else ():
        tiles[at] = codes[at] * (scene.cells[at] != Ink.LOOP)
    return Lines("changed-junk", [*pipe_strokes(tiles).values()], BLACK, 0.12)


def _rules(rows: range, cols: range, stride: int) -> Lines:
    """The lines between tiles, without which empty ground cannot be seen."""
    level = [[(cols.start, y), (cols.stop, y)] for y in (*rows[::stride], rows.stop)]
    upright = [[(x, rows.start), (x, rows.stop)] for x in (*cols[::stride], cols.stop)]
    return Lines("rules", [*level, *upright], GREY, 0.02 * stride)


def _figure(pane: Pane, grid: Maze | Garden, scene: Scene, window: tuple[range, range]) -> str:
    (rows, cols), text, part = window, pane.map.rstrip(), ""
    if (len(rows), len(cols)) != scene.cells.shape:
        part = (
            f'<p class="hint">Rows {rows[0]} to {rows[-1]} and columns {cols[0]} to {cols[-1]}, '
            f"counting from 0. The rest is empty. S is at {grid.start}.</p>"
        )
    if isinstance(grid, Garden) and "#" not in text:
        part += '<p class="hint">This {}×{} garden has no rocks at all.</p>'.format(*grid.shape)
    form = {"map": pane.map, "steps": str(pane.steps or ""), "tiled": pane.tiled}
    return (
        f'<figure class="pane {"right" if pane.is_right else "wrong"}">'
        f"<figcaption>{escape(pane.caption)}</figcaption>{plate(scene, window)}{part}"
        f'<pre class="map" tabindex="0" data-form="{escape(json.dumps(form))}"'
        f"{' hidden' * (max(scene.cells.shape) > _WHOLE)}>{text}</pre>"
        "</figure>"
    )
