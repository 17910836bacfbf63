"""Lay a scene out on a page of pixels, with its title and legend. SVG and PNG both draw this."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewalk.output.scene import BLACK, GREY, XY, Dots, Label, Lines, Scene, Shape

_MARGIN, _LONGEST, _NARROWEST, _LARGEST_CELL = 20, 1000, 640, 44
_SWATCH, _TEXT = 18, 15
EM = 0.56  # A generous guess at a character's width, over the font's size.


@dataclass(frozen=True)
class Sheet:
    scene: Scene
    title: str
    width: int
    height: int
    origin: tuple[int, int]  # Of the cells.
    cell: int  # Pixels along a cell's side; whole, so that cells stay sharp.
    shapes: list[Shape]  # In pixels.
    zoom: float = 1  # The file is so many times as large.

    @property
    def size(self) -> tuple[int, int]:
        return round(self.zoom * self.width), round(self.zoom * self.height)


def lay_out(scene: Scene, title: str, pixels: int | None = None) -> Sheet:
    """The file is so many `pixels` wide, if that is given."""
    rows, cols = scene.cells.shape
    cell = max(1, min(_LARGEST_CELL, _LONGEST // max(rows, cols)))
    width = max(_NARROWEST, cols * cell) + 2 * _MARGIN
    room = int((width - 2 * _MARGIN) / (_TEXT * EM))
    scaled = f"1 pixel is {scene.scale}x{scene.scale} tiles" if scene.scale > 1 else ""
    subtitle = "; ".join(
        filter(
            None,
            [
                title if len(title) < room - 30 else "..." + title[33 - room :],
                scene.subtitle,
                scaled,
            ],
        )
    )
    size = min(19, (width - 2 * _MARGIN) / EM / len(scene.caption))
    shapes: list[Shape] = [Label((_MARGIN, 28), scene.caption, size, centred=False)]
    if subtitle:
        shapes.append(Label((_MARGIN, 52), subtitle, _TEXT - 1, "#595959", centred=False))
    origin = (width - cols * cell) // 2, 72 if subtitle else 52
    shapes.append(_frame(origin, cols * cell, rows * cell, None))
    shapes += [_placed(shape, origin, cell) for shape in scene.shapes]

    x, y = _MARGIN, origin[1] + rows * cell + 16
    for key in scene.legend:
        length = _SWATCH + 24 + int(len(key.text) * _TEXT * 0.5)
        if x + length > width and x > _MARGIN:
            x, y = _MARGIN, y + _SWATCH + 8
        shapes.append(_frame((x, y), _SWATCH, _SWATCH, key.fill))
        shapes += [_placed(shape, (x, y), _SWATCH) for shape in key.shapes]
        shapes.append(
            Label((x + _SWATCH + 6, y + _SWATCH / 2), key.text, _TEXT, BLACK, None, False)
        )
        x += length
    zoom = pixels / width if pixels else 1
    return Sheet(scene, title, width, y + _SWATCH + _MARGIN, origin, cell, shapes, zoom)


def bare(scene: Scene, window: Sequence[range] = ()) -> Sheet:
    """The drawing alone, for a page that has the caption and legend as its own text.

    A `window` has the rows and the columns to show.
    """
    (rows, cols), cell = window or map(range, scene.cells.shape), _LARGEST_CELL
    origin = -cols.start * cell, -rows.start * cell
    shapes = [_placed(shape, origin, cell) for shape in scene.shapes]
    return Sheet(scene, "", len(cols) * cell, len(rows) * cell, origin, cell, shapes)


def plate_corners(label: Label) -> tuple[XY, XY]:
    (x, y), length = label.at, len(label.text) * label.size * 0.6
    left, pad = x - length / 2 if label.centred else x, label.size / 4
    return (left - pad, y - 0.62 * label.size), (left + length + pad, y + 0.62 * label.size)


def _frame(corner: XY, width: int, height: int, fill: str | None) -> Lines:
    x0, y0, x1, y1 = (
        corner[0] - 0.5,
        corner[1] - 0.5,
        corner[0] + width + 0.5,
        corner[1] + height + 0.5,
    )
    return Lines("frame", [[(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]], GREY, 1, fill)


def _placed(shape: Shape, origin: XY, cell: int) -> Shape:
    def moved(at: XY) -> XY:
        return origin[0] + at[0] * cell, origin[1] + at[1] * cell

    if isinstance(shape, Lines):
        paths = [[*map(moved, path)] for path in shape.paths]
        return replace(shape, paths=paths, width=shape.width and max(1, shape.width * cell))
    if isinstance(shape, Dots):
        return replace(shape, points=[*map(moved, shape.points)], radius=shape.radius * cell)
    return replace(shape, at=moved(shape.at), size=shape.size * cell)
