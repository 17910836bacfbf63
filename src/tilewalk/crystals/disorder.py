"""Merge the atoms of a mixed site, or of a site that is split over nearby positions."""

from math import inf

from tilewalk.crystals.geometry.lattice import Lattice, wrapped
from tilewalk.crystals.geometry.neighbours import close_pairs
from tilewalk.crystals.linkers import centre_of
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import PeriodicGraph

_COINCIDENT, _SPLIT = 0.1, 1.0  # Ångströms.
_FULL = 1.1  # The occupancies of one atom's positions add up to no more.


def merged(lattice: Lattice, atoms: list[Atom]) -> list[Atom]:
    """The atoms that remain, in order. One that is merged is named for its commonest member."""
    # At one position, atoms are one whatever their occupancies, which files often leave out.
    atoms = _merged(lattice, atoms, atoms, _COINCIDENT, inf)
    partial = [atom for atom in atoms if atom.is_partial and atom.element != "H"]
    return _merged(lattice, atoms, partial, _SPLIT, _FULL)


def _merged(
    lattice: Lattice, atoms: list[Atom], among: list[Atom], radius: float, most: float
) -> list[Atom]:
    """Merge each group `among` the atoms within `radius`, if its occupancy is at `most` so much."""
    pairs = [pair[:3] for pair in close_pairs(lattice, [atom.position for atom in among], radius)]
    near = PeriodicGraph.from_edges(sorted({n for pair in pairs for n in pair[:2]}), pairs)
    becomes: dict[Atom, Atom | None] = {}
    for cluster in near.components():
        members = [among[n] for n in cluster.vertices]
        total = sum([atom.occupancy for atom in members])
        if cluster.rank or total > most:
            continue
        main = max(members, key=lambda atom: atom.occupancy)
        position = wrapped(centre_of(cluster, members))[0]
        becomes |= dict.fromkeys(members)
        becomes[main] = one = Atom(main.label, main.element, position, min(1, total))
        one.elements = frozenset().union(*(atom.elements for atom in members))
        one.stands_for = "/".join(dict.fromkeys(a.stands_for or a.label for a in (main, *members)))
    return [*filter(None, (becomes.get(atom, atom) for atom in atoms))]
