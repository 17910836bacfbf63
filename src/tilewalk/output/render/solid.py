"""Draw bodies in space as flat shapes, the farthest first. In a page, `turntable.js` does so."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewalk.output.scene import NAVY, WHITE, XY, Dots, Lines, Shape

Stick = tuple[int, int, str, float]  # Two points by number, a colour and a width.

# Nets are dark and atoms are light, so that the two read apart in grey. The hues are from the
# "vibrant" and "light" schemes of Paul Tol, which suit every common kind of colour blindness.
NET_COLOURS = ("#16161d", "#cc3311", "#0077bb", "#00796b", "#aa3377", "#8a6d00")
UNIT_COLOURS = ("#77aadd", "#ee8866", "#44bb99", "#e0c84f", "#ffaabb", "#99ddff", "#aaaa00")
PALE, EDGE = "#d9d9d9", "#30353c"


def fading(colour: str, ground: str = WHITE) -> tuple[str, ...]:
    """Its shades from near to far, which blend into the `ground`."""
    pairs = [*zip(*(bytes.fromhex(each[1:]) for each in (colour, ground)), strict=True)]
    mixes = ([round(a + share * (b - a)) for a, b in pairs] for share in (0, 0, 0.1, 0.36, 0.56))
    return tuple([f"#{bytes(mix).hex()}" for mix in mixes])


# The first view's angles in radians; the way to the light; the colours of faces from dark to light;
# and the shades, from near to far, of the colours that fade.
STYLE: dict[str, Any] = {
    "spin": 0.42,
    "tilt": 0.32,
    "light": (-0.4, 0.55, 0.73),
    "faces": ("#5b8fc7", "#74a2d2", "#8db4dd", "#a5c5e6", "#bcd5ee", "#d2e4f5", "#e6f0fa"),
    "fades": {
        EDGE: (EDGE, "#565c65", "#80868f", "#a9aeb5", "#cdd0d5"),
        **{colour: fading(colour) for colour in (*NET_COLOURS, *UNIT_COLOURS)},
    },
    "rim": NAVY,
    "halo": WHITE,
}


@dataclass(frozen=True)
class Body:
    """`points` lie in a sphere of radius 1, which is drawn at `centre` with this `radius`.

    The first points may have balls, each with a colour and a radius. `faces` join points by
    number. They make a convex solid, and run anticlockwise as seen from outside.
    """

    centre: XY
    radius: float
    points: Sequence[Sequence[float]]
    balls: Sequence[tuple[str, float]] = ()
    sticks: Sequence[Stick] = ()
    faces: Sequence[Sequence[int]] = ()


def turned(
    points: ArrayLike, spin: float = STYLE["spin"], tilt: float = STYLE["tilt"]
) -> NDArray[np.float64]:
    """To the right, up and towards the viewer. The third axis stands upright."""
    x, y, z = np.transpose(np.asarray(points, float))
    right, away = x * cos(spin) - y * sin(spin), x * sin(spin) + y * cos(spin)
    return np.transpose([right, z * cos(tilt) + away * sin(tilt), z * sin(tilt) - away * cos(tilt)])


def ball(at: XY, colour: str, radius: float) -> Dots:
    return Dots("ball", [at], colour, radius)


def shapes(body: Body, spin: float = STYLE["spin"]) -> list[Shape]:
    points, (x0, y0), scale = turned(body.points, spin), body.centre, body.radius
    flat = [(x0 + x * scale, y0 - y * scale) for x, y, _ in points.tolist()]
    layers: list[tuple[float, list[Shape]]] = []
    for face in body.faces:
        a, b, c = points[[*face[:3]]]
        if (normal := np.cross(b - a, c - a))[2] > 0:
            lit = normal @ STYLE["light"] / np.linalg.norm(normal)
            outline = [flat[n] for n in (*face, face[0])]
            layers.append(
                (0, [Lines("face", [outline], STYLE["rim"], 0.12, _shade(STYLE["faces"], lit))])
            )
    depths = points[:, 2].tolist()
    for a, b, colour, width in body.sticks:
        shade = _faded(colour, (depths[a] + depths[b]) / 2)
        stick = Lines("stick", [[flat[a], flat[b]]], shade, width * scale)
        layers.append((min(depths[a], depths[b]), [stick]))
    for at, depth, (colour, size) in zip(flat, depths, body.balls, strict=False):
        radius = size * scale * (1 + depth / 4)
        halo = Dots("halo", [at], STYLE["halo"], 1.2 * radius)
        layers.append((depth, [halo, ball(at, _faded(colour, depth), radius)]))
    return [shape for _, layer in sorted(layers, key=lambda pair: pair[0]) for shape in layer]


def _faded(colour: str, depth: float) -> str:
    return _shade(STYLE["fades"].get(colour, [colour]), (1 - depth) / 2)


def _shade(colours: Sequence[str], share: float) -> str:
    return colours[min(len(colours) - 1, max(0, int(share * len(colours))))]
