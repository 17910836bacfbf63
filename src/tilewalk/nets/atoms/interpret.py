"""Read a structure as a net, and say what was assumed; or refuse, and say what is in doubt."""

from tilewalk.nets.analysis.contraction import listed_ends
from tilewalk.nets.atoms import account
from tilewalk.nets.atoms.checks.refusals import check_solid
from tilewalk.nets.atoms.linkers import centre_of
from tilewalk.nets.atoms.outline import Outline
from tilewalk.nets.atoms.rules import Rules
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.structure import Structure
from tilewalk.nets.atoms.units.interpret import unit_outlines
from tilewalk.nets.atoms.units.skeleton import has_organic_framework
from tilewalk.nets.edges import Edge
from tilewalk.nets.geometry.naming import copy_names
from tilewalk.nets.net import Net, net_of


def interpret(
    structure: Structure, name: str, rules: Rules, notes: tuple[str, ...] = ()
) -> list[Net]:
    """There is one net, unless the rules ask for both of a framework's and those differ."""
    solid = Solid(structure, rules)
    outlines = unit_outlines(solid) if _has_units(solid) else [_of_atoms(solid)]
    return [_net(solid, outline, name, notes) for outline in outlines]


def _has_units(solid: Solid) -> bool:
    """An oxide framework's units are its T atoms, and a metal's are its atoms."""
    rules = solid.rules
    if rules.elements or rules.word == "all" or solid.bonding.is_metallic:
        return False
    if solid.structure.is_template or solid.choice.is_framework:
        return False
    return bool(rules.word) or has_organic_framework(solid.atoms, solid.around)


def _of_atoms(solid: Solid) -> Outline:
    check_solid(solid)
    linked, atoms, choice = solid.linked, solid.atoms, solid.choice
    places = {name: atoms[name].place for name in linked.net}
    labels = {name: atoms[name].label for name in linked.net}
    for group in linked.vertices:
        if group.size > 1:
            first = group.names[0]
            places[first] = centre_of(group, [atoms[each] for each in group.names])
            labels[first] += "-linker"
    used = {*linked.net, *(name for each in linked.edges + linked.vertices for name in each.names)}
    return Outline(
        nodes=",".join(solid.rules.elements) or ("T" if choice.is_framework else "all"),
        net=listed_ends(linked.net),
        parts=linked.parts,
        labels=labels,
        places=places,
        used=used,
        considered=solid.used,
        atoms=account.of_atoms(choice, linked, atoms),
        guests=account.of_guests(choice, used, atoms),
    )


def _net(solid: Solid, outline: Outline, name: str, notes: tuple[str, ...]) -> Net:
    structure, net, labels = solid.structure, outline.net, outline.labels
    names = dict(zip(net, copy_names([*labels.values()]), strict=True))
    edges: list[Edge] = [(names[a], names[b], *shift) for a in net for b, shift in net[a]]
    assumed = {**structure.assumed} | {
        "composition": account.of_composition(structure.atoms),
        "atoms": outline.atoms,
        "bonds": solid.bonding.rules
        if solid.is_given
        else account.of_bonds(solid.bonding, outline.considered),
        "degrees": account.of_degrees(net, labels),
        "guests": outline.guests,
        "disorder": account.of_disorder(outline.used, solid.atoms, solid.unused),
        "interpenetration": account.of_interpenetration(outline.parts),
    }
    points = {names[each]: structure.lattice.point(x) for each, x in outline.places.items()}
    return net_of(
        name,
        edges,
        (*notes, *outline.notes),
        (structure.lattice.sides, points),
        sites={names[each]: label for each, label in labels.items()},
        nodes=outline.nodes,
        assumed={topic: tuple(lines) for topic, lines in assumed.items() if lines},
    )
