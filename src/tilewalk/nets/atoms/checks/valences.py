"""Notice that atoms are missing, from valences that no real crystal has."""

from collections.abc import Collection, Iterable, Mapping

from tilewalk.nets.analysis.part import Around, parts_of
from tilewalk.nets.atoms.bonds.contacts import Contact, bonded, by_atom
from tilewalk.nets.atoms.elements import is_metal, least_charge
from tilewalk.nets.atoms.structure import Atom, composition
from tilewalk.report.text import counted, printable

Lacking = dict[Atom, list[Contact]]

_ANIONS = {"F": 1, "Cl": 1, "Br": 1, "I": 1, "O": 2}
_UNBALANCED = 1.1
_MULTIPLE = -0.2  # The excess of a triple bond is less than this.
_AROMATIC = 1.345, 1.45  # The least and greatest length of such a bond, in ångströms.


def unbalanced(atoms: Iterable[Atom]) -> str | None:
    """In an oxide or a halide, the anions must be enough for the cations' least charges."""
    amounts = composition(atoms)
    anions = sum([_ANIONS.get(element, 0) * amount for element, amount in amounts.items()])
    cations = amounts.keys() - {*_ANIONS, "H"}
    if anions and all(is_metal(element) or element == "Si" for element in cations):
        if sum([least_charge(each) * amounts[each] for each in cations]) > _UNBALANCED * anions:
            return "the anions are too few to balance the cations' charges"
    return None


def lone(around: Around, atoms: Mapping[str, Atom]) -> str | None:
    """Only oxygen or nitrogen may be bonded to nothing at all, as in ice without its hydrogen."""
    if any(around.values()) or all(atom.element in ("O", "N", "H") for atom in atoms.values()):
        return None
    return "no two atoms are near enough to be bonded"


def lacking(atoms: Mapping[str, Atom], net: Collection[str], bonds: list[Contact]) -> Lacking:
    """The atoms of organic parts that lack a neighbour, with the bonds that they do have.

    A part may have no hydrogen atoms at all, since X-rays hardly show them. A guest is judged only
    in a file with no symmetry, where it may be what is left of a whole layer.
    """
    found: Lacking = {}
    if not any(atoms[name].element == "C" for name in net if name in atoms):
        return found
    own = by_atom(bonds)
    parts = [[atoms[name] for name in net if name in atoms]]
    if len({atom.label for atom in atoms.values()}) == len(atoms):
        guests = bonded((atom for name, atom in atoms.items() if name not in net), bonds)
        parts += [[atoms[name] for name in part.names] for part in parts_of(guests)]
    for part in parts:
        ends = (x.other(atom) for atom in part if atom.element == "C" for x in own.get(atom, ()))
        has_hydrogen = any(end.element == "H" for end in ends)
        for atom in part:
            if not atom.is_partial and _lacks_one(atom, own.get(atom, []), has_hydrogen):
                found[atom] = own.get(atom, [])
    return found


def unsatisfied(found: Lacking) -> str | None:
    for atom, bonds in found.items():
        count = f"only {counted(len(bonds), 'neighbour')}" if bonds else "no neighbour"
        return f"{printable(atom.label)} has {count}"
    return None


def _lacks_one(atom: Atom, bonds: list[Contact], has_hydrogen: bool) -> bool:
    if any(each.metals or each.other(atom).is_partial for each in bonds):
        return False
    if atom.element != "C":
        return len(bonds) < {"H": 1, "B": 3}.get(atom.element, 0)
    if not bonds or len(bonds) > 2 or min(each.excess for each in bonds) < _MULTIPLE:
        return False
    ends_a_ring = len(bonds) == 1 and bonds[0].other(atom).element == "C"
    return has_hydrogen or ends_a_ring and _AROMATIC[0] < bonds[0].length < _AROMATIC[1]
