"""Where a net's vertices lie: as its file says, or else by the barycentric placement."""

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.crystals.net_data import Geometry, NetData, Point
from tilewalk.periodic.cell import FlatGraph
from tilewalk.periodic.embedding import UNIT, Embedding
from tilewalk.periodic.graph import Component, PeriodicGraph

Array = NDArray[np.float64]

_MOST_LAID_OUT = 2000


def coordinates(net: NetData, component: Component[str]) -> tuple[Array, Array]:
    """The cell's sides, and each vertex's point relative to the first. A layer is laid flat."""
    if net.geometry:
        up = [1, -1] if net.dimension == 2 else [1, 1, 1]  # A page's y runs down.
        sides = np.array(net.geometry[0], float) * up
        points = np.array([net.geometry[1][name] for name in component.vertices], float) * up
    else:
        sides, points = _barycentric(component)
    if (component.dimension, component.rank) == (3, 2):
        axes = np.linalg.qr((np.array(component.basis) @ sides).T)[0]
        sides, points = sides @ axes, points @ axes
    return sides, points - points[0]


def _barycentric(component: Component[str]) -> tuple[Array, Array]:
    """The barycentric placement, in the cell whose edge vectors have an isotropic covariance."""
    count, size = component.size, component.dimension
    if count > _MOST_LAID_OUT:
        raise LimitError(f"a net is laid out only if it has at most {_MOST_LAID_OUT:,} vertices")
    embedding = Embedding(FlatGraph(component.graph), Meter())
    positions = np.array(embedding.positions, float).T / UNIT
    edges = np.array(embedding.vectors, float).T / UNIT
    sizes, axes = np.linalg.eigh(edges.T @ edges / max(1, len(edges)))
    sides = axes / np.sqrt(np.where(sizes > 1e-9, sizes, 1)) @ axes.T
    points = positions @ sides
    for n in range(count):  # Separate the vertices that fall together, as dead ends do.
        offsets = positions[:n] - positions[n]
        together = int((abs(offsets - offsets.round()) < 1e-6).all(axis=1).sum())
        way = np.cos(2.4 * together), np.sin(2.4 * together), np.sin(1.3 * together)
        points[n] += 0.5 * together**0.5 * np.array(way[:size])
    return sides, points


def laid_out(graph: PeriodicGraph[str]) -> Geometry:
    """Every component, in the first one's cell.

    The components are spread along the cell's diagonal, so that equal ones do not coincide.
    """
    every = sorted(graph.components(), key=lambda each: (-each.rank, -each.size))
    placements = [*map(_barycentric, every)]
    sides = placements[0][0]
    points: dict[str, Point] = {}
    for n, (component, (own_sides, own)) in enumerate(zip(every, placements, strict=True)):
        positions = own @ np.linalg.inv(own_sides) + n / (len(every) + 0.3)
        points |= dict(
            zip(component.vertices, map(tuple, (positions @ sides).tolist()), strict=True)
        )
    return [*map(tuple, sides.tolist())], points
