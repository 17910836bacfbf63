"""Choose the atoms and vertices to draw of a crystal: those of a few cells, in whole units."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import combinations, product

import numpy as np

from tilewalk.core.errors import LimitError
from tilewalk.core.vectors import (
    Matrix,
    Vector,
    combined,
    cross,
    identity,
    opposite,
    reduced_basis,
    remainder,
    times,
)
from tilewalk.crystals.crystal import Crystal
from tilewalk.crystals.geometry.layout import Array
from tilewalk.crystals.net_data import NetData, graph_of
from tilewalk.crystals.structure import lowered
from tilewalk.periodic.graph import Component, Lift

LEFT_OUT = "left out of the net"
_ENOUGH_VERTICES = 8  # Of each net or layer, which is mostly enough to show a ring.
_SHORTEST = 10  # Ångströms, along a side of the box.
_IN_SPACE, _IN_A_LAYER = 40, 20  # Vectors that are tried as its sides.
_USUAL_ATOMS, _MOST_ATOMS = 2500, 40_000
_ON_A_FACE = 0.3  # Ångströms. What is so little outside the box is drawn too.


class Block:
    """A `box` round the cell, which has `sides` and eight `corners`. All these are Cartesian.

    Attributes:
        atoms: Each atom's unit, in words. `atom_points` and `bonds` number them in this order.
        units: The distinct units of the net, the commonest first.
        copies: For each vertex, the number of the net or layer that it is in.
        net_points: Those of the vertices, and then the midpoints of their edges.
        half_edges: A vertex and a midpoint, by their numbers there.
    """

    def __init__(self, net: NetData, crystal: Crystal) -> None:
        assert net.geometry
        self._crystal, self._points = crystal, net.geometry[1]
        self._heavy = {name for name, atom in crystal.atoms.items() if atom.element != "H"}
        if len(self._heavy) > _MOST_ATOMS:
            raise LimitError(f"a cell is drawn only if it has at most {_MOST_ATOMS:,} atoms")
        self._graph = graph_of(net)
        self._components = [*self._graph.components()]
        self.sides: Array = np.array(crystal.lattice.sides)
        self.corners: Array = np.array([*product((0, 1), repeat=3)]) @ self.sides
        cells = _supercell(self.sides, self._components, _USUAL_ATOMS / len(self._heavy))
        self.box: Array = cells @ self.sides
        self._centre, self._to_box = self.sides.sum(axis=0) / 2, np.linalg.inv(self.box)
        self._reach = 0.5 + _ON_A_FACE * np.linalg.norm(self._to_box, axis=0)
        spans = (range(-n, n + 1) for n in abs(cells).sum(axis=0) // 2 + 3)
        self._near = np.array([*product(*spans)])
        self._moves = self._near @ self.sides
        vertices = self._vertices()
        self._add_net(vertices)
        self._add_atoms(vertices, net)

    def _cells(self, point: Sequence[float] | Array) -> list[Vector]:
        """Those in which a point is inside the box."""
        inside = abs((point + self._moves - self._centre) @ self._to_box) <= self._reach
        return [*map(tuple, self._near[inside.all(axis=1)].tolist())]

    def _vertices(self) -> dict[Lift[str], int]:
        """Two lifts are in one net if their offsets differ by one of its own translations."""
        found, numbers = {}, dict[tuple[Component[str], Vector], int]()
        for component in self._components:
            for name, home in zip(component.vertices, component.cells, strict=True):
                for cell in self._cells(self._points[name]):
                    coset = component, remainder(combined(1, cell, -1, home), component.basis)
                    found[name, cell] = numbers.setdefault(coset, len(numbers))
        return found

    def _add_net(self, vertices: dict[Lift[str], int]) -> None:
        def points(lifts: Sequence[Lift[str]]) -> Array:
            homes = np.array([self._points[name] for name, _ in lifts])
            return np.asarray(homes + np.array([cell for _, cell in lifts]) @ self.sides)

        ends = [(a, end) for a, each in enumerate(vertices) for end in self._graph.neighbours(each)]
        own = points([*vertices])
        near, far = own[[a for a, _ in ends]], points([end for _, end in ends])
        self.copies = [*vertices.values()]
        self.net_points: Array = np.vstack([own, (near + far) / 2])
        self.half_edges = [(a, len(own) + n) for n, (a, _) in enumerate(ends)]
        self.edge_length = float(np.median(np.linalg.norm(far - near, axis=1)))

    def _add_atoms(self, vertices: dict[Lift[str], int], net: NetData) -> None:
        """A finite group that is no vertex is drawn whole, if its centre is inside."""
        crystal, found = self._crystal, dict[Lift[str], str]()
        for name, cell in vertices:
            own = crystal.vertices[name]
            unit = lowered(net.sites[name]) if own[1:] else crystal.atoms[own[0][0]].element
            for atom, home in own:
                found[atom, combined(1, home, 1, cell)] = f"{unit}, a vertex"
        count, endless = len(found), crystal.bonds.periodic_vertices()
        rest = self._heavy - {atom for own in crystal.vertices.values() for atom, _ in own}
        by_unit: dict[str, set[str]] = {}
        for atom in (atom for atom in crystal.atoms if atom in rest):
            by_unit.setdefault(crystal.between.get(atom, LEFT_OUT), set()).add(atom)
        for unit, members in by_unit.items():
            for group in crystal.bonds.subgraph(members).components():
                whole = [*zip(group.vertices, group.cells, strict=True)]
                for lifts in ([lift] for lift in whole) if group.rank else [whole]:
                    for cell in self._cells(np.mean([crystal.point(*x) for x in lifts], axis=0)):
                        found |= {(a, combined(1, home, 1, cell)): unit for a, home in lifts}
        shown = self._attached(found, [*found][:count]) | {
            lift for lift in found if lift[0] not in endless
        }
        self.atoms = {x: unit for x, unit in found.items() if x in shown and x[0] in self._heavy}
        self.units = [x for x, _ in Counter(self.atoms.values()).most_common() if x != LEFT_OUT]
        self.atom_points: Array = np.array([crystal.point(*lift) for lift in self.atoms])
        order = {lift: n for n, lift in enumerate(self.atoms)}
        pairs = (
            (a, order.get(b, -1)) for x, a in order.items() for b in crystal.bonds.neighbours(x)
        )
        self.bonds = [(a, b) for a, b in pairs if a < b]

    def _attached(self, among: Container[Lift[str]], seeds: list[Lift[str]]) -> set[Lift[str]]:
        """The atoms that bonds lead to. The rest are pieces that the box has cut loose."""
        reached = {*seeds}
        for lift in seeds:
            ends = {x for x in self._crystal.bonds.neighbours(lift) if x in among} - reached
            reached |= ends
            seeds += ends
        return reached


def _supercell(sides: Array, components: Sequence[Component[str]], most: float) -> Array:
    """The sides of a small and nearly square box of cells, in the cell's own sides.

    It shows enough of the largest net, and two layers of a stack, if at `most` so many cells can.
    """
    main = max(components, key=lambda each: (each.rank, each.size))
    every = _shortest(identity(3), sides)
    if main.rank == 2:
        flat = _shortest(main.basis, sides)[:_IN_A_LAYER]
        boxes = np.array([(*pair, third) for pair in combinations(flat, 2) for third in every])
    else:
        boxes = np.array([*combinations(every, 3)])
    boxes = np.vstack([[np.eye(3, dtype=int)], boxes[abs(np.linalg.det(boxes)) > 0.5]])
    cells, lengths = abs(np.linalg.det(boxes)).round(), np.linalg.norm(boxes @ sides, axis=2)
    if main.rank == 2:
        normal = np.array(cross(*main.basis))
        shown = abs(np.cross(boxes[:, 0], boxes[:, 1]) @ normal) / (normal @ normal)
        is_enough = (cells * len(components) >= 2 * shown) & ~(boxes[:, :2] @ normal).any(axis=1)
    else:
        shown, is_enough = cells / (main.copies or 1), lengths.min(axis=1) >= _SHORTEST
    wanting = np.maximum(0, _ENOUGH_VERTICES - shown * main.size) + ~is_enough
    skew = lengths.prod(axis=1) / cells
    cost = np.log((lengths**2).sum(axis=1) * skew**2).round(2)
    return np.asarray(boxes[np.lexsort([cost, wanting, cells > max(1, most)])[0]])


def _shortest(basis: Matrix, sides: Array) -> list[Vector]:
    """Short vectors of this lattice, with one of each opposite pair."""

    def inner(u: Vector, w: Vector) -> float:
        return float((u @ sides) @ (w @ sides))

    rows, reach = reduced_basis(basis, inner, 1e-6), 2 if len(basis) == 3 else 3
    every = (times(k, rows) for k in product(range(-reach, reach + 1), repeat=len(rows)))
    return sorted((u for u in every if u > opposite(u)), key=lambda u: inner(u, u))[:_IN_SPACE]
