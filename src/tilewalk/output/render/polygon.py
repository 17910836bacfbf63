"""The scene of a walk too long to draw: the polygon that its front tends to."""

import numpy as np
from numpy.typing import NDArray

from tilewalk.output.scene import (
    FILLS,
    GREY,
    NAVY,
    RAMP,
    WHITE,
    XY,
    Dots,
    Ink,
    Key,
    Label,
    Lines,
    Scene,
    Shape,
    start_mark,
)

_SIDE = 45  # Cells across. Only a terminal shows them; a picture has the true outline.
_REACH = 17.0
_MOST_LABELS = 12


def limit_scene(caption: str, rays: dict[str, XY]) -> Scene:
    """`rays` has each corner's label, and its speed in tiles a step."""
    names, speeds = [*rays], rays.values()
    top = max(abs(x) + abs(y) for x, y in speeds)
    zoom = _REACH / (1 if top > 0.5 else top)  # A slow garden would be a speck in the diamond.
    corners = [_place(x, y, zoom) for x, y in speeds]
    shapes: list[Shape] = [Lines("polygon", [corners + corners[:1]], NAVY, 0.14, FILLS[Ink.PASSED])]
    legend = [Key("limit polygon; its corners are the rays", "O", FILLS[Ink.PASSED])]
    if top > 0.5:
        diamond = [_place(x, y, zoom) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 0))]
        shapes.insert(0, Lines("open", [diamond], GREY, 0.08))
        legend.append(
            Key("with no rocks", "", shapes=[Lines("key", [[(0, 0.5), (1, 0.5)]], GREY, 0.1)])
        )
    shapes.append(Dots("rays", corners, RAMP[0], 0.3))
    placed: list[XY] = []
    for (x, y), name in zip(corners, names, strict=True) if len(names) <= _MOST_LABELS else ():
        dx, dy = x - _SIDE / 2, y - _SIDE / 2
        far = max(abs(dx), abs(dy))
        at = x + 2.9 * dx / far, y + 1.2 * dy / far
        if all(abs(at[0] - px) > 6 or abs(at[1] - py) > 1 for px, py in placed):
            placed.append(at)
            shapes.append(Label(at, name, 0.75))
    if placed:
        legend.append(
            Key(
                "(copies down, across) in steps",
                "",
                shapes=[Dots("key", [(0.5, 0.5)], RAMP[0], 0.25)],
            )
        )
    cells = _covered(corners) * np.uint8(Ink.REACHED + 4)
    glyphs = np.where(cells, "OO", "  ")  # Two characters make a square.
    glyphs[_SIDE // 2, _SIDE // 2] = "SS"
    return Scene(
        caption,
        cells,
        [*shapes, *start_mark(_SIDE // 2, _SIDE // 2, 60)],
        legend,
        fills=[WHITE] * len(FILLS),
        glyphs=glyphs,
        notes=[f"Rays, as (copies down, across) in steps: {', '.join(names)}"],
    )


def _place(x: float, y: float, zoom: float) -> XY:
    return _SIDE / 2 + x * zoom, _SIDE / 2 + y * zoom


def _covered(corners: list[XY]) -> NDArray[np.bool_]:
    """The cells within half a cell of the polygon, which may be a mere segment."""
    y, x = np.indices((_SIDE, _SIDE)) + 0.5
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    normals = [(1.0, 0.0), (0.0, 1.0), *((y1 - y0, x0 - x1) for (x0, y0), (x1, y1) in edges)]
    covered = np.ones((_SIDE, _SIDE), np.bool_)
    for nx, ny in normals:
        extent, slack = [nx * cx + ny * cy for cx, cy in corners], (abs(nx) + abs(ny)) * 0.49
        covered &= (min(extent) - slack <= nx * x + ny * y) & (
            nx * x + ny * y <= max(extent) + slack
        )
    return covered
