"""Find the rays: the corners of the shape that the reachable region takes from far away.

A cycle of the torus that moves u copies in p steps has velocity u/p, and the shape is the convex
hull of all velocities. Start from a hull that is too small. For each edge, look for a cycle that
lies beyond it: one found enlarges the hull, and none found settles the edge.
"""

from array import array
from functools import cmp_to_key
from math import gcd

from tilewalk.core.progress import Meter
from tilewalk.puzzles.garden.engine.guess.cycles import Cycles
from tilewalk.puzzles.garden.engine.guess.distances import GateDistances
from tilewalk.puzzles.garden.engine.patches.protocol import Patch
from tilewalk.puzzles.garden.engine.proof.cones import det
from tilewalk.puzzles.maps.grids import Point

Velocity = tuple[Point, int]  # Copies, and the steps that they take.


def find_rays(rows: GateDistances, meter: Meter) -> list[Velocity]:
    """The hull's corners, anticlockwise. Below rank 2, some are fillers that lead nowhere."""
    patch = rows.patch
    if patch.rank == 2:  # Most gates will need their row, and the proof floods more often still.
        began = meter.clock()
        patch.flood(array("i", [-1]) * patch.gates, True)
        meter.expect("finding the law", (meter.clock() - began) * patch.gates / 4)
    cycles, slow = Cycles(rows, meter), 4 * patch.size
    hull = _hull([(direction, slow) for direction in _basis(patch.offsets)])
    settled = set()
    while True:
        half = hull[: len(hull) // 2 + 1]  # The other half mirrors it.
        edge = next((e for e in zip(half, half[1:], strict=False) if e not in settled), None)
        if edge is None:
            return hull
        (u, p), (w, q) = edge
        gains = [p * det(h, w) + q * det(u, h) for h in patch.offsets]
        if found := cycles.find_negative_cycles(det(u, w), gains):
            hull = _hull(hull + [_reduced(*cycle) for cycle in found])
        else:
            settled.add(edge)


def real_rays(patch: Patch, hull: list[Velocity]) -> list[Velocity]:
    """The hull's corners, without the fillers."""
    if patch.rank == 2:
        return hull
    return [(u, p) for u, p in hull if patch.offsets and not det(u, patch.offsets[0])]


def _basis(offsets: list[Point]) -> tuple[Point, Point]:
    """Two independent directions. They are those of real cycles, if the patch has such cycles."""
    u = offsets[0] if offsets else (1, 0)
    axes = [(1, 0), (0, 1)]
    axes.sort(key=lambda axis: abs(det(u, axis)))
    return u, next(w for w in [*offsets, *axes] if det(u, w))


def _reduced(down: int, across: int, steps: int) -> Velocity:
    common = gcd(down, across, steps)
    return (down // common, across // common), steps // common


def _hull(velocities: list[Velocity]) -> list[Velocity]:
    """The strict corners of the hull of these velocities and their opposites, from (1, 0) on."""
    points = {((sign * u[0], sign * u[1]), p) for u, p in velocities for sign in (1, -1)}
    ordered = sorted(points, key=cmp_to_key(_left_to_right))
    corners = _chain(ordered) + _chain(ordered[::-1])
    upper = [(u[1], u[0]) > (0, 0) for u, _ in corners]
    first = next(i for i in range(len(corners)) if upper[i] and not upper[i - 1])
    return corners[first:] + corners[:first]


def _left_to_right(one: Velocity, other: Velocity) -> int:
    (u, p), (w, q) = one, other
    return u[0] * q - w[0] * p or u[1] * q - w[1] * p


def _chain(points: list[Velocity]) -> list[Velocity]:
    """Half of Andrew's monotone chain, without its last point."""
    chain: list[Velocity] = []
    for point in points:
        while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
            chain.pop()
        chain.append(point)
    return chain[:-1]


def _turn(one: Velocity, two: Velocity, three: Velocity) -> int:
    (u, p), (v, q), (w, r) = one, two, three
    return r * det(u, v) + p * det(v, w) + q * det(w, u)
