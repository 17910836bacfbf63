"""Signs of missing atoms: geometry and valences that no real crystal has, put into words."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from math import dist
from operator import add, sub

from tilewalk.core.vectors import Vector
from tilewalk.crystals.bonds.contacts import Contact, by_atom
from tilewalk.crystals.elements import FORMERS, is_metal, least_charge
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import close_pairs
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.structure import Atom, some
from tilewalk.output.text import counted, printable
from tilewalk.periodic.graph import PeriodicGraph

Lacking = dict[Atom, list[Contact]]

_ANIONS = {"F": 1, "Cl": 1, "Br": 1, "I": 1, "O": 2}
_UNBALANCED = 1.1
_MULTIPLE = -0.2  # The excess of a triple bond is less than this.
_AROMATIC = 1.345, 1.45  # The least and greatest length of such a bond, in ångströms.
Atoms = Mapping[str, Atom]

_SIDES = 2.3, 3.05  # The least and greatest side of a T atom's tetrahedron, in ångströms.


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


def lone(graph: PeriodicGraph[str], atoms: Mapping[str, Atom]) -> str | None:
    """Only oxygen or nitrogen may be bonded to nothing at all, as in ice without its hydrogen."""
    if any(graph.values()) or all(atom.element in ("O", "N", "H") for atom in atoms.values()):
        return None
    return "no two atoms are near enough to be bonded"


def lacking(atoms: Mapping[str, Atom], graph: PeriodicGraph[str], bonds: list[Contact]) -> Lacking:
    """The carbon, boron and hydrogen atoms that lack a neighbour, with the bonds that they have.

    A molecule or framework may have no hydrogen atoms at all, since X-rays hardly show them.
    """
    found: Lacking = {}
    own = by_atom(bonds)
    for group in ([atoms[name] for name in each.vertices] for each in graph.components()):
        ends = (x.other(atom) for atom in group if atom.element == "C" for x in own.get(atom, ()))
        has_hydrogen = any(end.element == "H" for end in ends)
        for atom in group:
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


def lacking_corners(
    atoms: Atoms, graph: PeriodicGraph[str], contacts: Iterable[Contact], may_lack_some: bool
) -> str | None:
    """A silicon, aluminium or phosphorus atom that lacks oxygen atoms.

    Files of interrupted frameworks leave out those that link nothing, so an atom `may_lack_some`.
    But no two such atoms may lack the one that would link them.
    """
    if not any(atom.element == "O" for atom in atoms.values()):
        return None
    lacking = {
        atom: len(graph[name])
        for name, atom in atoms.items()
        if atom.element in ("Si", "Al", "P") and not atom.is_partial and len(graph[name]) < 4
        if all(atoms[other].element == "O" for other, _ in graph[name])
    }
    for atom, count in lacking.items():
        if not (count and may_lack_some):
            bonds = f"only {counted(count, 'oxygen atom')}" if count else "nothing"
            return f"{printable(atom.label)} is bonded to {bonds}"
    for each in contacts:
        if each.a in lacking and each.b in lacking and not share(graph, each.a, each.b, each.shift):
            pair = printable(f"{each.a.label} and {each.b.label}")
            return f"{pair} lack an oxygen atom between them"
    return None


def share(graph: PeriodicGraph[str], a: Atom, b: Atom, shift: Vector) -> bool:
    """Whether some atom is bonded to both `a`, and `b` in this cell."""
    ends = {(other, tuple(map(add, step, shift))) for other, step in graph.get(b.name, ())}
    return not ends.isdisjoint(graph.get(a.name, ()))


def lacking_centres(
    lattice: Lattice, atoms: Atoms, graph: PeriodicGraph[str], has_no_net: bool
) -> str | None:
    """Four oxygen atoms that surround no atom. If there is a net, one must be a T atom's."""
    oxygens = (atom for atom in atoms.values() if atom.element == "O" and not atom.is_partial)
    loose = [atom for atom in oxygens if len(graph[atom.name]) < 2]
    near: dict[Atom, list[tuple[Atom, Point]]] = {atom: [] for atom in loose}
    for a, b, shift, length in close_pairs(lattice, [atom.position for atom in loose], _SIDES[1]):
        one, other = loose[a], loose[b]
        if length > _SIDES[0] and not share(graph, one, other, shift):
            near[one].append((other, lattice.point([*map(add, other.position, shift)])))
            near[other].append((one, lattice.point([*map(sub, one.position, shift)])))
    for atom in loose:
        is_corner = any(atoms[name].element in FORMERS for name, _ in graph[atom.name])
        for three in combinations(near[atom], 3) if is_corner or has_no_net else ():
            if all(_SIDES[0] < dist(p, q) < _SIDES[1] for (_, p), (_, q) in combinations(three, 2)):
                labels = some(each.label for each in (atom, *(other for other, _ in three)))
                return f"oxygen atoms at {labels} form a tetrahedron with no centre"
    return None


def crowded_carbon(atoms: Atoms, whole: PeriodicGraph[str], vertices: Iterable[str]) -> str | None:
    """A vertex that is a carbon atom with over four bonds, to no boron or metal."""
    for name in vertices:
        if atoms[name].element == "C" and len(whole.get(name, ())) > 4:
            others = [atoms[other] for other, _ in whole[name]]
            if sum([not (a.element == "B" or is_metal(a.element)) for a in others]) > 4:
                label, graph = printable(atoms[name].label), some(a.label for a in others)
                return f"the carbon atom {label} has {len(others)} neighbours, at {graph}"
    return None
