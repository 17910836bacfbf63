"""The pairs of atoms that are near enough to matter for any rule about bonds."""

from collections.abc import Callable, Iterable, Sequence

from tilewalk.core.vectors import Vector, opposite
from tilewalk.crystals.elements import is_metal, metallic_radius, radius
from tilewalk.crystals.geometry.lattice import Lattice
from tilewalk.crystals.geometry.neighbours import close_pairs
from tilewalk.crystals.structure import Atom
from tilewalk.output.text import printable
from tilewalk.periodic.graph import PeriodicGraph

_OVERLAP = 0.6  # No bond is shorter than this fraction of the sum of the covalent radii.


class Contact:
    """`b` lies in the cell `shift`. `excess` is the length, less the two covalent radii."""

    __slots__ = ("a", "b", "excess", "length", "shift")

    def __init__(self, a: Atom, b: Atom, shift: Vector, length: float) -> None:
        self.a, self.b, self.shift, self.length = a, b, shift, length
        self.excess = length - radius(a.element) - radius(b.element)

    @property
    def overlaps(self) -> bool:
        return self.length < _OVERLAP * (self.length - self.excess)

    @property
    def metals(self) -> int:
        """How many of its two atoms are metals."""
        return is_metal(self.a.element) + is_metal(self.b.element)

    @property
    def length_in_a_metal(self) -> float:
        """The length that it would have if the two atoms were close-packed."""
        return metallic_radius(self.a.element) + metallic_radius(self.b.element)

    def other(self, atom: Atom) -> Atom:
        return self.b if atom is self.a else self.a

    def step_from(self, atom: Atom) -> Vector:
        """The other atom's cell, as seen from this one."""
        return self.shift if atom is self.a else opposite(self.shift)

    def __str__(self) -> str:
        pair = printable(f"{self.a.label}-{self.b.label}")
        return f"{pair}, {self.length:.2f} Å (the radii {self.excess:+z.2f})"


def contacts_of(
    lattice: Lattice, atoms: Sequence[Atom], reach: Callable[[str, str], float]
) -> list[Contact]:
    """The pairs within the `reach` of their two elements, with the least excess first."""
    elements = {atom.element for atom in atoms}
    table = {one: {other: reach(one, other) for other in elements} for one in elements}
    limits, kinds = [table[atom.element] for atom in atoms], [atom.element for atom in atoms]
    farthest = max(max(row.values()) for row in table.values())
    found = [
        Contact(atoms[a], atoms[b], shift, length)
        if a <= b
        else Contact(atoms[b], atoms[a], opposite(shift), length)
        for a, b, shift, length in close_pairs(lattice, [atom.position for atom in atoms], farthest)
        if length <= limits[a][kinds[b]]
    ]
    return sorted(found, key=lambda contact: round(contact.excess, 6))


def by_atom(contacts: Iterable[Contact]) -> dict[Atom, list[Contact]]:
    """Each atom's contacts, in the same order. One with a copy of itself is listed twice."""
    own: dict[Atom, list[Contact]] = {}
    for each in contacts:
        own.setdefault(each.a, []).append(each)
        own.setdefault(each.b, []).append(each)
    return own


def bonded(atoms: Iterable[Atom], bonds: Iterable[Contact]) -> PeriodicGraph[str]:
    """The graph of these atoms' bonds with each other, by name."""
    edges = ((bond.a.name, bond.b.name, bond.shift) for bond in bonds)
    return PeriodicGraph.from_edges((atom.name for atom in atoms), edges)
