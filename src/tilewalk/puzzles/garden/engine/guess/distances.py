"""The distances between a patch's gates. With these, a guess needs no other flood.

Most gates need their row in the end, so the memory grows with the square of their number.
"""

from array import array

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.engine.proof.atlas import Pattern

_WORK = 1 << 22  # Vertices flooded between two reports.


class GateDistances:
    """A gate's *row* has its distance to every gate, within the patch. It is found on first use."""

    def __init__(self, patch: Patch, meter: Meter) -> None:
        self.patch = patch
        self._meter = meter
        self._rows: list[Pattern | None] = [None] * patch.gates
        self._flooded = 0

    def has(self, gate: int) -> bool:
        return self._rows[gate] is not None

    def of(self, gate: int) -> Pattern:
        row = self._rows[gate]
        if row is None:
            row = self._rows[gate] = self._flood(gate)
        return row

    def _flood(self, gate: int) -> Pattern:
        patch = self.patch
        self._flooded += 1
        self._meter.hold("the distances between gates", self._flooded * (4 * patch.gates + 500))
        if self._flooded % (1 + _WORK // patch.size) == 0:
            self._meter.report_again()
        times = array("i", [-1]) * patch.gates
        times[gate] = 0
        return Pattern(patch.flood(times, False)[0])
