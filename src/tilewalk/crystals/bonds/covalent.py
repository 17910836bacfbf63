"""Bonds by covalent radii: the rule between non-metals, and for all pairs if the user says so."""

from collections.abc import Sequence
from math import inf
from operator import sub

from tilewalk.core.vectors import Vector, opposite
from tilewalk.crystals.bonds.contacts import Contact
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.structure import Atom

Lengths = dict[Atom, dict[tuple[Atom, Vector], float]]  # From each atom, to those near it.

_AS_NEAR = 0.1  # Ångströms. A hydrogen atom is shared if its two bonds differ by no more.
_BETWEEN = 0.95  # An atom lies between two if its distance to each is under this times theirs.
_EQUAL, _ORDINARY = 0.002, 0.15  # A difference of lengths, and an excess, in ångströms.


def covalent_bonds(contacts: Sequence[Contact], tolerance: float, bias: float) -> list[Contact]:
    """The contacts with an excess of at most `tolerance`, which must come least first.

    A pair is no bond if a whole atom lies between. If the two are of one element, then nor are
    their equal contacts to that element.
    A hydrogen atom keeps only its nearest, unless that is boron or a metal.
    """
    near = [contact for contact in contacts if contact.excess <= tolerance]
    lengths: Lengths = {}
    least: dict[Atom, float] = {}  # The excess of each hydrogen atom's own bond.
    for each in near:
        lengths.setdefault(each.a, {})[each.b, each.shift] = each.length
        lengths.setdefault(each.b, {})[each.a, opposite(each.shift)] = each.length
        for atom, other in (each.a, each.b), (each.b, each.a):
            if atom.element == "H" and not (other.element in ("H", "B") or is_metal(other.element)):
                least.setdefault(atom, inf if other.is_partial else each.excess)
    blocked = {each for each in near if _has_an_atom_between(each, lengths, bias)}
    alike: dict[Atom, list[float]] = {}  # The lengths of those to an atom of the same element.
    for each in blocked:
        for atom in (each.a, each.b) if each.a.element == each.b.element else ():
            alike.setdefault(atom, []).append(each.length)

    def is_bond(each: Contact) -> bool:
        if each.excess > min(least.get(each.a, inf), least.get(each.b, inf)) + _AS_NEAR + bias:
            return False
        others = alike.get(each.a, []) + alike.get(each.b, [])
        is_equal = any(abs(length - each.length) < _EQUAL - 2 * min(0, bias) for length in others)
        return each not in blocked and not (is_equal and each.a.element == each.b.element)

    return [*filter(is_bond, near)]


def _has_an_atom_between(pair: Contact, lengths: Lengths, bias: float) -> bool:
    """Boron is exempt, since its cages are made of triangles.

    So are non-metals at an ordinary bond's length. Only a disordered atom can lie between those.
    """
    if not pair.metals and pair.excess <= _ORDINARY + bias:
        return False
    limit, from_b = _BETWEEN * pair.length - bias, lengths[pair.b]
    return not pair.a.element == pair.b.element == "B" and any(
        from_b.get((atom, tuple(map(sub, shift, pair.shift))), limit) < limit
        for (atom, shift), length in lengths[pair.a].items()
        if length < limit and not atom.is_partial and atom.element != "H"
    )
