"""Guess where a framework has lost atoms, so that the net with them can be compared with its own.

An atom is *open* if its bonds leave room for one more. It may have lost only a hydrogen atom, as
many models have. But if it faces a metal or another open atom across an empty space, it may have
lost the atoms between them. Such a pair is a *gap*. A *vacancy* is the empty position of a metal
atom.
"""

from collections.abc import Iterator
from itertools import chain, combinations, filterfalse
from math import dist, hypot, sqrt
from operator import add, mul, sub

from tilewalk.core.vectors import Vector, cross
from tilewalk.crystals.bonds.contacts import Contact, by_atom
from tilewalk.crystals.checks.defects import share
from tilewalk.crystals.elements import is_metal
from tilewalk.crystals.geometry.neighbours import close_pairs
from tilewalk.crystals.net_data import Point
from tilewalk.crystals.solid import Solid
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import Lift, PeriodicGraph

# These are excesses, in ångströms.
_TRIPLE, _AROMATIC = -0.2, -0.02  # No longer bond is of that kind.
_BEHIND = 0.1  # Of a metal and a carbon atom with a lost donor between them, at least.
_STRETCHED = 0.7  # Of what may be a bond in a poor model.
_ACROSS_AN_ATOM = 1.15  # Of two non-metals that have lost the atom between them.
_BELOW_HYDROGEN_BONDS = 1.0  # The same for two nitrogen or oxygen atoms.
_PYRAMIDAL = 0.6  # The sum of three unit bonds is 1 long in a tetrahedron, and 0 in a plane.
# How far an open atom is followed, in ångströms, and the cosine of the widest angle off its line.
_PAST_A_DONOR, _PAST_A_GROUP, _PAST_A_RING = (3.7, 0.5), (4.7, 0.7), (7.0, 0.3)
_PAST_DONORS = 3.7, -0.4  # From an atom with one bond, whose lost donors lay to either side.
_PAST_A_BRIDGE = 4.7, 0.97  # Between two whole rings, which would otherwise lack only hydrogen.
_FACE_TO_FACE = 3.2, 0.85  # Too near for a hydrogen atom on each.
_PAST_A_ROD = 7.0, 0.99  # From the end of a triple bond.
_TO_A_METAL, _TO_DONORS = (2.0, 2.3), (1.85, 2.65)  # Ångströms from a vacancy: usual, and possible.
_POINTING = 0.85  # A cosine.
_FEWEST_DONORS, _CLEAR = 4, 2.3  # No other atom is within so many ångströms of a vacancy.


class Gaps:
    """`lacking` are the atoms that surely lack a neighbour, be it only hydrogen."""

    def __init__(self, solid: Solid) -> None:
        self._solid = solid
        self._bonds = by_atom(filterfalse(_may_pass_a_donor, solid.bonding.bonds))
        whole = [solid.atoms[name] for name in solid.whole]
        self._heavy = [atom for atom in whole if atom.element != "H"]
        self._open = {atom: None for atom in self._heavy if self._is_open(atom)}
        self._loose = [atom for atom in whole if atom.element == "H" and atom not in self._bonds]
        has_hydrogen = any("H" in self._elements(a) for a in self._heavy if a.element == "C")
        self.lacking = [a for a in self._open if has_hydrogen or self._is_broken(a)] + self._loose
        self._lacking = {*self.lacking}

    def pairs(self) -> list[Contact]:
        """Every gap."""
        near = self._near()
        others = self._far(), self._facing(), self._carboxylates(near), self._hydroxides()
        return [*near, *chain(*others)]

    def _near(self) -> list[Contact]:
        """The stretched bonds, and the pairs that stand as if one atom had been between them."""

        def is_a_gap(each: Contact) -> bool:
            pair = each.a, each.b
            if each.excess > _ACROSS_AN_ATOM or not all(map(self._has_room, pair)):
                return False
            if {each.a.element, each.b.element} <= {"N", "O"}:
                return each.excess <= _BELOW_HYDROGEN_BONDS
            if each.excess <= _STRETCHED:
                return each.a in self._open or each.b in self._open
            return not self._lacking.isdisjoint(pair)

        return [x for x in self._solid.bonding.contacts if is_a_gap(x) and self._is_empty(x)]

    def _far(self) -> Iterator[Contact]:
        """The pairs that face each other across a lost donor.

        If a cut could have taken C or N atoms, also those across a group or the rest of a ring.
        """
        structure = self._solid.structure
        suspects = self._lacking if structure.losable.isdisjoint("NO") else self._open
        free = {atom: self._free_direction(atom) for atom in suspects if atom.element != "H"}
        broken = {*filter(self._is_broken, free)}
        may_lack_carbon = not structure.losable.isdisjoint("CN")
        tips = {*filter(self._is_a_tip, self._heavy)} if may_lack_carbon else set()
        free |= {atom: self._free_direction(atom) for atom in tips}
        if self._loose:  # They are what is left of a ring or a chain.
            broken |= self._lacking & free.keys()

        def faces(atom: Atom, pair: Contact) -> bool:
            has_one_bond = len(self._bonds.get(atom, ())) < 2
            spans = [_PAST_DONORS if has_one_bond else _PAST_A_DONOR] if pair.metals else []
            if atom in tips:
                spans = [_PAST_A_ROD] * (pair.other(atom).element in ("C", "N"))
            elif may_lack_carbon and atom in broken:
                spans.append(_PAST_A_RING)
            elif may_lack_carbon and atom in self._lacking and self._is_unsaturated(atom):
                is_mutual = pair.other(atom) in free and pair.other(atom) not in broken
                spans.append(_PAST_A_BRIDGE if is_mutual else _PAST_A_GROUP)
            along = sum(map(mul, free[atom], self._way(atom, pair)))
            return any(
                pair.length <= most and along >= cosine * hypot(*free[atom])
                for most, cosine in spans
            )

        ends = [a for a in self._heavy if a in free or is_metal(a.element) or self._is_bare(a)]
        reach = _PAST_A_DONOR
        if tips or may_lack_carbon and self._lacking:
            reach = _PAST_A_RING if broken or tips else _PAST_A_GROUP
        for pair in self._within(ends if free else [], reach[0]):
            own = [atom for atom in (pair.a, pair.b) if atom in free]
            if own and all(faces(atom, pair) for atom in own) and self._is_empty(pair):
                yield pair

    def _within(self, atoms: list[Atom], reach: float) -> Iterator[Contact]:
        pairs = close_pairs(self._solid.structure.lattice, [x.position for x in atoms], reach)
        return (Contact(atoms[a], atoms[b], shift, length) for a, b, shift, length in pairs)

    def _facing(self) -> Iterator[Contact]:
        """The open atoms that point at each other from close by, even if no hydrogen is given."""
        structure, (reach, cosine) = self._solid.structure, _FACE_TO_FACE
        ends = [*self._open] if "C" in structure.losable else []
        free = {atom: self._free_direction(atom) for atom in ends}
        for pair in self._within(ends, reach):
            if self._is_empty(pair) and all(
                sum(map(mul, free[x], self._way(x, pair))) > cosine * hypot(*free[x])
                for x in (pair.a, pair.b)
            ):
                yield pair

    def _carboxylates(self, near: list[Contact]) -> Iterator[Contact]:
        """Two donors that have lost the carbon atom between them, and each open atom near them."""
        structure = self._solid.structure
        pairs = [(x.a, x.b) for x in near] if "C" in structure.losable else []
        donors = dict.fromkeys(a for two in pairs if all(map(self._is_bare, two)) for a in two)
        ends = [*donors, *self._open] if donors else []
        pairs_near = self._within(ends, _PAST_A_GROUP[0])
        return (x for x in pairs_near if (x.a in donors) != (x.b in donors))

    def _hydroxides(self) -> Iterator[Contact]:
        """The pairs of metal atoms beside a loose hydrogen atom, which a lost oxygen atom bound."""
        own = (
            by_atom(x for x in self._solid.bonding.contacts if x.metals == 1) if self._loose else {}
        )
        for atom in self._loose:
            near = [x for x in own.get(atom, ()) if x.excess <= _ACROSS_AN_ATOM]
            for one, other in combinations(near, 2):
                shift = tuple(map(sub, other.step_from(atom), one.step_from(atom)))
                a, b = one.other(atom), other.other(atom)
                length = self._solid.structure.lattice.distance(a.position, b.position, shift)
                yield Contact(a, b, shift, length)

    def vacancies(self) -> Iterator[tuple[Point, list[Lift[str]]]]:
        """Each empty position that donors with no metal surround, and those donors."""
        lattice, donors = self._solid.structure.lattice, [*filter(self._is_free, self._heavy)]
        pairs = close_pairs(lattice, [x.position for x in donors], 2 * _TO_DONORS[1])
        near = PeriodicGraph.from_edges(range(len(donors)), (pair[:3] for pair in pairs))
        served: set[int] = set()
        for first, others in near.items():
            ends = [(first, (0, 0, 0)), *others] if len(others) >= _FEWEST_DONORS - 1 else []
            points = [lattice.point([*map(add, donors[n].position, shift)]) for n, shift in ends]
            for centre in (
                c for two in combinations(points[1:], 2) for c in _apexes(points[0], *two)
            ):
                if first in served:
                    break
                lengths = [dist(centre, point) for point in points]
                own = [end for end, x in zip(ends, lengths, strict=True) if x <= _TO_DONORS[1]]
                if len(own) >= _FEWEST_DONORS and min(lengths) >= _TO_DONORS[0]:
                    if self._is_clear(centre, [(donors[n], shift) for n, shift in own]):
                        served.update(n for n, _ in own)
                        lifts = [(donors[n].name, shift) for n, shift in own]
                        yield lattice.position(centre), lifts

    def _elements(self, atom: Atom) -> list[str]:
        return [each.other(atom).element for each in self._bonds.get(atom, ())]

    def _way(self, atom: Atom, contact: Contact) -> Point:
        """The unit vector along a contact, from this one of its atoms."""
        there = map(add, contact.other(atom).position, contact.step_from(atom))
        vector = self._solid.structure.lattice.point([*map(sub, there, atom.position)])
        return tuple([x / (contact.length or 1) for x in vector])

    def _free_direction(self, atom: Atom) -> Point:
        """The direction in which its bonds leave most room."""
        ways = [self._way(atom, each) for each in self._bonds.get(atom, ())]
        return tuple([-sum(way[axis] for way in ways) for axis in range(3)])

    def _is_open(self, atom: Atom) -> bool:
        bonds, element = self._bonds.get(atom, []), atom.element
        if element in ("Si", "P", "S"):
            oxygens = self._elements(atom).count("O")
            return len(bonds) < 4 and (oxygens > 1 or element != "S" and len(bonds) - oxygens < 3)
        if element not in ("C", "B") or len(bonds) > 3:
            return False
        if any(each.metals or each.other(atom).is_partial for each in bonds):
            return False
        if len(bonds) == 3:
            return "H" in self._elements(atom) and hypot(*self._free_direction(atom)) > _PYRAMIDAL
        is_linear = len(bonds) == 2 and hypot(*self._free_direction(atom)) < _PYRAMIDAL
        return not is_linear and not (len(bonds) == 1 and bonds[0].excess < _TRIPLE)

    def _is_a_tip(self, atom: Atom) -> bool:
        """Whether it is a terminal alkyne carbon: it has a triple bond and no other."""
        bonds = self._bonds.get(atom, [])
        return atom.element == "C" and len(bonds) == 1 and bonds[0].excess < _TRIPLE

    def _is_broken(self, atom: Atom) -> bool:
        """Whether an open atom has lost more than hydrogen, as the end of a broken ring has."""
        heavy = [x for x in self._bonds.get(atom, ()) if x.other(atom).element != "H"]
        if atom.element != "C" or len(self._bonds.get(atom, ())) > 2:
            return False
        if len(heavy) == 2:  # Half a carboxylate.
            return sorted(self._elements(atom)) == ["C", "O"] and any(
                each.excess < -0.08 and each.other(atom).element == "O" for each in heavy
            )
        return not heavy or heavy[0].excess < _AROMATIC and heavy[0].other(atom).element == "C"

    def _is_unsaturated(self, atom: Atom) -> bool:
        """A CH₂ group that lacks its hydrogen atoms is not."""
        bonds = self._bonds.get(atom, [])
        return len(bonds) != 2 or any(each.excess < _AROMATIC for each in bonds)

    def _has_room(self, atom: Atom) -> bool:
        if atom.element not in ("N", "O") or atom.is_partial:
            return atom in self._open
        own = [each for each in self._bonds.get(atom, ()) if not each.metals]
        return len(own) < 2 + (atom.element == "N") and not (own and own[0].excess < _TRIPLE)

    def _is_bare(self, atom: Atom) -> bool:
        """Whether it is a coordinated O with no other neighbour, or such an N with at most one."""
        own = [each.metals for each in self._bonds.get(atom, ())]
        return atom.element in ("N", "O") and any(own) and own.count(0) < 1 + (atom.element == "N")

    def _is_free(self, atom: Atom) -> bool:
        """Whether it is a ligand's donor atom that could coordinate a metal, and does not."""
        own = self._elements(atom)
        most = {"N": 2, "O": 1, "S": 1}.get(atom.element, 0)
        if atom.element == "O" and own == ["N"]:  # A nitro group binds no metal.
            return False
        return 0 < len(own) <= most and not any(each == "H" or is_metal(each) for each in own)

    def _is_clear(self, centre: Point, donors: list[tuple[Atom, Vector]]) -> bool:
        """Whether no atom that these donors are bonded to stands in the way.

        A ring's nitrogen must also point at the position.
        """
        point = self._solid.structure.lattice.point
        for atom, cell in donors:
            way = [*map(sub, centre, point([*map(add, atom.position, cell)]))]
            bonds, bearing = self._bonds[atom], self._free_direction(atom)
            if bonds[1:] and sum(map(mul, way, bearing)) < _POINTING * hypot(*way) * hypot(
                *bearing
            ):
                return False
            if any(dist(way, [k * x.length for k in self._way(atom, x)]) < _CLEAR for x in bonds):
                return False
        return True

    def _is_empty(self, pair: Contact) -> bool:
        """Whether its atoms are not bonded, and have no neighbour in common."""
        graph = self._solid.graph
        is_bonded = (pair.b.name, pair.shift) in graph[pair.a.name]
        return not is_bonded and not share(graph, pair.a, pair.b, pair.shift)


def _may_pass_a_donor(bond: Contact) -> bool:
    """A metal that has lost its donor atoms takes the carbon atom behind them for one."""
    return bond.metals == 1 and "C" in (bond.a.element, bond.b.element) and bond.excess > _BEHIND


def _apexes(a: Point, b: Point, c: Point) -> list[Point]:
    """The points at a bond's length from all three (trilateration), or else the nearest to that."""
    u, v = [*map(sub, b, a)], [*map(sub, c, a)]
    normal = cross(u, v)
    if (area := sum(map(mul, normal, normal))) < 1:
        return []
    weighted = [x * hypot(*u) ** 2 - y * hypot(*v) ** 2 for x, y in zip(v, u, strict=True)]
    offset = [x / (2 * area) for x in cross(weighted, normal)]  # To the triangle's circumcentre.
    heights = [sqrt(max(0, bond**2 - hypot(*offset) ** 2) / area) for bond in _TO_A_METAL]
    return [
        tuple([p + q + way * n for p, q, n in zip(a, offset, normal, strict=True)])
        for way in dict.fromkeys([*heights, *(-height for height in heights)])
    ]
