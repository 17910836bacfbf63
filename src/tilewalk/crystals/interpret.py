"""Read a structure as a net, and say what was assumed; or refuse, and say what is in doubt."""

from tilewalk.core.errors import MapError
from tilewalk.crystals import account
from tilewalk.crystals.by_atoms import AtomReading
from tilewalk.crystals.checks.refusals import check_bias, check_disorder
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
    """One net, or the single-node and all-node nets if both were asked for and they differ."""
    reading = _reading(solid := Solid(structure, rules))
    if not solid.is_given:
        reading.check_spacing()
    loose = None if rules.doubtful else _loose(reading)
    outlines = [_checked(reading, loose, rules.word or "units")]
    if rules.both and differ(reading.graph("units"), reading.graph("branches")):
        try:
            outlines.append(_checked(reading, loose, "branches"))
        except MapError as error:
            outlines[0].notes.append(f"the net of the branch points is not given: {error.for_page}")
    return [_net(solid, outline, name, notes) for outline in outlines]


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


def _net(solid: Solid, outline: Outline, name: str, notes: tuple[str, ...]) -> NetData:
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
    )
