"""Notice geometry that no real crystal has. Each function gives the fault in words, or None."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from math import dist
from operator import add, sub

from tilewalk.core.vectors import Vector
from tilewalk.crystals.atoms.bonds.contacts import Contact
from tilewalk.crystals.atoms.elements import FORMERS, is_metal
from tilewalk.crystals.atoms.structure import Atom, some
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import close_pairs
from tilewalk.crystals.net_data import Point
from tilewalk.output.text import counted, printable
from tilewalk.periodic.graph import PeriodicGraph

Atoms = Mapping[str, Atom]

_SIDES = 2.3, 3.05  # The least and greatest side of a T atom's tetrahedron, in ångströms.


def lacking_corners(
    atoms: Atoms, adjacency: PeriodicGraph[str], contacts: Iterable[Contact], may_lack_some: bool
) -> str | None:
    """A silicon, aluminium or phosphorus atom that lacks oxygen atoms.

    Files of interrupted frameworks leave out those that link nothing, so an atom `may_lack_some`.
    But no two such atoms may lack the one that would link them.
    """
    if not any(atom.element == "O" for atom in atoms.values()):
        return None
    lacking = {
        atom: len(adjacency[name])
        for name, atom in atoms.items()
        if atom.element in ("Si", "Al", "P") and not atom.is_partial and len(adjacency[name]) < 4
        if all(atoms[other].element == "O" for other, _ in adjacency[name])
    }
    for atom, count in lacking.items():
        if not (count and may_lack_some):
            bonds = f"only {counted(count, 'oxygen atom')}" if count else "nothing"
            return f"{printable(atom.label)} is bonded to {bonds}"
    for each in contacts:
        if (
            each.a in lacking
            and each.b in lacking
            and not share(adjacency, each.a, each.b, each.shift)
        ):
            pair = printable(f"{each.a.label} and {each.b.label}")
            return f"{pair} lack an oxygen atom between them"
    return None


def share(adjacency: PeriodicGraph[str], a: Atom, b: Atom, shift: Vector) -> bool:
    """Whether some atom is bonded to both `a`, and `b` in this cell."""
    ends = {(other, tuple(map(add, step, shift))) for other, step in adjacency.get(b.name, ())}
    return not ends.isdisjoint(adjacency.get(a.name, ()))


def lacking_centres(
    lattice: Lattice, atoms: Atoms, adjacency: PeriodicGraph[str], has_no_net: bool
) -> str | None:
    """Four oxygen atoms that surround no atom. If there is a net, one must be a T atom's."""
    oxygens = (atom for atom in atoms.values() if atom.element == "O" and not atom.is_partial)
    loose = [atom for atom in oxygens if len(adjacency[atom.name]) < 2]
    near: dict[Atom, list[tuple[Atom, Point]]] = {atom: [] for atom in loose}
    for a, b, shift, length in close_pairs(lattice, [atom.position for atom in loose], _SIDES[1]):
        one, other = loose[a], loose[b]
        if length > _SIDES[0] and not share(adjacency, one, other, shift):
            near[one].append((other, lattice.point([*map(add, other.position, shift)])))
            near[other].append((one, lattice.point([*map(sub, one.position, shift)])))
    for atom in loose:
        is_corner = any(atoms[name].element in FORMERS for name, _ in adjacency[atom.name])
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
                label, adjacency = printable(atoms[name].label), some(a.label for a in others)
                return f"the carbon atom {label} has {len(others)} neighbours, at {adjacency}"
    return None
