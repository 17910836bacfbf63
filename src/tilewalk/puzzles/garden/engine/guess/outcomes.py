"""Work out a patch's distances from what its neighbours offer at its gates.

No flood is needed for that, since its pattern is the least of a few `rows`. The same surroundings
recur all over the plane, so their outcomes are kept, in a table where a newer one may replace an
older one.
"""

from array import array

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.guess.patterns import PatternStore
from tilewalk.puzzles.garden.engine.proof.atlas import Atlas, Pattern

_FAR = 1 << 62
_UNREACHED = 0x3FFFFFFF
_WORK = 1 << 22  # Vertices and gates handled between two reports.
_GROWTH = 16  # The table of outcomes starts this small, and grows by this factor as it fills.
_MOST_OUTCOMES = 1 << 16
_SPARE = 64 << 20  # Bytes of patterns that may pile up between two sweeps.


class Outcomes:
    """Fill in `around` with each neighbour's pattern and base, and last with the patch's own.

    Then call `improve`, which gives the patch's new `pattern` and `base`.
    """

    def __init__(self, rows: GateDistances, meter: Meter) -> None:
        patch = rows.patch
        self._rows = rows
        self._meter = meter
        self._gates = patch.gates
        self._near = patch.near
        self._far = patch.far
        self._bounds = patch.bounds
        self._sides = len(patch.offsets)
        self._start = patch.flood(array("i", [-1]) * patch.gates, True)[0]
        self._values = array("i", [0]) * patch.gates
        self._offers = array("i", [0]) * (2 * len(patch.near))
        self.around = array("q", [0]) * (2 * self._sides + 2)
        # An outcome is its surroundings, the new pattern and base, and when each neighbour is due.
        self._width = 3 * self._sides + 4
        spare = min(_SPARE, meter.limit // 8)
        self._most = min(_MOST_OUTCOMES, spare // (8 * self._width))
        self._crowded = 1 << (spare // (4 * patch.gates + 8) + 64).bit_length()
        self._store = PatternStore(patch.gates)
        self._forget(_GROWTH)
        self._work = self._asked = self._missed = self._level = self._at = 0
        self.pattern = self.base = 0
        self.account()

    def start(self) -> int:
        """The pattern of a flood from the start alone."""
        self._values[:] = self._start
        return self._keep()

    def improve(self, origin: bool) -> bool:
        """Whether any offer is of use. If not, the pattern is -1."""
        self._level = _FAR  # The least base round about. All bases count from it.
        for at in range(0, len(self.around), 2):
            if self.around[at] >= 0:
                self._level = min(self._level, self.around[at + 1])
        for at in range(0, len(self.around), 2):
            self.around[at + 1] = self.around[at + 1] - self._level if self.around[at] >= 0 else 0
        self._at = self._outcome(origin) + len(self.around)
        self.pattern = self._outcomes[self._at]
        self.base = self._level + self._outcomes[self._at + 1]
        self._asked += 1
        self._work += 100
        if self._work > _WORK:
            self.account()
        return self.pattern >= 0

    def due(self, side: int) -> int:
        """The least new offer that would improve the neighbour on a side, or else 2**62 or more."""
        return self._level + self._outcomes[self._at + 2 + side]

    def tidy(self, atlas: Atlas) -> None:
        """Drop the unused patterns, if there are many. Most are soon replaced by better ones."""
        if self._store.count + 2 >= self._crowded:
            self._sweep(atlas)
            self._crowded *= 2 if 2 * self._store.count > self._crowded else 1

    def patterns(self, atlas: Atlas) -> list[Pattern]:
        """The patterns that the atlas's numbers refer to, until it is next swept."""
        self._sweep(atlas)
        return self._store.patterns()

    def _sweep(self, atlas: Atlas) -> None:
        self._store.sweep(atlas)
        self._forget(_GROWTH)

    def _forget(self, room: int) -> None:
        self._room = room
        self._outcomes = array("q", [-2]) * (room * self._width)

    def account(self) -> None:
        """Declare the memory that is held, and report progress."""
        self._work = 0
        patterns = 2 * self._store.room * (4 * self._gates + 8)
        self._meter.hold("the patterns of distances", patterns + 8 * len(self._outcomes))
        self._meter.report("mapping copies", self._asked)

    def _outcome(self, origin: bool) -> int:
        """The cache slot for the current neighbours' outcome."""
        if 2 * self._missed > self._room and _GROWTH * self._room <= self._most:
            self._forget(_GROWTH * self._room)
        mixed = 0
        for n in range(len(self.around)):
            mixed = (mixed * 40503 + (mixed >> 13) + self.around[n]) & 0x3FFFFFFF
        at = ((mixed ^ mixed >> 15) & self._room - 1) * self._width
        known = not origin
        for n in range(len(self.around)):
            known = known and self._outcomes[at + n] == self.around[n]
            self._outcomes[at + n] = self.around[n]
        if not known:
            self._missed += 1
            self._improve(at + len(self.around), origin)
            self._outcomes[at] = -2 if origin else self.around[0]  # Its base stays the start's.
        return at

    def _improve(self, at: int, origin: bool) -> None:
        """Work out an outcome. Its pattern is -1 if no offer is of use."""
        own, base = self.around[2 * self._sides], self.around[2 * self._sides + 1]
        if own >= 0:
            for gate in range(self._gates):
                self._values[gate] = self._store.values[own * self._gates + gate]
        else:
            base = self._least_offer()
            for gate in range(self._gates):
                self._values[gate] = _UNREACHED
        self._outcomes[at] = -1
        if base < _FAR and (end := self._useful_offers(base)):
            self._take(end)
            least = 0 if origin else _UNREACHED
            for gate in range(self._gates):
                least = min(least, self._values[gate])
            for gate in range(self._gates):
                self._values[gate] -= least
            self._outcomes[at] = self._keep()
            self._outcomes[at + 1] = base + least
            for side in range(self._sides):
                self._outcomes[at + 2 + side] = self._next_due(side, base + least)

    def _least_offer(self) -> int:
        least = _FAR
        for side in range(self._sides):
            if self.around[2 * side] >= 0:
                theirs = self.around[2 * side] * self._gates
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    offer = self._store.values[theirs + self._far[link]] + 1
                    least = min(least, self.around[2 * side + 1] + offer)
        return least

    def _useful_offers(self, base: int) -> int:
        """List each offer that beats a gate's value, as the gate and the offer. Gives the end."""
        end = 0
        self._work += 3 * len(self._near)
        for side in range(self._sides):
            if self.around[2 * side] >= 0:
                theirs = self.around[2 * side] * self._gates
                rise = self.around[2 * side + 1] + 1 - base
                for link in range(self._bounds[side], self._bounds[side + 1]):
                    offer = rise + self._store.values[theirs + self._far[link]]
                    if offer < self._values[self._near[link]]:
                        self._offers[end] = self._near[link]
                        self._offers[end + 1] = max(offer, -_UNREACHED)
                        end += 2
        return end

    def _take(self, end: int) -> None:
        """Lower the values by each offer that is still of use when its turn comes.

        Any order is right, and a good one leaves most offers useless. They lie in order along the
        sides. So take the least, then those before a rise, and then the rest from the far end.
        """
        self._offer(self._least_useful(end), end)
        for at in range(0, end - 2, 2):
            if self._offers[at + 1] < self._offers[at + 3]:
                self._offer(at, end)
        for at in range(end - 2, -1, -2):
            self._offer(at, end)

    def _offer(self, at: int, end: int) -> None:
        """A new row costs a whole flood, so one is found only for the least offer that is left."""
        while self._offers[at + 1] < self._values[self._offers[at]]:
            self._lower(at if self._rows.has(self._offers[at]) else self._least_useful(end))

    def _least_useful(self, end: int) -> int:
        best, least = 0, _UNREACHED
        for at in range(0, end, 2):
            if self._offers[at + 1] < min(least, self._values[self._offers[at]]):
                best, least = at, self._offers[at + 1]
        return best

    def _lower(self, at: int) -> None:
        row, offer = self._rows.of(self._offers[at]), self._offers[at + 1]
        for gate in range(self._gates):
            old, new = self._values[gate], row.values[gate] + offer
            self._values[gate] = new if new < old else old  # Interpreted, `min` would be slow.
        self._work += self._gates

    def _next_due(self, side: int, base: int) -> int:
        """Work out what `due` gives for a side."""
        reached = self.around[2 * side] >= 0
        theirs = self.around[2 * side] * self._gates
        due = _FAR
        for link in range(self._bounds[side], self._bounds[side + 1]):
            offer = base + self._values[self._near[link]] + 1
            if (
                not reached
                or offer < self.around[2 * side + 1] + self._store.values[theirs + self._far[link]]
            ):
                due = min(due, offer)
        return due

    def _keep(self) -> int:
        first = self._store.count * self._gates
        for gate in range(self._gates):
            self._store.values[first + gate] = self._values[gate]
        return self._store.keep()
