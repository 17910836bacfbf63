"""Read a structure as a net, and say what was assumed; or refuse, and say what is in doubt."""

from tilewalk.core.errors import MapError
from tilewalk.crystals import account
from tilewalk.crystals.by_atoms import AtomReading
from tilewalk.crystals.checks.refusals import check_bias, check_disorder, no_points
from tilewalk.crystals.compound import Compound
from tilewalk.crystals.crystal import Crystal
from tilewalk.crystals.net_data import Edge, NetData, distinct_names, net_of
from tilewalk.crystals.reading import Outline, Reading, differ
from tilewalk.crystals.rules import Rules
from tilewalk.crystals.solid import Solid
from tilewalk.crystals.structure import Structure
from tilewalk.crystals.units.reading import UnitReading
from tilewalk.crystals.units.skeleton import has_linkers


def interpret(
    structure: Structure, name: str, rules: Rules, notes: tuple[str, ...] = ()
) -> list[NetData]:
    """One net. If `every` one is asked for: the single-node net, the all-node net if it differs,
    and that of the points of extension if there are rods.
    """
    reading = _reading(solid := Solid(structure, rules))
    if rules.word == "points" and not reading.has_rods:
        raise no_points(has_rods=False)
    if not solid.is_given:
        reading.check_spacing()
    loose = None if rules.doubtful else _loose(reading)
    outlines = [_checked(reading, loose, rules.word or "units")]
    others = {}
    if rules.every and differ(reading.graph("units"), reading.graph("branches")):
        others["branches"] = "branch points"
    if rules.every and reading.has_rods:
        others["points"] = "points of extension"
    for nodes, noun in others.items():
        try:
            outlines.append(_checked(reading, loose, nodes))
        except MapError as error:
            outlines[0].notes.append(f"the net of the {noun} is not given: {error.for_page}")
    compound = _compound(reading, loose)
    return [_net(solid, outline, compound, name, notes) for outline in outlines]


def _compound(tight: Reading, loose: Reading | None) -> Compound:
    """It does not depend on the choice of vertices."""
    solid, why_no_key = tight.solid, ""
    if solid.structure.is_template:
        why_no_key = "its atoms only mark a net's vertices"
    elif solid.rules.disorder == "keep":
        why_no_key = "its partly occupied atoms were kept"
    is_known = isinstance(tight, UnitReading) and not solid.rules.word
    is_organic = is_known or has_linkers(solid.atoms, solid.graph, solid.repeating)
    others = [loose.solid.graph] if loose and loose.solid.bonding is not solid.bonding else []
    return Compound(solid.atoms, [solid.graph, *others], is_organic, why_no_key)


def _reading(solid: Solid) -> Reading:
    """An oxide framework's units are its T atoms, and a metal's are its atoms."""
    rules = solid.rules
    if rules.elements or rules.word == "all" or solid.bonding.is_metallic:
        return AtomReading(solid)
    if solid.structure.is_template or solid.choice.is_framework:
        return AtomReading(solid)
    has_units = rules.word or has_linkers(solid.atoms, solid.graph, solid.repeating)
    return UnitReading(solid) if has_units else AtomReading(solid)


def _loose(tight: Reading) -> Reading | None:
    """The loose reading, unless no threshold was near enough for it to differ."""
    solid = tight.solid.loose()
    return _reading(solid) if tight.doubts or solid.bonding is not tight.solid.bonding else None


def _checked(reading: Reading, loose: Reading | None, nodes: str) -> Outline:
    if loose:
        check_bias(reading, loose, nodes)
    if not reading.solid.rules.disorder:
        check_disorder(reading, nodes)
    return reading.outline(nodes)


def _net(
    solid: Solid, outline: Outline, compound: Compound, name: str, notes: tuple[str, ...]
) -> NetData:
    structure, net, labels = solid.structure, outline.net, outline.labels
    names = dict(zip(net, distinct_names([*labels.values()]), strict=True))
    edges: list[Edge] = [(names[a], names[b], *shift) for a in net for b, shift in net[a]]
    assumed = {**structure.assumed} | {
        "composition": account.of_composition(structure.atoms),
        "atoms": outline.atoms,
        "bonds": solid.bonding.rules
        if solid.is_given
        else account.of_bonds(solid.bonding, outline.considered, solid.rules.doubtful),
        "degrees": account.of_degrees(net, labels),
        "guests": outline.guests,
        "defects": outline.defects,
        "disorder": account.of_disorder(outline.used, solid.atoms, solid.unused),
        "interpenetration": account.of_interpenetration(outline.components),
    }
    points = {names[each]: structure.lattice.point(x) for each, x in outline.positions.items()}
    return net_of(
        name,
        edges,
        (*notes, *outline.notes),
        (structure.lattice.sides, points),
        sites={names[each]: label for each, label in labels.items()},
        nodes=outline.nodes,
        assumed={topic: tuple(lines) for topic, lines in assumed.items() if lines},
        crystal=Crystal(
            lattice=structure.lattice,
            atoms=solid.atoms,
            bonds=solid.graph,
            links=outline.links,
            vertices={names[each]: lifts for each, lifts in outline.vertices.items()},
            between=outline.between,
            compound=compound,
        ),
    )
