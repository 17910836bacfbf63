"""Raise the rays' thresholds until the field repeats past them and the proof passes.

A poor guess here costs time, and cannot cost correctness.
"""

from __future__ import annotations

from array import array
from itertools import chain, product

from tilewalk.garden.lanes import is_framed
from tilewalk.garden.law.kernels import manhattan
from tilewalk.garden.law.proof import BYTES_A_COPY, ORIGIN, Cone, Rejected, det, prove

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tilewalk.garden.law.field import Field
    from tilewalk.garden.law.patch import Patch
    from tilewalk.garden.law.proof import Ray, State
    from tilewalk.garden.law.rays import Velocity
    from tilewalk.garden.law.series import Term
    from tilewalk.limits import Meter
    from tilewalk.maps.grids import Garden, Point

    Claim = tuple[list[Ray], dict[Point, State], list[array[int]]]


def proven_series(
    garden: Garden, patch: Patch, velocities: list[Velocity], meter: Meter
) -> list[Term]:
    """Try ever larger claims. Only a proof or the memory limit ends this."""
    guesses = chain(_straight_claim(garden, patch, velocities), claims(patch, velocities, meter))
    while True:
        try:
            return prove(patch, *next(guesses), meter)
        except Rejected:
            meter.hold("the proof", 0)
            meter.hold("the series", 0)


def _straight_claim(garden: Garden, patch: Patch, velocities: list[Velocity]) -> Iterator[Claim]:
    """With a clear border and clear lanes through the start, no way to a gate has a detour."""
    (rows, cols), (row, col) = garden.shape, garden.start
    if is_framed(garden):
        core: dict[Point, State] = {}
        patterns: list[array[int]] = []
        for t in product((-1, 0, 1), (-1, 0, 1)):
            values = array("i", [0]) * patch.gates
            r, c = row + 1 - t[0] * rows, col - t[1] * cols
            core[t] = len(patterns), manhattan(values, patch.plots, cols + 1, r, c, t != ORIGIN)
            patterns.append(values)
        yield [(u, p, 1) for u, p in velocities], core, patterns


def claims(patch: Patch, velocities: list[Velocity], meter: Meter) -> Iterator[Claim]:
    """Claims that hold one period past their core, each larger than the last."""
    from tilewalk.garden.law.field import Field

    field = Field(patch, meter)
    rays = [(u, p, 1) for u, p in velocities]
    rounds = 0
    while True:
        cones = [Cone(*pair) for pair in zip(rays, rays[1:] + rays[:1], strict=True)]
        # Shortest ways may stray outside the core, so its rim must keep widening too.
        field.settle(_region(cones, patch.offsets, rim=(rounds + 4) // 5))
        failing = {ray for cone in cones for ray in _failing(cone, field)}
        if not failing:
            yield rays, _core(cones, field, meter), field.patterns
            failing = {u for u, _, _ in rays}
        rays = [(u, p, k + max(1, k // 2) * (u in failing)) for u, p, k in rays]
        rounds += 1


def _region(cones: list[Cone], offsets: list[Point], rim: int) -> array[int]:
    """The core and one period more, with a rim that is `rim` patches wide.

    Each cone gets its rim on all four sides, because a thin cone's far end is not covered by the
    rim of a wide cone beside it.
    """
    region = array("q")
    for cone in cones:
        a = rim * max([det(h, cone.w) for h in offsets], default=0)
        b = rim * max([det(cone.u, h) for h in offsets], default=0)
        region.extend((*cone.u, *cone.w))
        region.extend((-a, (cone.K + 2) * cone.area + a - 1, -b, (cone.L + 2) * cone.area + b - 1))
    return region


def _failing(cone: Cone, field: Field) -> Iterator[Point]:
    """The cone's rays along which the core's last patches do not yet repeat."""
    last_u = cone.patches(range(cone.K, cone.K + 1), range(cone.L + 1))
    last_w = cone.patches(range(cone.K + 1), range(cone.L, cone.L + 1))
    for ray, steps, last in ((cone.u, cone.p, last_u), (cone.w, cone.q, last_w)):
        for t, _, _ in last:
            state = field.state(t)
            if field.state((t[0] + ray[0], t[1] + ray[1])) != (
                state and (state[0], state[1] + steps)
            ):
                yield ray
                break


def _core(cones: list[Cone], field: Field, meter: Meter) -> dict[Point, State]:
    meter.hold("the core", BYTES_A_COPY // 2 * sum(c.area * (c.K + 1) * (c.L + 1) for c in cones))
    patches = [t for c in cones for t, _, _ in c.patches(range(c.K + 1), range(c.L + 1))]
    return {t: state for t in [ORIGIN, *patches] if (state := field.state(t))}
