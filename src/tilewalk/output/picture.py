"""A picture that can be printed, saved or shown in a notebook."""

import errno
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from tilewalk.core.files import write_whole
from tilewalk.core.progress import Meter
from tilewalk.output.blocks import Section
from tilewalk.output.render import terminal
from tilewalk.output.render.sheet import Sheet, lay_out
from tilewalk.output.render.svg import svg
from tilewalk.output.scene import Scene, View
from tilewalk.output.text import printable

# What each kind of file has near its start.
FORMATS = {".svg": b"<svg", ".png": b"\x89png", ".gif": b"gif8", ".html": b"html"}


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

        >>> from tilewalk import Maze, picture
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
