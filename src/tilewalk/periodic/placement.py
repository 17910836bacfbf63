"""Place each vertex at the mean of its neighbours. This only guides guesses, so floats will do."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Edges


def balanced(edges: Edges, shifts: Sequence[int], meter: Meter) -> array[float]:
    """One coordinate of each vertex. `shifts` has the same coordinate of each of the shifts."""
    size, first, slots = edges.size, edges.first, edges.slots
    values = array("d", shifts)
    pulls = array("d", [0.0]) * size
    for a in range(size):
        for edge in range(first[a], first[a + 1]):
            pulls[a] += values[slots[edge]]
    return displacements(edges, pulls, meter)


def displacements(edges: Edges, pulls: Sequence[float], meter: Meter) -> array[float]:
    """How far the vertices move if each is pulled so hard, and the edges are springs.

    The pulls must add up to 0. The method is conjugate gradients on the graph's Laplacian.
    """
    size, first, ends = edges.size, edges.first, edges.ends
    result = array("d", [0.0]) * size
    places = result
    left = array("d", pulls)
    way = array("d", pulls)
    bent = array("d", result)
    error = 0.0
    for a in range(size):
        error += left[a] * left[a]
    for turn in range(4 * size + 20):
        if error < 1e-22:
            break
        if turn % 64 == 63:
            meter.report("placing the vertices", turn)
        along = 0.0
        for a in range(size):
            total = 0.0
            for edge in range(first[a], first[a + 1]):
                total += way[a] - way[ends[edge]]
            bent[a] = total
            along += way[a] * total
        if along <= 0:
            break
        last, error = error, 0.0
        for a in range(size):
            places[a] += last / along * way[a]
            left[a] -= last / along * bent[a]
            error += left[a] * left[a]
        for a in range(size):
            way[a] = left[a] + error / last * way[a]
    return result
