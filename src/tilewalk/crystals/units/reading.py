"""Read a solid as the net of its building units, of their branch points, or of its rods' points."""

from functools import cached_property

from tilewalk.crystals.bonds.contacts import Contact
from tilewalk.crystals.checks import refusals
from tilewalk.crystals.checks.gaps import Gaps
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.linkers import centre_of
from tilewalk.crystals.reading import Outline, Reading, changes, described, differ
from tilewalk.crystals.solid import Solid
from tilewalk.crystals.structure import Atom, some
from tilewalk.crystals.units.account import Account
from tilewalk.crystals.units.framework import Framework, UnitNet
from tilewalk.crystals.units.skeleton import skeletons
from tilewalk.output.text import Alarm, printable
from tilewalk.periodic.graph import PeriodicGraph


class UnitReading(Reading):
    def __init__(self, solid: Solid) -> None:
        super().__init__(solid)
        self._sure, self._possible = skeletons(solid.atoms, solid.bonding.bonds)
        self._skeleton = self._possible if solid.rules.disorder == "keep" else self._sure
        self._framework = self._framework_of(self._skeleton)
        self._notes: list[str] = []

    def _framework_of(self, graph: PeriodicGraph[str]) -> Framework:
        return Framework(graph, self.solid.atoms, self.solid.structure.lattice, self.solid.bias)

    @property
    def doubts(self) -> list[Contact]:
        return self._framework.metals.doubts

    @property
    def has_rods(self) -> bool:
        return bool(self._framework.metals.rods)

    def graph(self, nodes: str) -> UnitNet:
        return self._framework.net(nodes)

    def with_partial(self, nodes: str) -> UnitNet | None:
        return None if self._possible is self._sure else self._disordered.net(nodes)

    @cached_property
    def _disordered(self) -> Framework:
        return self._framework_of(self._possible)

    def check_spacing(self) -> None:
        """Atoms that overlap may join two linkers, or spoil a metal's shell.

        They do not matter in a guest, or in a linker away from its branch points.
        """
        solid, framework = self.solid, self._framework
        branches = framework.net("branches")
        clusters = {cluster.vertices[0] for cluster in framework.metals.clusters}
        branching = dict.fromkeys(branches.atoms_of(x for x in branches.net if x not in clusters))
        heavy = [
            x
            for x in solid.bonding.contacts
            if x.overlaps and "H" not in (x.a.element, x.b.element)
        ]
        refusals.check_overlaps(heavy, branching)
        at_metals = (x for x in heavy if x.metals and solid.held & {x.a.name, x.b.name})
        if pair := next((x for x in at_metals if not (x.a.is_partial or x.b.is_partial)), None):
            if not solid.rules.word:
                advice = f"As it stands, it gives {described(self.graph('units'))} with"
                raise refusals.with_option(refusals.overlap(pair), advice, "nodes", "units")
            self._notes.append(
                Alarm(f"two atoms overlap at a metal, which may affect the net: {pair}")
            )
        refusals.check_carbon(solid, framework.graph, branching)

    def outline(self, nodes: str) -> Outline:
        solid, net = self.solid, self.graph(nodes)
        defects = [] if solid.is_given else self._defects(nodes)
        if not self.graph("units").net:
            raise refusals.only_molecules(solid)
        if nodes == "points" and net.rank < self.graph("units").rank:
            raise refusals.no_points(self.has_rods)
        atoms, account = solid.atoms, Account(self._framework, nodes, solid.atoms, solid.graph)
        units = [net.units[name] for name in net.net]
        return Outline(
            nodes=nodes,
            net=net.net,
            components=net.components,
            labels={name: account.formulas[name] for name in net.net},
            positions={
                x.vertices[0]: centre_of(x, [atoms[name] for name in x.vertices]) for x in units
            },
            vertices=account.vertices(),
            between=account.between(),
            links=self._framework.graph,
            used=account.used,
            considered={name for name in self._framework.graph if not atoms[name].is_partial},
            atoms=account.of_atoms(),
            guests=account.of_guests(),
            defects=[*self._notes, *defects],
        )

    @cached_property
    def _gaps(self) -> Gaps:
        return Gaps(self.solid)

    @cached_property
    def _mended(self) -> tuple[Framework, dict[str, list[str]]] | None:
        """The framework with each gap bonded and vacancy filled, and those in words, by atom."""
        solid, gaps = self.solid, self._gaps
        graph = self._skeleton.sorted()
        atoms, signs = {**solid.atoms}, dict[str, list[str]]()
        for each in gaps.pairs():
            if each.a.name in graph and each.b.name in graph:
                graph.add_edge(each.a.name, each.b.name, each.shift)
                pair = printable(f"{each.a.label} and {each.b.label}")
                signs.setdefault(
                    f"{pair} are {each.length:.2f} Å apart with nothing to link them",
                    [each.a.name, each.b.name],
                )
        metal = min(filter(is_metal, solid.structure.losable), default=None)
        for position, donors in gaps.vacancies() if metal else ():
            name = f"vacancy {len(atoms)}"
            atoms[name] = Atom(name, str(metal), position, name=name)
            for donor, shift in donors:
                graph.add_edge(name, donor, shift)
            labels = some(atoms[donor].label for donor, _ in donors)
            signs[f"{labels} surround an empty place for a metal"] = [a for a, _ in donors]
        if not signs:
            return None
        return Framework(graph.sorted(), atoms, solid.structure.lattice, solid.bias), signs

    def _defects(self, nodes: str) -> list[str]:
        """Notes on the signs of missing atoms. Raises MapError if those could change the net."""
        solid, net = self.solid, self.graph(nodes)
        if self._mended and differ(net, mended := self._mended[0].net(nodes)):
            changed = {a for each in (net, mended) for a in each.atoms_of(changes(net, mended))}
            signs = self._mended[1]
            sign = max(signs, key=lambda text: len(changed.intersection(signs[text])))
            sign += ", and the net depends on that"
            if not solid.rules.word:
                advice = f"As it stands, it gives {described(net)} with"
                raise refusals.missing(solid, sign, advice if net.net else "", nodes)
            return [Alarm(f"{sign}, so atoms may be missing")]
        labels = some(atom.label for atom in self._gaps.lacking)
        text = f"a neighbour is missing at {labels}, but no link within reach would change the net"
        return [Alarm(text)] if labels else []
