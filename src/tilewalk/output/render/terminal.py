"""A scene as text, with or without ANSI colour."""

import textwrap
from itertools import groupby
from math import ceil

from tilewalk.output.scene import SHADES, Ink, Scene, pooled

WIDEST = 200  # Columns, when no terminal says how many.
_BLOCKS = " ░█I#+" + "O" * SHADES
_BLUES = (26, 26, 32, 32, 33, 33, 39, 39)
_STYLES = ("2", "2", "1", "30;48;5;214", "2", "38;5;110", *(f"1;38;5;{n}" for n in _BLUES))
_RAY = "38;5;166"
ASCII = str.maketrans("┃━┗┛┓┏│─└┘┐┌╂═┄┼█░", "|-LJ7F|-....x=~+#.")


def text(scene: Scene, width: int = WIDEST, color: bool = False) -> str:
    if scene.figure:
        return "\n".join(
            [*scene.figure, "", scene.caption, scene.subtitle[:1].upper() + scene.subtitle[1:]]
        )
    rows, cols = scene.cells.shape
    room = max(8, width)
    wide = 1 if scene.glyphs is None else len(scene.glyphs[0, 0])
    if scene.glyphs is not None and cols * wide + len(scene.borders[1]) <= room and rows <= 300:
        lines, scale = _whole(scene, scene.glyphs.tolist(), color), 1
        keys = [f"{key.glyph} {key.text.partition(' (')[0]}" for key in scene.legend if key.glyph]
    else:
        by = ceil(max(rows, cols) / room)
        cells, scale = pooled(scene.cells, by).tolist(), by * scene.scale
        lines = [_painted([(_BLOCKS[ink], ink) for ink in row], color) for row in cells]
        inks = sorted({min(ink, Ink.REACHED) for row in cells for ink in row} - {Ink.BLANK})
        names = {Ink.INSIDE: "enclosed", Ink.PASSED: "wrong parity"}
        keys = [f"{_BLOCKS[ink]} {names.get(Ink(ink), Ink(ink).name.lower())}" for ink in inks]
    scaled = [f"Scaled down: a character is {scale}x{scale} tiles."] if scale > 1 else []
    notes = [part for note in scene.notes for part in textwrap.wrap(note, max(room, 60))]
    figure = "\n".join(lines).strip("\n")
    return "\n".join([figure, "", scene.caption, "   ".join(keys), *scaled, *notes])


def _whole(scene: Scene, glyphs: list[list[str]], color: bool) -> list[str]:
    above, before = map(set, scene.borders)
    lines = []
    for number, row in enumerate(scene.cells.tolist()):
        if number in above:
            rule = "".join("┼─" if col in before else "─" for col in range(len(row)))
            lines.append(_painted([(rule, Ink.BLANK)], color))
        parts = []
        for col, ink in enumerate(row):
            if col in before:
                parts.append(("│", Ink.BLANK.value))
            parts.append((glyphs[number][col], ink))
        lines.append(_painted(parts, color))
        if ray := scene.underlines.get(number):
            lines.append(f"\x1b[{_RAY}m{ray}\x1b[0m" if color else ray)
    return lines


def _painted(parts: list[tuple[str, int]], color: bool) -> str:
    plain = "".join(glyph for glyph, _ in parts).rstrip()
    if not color or not plain:
        return plain
    runs = groupby(parts, lambda part: _STYLES[part[1]])
    return "".join(f"\x1b[{style}m{''.join(g for g, _ in run)}\x1b[0m" for style, run in runs)
