"""Whether a crystal's layers are entangled, from the paths of their bonds.

Two layers are *catenated* if a ring of one has a linking number other than 0 with a ring of the
other. That number is the signed count of the other ring's bonds through a cone on the first. It is
linear in each ring, so a set of rings that generates the rest is enough. Layers are free if they
can be lifted apart, each over those below it. For a survey of the kinds, see Carlucci and others,
Chem. Rev. 114 (2014) 7557.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import ceil, floor, gcd, prod
from operator import add, mul

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import (
    Vector,
    across,
    combined,
    cross,
    dot,
    opposite,
    primitive,
    remainder,
)
from tilewalk.crystals.crystal import Crystal
from tilewalk.crystals.net_data import Point
from tilewalk.periodic.graph import Component

FREE, PARALLEL, INCLINED = "free", "parallel", "inclined"

Bond = tuple[int, int, Vector]  # As in a component's graph, from its lesser end.
Ring = Counter[tuple[Bond, Vector]]  # How often it runs forwards along each bond, in each cell.
Segment = tuple[Point, Point]

_TOO_SMALL = 8  # Nothing passes through a ring of so many atoms.
_ASKEW = 0.00137, 0.00271, 0.00199  # No bond lies in line with an apex that is moved by this.
_MOST_TESTS = 30_000_000  # Of a bond against a triangle.
_HOME = (0, 0, 0)


def entanglement(crystal: Crystal, vertices: Iterable[str], meter: Meter) -> str | None:
    """How the layers that have these vertices lie among everything else that is endless.

    It is None if no two rings are linked and yet the layers cannot be lifted apart, as in a
    Borromean weave. Raises LimitError past a limit on work.
    """
    atoms = {crystal.vertices[vertex][0][0] for vertex in vertices}
    every = [_Woven(x, crystal) for x in crystal.links.components() if x.rank]
    layers = [each for each in every if not atoms.isdisjoint(each.component.vertices)]
    if not layers or any(each.component.rank != 2 for each in layers):
        return None
    is_a_stack = all(each.normal == layers[0].normal for each in every)
    if is_a_stack and not _overlap(every):
        return FREE
    for each in every:
        each.find_rings()
    if is_a_stack and not _overlap(every):
        return FREE
    tests = _Tests(meter)
    pairs = sorted(product(layers, every), key=lambda pair: pair[0].normal == pair[1].normal)
    for layer, other in pairs:
        if any(tests.links(layer, ring, other) for ring in layer.rings):
            return PARALLEL if layer.normal == other.normal else INCLINED
    if is_a_stack and tests.can_be_lifted(every):
        return FREE
    return None


class _Woven:
    """A component's larger rings, which with their translates generate all that can be linked.

    All is in fractional coordinates, since linking is the same in any affine frame. A layer has a
    `normal`, whose product with a position is a *height*.
    """

    def __init__(self, component: Component[str], crystal: Crystal) -> None:
        self.component, self.crystal = component, crystal
        self.positions = [crystal.atoms[name].position for name in component.vertices]
        normal = primitive(cross(*component.basis)) if component.rank == 2 else _HOME
        self.normal = max(normal, opposite(normal))
        self.rings: list[Ring] = []
        # For each bond, the rings that run along it: their numbers, its cells there, and how often.
        self.through = defaultdict[Bond, list[tuple[int, Vector, int]]](list)
        self._measure(range(component.size))

    def find_rings(self) -> None:
        """From now on, only the atoms of those count."""
        self.rings = [ring for ring in _rings(self.component) if len(ring) > _TOO_SMALL]
        for number, ring in enumerate(self.rings):
            for (bond, cell), times in ring.items():
                self.through[bond].append((number, cell, times))
        self._measure(sorted({a for bond in self.through for a in bond[:2]} or {0}))

    def _measure(self, atoms: Iterable[int]) -> None:
        heights = [self.height(self.at(a, self.component.cells[a])) for a in atoms]
        self.low, self.high, self.mean = min(heights), max(heights), sum(heights) / len(heights)

    def at(self, a: int, cell: Vector) -> Point:
        return tuple(map(add, self.positions[a], cell))

    def height(self, position: Point) -> float:
        return float(sum(map(mul, position, self.normal)))

    def segment(self, bond: Bond, cell: Vector) -> Segment:
        return self.at(bond[0], cell), self.at(bond[1], combined(1, cell, 1, bond[2]))

    def offset(self, bond: Bond, cell: Vector) -> Vector:
        """The translation from the first copy of the component to the copy that has this bond."""
        return combined(1, cell, -1, self.component.cells[bond[0]])

    def is_own(self, offset: Vector) -> bool:
        """Whether a layer is its own translate by this."""
        return not any(remainder(offset, self.component.basis))

    def near(self, points: Sequence[Point]) -> Iterator[tuple[Bond, Vector]]:
        """The bonds of its rings that may meet the box round these points."""
        box = [(min(axis), max(axis)) for axis in zip(*points, strict=True)]
        for bond in self.through:
            ends = zip(box, *self.segment(bond, _HOME), strict=True)
            spans = [range(ceil(a - max(x, y)), floor(b - min(x, y)) + 1) for (a, b), x, y in ends]
            if prod(map(len, spans)) > _MOST_TESTS:
                raise LimitError("the rings are too large")
            yield from ((bond, cell) for cell in product(*spans))


def _rings(component: Component[str]) -> Iterator[Ring]:
    """Each cycle of the quotient graph, closed by paths along the lattice; and their commutators.

    The paths are in the spanning tree, so a cycle that closes by itself is kept as it is.
    """
    graph, cells = component.graph, component.cells
    parents: dict[int, tuple[int, Vector]] = {0: (0, _HOME)}
    for a, own in graph.items():
        for b, shift in own:
            parents.setdefault(b, (a, shift))
    closed, by_period = list[Ring](), dict[Vector, list[Ring]]()
    for a, own in graph.items():
        for b, shift in own:
            if (a, shift) > (b, opposite(shift)) or parents[b] == (a, shift):
                continue
            period, path = across(cells[b], shift, cells[a]), Ring()
            _step(path, a, b, shift, cells[a], 1)
            for end, cell, sign in (a, cells[a], 1), (b, combined(1, cells[a], 1, shift), -1):
                while end:
                    parent, move = parents[end]
                    cell = combined(1, cell, -1, move)
                    _step(path, parent, end, move, cell, sign)
                    end = parent
            (by_period.setdefault(period, []) if any(period) else closed).append(path)
    yield from (_summed((path, _HOME, 1)) for path in closed)
    yield from _closed(by_period)


def _step(path: Ring, a: int, b: int, shift: Vector, cell: Vector, sign: int) -> None:
    if (a, shift) > (b, opposite(shift)):
        a, b, shift, cell, sign = b, a, opposite(shift), combined(1, cell, 1, shift), -sign
    path[(a, b, shift), cell] += sign


def _closed(by_period: dict[Vector, list[Ring]]) -> Iterator[Ring]:
    """Each path runs from the first vertex to a translate of it. Euclid's algorithm closes them."""
    left = [(period, path) for period, own in by_period.items() for path in own]
    basis = []
    for axis in range(3):
        while (
            len(moving := sorted([x for x in left if x[0][axis]], key=lambda x: abs(x[0][axis])))
            > 1
        ):
            (u, first), (w, second) = moving[:2]
            left.remove(moving[1])
            if u[axis] * w[axis] > 0:
                rest = combined(1, w, -1, u)
                left.append((rest, _summed((second, _HOME, 1), (first, rest, -1))))
            else:
                left.append((combined(1, w, 1, u), _summed((second, _HOME, 1), (first, w, 1))))
        basis += moving
        left = [each for each in left if not each[0][axis]]
    yield from (path for _, path in left)
    for (u, first), (w, second) in combinations(basis, 2):
        yield _summed((first, _HOME, 1), (second, u, 1), (first, w, -1), (second, _HOME, -1))


def _summed(*paths: tuple[Ring, Vector, int]) -> Ring:
    """Each path is moved, and taken forwards or backwards."""
    total = Ring()
    for path, move, sign in paths:
        for (bond, cell), times in path.items():
            total[bond, combined(1, cell, 1, move)] += sign * times
    return Ring({key: times for key, times in total.items() if times})


def _overlap(stack: Sequence[_Woven]) -> bool:
    """Whether two layers reach the same height. Translations move a layer by whole heights."""
    if any(gcd(*cross(*x.component.basis)) > 1 or x.high - x.low >= 1 for x in stack):
        return True
    return any(ceil(a.low - b.high) <= floor(a.high - b.low) for a, b in combinations(stack, 2))


class _Tests:
    def __init__(self, meter: Meter) -> None:
        self._meter, self._left = meter, _MOST_TESTS

    def links(self, layer: _Woven, ring: Ring, other: _Woven) -> bool:
        """Whether a ring of the layer is linked with one of another copy, or of the `other`."""
        sides = [layer.segment(*key) for key in ring]
        corners = [point for side in sides for point in side]
        centre = [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]
        apex = tuple(map(add, centre, _ASKEW))
        bonds = [*other.near([*corners, apex])]
        if other is layer:
            bonds = [key for key in bonds if not layer.is_own(layer.offset(*key))]
        linking, weights = Counter[tuple[int, Vector]](), [*ring.values()]
        for side, at, sign in self._crossings(sides, apex, [other.segment(*key) for key in bonds]):
            bond, cell = bonds[at]
            for number, own_cell, times in other.through[bond]:
                linking[number, combined(1, cell, -1, own_cell)] += sign * weights[side] * times
        return any(linking.values())

    def can_be_lifted(self, stack: Sequence[_Woven]) -> bool:
        """Whether the layers have an order in which each passes over only earlier ones.

        They have none if a circle of them, each over the last, ends no higher than it began. The
        lowest such circle is found by the Floyd-Warshall algorithm.
        """
        rises = {pair: self._least_rise(*pair) for pair in product(stack, repeat=2)}
        for between, a, b in product(stack, repeat=3):
            rises[a, b] = min(rises[a, b], rises[a, between] + rises[between, b])
        return all(rises[layer, layer] > 0 for layer in stack)

    def _least_rise(self, layer: _Woven, other: _Woven) -> int:
        """The least height of a translation that puts a part of the `other` over the layer."""
        lattice, cells = layer.crystal.lattice, layer.component.cells
        up = lattice.position(cross(*map(lattice.point, layer.component.basis)))
        up = tuple([x / layer.height(up) + askew / 10 for x, askew in zip(up, _ASKEW, strict=True)])
        least = 1 if other is layer else floor(layer.high - other.low) + 1
        for bond in layer.through:
            ends = layer.segment(bond, cells[bond[0]])
            if (room := other.high + least - 1 - min(map(layer.height, ends))) <= 0:
                continue
            tops = [tuple([x + room * y for x, y in zip(end, up, strict=True)]) for end in ends]
            lower = [
                (rise, other.segment(*key))
                for key in other.near([*ends, *tops])
                if (rise := dot(offset := other.offset(*key), other.normal)) < least
                if not (other is layer and layer.is_own(offset))
            ]
            over = self._crossings([ends, (ends[1], tops[1])], tops[0], [x for _, x in lower])
            least = min([least, *(lower[n][0] for _, n, _ in over)])
        return least

    def _crossings(
        self, sides: Sequence[Segment], apex: Point, bonds: Sequence[Segment]
    ) -> Iterator[tuple[int, int, int]]:
        """Where a bond pierces the triangle of a side and the apex: the side, bond and sense."""
        self._meter.report("linking the rings", _MOST_TESTS - self._left)
        self._left -= len(sides) * len(bonds)
        if self._left < 0:
            raise LimitError("the rings are too large")
        if not bonds:
            return
        import numpy as np

        a, b = np.subtract(sides, apex).transpose(1, 0, 2)
        p, q = np.subtract(bonds, apex).transpose(1, 0, 2)
        before, after = (np.cross(a, b) @ end.T > 0 for end in (p, q))
        side, bond = np.nonzero(before != after)
        a, b, p, q, sense = a[side], b[side], p[bond], q[bond], after[side, bond]
        turns = (np.cross(u - p, w - p) * (q - p) for u, w in ((0 * a, a), (a, b), (b, 0 * a)))
        is_inside = np.all([(each.sum(axis=1) > 0) == sense for each in turns], axis=0)
        found = side[is_inside], bond[is_inside], 2 * sense[is_inside] - 1
        yield from zip(*(each.tolist() for each in found), strict=True)
