"""The tiles that a user got wrong, marked on any view."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.output.scene import BLACK, RED, WHITE, XY, Key, Lines, Scene, Shape, View

EXTRA, MISSING = "X", "?"
_CROSS = [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
_BOX = [[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]]


@dataclass(frozen=True)
class Marked:
    view: View
    extra: Set[tuple[int, int]]
    missing: Set[tuple[int, int]]

    @property
    def limit(self) -> Scene | None:
        return self.view.limit

    @property
    def origin(self) -> tuple[int, int]:
        return self.view.origin

    def scene(self) -> Scene:
        return self._marked(self.view.scene())

    def frames(self) -> Iterator[Scene]:
        yield from self.view.frames()
        yield self.scene()

    def page(self) -> tuple[Scene, dict[str, object]]:
        scene, data = self.view.page()
        return self._marked(scene), data

    def _marked(self, scene: Scene) -> Scene:
        (rows, cols), (top, left) = scene.cells.shape, self.origin
        glyphs = None if scene.glyphs is None else np.array(scene.glyphs)
        shapes, legend = [*scene.shapes], [*scene.legend]
        size = max(0.36, max(rows, cols) / 220)  # Large enough to find.
        for name, tiles, glyph, form, color in (
            ("extra", self.extra, EXTRA, _CROSS, RED),
            ("missing", self.missing, MISSING, _BOX, BLACK),
        ):
            cells = {((r + top) // scene.scale, (c + left) // scene.scale) for r, c in tiles}
            shown = sorted((r, c) for r, c in cells if 0 <= r < rows and 0 <= c < cols)
            shapes += _marks(name, [(c + 0.5, r + 0.5) for r, c in shown], form, color, size)
            key = _marks("key", [(0.5, 0.5)], form, color, 0.3)
            legend.append(Key(f"{len(tiles)} {name} in yours", glyph, shapes=key))
            if glyphs is not None and shown:
                glyphs[tuple(np.transpose(shown))] = glyph
        return replace(scene, shapes=shapes, legend=legend, glyphs=glyphs)


def _marks(
    name: str, at: list[XY], form: list[list[tuple[int, int]]], color: str, size: float
) -> list[Shape]:
    paths = [[(x + dx * size, y + dy * size) for dx, dy in path] for x, y in at for path in form]
    return [Lines("halo", paths, WHITE, size * 0.7), Lines(name, paths, color, size * 0.36)]
