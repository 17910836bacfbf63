"""Describe how a solver's tiles differ from the right ones, and which mistakes give them."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.debug.diagnosis import Suspect, simplest
from tilewalk.debug.findings import Cause
from tilewalk.debug.problem import Problem, Tiles
from tilewalk.output.blocks import Block, Figure
from tilewalk.output.render.marks import EXTRA, MISSING
from tilewalk.puzzles.maps.arrays import points
from tilewalk.puzzles.maps.grids import Point

_LISTED = 12
_HEIGHT, _WIDTH = 15, 70  # Of the figure.
_MANY, _UNEXPLAINED = 20, 0.2  # Of so many wrong tiles, a near mistake leaves at most this share.
_TELLING = 3  # With fewer wrong tiles than this, a mistake could match them by chance.


@dataclass(frozen=True)
class Differences:
    """`traits` are sentences that give no count away, and `figures` count and show the tiles."""

    traits: list[str]
    figures: list[Block]
    suspects: list[Suspect]


def differences(problem: Problem, yours: Set[Point]) -> Differences:
    assert problem.tiles
    part, right = problem.tiles.counted()
    extra, missing, question = yours - right, right - yours, problem.questions[part].label
    if not extra and not missing:
        return Differences([f"All of them are right for {question}."], [], [])
    traits: list[str] = []
    figures: list[Block] = [
        f"For {question}, you have {len(yours)}, and the answer is {len(right)}."
    ]
    for tiles, kind, lead in (
        (extra, "extra tiles", "You should not have"),
        (missing, "missing tiles", "You are missing"),
    ):
        if tiles:
            figures.append(f"{lead} these, as (row,col) from 0: {some_of(tiles)}.")
            if shared := _shared(problem.tiles, tiles):
                traits.append(f"What the {kind} have in common is that they {shared}.")
    is_telling = len(extra) + len(missing) >= _TELLING
    suspects = _suspects(problem, part, yours, is_telling)
    return Differences(traits, figures + _figure(problem, extra, missing), suspects)


def some_of(tiles: Iterable[Point]) -> str:
    every = sorted(tiles)
    more = f" and {len(every) - _LISTED} more" if len(every) > _LISTED else ""
    return ", ".join(f"({row},{col})" for row, col in every[:_LISTED]) + more


def _shared(truth: Tiles, tiles: Set[Point]) -> str:
    shared = [text for text, holds in truth.traits().items() if all(map(holds, tiles))]
    if len(shared) > 1 and len(tiles) < _TELLING and all(map(truth.can_count, tiles)):
        every = points(truth.free)  # So few tiles have some traits by chance, so keep the rarest.
        shared = [min(shared, key=lambda text: sum(map(truth.traits()[text], every)))]
    if not shared and len(tiles) > 2:
        shared = [
            f"lie in {line} {min(tiles)[n]}"
            for n, line in enumerate(("row", "column"))
            if len({at[n] for at in tiles}) == 1
        ]
    return ", and ".join(shared)


def _figure(problem: Problem, extra: Set[Point], missing: Set[Point]) -> list[Block]:
    """The map, or a window round the first wrong tile."""
    rows, (height, width) = problem.text.split(), problem.shape
    wrong = sorted(at for at in extra | missing if 0 <= at[0] < height and 0 <= at[1] < width)
    if not wrong:
        return []
    top = max(0, min(wrong[0][0] - 2, height - _HEIGHT))
    left = max(0, min(wrong[0][1] - _WIDTH // 4, width - _WIDTH))
    last = max(row for row, _ in wrong) + 2 if height > _HEIGHT else height
    marks = dict.fromkeys(extra, EXTRA) | dict.fromkeys(missing, MISSING)
    columns = range(left, min(width, left + _WIDTH))
    return [
        f"Here are columns {columns[0]} to {columns[-1]}. {EXTRA} marks a tile that you should not "
        f"have, and {MISSING} one that you are missing.",
        Figure(
            f"{r:>4}  " + "".join(marks.get((r, c), rows[r][c]) for c in columns)
            for r in range(top, min(height, top + _HEIGHT, last + 1))
        ),
    ]


def _suspects(problem: Problem, part: int, yours: Set[Point], telling: bool) -> list[Suspect]:
    same_count = (m for m, n in problem.mistakes.predictions(part).items() if n == len(yours))
    masks = ((model, problem.mistakes.replay(model, part)) for model in same_count)
    found = simplest(
        part, (m for m, mask in masks if isinstance(mask, np.ndarray) and points(mask) == yours)
    )
    strong = telling and len(found) == 1 and bool(yours)
    return [replace(suspect, strong=strong) for suspect in found]


def nearest_mistake(problem: Problem, yours: Set[Point]) -> Cause | None:
    """The one mistake that gives nearly these tiles, as it does beside a second, small bug."""
    assert problem.tiles
    part, right = problem.tiles.counted()
    mask, gaps = np.zeros_like(problem.tiles.free), dict[Cause, int]()
    if len(yours ^ right) < _MANY or not all(
        map(problem.tiles.can_count, yours - {*problem.tiles.loop})
    ):
        return None
    mask[tuple(np.array([*yours], np.intp).reshape(-1, 2).T)] = True
    for model in problem.mistakes.models(part):
        if len(model.causes) == 1 and isinstance(
            tiles := problem.mistakes.replay(model, part), np.ndarray
        ):
            gap = int((tiles != mask).sum())
            gaps[model.causes[0]] = min(gap, gaps.get(model.causes[0], gap))
    near = [cause for cause, gap in gaps.items() if gap <= _UNEXPLAINED * len(yours ^ right)]
    return near[0] if len(near) == 1 and yours else None
