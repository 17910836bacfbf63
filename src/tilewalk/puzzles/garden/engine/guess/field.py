"""Guess the distances in a claim's core, by a search of the core alone, nearest patch first.

A neighbour outside the core stands for the patch that it folds to, plus its *rise*: the steps that
were folded away. If the claim is true, that gives the true distances, however far the shortest
walks stray from the core. If it is false, some patch outside the core disagrees with its
neighbours.
"""

from array import array

from tilewalk.core.heap import Heap
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import lattice_basis
from tilewalk.puzzles.garden.engine.guess.outcomes import Outcomes
from tilewalk.puzzles.garden.engine.proof.atlas import BYTES_A_SLOT, Atlas, State
from tilewalk.puzzles.garden.engine.proof.cones import PlaneCones, Region
from tilewalk.puzzles.maps.grids import Point

_FAR = 1 << 62
_NEVER = 1 << 40  # The lattice's period in a direction in which it has only one patch.


class Field:
    """A *way* leads from a patch to one neighbour. Its number is slot * sides + side."""

    def __init__(
        self, fan: PlaneCones, offsets: list[Point], outcomes: Outcomes, meter: Meter
    ) -> None:
        self._fan = fan
        self._outcomes = outcomes
        self._meter = meter
        self._sides = len(offsets)
        self._offsets = array("q", [part for offset in offsets for part in offset])
        self._down, self._slant, self._across = _NEVER, 0, _NEVER
        for down, across in lattice_basis(offsets):
            if down:
                self._down, self._slant = down, across
            else:
                self._across = across
        self._each = 2 * BYTES_A_SLOT + 12 + 16 * self._sides  # The bytes for one slot.
        self.atlas = Atlas()
        core = fan.core()
        for region in core:
            self._visit(region, False)
        self._account()
        ways = self.atlas.slots * self._sides
        self._slot = array("i", [0]) * ways  # Where each way ends, after folding.
        self._rise = array("q", [0]) * ways
        # The ways that leave the core and are folded to each slot, as a chain.
        self._first = array("i", [-1]) * self.atlas.slots
        self._next = array("i", [0]) * ways
        for region in core:
            self._visit(region, True)
        self._due = array("q", [_FAR]) * self.atlas.slots  # The least key with which each waits.
        self._heap = Heap()
        self._search()
        outcomes.account()

    def _account(self) -> None:
        self._meter.hold("the field of distances", self._each * self.atlas.slots)
        self._outcomes.account()

    def _columns(self, region: Region, row: int) -> tuple[int, int]:
        """As `region.columns`, but only for sums of links, which lie `_across` columns apart."""
        if row % self._down:
            return 0, 0
        left, right = region.columns(row)
        return left + (row // self._down * self._slant - left) % self._across, right

    def _visit(self, region: Region, linking: bool) -> None:
        """A first visit gives each patch a slot, and a second finds its ways."""
        top, bottom = region.rows()
        done = 0
        for row in range(top, bottom):
            col, right = self._columns(region, row)
            while col < right:
                slot = self.atlas.make(row, col)
                for side in range(self._sides if linking else 0):
                    way = slot * self._sides + side
                    self._slot[way], self._rise[way] = self._neighbour(row, col, side)
                    if self._rise[way]:
                        self._next[way] = self._first[self._slot[way]]
                        self._first[self._slot[way]] = way
                col += self._across
                done += 1
                if done & 0xFFF == 0:
                    self._account()

    def _neighbour(self, row: int, col: int, side: int) -> tuple[int, int]:
        """The slot that it folds to, and its rise. The side after the last is the patch itself."""
        if side < self._sides:
            row, col = row + self._offsets[2 * side], col + self._offsets[2 * side + 1]
        row, col, rise = self._fan.fold(row, col)
        return self.atlas.find(row, col), rise

    def _search(self) -> None:
        atlas, outcomes, sides = self.atlas, self._outcomes, self._sides
        origin = atlas.find(0, 0)
        atlas.put(0, 0, State(outcomes.start(), 0))
        for way in range(origin * sides, (origin + 1) * sides):
            self._queue(self._slot[way], 0)
        while self._heap.size:
            due, slot = self._heap.pop()
            if self._due[slot] != due:
                continue
            self._due[slot] = _FAR
            for side in range(sides):
                self._note(side, self._slot[slot * sides + side], self._rise[slot * sides + side])
            self._note(sides, slot, 0)
            if outcomes.improve(slot == origin):
                atlas.pattern[slot] = outcomes.pattern
                atlas.base[slot] = outcomes.base
                self._wake_folded(slot)
                for side in range(sides):
                    if not self._rise[slot * sides + side]:
                        self._queue(self._slot[slot * sides + side], outcomes.due(side))
            outcomes.tidy(atlas)

    def _wake_folded(self, slot: int) -> None:
        way = self._first[slot]
        while way >= 0:
            self._queue(way // self._sides, self.atlas.base[slot] + self._rise[way] + 1)
            way = self._next[way]

    def _note(self, side: int, slot: int, rise: int) -> None:
        self._outcomes.around[2 * side] = self.atlas.pattern[slot]
        self._outcomes.around[2 * side + 1] = self.atlas.base[slot] + rise

    def _queue(self, slot: int, due: int) -> None:
        if due < self._due[slot]:
            self._due[slot] = due
            self._heap.push(due, slot)

    def agrees(self, region: Region) -> bool:
        """Whether each patch of a region would get from its neighbours what is claimed of it."""
        outcomes = self._outcomes
        top, bottom = region.rows()
        for row in range(top, bottom):
            col, right = self._columns(region, row)
            while col < right:
                for side in range(self._sides):
                    slot, rise = self._neighbour(row, col, side)
                    self._note(side, slot, rise)
                self._note(self._sides, 0, 0)  # Slot 0 is never reached.
                slot, rise = self._neighbour(row, col, self._sides)
                reached = outcomes.improve(False)
                if outcomes.pattern != self.atlas.pattern[slot]:
                    return False
                if reached and outcomes.base != self.atlas.base[slot] + rise:
                    return False
                col += self._across
        return True

    def repeats(self, region: Region, down: int, across: int, steps: int) -> bool:
        """Whether each patch of a region recurs that far on in the core, `steps` later."""
        atlas = self.atlas
        top, bottom = region.rows()
        for row in range(top, bottom):
            col, right = self._columns(region, row)
            while col < right:
                here, there = atlas.find(row, col), atlas.find(row + down, col + across)
                if atlas.pattern[here] != atlas.pattern[there]:
                    return False
                if atlas.base[here] + steps != atlas.base[there]:
                    return False
                col += self._across
        return True
