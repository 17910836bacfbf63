"""Notice that atoms are missing, from valences that no real crystal has."""

from collections.abc import Iterable, Mapping

from tilewalk.crystals.atoms.bonds.contacts import Contact, by_atom
from tilewalk.crystals.atoms.elements import is_metal, least_charge
from tilewalk.crystals.atoms.structure import Atom
from tilewalk.output.text import counted, printable
from tilewalk.periodic.graph import PeriodicGraph

Lacking = dict[Atom, list[Contact]]

_ANIONS = {"F": 1, "Cl": 1, "Br": 1, "I": 1, "O": 2}
_UNBALANCED = 1.1
_MULTIPLE = -0.2  # The excess of a triple bond is less than this.
_AROMATIC = 1.345, 1.45  # The least and greatest length of such a bond, in ångströms.


def unbalanced(atoms: Iterable[Atom]) -> str | None:
    """In an oxide or a halide, the anions must be enough for the cations' least charges."""
    anions = charges = 0.0
    for atom in atoms:
        if atom.element in _ANIONS:
            anions += _ANIONS[atom.element] * atom.occupancy
        elif is_metal(atom.element) or atom.element == "Si":  # A shared site counts as one atom.
            charges += min(map(least_charge, atom.elements)) * atom.occupancy
        elif atom.element != "H":
            return None
    if anions and charges > _UNBALANCED * anions:
        return "the anions are too few to balance the cations' charges"
    return None


def lone(adjacency: PeriodicGraph[str], atoms: Mapping[str, Atom]) -> str | None:
    """Only oxygen or nitrogen may be bonded to nothing at all, as in ice without its hydrogen."""
    if any(adjacency.values()) or all(atom.element in ("O", "N", "H") for atom in atoms.values()):
        return None
    return "no two atoms are near enough to be bonded"


def lacking(
    atoms: Mapping[str, Atom], adjacency: PeriodicGraph[str], bonds: list[Contact]
) -> Lacking:
    """The carbon, boron and hydrogen atoms that lack a neighbour, with the bonds that they have.

    A molecule or framework may have no hydrogen atoms at all, since X-rays hardly show them.
    """
    found: Lacking = {}
    own = by_atom(bonds)
    for component in (
        [atoms[name] for name in component.vertices] for component in adjacency.components()
    ):
        ends = (
            x.other(atom) for atom in component if atom.element == "C" for x in own.get(atom, ())
        )
        has_hydrogen = any(end.element == "H" for end in ends)
        for atom in component:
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
