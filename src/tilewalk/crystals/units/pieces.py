"""Split a linker into its ring systems and other atoms, among which are its branch points."""

from collections.abc import Iterator

from tilewalk.core.vectors import opposite
from tilewalk.crystals.units.skeleton import Atoms, finite_groups
from tilewalk.periodic.graph import Component, Lift, PeriodicGraph

_MACROCYCLE, _SMALL_RING = 20, 8  # Atoms. A porphyrin's inner ring has 16, and a pore has more.
_HOME = (0, 0, 0)


def pieces_of(graph: PeriodicGraph[str], atoms: Atoms) -> list[Component[str]]:
    """`graph` has the bonds within some linkers."""
    ends, _ = graph.simplified(max_degree=1)
    core = PeriodicGraph[str]()  # A silicate has no rings that count, even with methyl groups.
    for component in ends.components():
        if any(atoms[name].element == "C" for name in component.vertices):
            core.update({name: ends[name] for name in component.vertices})
    return [*finite_groups(graph, _ring_bonds(core, atoms))]


def _ring_bonds(graph: PeriodicGraph[str], atoms: Atoms) -> Iterator[PeriodicGraph[str]]:
    """The bonds in rings. If those have no end, cut at rings like pyrazine, and then at pores."""
    rings = _rings(graph)
    yield _within(rings, _MACROCYCLE)
    linking = set[str]()
    for ring in (ring for own in rings.values() for ring in own.values() if len(ring) == 6):
        others = [n for n, name in enumerate(ring) if atoms[name].element != "C"]
        if len(others) == 2 and others[1] - others[0] == 3:
            linking.update(ring[n] for n in others)
    rings = _rings(graph.subgraph(graph.keys() - linking))
    yield _within(rings, _MACROCYCLE)
    yield _within(rings, _SMALL_RING)


def _within(rings: dict[str, dict[Lift[str], list[str]]], most: int) -> PeriodicGraph[str]:
    ends = {a: [end for end, ring in own.items() if len(ring) <= most] for a, own in rings.items()}
    return PeriodicGraph(ends)


def _rings(graph: PeriodicGraph[str]) -> dict[str, dict[Lift[str], list[str]]]:
    """For each bond that is in a ring, the atoms of the smallest."""
    rings: dict[str, dict[Lift[str], list[str]]] = {name: {} for name in graph}
    for a, ends in graph.items():
        for b, shift in ends:
            if a <= b and (ring := _ring(graph, a, (b, shift))):
                rings[a][b, shift] = rings[b][a, opposite(shift)] = ring
    return rings


def _ring(graph: PeriodicGraph[str], start: str, goal: Lift[str]) -> list[str]:
    """The shortest way from an atom to its neighbour that does not take the bond between them.

    This is a breadth-first search from both ends, which grows whichever front is smaller.
    """
    ends = (start, _HOME), goal
    before: list[dict[Lift[str], Lift[str] | None]] = [{end: None} for end in ends]
    fronts = [[end] for end in ends]
    for _ in range(_MACROCYCLE - 1):
        side = int(len(fronts[1]) < len(fronts[0]))
        own, other, ahead = before[side], before[1 - side], list[Lift[str]]()
        for here in fronts[side]:
            name, (x, y, z) = here
            for b, (dx, dy, dz) in graph[name]:
                there = b, (x + dx, y + dy, z + dz)
                if there in own or here in ends and there in ends:
                    continue
                if there in other:
                    return [*_path(own, here)[::-1], *_path(other, there)]
                own[there] = here
                ahead.append(there)
        if not ahead:
            break
        fronts[side] = ahead
    return []


def _path(before: dict[Lift[str], Lift[str] | None], end: Lift[str] | None) -> list[str]:
    names = []
    while end:
        names.append(end[0])
        end = before[end]
    return names
