"""Join a framework's clusters and linkers into a net."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tilewalk.core.vectors import opposite
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.units.clusters import Metals
from tilewalk.crystals.units.pieces import pieces_of
from tilewalk.crystals.units.rods import CIS, Points
from tilewalk.crystals.units.skeleton import Atoms, finite_groups
from tilewalk.periodic.graph import Component, PeriodicGraph


class UnitNet:
    """The net of some `units`, which are by the names of their first atoms.

    `net` has the neighbours of those that are vertices, and `along` has those that lie on edges.
    """

    is_by_distance = False  # Whether a rod's points were joined by distance, and not by angle.

    def __init__(self, graph: PeriodicGraph[str], units: list[Component[str]]) -> None:
        """Of two units that could each become an edge, the earlier does."""
        self.units = {unit.vertices[0]: unit for unit in units}
        simple, along = graph.contracted(units).simplified()
        ends = simple.sorted(name for name in graph if name in simple)
        self.components = [component for component in ends.components() if component.rank]
        kept = {name for component in self.components for name in component.vertices}
        self.net = ends.subgraph(kept)
        self.rank = max([component.rank for component in self.components], default=0)
        repeating = graph.periodic_vertices()
        self.along = [name for name in along if name in repeating]

    def atoms_of(self, names: Iterable[str]) -> list[str]:
        return [atom for name in names if name in self.units for atom in self.units[name].vertices]


class Framework:
    """`graph` has the bonds of its skeleton."""

    def __init__(
        self, graph: PeriodicGraph[str], atoms: Atoms, lattice: Lattice, bias: float
    ) -> None:
        self._atoms, self._lattice = atoms, lattice
        self._split: dict[tuple[Component[str], ...], list[Component[str]]] = {}
        others = {name for name in graph if not is_metal(atoms[name].element)}
        self._inner = graph.subgraph(others)
        self.linkers = [*self._inner.components()]
        endless = (linker.vertices for linker in self.linkers if linker.rank)
        polymer = {a for own in endless if any(atoms[x].element == "C" for x in own) for a in own}
        self.metals = Metals(graph, atoms, lattice, bias, polymer)
        self.graph = self.metals.graph
        for metal, donors in self.metals.enclosed.items():
            self._inner[metal] = donors
            for donor, shift in donors:
                self._inner[donor].append((metal, opposite(shift)))
        if self.metals.enclosed:
            self.linkers = [*self._inner.components()]

    def net(self, nodes: str) -> UnitNet:
        if nodes == "points":
            return self._by_points
        return self._by_branches if nodes == "branches" else self._by_units

    @cached_property
    def _by_points(self) -> UnitNet:
        return self.by_points(CIS)

    def by_points(self, angle: float) -> UnitNet:
        """Two points are joined if their donors are within this angle at a metal.

        If that makes the rods fall apart, each is joined to its neighbours round a metal instead.
        """
        points, pieces = self._points
        in_rods = {name for rod in self.metals.rods for name in rod.vertices}
        units = [*pieces, *(x for x in self.metals.clusters if x.vertices[0] not in in_rods)]
        net = UnitNet(points.joined([x for x in points.pairs if x.angle < angle]), units)
        if net.rank < self._by_units.rank:
            net = UnitNet(points.joined([x for x in points.pairs if x.neighbours]), units)
            net.is_by_distance = True
        return net

    @cached_property
    def _points(self) -> tuple[Points, list[Component[str]]]:
        pieces = self._pieces(self.linkers)
        return Points(self.metals, self.linkers, pieces, self._atoms, self._lattice), pieces

    def has_angles_between(self, low: float, high: float) -> bool:
        return any(low <= pair.angle < high for pair in self._points[0].pairs)

    @cached_property
    def _by_units(self) -> UnitNet:
        """A linker is one unit. If it is endless, as in a COF, then each of its monomers is."""
        endless = [linker for linker in self.linkers if linker.rank]
        finite = [linker for linker in self.linkers if not linker.rank]
        return self._joined([*finite, *self._monomers(self._pieces(endless))])

    @cached_property
    def _by_branches(self) -> UnitNet:
        """A linker that is a vertex among the units is split into its pieces."""
        split = [x for x in self.linkers if x.rank or x.vertices[0] in self._by_units.net]
        whole = [x for x in self.linkers if not x.rank and x.vertices[0] not in self._by_units.net]
        return self._joined([*whole, *self._pieces(split)])

    def _joined(self, units: list[Component[str]]) -> UnitNet:
        return UnitNet(self.graph, [*units, *self.metals.clusters])

    def _pieces(self, linkers: list[Component[str]]) -> list[Component[str]]:
        if (key := tuple(linkers)) not in self._split:
            bonds = {a: self._inner[a] for linker in linkers for a in linker.vertices}
            self._split[key] = pieces_of(PeriodicGraph(bonds), self._atoms)
        return self._split[key]

    def _monomers(self, pieces: list[Component[str]]) -> Iterator[Component[str]]:
        """Group a COF's pieces into monomers, by cutting at the N or B atoms of its linkages.

        If a group is still infinite, cut at every atom but carbon, and then between all but
        adjacent branch points.
        """
        graph, _ = self._inner.contracted(pieces).simplified(max_degree=1)
        branching = {name for name, ends in graph.items() if len(ends) > 2}
        first = {name: piece.vertices[0] for piece in pieces for name in piece.vertices}
        others = {a: element for a in first if (element := self._atoms[a].element) != "C"}
        unlinked = graph.keys() - {first[a] for a in others if others[a] in ("N", "B")}
        carbon = graph.keys() - {first[a] for a in others}

        def is_inside(a: str, b: str, among: set[str]) -> bool:
            """A boron atom is a linkage, even if its ring is fused to a branch point."""
            is_linkage = "B" in (others.get(a), others.get(b))
            return first[a] == first[b] or {first[a], first[b]} <= among and not is_linkage

        def bonds(among: set[str]) -> PeriodicGraph[str]:
            inside = {a: [x for x in self._inner[a] if is_inside(a, x[0], among)] for a in first}
            return PeriodicGraph(inside)

        rules = branching | unlinked, branching | carbon, branching, set[str]()
        return finite_groups(first, map(bonds, rules))
