"""Refuse a net of building units only for a fault or a doubt that could change that net."""

from tilewalk.core.errors import MapError
from tilewalk.core.progress import Meter
from tilewalk.nets.analysis.part import Around
from tilewalk.nets.atoms.bonds.contacts import Contact
from tilewalk.nets.atoms.checks import refusals, shapes, valences
from tilewalk.nets.atoms.solid import Solid
from tilewalk.nets.atoms.structure import some
from tilewalk.nets.atoms.units.framework import Framework, UnitNet
from tilewalk.nets.atoms.units.skeleton import skeletons
from tilewalk.nets.identity.kinds import kinds_of
from tilewalk.report.text import printable

_STRETCHED = 0.7  # The greatest excess of what may be a bond, if just one of its atoms lacks one.


class Readings:
    """The `framework` whose bonds are sure, and the checks on its nets."""

    def __init__(self, solid: Solid) -> None:
        self._solid = solid
        sure, possible = skeletons(solid.atoms, solid.bonding.bonds)
        self.framework = self._framework(sure)
        self._disordered = None if possible is sure else self._framework(possible)

    def _framework(self, around: Around) -> Framework:
        return Framework(around, self._solid.atoms, self._solid.structure.lattice)

    def _with_bonds(self, bonds: list[Contact], nodes: str) -> UnitNet:
        return self._framework(skeletons(self._solid.atoms, bonds)[0]).net(nodes)

    def checked(self, nodes: str) -> UnitNet:
        """Raises MapError with the first thing that is wrong or in doubt."""
        solid, net = self._solid, self.framework.net(nodes)
        if not solid.is_given:
            self._check_crowding()
            lacking = valences.lacking(solid.atoms, solid.whole, solid.bonding.bonds)
            self._check_tears(lacking, net, nodes)
            if solid.structure.last and not solid.rules.word:
                self._check_stubs(lacking)
        self._check_disorder(net, nodes)
        self._check_doubts(net, nodes)
        if not net.net:
            raise refusals.only_molecules()
        return net

    def _check_crowding(self) -> None:
        """Atoms that overlap may join two linkers. They do not if they are at no branch point."""
        solid, framework = self._solid, self.framework
        branches = framework.net("branches")
        metals = {cluster.names[0] for cluster in framework.metals.clusters}
        branching = dict.fromkeys(branches.atoms_of(x for x in branches.net if x not in metals))
        heavy = (x for x in solid.bonding.contacts if "H" not in (x.a.element, x.b.element))
        refusals.check_overlaps(heavy, branching)
        refusals.check_carbon(solid, framework.around, branching)

    def _check_tears(self, lacking: valences.Lacking, net: UnitNet, nodes: str) -> None:
        """An atom may lack its hydrogen, but not a bond that a poor model has stretched."""
        solid, bonding = self._solid, self._solid.bonding
        torn = [
            each
            for each in bonding.contacts
            if (count := (each.a in lacking) + (each.b in lacking)) and not each.metals
            if count == 2 or each.excess <= _STRETCHED
            if not shapes.share(solid.around, each.a, each.b, each.shift)
            if (each.b.name, each.shift) not in solid.around.get(each.a.name, ())
        ]
        if torn and differ(net, self._with_bonds(bonding.bonds + torn, nodes)):
            label = printable((torn[0].a if torn[0].a in lacking else torn[0].b).label)
            raise MapError(
                f"{label} lacks a neighbour, and the net depends on whether that is {torn[0]}, "
                "which is too long for a bond. So some atoms are missing or misplaced"
            )

    def _check_stubs(self, lacking: valences.Lacking) -> None:
        """A file that was cut between two rows leaves dead ends, and half carboxylates."""
        branches = self.framework.net("branches")
        used = {*branches.atoms_of([*branches.net, *branches.along])}
        stubs = {
            atom: bonds
            for atom, bonds in lacking.items()
            if atom.name not in used or any(x.other(atom).element == "O" for x in bonds)
        }
        if lack := valences.unsatisfied(stubs):
            raise refusals.with_option(
                f"{lack}, so atoms are missing or misplaced, and the file may be cut short",
                "If it is whole, give",
                "nodes",
                "units",
            )

    def _check_disorder(self, net: UnitNet, nodes: str) -> None:
        if self._disordered and differ(net, other := self._disordered.net(nodes)):
            atoms, sure = self._solid.atoms, self.framework.around
            culprits = [a for a in other.atoms_of([*other.net, *other.along]) if a not in sure]
            labels = some(atoms[a].label for a in culprits or atoms if atoms[a].is_partial)
            raise MapError(
                f"the net depends on disorder: it changes if the partly occupied {labels} count. "
                "Edit the file to keep one alternative"
            )

    def _check_doubts(self, net: UnitNet, nodes: str) -> None:
        bonding = self._solid.bonding
        if bonding.doubts and differ(net, rival := self._with_bonds(bonding.rival, nodes)):
            changed = {a for each in (net, rival) for a in each.atoms_of(_changes(net, rival))}

            def gives(bonds: list[Contact], is_rival: bool) -> bool:
                return not differ(rival if is_rival else net, self._with_bonds(bonds, nodes))

            raise refusals.doubt(self._solid, changed, self.framework.around, gives)


def _changes(one: UnitNet, other: UnitNet) -> set[str]:
    return {a for a in one.net.keys() | other.net.keys() if one.net.get(a) != other.net.get(a)}


def differ(one: UnitNet, other: UnitNet) -> bool:
    """Other atoms may stand for the same vertices, so this compares the nets themselves."""
    if not _changes(one, other):
        return False
    kinds = (kinds_of(each.parts, Meter()) for each in (one, other))
    first, second = ({edges: kind.copies for edges, kind in each.items()} for each in kinds)
    return first != second
