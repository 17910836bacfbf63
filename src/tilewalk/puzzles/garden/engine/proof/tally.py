"""From a proven claim to the series of its vertices by distance.

A patch of the core stands for itself. At a threshold it stands for a line of patches, and at both
for a quarter plane. So each cone's core falls into four regions, each with its own periods:

    b = L   (q,)   (p, q)
    b < L    ()     (p,)
           a < K   a = K

No sum can wrap: it counts distinct vertices of the core, whose patches (fewer than 2**35, since
they are all held in memory) have fewer than 2**27 vertices each.
"""

from __future__ import annotations

from array import array

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.proof.atlas import Atlas
from tilewalk.puzzles.garden.engine.proof.check import Flooded
from tilewalk.puzzles.garden.engine.proof.claim import Claim
from tilewalk.puzzles.garden.engine.proof.cones import Cone, PlaneCones, Region
from tilewalk.puzzles.garden.engine.series import Term

_FAR = 1 << 62


def tally(claim: Claim, floods: list[Flooded | None], meter: Meter) -> list[Term]:
    """One term for each set of periods. `floods` is what the proof of this claim gave."""
    cones = PlaneCones(claim.rays).cones
    regions: dict[tuple[int, ...], list[Region]] = {(): [Region(cones[0], range(1), range(1))]}
    for cone in cones:
        for periods, region in _quarters(cone):
            regions.setdefault(periods, []).append(region)
    terms: list[Term] = []
    held = 0
    for periods, parts in regions.items():
        histogram = _Histogram(claim.core, floods)
        for region in parts:
            histogram.visit(region, meter)
        if histogram.first < histogram.end:
            held += 8 * (histogram.end - histogram.first)
            meter.hold("the series", held)
            totals = histogram.open()
            for region in parts:
                histogram.visit(region, meter)
            terms.append(Term(periods, histogram.first, histogram.close(totals)))
    return terms


def _quarters(cone: Cone) -> list[tuple[tuple[int, ...], Region]]:
    along = {(): range(cone.K), (cone.p,): range(cone.K, cone.K + 1)}
    aside = {(): range(cone.L), (cone.q,): range(cone.L, cone.L + 1)}
    return [(tuple(sorted(p + q)), cone.part(along[p], aside[q])) for p in along for q in aside]


class _Histogram:
    """The vertices of some regions by distance. A first visit measures, and a second one adds."""

    def __init__(self, core: Atlas, floods: list[Flooded | None]) -> None:
        self._core = core
        self._floods = floods
        self._totals = array("q")
        self.first = _FAR
        self.end = 0

    def open(self) -> array[int]:
        totals = array("q", [0]) * (self.end - self.first + 2)
        self._totals = totals
        return totals

    def close(self, totals: array[int]) -> array[int]:
        """Turn the changes into counts, and those into sums over every second distance."""
        for at in range(1, len(self._totals)):
            self._totals[at] += self._totals[at - 1]
        for at in range(2, len(self._totals)):
            self._totals[at] += self._totals[at - 2]
        return totals

    def visit(self, region: Region, meter: Meter) -> None:
        top, bottom = region.rows()
        for row in range(top, bottom):
            left, right = region.columns(row)
            if row & 255 == 255:
                meter.report("counting", row - top, bottom - top)
            for col in range(left, right):
                slot = self._core.find(row, col)
                pattern = self._core.pattern[slot] if row or col else len(self._floods) - 1
                if pattern >= 0:
                    flooded = self._floods[pattern]
                    assert flooded is not None
                    self._add(flooded, self._core.base[slot])

    def _add(self, flooded: Flooded, base: int) -> None:
        if len(self._totals):
            shift = base - self.first
            for at in range(0, len(flooded.changes), 2):
                self._totals[shift + flooded.changes[at]] += flooded.changes[at + 1]
        else:
            self.first = min(self.first, base)
            self.end = max(self.end, base + flooded.end)
