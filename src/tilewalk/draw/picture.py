"""A map's picture, which can be printed, saved or shown in a notebook."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from tilewalk.diagnosis.explain import Explanation, explain, refuse_foreign_options
from tilewalk.diagnosis.maze_case import MazeCase
from tilewalk.draw import terminal
from tilewalk.draw.garden_scene import RADIUS, GardenView
from tilewalk.draw.limit_scene import limit_scene
from tilewalk.draw.maze_scene import MazeView
from tilewalk.draw.scene import Scene
from tilewalk.draw.sheet import Sheet, lay_out
from tilewalk.draw.svg import svg
from tilewalk.errors import LimitError
from tilewalk.garden.law.law import find_law
from tilewalk.garden.reach import questions
from tilewalk.limits import Meter, Progress, check_steps
from tilewalk.maps.files import write_whole
from tilewalk.maps.grids import Garden, Maze
from tilewalk.text import printable

FORMATS = (".svg", ".png", ".gif", ".html")
_BYTES_A_TILE = 12  # Of a maze.


class Picture:
    """Made by `picture`. `str()` gives the terminal's version, without colour."""

    def __init__(
        self,
        view: MazeView | GardenView,
        limit: Scene | None,
        title: str,
        explained: Callable[[], Explanation],
        meter: Meter,
    ) -> None:
        self._view, self._limit, self._explained, self._meter = view, limit, explained, meter
        self._title = printable(title)

    @cached_property
    def _scene(self) -> Scene:
        return self._limit or self._view.scene()

    def __str__(self) -> str:
        return terminal.text(self._scene)

    def __repr__(self) -> str:
        return f"<Picture: {self._scene.caption}>"

    def _repr_svg_(self) -> str:
        return svg(lay_out(self._scene, self._title))

    def _repr_png_(self) -> bytes:
        from tilewalk.draw.raster import png

        return png(lay_out(self._scene, self._title))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .svg, .png, .gif or .html file, whole or not at all."""
        suffix = os.path.splitext(path)[1].lower()
        if suffix == ".svg":
            data = self._repr_svg_().encode()
        elif suffix == ".png":
            data = self._repr_png_()
        elif suffix == ".gif":
            from tilewalk.draw.raster import gif

            data = gif(self._film())
        elif suffix == ".html":
            from tilewalk.draw.page import page

            data = page(self._title, self._view, self._limit, self._explained()).encode()
        else:
            raise ValueError(f"a picture's name ends in one of {', '.join(FORMATS)}")
        write_whole(path, data)

    def _film(self) -> Iterator[Sheet]:
        for done, scene in enumerate(self._view.frames()):
            self._meter.report("drawing frames", done)
            yield lay_out(scene, self._title)
        if self._limit:
            yield lay_out(self._limit, self._title)


def picture(
    map: Maze | Garden,
    *,
    steps: int | None = None,
    tiled: bool = False,
    rays: bool = False,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    title: str = "",
    progress: Progress | None = None,
    max_memory: int | None = None,
) -> Picture:
    """Draw a maze's loop, or a garden after `steps`: by default 64, or 26,501,365 if tiled.

    >>> print(picture(Maze.parse("S-7\\n|.|\\nL-J")))
    S━┓
    ┃I┃
    ┗━┛
    <BLANKLINE>
    Loop of 8 tiles: farthest 4, enclosed 1
    ━ loop   ─ junk   I enclosed
    """
    refuse_foreign_options(map, {"rays": rays, "start_pipe": start_pipe}, steps, tiled, start)
    meter = Meter(progress, max_memory)
    if isinstance(map, Maze):
        meter.hold("the picture", _BYTES_A_TILE * len(map._cells))
        view = MazeView(MazeCase(map, start_pipe), rays)
        return Picture(view, None, title, partial(explain, map, start_pipe=start_pipe), meter)

    garden = map if start is None else map._started_at(start)
    explained = partial(
        explain, garden, steps=steps, tiled=tiled, progress=progress, max_memory=max_memory
    )
    goal = check_steps(questions(steps, tiled)[0][0])
    whole = GardenView(garden, goal, tiled, meter)
    if whole.fits:
        return Picture(whole, None, title, explained, meter)
    law = find_law(garden, meter.fresh())
    if not law.rays:
        raise LimitError(f"this island is too large to draw; use at most {RADIUS} steps")
    side = max(garden.shape)
    opening = GardenView(garden, min(max(2 * side + side // 2, 20), RADIUS // 2), tiled, meter)
    return Picture(opening, limit_scene(law, goal), title, explained, meter)
