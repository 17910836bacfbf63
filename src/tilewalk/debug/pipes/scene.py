"""The scene of a maze."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.progress import Meter
from tilewalk.debug.pipes.solved import MazeCase
from tilewalk.output.render.page import packed
from tilewalk.output.scene import (
    BLACK,
    FILLS,
    GREY,
    NAVY,
    ORANGE,
    RED,
    WHITE,
    XY,
    Dots,
    Ink,
    Key,
    Lines,
    Scene,
    Shape,
    centres,
    pooled,
    scale_for,
    start_mark,
)
from tilewalk.puzzles.pipes.kernels import OPENINGS

_BYTES_A_TILE = 12
_DETAILED = 250  # The longest side at which single pipes are drawn.
_MOST_RAYS = 24
_SHIFT = 0.78  # How far down its row a ray runs.
_FRAMES = 20  # For each of the two halves of the film.
_STEPS = ((0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0))
_LEVEL = [[(0.0, 0.5), (1.0, 0.5)]]


def _glyphs(pipes: str) -> NDArray[np.str_]:
    table = np.full(256, ".")
    table[list(b"|-LJ7F")] = list(pipes)
    return table


_LIGHT, _HEAVY = _glyphs("│─└┘┐┌"), _glyphs("┃━┗┛┓┏")


def _cross(x: float, y: float) -> list[list[XY]]:
    return [[(x - 0.2, y + dy), (x + 0.2, y - dy)] for dy in (-0.16, 0.16)]


def _ray_text(crossed: NDArray[np.bool_]) -> str:
    return "".join(np.where(crossed, "╂", np.where(np.cumsum(crossed) % 2, "═", "┄")))


def pipe_strokes(tiles: NDArray[np.uint8]) -> dict[XY, list[XY]]:
    """Each pipe tile's centre, and its stroke from edge to edge."""
    return {
        (x, y): [(x + dx, y + dy) for dx, dy in (_STEPS[one], (0.0, 0.0), _STEPS[other])]
        for pipe, (one, other) in OPENINGS.items()
        for x, y in centres(tiles == ord(pipe))
    }


class MazeView:
    limit = None
    origin = (0, 0)

    def __init__(self, case: MazeCase, rays: bool, meter: Meter) -> None:
        meter.hold("the picture", _BYTES_A_TILE * len(case.maze.cells))
        self.case, self.rays = case, rays
        self.rows, self.cols = case.maze.shape
        self.side = max(case.maze.shape)
        self.scale = scale_for(self.side)
        self.detailed = self.side <= _DETAILED

    def scene(self) -> Scene:
        loop = self.case.loop
        caption = f"Loop of {loop.length} tiles: farthest {loop.farthest}, enclosed {loop.enclosed}"
        met = np.flatnonzero(self.case.on_loop.any(axis=1)).tolist() if self.rays else []
        return self._scene(caption, loop.length, self.rows, met[:: 1 + len(met) // _MOST_RAYS])

    def frames(self) -> Iterator[Scene]:
        """Trace the loop, and then sweep a ray down the rows."""
        length = self.case.loop.length
        for traced in sorted({1 + (length - 1) * k // _FRAMES for k in range(_FRAMES + 1)}):
            yield self._scene(f"Tracing the loop: {traced} of {length} tiles", traced, 0, [])
        for row in sorted({self.rows * k // _FRAMES for k in range(_FRAMES)}):
            found = np.count_nonzero(self.case.inside[: row + 1])
            yield self._scene(f"Casting rays: {found} enclosed so far", length, row + 1, [row])
        yield self.scene()

    def page(self) -> tuple[Scene, dict[str, object]]:
        case, k = self.case, self.scale
        crossed = case.crossings()[::k]
        side = case.on_loop[::k] + np.uint8(2) * case.inside[::k]
        return self.scene(), {
            "kind": "maze",
            "crossings": packed(np.cumsum(crossed, axis=1, dtype=np.int32)[:, ::k]),
            "crossed": packed(crossed[:, ::k]),
            "start": case.maze.start,
            "tiles": packed(case.tiles[::k, ::k]),
            "place": packed(side[:, ::k]),
        }

    def _scene(self, caption: str, traced: int, swept: int, rays: list[int]) -> Scene:
        case = self.case
        cells = np.not_equal(case.tiles, ord(".")).view(np.uint8)
        if traced == case.loop.length:
            cells[case.on_loop] = Ink.LOOP
        else:
            cells[tuple(self.case.path[:traced].T)] = Ink.LOOP
        cells[:swept][case.inside[:swept]] = Ink.INSIDE
        row, col = (n // self.scale for n in case.maze.start)
        shapes = [*self._ray_shapes(rays), *start_mark(row, col, self.side // self.scale)]
        legend = self._legend(bool(rays))
        if not self.detailed:
            return Scene(caption, pooled(cells, self.scale), shapes, legend, scale=self.scale)
        glyphs = np.where(case.on_loop, _HEAVY[case.tiles], _LIGHT[case.tiles])
        glyphs[cells == Ink.INSIDE], glyphs[case.maze.start] = "I", "S"
        return Scene(
            caption,
            cells,
            [*self._pipe_shapes(cells, traced), *shapes],
            legend,
            fills=(WHITE, WHITE, WHITE, *FILLS[3:]),
            glyphs=glyphs,
            underlines={row: _ray_text(crossed) for row, crossed in self._crossings(rays).items()},
        )

    @cached_property
    def _pipes(self) -> dict[XY, list[XY]]:
        return pipe_strokes(self.case.tiles)

    def _pipe_shapes(self, cells: NDArray[np.uint8], traced: int) -> list[Shape]:
        loop = [(col + 0.5, row + 0.5) for row, col in self.case.path[:traced].tolist()]
        junk = centres((cells != Ink.LOOP) & ~self.case.any_of("."))
        closed = loop + loop[:1] if traced == self.case.loop.length else loop
        return [
            Lines("junk", [self._pipes[at] for at in junk], GREY, 0.07),
            Lines("loop", [closed], NAVY, 0.2 if self.side < 60 else 0.28),
            Dots("inside", centres(cells == Ink.INSIDE), BLACK, 0.13),
        ]

    def _ray_shapes(self, rows: list[int]) -> list[Shape]:
        """Rays are faint outside the loop and bold inside it."""
        k, thin = self.scale, max(0.02, self.side / self.scale / 1000)
        whole = [[(0.0, (row + _SHIFT) / k), (self.cols / k, (row + _SHIFT) / k)] for row in rows]
        within, marks = [], []
        for row, crossed in self._crossings(rows if self.detailed else []).items():
            points = [(col + 0.5, row + _SHIFT) for col in np.flatnonzero(crossed).tolist()]
            within += [points[n : n + 2] for n in range(0, len(points), 2)]
            marks += [stroke for point in points for stroke in _cross(*point)]
        return [
            Lines("rays", whole, RED, thin),
            Lines("within", within, RED, 0.04 + 2 * thin),
            Lines("crossings", marks, RED, 0.04 + thin),
        ]

    def _crossings(self, rows: list[int]) -> dict[int, NDArray[np.bool_]]:
        return dict(zip(rows, self.case.crossings()[rows], strict=True)) if rows else {}

    def _legend(self, rays: bool) -> list[Key]:
        if not self.detailed:
            return [
                Key("loop", "█", NAVY),
                Key("junk", "░", FILLS[Ink.JUNK]),
                Key("enclosed", "I", ORANGE),
            ]
        keys = [
            Key("loop", "━", shapes=[Lines("key", _LEVEL, NAVY, 0.25)]),
            Key("junk", "─", shapes=[Lines("key", _LEVEL, GREY, 0.1)]),
            Key("enclosed", "I", ORANGE, [Dots("key", [(0.5, 0.5)], BLACK, 0.13)]),
        ]
        ray = Lines("key", [*_LEVEL, *_cross(0.5, 0.5)], RED, 0.09)
        return [*keys, Key("a ray crosses the loop", "╂", shapes=[ray])] if rays else keys
