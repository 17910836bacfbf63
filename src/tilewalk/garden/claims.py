"""Find and prove the claim about a tiled garden, with a head start where it has clear lanes."""

from __future__ import annotations

from tilewalk.garden.lanes import has_clear_cross, straight_rays
from tilewalk.growth.guess import claims, first_proven
from tilewalk.growth.rays import find_rays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter
    from tilewalk.growth.claim import Claim
    from tilewalk.growth.patch import Patch
    from tilewalk.growth.rays import Velocity
    from tilewalk.growth.series import Term
    from tilewalk.maps.grids import Garden


def proven_claim(garden: Garden, patch: Patch, meter: Meter) -> tuple[Claim, list[Term]]:
    return first_proven(patch, claims(patch, garden_rays(garden, patch, meter), meter), meter)


def garden_rays(garden: Garden, patch: Patch, meter: Meter) -> list[Velocity]:
    if patch.rank == 2 and has_clear_cross(garden):  # Nothing beats a straight line.
        return straight_rays(garden)
    return find_rays(patch, meter)
