"""Draw a solid's bonds by the rule that fits its kind: a metal, a compound, or a covalent solid."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, inf
from operator import add

from tilewalk.core.vectors import Vector
from tilewalk.crystals.bonds.contacts import Contact, by_atom, contacts_of
from tilewalk.crystals.bonds.covalent import covalent_bonds
from tilewalk.crystals.bonds.shells import SOFTNESS, among_anions, among_metals
from tilewalk.crystals.elements import (
    IONIC,
    NOBLE,
    electronegativity,
    is_metal,
    metallic_radius,
    radius,
)
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.structure import Atom

# These are excesses, in ångströms.
TOLERANCE, _LOOSE_TOLERANCE = 0.4, 0.5  # Of a covalent bond, in the tight and the loose reading.
_SEEN = 0.8  # How far past a covalent bond we look, for the shortest contact that is left out.
_TOUCHING, _REACH = 1.1, 1.8  # Of a cation's nearest anion at most, and of the farthest looked at.
_PAIRED = 0.15  # Of a bond between two cations.
# These are ratios of lengths.
_METAL_TOUCHING, _METAL_REACH = 1.3, 1.55  # The same two in a metal, to the metallic radii.
_NEARER, _FAR_NEARER = 0.99, 0.85  # For an atom to hide its neighbour from a cation.
_ALONE = 1.15  # The next cation is so much farther than a cation's partner.
_SPARSE = 0.35  # In a real metal, the mean bond valence sum is at least this fraction of 12.


@dataclass
class Bonding:
    """`bonds` are those of the `contacts` that the rules take, and `rules` says which applied."""

    contacts: list[Contact]
    bonds: list[Contact]
    rules: list[str]
    is_metallic: bool = False
    has_ions: bool = False


class Bonder:
    """Draws one structure's bonds with any bias, and searches for its contacts only once."""

    def __init__(self, lattice: Lattice, atoms: Sequence[Atom], tolerance: float | None) -> None:
        """A `tolerance` is the user's own limit for every pair of atoms, which takes no bias."""
        self._lattice, self._atoms, self._tolerance = lattice, atoms, tolerance
        self._elements = {atom.element for atom in atoms}

    def bonding(self, bias: float) -> Bonding:
        if self._tolerance is not None:
            return self._by_radii
        if not all(map(is_metal, self._elements)) and not self._elements <= NOBLE:
            contacts, own = self._in_a_compound
            if not _is_metal_rich(self._atoms, own, bias):
                return _compound(contacts, own, bias)
        return _metal(self._in_a_metal, bias)

    @cached_property
    def _by_radii(self) -> Bonding:
        tolerance = self._tolerance or 0
        contacts = contacts_of(
            self._lattice, self._atoms, lambda a, b: radius(a) + radius(b) + tolerance + _SEEN
        )
        rule = f"up to the covalent radii and {tolerance:g} Å more"
        return Bonding(contacts, covalent_bonds(contacts, tolerance, 0), [rule])

    @cached_property
    def _in_a_compound(self) -> tuple[list[Contact], dict[Atom, list[Contact]]]:
        """The contacts, and each metal atom's own."""
        contacts = contacts_of(self._lattice, self._atoms, _reach_in_a_compound)
        own = by_atom(each for each in contacts if each.metals)
        return contacts, {atom: own[atom] for atom in own if is_metal(atom.element)}

    @cached_property
    def _in_a_metal(self) -> list[Contact]:
        return contacts_of(self._lattice, self._atoms, _reach_in_a_metal)


def _reach_in_a_compound(one: str, other: str) -> float:
    is_ionic = is_metal(one) != is_metal(other)
    return radius(one) + radius(other) + (_REACH if is_ionic else TOLERANCE + _SEEN)


def _reach_in_a_metal(one: str, other: str) -> float:
    return _METAL_REACH * (metallic_radius(one) + metallic_radius(other))


def _is_metal_rich(atoms: Sequence[Atom], own: dict[Atom, list[Contact]], bias: float) -> bool:
    """Whether half the atoms are metals, and some metal is nearest to two more, as in Fe₄N."""
    if sum([atom.occupancy * (1 if is_metal(atom.element) else -1) for atom in atoms]) < 0:
        return False
    for atom, contacts in own.items():
        if not atom.is_partial:
            nearest = min(
                (x.length for x in contacts if not is_metal(x.other(atom).element)), default=inf
            )
            metals = [x for x in contacts if x.metals == 2 and not x.other(atom).is_partial]
            nearer = [each for each in metals if each.length < nearest + bias]
            if len(nearer) > 1:
                return True
    return False


def loose_metal(atoms: Collection[Atom], contacts: Iterable[Contact]) -> str | None:
    """The complaint, if the atoms hardly touch, as when a compound has lost its anions."""
    valence = 0.0
    for each in contacts:
        share = each.a.occupancy * each.b.occupancy
        valence += 2 * share * exp((each.length_in_a_metal - each.length) / SOFTNESS)
    if valence < _SPARSE * 12 * sum([atom.occupancy for atom in atoms]):
        return "the atoms lie too far apart for a metal"
    return None


def _whole_and_partial(atom: Atom, own: list[Contact]) -> tuple[list[Contact], list[Contact]]:
    """Only whole neighbours decide where a shell ends. A partial one is in it if it is as near."""
    partial = [each for each in own if each.other(atom).is_partial]
    return [each for each in own if not each.other(atom).is_partial], partial


def _metal(contacts: list[Contact], bias: float) -> Bonding:
    taken: set[Contact] = set()
    for atom, own in by_atom(sorted(contacts, key=lambda each: each.length)).items():
        whole, partial = _whole_and_partial(atom, own)
        usual = [each.length_in_a_metal for each in whole]
        if whole and whole[0].length <= _METAL_TOUCHING * usual[0] + bias:
            reach = _METAL_REACH * max(whole[0].length / _METAL_TOUCHING, min(usual))
            size = among_metals(
                [each.length for each in whole if each.length <= reach], reach, bias
            )
            longest = whole[size - 1].length + max(0, 2 * bias)
            taken.update(whole[:size], (each for each in partial if each.length <= longest))
    rule = "this is a metal or an alloy, so each atom has its first shell"
    return Bonding(contacts, [each for each in contacts if each in taken], [rule], is_metallic=True)


def _compound(contacts: list[Contact], own: dict[Atom, list[Contact]], bias: float) -> Bonding:
    """`own` has the contacts of each cation."""
    tolerance, rules = _LOOSE_TOLERANCE if bias > 0 else TOLERANCE, []
    near = [x for x in contacts if x.excess <= tolerance and x.metals < 2]
    covalent = [each for each in covalent_bonds(near, tolerance, bias) if not each.metals]
    taken, neighbours = {*covalent}, by_atom(covalent if own else ())
    for atom in own:
        whole, partial = _whole_and_partial(atom, _anions(atom, own[atom], neighbours, bias))
        longest = TOLERANCE
        if whole and whole[0].excess <= _TOUCHING + bias:
            size = among_anions([x.excess for x in whole], _REACH, bias, atom.element in IONIC)
            taken.update(whole[:size])
            longest = max(longest, whole[size - 1].excess)
        taken.update(each for each in partial if each.excess <= longest + max(0, 2 * bias))
    if len(taken) > len(covalent):
        rules.append("each cation has the anions round it, out to a gap in their distances")
    if covalent or not rules:
        rules.append(f"non-metals are bonded up to their covalent radii and {tolerance:g} Å more")
    if pairs := _pairs(own, taken, bias):
        taken |= pairs
        rules.append("two metal atoms that stand close, with no atom between, are a bonded pair")
    return Bonding(contacts, [x for x in contacts if x in taken], rules, has_ions=bool(own))


def _anions(
    cation: Atom, contacts: list[Contact], neighbours: dict[Atom, list[Contact]], bias: float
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
            if outranks and (atom.element == "H" or length < _NEARER * each.length - bias):
                return True
            if atom.element == "C" and length < _FAR_NEARER * each.length - bias:
                return True
        return False

    return [each for each in near if not is_hidden(each)]


def _pairs(own: dict[Atom, list[Contact]], bonds: set[Contact], bias: float) -> set[Contact]:
    """Pairs such as that of mercury in calomel: close, each other's only one, and not bridged."""

    def partner(atom: Atom) -> Contact | None:
        near = [
            x for x in own[atom] if is_metal(x.other(atom).element) and not x.other(atom).is_partial
        ]
        near.sort(key=lambda each: each.length)
        if not near or near[0].excess > _PAIRED + bias:
            return None
        return None if near[1:] and near[1].length < _ALONE * near[0].length - bias else near[0]

    def anions(atom: Atom, cell: Vector) -> set[tuple[Atom, Vector]]:
        ends = (each for each in own[atom] if each in bonds)
        return {(x.other(atom), tuple(map(add, cell, x.step_from(atom)))) for x in ends}

    partners = {a: partner(a) for a in own if a.element not in IONIC and not a.is_partial}
    return {
        pair
        for pair in partners.values()
        if pair and partners.get(pair.a) is pair is partners.get(pair.b)
        if anions(pair.a, (0, 0, 0)).isdisjoint(anions(pair.b, pair.shift))
    }
