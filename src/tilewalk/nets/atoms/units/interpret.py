"""Read a solid as the net of its building units, or of their branch points, or as both."""

from tilewalk.core.errors import MapError
from tilewalk.nets.atoms.linkers import centre_of
from tilewalk.nets.atoms.outline import Outline
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.units.account import Account
from tilewalk.nets.atoms.units.checks import Readings, differ
from tilewalk.nets.atoms.units.framework import UnitNet


def unit_outlines(solid: Solid) -> list[Outline]:
    """If the rules ask for both, the second is there only if it is another net."""
    readings, nodes = Readings(solid), solid.rules.word or "units"
    found = [_outline(solid, readings, net := readings.checked(nodes), nodes)]
    if solid.rules.both and differ(net, readings.framework.net("branches")):
        try:
            found.append(_outline(solid, readings, readings.checked("branches"), "branches"))
        except MapError as error:
            found[0].notes.append(f"the net of the branch points is not given: {error.for_page}")
    return found


def _outline(solid: Solid, readings: Readings, net: UnitNet, nodes: str) -> Outline:
    atoms, account = solid.atoms, Account(readings.framework, net, solid.atoms, solid.around)
    units = [net.units[name] for name in net.net]
    return Outline(
        nodes=nodes,
        net=net.net,
        parts=net.parts,
        labels={name: account.formulas[name] for name in net.net},
        places={x.names[0]: centre_of(x, [atoms[name] for name in x.names]) for x in units},
        used=account.used,
        considered={name for name in readings.framework.around if not atoms[name].is_partial},
        atoms=account.of_atoms(nodes),
        guests=account.of_guests(),
    )
