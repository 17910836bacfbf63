"""Refuse a net that hangs on a distance near a threshold, or on partly occupied atoms.

Each refusal names both nets, and the option that gives each.
"""

from tilewalk.core.errors import MapError
from tilewalk.crystals.atoms.bonds.contacts import Contact
from tilewalk.crystals.atoms.linkers import ends_of
from tilewalk.crystals.atoms.reading import AtomNet, Reading, changes, described, differ
from tilewalk.crystals.atoms.structure import some


class InDoubt(MapError):
    """The crystal is sound, but it may be read as either of two nets."""


def check_bias(tight: Reading, loose: Reading, nodes: str) -> None:
    """Raises InDoubt if the tight and the loose reading give different nets."""
    graphs = tight.graph(nodes), loose.graph(nodes)
    if not _are_two_nets(tight, *graphs):
        return
    bonds = [{*each.solid.bonding.bonds} for each in (tight, loose)]
    swapped = [
        x
        for each in (loose, tight)
        for x in each.solid.bonding.bonds
        if (x in bonds[0]) != (x in bonds[1])
    ]
    changed = {atom for graph in graphs for atom in graph.atoms_of(changes(*graphs))}

    def is_telling(each: Contact) -> tuple[bool, int]:
        return "H" not in (each.a.element, each.b.element), len(
            {each.a.name, each.b.name} & changed
        )

    pair = max([*tight.doubts, *swapped], key=is_telling)
    question = "is a bond" if pair in swapped or pair.metals < 2 else "lie in one cluster"
    cause = f"the net is in doubt, as chemists would disagree on whether {pair} {question}"
    raise _choice(cause, "doubtful", graphs)


def check_disorder(reading: Reading, nodes: str) -> None:
    """Raises InDoubt if the partial atoms would change the net."""
    graph, other = reading.graph(nodes), reading.with_partial(nodes)
    if not other or not _are_two_nets(reading, graph, other):
        return
    solid = reading.solid
    partial = [
        name for name, atom in solid.atoms.items() if atom.is_partial and atom.element != "H"
    ]
    changed = {atom for each in (graph, other) for atom in each.atoms_of(changes(graph, other))}
    groups = solid.adjacency.subgraph({*partial}).components()
    touching = (
        g.vertices
        for g in groups
        if changed & {*g.vertices} or ends_of(g, solid.adjacency, changed)
    )
    labels = some(solid.atoms[a].label for a in [a for own in touching for a in own] or partial)
    cause = f"the net depends on disorder: it changes if the partly occupied {labels} count"
    raise _choice(cause, "disorder", (graph, other))


def _are_two_nets(reading: Reading, one: AtomNet, other: AtomNet) -> bool:
    """Molecules are no net, unless the user has chosen their vertices."""
    repeats = any(component.rank for graph in (one, other) for component in graph.components)
    return (repeats or reading.solid.has_chosen_vertices) and differ(one, other)


def _choice(cause: str, option: str, graphs: tuple[AtomNet, AtomNet]) -> MapError:
    """The graphs are those of "drop" and of "keep"."""
    nets = [*map(described, graphs)]

    def advice(form: str) -> str:
        return ". {} gives {}, and {} gives {}".format(
            form.format("drop"), nets[0], form.format("keep"), nets[1]
        )

    return InDoubt(
        cause,
        keyword=advice(f'{option}="{{}}"'),
        flag=advice(f"--{option} {{}}"),
        page=". It is either {} or {}".format(*nets),
    )
