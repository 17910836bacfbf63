"""Read a structure as a net, and say what was assumed; or refuse, and say what is in doubt."""

from tilewalk.nets.atoms import account
from tilewalk.nets.atoms.checks.refusals import check_solid
from tilewalk.nets.atoms.linkers import centre_of
from tilewalk.nets.atoms.rules import Rules
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.structure import Structure
from tilewalk.nets.edges import Edge
from tilewalk.nets.geometry.naming import copy_names
from tilewalk.nets.net import Net, net_of


def interpret(structure: Structure, name: str, rules: Rules, notes: tuple[str, ...] = ()) -> Net:
    check_solid(solid := Solid(structure, rules))
    net, atoms, lattice = solid.linked.net, solid.atoms, structure.lattice
    places = {name: atoms[name].place for name in net}
    labels = {name: atoms[name].label for name in net}
    for group in solid.linked.vertices:
        if group.size > 1:
            first = group.names[0]
            places[first] = centre_of(group, [atoms[each] for each in group.names])
            labels[first] += "-linker"
    names = dict(zip(net, copy_names([*labels.values()]), strict=True))
    edges: list[Edge] = [(names[a], names[b], *shift) for a in net for b, shift in sorted(net[a])]
    assumed = {**structure.assumed} | {
        "composition": account.of_composition(structure.atoms),
        "atoms": account.of_atoms(solid.choice, solid.linked, atoms),
        "bonds": solid.bonding.rules
        if solid.is_given
        else account.of_bonds(solid.bonding, solid.used),
        "degrees": account.of_degrees(net, labels),
        "guests": account.of_guests(solid.choice, solid.linked, atoms),
        "disorder": account.of_disorder(solid.linked, atoms, solid.unused),
        "interpenetration": account.of_interpenetration(solid.linked),
    }
    points = {names[each]: lattice.point(place) for each, place in places.items()}
    return net_of(
        name,
        edges,
        notes,
        (lattice.sides, points),
        sites={names[each]: label for each, label in labels.items()},
        assumed={topic: tuple(lines) for topic, lines in assumed.items() if lines},
    )
