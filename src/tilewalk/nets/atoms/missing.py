"""Notice that atoms are missing, from valences that no real crystal has."""

from __future__ import annotations

from collections import defaultdict
from math import exp

from tilewalk.nets.atoms.contacts import by_atom
from tilewalk.nets.atoms.elements import is_metal, least_charge, metallic_radius
from tilewalk.nets.atoms.shells import SOFTNESS
from tilewalk.report.text import counted, printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable

    from tilewalk.nets.atoms.contacts import Contact
    from tilewalk.nets.atoms.structure import Atom

_LOOSE = 0.35  # The least part of its usual valence that a metal's atoms have on average.
_ANIONS = {"F": 1, "Cl": 1, "Br": 1, "I": 1, "O": 2}
_UNBALANCED = 1.1
_STRAIGHT = 0.985  # The part of its two bonds' lengths by which a straight atom's neighbours part.
_AROMATIC = 1.345, 1.45  # The least and greatest length of such a bond, in ångströms.


def loose_metal(atoms: Collection[Atom], contacts: Iterable[Contact]) -> str | None:
    """A compound that has lost its anions looks like a metal whose atoms hardly touch."""
    valence = 0.0
    for each in contacts:
        usual = metallic_radius(each.a.element) + metallic_radius(each.b.element)
        valence += 2 * exp((usual - each.length) / SOFTNESS) * each.a.occupancy * each.b.occupancy
    if valence < _LOOSE * 12 * sum([atom.occupancy for atom in atoms]):
        return "the atoms lie too far apart for a metal"
    return None


def unbalanced(atoms: Iterable[Atom]) -> str | None:
    """In an oxide or a halide, the anions must be enough for the cations' least charges."""
    amounts = defaultdict[str, float](float)
    for atom in atoms:
        amounts[atom.element] += atom.occupancy
    anions = sum([_ANIONS.get(element, 0) * amount for element, amount in amounts.items()])
    cations = amounts.keys() - {*_ANIONS, "H"}
    if anions and all(is_metal(element) or element == "Si" for element in cations):
        if sum([least_charge(each) * amounts[each] for each in cations]) > _UNBALANCED * anions:
            return "the anions are too few to balance the cations' charges"
    return None


def unsatisfied(atoms: Collection[Atom], net: Collection[str], bonds: list[Contact]) -> str | None:
    """An organic part with a loose hydrogen atom, or a carbon atom that lacks a neighbour."""
    own = by_atom(bonds)
    carbons = [atom for atom in atoms if atom.element == "C" and atom.name in net]
    has_hydrogen = any(x.other(atom).element == "H" for atom in carbons for x in own.get(atom, ()))
    for atom in atoms if carbons else ():
        if atom.element == "H" and not atom.is_partial and atom not in own:
            return f"the hydrogen atom {printable(atom.label)} is bonded to nothing"
    for atom in carbons:
        ends = own.get(atom, [])
        if any(is_metal(each.other(atom).element) or each.other(atom).is_partial for each in ends):
            continue
        if len(ends) == 1 and (has_hydrogen or _AROMATIC[0] < ends[0].length < _AROMATIC[1]):
            is_short = ends[0].length > 1.25 and (
                has_hydrogen or ends[0].other(atom).element == "C"
            )
        else:
            is_short = len(ends) == 2 and has_hydrogen and min(x.excess for x in ends) > -0.2
        if is_short:
            count = counted(len(ends), "neighbour")
            return f"the carbon atom {printable(atom.label)} has only {count}"
    return None
