"""Refuse atoms that cannot be a crystal or form no net, and a net that is in doubt."""

from collections.abc import Container, Iterable

from tilewalk.core.errors import MapError
from tilewalk.crystals.account import of_composition
from tilewalk.crystals.bonds.contacts import Contact
from tilewalk.crystals.checks import defects
from tilewalk.crystals.linkers import ends_of
from tilewalk.crystals.reading import AtomNet, Reading, changes, described, differ
from tilewalk.crystals.solid import Solid
from tilewalk.crystals.structure import some
from tilewalk.periodic.graph import PeriodicGraph

CHOOSE = "If it is meant, choose the vertices yourself with"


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
        names = {each.a.name, each.b.name}
        return "H" not in (each.a.element, each.b.element), len(names & changed)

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
    groups = solid.graph.subgraph({*partial}).components()
    touching = (g for g in groups if changed & {*g.vertices} or ends_of(g, solid.graph, changed))
    names = [a for group in touching for a in group.vertices] or partial
    labels = some(solid.atoms[a].label for a in names)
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


def with_option(cause: str, advice: str, option: str, value: str = "") -> MapError:
    flag = f"--{option.replace('_', '-')} {value}".strip()
    keyword = f"{option}={repr(value) if value.isalpha() else value}"
    return MapError(cause, keyword=f". {advice} {keyword}", flag=f". {advice} {flag}")


def missing(solid: Solid, sign: str, advice: str = CHOOSE, nodes: str = "") -> MapError:
    cut = ", and the file may be cut short" if solid.structure.last else ""
    (cell,) = of_composition(solid.structure.atoms)
    cause = f"{sign}, so atoms are missing or misplaced{cut}. It has {cell}"
    return with_option(cause, advice, "nodes", nodes) if advice else MapError(cause)


def only_molecules(solid: Solid) -> MapError:
    (cell,) = of_composition(solid.structure.atoms)
    advice = ". Count within them with {}, or take longer contacts for bonds with {}"
    return MapError(
        f"the bonds form only molecules, and no net, from {cell}",
        keyword=advice.format('nodes="all"', "bond_tolerance="),
        flag=advice.format("--nodes all", "--bond-tolerance"),
    )


def no_points(has_rods: bool) -> MapError:
    cause = "this structure has no endless rods of metals, and so no points of extension"
    if has_rods:
        cause = "the rods' points of extension do not hold them together"
    return with_option(
        cause, "For the net of its linkers' branch points, give", "nodes", "branches"
    )


def check_overlaps(contacts: Iterable[Contact], vertices: Container[str]) -> None:
    """No whole atom may overlap one of these. The contacts come with the least excess first."""
    for each in contacts:
        if each.excess > 0:
            return
        if each.overlaps and not (each.a.is_partial or each.b.is_partial):
            if each.a.name in vertices or each.b.name in vertices:
                raise MapError(overlap(each))


def overlap(pair: Contact) -> str:
    return (
        f"two atoms overlap: {pair}. No occupancies say that they are alternatives, so check the "
        "file's coordinates and symmetry"
    )


def check_carbon(solid: Solid, graph: PeriodicGraph[str], vertices: Iterable[str]) -> None:
    if crowded := defects.crowded_carbon(solid.atoms, graph, vertices):
        text = f"{crowded}, so some atoms are misplaced or disordered"
        raise with_option(text, CHOOSE, "nodes")
