"""Find a framework's metal clusters, and the metal atoms that belong to a linker instead."""

from collections import Counter
from collections.abc import Iterator
from operator import add

from tilewalk.core.vectors import Vector, combined
from tilewalk.nets.analysis.contraction import End
from tilewalk.nets.analysis.part import Around, Part, parts_of
from tilewalk.nets.atoms.elements import is_metal, radius
from tilewalk.nets.atoms.units.grouping import finite_groups
from tilewalk.nets.atoms.units.skeleton import Atoms
from tilewalk.nets.geometry.lattice import Lattice

# Two metal atoms that a carboxylate binds together are within this distance, or this excess, in
# ångströms. Those that an oxalate links are farther apart.
_NEAR, _NEAR_EXCESS = 5.0, 2.0
_SHARED = 2  # An atom that two metals share counts for this many longer bridges.
_LONGEST_CHELATE, _ENCLOSING = 4, 4  # Bonds between two donors; and the donors of a porphyrin.
_HOME = (0, 0, 0)


class Metals:
    """`clusters` have only metal atoms. An atom of an endless rod or sheet is one by itself.

    `enclosed` has the metal atoms that a linker holds, with their bonds to that linker.
    """

    def __init__(self, around: Around, atoms: Atoms, lattice: Lattice) -> None:
        self._around, self._atoms, self._lattice = around, atoms, lattice
        self._metals = dict.fromkeys(name for name in around if is_metal(atoms[name].element))
        bridges = {name: self._bridges(name) for name in self._metals}
        held = {name: self._chelate(name) for name in self._metals if not bridges[name][0]}
        self.enclosed: Around = {a: ends for a, ends in held.items() if len(ends) >= _ENCLOSING}
        rules = [{name: each[n] for name, each in bridges.items()} for n in range(3)]
        self.clusters = [*finite_groups((a for a in bridges if a not in self.enclosed), rules)]
        self.rod_atoms = [a for part in parts_of(rules[-1]) if part.rank for a in part.names]

    def _steps(self, end: End) -> Iterator[End]:
        return ((b, combined(1, end[1], 1, shift)) for b, shift in self._around[end[0]])

    def _bridges(self, metal: str) -> tuple[list[End], list[End], list[End]]:
        """The metals that this one is bound to: by anything, by two bridges, and by one atom."""
        start, shared, counts = (metal, _HOME), set[End](), Counter[End]()
        for donor in self._steps(start):
            if donor[0] in self._metals:
                shared.add(donor)
                continue
            shared.update(self._metals_at(donor))
            for partner in self._partners(donor):
                counts.update(end for end in self._metals_at(partner) if self._is_near(metal, end))
        counts.update(dict.fromkeys(shared, _SHARED))
        del counts[start]
        twice = [end for end, count in counts.items() if count >= _SHARED]
        return sorted(counts), sorted(twice), sorted(shared - {start})

    def _metals_at(self, donor: End) -> list[End]:
        return [end for end in self._steps(donor) if end[0] in self._metals]

    def _partners(self, donor: End) -> Iterator[End]:
        """The far end of a short bridge: N-N as in a pyrazolate, or O-C-O as in a carboxylate."""
        atoms, element = self._atoms, self._atoms[donor[0]].element
        for middle in self._steps(donor):
            if middle[0] not in self._metals:
                if "C" not in (element, atoms[middle[0]].element):
                    yield middle
                for far in self._steps(middle) if element in ("O", "S") else ():
                    if far != donor and atoms[far[0]].element in ("O", "S"):
                        yield far

    def _is_near(self, metal: str, end: End) -> bool:
        a, b = self._atoms[metal], self._atoms[end[0]]
        limit = max(_NEAR, radius(a.element) + radius(b.element) + _NEAR_EXCESS)
        return self._lattice.distance(a.place, tuple(map(add, b.place, end[1]))) <= limit

    def _chelate(self, metal: str) -> list[tuple[str, Vector]]:
        """The most of a metal's donors that short chains of one linker connect."""
        donors = self._around[metal]
        linked: Around = {}
        for n, donor in enumerate(donors):
            near = {donor}
            for _ in range(_LONGEST_CHELATE):
                near |= {b for a in near for b in self._steps(a) if b[0] not in self._metals}
            linked[str(n)] = [(str(k), _HOME) for k, other in enumerate(donors) if other in near]
        largest: Part | None = max(parts_of(linked), key=lambda part: part.size, default=None)
        found = [donors[int(n)] for n in largest.names] if largest else []
        return [] if any(self._atoms[name].element == "C" for name, _ in found) else found
