"""Pictures of a polygon, as shapes and as text. They stay legible however its sides differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from tilewalk.debug.polygon.lesson import between
from tilewalk.debug.polygon.solved import Box, PolygonCase, painted, tiles_in
from tilewalk.debug.problem import MarkedMap
from tilewalk.output.scene import (
    BLACK,
    NAVY,
    ORANGE,
    RED,
    WHITE,
    Dots,
    Key,
    Label,
    Lines,
    Scene,
    Shape,
    start_mark,
)
from tilewalk.output.text import brief
from tilewalk.puzzles.polygon.polygon import XY, named

_CELLS, _MARGIN = 50, 2  # Across a scene, and round each loop in it.
_AS_TILES = 40  # The most tiles along a side at which each one is drawn.
_FLATTEST = 4  # The greatest ratio of width to height, or of height to width.
_FRAMES = 20
_MOST_ROWS = 32  # Of tiles, in text.
FULL_ROOM = 64, 32  # Columns and rows of text, for a picture that stands alone.
_FINE = 100  # A loop is drawn to this part of a cell.
_LARGEST, _FITTING = "#7db3e8", "#fde9c0"
_MARKS = {
    "#": "on the loop",
    "I": "inside it",
    "S": "its start",
    "@": "the loop within the rectangle",
    "O": "the inside within it",
    "!": "the outside within it",
}


@dataclass(frozen=True)
class Layout:
    """Where each coordinate is drawn, from 0."""

    xs: dict[int, float]
    ys: dict[int, float]
    is_to_scale: bool

    def __call__(self, tile: XY) -> tuple[float, float]:
        return self.xs[tile[0]], self.ys[tile[1]]

    def path(self, tiles: Sequence[XY], fine: int) -> NDArray[np.int64]:
        """In whole parts of 1/`fine`, rounded down, and without points that repeat the last."""
        floats = [self.xs[x] for x, _ in tiles], [self.ys[y] for _, y in tiles]
        points = (np.array(floats).T * fine + 1e-6).astype(np.int64)
        kept: NDArray[np.int64] = points[np.diff(points, axis=0, prepend=-1).any(axis=1)]
        return kept


def layout(case: PolygonCase, room: tuple[float, float], legible: float) -> Layout:
    """To scale in a box that stands for a square, unless a gap would be less than `legible`."""
    longest, axes, is_to_scale = max(case.extent), [], True
    for lines, most in zip(case.lines, room, strict=True):
        span, count = lines[-1] - lines[0], len(lines) - 1
        shares = [(b - a) / span for a, b in pairwise(lines)]
        least = legible if 1.5 * legible * count <= most else 0
        if not least and 10 * count * sorted(shares)[count // 2] < 1:  # Most are in a cluster.
            least = most / 2 / count
        size = max(most * (span / longest), most / _FLATTEST, 1.5 * least * count)
        left, share = size, 1.0
        for small in sorted(shares):  # The gaps that are widened take their room from the rest.
            if small * left >= least * share:
                break
            left, share = left - least, share - small
        places = accumulate((max(least, gap * left / share) for gap in shares), initial=0.0)
        axes.append(dict(zip(lines, places, strict=True)))
        is_to_scale &= left == size == most * (span / longest)
    return Layout(axes[0], axes[1], is_to_scale)


def _by_tiles(case: PolygonCase, tile: float) -> Layout:
    """With a place for every row and column of a small loop."""
    xs, ys = ({n: (n - at[0]) * tile for n in range(at[0], at[-1] + 1)} for at in case.lines)
    return Layout(xs, ys, True)


def as_text(
    case: PolygonCase, box: Box | None, room: XY = FULL_ROOM, pair: int | None = None
) -> MarkedMap:
    """A character for each tile if they fit, and otherwise scaled to so many columns and rows.

    If the `box` is this `pair` of `case.pairs`, even the thinnest outside within it is marked.
    """
    corners, (xs, ys) = case.corners, case.lines
    scale = f"from {named((xs[0], ys[0]))} to {named((xs[-1], ys[-1]))}"
    if xs[-1] - xs[0] < room[0] and ys[-1] - ys[0] < _MOST_ROWS:
        placed = _by_tiles(case, 1)
    else:
        placed = layout(case, (room[0] - 1, room[1] - 1), 2)
        scale = "scaled down" if placed.is_to_scale else "not to scale"
    path = placed.path(corners, 1)
    on_loop, covered = painted(*path.T)
    kinds = on_loop + covered.astype(int)
    if box:
        ends = placed.path(box, 1)
        (x0, y0), (x1, y1) = ends.min(axis=0), ends.max(axis=0)
        kinds[y0 : y1 + 1, x0 : x1 + 1] += 3
    chars = np.array([*".I#!O@"])[kinds]
    if pair is not None and case.pairs:
        halves = case.pairs.outside_cells(pair).T / 2
        places = [placed.ys[y] for y in ys], [placed.xs[x] for x in xs]
        cells = (np.interp(at, range(len(of)), of) for at, of in zip(halves, places, strict=True))
        chars[tuple((at + 1e-6).astype(int) for at in cells)] = "!"
    if case.polygon.kind == "moves":
        chars[path[0, 1], path[0, 0]] = "S"
    rows = [*map("".join, chars.tolist())]
    key = [f"{mark} is {text}." for mark, text in _MARKS.items() if mark in "".join(rows)]
    return MarkedMap([*rows, f"({scale})"], key)


class PolygonView:
    limit = None
    origin = (0, 0)

    def __init__(self, loops: Sequence[PolygonCase], notes: Sequence[str] = ()) -> None:
        """A list of moves may have two loops, which are drawn side by side."""
        self._loops, self._notes = loops, notes
        self._has_boxes = loops[0].has_boxes

    def frames(self) -> Iterator[Scene]:
        """Trace the loop."""
        yield from (self._scene(done / _FRAMES) for done in range(1, _FRAMES))
        yield self.scene()

    def scene(self) -> Scene:
        return self._scene(1)

    def page(self) -> tuple[Scene, dict[str, object]]:
        return self.scene(), {"kind": "still"}

    def _scene(self, traced: float) -> Scene:
        shapes: list[Shape] = []
        figure: list[str] = []
        across, rows, is_to_scale = _CELLS // len(self._loops), 0.0, True
        for k, case in enumerate(self._loops):
            placed = self._placed(case, across - 2 * _MARGIN, k * across)
            shapes += self._shapes(case, placed, traced)
            rows, is_to_scale = max(rows, *placed.ys.values()), is_to_scale and placed.is_to_scale
            title = [f"Part {k + 1}, by its {case.polygon.reading}"] if self._loops[1:] else []
            shapes += [Label(((k + 0.5) * across, 1), text, 0.75) for text in title]
            if traced == 1:
                text = as_text(case, case.best(2) if self._has_boxes else None)
                figure += [*title, *text.rows, " ".join(text.key), ""]
        if self._has_boxes:
            figure.insert(-1, f"The rectangle is {between(self._loops[0].best(2))}.")
        notes = ["not to scale, so that narrow gaps can be seen"] * (not is_to_scale)
        cells = np.zeros((int(rows) + _MARGIN + 1, _CELLS), np.uint8)
        return Scene(
            self._caption(),
            cells,
            shapes,
            self._legend(),
            subtitle="; ".join([*notes, *self._notes]),
            figure=figure[:-1],
        )

    def _caption(self) -> str:
        first = self._loops[0]
        if self._has_boxes:
            anywhere, inside = (brief(tiles_in(first.best(part))) for part in (1, 2))
            return f"Largest rectangle {anywhere}; on or inside the loop {inside}"
        return "Tiles covered: " + " and ".join(brief(c.polygon.covered) for c in self._loops)

    def _placed(self, case: PolygonCase, room: int, left: int) -> Layout:
        """In the middle of its own part of the scene."""
        side = max(case.extent)
        is_small = side < _AS_TILES
        placed = (
            _by_tiles(case, min(3, room / side)) if is_small else layout(case, (room, room), 0.7)
        )
        across = left + (_CELLS // len(self._loops) - max(placed.xs.values())) / 2
        return Layout(
            {x: at + across for x, at in placed.xs.items()},
            {y: at + _MARGIN + 1 for y, at in placed.ys.items()},
            placed.is_to_scale,
        )

    def _shapes(self, case: PolygonCase, placed: Layout, traced: float) -> list[Shape]:
        corners = case.corners
        ring = (*corners, corners[0])[: 1 + max(1, round(traced * len(corners)))]
        path = [(x / _FINE, y / _FINE) for x, y in placed.path(ring, _FINE).tolist()]
        width = 0.16 if len(corners) < 100 else 0.06
        loop = Lines("loop", [path], NAVY, width)
        if traced < 1:
            return [loop]
        shapes: list[Shape] = [Lines("inside", [path], NAVY, 0, ORANGE), loop]
        if self._has_boxes:
            largest, fitting = (_outline(placed, case.best(part)) for part in (1, 2))
            shapes.insert(1, Lines("fitting", [fitting], RED, 0.1, _FITTING))
            shapes.insert(2, Lines("largest", [largest], _LARGEST, 0.16))
            shapes.append(Dots("largest", largest[:3:2], _LARGEST, 0.45))
            shapes.append(Dots("fitting", fitting[:3:2], RED, 0.36))
        if max(case.extent) < _AS_TILES:
            tiles = [(x, y) for x in placed.xs for y in placed.ys]
            covered = [placed(tile) for tile in tiles if tile in case.polygon]
            shapes.append(Dots("covered", covered, BLACK, 0.16))
        if not self._has_boxes:
            x, y = placed(corners[0])
            return [*shapes, *start_mark(y - 0.5, x - 0.5, 50)]
        for at, other, way in (*case.best(2), -1), (*case.best(2)[::-1], 1):
            (x, y), half = placed(at), 0.2 * len(named(at)) + 0.2
            beside = x + half if at[0] > other[0] else x - half
            where = min(max(beside, half), _CELLS - half), y + way
            shapes.append(Label(where, named(at), 0.65, plate=WHITE))
        return shapes

    def _legend(self) -> list[Key]:
        def line(color: str) -> list[Shape]:
            return [Lines("key", [[(0.0, 0.5), (1.0, 0.5)]], color, 0.2)]

        keys = [Key("loop", "", shapes=line(NAVY)), Key("inside", "", ORANGE)]
        if self._has_boxes:
            keys.append(Key("largest rectangle (part 1)", "", shapes=line(_LARGEST)))
            keys.append(Key("largest that fits (part 2)", "", _FITTING))
        if any(max(case.extent) < _AS_TILES for case in self._loops):
            keys.append(Key("a covered tile", "", shapes=[Dots("key", [(0.5, 0.5)], BLACK, 0.16)]))
        return keys


def _outline(placed: Layout, box: Box) -> list[tuple[float, float]]:
    (x0, y0), (x1, y1) = map(placed, box)
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
