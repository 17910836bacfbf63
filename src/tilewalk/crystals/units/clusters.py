"""Find a framework's metal clusters, and the metal atoms that belong to a linker instead."""

from collections import Counter
from collections.abc import Container, Iterator

from tilewalk.core.vectors import opposite
from tilewalk.crystals.bonds.contacts import Contact
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.rules import LOOSE, TIGHT
from tilewalk.crystals.structure import Atom
from tilewalk.crystals.units.skeleton import Atoms, finite_groups
from tilewalk.periodic.graph import Lift, PeriodicGraph

# Two metal atoms that a carboxylate binds together are within this distance, or this excess, in
# ångströms. Those that an oxalate links are farther apart.
_NEAR, _NEAR_EXCESS = 5.0, 2.0
_ALIKE = 1.1  # A bridge counts too if it is at most so many times as long as one that does.
_STACKED = 0.1  # Ångströms by which a contact between two layers is longer than a bond in one.
_SHARED = 2  # An atom that two metals share counts for this many longer bridges.
_LONGEST_CHELATE, _ENCLOSING = 4, 4  # Bonds between two donors; a porphyrin's denticity.
_HOME = (0, 0, 0)

Donors = dict[str, list[Lift[str]]]  # By metal atom.


class Metals:
    """`clusters` have only metal atoms. An atom of an endless rod or sheet is one by itself.

    `rods` are the endless chains of metals that bridges of any kind join. `rod_atoms` are those of
    the rods and sheets that shared atoms join, which no cluster can group.

    `enclosed` has the metal atoms that a linker holds, with their bonds to that linker. `graph`
    lacks the contacts by which such atoms stack. The `doubts` are the pairs that the bias decided.
    """

    def __init__(
        self,
        graph: PeriodicGraph[str],
        atoms: Atoms,
        lattice: Lattice,
        bias: float,
        polymer: Container[str],
    ) -> None:
        """`polymer` are the atoms of endless linkers."""
        self.graph, self._atoms, self._lattice, self._bias = graph, atoms, lattice, bias
        self.doubts: list[Contact] = []
        self._metals = dict.fromkeys(name for name in graph if is_metal(atoms[name].element))
        chelated = self._chelated_by(polymer)
        self._unstack(chelated)
        chelated = self._chelated_by(polymer) if self.graph is not graph else chelated
        rules = self._bridges()
        self.enclosed: Donors = {}
        for name in (name for name in self._metals if not rules[0][name]):
            if name in chelated:
                self.enclosed[name] = chelated[name]
            elif len(donors := max(self._chelates(name), key=len, default=[])) >= _ENCLOSING:
                self.enclosed[name] = donors
        self.clusters = [*finite_groups((a for a in self._metals if a not in self.enclosed), rules)]
        self.rod_atoms = rules[-1].periodic_vertices()
        self.rods = [each for each in rules[0].components() if each.rank == 1]

    def _contact(self, name: str, end: Lift[str]) -> Contact:
        a, b = self._atoms[name], self._atoms[end[0]]
        length = self._lattice.distance(a.position, b.position, end[1])
        return Contact(a, b, end[1], length)

    def _chelated_by(self, polymer: Container[str]) -> Donors:
        """The metal atoms that an infinite linker chelates, as in a COF, each with those donors."""
        found: Donors = {}
        for name in self._metals:
            if any(donor in polymer for donor, _ in self.graph[name]):
                chelates = [
                    x for x in self._chelates(name) if x[1:] and all(a in polymer for a, _ in x)
                ]
                if chelates:
                    found[name] = [donor for own in chelates for donor in own]
        return found

    def _unstack(self, chelated: Container[str]) -> None:
        """Cut the longer bond of a donor between two chelated metals: it only stacks the layers."""
        for donor in (name for name in self.graph if chelated and name not in self._metals):
            own = [self._contact(donor, end) for end in self.graph[donor] if end[0] in chelated]
            least = min([each.excess for each in own], default=0)
            for each in own:
                if abs(each.excess - least - _STACKED) <= LOOSE:
                    self.doubts.append(each)
                if each.excess - least > _STACKED + self._bias:
                    metal, self.graph = each.b.name, PeriodicGraph(self.graph)
                    for a, end in (
                        (donor, (metal, each.shift)),
                        (metal, (donor, opposite(each.shift))),
                    ):
                        self.graph[a] = [other for other in self.graph[a] if other != end]

    def _bridges(self) -> list[PeriodicGraph[str]]:
        """Three graphs of the metals, ever stricter: any bridge, two bridges, a shared atom."""
        shared, bridged = dict[str, set[Lift[str]]](), dict[str, Counter[Lift[str]]]()
        for metal in self._metals:
            start, shared[metal], bridged[metal] = (metal, _HOME), set(), Counter()
            for donor in self.graph.neighbours(start):
                if donor[0] in self._metals:
                    shared[metal].add(donor)
                    continue
                shared[metal].update(self._metals_at(donor))
                for partner in self._partners(donor):
                    bridged[metal].update(self._metals_at(partner))
            shared[metal].discard(start)
            del bridged[metal][start]
        spans = {(a, end): self._contact(a, end) for a, ends in bridged.items() for end in ends}
        tight, loose = _short(spans, TIGHT), _short(spans, LOOSE)
        self.doubts += [each for key, each in spans.items() if key in loose and key not in tight]
        short = loose if self._bias > 0 else tight
        rules = [PeriodicGraph[str]() for _ in range(3)]
        for metal, ends in bridged.items():
            counts = Counter({end: count for end, count in ends.items() if (metal, end) in short})
            counts.update(dict.fromkeys(shared[metal], _SHARED))
            rules[0][metal] = sorted(counts)
            rules[1][metal] = sorted([end for end, count in counts.items() if count >= _SHARED])
            rules[2][metal] = sorted(shared[metal])
        return rules

    def _metals_at(self, donor: Lift[str]) -> list[Lift[str]]:
        return [end for end in self.graph.neighbours(donor) if end[0] in self._metals]

    def _partners(self, donor: Lift[str]) -> Iterator[Lift[str]]:
        """The far end of a short bridge: N-N as in a pyrazolate, or O-C-O as in a carboxylate."""
        atoms, element = self._atoms, self._atoms[donor[0]].element
        for middle in self.graph.neighbours(donor):
            if middle[0] not in self._metals:
                if "C" not in (element, atoms[middle[0]].element):
                    yield middle
                for far in self.graph.neighbours(middle) if element in ("O", "S") else ():
                    if far != donor and atoms[far[0]].element in ("O", "S"):
                        yield far

    def _chelates(self, metal: str) -> list[list[Lift[str]]]:
        """A metal's donor atoms, by ligand. One bound through carbon or a metal is left out."""
        donors = self.graph[metal]
        linked = PeriodicGraph[int]()
        for n, donor in enumerate(donors):
            near = {donor}
            for _ in range(_LONGEST_CHELATE):
                near |= {
                    b for a in near for b in self.graph.neighbours(a) if b[0] not in self._metals
                }
            linked[n] = [(k, _HOME) for k, other in enumerate(donors) if other in near]
        ligands = [[donors[n] for n in component.vertices] for component in linked.components()]
        barred = {a for a, _ in donors if a in self._metals or self._atoms[a].element == "C"}
        return [own for own in ligands if barred.isdisjoint(a for a, _ in own)]


def _short(spans: dict[tuple[str, Lift[str]], Contact], bias: float) -> set[tuple[str, Lift[str]]]:
    """The bridges that bind a cluster. A chain is not cut between two that are much alike."""

    def is_near(each: Contact) -> bool:
        return each.length <= _NEAR + bias or each.excess <= _NEAR_EXCESS + bias

    longest: dict[Atom, float] = {}
    for each in filter(is_near, spans.values()):
        longest[each.a] = max(longest.get(each.a, 0), each.length)
    return {
        key
        for key, each in spans.items()
        if each.length <= _ALIKE * max(longest.get(each.a, 0), longest.get(each.b, 0)) + 2 * bias
    }
