"""The scene of a net: its vertices by distance, and the polygon that they tend to."""

from collections.abc import Iterator, Mapping

import numpy as np

from tilewalk.core.errors import LimitError
from tilewalk.nets.net import Net
from tilewalk.nets.part import Around, Part, neighbours
from tilewalk.nets.sequence import Coordination
from tilewalk.render.scene import (
    BLACK,
    GREY,
    RAMP,
    RED,
    WHITE,
    XY,
    Dots,
    Key,
    Label,
    Lines,
    Scene,
    Shape,
    start_mark,
)
from tilewalk.report.blocks import Section
from tilewalk.report.text import brief, printable

Place = tuple[str, int, int]
Layout = tuple[complex, complex, Mapping[str, complex]]

_SIDE = 100  # Cells across.
_USUAL, _NUMBERED, _MOST = 280, 700, 12_000  # Vertices in a picture.
_MOST_SOLVED = 2000
_LIGHT = ("#9cc4ec", "#aacdef", "#b8d6f2", "#c6dff5")


class NetView:
    limit = None
    origin = (0, 0)

    def __init__(self, net: Net, sequence: Coordination, steps: int | None) -> None:
        self._sequence, self._around = sequence, neighbours(net)
        self._rings = _rings(self._around, sequence.vertex, steps)
        self._steps = len(self._rings) - 1 if steps is None else steps
        one, other, places = net.layout or _balanced(self._around, sequence.vertex)
        points = {
            at: places[at[0]] + at[1] * one + at[2] * other - places[sequence.vertex]
            for ring in self._rings
            for at in ring
        }
        radius = len(self._rings) - 1
        corners = [
            (r.copies[0] * one + r.copies[1] * other) * radius / r.steps for r in sequence.rays
        ]
        reach = max(max(abs(z.real), abs(z.imag)) for z in (*points.values(), *corners))
        self._zoom = 0.46 * _SIDE / (reach or 1)
        self._points = {at: self._placed(z) for at, z in points.items()}
        self._corners = [*map(self._placed, corners)]

    def _placed(self, z: complex) -> XY:
        return _SIDE / 2 + z.real * self._zoom, _SIDE / 2 + z.imag * self._zoom

    def scene(self) -> Scene:
        return self._scene(len(self._rings) - 1, self._steps)

    def frames(self) -> Iterator[Scene]:
        last = len(self._rings) - 1
        yield from (self._scene(radius, radius) for radius in range(0, last, 1 + last // 40))
        yield self.scene()

    def page(self) -> tuple[Scene, dict[str, object]]:
        return self.scene(), {"kind": "still"}

    def sections(self) -> list[Section]:
        formula, terms = self._sequence.formula(), ", ".join(map(str, self._sequence.terms(20)))
        lines = (
            f"The vertices at each distance: {terms} and so on.",
            f"Their generating function is {formula}.",
        )
        return [Section("The coordination sequence", lines)]

    def _scene(self, radius: int, steps: int) -> Scene:
        points, sequence = self._points, self._sequence
        edges = [
            [points[a, x, y], points[b, x + dx, y + dy]]
            for a, x, y in points
            for b, (dx, dy) in self._around[a]
            if (a, x, y) < (b, x + dx, y + dy) in points
        ]
        size = min(2.2, 26 / len(points) ** 0.5)
        shapes: list[Shape] = [Lines("edges", edges, GREY, size / 7)]
        shapes.append(Lines("polygon", [self._corners + self._corners[:1]], RED, 0.25))
        for distance, ring in enumerate(self._rings[1 : radius + 1], 1):
            ramp = _LIGHT if distance % 2 else RAMP
            shapes.append(
                Dots(
                    "ring",
                    [points[at] for at in ring],
                    ramp[distance * len(ramp) // (len(self._rings))],
                    size,
                )
            )
            ink = BLACK if distance % 2 else WHITE
            shapes += [
                Label(points[at], str(distance), size * 1.15, ink)
                for at in ring
                if len(points) <= _NUMBERED
            ]
        dot = [(0.5, 0.5)]
        legend = [
            Key("at an even distance", "", shapes=[Dots("key", dot, RAMP[3], 0.35)]),
            Key("at an odd one (darker is nearer)", "", shapes=[Dots("key", dot, _LIGHT[0], 0.35)]),
        ]
        if self._corners:
            line = Lines("key", [[(0, 0.5), (1, 0.5)]], RED, 0.12)
            legend.append(
                Key(f"limit polygon, at distance {len(self._rings) - 1}", "", shapes=[line])
            )
        return Scene(
            f"{brief(sequence.at(steps))} vertices at distance {brief(steps)}, and "
            f"{brief(sequence.within(steps))} within it",
            np.zeros((_SIDE, _SIDE), np.uint8),
            [*shapes, *start_mark(_SIDE / 2 - 0.5, _SIDE / 2 - 0.5, round(max(1.2, size) * 100))],
            legend,
            subtitle=f"from vertex {printable(sequence.vertex)}"
            + (f"; drawn to distance {radius}" if radius < steps else ""),
            figure=self._characters(radius),
        )

    def _characters(self, radius: int) -> list[str]:
        """Each vertex as the last digit of its distance."""
        rows = [[" "] * 79 for _ in range(40)]
        for distance, ring in reversed([*enumerate(self._rings[: radius + 1])]):
            for x, y in map(self._points.__getitem__, ring):
                rows[int(y * 40 / _SIDE)][int(x * 79 / _SIDE)] = (
                    str(distance % 10) if distance else "S"
                )
        return "\n".join("".join(row).rstrip() for row in rows).strip("\n").split("\n")


def _rings(around: Around, start: str, steps: int | None) -> list[list[Place]]:
    """The vertices at each distance, as far as asked and as can be drawn."""
    rings, seen = [[(start, 0, 0)]], {(start, 0, 0)}
    while len(rings) <= (20 if steps is None else steps) and len(seen) < (
        _USUAL if steps is None else _MOST
    ):
        ahead = ((b, x + dx, y + dy) for a, x, y in rings[-1] for b, (dx, dy) in around[a])
        if not (ring := [at for at in dict.fromkeys(ahead) if at not in seen]):
            break
        rings.append(ring)
        seen.update(ring)
    return rings


def _balanced(around: Around, start: str) -> Layout:
    """Each vertex at the mean of its neighbours, in the cell that favours no direction."""
    part = Part(around, start, 2)
    number, count = part.number, len(part.names)
    if count > _MOST_SOLVED:
        raise LimitError(f"a net is laid out only if it has at most {_MOST_SOLVED:,} vertices")
    steps = [(number[a], number[b], x, y) for a in part.names for b, (x, y) in around[a]]
    pulls, shifts = np.zeros((count, count)), np.zeros((count, 2))
    for a, b, x, y in steps:
        pulls[a, a] += 1
        pulls[a, b] -= 1
        shifts[a] += x, y
    places = np.linalg.lstsq(pulls, shifts, rcond=None)[0]
    edges = np.array([places[b] + (x, y) - places[a] for a, b, x, y in steps] or [(0, 0)])
    sizes, axes = np.linalg.eigh(edges.T @ edges / len(edges))
    one, other = axes / np.sqrt(np.where(sizes > 1e-9, sizes, 1)) @ axes.T @ (1, 1j)
    placed: dict[str, complex] = {}
    for n, name in enumerate(part.names):  # Part those that fall together, as dead ends do.
        offsets = places[:n] - places[n]
        together = int((abs(offsets - offsets.round()) < 1e-6).all(axis=1).sum())
        placed[name] = places[n] @ (one, other) + 0.5 * together**0.5 * np.exp(2.4j * together)
    return one, other, placed
