"""Refuse a net of building units only for a fault or a doubt that could change that net."""

from collections.abc import Iterable

from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.nets.analysis.part import Around
from tilewalk.nets.atoms.bonds.contacts import Contact
from tilewalk.nets.atoms.checks import refusals, shapes
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.structure import some
from tilewalk.nets.atoms.units.framework import Framework, UnitNet
from tilewalk.nets.atoms.units.skeleton import skeletons
from tilewalk.nets.identity.kinds import kinds_of


class Readings:
    """The `framework` whose bonds are sure, and its rivals under disorder and doubtful bonds."""

    def __init__(self, solid: Solid) -> None:
        self._solid, bonding = solid, solid.bonding
        sure, possible = skeletons(solid.atoms, bonding.bonds)
        self.framework = self._framework(sure)
        self._disordered = None if possible is sure else self._framework(possible)
        self._rival = None
        if bonding.doubts:
            self._rival = self._framework(skeletons(solid.atoms, bonding.rival)[0])

    def _framework(self, around: Around) -> Framework:
        return Framework(around, self._solid.atoms, self._solid.structure.lattice)

    def checked(self, nodes: str) -> UnitNet:
        """Raises MapError with the first thing that is wrong or in doubt."""
        solid, net = self._solid, _net(self.framework, nodes)
        if not solid.is_given:
            self._check_atoms(net)
        if self._disordered and differ(net, other := _net(self._disordered, nodes)):
            extra = (a for x in (*other.net, *other.along) for a in other.units[x].names)
            culprits = [name for name in extra if name not in self.framework.around]
            partial = [name for name, atom in solid.atoms.items() if atom.is_partial]
            labels = some(solid.atoms[name].label for name in culprits or partial)
            raise MapError(
                f"the net depends on disorder: it changes if the partly occupied {labels} count. "
                "Edit the file to keep one alternative"
            )
        if self._rival and differ(net, other := _net(self._rival, nodes)):
            changed = {a for x in changes(net, other) for a in _atoms_of(x, net, other)}

            def gives(bonds: list[Contact], is_rival: bool) -> bool:
                found = _net(self._framework(skeletons(solid.atoms, bonds)[0]), nodes)
                return not differ(other if is_rival else net, found)

            raise refusals.doubt(solid, changed, self.framework.around.keys(), gives)
        if not net.net:
            raise refusals.only_molecules()
        return net

    def _check_atoms(self, net: UnitNet) -> None:
        """Atoms that overlap may join two linkers. They do not if they are at no branch point."""
        solid, framework = self._solid, self.framework
        branches = framework.by_branches
        metals = {cluster.names[0] for cluster in framework.metals.clusters}
        branching = {a for x in branches.net.keys() - metals for a in branches.units[x].names}
        refusals.check_overlaps(solid, branching)
        if crowded := shapes.crowded_carbon(solid.atoms, framework.around, sorted(branching)):
            raise MapError(f"{crowded}, so some atoms are misplaced or disordered")


def _net(framework: Framework, nodes: str) -> UnitNet:
    return framework.by_branches if nodes == "branches" else framework.by_units


def changes(one: UnitNet, other: UnitNet) -> set[str]:
    return {a for a in one.net.keys() | other.net.keys() if one.net.get(a) != other.net.get(a)}


def _atoms_of(name: str, *nets: UnitNet) -> Iterable[str]:
    return (atom for net in nets if name in net.units for atom in net.units[name].names)


def differ(one: UnitNet, other: UnitNet) -> bool:
    """Other atoms may stand for the same vertices, so this compares the nets themselves."""
    if not changes(one, other):
        return False
    kinds = (kinds_of(each.parts, Meter()) for each in (one, other))
    first, second = ({edges: kind.copies for edges, kind in each.items()} for each in kinds)
    return first != second
