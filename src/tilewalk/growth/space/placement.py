"""Place each vertex at the mean of its neighbours. This only guides guesses, so floats will do."""

from __future__ import annotations

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tilewalk.core.progress import Meter


def balanced(
    first: array[int], ends: array[int], pulls: array[float], meter: Meter
) -> array[float]:
    """One coordinate of each vertex, by conjugate gradients on the graph's Laplacian.

    `first` and `ends` are a cell's edges. `pulls` sums this coordinate of each vertex's shifts.
    """
    size = len(pulls)
    result = array("d", [0.0]) * size
    places = result
    left = array("d", pulls)
    way = array("d", pulls)
    bent = array("d", pulls)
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
