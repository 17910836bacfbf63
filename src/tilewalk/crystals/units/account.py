"""Put a net of building units into words."""

from collections import Counter
from collections.abc import Iterable

from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.reading import described, differ
from tilewalk.crystals.structure import lowered, some
from tilewalk.crystals.units.framework import Framework
from tilewalk.crystals.units.rods import ANGLES_IN_DOUBT, CIS
from tilewalk.crystals.units.skeleton import Atoms
from tilewalk.output.text import Alarm
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph

_LEADS = {
    "units": "the vertices are building units",
    "branches": "the vertices are the metal clusters and the linkers' branch points",
    "points": "the vertices are the rods' points of extension and the linkers' branch points",
}
_RODS = (
    "the metal atoms are bound into rods or sheets, so each is a vertex by itself; other "
    "conventions for those give other nets"
)


class Account:
    """`formulas` has each unit's formula, and `used` the atoms of the vertices, edges and rods."""

    def __init__(
        self, framework: Framework, nodes: str, atoms: Atoms, graph: PeriodicGraph[str]
    ) -> None:
        """`graph` has all the bonds, even to hydrogen."""
        self._framework, self._nodes, self._atoms, self._graph = framework, nodes, atoms, graph
        self._net = net = framework.net(nodes)
        self._members = members = {a: [*net.units[a].vertices] for a in (*net.net, *net.along)}
        self._add_cores(members)
        self.used = {name for own in members.values() for name in own}
        self.formulas = {name: self._formula(own) for name, own in members.items()}
        self._in_rods = self._rods() if nodes == "points" else set()
        self.used |= self._in_rods

    def _rods(self) -> set[str]:
        """Their metals, and the atoms that lie between those and the points."""
        graph = self._framework.graph
        metals = {name for rod in self._framework.metals.rods for name in rod.vertices}
        donors = {b for a in metals for b, _ in graph[a] if len(graph[b]) > 1}
        return (metals | donors) - self.used

    def vertices(self) -> dict[str, list[Lift[str]]]:
        """Each vertex's atoms. A cluster's core is put beside the metals that it is bonded to."""
        found = {}
        for name in self._net.net:
            unit, members = self._net.units[name], {*self._members[name]}
            found[name] = lifts = [*zip(unit.vertices, unit.cells, strict=True)]
            members -= {*unit.vertices}
            for lift in lifts if members else ():
                for end in self._framework.graph.neighbours(lift):
                    lifts += [end] * (end[0] in members)
                    members.discard(end[0])
        return found

    def between(self) -> dict[str, str]:
        """What each of the other atoms that are `used` belongs to. Pieces get no formula."""
        found = dict.fromkeys(self._in_rods, "the rods")
        for name in self._net.along:
            unit = f"{lowered(self.formulas[name])}, on" if self._nodes == "units" else "atoms on"
            found |= dict.fromkeys(self._members[name], f"{unit} the edges")
        return found

    def _add_cores(self, members: dict[str, list[str]]) -> None:
        """A cluster's formula has the inorganic groups that bridge its metals, as O in Zn₄O."""
        framework = self._framework
        owner = {name: x.vertices[0] for x in framework.metals.clusters for name in x.vertices}
        for linker in framework.linkers:
            if all(self._atoms[name].element != "C" for name in linker.vertices):
                ends = [b for a in linker.vertices for b, _ in framework.graph[a] if b in owner]
                if (
                    len({*ends}) > 1
                    and linker.vertices[0] not in members
                    and owner[ends[0]] in members
                ):
                    members[owner[ends[0]]] += linker.vertices

    def _formula(self, names: Iterable[str]) -> str:
        """Metals come first, and then carbon. Hydrogen is left out, as files often lack it."""
        amounts: dict[str, float] = {}
        for atom in map(self._atoms.__getitem__, names):
            share = atom.occupancy if atom.is_partial else 1
            amounts[atom.element] = amounts.get(atom.element, 0) + share
        amounts = {e: n for e, n in amounts.items() if e != "H"} or amounts
        order = sorted(amounts, key=lambda e: (not is_metal(e), e != "C", e))
        return "".join(f"{e}{n if (n := round(amounts[e])) > 1 else ''}" for e in order)

    def of_atoms(self) -> list[str]:
        net, nodes, degrees = self._net, self._nodes, dict[str, set[int]]()
        for name, ends in net.net.items():
            degrees.setdefault(self.formulas[name], set()).add(len(ends))
        lines = [f"{_LEADS[nodes]}: {_shown(degrees, 'and')}"]
        whole = {linker.vertices[0] for linker in self._framework.linkers if linker.size == 1}
        whole |= {cluster.vertices[0] for cluster in self._framework.metals.clusters}
        if along := [self.formulas[x] for x in net.along if x in whole or net.units[x].size > 1]:
            lines.append(f"the edges run through {_shown(along, 'and')}")
        if not net.net.keys().isdisjoint(self._framework.metals.rod_atoms):
            lines.append(Alarm(_RODS))
        return lines + (self._of_the_angle() if nodes == "points" else [])

    def _of_the_angle(self) -> list[str]:
        framework = self._framework
        if self._net.is_by_distance:
            lines = [
                "round each metal atom, two points are joined unless a third is nearer to both"
            ]
        else:
            lines = [f"two points are joined if their donors are within {CIS}° at a metal atom"]
        for angle in ANGLES_IN_DOUBT:
            if framework.has_angles_between(*sorted([angle, CIS])):
                if differ(self._net, other := framework.by_points(angle)):
                    text = f"with {angle}° in place of {CIS}°, it is {described(other)}"
                    lines.append(Alarm(f"the net of the points hangs on an angle: {text}"))
        return lines

    def of_guests(self) -> list[str]:
        """Groups that hang from the net are told apart from those that are free."""
        atoms = self._atoms
        left = {a for a, atom in atoms.items() if a not in self.used and not atom.is_partial}
        groups: list[Component[str]] = [*self._graph.subgraph(left).components()]
        counts = {True: Counter[str](), False: Counter[str]()}
        for group in groups:
            if any(atoms[name].element != "H" for name in group.vertices):
                is_bound = any(b in self.used for a in group.vertices for b, _ in self._graph[a])
                counts[is_bound][self._formula(group.vertices)] += 1
        return [
            f"dropped {fate}: {some(f'{n} {lowered(x)}' for x, n in own.most_common())}"
            for fate, own in (("as dead ends", counts[True]), ("as guests", counts[False]))
            if own
        ]


def _shown(formulas: Iterable[str], last: str) -> str:
    return some(map(lowered, formulas), last)
