"""Compare a user's own tiles with the right ones."""

from collections.abc import Set
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.explain.diagnosis import Suspect, simplest
from tilewalk.debug.explain.tiles import readings
from tilewalk.debug.findings import Mistake
from tilewalk.debug.problem import Problem, Tiles
from tilewalk.output.blocks import Block, Figure, Section
from tilewalk.output.render.marks import EXTRA, MISSING
from tilewalk.puzzles.maps.arrays import points
from tilewalk.puzzles.maps.grids import Point

_LISTED = 12
_HEIGHT, _WIDTH = 15, 70  # Of the figure.
_ABSURD = 5  # So many tiles that cannot count are a sign of coordinates in another order.
_TELLING = 3  # With fewer wrong tiles than this, a mistake could match them by chance.


@dataclass(frozen=True)
class Comparison:
    extra: frozenset[Point]
    missing: frozenset[Point]
    mistakes: tuple[Mistake, ...]
    section: Section


def compare(problem: Problem, tiles: object) -> Comparison:
    if not problem.tiles:
        raise MapError("this puzzle has no tiles to compare")
    truth = problem.tiles
    part, right = truth.counted()
    if part not in problem.questions:
        raise MapError(
            f"your tiles are counted in part {part}",
            keyword=", so leave out part=",
            flag=", so leave out --part",
        )
    how, yours = _as_meant(problem, truth, tiles, right)
    extra, missing = yours - right, right - yours
    blocks: list[Block] = []
    if how.strip():
        blocks.append(f"Your tiles fit far better {how}, so they were read that way.")
    question = problem.questions[part].label
    if not extra and not missing:
        blocks.append(f"All {len(right)} are right for {question}.")
        return Comparison(extra, missing, (), Section("Your tiles", blocks))
    blocks.append(f"For {question}, you have {len(yours)}, and the answer is {len(right)}.")
    blocks += _described(truth, "You should not have", extra)
    blocks += _described(truth, "You are missing", missing)
    blocks += _figure(problem, extra, missing)
    found = _suspects(problem, part, yours, len(extra) + len(missing) >= _TELLING)
    blocks += [suspect.item("That gives exactly your tiles.") for suspect in found]
    mistakes = tuple(suspect.mistake(problem) for suspect in found)
    return Comparison(extra, missing, mistakes, Section("Your tiles", blocks))


def _as_meant(
    problem: Problem, truth: Tiles, tiles: object, right: Set[Point]
) -> tuple[str, frozenset[Point]]:
    """The plain reading of the user's tiles, unless another is far better, and how it was read."""
    meant, are_pairs = readings(tiles, truth.grid, truth.can_count)
    plain = meant[""]
    if are_pairs and plain:
        (rows, cols), answers = problem.shape, {*problem.answers.values()}
        everywhere = {at for reading in meant.values() for at in reading}
        near = everywhere & right or any(0 <= r < rows and 0 <= c < cols for r, c in everywhere)
        if not near or [answers] == [{*at} for at in plain]:
            raise MapError(
                f"your tiles, such as {min(plain)}, do not look like places on this {rows}x{cols} "
                "map; give the tiles that you counted, as (row, col) pairs, and not your answers"
            )
    wrong = {how: len(reading ^ right) for how, reading in meant.items()}
    # However wrong a solver is, it seldom counts rocks, the loop itself or tiles off the map.
    absurd = {how: sum(not truth.can_count(at) for at in meant[how]) for how in meant}

    def is_far_better(how: str) -> bool:
        if absurd[""] >= _ABSURD and 4 * absurd[how] <= absurd[""] and wrong[how] < wrong[""]:
            return True
        if absurd[""] >= 10 * _ABSURD and not absurd[how] and 2 * len(plain & right) < len(right):
            return True
        return 2 * wrong[how] < wrong[""]

    better = [how for how in meant if is_far_better(how)]
    how = min(better or [how for how in meant if not how.strip()], key=wrong.__getitem__)
    return how, meant[how]


def _described(truth: Tiles, name: str, tiles: Set[Point]) -> list[str]:
    if not tiles:
        return []
    listed = ", ".join(f"({row},{col})" for row, col in sorted(tiles)[:_LISTED])
    more = f" and {len(tiles) - _LISTED} more" if len(tiles) > _LISTED else ""
    lines = [f"{name} these, as (row,col) from 0: {listed}{more}."]
    shared = [text for text, holds in truth.traits().items() if all(map(holds, tiles))]
    if not shared and len(tiles) > 2:
        shared = [
            f"lie in {line} {min(tiles)[n]}"
            for n, line in enumerate(("row", "column"))
            if len({at[n] for at in tiles}) == 1
        ]
    if shared:
        lines.append(f"What they have in common is that they {', and '.join(shared)}.")
    return lines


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
