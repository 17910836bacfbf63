"""Sheets as PNG and GIF."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from tilewalk.core.errors import LimitError
from tilewalk.output.render.sheet import Sheet, plate_corners
from tilewalk.output.scene import WHITE, XY, Dots, Lines, Scene, Shape

_FINE = 2  # Pillow does not smooth lines, so they are drawn this much larger and then reduced.
_MOST_PIXELS = 200_000_000  # Before that reduction.
_font = cache(ImageFont.load_default)


def png(sheet: Sheet) -> bytes:
    return _encoded(_image(sheet), "PNG")


def gif(sheets: Iterable[Sheet]) -> bytes:
    images = [
        _image(sheet).quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
        for sheet in sheets
    ]
    size = max(image.width for image in images), max(image.height for image in images)
    frames = []
    for image in images:  # Its first pixel is of the white margin.
        frame = image.crop((0, 0, *size))
        frame.paste(image.crop((0, 0, 1, 1)).resize(size))
        frame.paste(image)
        frames.append(frame)
    pace = max(120, min(500, 4000 // len(frames)))
    durations = [pace] * (len(frames) - 1) + [3000]
    return _encoded(
        frames[0], "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


def _encoded(image: Image.Image, kind: str, **options: object) -> bytes:
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def _cells(scene: Scene) -> Image.Image:
    image = Image.frombytes("P", scene.cells.shape[::-1], scene.cells.tobytes())
    image.putpalette(bytes.fromhex("".join(color[1:] for color in scene.fills)))
    return image


def _image(sheet: Sheet) -> Image.Image:
    fine = ceil(_FINE * sheet.zoom)
    if sheet.width * sheet.height * fine**2 > _MOST_PIXELS:
        raise LimitError("this picture would have too many pixels; make it smaller, or an SVG")
    image = Image.new("RGB", (sheet.width * fine, sheet.height * fine), WHITE)
    cells, zoom = _cells(sheet.scene), sheet.cell * fine
    cells = cells.resize((cells.width * zoom, cells.height * zoom), Image.Resampling.NEAREST)
    image.paste(cells.convert("RGB"), (sheet.origin[0] * fine, sheet.origin[1] * fine))
    pen = ImageDraw.Draw(image)
    for shape in sheet.shapes:
        _draw(pen, shape, fine)
    return image.reduce(fine) if sheet.zoom == 1 else image.resize(sheet.size)


def _legible(text: str) -> str:
    """Pillow's own font has only ASCII. Accents are dropped, and other characters spelt out."""
    bare = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "".join(bare).encode("ascii", "backslashreplace").decode()


def _fine(points: Iterable[XY], fine: int) -> list[XY]:
    return [(x * fine - 0.5, y * fine - 0.5) for x, y in points]


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, fine: int) -> None:
    if isinstance(shape, Lines):
        width = round(shape.width * fine)
        for path in shape.paths:
            if shape.fill:
                pen.polygon(_fine(path, fine), shape.fill)
            if width:
                pen.line(_fine(path, fine), shape.color, width)
            if width > 3:
                _draw(pen, Dots("joints", path, shape.color, shape.width / 2), fine)
    elif isinstance(shape, Dots):
        r = max(0.5, shape.radius * fine - 0.5)
        for x, y in _fine(shape.points, fine):
            pen.ellipse((x - r, y - r, x + r, y + r), shape.color)
    else:
        if shape.plate:
            pen.rectangle(_fine(plate_corners(shape), fine), shape.plate)
        font, anchor = _font(max(1, round(shape.size * fine))), "mm" if shape.centred else "lm"
        pen.text(_fine([shape.at], fine)[0], _legible(shape.text), shape.color, font, anchor)
