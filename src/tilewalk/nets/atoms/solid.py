"""Take a structure through the stages from its atoms to a net. `checks` then judges the result."""

from functools import cached_property
from operator import add

from tilewalk.core.errors import MapError
from tilewalk.nets.analysis.part import Around, parts_of
from tilewalk.nets.atoms.bonds.contacts import Contact, bonded, restricted
from tilewalk.nets.atoms.bonds.kinds import Bonding, by_kind, by_radii, loose_metal
from tilewalk.nets.atoms.disorder import merged
from tilewalk.nets.atoms.linkers import Linked, ends_of
from tilewalk.nets.atoms.nodes import choose
from tilewalk.nets.atoms.rules import Rules
from tilewalk.nets.atoms.structure import Atom, Link, Structure
from tilewalk.nets.geometry.naming import copy_names
from tilewalk.report.text import Alarm

_LEAST_ROOM = 2  # Cubic ångströms for each whole atom. In diamond, each has 5.7.
_LISTED = Alarm("those that the file lists, as its distances are not those of a crystal")


class Solid:
    """A structure with its bonds drawn and its nodes chosen. `linked` is its net.

    `atoms` are those that remain, by name, and `around` has their bonds. `whole` has the bonds
    between the atoms that are not partial. The bonds are `given` if no rule of ours drew them.
    """

    def __init__(self, structure: Structure, rules: Rules) -> None:
        self.structure, self.rules, self.is_given = structure, rules, False
        every, self.bonding = self._atoms_and_bonding()
        for atom, name in zip(every, copy_names([atom.label for atom in every]), strict=True):
            atom.name = name
        self.unused = _alternatives(every, self.bonding.contacts)
        self.atoms = {atom.name: atom for atom in every if atom not in self.unused}
        self.around = bonded(self.atoms.values(), self.bonding.bonds)
        whole = {name for name, atom in self.atoms.items() if not atom.is_partial}
        if not whole:
            raise MapError("no site is occupied more than half of the time, so no net is sure")
        self.whole = restricted(self.around, whole)
        self.choice = choose(self.atoms, self.whole, rules)
        self.used = whole & (self.choice.nodes | self.choice.others)  # The net is made of these.

    @cached_property
    def linked(self) -> Linked:
        return self._linked(self.around)

    def _atoms_and_bonding(self) -> tuple[list[Atom], Bonding]:
        structure, tolerance = self.structure, self.rules.tolerance
        if structure.bonds is not None:
            return self._given(structure.bonds, "those of the given graph")
        if structure.is_template:
            return self._given(structure.listed_bonds(), _LISTED)
        lattice, atoms = structure.lattice, merged(structure.lattice, structure.atoms)
        if lattice.volume < _LEAST_ROOM * (count := sum([not a.is_partial for a in atoms])):
            raise MapError(
                f"a cell of {lattice.volume:.3g} Å³ is too small for its atoms, which number "
                f"{count:,}; its lengths must be in ångströms"
            )
        found = (
            by_kind(lattice, atoms) if tolerance is None else by_radii(lattice, atoms, tolerance)
        )
        is_loose = found.is_metallic and loose_metal(atoms, found.contacts)
        if (is_loose or not found.bonds) and (listed := structure.listed_bonds()):
            return self._given(listed, _LISTED)
        return atoms, found

    def _given(self, links: list[Link], rule: str) -> tuple[list[Atom], Bonding]:
        lattice, atoms, self.is_given = self.structure.lattice, self.structure.atoms, True
        bonds = [
            Contact(a, b, shift, lattice.distance(a.place, tuple(map(add, b.place, shift))))
            for a, b, shift in ((atoms[a], atoms[b], shift) for a, b, shift in links)
        ]
        return atoms, Bonding(bonds, bonds, rule)

    def linked_by(self, bonds: list[Contact]) -> Linked:
        """The net that the same nodes would make with other bonds."""
        return self._linked(bonded(self.atoms.values(), bonds))

    def _linked(self, around: Around) -> Linked:
        """Partial atoms are left out, unless they only lie inside a linker that is sure."""
        nodes, others = self.choice.nodes, self.choice.others
        inside = (
            name
            for group in parts_of(restricted(around, others - self.used))
            if not group.rank and not ends_of(group, around, nodes)
            for name in group.names
        )
        return Linked(around, nodes & self.used, others & self.used | {*inside})


def _alternatives(atoms: list[Atom], contacts: list[Contact]) -> set[Atom]:
    """The partial atoms that stand in for whole ones: on top of one, or beside another group's."""
    found = {atom for atom in atoms if not atom.occupancy}
    for each in contacts:
        a, b = each.a, each.b
        if a.is_partial != b.is_partial and (
            each.overlaps or a.group and b.group and a.group.excludes(b.group)
        ):
            found.add(a if a.is_partial else b)
    return found
