"""Read a structure as a net, and say what was assumed; or refuse, and say what is in doubt."""

from __future__ import annotations

from math import ceil
from operator import add

from tilewalk.core.errors import MapError
from tilewalk.nets.atoms import account, faults, missing
from tilewalk.nets.atoms.bonds import Bonding, by_kind, by_radii
from tilewalk.nets.atoms.contacts import Contact, bonded, restricted
from tilewalk.nets.atoms.disorder import merged
from tilewalk.nets.atoms.linkers import Linked, centre_of, ends_of, parts_of
from tilewalk.nets.atoms.nodes import choose
from tilewalk.nets.atoms.rules import MOST_TOLERANCE
from tilewalk.nets.atoms.structure import some
from tilewalk.nets.geometry.naming import copy_names
from tilewalk.nets.graph import placed_graph
from tilewalk.report.text import Alarm, counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.nets.atoms.rules import Rules
    from tilewalk.nets.atoms.structure import Atom, Link, Structure
    from tilewalk.nets.graph import Edge, Graph
    from tilewalk.nets.part import Around

_LEAST_ROOM = 2  # Cubic ångströms for each whole atom. In diamond, each has 5.7.
_LISTED = Alarm("those that the file lists, as its distances are not those of a crystal")


def interpret(structure: Structure, name: str, rules: Rules, notes: tuple[str, ...] = ()) -> Graph:
    reading = _Reading(structure, rules)
    net, atoms, lattice = reading.linked.net, reading.atoms, structure.lattice
    places = {name: atoms[name].place for name in net}
    labels = {name: atoms[name].label for name in net}
    for group in reading.linked.vertices:
        if group.size > 1:
            first = group.names[0]
            places[first] = centre_of(group, [atoms[each] for each in group.names])
            labels[first] += "-linker"
    names = dict(zip(net, copy_names([*labels.values()]), strict=True))
    edges: list[Edge] = [(names[a], names[b], *shift) for a in net for b, shift in sorted(net[a])]
    assumed = {**structure.assumed} | {
        "composition": account.of_composition(structure.atoms),
        "atoms": account.of_atoms(reading.choice, reading.linked, atoms),
        "bonds": reading.of_bonds(),
        "degrees": account.of_degrees(net, labels),
        "guests": account.of_guests(reading.choice, reading.linked, atoms),
        "disorder": account.of_disorder(reading.linked, atoms, reading.unused),
        "interpenetration": account.of_interpenetration(reading.linked),
    }
    return placed_graph(
        name,
        edges,
        lattice.sides,
        {names[each]: lattice.point(place) for each, place in places.items()},
        {names[each]: label for each, label in labels.items()},
        notes,
        {topic: tuple(lines) for topic, lines in assumed.items() if lines},
    )


class _Reading:
    """`linked` is the net. It is kept only if no choice that is in doubt would change it."""

    def __init__(self, structure: Structure, rules: Rules) -> None:
        self._structure, self._rules, self._is_given = structure, rules, False
        every, self._bonding = self._atoms_and_bonding()
        self._contacts = self._bonding.contacts
        for atom, name in zip(every, copy_names([atom.label for atom in every]), strict=True):
            atom.name = name
        self.unused = _alternatives(every, self._contacts)
        self.atoms = {atom.name: atom for atom in every if atom not in self.unused}
        self._whole = {name for name, atom in self.atoms.items() if not atom.is_partial}
        if not self._whole:
            raise MapError("no site is occupied more than half of the time, so no net is sure")
        around = bonded(self.atoms.values(), self._bonding.bonds)
        self.choice = choose(self.atoms, whole := restricted(around, self._whole), rules)
        self.linked = self._linked(around)
        self._check_overlaps()
        self._is_ours = not (rules.elements or rules.every_atom or self._is_given)
        if self._is_ours:  # The user has chosen neither the nodes nor the bonds.
            self._check_is_a_crystal(around, whole)
        self._check_disorder(around)
        self._check_doubts()
        self._check_is_a_net()

    def _atoms_and_bonding(self) -> tuple[list[Atom], Bonding]:
        structure, tolerance = self._structure, self._rules.tolerance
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
        is_loose = found.is_metallic and missing.loose_metal(atoms, found.contacts)
        if (is_loose or not found.bonds) and (listed := structure.listed_bonds()):
            return self._given(listed, _LISTED)
        return atoms, found

    def _given(self, links: list[Link], rule: str) -> tuple[list[Atom], Bonding]:
        lattice, atoms, self._is_given = self._structure.lattice, self._structure.atoms, True
        bonds = [
            Contact(a, b, shift, lattice.distance(a.place, tuple(map(add, b.place, shift))))
            for a, b, shift in ((atoms[a], atoms[b], shift) for a, b, shift in links)
        ]
        return atoms, Bonding(bonds, bonds, rule)

    def _linked(self, around: Around) -> Linked:
        """Partial atoms are left out, unless they only lie inside a linker that is sure."""
        nodes, others = self.choice.nodes & self._whole, self.choice.others & self._whole
        inside = (
            name
            for group in parts_of(restricted(around, self.choice.others - self._whole))
            if not group.rank and not ends_of(group, around, self.choice.nodes)
            for name in group.names
        )
        return Linked(around, nodes, others | {*inside})

    def _check_overlaps(self) -> None:
        for each in () if self._is_given else self._contacts:
            names = {each.a.name, each.b.name}
            if each.overlaps and names <= self._whole and names & self.choice.nodes:
                if names & self.linked.net.keys() or not self.linked.rank:
                    raise MapError(
                        f"two atoms overlap: {each}. No occupancies say that they are "
                        "alternatives, so check the file's coordinates and symmetry"
                    )

    def _check_disorder(self, around: Around) -> None:
        if self._whole == self.atoms.keys():
            return
        crowded = Linked(around, self.choice.nodes, self.choice.others)
        if changed := _changes(self.linked, crowded):
            touching = {other for name in changed for other, _ in around[name]} | changed
            partial = [name for name in self.atoms if name not in self._whole]
            culprits = [name for name in partial if name in touching] or partial
            labels = some(self.atoms[name].label for name in culprits)
            text = f"the net depends on disorder: it changes if the partly occupied {labels} count"
            if self._rules.elements:
                raise MapError(f"{text}. Edit the file to keep one alternative")
            advice = ". Edit the file to keep one alternative, or keep only some elements with "
            raise MapError(text, keyword=f"{advice}nodes=", flag=f"{advice}--nodes")

    def _check_is_a_crystal(self, around: Around, whole: Around) -> None:
        structure, atoms, bonding = self._structure, self.atoms, self._bonding
        may_lack_some = self.choice.is_framework or structure.last != "O"
        if bonding.is_metallic:
            lack = missing.loose_metal(atoms.values(), self._contacts)
        else:
            lack = faults.lacking_corners(atoms, around, self._contacts, may_lack_some)
            lack = lack or faults.lacking_centres(structure.lattice, atoms, around)
        if structure.last and not bonding.is_metallic and not self.choice.is_framework:
            lack = lack or missing.unbalanced(structure.atoms) or missing.lone(around, atoms)
            lack = lack or missing.unsatisfied(atoms, self.linked.net, bonding.bonds)
        if lack:
            cut = ", and the file may be cut short" if structure.last else ""
            text = f"{lack}, so atoms are missing or misplaced{cut}"
        elif crowded := faults.crowded_carbon(atoms, whole, self.linked.net):
            text = f"{crowded}, so some atoms are misplaced or disordered"
        else:
            return
        advice = ". If it is meant, choose the vertices yourself with "
        raise MapError(text, keyword=f"{advice}nodes=", flag=f"{advice}--nodes")

    def _check_doubts(self) -> None:
        if not self._bonding.doubts:
            return
        rival = self._linked(bonded(self.atoms.values(), self._bonding.rival))
        if not (changed := _changes(self.linked, rival)):
            return
        doubts = self._bonding.doubts
        swapped = {*self._bonding.bonds} ^ {*self._bonding.rival}
        doubts = [(atom, each) for atom, each in doubts if each in swapped] or doubts
        atom, contact = next((x for x in doubts if {x[1].a.name, x[1].b.name} & changed), doubts[0])
        choices = sorted(
            (
                sum([(each.a is atom) + (each.b is atom) for each in bonds]),
                self._tolerance_for(bonds, net),
            )
            for bonds, net in ((self._bonding.bonds, self.linked), (self._bonding.rival, rival))
        )
        text = (
            f"chemists would disagree on whether {printable(atom.label)} has "
            f"{counted(choices[0][0], 'neighbour')} or {choices[1][0]}: that depends on {contact}"
        )
        ways = [f"{tolerance} for {count}" for count, tolerance in choices if tolerance]
        if not ways:
            raise MapError(
                text,
                keyword=". Set one limit for all bonds with bond_tolerance=",
                flag=". Set one limit for all bonds with --bond-tolerance",
            )
        advice = ", or ".join(ways)
        raise MapError(
            text,
            keyword=f". Choose with bond_tolerance={advice}",
            flag=f". Choose with --bond-tolerance {advice}",
        )

    def _tolerance_for(self, bonds: list[Contact], net: Linked) -> str:
        """A value for the user's own limit, if one is seen to give exactly this net."""
        used = self._used()
        longest = max((x.excess for x in bonds if x.a.name in used and x.b.name in used), default=0)
        if (tolerance := max(0, ceil(100 * longest + 0.01) / 100)) > MOST_TOLERANCE:
            return ""
        found = by_radii(self._structure.lattice, [*self.atoms.values()], tolerance).bonds
        is_same = not _changes(net, self._linked(bonded(self.atoms.values(), found)))
        return f"{tolerance:g}" if is_same else ""

    def _check_is_a_net(self) -> None:
        if self.linked.endless:
            labels = some(self.atoms[name].label for name in self.linked.endless[0].names)
            raise MapError(
                f"the atoms {labels} are bonded to each other without end, so they are no edge or "
                "vertex; add one of their elements to the nodes"
            )
        if not self.linked.net:
            advice = ". To take longer contacts for bonds, such as hydrogen bonds, give "
            raise MapError(
                "no two vertices are joined",
                keyword=f"{advice}bond_tolerance=",
                flag=f"{advice}--bond-tolerance",
            )
        if self._is_ours and not self.linked.rank:
            advice = ". Count within them with {}, or take longer contacts for bonds with {}"
            raise MapError(
                "the bonds form only molecules, and no net",
                keyword=advice.format('nodes="all"', "bond_tolerance="),
                flag=advice.format("--nodes all", "--bond-tolerance"),
            )

    def _used(self) -> set[str]:
        """The whole atoms, of which the net is made."""
        return self._whole & (self.choice.nodes | self.choice.others)

    def of_bonds(self) -> list[str]:
        return (
            self._bonding.rules if self._is_given else account.of_bonds(self._bonding, self._used())
        )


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


def _changes(one: Linked, other: Linked) -> set[str]:
    """The vertices at which two nets differ."""
    names = one.net.keys() | other.net.keys()
    changed = {name for name in names if one.net.get(name) != other.net.get(name)}
    if other.endless and not one.endless:
        changed.update(other.endless[0].names)
    return changed
