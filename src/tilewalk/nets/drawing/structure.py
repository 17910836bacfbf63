"""The picture of a crystal's reading: its cell, its atoms coloured by unit, and its net on top."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from math import tau

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.crystals.crystal import crystal_of
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.geometry.layout import Array
from tilewalk.crystals.net_data import NetData
from tilewalk.nets.drawing.block import LEFT_OUT, Block
from tilewalk.nets.drawing.shells import characters
from tilewalk.nets.drawing.space import facing, turn_to
from tilewalk.nets.identity import Identity
from tilewalk.output.blocks import Section
from tilewalk.output.render import solid
from tilewalk.output.render.solid import NET_COLOURS, PALE, UNIT_COLOURS, Body, Stick
from tilewalk.output.scene import GREY, Key, Lines, Scene
from tilewalk.output.text import listed, printable

_SIDE, _MARGIN = 100, 3  # Cells of the picture.
_METAL, _ATOM, _BOND = 0.6, 0.3, 0.26  # Radii and a width, in ångströms.
_THINNEST = 0.002  # A width, as a share of the picture's radius.
_FRAMES = 24
# Spin and tilt, in radians. Seen straight on, all would hide behind what is nearest.
_OVER_A_LAYER, _DOWN_A_CHANNEL, _ASKANCE = (0.1, 0.85), (0.2, 0.16), (0.32, 0.13)
_VERTICES = {
    "units": "building units",
    "branches": "clusters and branch points",
    "points": "points of extension",
    "all": "atoms",
}


class StructureView:
    limit = None
    origin = (0, 0)

    def __init__(
        self,
        net: NetData,
        parts: Sequence[Identity],
        direction: Sequence[int] | None,
        turned: Array | None = None,
    ) -> None:
        """`turned` has the axes to which the user of a page has turned the first view."""
        if not (crystal := crystal_of(net)):
            raise MapError("this net was not read from a crystal's atoms, so it has no structure")
        self._net, self._parts, self._crystal = net, parts, crystal
        self._block = block = Block(net, crystal)
        axes = (
            _first_view(block, parts[0].rank)
            if direction is None
            else facing(block.sides, direction)
        )
        # The commonest units come first, so that only rare ones share the last colour.
        self._colours = {
            unit: UNIT_COLOURS[min(n, len(UNIT_COLOURS) - 1)] for n, unit in enumerate(block.units)
        } | {LEFT_OUT: PALE}
        everything = np.vstack([block.atom_points, block.net_points, block.corners])
        centre = (everything.min(axis=0) + everything.max(axis=0)) / 2
        self._scale = 1 / float(np.linalg.norm(everything - centre, axis=1).max())

        def placed(points: Array) -> list[list[float]]:
            return [
                *((points - centre) * self._scale @ turn_to(axes) @ turn_to(turned))
                .round(4)
                .tolist()
            ]

        self._bodies = [
            self._cell(placed(block.corners)),
            self._atoms(placed(block.atom_points)),
            self._edges(placed(block.net_points)),
        ]

    def _cell(self, corners: list[list[float]]) -> Body:
        ends = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]
        return _body(corners, [], [(a, b, GREY, 1.5 * _THINNEST) for a, b in ends])

    def _atoms(self, points: list[list[float]]) -> Body:
        block, balls = self._block, []
        for (name, _), unit in block.atoms.items():
            radius = _METAL if is_metal(self._crystal.atoms[name].element) else _ATOM
            balls.append((self._colours[unit], round(radius * self._scale, 5)))
        order, width = [*self._colours.values()].index, max(_THINNEST, _BOND * self._scale)
        colours = (max(balls[a][0], balls[b][0], key=order) for a, b in block.bonds)
        each = zip(block.bonds, colours, strict=True)
        return _body(points, balls, [(a, b, colour, round(width, 5)) for (a, b), colour in each])

    def _edges(self, points: list[list[float]]) -> Body:
        block = self._block
        radius = round(min(0.017, max(0.007, block.edge_length * self._scale / 10)), 5)
        colours = [NET_COLOURS[copy % len(NET_COLOURS)] for copy in block.copies]
        sticks = [(a, b, colours[a], 0.45 * radius) for a, b in block.half_edges]
        return _body(points, [(colour, radius) for colour in colours], sticks)

    def scene(self) -> Scene:
        """It is cropped to what this view shows, unlike the pictures that turn."""
        flat = solid.turned([point for body in self._bodies for point in body.points])[:, :2]
        low, high = flat.min(axis=0), flat.max(axis=0)
        radius = (_SIDE - 2 * _MARGIN) / float((high - low).max())
        width, height = np.ceil((high - low) * radius + 2 * _MARGIN - 1e-6).tolist()
        x, y = ((low + high) / 2 * radius).tolist()
        centre = width / 2 - x, height / 2 + y
        bodies = [replace(body, centre=centre, radius=radius) for body in self._bodies]
        return self._scene(bodies, (int(height), int(width)))

    def frames(self) -> Iterator[Scene]:
        for n in range(1, _FRAMES + 1):
            yield self._scene(self._bodies, spin=solid.STYLE["spin"] + tau * n / _FRAMES)

    def page(self) -> tuple[Scene, dict[str, object]]:
        """Its script draws the bodies at once, so the scene has only the net."""
        bodies = [*map(asdict, self._bodies)]
        data: dict[str, object] = {"kind": "solid", "bodies": bodies, "style": solid.STYLE}
        return self._scene(self._bodies[::2]), data

    def sections(self) -> list[Section]:
        lines = [
            f"{topic.capitalize()}: {text}."
            for topic, own in self._net.assumed.items()
            for text in own
        ]
        return [
            Section("The net", [part.sentence for part in self._parts]),
            Section("How the atoms were read", lines),
        ]

    def _scene(
        self,
        bodies: Sequence[Body],
        size: tuple[int, int] = (_SIDE, _SIDE),
        spin: float = solid.STYLE["spin"],
    ) -> Scene:
        vertices = _VERTICES.get(self._net.nodes or "", f"{self._net.nodes} atoms")
        return Scene(
            f"{listed([*dict.fromkeys(map(_named, self._parts))])}: the net of the {vertices}",
            np.zeros(size, np.uint8),
            [shape for body in bodies for shape in solid.shapes(body, spin)],
            self._legend(),
            subtitle="the cell is outlined, and hydrogen is not shown",
            figure=self._characters(),
        )

    def _legend(self) -> list[Key]:
        count = max(self._block.copies) + 1
        noun = "layer" if self._parts[0].rank == 2 else "net"
        keys = []
        for n, colour in enumerate(NET_COLOURS[:count]):
            numbers = ", ".join(map(str, range(n + 1, count + 1, len(NET_COLOURS))))
            line = Lines("key", [[(0, 0.5), (1, 0.5)]], colour, 0.16)
            text = f"{noun} {numbers}" if count > 1 else f"the {noun}"
            keys.append(Key(text, "", shapes=[line, solid.ball((0.5, 0.5), colour, 0.26)]))
        texts = {self._colours[unit]: printable(unit) for unit in self._block.units}
        if len(self._block.units) > len(UNIT_COLOURS):
            texts[UNIT_COLOURS[-1]] = "other units"
        if LEFT_OUT in self._block.atoms.values():
            texts[PALE] = LEFT_OUT
        return keys + [Key(texts[c], "", shapes=[solid.ball((0.5, 0.5), c, 0.34)]) for c in texts]

    def _characters(self) -> list[str]:
        """Each atom as a dot, and each vertex as the number of its net."""
        atoms, net = (solid.turned(body.points).tolist() for body in self._bodies[1:])
        marks = ["."] * len(atoms) + [str((copy + 1) % 10) for copy in self._block.copies]
        spots = [(50 + 49 * x, 50 - 49 * y) for x, y, _ in atoms + net]
        return characters(zip(spots, marks, strict=False))


def _body(points: list[list[float]], balls: list[tuple[str, float]], sticks: list[Stick]) -> Body:
    return Body((_SIDE / 2, _SIDE / 2), _SIDE / 2 - _MARGIN, points, balls, sticks)


def _first_view(block: Block, rank: int) -> Array:
    """Near the normal of a layer, or a side that is much the shortest, as channels run along it.

    Any other crystal is seen from near the shortest side of its box.
    """
    box, lengths = block.box, np.linalg.norm(block.sides, axis=1)
    if rank == 2:
        sides, angles = np.array([*box[:2], np.cross(*box[:2])]), _OVER_A_LAYER
    elif lengths.min() < 0.6 * np.median(lengths):
        sides, angles = np.roll(block.sides, 1 - lengths.argmin(), axis=0), _DOWN_A_CHANNEL
    else:
        sides, angles = np.roll(box, 1 - np.linalg.norm(box, axis=1).argmin(), axis=0), _ASKANCE
    return solid.turned(np.eye(3), *angles).T @ facing(sides, (0, 0, 1))


def _named(part: Identity) -> str:
    fold = f"{part.copies}-fold " if part.copies and part.copies > 1 else ""
    return fold + (printable(part.names[0]) if part.names else "unnamed")
