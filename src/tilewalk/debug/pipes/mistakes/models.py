"""Faulty maze solvers: each method, with one or two of its choices made wrongly."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from tilewalk.debug.findings import Cause, Model, choices
from tilewalk.debug.pipes.mistakes import causes as c
from tilewalk.debug.pipes.solved import Mask, MazeCase
from tilewalk.puzzles.maps.flood import reached_from

Wrong = tuple[Cause, ...]

# A ray's direction, and the two right sets of pipes for it to cross.
_RAYS = {
    "left": ("|7F", "|LJ"),
    "right": ("|7F", "|LJ"),
    "top": ("-LF", "-J7"),
    "bottom": ("-LF", "-J7"),
}


def _counted(case: MazeCase, wrong: Wrong, inside: Mask, loop: Mask | None = None) -> Mask:
    """The tiles that a faulty solver counts, given those that it takes to be inside."""
    loop = case.on_loop if loop is None else loop
    tiles = (~inside if c.OUTSIDE in wrong else inside) & ~loop
    return tiles & (case.maze.codes() == ord(".")) if c.ONLY_GROUND in wrong else tiles


def _facing(mask: Mask, side: str) -> Mask:
    """A view in which rays from this side run along the rows, from the left."""
    return (mask.T if side in ("top", "bottom") else mask)[
        :, :: 1 if side in ("left", "top") else -1
    ]


def _rays(wrong: Wrong, side: str, pipes: str, rows: str, case: MazeCase) -> Mask:
    loop = case.on_loop.copy()
    if c.FARTHEST_LOST in wrong:
        loop[tuple(case.path[case.loop.farthest])] = False
    if c.S_LOST in wrong:
        loop[case.maze.start] = False
    instead = {
        c.EVERY_CORNER: pipes[0] + "LJ7F",
        c.EVERY_TILE: "|-LJ7F",
        c.MIXED_CORNERS: pipes[0] + ("FJ" if "F" in pipes else "L7"),
    }
    crossed = case.any_of(next((instead[cause] for cause in wrong if cause in instead), pipes))
    crossed = crossed & (loop | ~case.on_loop if c.JUNK_CROSSES in wrong else loop)
    if c.S_ALWAYS in wrong or c.S_NEVER in wrong:
        crossed[case.maze.start] = c.S_ALWAYS in wrong
    odd, along = np.zeros_like(crossed), _facing(crossed, side)
    if c.STRETCH in wrong:
        along = np.diff(_facing(loop, side), prepend=False) & _facing(loop, side)
    parity = np.logical_xor.accumulate(along.ravel() if rows == "joined" else along, axis=-1)
    parity = parity.reshape(along.shape) ^ along
    if rows == "closed":
        parity &= np.logical_or.accumulate(along[:, ::-1], axis=1)[:, ::-1]
    _facing(odd, side)[:] = parity
    return _counted(case, wrong, odd, loop)


def _ray_models(most: int, *forms: tuple[str, str]) -> Iterator[Model]:
    loop, start = (c.FARTHEST_LOST, c.S_LOST), (c.S_ALWAYS, c.S_NEVER)
    pipes = (c.EVERY_CORNER, c.EVERY_TILE, c.MIXED_CORNERS)
    endings = {
        "": "",
        "joined": ", with a count that is not reset for each row",
        "closed": ", and tiles counted only between two crossings",
    }
    for wrong in choices(
        start, [c.JUNK_CROSSES], [c.ONLY_GROUND, c.OUTSIDE], pipes, loop, most=most
    ):
        if c.S_LOST in wrong and {*start} & {*wrong}:
            continue
        for side, rows in forms:
            for crossing in _RAYS[side]:
                which = "" if {*pipes} & {*wrong} else f" at {' '.join(crossing)}"
                form = f"crossings counted from the {side}{which}{endings[rows]}"
                yield Model(wrong, form, partial(_rays, wrong, side, crossing, rows))


def _first_bend(wrong: Wrong, way: int, side: str, case: MazeCase) -> Mask:
    path = np.roll(case.path[::way], 0 if way > 0 else 1, axis=0)
    down = np.roll(path[:, 0], -1) - path[:, 0]
    moves = np.flatnonzero(down)
    counts = moves[np.append(True, down[moves[1:]] == down[moves[:-1]])]
    signs = np.zeros(case.maze.shape, np.int32)
    signs[tuple(path[counts].T)] = down[counts]
    step = 1 if side == "left" else -1
    return _counted(case, wrong, np.cumsum(signs[:, ::step], axis=1)[:, ::step] != 0)


def _painted(wrong: Wrong, ends: tuple[int, ...], case: MazeCase) -> Mask:
    """Each step paints the inner side of the tile that it leaves (0), or enters (1), or both."""
    step = np.roll(case.path, -1, axis=0) - case.path
    inward = step[:, ::-1] * (np.array([-1, 1]) if case.twice_area > 0 else np.array([1, -1]))
    paint = np.zeros(case.maze.shape, np.bool_)
    for end in ends:
        paint[tuple((case.path + end * step + inward).T)] = True
    paint &= ~case.on_loop
    return _counted(
        case, wrong, paint if c.NO_FILL in wrong else reached_from(~case.on_loop, paint)
    )


def _flooded(wrong: Wrong, case: MazeCase) -> Mask:
    free = ~case.on_loop
    if c.NO_SQUEEZE not in wrong:  # At double resolution, with the pipes between the tiles.
        free = np.ones([2 * side - 1 for side in free.shape], np.bool_)
        free[tuple(2 * case.path.T)] = False
        free[tuple((case.path + np.roll(case.path, 1, axis=0)).T)] = False
    seeds = np.zeros_like(free)
    if c.ONE_CORNER in wrong:
        seeds[0, 0] = True
    else:
        seeds[[0, -1]] = seeds[:, [0, -1]] = True
    by = 1 if c.NO_SQUEEZE in wrong else 2
    return _counted(case, wrong, ~reached_from(free, seeds)[::by, ::by])


def _pick(wrong: Wrong, constant: int, way: int, case: MazeCase) -> int | Fraction:
    twice = case.twice_area
    if c.NOT_CLOSED in wrong:
        (r0, c0), (r1, c1) = case.path[[-1, 0] if way > 0 else [0, 1]].tolist()
        twice -= r0 * c1 - r1 * c0
    area = Fraction(abs(twice), 1 if c.NOT_HALVED in wrong else 2)
    area = -area if c.NEGATIVE in wrong else area
    length = case.loop.length
    corners = int(np.count_nonzero(case.crossings("LJ7F")))
    less = {c.AREA: 2, c.PICK_LENGTH: 2 * length, c.PICK_ADDS: -length, c.PICK_CORNERS: corners}
    return area - Fraction(next((less[k] for k in wrong if k in less), length), 2) + constant


def _other_models() -> Iterator[Model]:
    for side in _RAYS:
        replay = partial(_rays, (c.STRETCH,), side, _RAYS[side][0], "")
        yield Model((c.STRETCH,), f"crossings counted from the {side}", replay)
    for counting in ((), (c.ONLY_GROUND,), (c.OUTSIDE,)):
        for way in (1, -1):
            for side in ("left", "right"):
                wrong = (c.FIRST_BEND, *counting)
                yield Model(
                    wrong,
                    f"winding numbers counted from the {side}",
                    partial(_first_bend, wrong, way, side),
                )
    for wrong in choices([c.MISSES_BENDS], [c.NO_FILL], [c.ONLY_GROUND]):
        if wrong != (c.ONLY_GROUND,):
            for ends in [(0,), (1,)] if c.MISSES_BENDS in wrong else [(0, 1)]:
                yield Model(
                    wrong,
                    "the tiles on one side of the loop marked",
                    partial(_painted, wrong, ends),
                )
    for wrong in choices([c.NO_SQUEEZE], [c.ONE_CORNER], [c.ONLY_GROUND, c.OUTSIDE]):
        if wrong not in ((c.ONLY_GROUND,), (c.OUTSIDE,)):
            yield Model(wrong, "a flood fill from outside", partial(_flooded, wrong))
    yield Model((c.WINDING_SIGN,), "winding numbers", lambda case: np.zeros_like(case.on_loop))
    boundary = (c.AREA, c.PICK_LENGTH, c.PICK_ADDS, c.PICK_CORNERS)
    for wrong in choices([c.PICK_OFF], boundary, [c.NOT_HALVED], [c.NEGATIVE], [c.NOT_CLOSED]):
        for constant in (0, 2) if c.PICK_OFF in wrong else (1,):
            for way in (1, -1) if c.NOT_CLOSED in wrong else (1,):
                exact = partial(_pick, wrong, constant, way)
                yield Model(wrong, "the shoelace formula", exact)
                if c.NOT_CLOSED in wrong:
                    yield Model(wrong, "the shoelace formula", partial(_floored, exact))


def _floored(exact: Callable[[MazeCase], int | Fraction], case: MazeCase) -> int:
    return exact(case) // 1


MODELS = {
    1: [
        Model((c.WHOLE_LENGTH,), "", lambda case: case.loop.length),
        Model((c.FARTHEST_OFF,), "", lambda case: case.loop.farthest + 1),
        Model((c.FARTHEST_OFF,), "", lambda case: case.loop.farthest - 1),
        Model((c.STRAIGHT_LINE,), "", lambda case: int(abs(case.path - case.path[0]).sum(1).max())),
        Model((c.WHOLE_LENGTH, c.FARTHEST_OFF), "", lambda case: case.loop.length + 1),
        Model((c.WHOLE_LENGTH, c.FARTHEST_OFF), "", lambda case: case.loop.length - 1),
    ],
    2: sorted(
        [
            *_ray_models(2, ("left", ""), ("right", "")),
            *_other_models(),
            # These rarer methods get one mistake each. Pairs of them would often match by chance.
            *_ray_models(1, ("top", ""), ("bottom", ""), ("left", "joined"), ("left", "closed")),
        ],
        key=lambda model: len(model.causes),
    ),
}
