"""A map drawn as it is written, with nothing solved, so that a faulty one can be seen too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tilewalk.debug.pipes.scene import pipe_strokes
from tilewalk.output.scene import NAVY, RED, Ink, Key, Lines, Scene, Shape, centres, start_mark
from tilewalk.puzzles.maps.grids import Point

_LONGEST = 250  # Tiles along a side.


@dataclass(frozen=True)
class Sketch:
    """The `rows` may differ in length, and hold any characters. `fault` is a tile to box."""

    rows: Sequence[str]
    caption: str = ""
    fault: Point | None = None
    limit = None
    origin = (0, 0)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), max(map(len, self.rows), default=0)

    @property
    def is_worth_drawing(self) -> bool:
        """Whether it is small enough, and made mostly of tiles."""
        text = "".join(self.rows)
        return max(self.shape) <= _LONGEST and sum(map(text.count, "|-LJ7F.#S")) > 0.8 * len(text)

    def scene(self) -> Scene:
        rows, cols = self.shape
        text = "".join(row.ljust(cols) for row in self.rows).encode("ascii", "replace")
        codes = np.frombuffer(text, np.uint8).reshape(rows, cols)
        shapes: list[Shape] = [Lines("pipes", [*pipe_strokes(codes).values()], NAVY, 0.1)]
        for x, y in centres(codes == ord("S"))[:2]:
            shapes += start_mark(y - 0.5, x - 0.5, max(rows, cols))
        legend = []
        if self.fault:
            shapes.append(boxes([self.fault], max(0.5, max(rows, cols) / 90)))
            legend.append(Key("the fault", "", shapes=[boxes([(0, 0)], 0.35)]))
        return Scene(self.caption, (codes == ord("#")) * np.uint8(Ink.ROCK), shapes, legend)

    def frames(self) -> Iterator[Scene]:
        yield self.scene()

    def page(self) -> tuple[Scene, dict[str, object]]:
        starts = ((r, row.index("S")) for r, row in enumerate(self.rows) if "S" in row)
        return self.scene(), {"kind": "tiles", "start": next(starts, None)}


def boxes(tiles: Sequence[Point], half: float) -> Lines:
    """A red square round each tile, reaching `half` from its centre."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
    paths = [[(c + 0.5 + x * half, r + 0.5 + y * half) for x, y in corners] for r, c in tiles]
    return Lines("box", paths, RED, half / 5)
