"""What both kinds of picture show: the shells, where they lie, and the words that go with them."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tilewalk.crystals.geometry.layout import coordinates
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.nets.coordination import Coordination
from tilewalk.output.blocks import Section
from tilewalk.output.scene import NAVY, ORANGE, XY, Dots, Key, Scene, Shape
from tilewalk.output.text import brief, printable
from tilewalk.periodic.graph import Component, Lift
from tilewalk.series.asymptotics import Ray

Vertex = Lift[int]

_LIGHT = "#7db3e8"
_FARTHEST, _ALONG_A_ROD = 300, 4  # Steps, in a picture whose size is left to us.


class Shells:
    """`vertices` are those out to distance `radius`, in order. The caption counts to `steps`.

    With no proven `sequence`, it can count only what is drawn.
    """

    def __init__(
        self, net: NetData, vertex: str, rays: Sequence[Ray], sequence: Coordination | None
    ) -> None:
        self._vertex, self.rays, self._sequence = vertex, rays, sequence
        self.component = Component(graph_of(net), vertex)
        self.graph = self.component.graph
        self.sides, self._points = coordinates(net, self.component)
        self.vertices: dict[Vertex, int] = {(0, (0,) * net.dimension): 0}  # With their distances.
        self._front, self.radius, self.steps = [*self.vertices], 0, 0

    def grow(self, steps: int | None, usual: int, most: int) -> None:
        """Add shells out to `steps`, or else until there are the `usual` number of vertices."""
        last, enough = (_FARTHEST, usual) if steps is None else (steps, most)
        if steps is None and self.component.rank == 1:
            last = min(last, _ALONG_A_ROD + self.component.size)
        while self.radius < last and len(self.vertices) < enough:
            ahead = (end for each in self._front for end in self.graph.neighbours(each))
            if not (shell := [end for end in dict.fromkeys(ahead) if end not in self.vertices]):
                break
            self._front, self.radius = shell, self.radius + 1
            self.vertices |= dict.fromkeys(shell, self.radius)
        self.steps = self.radius if steps is None else steps

    def points(self, vertices: Sequence[Vertex]) -> NDArray[np.float64]:
        numbers, cells = zip(*vertices, strict=True)
        points: NDArray[np.float64] = self._points[[*numbers]] + np.array(cells) @ self.sides
        return points

    def edges(self, vertices: Sequence[Vertex]) -> list[tuple[int, int]]:
        """The edges among these vertices, as pairs of indexes. The later end comes second."""
        order = {vertex: n for n, vertex in enumerate(vertices)}
        pairs = ((a, order.get(b, -1)) for x, a in order.items() for b in self.graph.neighbours(x))
        return [(a, b) for a, b in pairs if a < b]

    def corners(self, steps: int) -> NDArray[np.float64]:
        """Where each ray of the limit shape has got to after so many steps."""
        speeds = [[x / ray.steps for x in ray.copies] for ray in self.rays]
        return np.asarray(np.reshape(speeds, (-1, len(self.sides))) @ self.sides * steps)

    def radii(self) -> list[int]:
        """The radius in each frame of a film."""
        return [*range(0, self.radius, 1 + self.radius // 40), self.radius]

    def scene(
        self, radius: int, size: XY, shapes: list[Shape], keys: list[Key], spots: Sequence[XY]
    ) -> Scene:
        """`spots` are where the vertices are drawn, and `keys` what else the legend has."""
        if self._sequence and radius == self.radius:
            steps = self.steps
            count, within = self._sequence.at(steps), self._sequence.within(steps)
        else:
            steps, terms = radius, self._terms()[: radius + 1]
            count, within = terms[-1], sum(terms)
        noun = "vertex" if count == 1 else "vertices"
        inks = {f"at distance {radius}": ORANGE, "nearer, even": NAVY, "nearer, odd": _LIGHT}
        dots = [
            Key(text, "", shapes=[Dots("key", [(0.5, 0.5)], c, 0.3)]) for text, c in inks.items()
        ]
        return Scene(
            f"{brief(count)} {noun} at distance {brief(steps)}, and {brief(within)} within it",
            np.zeros((round(size[1]), round(size[0])), np.uint8),
            shapes,
            dots + keys,
            subtitle=f"from vertex {printable(self._vertex)}"
            + (f"; drawn to distance {radius}" if radius < steps else ""),
            figure=self._characters(radius, spots),
        )

    def _terms(self) -> list[int]:
        return [*Counter(self.vertices.values()).values()]

    def _characters(self, radius: int, spots: Sequence[XY]) -> list[str]:
        """Each vertex as the last digit of its distance."""
        each = reversed([*zip(spots, self.vertices.values(), strict=False)])
        return characters((at, str(n % 10) if n else "S") for at, n in each if n <= radius)

    def sections(self) -> list[Section]:
        terms = ", ".join(map(str, self._sequence.terms(20) if self._sequence else self._terms()))
        lines = [f"The vertices at each distance: {terms} and so on."]
        if self._sequence:
            lines.append(f"Their generating function is {self._sequence.formula()}.")
        return [Section("The coordination sequence", lines)]


def characters(marks: Iterable[tuple[XY, str]]) -> list[str]:
    """The spots lie in a square of side 100. A later mark hides an earlier one."""
    rows = [[" "] * 79 for _ in range(40)]
    for (x, y), mark in marks:
        rows[int(y * 0.4)][int(x * 0.79)] = mark
    return "\n".join("".join(row).rstrip() for row in rows).strip("\n").split("\n")


def ink(distance: int, radius: int) -> str:
    return ORANGE if distance == radius else _LIGHT if distance % 2 else NAVY


def typical_length(points: NDArray[np.float64], edges: Sequence[tuple[int, int]]) -> float:
    """The length of the shorter edges, which sets how large a vertex can be drawn."""
    lengths = [float(np.linalg.norm(points[a] - points[b])) for a, b in edges[:2000]]
    return float(np.quantile(lengths or [1], 0.3)) or 1.0
