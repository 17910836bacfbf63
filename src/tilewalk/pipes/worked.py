"""A maze's worked solution."""

import re

import numpy as np

from tilewalk.core.findings import Section
from tilewalk.pipes.kernels import OPENINGS
from tilewalk.pipes.loop import COMPASS
from tilewalk.pipes.solved import DOWN, UP, MazeCase

_WIDTH = 70
_PAIRS = {
    "LJ": "0: both ends go up, so the ray passes below",
    "L7": "1: the loop passes through the row",
    "FJ": "1: the loop passes through the row",
    "F7": "2: both ends go down, so in and out again",
}


def maze_sections(case: MazeCase) -> list[Section]:
    return [_loop(case), _ray(case), _totals(case)]


def _loop(case: MazeCase) -> Section:
    loop, pointing = case.loop, case.pointing_at_start()
    leaves, returns = OPENINGS[loop.start_pipe]
    found = ", ".join(f"'{tile}' from the {COMPASS[side]}" for side, tile in pointing.items())
    others = " The others are not on this loop." if len(pointing) > 2 else ""
    lines = (
        f"S is at {case.maze.place(case.maze.index(loop.start))}. Pointing at it: {found}.",
        f"The walk that leaves {COMPASS[leaves]} comes back from the {COMPASS[returns]}, "
        f"so S hides '{loop.start_pipe}'.{others}",
        f"The loop has {loop.length} tiles. The farthest is half way round: {loop.farthest}.",
    )
    return Section("The loop", lines)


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


def _ray(case: MazeCase) -> Section:
    row, first = _telling_row(case)
    span = slice(first, first + _WIDTH)
    crossed = case.crossings()[row]
    loop, odd = _loop_only(case, row, span), np.cumsum(crossed)[span] % 2
    ray = "".join("x" if x else "=" if o else "~" for x, o in zip(crossed[span], odd, strict=True))
    part = f", tiles {first + 1} to {first + len(ray)}" if len(ray) < case.maze.shape[1] else ""
    earlier = f", after {crossed[:first].sum()} further left" if first else ""
    pairs = _corner_pairs(loop)
    lines = (
        "A ray a little below the tile centres crosses exactly the loop's | 7 F.",
        f"Here is row {row + 1} from the top{part} (x crossing, = inside, ~ outside):",
        "  tiles   " + case.tiles[row, span].tobytes().decode(),
        "  loop    " + loop.rstrip(),
        "  ray     " + ray,
        "  inside  " + "".join("I" if i else " " for i in case.inside[row, span]).rstrip(),
        f"Crossings: {crossed[span].sum()}{earlier}. Tiles off the loop after an odd number: "
        f"{case.inside[row, span].sum()}. Corners come in pairs:",
        *(
            f"  {kind[0]}-{kind[1]} counts {why}"
            + (f" (at tile {first + pairs[kind].start() + 1})" if kind in pairs else "")
            for kind, why in _PAIRS.items()
        ),
    )
    return Section("One ray", lines)


def _totals(case: MazeCase) -> Section:
    down, up = (case.count_odd(case.crossings(pipes)) for pipes in (DOWN, UP))
    lines = (
        f"Shifted down, crossing | 7 F, the rays of all rows find {down} enclosed tiles.",
        f"Shifted up, crossing | L J, they find {up}.",
    )
    return Section("All rays", lines)
