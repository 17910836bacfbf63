"""Choose a cell that is primitive and round, so that edges have few and small shifts.

Every choice here is a guess, which `Cell` then checks.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from tilewalk.core.errors import Rejected
from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Cell, Steps, Tidying, plain_cell
from tilewalk.periodic.embedding import UNIT, Embedding, transformed
from tilewalk.periodic.growth.automorphisms import Symmetries
from tilewalk.periodic.vectors import (
    Coordinates,
    Matrix,
    Vector,
    combined,
    identity,
    lattice_basis,
    scaled,
    times,
)

_CUTS = 24  # The places along each axis at which cutting the cell is tried.


def tidied(given: Steps, basis: Matrix, homes: Sequence[Vector], meter: Meter) -> Cell:
    """The arguments are those of `plain_cell`."""
    plain = plain_cell(given, basis, homes)
    if not basis:
        return plain
    meter.report("choosing a cell", 0)
    embedding = Embedding(plain, meter)
    meter.report("choosing a cell", 1)
    translations = Symmetries(plain, embedding, meter)
    translations.add_translations()
    meter.report("choosing a cell", 2)
    try:
        return Cell(given, _tidying(plain, embedding, translations.orbits))
    except Rejected:  # Two vertices at one place can be swapped, which looks like a translation.
        return Cell(given, _tidying(plain, embedding, range(plain.size)))


def _tidying(plain: Cell, embedding: Embedding, orbits: Sequence[int]) -> Tidying:
    """The vertices of each orbit become one. The new lattice is `scale` times finer at most."""
    number = {orbit: n for n, orbit in enumerate(sorted({*orbits}))}
    scale, old = plain.size // len(number), plain.tidying
    columns = (
        [(scale * (x - axis[orbit]) + UNIT // 2) // UNIT for x, orbit in zip(axis, orbits)]  # noqa: B905
        for axis in embedding.places
    )
    gaps = [*zip(*columns, strict=True)]  # From the first vertex of each orbit, times the scale.
    whole = [scaled(scale, axis) for axis in identity(plain.rank)]
    basis = embedding.reduced(lattice_basis({*whole, *gaps}))

    @cache
    def offset(before: Vector, gap: Vector, home: Vector) -> Vector:
        return combined(scale, before, 1, times(combined(1, gap, 1, times(home, basis)), old.basis))

    homes = _homes(plain, embedding, basis, scale)
    offsets = [*map(offset, old.offsets, gaps, [homes[orbit] for orbit in orbits])]
    images = [number[orbit] for orbit in orbits]
    return Tidying(scale, tuple(times(row, old.basis) for row in basis), images, offsets)


def _homes(plain: Cell, embedding: Embedding, basis: Matrix, scale: int) -> list[Vector]:
    """The new cell that each vertex lies in. Each axis is cut where the fewest edges cross."""
    coordinates = Coordinates(basis)
    matrix = [coordinates.scaled(scaled(_CUTS * scale, axis)) for axis in identity(plain.rank)]
    width, homes = coordinates.scale * UNIT, []  # The distance between two cuts.
    for places, moves in zip(
        transformed(embedding.places, matrix), transformed(embedding.moves, matrix), strict=True
    ):
        places = [x + width // 101 for x in places]  # This keeps simple fractions off the cuts.
        each = zip(map(places.__getitem__, plain.tails), moves, strict=True)
        spans = Counter([(x // width, (x + move) // width) for x, move in each if move > 0])
        crossing = [0] * _CUTS
        for (first, last), count in spans.items():
            for cut in range(first, last)[:_CUTS]:
                crossing[(cut + 1) % _CUTS] += count
        cut = crossing.index(min(crossing))
        homes.append([(x // width - cut) // _CUTS for x in places])
    return [*zip(*homes, strict=True)]
