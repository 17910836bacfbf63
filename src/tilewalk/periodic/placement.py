"""The barycentric placement (Tutte, 1963), in floats: each vertex at its neighbours' mean."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import FlatGraph


def barycentric(edges: FlatGraph, shifts: Sequence[int], meter: Meter) -> array[float]:
    """One coordinate of each vertex. `shifts` has the same coordinate of each of the shifts."""
    size, first, slots = edges.size, edges.first, edges.slots
    values = array("d", shifts)
    right_side = array("d", [0.0]) * size
    for a in range(size):
        for edge in range(first[a], first[a + 1]):
            right_side[a] += values[slots[edge]]
    return solve_laplacian(edges, right_side, meter)


def solve_laplacian(edges: FlatGraph, right_side: Sequence[float], meter: Meter) -> array[float]:
    """Solve Lx = b by conjugate gradients, where L is the graph's Laplacian and b sums to 0."""
    size, first, ends = edges.size, edges.first, edges.ends
    result = array("d", [0.0]) * size
    solution = result
    residual = array("d", right_side)
    direction = array("d", right_side)
    applied = array("d", result)
    error = 0.0
    for a in range(size):
        error += residual[a] * residual[a]
    for iteration in range(4 * size + 20):
        if error < 1e-22:
            break
        if iteration % 64 == 63:
            meter.report("placing the vertices", iteration)
        curvature = 0.0
        for a in range(size):
            total = 0.0
            for edge in range(first[a], first[a + 1]):
                total += direction[a] - direction[ends[edge]]
            applied[a] = total
            curvature += direction[a] * total
        if curvature <= 0:
            break
        last, error = error, 0.0
        for a in range(size):
            solution[a] += last / curvature * direction[a]
            residual[a] -= last / curvature * applied[a]
            error += residual[a] * residual[a]
        for a in range(size):
            direction[a] = residual[a] + error / last * direction[a]
    return result
