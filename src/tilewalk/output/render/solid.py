"""Draw bodies in space as flat shapes, the farthest first. In a page, `turntable.js` does so."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewalk.output.scene import NAVY, WHITE, XY, Dots, Lines, Shape

# The first view's angles in radians; the way to the light; and colours from dark or near onwards.
STYLE: dict[str, Any] = {
    "spin": 0.42,
    "tilt": 0.32,
    "light": (-0.4, 0.55, 0.73),
    "faces": ("#5b8fc7", "#74a2d2", "#8db4dd", "#a5c5e6", "#bcd5ee", "#d2e4f5", "#e6f0fa"),
    "sticks": ("#30353c", "#565c65", "#80868f", "#a9aeb5", "#cdd0d5"),
    "rim": NAVY,
    "halo": WHITE,
}


@dataclass(frozen=True)
class Body:
    """`points` lie in a sphere of radius 1, which is drawn at `centre` with this `radius`.

    Each point may have a ball, with a colour and a radius. `sticks` and `faces` join points by
    number. Faces make a convex solid, and run anticlockwise as seen from outside.
    """

    centre: XY
    radius: float
    points: Sequence[Sequence[float]]
    balls: Sequence[tuple[str, float]] = ()
    sticks: Sequence[tuple[int, int]] = ()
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


def shapes(body: Body) -> list[Shape]:
    points, (x0, y0), scale = turned(body.points), body.centre, body.radius
    flat = [(x0 + x * scale, y0 - y * scale) for x, y, _ in points.tolist()]
    layers: list[tuple[float, list[Shape]]] = []
    for face in body.faces:
        a, b, c = points[[*face[:3]]]
        if (normal := np.cross(b - a, c - a))[2] > 0:
            lit = normal @ STYLE["light"] / np.linalg.norm(normal)
            outline = [flat[n] for n in (*face, face[0])]
            layers.append((0, [Lines("face", [outline], STYLE["rim"], 0.12, _shade("faces", lit))]))
    for a, b in body.sticks:
        depth, width = min(points[a, 2], points[b, 2]), body.balls[b][1] * scale / 3
        colour = _shade("sticks", (1 - (points[a, 2] + points[b, 2]) / 2) / 2)
        layers.append((depth, [Lines("stick", [[flat[a], flat[b]]], colour, width)]))
    for at, depth, (colour, size) in zip(flat, points[:, 2].tolist(), body.balls, strict=False):
        radius = size * scale * (1 + depth / 4)
        layers.append(
            (depth, [Dots("halo", [at], STYLE["halo"], 1.2 * radius), ball(at, colour, radius)])
        )
    return [shape for _, layer in sorted(layers, key=lambda pair: pair[0]) for shape in layer]


def _shade(palette: str, share: float) -> str:
    colours: Sequence[str] = STYLE[palette]
    return colours[min(len(colours) - 1, max(0, int(share * len(colours))))]
