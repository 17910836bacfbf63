"""Find and prove the claim about a tiled garden, with a head start where it has clear lanes."""

from __future__ import annotations

from array import array
from itertools import chain, product

from tilewalk.garden.lanes import has_clear_cross, is_framed
from tilewalk.growth.atlas import Atlas, Pattern, State
from tilewalk.growth.claim import Claim, ClaimedRay
from tilewalk.growth.guess import claims, first_proven

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.core.progress import Meter
    from tilewalk.garden.patch import GardenPatch
    from tilewalk.growth.rays import Velocity
    from tilewalk.growth.series import Term
    from tilewalk.maps.grids import Garden


def proven_claim(garden: Garden, patch: GardenPatch, meter: Meter) -> tuple[Claim, list[Term]]:
    velocities = garden_rays(garden, patch, meter)
    guesses = chain(_straight(garden, patch, velocities), claims(patch, velocities, meter))
    return first_proven(patch, guesses, meter)


def garden_rays(garden: Garden, patch: GardenPatch, meter: Meter) -> list[Velocity]:
    if patch.rank == 2 and has_clear_cross(garden):  # Nothing beats a straight line.
        rows, cols = garden.shape
        return [((1, 0), rows), ((0, 1), cols), ((-1, 0), rows), ((0, -1), cols)]
    from tilewalk.growth.rays import find_rays

    return find_rays(patch, meter)


def _straight(garden: Garden, patch: GardenPatch, velocities: list[Velocity]) -> Iterator[Claim]:
    """With a clear border and clear lanes through the start, no way to a gate has a detour."""
    if is_framed(garden):
        (rows, cols), (row, col) = garden.shape, garden.start
        core = Atlas()
        patterns: list[Pattern] = []
        for down, across in product((-1, 0, 1), repeat=2):
            values = patch.manhattan(row - down * rows, col - across * cols)
            base = min(values) if down or across else 0
            core.put(down, across, State(len(patterns), base))
            patterns.append(Pattern(array("i", [value - base for value in values])))
        yield Claim([ClaimedRay(*velocity, 1) for velocity in velocities], core, patterns)
