"""A sheet as SVG."""

import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from struct import pack

import numpy as np

from tilewalk.output.render.sheet import Sheet, plate_corners
from tilewalk.output.render.theme import DARK
from tilewalk.output.scene import WHITE, Dots, Ink, Lines, Scene, Shape

_MOST_VECTOR_CELLS = 70_000  # More are embedded as an image.


def svg(sheet: Sheet, themed: bool = False) -> str:
    """CSS cannot repaint an embedded image, so if it is to be `themed` there is a dark one too."""
    scene, (x, y), (width, height) = sheet.scene, sheet.origin, sheet.size
    as_image = scene.as_image or scene.cells.size > _MOST_VECTOR_CELLS
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {sheet.width} {sheet.height}" role="img" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>{escape(': '.join(filter(None, [sheet.title, scene.caption])))}</title>",
        f'<rect width="100%" height="100%" fill="{WHITE}"/>',
        f'<g class="cells" transform="translate({x} {y}) scale({sheet.cell})" '
        'shape-rendering="crispEdges">',
        *(_images(scene, themed) if as_image else _runs(scene)),
        "</g>",
        *map(_element, sheet.shapes),
        "</svg>\n",
    ]
    return "\n".join(filter(None, parts))


def _images(scene: Scene, themed: bool) -> Iterator[str]:
    yield _image(scene, scene.fills, "light")
    if themed:
        yield _image(scene, [DARK[fill] for fill in scene.fills], "dark")


def _image(scene: Scene, fills: Sequence[str], theme: str) -> str:
    """The cells as a PNG, written here because a browser's Python has no Pillow."""
    rows, cols = scene.cells.shape
    chunks = (
        b"IHDR" + pack(">2I5B", cols, rows, 8, 3, 0, 0, 0),
        b"PLTE" + bytes.fromhex("".join(color[1:] for color in fills)),
        b"IDAT" + zlib.compress(np.pad(scene.cells, [(0, 0), (1, 0)]).tobytes()),
        b"IEND",
    )
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        pack(">I", len(chunk) - 4) + chunk + pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return (
        f'<image class="{theme}" width="{cols}" height="{rows}" style="image-rendering:pixelated" '
        f'href="data:image/png;base64,{b64encode(png).decode()}"/>'
    )


def _runs(scene: Scene) -> Iterator[str]:
    """One path for each ink, with a rectangle for each run of cells in a row."""
    for ink, fill in enumerate(scene.fills):
        edges = np.argwhere(np.diff(scene.cells == ink, axis=1, prepend=False, append=False))
        if fill != WHITE and len(edges):
            runs = (f"M{a} {y}h{b - a}v1h{a - b}z" for y, a, _, b in edges.reshape(-1, 4).tolist())
            name = Ink(min(ink, Ink.REACHED)).name.lower()
            yield f'<path class="{name}" fill="{fill}" d="{"".join(runs)}"/>'


def _n(value: float) -> str:
    return f"{round(value, 1):.9g}"


def _element(shape: Shape) -> str:
    if isinstance(shape, Lines):
        d = "".join("M" + " ".join(f"{_n(x)} {_n(y)}" for x, y in path) for path in shape.paths)
        return d and (
            f'<path class="{shape.name}" fill="{shape.fill or "none"}" stroke="{shape.color}" '
            f'stroke-width="{_n(shape.width)}" stroke-linejoin="round" d="{d}"/>'
        )
    if isinstance(shape, Dots):
        r = _n(shape.radius)
        dots = "".join(f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{r}"/>' for x, y in shape.points)
        return dots and f'<g class="{shape.name}" fill="{shape.color}">{dots}</g>'
    (x0, y0), (x1, y1) = plate_corners(shape)
    box = f'x="{_n(x0)}" y="{_n(y0)}" width="{_n(x1 - x0)}" height="{_n(y1 - y0)}"'
    plate = f'<rect {box} fill="{shape.plate}"/>' if shape.plate else ""
    extra = ' class="count"' if shape.plate else ""
    extra += ' text-anchor="middle"' if shape.centred else ""
    return (
        f'{plate}<text x="{_n(shape.at[0])}" y="{_n(shape.at[1] + 0.35 * shape.size)}" '
        f'font-size="{_n(shape.size)}" fill="{shape.color}"{extra}>{escape(shape.text)}</text>'
    )
