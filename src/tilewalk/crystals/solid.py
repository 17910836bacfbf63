"""Take a structure through the stages from its atoms to a net. `checks` then judges the result."""

from copy import copy
from functools import cached_property
from itertools import takewhile

from tilewalk.core.errors import MapError
from tilewalk.crystals.bonds.bonding import TOLERANCE, Bonder, Bonding, loose_metal
from tilewalk.crystals.bonds.contacts import Contact, bonded
from tilewalk.crystals.disorder import merged
from tilewalk.crystals.linkers import Linked, ends_of
from tilewalk.crystals.net_data import distinct_names
from tilewalk.crystals.nodes import choose
from tilewalk.crystals.rules import LOOSE, TIGHT, Rules
from tilewalk.crystals.structure import Atom, Link, Structure
from tilewalk.output.text import Alarm

_LEAST_ROOM = 2  # Cubic ångströms for each whole atom. In diamond, each has 5.7.
_LISTED = Alarm("those that the file lists, as its distances are not those of a crystal")
_LISTED_NET = Alarm("those that the file lists, as its distances give only molecules")


class Solid:
    """A structure with its bonds drawn and its nodes chosen. `linked` is its net.

    `atoms` are those that remain, by name, and `graph` has their bonds. `whole` has the bonds
    between the atoms that are not partial. The bonds are `given` if no rule of ours drew them.
    """

    def __init__(self, structure: Structure, rules: Rules) -> None:
        self.structure, self.rules = structure, rules
        self._bonder: Bonder | None = None
        self.bias = LOOSE if rules.doubtful == "keep" else TIGHT
        if structure.bonds is not None:
            self._give(structure.bonds, "those of the given graph")
        elif structure.is_template:
            self._give(structure.listed_bonds(), _LISTED)
        else:
            self._draw_bonds()

    @property
    def is_given(self) -> bool:
        return self._bonder is None

    @property
    def has_chosen_vertices(self) -> bool:
        return bool(self.rules.elements) or self.rules.word == "all" or self.is_given

    @cached_property
    def repeating(self) -> set[str]:
        """The atoms that are bonded into something endless."""
        return self.graph.periodic_vertices()

    @cached_property
    def held(self) -> set[str]:
        """The `repeating` atoms, and any metal atom within a bond's length of one."""
        near = takewhile(lambda each: each.excess <= TOLERANCE, self.bonding.contacts)
        pairs = ({x.a.name, x.b.name} for x in near if x.metals)
        return self.repeating.union(*(pair for pair in pairs if pair & self.repeating))

    @cached_property
    def linked(self) -> Linked:
        """Partial atoms are left out, unless they only lie inside a linker that is sure."""
        if self.rules.disorder == "keep":
            return self.linked_with_partial
        graph, nodes, others = self.graph, self.choice.nodes, self.choice.others
        inside = (
            name
            for group in graph.subgraph(others - self.used).components()
            if not group.rank and not ends_of(group, graph, nodes)
            for name in group.vertices
        )
        return Linked(graph, nodes & self.used, others & self.used | {*inside})

    @property
    def linked_with_partial(self) -> Linked:
        return Linked(self.graph, self.choice.nodes, self.choice.others)

    def loose(self) -> "Solid":
        """The same atoms in the loose reading. If it has the same bonds, its `bonding` is ours."""
        other = copy(self)
        other.bias = LOOSE
        if self._bonder and (bonding := self._bonder.bonding(LOOSE)).bonds != self.bonding.bonds:
            other._bond(self._every, bonding)  # noqa: SLF001
        return other

    def _draw_bonds(self) -> None:
        structure = self.structure
        lattice, atoms = structure.lattice, merged(structure.lattice, structure.atoms)
        if lattice.volume < _LEAST_ROOM * (count := sum([not a.is_partial for a in atoms])):
            raise MapError(
                f"a cell of {lattice.volume:.3g} Å³ is too small for its atoms, which number "
                f"{count:,}; its lengths must be in ångströms"
            )
        self._bonder = Bonder(lattice, atoms, self.rules.tolerance)
        found = self._bonder.bonding(self.bias)
        is_sparse = found.is_metallic and loose_metal(atoms, found.contacts)
        if (is_sparse or not found.bonds) and (listed := structure.listed_bonds()):
            self._give(listed, _LISTED)
            return
        self._bond(_named(atoms), found)
        wants_molecules = self.rules.word == "all" or self.rules.tolerance is not None
        if not (wants_molecules or self.choice.is_framework or self.repeating):
            if listed := self._listed_net():
                self._give(listed, _LISTED_NET)

    def _listed_net(self) -> list[Link]:
        """The file's own bonds, if they can be read and form a net, as an unrelaxed model's do."""
        try:
            links = self.structure.listed_bonds()
        except MapError:
            return []
        graph = bonded(_named(self.structure.atoms) if links else (), self._contacts(links))
        if any(component.rank for component in graph.components()):
            return links
        _named(self._every)
        return []

    def _contacts(self, links: list[Link]) -> list[Contact]:
        lattice, atoms = self.structure.lattice, self.structure.atoms
        return [
            Contact(a, b, shift, lattice.distance(a.position, b.position, shift))
            for a, b, shift in ((atoms[a], atoms[b], shift) for a, b, shift in links)
        ]

    def _give(self, links: list[Link], rule: str) -> None:
        self._bonder, bonds = None, self._contacts(links)
        self._bond(_named(self.structure.atoms), Bonding(bonds, bonds, [rule]))

    def _bond(self, every: list[Atom], bonding: Bonding) -> None:
        for cached in ("repeating", "linked"):
            vars(self).pop(cached, None)
        self._every, self.bonding = every, bonding
        self.unused = _alternatives(every, bonding.contacts)
        self.atoms = {atom.name: atom for atom in every if atom not in self.unused}
        self.graph = bonded(self.atoms.values(), bonding.bonds)
        whole = {name for name, atom in self.atoms.items() if not atom.is_partial}
        if not whole:
            raise MapError("no site is occupied more than half of the time, so no net is sure")
        self.whole = self.graph.subgraph(whole)
        self.choice = choose(self.atoms, self.whole, self.rules)
        self.used = whole & (self.choice.nodes | self.choice.others)  # The net is made of these.


def _named(atoms: list[Atom]) -> list[Atom]:
    for atom, name in zip(atoms, distinct_names([atom.label for atom in atoms]), strict=True):
        atom.name = name
    return atoms


def _alternatives(atoms: list[Atom], contacts: list[Contact]) -> set[Atom]:
    """The partial atoms that overlap a whole one, or are in a rival disorder group to it."""
    found = {atom for atom in atoms if not atom.occupancy}
    for each in contacts:
        a, b = each.a, each.b
        if a.is_partial != b.is_partial and (
            each.overlaps or a.group and b.group and a.group.excludes(b.group)
        ):
            found.add(a if a.is_partial else b)
    return found
