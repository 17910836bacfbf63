"""Draw a solid's bonds by the rule that fits its kind: a metal, a compound, or a covalent solid."""

from collections.abc import Collection, Iterable, Sequence
from math import exp, inf
from operator import add

from tilewalk.core.vectors import Vector
from tilewalk.nets.atoms.bonds.contacts import Contact, by_atom, contacts_of
from tilewalk.nets.atoms.bonds.covalent import covalent_bonds
from tilewalk.nets.atoms.bonds.shells import SOFTNESS, among_anions, among_metals
from tilewalk.nets.atoms.elements import (
    IONIC,
    NOBLE,
    electronegativity,
    is_metal,
    metallic_radius,
    radius,
)
from tilewalk.nets.atoms.structure import Atom
from tilewalk.nets.geometry.lattice import Lattice

Doubt = tuple[Atom, Contact]  # An atom, and a contact that only some would take for its bond.

# These are excesses, in ångströms.
TOLERANCE, _DOUBTFUL = 0.4, 0.5  # Of a covalent bond, and of a contact that is nearly one.
_SEEN = 0.8  # How far past a covalent bond we look, for the shortest contact that is left out.
_TOUCHING, _REACH = 1.1, 1.8  # Of a cation's nearest anion at most, and of the farthest looked at.
_PAIRED = 0.15  # Of a bond between two cations.
# These are ratios of lengths.
_METAL_TOUCHING, _METAL_REACH = 1.3, 1.55  # The same two in a metal, to the metallic radii.
_NEARER, _FAR_NEARER = 0.99, 0.85  # Of two bonded atoms' distances from a cation.
_ALONE = 1.15  # The next cation is so much farther than a cation's partner.
_LOOSE = 0.35  # The least part of its usual valence that a metal's atoms have on average.


class Bonding:
    """`bonds` are those of the `contacts` that the rules take, and `rules` says which applied.

    `rival` has the bonds if each of the `doubts` went the other way.
    """

    def __init__(self, contacts: list[Contact], bonds: list[Contact], *rules: str) -> None:
        self.contacts, self.bonds, self.rules = contacts, bonds, [*rules]
        self.rival, self.doubts = bonds, list[Doubt]()
        self.is_metallic = self.has_ions = False


def by_radii(lattice: Lattice, atoms: Sequence[Atom], tolerance: float) -> Bonding:
    """The user's own limit, for every pair of atoms."""
    contacts = contacts_of(lattice, atoms, lambda a, b: radius(a) + radius(b) + tolerance + _SEEN)
    rule = f"up to the covalent radii and {tolerance:g} Å more"
    return Bonding(contacts, covalent_bonds(contacts, tolerance), rule)


def by_kind(lattice: Lattice, atoms: Sequence[Atom]) -> Bonding:
    elements = {atom.element for atom in atoms}
    if not all(map(is_metal, elements)) and not elements <= NOBLE:
        contacts = contacts_of(lattice, atoms, _reach_in_a_compound)
        own = by_atom(contacts if any(map(is_metal, elements)) else ())  # Only metals need this.
        if not _is_metal_rich(atoms, own):
            return _compound(contacts, own)
    return _metal(contacts_of(lattice, atoms, _reach_in_a_metal))


def _reach_in_a_compound(one: str, other: str) -> float:
    is_ionic = is_metal(one) != is_metal(other)
    return radius(one) + radius(other) + (_REACH if is_ionic else TOLERANCE + _SEEN)


def _reach_in_a_metal(one: str, other: str) -> float:
    return _METAL_REACH * (metallic_radius(one) + metallic_radius(other))


def _is_metal_rich(atoms: Sequence[Atom], own: dict[Atom, list[Contact]]) -> bool:
    """Whether half the atoms are metals, and some metal is nearest to two more, as in Fe₄N."""
    if sum([atom.occupancy * (1 if is_metal(atom.element) else -1) for atom in atoms]) < 0:
        return False
    for atom, contacts in own.items():
        if is_metal(atom.element) and not atom.is_partial:
            nearest = min(
                (x.length for x in contacts if not is_metal(x.other(atom).element)), default=inf
            )
            nearer = [x for x in contacts if x.length < nearest and not x.other(atom).is_partial]
            if len(nearer) > 1:
                return True
    return False


def loose_metal(atoms: Collection[Atom], contacts: Iterable[Contact]) -> str | None:
    """A compound that has lost its anions looks like a metal whose atoms hardly touch."""
    valence = 0.0
    for each in contacts:
        share = each.a.occupancy * each.b.occupancy
        valence += 2 * share * exp((each.length_in_a_metal - each.length) / SOFTNESS)
    if valence < _LOOSE * 12 * sum([atom.occupancy for atom in atoms]):
        return "the atoms lie too far apart for a metal"
    return None


class _Shells:
    """The contacts that lie in some atom's shell, by the rule and by its rival."""

    def __init__(self) -> None:
        self.taken, self.rival, self.doubts = set[Contact](), set[Contact](), list[Doubt]()

    def add(self, atom: Atom, contacts: list[Contact], sizes: tuple[int, int]) -> None:
        self.taken.update(contacts[: sizes[0]])
        self.rival.update(contacts[: sizes[1]])
        self.doubts += [(atom, each) for each in contacts[min(sizes) : max(sizes)]]

    def add_surely(self, contacts: Iterable[Contact]) -> None:
        self.taken.update(sure := [*contacts])
        self.rival.update(sure)

    def bonding(self, contacts: list[Contact], *rules: str) -> Bonding:
        found = Bonding(contacts, [each for each in contacts if each in self.taken], *rules)
        if self.doubts:
            found.rival, found.doubts = [x for x in contacts if x in self.rival], self.doubts
        return found


def _whole_and_partial(atom: Atom, own: list[Contact]) -> tuple[list[Contact], list[Contact]]:
    """Only whole neighbours decide where a shell ends. A partial one is in it if it is as near."""
    partial = [each for each in own if each.other(atom).is_partial]
    return [each for each in own if not each.other(atom).is_partial], partial


def _metal(contacts: list[Contact]) -> Bonding:
    shells = _Shells()
    for atom, own in by_atom(sorted(contacts, key=lambda each: each.length)).items():
        whole, partial = _whole_and_partial(atom, own)
        usual = [each.length_in_a_metal for each in whole]
        if whole and whole[0].length <= _METAL_TOUCHING * usual[0]:
            reach = _METAL_REACH * max(whole[0].length / _METAL_TOUCHING, min(usual))
            sizes = among_metals([each.length for each in whole if each.length <= reach], reach)
            shells.add(atom, whole, sizes)
            shells.add_surely(x for x in partial if x.length <= whole[sizes[0] - 1].length)
    bonding = shells.bonding(
        contacts, "this is a metal or an alloy, so each atom has its first shell"
    )
    bonding.is_metallic = True
    return bonding


def _compound(contacts: list[Contact], own: dict[Atom, list[Contact]]) -> Bonding:
    shells, rules = _Shells(), []
    near = [x for x in contacts if x.excess <= _DOUBTFUL and x.metals < 2]

    def within(tolerance: float) -> list[Contact]:
        return [each for each in covalent_bonds(near, tolerance) if not each.metals]

    shells.taken.update(covalent := within(TOLERANCE))
    shells.doubts = [(x.a, x) for x in near if x.excess > TOLERANCE and not x.metals]
    shells.rival.update(within(_DOUBTFUL) if shells.doubts else covalent)
    cations = [atom for atom in own if is_metal(atom.element)]
    neighbours = by_atom(covalent if cations else ())
    for atom in cations:
        whole, partial = _whole_and_partial(atom, _anions(atom, own[atom], neighbours))
        longest = TOLERANCE
        if whole and whole[0].excess <= _TOUCHING:
            sizes = among_anions([each.excess for each in whole], _REACH)
            shells.add(atom, whole, sizes)
            longest = max(longest, whole[sizes[0] - 1].excess)
        shells.add_surely(each for each in partial if each.excess <= longest)
    if len(shells.taken) > len(covalent):
        rules.append("each cation has the anions round it, out to a gap in their distances")
    if covalent or not rules:
        rules.append(f"non-metals are bonded up to their covalent radii and {TOLERANCE:g} Å more")
    if pairs := _pairs(cations, own, shells.taken):
        shells.add_surely(pairs)
        rules.append("two metal atoms that stand close, with no atom between, are a bonded pair")
    bonding = shells.bonding(contacts, *rules)
    bonding.has_ions = bool(cations)
    return bonding


def _anions(
    cation: Atom, contacts: list[Contact], neighbours: dict[Atom, list[Contact]]
) -> list[Contact]:
    """The non-metals near a cation, but none that stands behind an atom which it is bonded to.

    That atom must be nearer and more electronegative, or for carbon far nearer. So a sulfate offers
    its oxygen and not its sulfur. Hydrogen counts only as a hydride.
    """
    near = [each for each in contacts if not is_metal(each.other(cation).element)]
    if not neighbours:
        return near
    lengths = {(x.other(cation), x.step_from(cation)): x.length for x in near}

    def is_hidden(each: Contact) -> bool:
        atom, cell = each.other(cation), each.step_from(cation)
        for bond in neighbours.get(atom, ()):
            other = bond.other(atom)
            outranks = electronegativity(other.element) > electronegativity(atom.element)
            length = lengths.get((other, tuple(map(add, cell, bond.step_from(atom)))), inf)
            if outranks and (atom.element == "H" or length < _NEARER * each.length):
                return True
            if atom.element == "C" and length < _FAR_NEARER * each.length:
                return True
        return False

    return [each for each in near if not is_hidden(each)]


def _pairs(
    cations: list[Atom], own: dict[Atom, list[Contact]], bonds: set[Contact]
) -> set[Contact]:
    """Pairs such as that of mercury in calomel: close, each other's only one, and not bridged."""

    def partner(atom: Atom) -> Contact | None:
        near = [
            x for x in own[atom] if is_metal(x.other(atom).element) and not x.other(atom).is_partial
        ]
        near.sort(key=lambda each: each.length)
        if not near or near[0].excess > _PAIRED:
            return None
        return None if near[1:] and near[1].length < _ALONE * near[0].length else near[0]

    def anions(atom: Atom, cell: Vector) -> set[tuple[Atom, Vector]]:
        ends = (each for each in own[atom] if each in bonds)
        return {(x.other(atom), tuple(map(add, cell, x.step_from(atom)))) for x in ends}

    partners = {a: partner(a) for a in cations if a.element not in IONIC and not a.is_partial}
    return {
        pair
        for pair in partners.values()
        if pair and partners.get(pair.a) is pair is partners.get(pair.b)
        if anions(pair.a, (0, 0, 0)).isdisjoint(anions(pair.b, pair.shift))
    }
