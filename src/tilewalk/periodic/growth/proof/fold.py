"""List the cells that a claim must be checked in, and what it says of each. This is trusted.

The claim is that where a cell's coordinate along a ray is at least the ray's threshold plus 1, its
distances are those of the cell one ray back, plus the ray's steps. So each cell *folds* to one in
the *core*, where no coordinate is that large, and its distances are higher by its *rise*.

A cell with a coordinate of at least the threshold plus 1 plus the margin need not be checked. It
and all its neighbours are the cells one ray back plus the same steps, so it repeats an earlier
check. Each other cell gives a *row*: for each shift, the core cell that this neighbour folds to,
and its rise over the cell's own. Equal rows are kept once. Row n is that of core cell n.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tilewalk.core.errors import LimitError, require
from tilewalk.core.progress import Meter
from tilewalk.core.table import Table
from tilewalk.core.vectors import Vector, dot, lattice_basis
from tilewalk.periodic.growth.proof.fan import SCALE, Fan

_PARTS = SCALE
_COUNT, _CORE, _ROWS = 0, 1, 2  # The three passes over the cones.
_PURPOSE = "folding the cells"


class Fold:
    """`keys` name the core's `cells`, and the origin is the first.

    The `kinds` of a core cell and the `causes` of a row are each a cone's number times 2^rank, plus
    a bit for some of its rays: those along which the cell repeats, or those whose fold is near.
    """

    def __init__(
        self, fan: Fan, thresholds: Sequence[int], shifts: Sequence[Vector], meter: Meter
    ) -> None:
        """Raises Rejected if a threshold is not above 0."""
        require(min(thresholds, default=1) > 0, "a threshold is not above 0")
        self._fan, self._meter = fan, meter
        self._rank, self.slots = len(shifts[0]), len(shifts)
        margins = fan.margins(shifts)
        self.base = _base(fan, thresholds, margins, shifts)
        powers = [self.base**k for k in range(self._rank)]
        rays = [n for cone in fan.cones for n in cone]  # These arrays have an entry for each.
        volumes = [volume for volume in fan.volumes for _ in range(self._rank)]
        self._volumes = array("q", fan.volumes)
        self._duals = array("q", [x for duals in fan.duals for dual in duals for x in dual])
        self._beyond = array("i", [other for own in fan.beyond for other in own])
        self._rays = array("q", [x for n in rays for x in fan.rays[n]])
        self._ray_keys = array("q", [dot(powers, fan.rays[n]) for n in rays])
        self._steps = array("q", [fan.steps[n] for n in rays])
        self._thresholds = array(
            "q", [thresholds[n] * v for n, v in zip(rays, volumes, strict=True)]
        )
        self._margins = array("q", [margins[n] * v for n, v in zip(rays, volumes, strict=True)])
        self._moves = array("q", [x for h in shifts for x in h])
        self._move_keys = array("q", [dot(powers, h) for h in shifts])
        self._powers = array("q", powers)
        self._cell = array("q", [0]) * self._rank
        self._along = array("q", [0]) * self._rank  # Coordinates, times SCALE and the volume.
        self._there = array("q", [0]) * self._rank
        self._changes = array("q", [0]) * (self._rank * self.slots)  # Of those, by each shift.
        self._least = array("q", [0]) * self._rank
        self._counts = array("q", [0]) * self._rank
        self._rise = self.cells = self.count = self._listed = self._done = 0
        self._each_cone(_COUNT)
        self._make_room()
        self._each_cone(_CORE)
        self.count = self.cells
        self._hold(2 * self.cells)
        self._each_cone(_ROWS)

    def _make_room(self) -> None:
        most = self._listed
        if most >= 1 << 30:
            raise LimitError("the law would have too many cells")
        self._meter.hold("the core's cells", 100 * most)
        self._numbers = Table()
        self.keys = array("q", [0]) * most
        self.kinds = array("i", [0]) * most
        self.rows = self.causes = self._next = array("i")

    def _hold(self, count: int) -> None:
        """Room for this many rows. `_next` chains the rows of cells that fold to one core cell."""
        self._meter.hold("the checked cells", (count + len(self.causes)) * 8 * (self.slots + 1))
        self.rows = _longer(self.rows, 2 * self.slots * count, 0)
        self.causes = _longer(self.causes, count, 0)
        self._next = _longer(self._next, count, -1)

    def _each_cone(self, task: int) -> None:
        """A cone's cells are the remainders by its rays' lattice, plus multiples of the rays."""
        rank = self._rank
        for cone, numbers in enumerate(self._fan.cones):
            self._meter.report(_PURPOSE, cone, len(self._fan.cones))
            basis = lattice_basis([self._fan.rays[n] for n in numbers])
            sides = array("q", [row[k] for k, row in enumerate(basis)])
            volume = self._volumes[cone]
            for k in range(rank):
                self._cell[k] = 0
            for slot in range(self.slots):
                self._locate(cone, slot)
                for i in range(rank):
                    self._changes[slot * rank + i] = self._there[i]
            for remainder in range(volume):
                rest = remainder
                for k in range(rank):
                    self._cell[k] = rest % sides[k]
                    rest //= sides[k]
                self._locate(cone, 0)
                total = 1
                for i in range(rank):
                    at = cone * rank + i
                    self._step(at, -(self._there[i] // (_PARTS * volume)))
                    self._along[i] = self._least[i] = self._there[i] % (_PARTS * volume)
                    end = self._thresholds[at] + (self._margins[at] if task == _ROWS else 0)
                    self._counts[i] = (end - self._least[i] - 1) // (_PARTS * volume) + 2
                    total *= self._counts[i]
                self._listed += total
                for _ in range(total if task != _COUNT else 0):
                    if task == _CORE:
                        self._add_to_core(cone)
                    else:
                        self._add_row(cone)
                    self._advance(cone)
                    self._done += 1
                    if self._done & 0xFFFF == 0:
                        self._meter.expect(_PURPOSE, 0)

    def _step(self, at: int, count: int) -> None:
        for k in range(self._rank):
            self._cell[k] += count * self._rays[at * self._rank + k]

    def _advance(self, cone: int) -> None:
        """Go to the cone's next cell, as an odometer does. So a cell comes after its fold."""
        whole = _PARTS * self._volumes[cone]
        for i in range(self._rank):
            if self._along[i] < self._least[i] + (self._counts[i] - 1) * whole:
                self._along[i] += whole
                self._step(cone * self._rank + i, 1)
                return
            self._along[i] = self._least[i]
            self._step(cone * self._rank + i, 1 - self._counts[i])

    def _locate(self, cone: int, slot: int) -> int:
        """Put a neighbour's coordinates in `_there`. Give the index of a negative one, or -1."""
        rank, outside = self._rank, -1
        for i in range(rank):
            total = 0
            for k in range(rank):
                dual = self._duals[(cone * rank + i) * rank + k]
                total += dual * (self._cell[k] + self._moves[slot * rank + k])
            self._there[i] = _PARTS * total
            if total < 0:
                outside = i
        return outside

    def _key(self) -> int:
        key = 0
        for k in range(self._rank):
            key += self._cell[k] * self._powers[k]
        return key

    def _add_to_core(self, cone: int) -> None:
        key = self._key()
        if self._numbers.get(key) < 0:  # A cell on a face is listed by each cone that has it.
            self._numbers.add(key, self.cells)
            self.keys[self.cells] = key
            self.kinds[self.cells] = self._rays_past(cone, 0)
            self.cells += 1

    def _rays_past(self, cone: int, near: int) -> int:
        """The rays at their threshold, or if `near` those that a neighbour may be folded along."""
        found = cone << self._rank
        for i in range(self._rank):
            at = cone * self._rank + i
            more = _PARTS * self._volumes[cone] - self._margins[at] if near else 0
            found |= (self._along[i] >= self._thresholds[at] + more) << i
        return found

    def _folded(self, cone: int, slot: int, key: int) -> int:
        """The core cell that a neighbour folds to, with its rise in `_rise`.

        Its cone is found by crossing faces. That could go in a circle, so then all cones are tried.
        """
        rank, tries, outside = self._rank, 0, -1
        for i in range(rank):
            there = self._there[i] = self._along[i] + self._changes[slot * rank + i]
            outside = i if there < 0 else outside
        while outside >= 0:
            tries, cones = tries + 1, len(self._volumes)
            cone = self._beyond[cone * rank + outside] if tries < cones else tries - cones
            outside = self._locate(cone, slot)
        key += self._move_keys[slot]
        whole, rise = _PARTS * self._volumes[cone], 0
        for i in range(rank):
            at = cone * rank + i
            past = self._there[i] - self._thresholds[at]
            back = (past if past > 0 else 0) // whole  # A loop here would be mispredicted.
            key -= back * self._ray_keys[at]
            rise += back * self._steps[at]
        self._rise = rise
        return self._numbers.get(key)

    def _add_row(self, cone: int) -> None:
        if self.count == len(self.causes):
            self._hold(self.count + self.count // 2 + 1)
        key, width = self._key(), 2 * self.slots
        own = self._folded(cone, 0, key)
        rise = self._rise
        row = self.count if rise else own
        for slot in range(self.slots):
            self.rows[row * width + 2 * slot] = self._folded(cone, slot, key)
            self.rows[row * width + 2 * slot + 1] = self._rise - rise
        self.causes[row] = self._rays_past(cone, 1)
        other = own if rise else -1
        while other >= 0:
            k = 0
            while k < width and self.rows[other * width + k] == self.rows[row * width + k]:
                k += 1
            if k == width:
                return
            other = self._next[other]
        if rise:
            self._next[row], self._next[own] = self._next[own], row
            self.count += 1


def _longer(old: array[int], size: int, fill: int) -> array[int]:
    new = array("i", [fill]) * size
    memoryview(new)[: len(old)] = memoryview(old)
    return new


def _base(fan: Fan, thresholds: Sequence[int], margins: list[int], shifts: Sequence[Vector]) -> int:
    """A cell's key has its numbers as digits in this base. A LimitError if a sum could overflow."""
    rank = len(shifts[0])
    lengths = [t // SCALE + m // SCALE + 4 for t, m in zip(thresholds, margins, strict=True)]
    longest = max(
        [k * abs(x) for k, u in zip(lengths, fan.rays, strict=True) for x in u], default=0
    )
    reach = rank * longest + max([abs(x) for h in shifts for x in h], default=0)
    dual = max([abs(x) for duals in fan.duals for row in duals for x in row], default=0)
    rise = rank * max([k * p for k, p in zip(lengths, fan.steps, strict=True)], default=0)
    volume = max(fan.volumes)
    largest = SCALE * rank * rank * dual * (reach + volume * longest)
    if (2 * reach + 1) ** rank >= 1 << 62 or largest >= 1 << 62 or max(rise, volume) >= 1 << 29:
        raise LimitError("the law's rays would be too long")
    return 2 * reach + 1
