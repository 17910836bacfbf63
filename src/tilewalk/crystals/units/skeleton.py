"""Choose the bonds from which building units are made, and those that disorder leaves in doubt."""

from collections.abc import Iterable, Iterator, Mapping, Set

from tilewalk.core.vectors import Vector, combined, opposite
from tilewalk.crystals.bonds.contacts import Contact, bonded
from tilewalk.crystals.elements import ALKALI, is_metal
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph

Atoms = Mapping[str, Atom]
Bond = tuple[str, str, Vector]

_NEVER_JOINED = frozenset("O F Cl Br I".split()), frozenset("Cu Ag Au".split())
_SURE = 0.7  # The occupancies of the alternatives along a path add up to this, at every step.
_MOST_MET = 500  # Partial atoms, in the search for the paths from one whole atom.
_CARBONATE = 4  # Atoms.
_HOME = (0, 0, 0)


def is_organic(group: Component[str], atoms: Atoms, graph: PeriodicGraph[str]) -> bool:
    """Carbon itself, carbides and carbonates are not. A file may lack its hydrogen."""
    heavy = [atoms[name].element for name in group.vertices if atoms[name].element != "H"]
    is_large = {*heavy} != {"C"} and (heavy.count("C") > 1 or len(heavy) > _CARBONATE)
    for name in (name for name in group.vertices if atoms[name].element == "C"):
        own = sorted([atoms[other].element for other, _ in graph[name]])
        if "H" in own or own == ["O", "O"] or is_large and len(own) < 4:
            return True
    return False


def is_pseudohalide(group: Component[str], atoms: Atoms, graph: PeriodicGraph[str]) -> bool:
    """A cyanide, cyanate or thiocyanate with a metal at each end.

    One that lies either way round has both C and N on each site.
    """
    members = [atoms[name].elements for name in group.vertices]
    rest = [elements for elements in members if not elements <= {"C", "N"}]
    has_both = {"C", "N"} <= frozenset().union(*members)
    if not has_both or len(members) - len(rest) != 2 or len(rest) > 1:
        return False
    return sum([any(is_metal(atoms[b].element) for b, _ in graph[a]) for a in group.vertices]) > 1


def has_linkers(atoms: Atoms, graph: PeriodicGraph[str], repeating: Set[str]) -> bool:
    """Whether an organic group or a pseudohalide is among the atoms that are `repeating`."""
    others = {name for name in repeating if not is_metal(atoms[name].element)}
    return any("C" in atoms[name].elements for name in others) and any(
        is_organic(group, atoms, graph) or is_pseudohalide(group, atoms, graph)
        for group in graph.subgraph(others).components()
    )


def skeletons(
    atoms: Atoms, bonds: Iterable[Contact]
) -> tuple[PeriodicGraph[str], PeriodicGraph[str]]:
    """The bonds that are sure, and those with all that partial atoms could add.

    Two linkers whose partial atoms run into each other are not joined by that, in either.
    """
    graph = bonded((a for a in atoms.values() if a.element != "H"), filter(_counts, bonds))
    whole = graph.subgraph({name for name in graph if not atoms[name].is_partial})
    if len(whole) == len(graph):
        return (found := without_spare_ions(graph, atoms)), found
    sure = whole.sorted()
    for name in whole:
        for a, b, shift in _sure_bonds(name, graph, atoms):
            sure.add_edge(a, b, shift)
    possible = PeriodicGraph({name: [*sure.get(name, ())] for name in graph})
    for a in graph.keys() - sure.keys():
        for b, shift in graph[a]:
            if b not in sure or _is_open(b, sure, atoms):
                possible.add_edge(a, b, shift)
    low = without_spare_ions(sure.sorted(a for a in graph if a in sure), atoms)
    return low, without_spare_ions(possible.sorted(), atoms)


def can_join(a: Atom, b: Atom) -> bool:
    """Oxygen atoms that touch are water or disorder, and silver atoms that do are no link."""
    return not any(a.element in each and b.element in each for each in _NEVER_JOINED)


def anchor_of(donor: Lift[str], graph: PeriodicGraph[str], atoms: Atoms) -> Lift[str] | None:
    """If a donor is an oxygen atom of a carboxylate, a sulfate or the like, its central atom."""

    def inner(name: str) -> list[Lift[str]]:
        return [end for end in graph[name] if not is_metal(atoms[end[0]].element)]

    def is_terminal(name: str) -> bool:
        return atoms[name].element in ("O", "S") and len(inner(name)) == 1

    if not is_terminal(donor[0]):
        return None
    ((centre, shift),) = inner(donor[0])
    is_shared = sum([is_terminal(name) for name, _ in graph[centre]]) > 1
    return (centre, combined(1, donor[1], 1, shift)) if is_shared else None


def _counts(bond: Contact) -> bool:
    is_either_partial = bond.a.is_partial or bond.b.is_partial
    if is_either_partial and bond.overlaps or not can_join(bond.a, bond.b):
        return False
    one, other = bond.a.group, bond.b.group
    return not (is_either_partial and one and other and one.excludes(other))


def _is_open(name: str, sure: PeriodicGraph[str], atoms: Atoms) -> bool:
    """Whether more of a linker could start at this atom. Within a carbon chain, none does."""
    own = [atoms[other].element for other, _ in sure[name]]
    return is_metal(atoms[name].element) or own.count("C") + own.count("N") < 2


def _sure_bonds(start: str, graph: PeriodicGraph[str], atoms: Atoms) -> Iterator[Bond]:
    """The shortest paths through partial atoms from one whole atom to another.

    They are sure if one or another is always there, as with a ring that has two orientations.
    """
    before: dict[Lift[str], list[Lift[str]]] = {(start, _HOME): []}
    layer: list[Lift[str]] = [(start, _HOME)]
    while layer and len(before) < _MOST_MET:
        ahead: dict[Lift[str], list[Lift[str]]] = {}
        for a, cell in layer:
            for b, shift in graph[a]:
                if (end := (b, combined(1, cell, 1, shift))) not in before:
                    if atoms[a].is_partial or atoms[b].is_partial:
                        ahead.setdefault(end, []).append((a, cell))
        before |= ahead
        layer = [end for end in ahead if atoms[end[0]].is_partial]
        for end in ahead.keys() - {*layer}:
            steps, on_paths = [], {end}
            while on_paths and sum([_share(atoms[name]) for name, _ in on_paths]) >= _SURE:
                steps += [(near, far) for far in on_paths for near in before[far]]
                on_paths = {near for far in on_paths for near in before[far]}
            for (a, here), (b, there) in () if on_paths else steps:
                yield a, b, combined(1, there, 1, opposite(here))


def _share(atom: Atom) -> float:
    return atom.occupancy if atom.is_partial else 1


def without_spare_ions(graph: PeriodicGraph[str], atoms: Atoms) -> PeriodicGraph[str]:
    """Alkali cations are guests, unless the framework's periodicity would fall without them."""
    rest = graph.subgraph({name for name in graph if atoms[name].element not in ALKALI})
    if len(rest) == len(graph):
        return graph
    ranks = [max([x.rank for x in each.components()], default=0) for each in (rest, graph)]
    return rest if ranks[0] == ranks[1] else graph


def finite_groups(
    names: Iterable[str], rules: Iterable[PeriodicGraph[str]]
) -> Iterator[Component[str]]:
    """Group vertices by the first of these graphs in which their component is finite.

    Each graph is a subgraph of the one before it. A vertex that none groups stands alone.
    """
    left = dict.fromkeys(names)
    for rule in rules:
        graph = PeriodicGraph({name: rule.get(name, []) for name in left})
        for group in graph.subgraph(left).components():
            if not group.rank:
                yield group
                for name in group.vertices:
                    del left[name]
        if not left:
            return
    yield from PeriodicGraph({name: [] for name in left}).components()
