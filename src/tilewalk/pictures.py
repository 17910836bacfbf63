"""A map's picture, which can be printed, saved or shown in a notebook."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import index

from tilewalk.core.errors import MapError, refuse_options
from tilewalk.core.files import write_whole
from tilewalk.core.limits import check_steps
from tilewalk.core.progress import Meter, Progress
from tilewalk.debug.explain.explanation import explained
from tilewalk.debug.explain.my_tiles import compare
from tilewalk.debug.kinds import puzzle_of
from tilewalk.nets.coordination import coordination
from tilewalk.nets.drawing.shells import Shells
from tilewalk.nets.drawing.view import view_of
from tilewalk.nets.net import Net, is_structure
from tilewalk.output.blocks import Section
from tilewalk.output.render import terminal
from tilewalk.output.render.marks import Marked
from tilewalk.output.render.scene import Scene, View
from tilewalk.output.render.sheet import Sheet, lay_out
from tilewalk.output.render.svg import svg
from tilewalk.output.text import printable
from tilewalk.puzzles.maps.grids import Garden, Maze

# What each kind of file has near its start.
FORMATS = {".svg": b"<svg", ".png": b"\x89png", ".gif": b"gif8", ".html": b"html"}
_NARROWEST, _WIDEST = 100, 6000


class Picture:
    """Made by `picture`. `str()` gives the terminal's version, without colour."""

    def __init__(
        self,
        view: View,
        sections: Callable[[], Iterable[Section]],
        title: str,
        meter: Meter,
        size: int | None = None,
    ) -> None:
        self._view, self._sections = view, sections
        self._title, self._meter, self._size = printable(title), meter, size

    @cached_property
    def _scene(self) -> Scene:
        return self._view.limit or self._view.scene()

    def __str__(self) -> str:
        return self.text()

    def text(self, *, width: int = terminal.WIDEST, color: bool = False) -> str:
        """The terminal's version, scaled down to `width` columns, with ANSI codes if `color`.

        >>> picture(Maze.parse("S7\\nLJ")).text(width=40).split()[:2]
        ['S┓', '┗┛']
        """
        return terminal.text(self._scene, width, color)

    def __repr__(self) -> str:
        return f"<Picture: {self._scene.caption}>"

    def _repr_svg_(self) -> str:
        return svg(lay_out(self._scene, self._title, self._size))

    def _repr_png_(self) -> bytes:
        from tilewalk.output.render.raster import png

        return png(lay_out(self._scene, self._title, self._size))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a .svg, .png, .gif or .html file, whole or not at all.

        Raises ValueError if `path` has another ending, and OSError if it cannot be written, or
        holds something other than a picture of that kind.

        >>> picture(Net.named("kagome")).save("kagome.svg")  # doctest: +SKIP
        """
        suffix = os.path.splitext(path)[1].lower()
        if suffix in FORMATS and os.path.isfile(path) and os.path.getsize(path):
            with open(path, "rb") as file:
                if FORMATS[suffix] not in file.read(4096).lower():
                    cause = f"this is no {suffix[1:].upper()} file, so it was not replaced"
                    raise FileExistsError(errno.EEXIST, cause, os.fspath(path))
        if suffix == ".svg":
            data = self._repr_svg_().encode()
        elif suffix == ".png":
            data = self._repr_png_()
        elif suffix == ".gif":
            from tilewalk.output.render.raster import gif

            data = gif(self._film())
        elif suffix == ".html":
            from tilewalk.output.render.page import page

            data = page(self._title, self._view, self._sections()).encode()
        else:
            raise ValueError(f"a picture's name ends in one of {', '.join(FORMATS)}")
        write_whole(path, data)

    def _film(self) -> Iterator[Sheet]:
        for done, scene in enumerate(self._view.frames()):
            self._meter.report("drawing frames", done)
            yield lay_out(scene, self._title, self._size)
        if self._view.limit:
            yield lay_out(self._view.limit, self._title, self._size)


def picture(
    map: Maze | Garden | Net,
    *,
    steps: int | None = None,
    tiled: bool = False,
    rays: bool = False,
    my_tiles: object = None,
    start_pipe: str | None = None,
    start: tuple[int, int] | None = None,
    vertex: str | None = None,
    title: str = "",
    size: int | None = None,
    view: Sequence[int] | None = None,
    progress: Progress | None = None,
    max_memory: int | None = None,
    max_seconds: float | None = None,
) -> Picture:
    """Draw a maze's loop, or a garden after `steps`: by default 64, or 26,501,365 if tiled.

    Args:
        map: The maze or garden; or a net, which is drawn out to distance `steps`.
        steps, tiled, start, start_pipe, progress, max_memory, max_seconds: As for `explain`.
        rays: Whether to show a maze's rays and crossings.
        my_tiles: Your own tiles, as for `explain`. The extra and the missing are marked.
        vertex: Where a net's distances start.
        title: Shown in files, under the caption.
        size: The width in pixels of an SVG, PNG or GIF, from 100 to 6,000.
        view: For a net in space, the direction to look from, in the cell's sides: (0, 0, 1) is c.

    Returns:
        A picture that can be printed, saved, or shown in a notebook.

    Raises:
        MapError: The maze has no single loop, or an option is for the other kind of map.
        LimitError: The work would pass a limit.

    >>> print(picture(Maze.parse("S-7\\n|.|\\nL-J")))
    S━┓
    ┃I┃
    ┗━┛
    <BLANKLINE>
    Loop of 8 tiles: farthest 4, enclosed 1
    ━ loop   ─ junk   I enclosed
    """
    meter = Meter(progress, max_memory, max_seconds)
    if size is not None and not _NARROWEST <= index(size) <= _WIDEST:
        raise MapError(f"a picture is from {_NARROWEST} to {_WIDEST:,} pixels wide")
    options = {"tiled": tiled, "start": start, "rays": rays, "start_pipe": start_pipe}
    if isinstance(map, Net):
        refuse_options("net", options | {"my_tiles": my_tiles})
        sequence = coordination(
            map, vertex, progress=progress, max_memory=max_memory, max_seconds=max_seconds
        )
        shells = Shells(map, sequence.vertex, sequence.rays, sequence)
        drawn = view_of(shells, None if steps is None else check_steps(steps), view)
        return Picture(drawn, shells.sections, title, meter, size)
    if is_structure(map):
        raise TypeError("to draw these atoms, first make them a net with Net.from_structure")
    problem = puzzle_of(map).problem(map, meter, steps=steps, vertex=vertex, **options)
    refuse_options(map.alphabet.noun, {"view": view})
    drawn, more = problem.view(), []
    if my_tiles is not None:
        found = compare(problem, my_tiles)
        drawn, more = Marked(drawn, found.extra, found.missing), [found.section]
    return Picture(drawn, lambda: [*explained(problem).sections, *more], title, meter, size)
