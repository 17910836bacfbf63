"""Choose a primitive cell with a reduced basis, so that edges have few and small shifts.

Every choice here is a guess, which `CellGraph` then checks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.core.vectors import (
    Coordinates,
    Matrix,
    Vector,
    combined,
    identity,
    lattice_basis,
    reduced_basis,
    scaled,
    times,
)
from tilewalk.periodic.cell import CellChange, CellGraph, in_own_lattice
from tilewalk.periodic.embedding import UNIT, Embedding, transformed
from tilewalk.periodic.graph import Component
from tilewalk.periodic.growth.automorphisms import Automorphisms

_CUTS = 24  # How many positions of the cell's boundary are tried along each axis.


def chosen_cell(component: Component[Any], meter: Meter) -> CellGraph:
    plain, given = in_own_lattice(component), component.graph
    if not component.rank:
        return plain
    meter.report("choosing a cell", 0)
    embedding = Embedding(plain, meter)
    meter.report("choosing a cell", 1)
    translations = Automorphisms(plain, embedding, meter)
    translations.add_translations()
    meter.report("choosing a cell", 2)
    try:
        return CellGraph(given, _cell_change(plain, embedding, translations.orbits))
    except Rejected:  # Swapping two vertices that collide looks like a translation.
        return CellGraph(given, _cell_change(plain, embedding, range(plain.size)))


def _cell_change(plain: CellGraph, embedding: Embedding, orbits: Sequence[int]) -> CellChange:
    """Make each orbit of translations one vertex. `scale` is the index of the old lattice."""
    number = {orbit: n for n, orbit in enumerate(sorted({*orbits}))}
    scale, old = plain.size // len(number), plain.change
    columns = (
        [(scale * (x - axis[orbit]) + UNIT // 2) // UNIT for x, orbit in zip(axis, orbits)]  # noqa: B905
        for axis in embedding.positions
    )
    gaps = [*zip(*columns, strict=True)]  # From the first vertex of each orbit, times the scale.
    whole = [scaled(scale, axis) for axis in identity(plain.rank)]
    basis = reduced_basis(lattice_basis({*whole, *gaps}), embedding.product, tolerance=0.001)

    @cache
    def offset(before: Vector, gap: Vector, cell: Vector) -> Vector:
        return combined(scale, before, 1, times(combined(1, gap, 1, times(cell, basis)), old.basis))

    cells = _new_cells(plain, embedding, basis, scale)
    offsets = [*map(offset, old.offsets, gaps, [cells[orbit] for orbit in orbits])]
    images = [number[orbit] for orbit in orbits]
    return CellChange(scale, tuple(times(row, old.basis) for row in basis), images, offsets)


def _new_cells(plain: CellGraph, embedding: Embedding, basis: Matrix, scale: int) -> list[Vector]:
    """The new cell that each vertex lies in. Each axis is cut where the fewest edges cross."""
    coordinates = Coordinates(basis)
    matrix = [coordinates.scaled(scaled(_CUTS * scale, axis)) for axis in identity(plain.rank)]
    width, cells = coordinates.scale * UNIT, []  # The distance between two cuts.
    rebased = (transformed(each, matrix) for each in (embedding.positions, embedding.vectors))
    for positions, vectors in zip(*rebased, strict=True):
        positions = [x + width // 101 for x in positions]  # To keep simple fractions off the cuts.
        each = zip(map(positions.__getitem__, plain.tails), vectors, strict=True)
        spans = Counter([(x // width, (x + vector) // width) for x, vector in each if vector > 0])
        crossing = [0] * _CUTS
        for (first, last), count in spans.items():
            for cut in range(first, last)[:_CUTS]:
                crossing[(cut + 1) % _CUTS] += count
        cut = crossing.index(min(crossing))
        cells.append([(x // width - cut) // _CUTS for x in positions])
    return [*zip(*cells, strict=True)]
