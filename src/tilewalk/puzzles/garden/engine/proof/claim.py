"""A claim about every distance in the plane, in finitely many numbers.

In the cone of u and w (see `cones`), let i = max(0, floor(a) - K) and j = max(0, floor(b) - L). The
claim is that

    distances in t = distances in (t - i*u - j*w) + i*p + j*q.

That leaves a finite *core*, the origin and the patches with i = j = 0, whose gate distances are
listed. A patch's other distances are those of a flood from its gates, and at the origin from the
start too. A patch of the core that is not listed is not reached.
"""

from collections.abc import Sequence

from tilewalk.puzzles.garden.engine.proof.atlas import Atlas, Pattern
from tilewalk.puzzles.maps.grids import Point


class ClaimedRay:
    """Past `threshold` times `copies` from the start, going `copies` further takes `steps`."""

    def __init__(self, copies: Point, steps: int, threshold: int) -> None:
        self.copies, self.steps, self.threshold = copies, steps, threshold


class Claim:
    """Rays in anticlockwise order, and the core. Whatever else `core` holds is no part of it."""

    def __init__(
        self, rays: Sequence[ClaimedRay], core: Atlas, patterns: Sequence[Pattern]
    ) -> None:
        self.rays, self.core, self.patterns = rays, core, patterns
