"""Where a net's vertices are drawn: at its own coordinates, or else where they balance."""

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.nets.net import Net
from tilewalk.periodic.cell import Edges
from tilewalk.periodic.embedding import UNIT, Embedding
from tilewalk.periodic.graph import Part

Array = NDArray[np.float64]

_MOST_LAID_OUT = 2000


def coordinates(net: Net, part: Part) -> tuple[Array, Array]:
    """The cell's sides, and the part's vertices as seen from its first. A layer is laid flat."""
    if net.geometry:
        up = [1, -1] if net.dimension == 2 else [1, 1, 1]  # A page's y runs down.
        sides = np.array(net.geometry[0], float) * up
        places = np.array([net.geometry[1][name] for name in part.names], float) * up
    else:
        sides, places = _balanced(part)
    if (part.dimension, part.rank) == (3, 2):
        axes = np.linalg.qr((np.array(part.basis) @ sides).T)[0]
        sides, places = sides @ axes, places @ axes
    return sides, places - places[0]


def _balanced(part: Part) -> tuple[Array, Array]:
    """Each vertex at the mean of its neighbours, in the cell that favours no direction."""
    count, size = part.size, part.dimension
    if count > _MOST_LAID_OUT:
        raise LimitError(f"a net is laid out only if it has at most {_MOST_LAID_OUT:,} vertices")
    embedding = Embedding(Edges(part.steps, size), Meter())
    places, edges = (np.array(each, float).T / UNIT for each in (embedding.places, embedding.moves))
    sizes, axes = np.linalg.eigh(edges.T @ edges / max(1, len(edges)))
    sides = axes / np.sqrt(np.where(sizes > 1e-9, sizes, 1)) @ axes.T
    points = places @ sides
    for n in range(count):  # Separate the vertices that fall together, as dead ends do.
        offsets = places[:n] - places[n]
        together = int((abs(offsets - offsets.round()) < 1e-6).all(axis=1).sum())
        way = np.cos(2.4 * together), np.sin(2.4 * together), np.sin(1.3 * together)
        points[n] += 0.5 * together**0.5 * np.array(way[:size])
    return sides, points
