"""A maze's worked solution, and the audit of what solvers assume about it."""

import re
from collections.abc import Container

import numpy as np

from tilewalk.core.assumptions import Check, Promise
from tilewalk.debug.pipes.solved import DOWN, UP, Mask, MazeCase
from tilewalk.output.blocks import Block, Equations, Figure, OnPage, Section, Strip, Table
from tilewalk.output.text import counted, listed
from tilewalk.puzzles.pipes.kernels import OPENINGS
from tilewalk.puzzles.pipes.loop import COMPASS, neighbours

INLAND = Promise("start-off-border", "S off the border")
TWO_PIPES = Promise("two-pipes-at-start", "exactly two pipes at S")
_WIDTH = 70
_LISTED = 30
_PAIRS = {
    "LJ": ("0", "Both ends go up, so the line passes below them."),
    "L7": ("1", "The loop passes through the row."),
    "FJ": ("1", "The loop passes through the row."),
    "F7": ("2", "Both ends go down, so the line goes in and out."),
}


def audit(case: MazeCase) -> list[Check]:
    around = len(neighbours(case.maze.start, case.maze.shape))
    sides = [COMPASS[side] for side in case.pointing_at_start()]
    inland = "S is not on the edge of the map."
    if around < 4:
        inland = f"S is on the edge of the map, so it has only {around} neighbours."
    pipes = f"Exactly two pipes point at S, from the {listed(sides)}."
    if len(sides) > 2:
        pipes = f"{len(sides)} pipes point at S, from the {listed(sides)}, but its loop has two."
    return [INLAND.check(around == 4, inland), TWO_PIPES.check(len(sides) == 2, pipes)]


def maze_sections(case: MazeCase, row: int | None, parts: Container[int]) -> list[Section]:
    """Both parts need the loop."""
    return [_loop(case, 1 in parts), *([_ray(case, row), _totals(case)] if 2 in parts else [])]


def walkthrough(case: MazeCase, part: int) -> list[Block]:
    """The values that a solver should find on a small maze, to compare its own with."""
    path = [f"({row},{col})" for row, col in case.path.tolist()]
    shown = " ".join(path if len(path) <= _LISTED else [*path[:_LISTED], "..."])
    blocks: list[Block] = [
        f"As (row,col) from 0, the loop is {shown}. That is {len(path)} tiles, and the farthest "
        f"from S is {path[case.loop.farthest]}."
    ]
    if part == 2:
        rows = [
            (row, *(" ".join(map(str, np.flatnonzero(mask[row]))) or "none" for mask in masks))
            for masks in [(case.crossings(), case.inside)]
            for row in np.flatnonzero(case.on_loop.any(axis=1))
        ]
        blocks.append(Table(rows, "><<", ("row", "columns of | 7 and F", "enclosed columns")))
        blocks.append(f"The shoelace formula gives an area of {abs(case.twice_area) // 2}.")
    return blocks


def _loop(case: MazeCase, with_part_1: bool) -> Section:
    loop, pointing = case.loop, case.pointing_at_start()
    leaves, returns = OPENINGS[loop.start_pipe]
    found = listed([f"'{tile}' from the {COMPASS[side]}" for side, tile in pointing.items()])
    others = " The others are not on this loop." if len(pointing) > 2 else ""
    lines = (
        "S is at row {}, column {}, counting from 0. ".format(*loop.start)
        + f"The pipes that point at it are {found}.",
        f"The walk that leaves S to the {COMPASS[leaves]} comes back from the {COMPASS[returns]}, "
        f"so S hides '{loop.start_pipe}'.{others}",
    )
    length = f"The loop has {loop.length} tiles."
    if not with_part_1:
        return Section("The loop", [*lines, length])
    answer = f"{length} The farthest is half way round, so part 1 is {loop.farthest}."
    return Section("Part 1: the loop", [*lines, answer])


def _telling_row(case: MazeCase) -> tuple[int, int]:
    """The row and first column that show inside tiles and the most kinds of corner pair."""
    rows, cols = case.maze.shape
    met = np.flatnonzero(case.on_loop.any(axis=1))

    def interest(spot: tuple[int, int]) -> tuple[bool, int, int]:
        span = spot[0], slice(spot[1], spot[1] + _WIDTH)
        inside = int(case.inside[span].sum())
        return inside > 0, len(_corner_pairs(_loop_only(case, *span))), inside

    firsts = range(0, max(1, cols - _WIDTH // 2), max(_WIDTH // 2, cols // 20))
    return max(((int(r), c) for r in met[:: 1 + len(met) // 200] for c in firsts), key=interest)


def _loop_only(case: MazeCase, row: int, span: slice) -> str:
    codes = np.where(case.on_loop[row, span], case.tiles[row, span], np.uint8(ord(" ")))
    return codes.tobytes().decode()


def _corner_pairs(text: str) -> dict[str, re.Match[str]]:
    """The first pair of each kind."""
    pairs: dict[str, re.Match[str]] = {}
    for found in re.finditer("([LF])-*([J7])", text):
        pairs.setdefault(found[1] + found[2], found)
    return pairs


def _ray(case: MazeCase, chosen: int | None) -> Section:
    row, first = _telling_row(case) if chosen is None else (chosen, 0)
    cols = case.maze.shape[1]
    end = min(cols, first + _WIDTH) if chosen is None else cols
    crossed = case.crossings()[row]
    part = f", columns {first} to {end - 1}" if end - first < cols else ""
    earlier = f", after {crossed[:first].sum()} further left" if first else ""
    pairs = _corner_pairs(_loop_only(case, row, slice(first, end)))
    seen = {kind: first + found.start() for kind, found in pairs.items()}
    lines = (line for at in range(first, end, _WIDTH) for line in _figure(case, row, crossed, at))
    blocks: list[Block] = [
        "Send a line, or ray, along a row, a little below the middle of its tiles. It crosses the "
        "loop only at | 7 and F, and a tile is inside if the ray has crossed an odd number of "
        "times before it.",
        OnPage(
            [
                f"Here is row {row}{part}. The loop's tiles are bold, the enclosed ones are "
                "orange, and the crossings are numbered.",
                _strip(case, row, crossed, range(first, end)),
            ],
            [
                f"Here is row {row}{part}. The ray is x at a crossing, = inside and ~ outside.",
                Figure(lines),
            ],
        ),
        f"That is {counted(int(crossed[first:end].sum()), 'crossing')}{earlier}, and "
        f"{counted(int(case.inside[row, first:end].sum()), 'enclosed tile')}. "
        "Corners come in pairs along a row:",
        Table(
            [("-".join(kind), n, seen.get(kind, ""), why) for kind, (n, why) in _PAIRS.items()],
            "<>><",
            ("pair", "crossings", "column", "why"),
        ),
    ]
    return Section("Part 2: one row", blocks)


def _strip(case: MazeCase, row: int, crossed: Mask, cols: range) -> Strip:
    roles = np.select([case.on_loop[row], case.inside[row]], ["loop", "inside"], "outside")
    counts = np.where(crossed, np.cumsum(crossed).astype(str), "")
    return Strip(
        tiles=tuple((chr(case.tiles[row, c]), str(roles[c]), str(counts[c])) for c in cols)
    )


def _figure(case: MazeCase, row: int, crossed: Mask, first: int) -> list[str]:
    span = slice(first, first + _WIDTH)
    steps = [*zip(crossed[span].tolist(), np.cumsum(crossed)[span].tolist(), strict=True)]
    digits = len(str(steps[-1][1]))  # A number is written downwards, under its crossing.
    numbers = [f"{count:>{digits}}" if x else " " * digits for x, count in steps]
    lines = {
        "tiles": [case.tiles[row, span].tobytes().decode()],
        "loop": [_loop_only(case, row, span)],
        "ray": ["".join("x" if x else "=" if count % 2 else "~" for x, count in steps)],
        "count": ["".join(line) for line in zip(*numbers, strict=True)],
        "inside": ["".join("I" if inside else " " for inside in case.inside[row, span])],
    }
    return [
        f"{'' if n else name:8}{line}".rstrip()
        for name, texts in lines.items()
        for n, line in enumerate(texts)
    ]


def _totals(case: MazeCase) -> Section:
    down, up = (case.count_odd(case.crossings(pipes)) for pipes in (DOWN, UP))
    area, half = abs(case.twice_area) // 2, case.loop.length // 2
    blocks: list[Block] = [
        f"Counting | 7 and F as crossings, the rays of all the rows find {down} enclosed tiles. "
        f"A little above the middle they would cross | L and J instead, and they find {up}.",
        "There is also a way with no rays. The shoelace formula gives the area within the middle "
        "of the pipes, and Pick's theorem turns that area into whole tiles.",
        Equations(
            ("area", "|sum of row*next col - next row*col| / 2", f"{2 * area} / 2", area),
            ("enclosed", "area - length/2 + 1", f"{area} - {half} + 1", area - half + 1),
        ),
    ]
    return Section("Part 2: the whole map", blocks)
