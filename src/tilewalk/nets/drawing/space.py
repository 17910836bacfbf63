"""The picture of a net in space: its shells, beside the polytope that they tend to."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import MapError
from tilewalk.nets.drawing.shells import Shells, ink, typical_length
from tilewalk.output.render import solid
from tilewalk.output.render.solid import Body
from tilewalk.output.scene import RED, Key, Lines, Scene
from tilewalk.periodic.growth.polytope.hull import Hull

_WIDTH, _HEIGHT = 100, 54  # Cells.
_USUAL, _MOST_USUAL, _MOST = 70, 400, 1500  # Vertices in the shells.


class SpaceView:
    limit = None
    origin = (0, 0)

    def __init__(self, shells: Shells, steps: int | None, axes: NDArray[np.float64] | None) -> None:
        self._turn = turn_to(axes)
        shells.grow(steps, min(_MOST_USUAL, max(_USUAL, shells.component.size)), _MOST)
        self._shells, self._distances = shells, [*shells.vertices.values()]
        self._points = _scaled(shells.points([*shells.vertices])) @ self._turn
        self._edges = shells.edges([*shells.vertices])
        self._size = min(0.036, max(0.01, typical_length(self._points, self._edges) / 6))
        self._polytope = self._limit() if shells.component.rank == 3 else None

    def _limit(self) -> Body:
        rays = [(*ray.copies, ray.steps) for ray in self._shells.rays]
        hull, points = Hull(4, rays), _scaled(self._shells.corners(1)) @ self._turn
        number = {ray: n for n, ray in enumerate(rays)}
        faces = [[number[ray] for ray in hull.corners(on)] for on in hull.facets.values()]
        faces = [_in_order(face, points) for face in faces]
        return Body((77, _HEIGHT / 2), 20, points.round(4).tolist(), faces=faces)

    def scene(self) -> Scene:
        return self._scene(self._shells.radius)

    def frames(self) -> Iterator[Scene]:
        return map(self._scene, self._shells.radii())

    def page(self) -> tuple[Scene, dict[str, object]]:
        bodies = [*map(asdict, self._bodies(self._shells.radius))]
        return self.scene(), {"kind": "solid", "bodies": bodies, "style": solid.STYLE}

    def _bodies(self, radius: int) -> list[Body]:
        reached = [distance for distance in self._distances if distance <= radius]
        balls = [(ink(distance, radius), self._size) for distance in reached]
        balls[0] = RED, 1.6 * self._size
        sticks = [(a, b, solid.EDGE, self._size / 3) for a, b in self._edges if b < len(reached)]
        centre = (28 if self._polytope else _WIDTH / 2, _HEIGHT / 2)
        points = self._points[: len(reached)].round(4).tolist()
        return [Body(centre, 24.5, points, balls, sticks), *filter(None, [self._polytope])]

    def _scene(self, radius: int) -> Scene:
        shapes = [shape for body in self._bodies(radius) for shape in solid.shapes(body)]
        square = [(0.1, 0.5), (0.5, 0.1), (0.9, 0.5), (0.5, 0.9), (0.1, 0.5)]
        keys = [Key("the start", "", shapes=[solid.ball((0.5, 0.5), RED, 0.3)])]
        if self._polytope:
            face = Lines("key", [square], solid.STYLE["rim"], 0.06, solid.STYLE["faces"][3])
            keys.append(Key("limit polytope: the shape from far away", "", shapes=[face]))
        spots = [(50 + 48 * x, 50 - 48 * y) for x, y, _ in solid.turned(self._points).tolist()]
        return self._shells.scene(radius, (_WIDTH, _HEIGHT), shapes, keys, spots)


def turn_to(axes: NDArray[np.float64] | None) -> NDArray[np.float64]:
    """The rotation after which the rows of `axes` first point right, up and at the viewer."""
    return np.eye(3) if axes is None else (solid.turned(np.eye(3)) @ axes).T


def facing(sides: NDArray[np.float64], direction: Sequence[int]) -> NDArray[np.float64]:
    """The axes in which a direction of the cell points at the viewer, with c upright, or else b."""
    if len(direction) != 3 or not any(direction) or max(map(abs, direction)) > 1000:
        raise MapError("a direction of view is three numbers up to 1,000, not all 0, such as 1,1,0")
    upright = (0, 0, 1) if any(direction[:2]) else (0, 1, 0)
    towards, up = np.array([direction, upright]) @ sides
    right = np.cross(up, towards)
    axes = np.array([right, np.cross(towards, right), towards])
    return np.asarray(axes / np.linalg.norm(axes, axis=1, keepdims=True), float)


def _scaled(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """The points, scaled to fit in a sphere of radius 1."""
    return points / (float(np.linalg.norm(points, axis=1).max()) or 1)


def _in_order(face: list[int], points: NDArray[np.float64]) -> list[int]:
    """A face's corners, anticlockwise as seen from outside."""
    centre = points[face].mean(axis=0)
    spokes = points[face] - centre
    normal = np.cross(spokes[1] - spokes[0], spokes[2] - spokes[0])
    sideways = np.cross(normal * np.sign(normal @ centre) / np.linalg.norm(normal), spokes[0])
    return [face[n] for n in np.argsort(np.arctan2(spokes @ sideways, spokes @ spokes[0]))]
