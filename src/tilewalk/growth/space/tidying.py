"""Choose a cell that is primitive and round, so that edges have few and small shifts.

Every choice here is a guess, which `Cell` then checks.
"""

from __future__ import annotations

from tilewalk.growth.space.cell import Cell, Rejected, Steps, Tidying, plain_cell
from tilewalk.growth.space.embedding import UNIT, Embedding
from tilewalk.growth.space.symmetry import Symmetries
from tilewalk.growth.space.vectors import (
    Coordinates,
    Matrix,
    Vector,
    combined,
    identity,
    lattice_basis,
    times,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilewalk.core.progress import Meter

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
    kept, places = sorted({*orbits}), embedding.places
    scale = plain.size // len(kept)
    apart = [
        tuple([(scale * x + UNIT // 2) // UNIT for x in combined(1, place, -1, places[orbit])])
        for place, orbit in zip(places, orbits, strict=True)
    ]
    whole = [combined(scale, axis, 0, axis) for axis in identity(plain.rank)]
    basis = embedding.reduced(lattice_basis({*whole, *apart}))
    homes = dict(zip(kept, _homes(embedding, kept, basis, scale), strict=True))
    number, old = {orbit: n for n, orbit in enumerate(kept)}, plain.tidying
    offsets = [
        combined(
            scale, offset, 1, times(combined(1, gap, 1, times(homes[orbit], basis)), old.basis)
        )
        for offset, gap, orbit in zip(old.offsets, apart, orbits, strict=True)
    ]
    images = [number[orbit] for orbit in orbits]
    return Tidying(scale, tuple(times(row, old.basis) for row in basis), images, offsets)


def _homes(embedding: Embedding, kept: list[int], basis: Matrix, scale: int) -> list[Vector]:
    """The new cell that each vertex lies in. Each axis is cut where the fewest edges cross."""
    coordinates = Coordinates(basis)

    def in_cuts(u: Vector) -> Vector:
        return tuple([_CUTS * scale * x // coordinates.scale for x in coordinates.scaled(u)])

    places = [in_cuts(embedding.places[a]) for a in kept]
    edges = [
        (place, in_cuts(move))
        for a, place in zip(kept, places, strict=True)
        for move in embedding.moves[a]
    ]
    cuts, skew = [], UNIT // 101
    for k in range(len(basis)):
        crossing = [0] * _CUTS
        for place, move in edges:
            first, last = (place[k] + skew) // UNIT, (place[k] + move[k] + skew) // UNIT
            for cut in range(first, last)[:_CUTS]:
                crossing[(cut + 1) % _CUTS] += 1
        cuts.append(crossing.index(min(crossing)))
    return [
        tuple([((x + skew) // UNIT - cut) // _CUTS for x, cut in zip(place, cuts, strict=True)])
        for place in places
    ]
