"""The picture of a plane net or a layer: its tiling, its shells, and the polygon they tend to."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, cos, sin, tau

import numpy as np

from tilewalk.nets.drawing.shells import Shells, Vertex, ink, typical_length
from tilewalk.output.scene import BLACK, RED, XY, Dots, Key, Label, Lines, Scene, Shape, start_mark

_SIDE = 100  # Cells across.
_USUAL, _MOST_USUAL, _MOST = 160, 2500, 12_000  # Vertices in the shells.
_CELLS_SHOWN = 7
_NUMBERED = 6  # Distances are written in if edges are this long.
_DARK, _FAINT = "#3d434b", "#d3d6da"


class PlaneView:
    limit = None
    origin = (0, 0)

    def __init__(self, shells: Shells, steps: int | None) -> None:
        shells.grow(steps, min(_MOST_USUAL, max(_USUAL, _CELLS_SHOWN * len(shells.graph))), _MOST)
        self._shells, self._distances = shells, [*shells.vertices.values()]
        corners = sorted(shells.corners(shells.radius).tolist(), key=lambda xy: atan2(xy[1], xy[0]))
        reach = max(abs(shells.points([*shells.vertices])).max(), np.abs(corners or [0]).max())
        zoom = 0.45 * _SIDE / (reach or 1)
        vertices = self._with_surroundings(_SIDE / 2 / zoom)
        points = shells.points(vertices) * zoom + _SIDE / 2
        self._edges = shells.edges(vertices)
        self._length = typical_length(points, self._edges)
        self._points: list[XY] = [(x, y) for x, y in points.tolist()]
        self._corners = [(x * zoom + _SIDE / 2, y * zoom + _SIDE / 2) for x, y in corners]

    def _with_surroundings(self, half: float) -> list[Vertex]:
        """The shells, and then the rest of the net, to a little beyond the frame."""
        shells = self._shells
        found, front = dict.fromkeys(shells.vertices), [*shells.vertices]
        while front and len(found) < 3 * _MOST:
            inside = abs(shells.points(front)).max(axis=1) < 1.3 * half
            ahead = (end for n in inside.nonzero()[0] for end in shells.graph.neighbours(front[n]))
            front = [end for end in dict.fromkeys(ahead) if end not in found]
            found |= dict.fromkeys(front)
        return [*found]

    def scene(self) -> Scene:
        return self._scene(self._shells.radius)

    def frames(self) -> Iterator[Scene]:
        return map(self._scene, self._shells.radii())

    def page(self) -> tuple[Scene, dict[str, object]]:
        return self.scene(), {"kind": "still"}

    def _scene(self, radius: int) -> Scene:
        points, length = self._points, self._length
        reached = sum(distance <= radius for distance in self._distances)
        size, width = min(0.9, max(0.2, length / 6)), min(0.3, max(0.1, length / 14))
        beyond = (_clipped(points[a], points[b]) for a, b in self._edges if b >= reached)
        within = [[points[a], points[b]] for a, b in self._edges if b < reached]
        shapes: list[Shape] = [
            Lines("tiling", [*filter(None, beyond)], _FAINT, width),
            Lines("polygon", [self._corners + self._corners[:1]], RED, 0.18),
            Lines("edges", within, _DARK, width),
        ]
        shells: list[list[XY]] = [[] for _ in range(radius + 1)]
        for point, distance in zip(points[:reached], self._distances, strict=False):
            shells[distance].append(point)
        for distance in range(radius, 0, -1):  # In a thick layer, the nearer is on top.
            grown = 1.35 if distance == radius else 1
            shapes.append(Dots("shell", shells[distance], ink(distance, radius), size * grown))
        if length >= _NUMBERED and len({(round(x), round(y)) for x, y in points}) == len(points):
            shapes += map(self._number, range(1, reached))
        shapes += start_mark(_SIDE / 2 - 0.5, _SIDE / 2 - 0.5, round(max(1, 1.6 * size) * 100))
        line = Lines("key", [[(0, 0.5), (1, 0.5)]], RED, 0.12)
        key = Key(f"limit polygon, at distance {self._shells.radius}", "", shapes=[line])
        keys = [key] if self._corners else []
        return self._shells.scene(radius, (_SIDE, _SIDE), shapes, keys, points)

    def _number(self, vertex: int) -> Label:
        """A vertex's distance, in the widest gap between its edges."""
        x, y = self._points[vertex]
        ends = (self._points[a + b - vertex] for a, b in self._edges if vertex in (a, b))
        angles = sorted(atan2(v - y, u - x) for u, v in ends)
        gap, start = max((b - a, a) for a, b in pairwise([*angles, angles[0] + tau]))
        at = x + 2.3 * cos(start + gap / 2), y + 2.3 * sin(start + gap / 2)
        return Label(at, str(self._distances[vertex]), 1.6, BLACK)


def _clipped(start: XY, end: XY) -> list[XY]:
    """The part of an edge that lies in the frame, if any does."""
    low, high = 0.0, 1.0
    for here, there in zip(start, end, strict=True):
        gap = there - here or 1e-9
        enters, leaves = sorted((-here / gap, (_SIDE - here) / gap))
        low, high = max(low, enters), min(high, leaves)
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    return [(x + t * dx, y + t * dy) for t in (low, high)] if low < high else []
