"""Find symmetries from the embedding, and keep only those that are checked to map edges to edges.

A symmetry takes vertex a of cell t to vertex images[a] of cell t * matrix + offsets[a].
"""

from __future__ import annotations

from tilewalk.growth.space.embedding import UNIT
from tilewalk.growth.space.vectors import Matrix, Vector, across, det, identity, times

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tilewalk.core.progress import Meter
    from tilewalk.growth.space.cell import Cell
    from tilewalk.growth.space.embedding import Embedding

_GRAIN, _SKEW = UNIT >> 18, UNIT // 7919  # The skew keeps simple fractions off a rounding's edge.
_MOST_TRIES = 64  # Failed ones, for each matrix.


def is_symmetry(
    cell: Cell, matrix: Matrix, images: Sequence[int], offsets: Sequence[Vector]
) -> bool:
    """The exact check, which is all that is trusted here."""
    if abs(det(matrix)) != 1 or sorted(images) != [*range(cell.size)]:
        return False
    turned = {h: times(h, matrix) for h in cell.shifts}
    for a, steps in enumerate(cell.steps):
        mapped = [(images[b], across(offsets[a], turned[h], offsets[b])) for b, h in steps]
        if sorted(mapped) != cell.steps[images[a]]:
            return False
    return True


class Symmetries:
    """`orbits` names each vertex's orbit by its least member. `matrices` are a group."""

    def __init__(self, cell: Cell, embedding: Embedding, meter: Meter) -> None:
        self._cell, self._embedding, self._meter = cell, embedding, meter
        self.orbits = [*range(cell.size)]
        self.matrices = {identity(cell.rank)}
        self._generators: list[Matrix] = []
        self._stars = [self._star(a, None) for a in range(cell.size)]
        self._alike: dict[object, list[int]] = {}
        for a, star in enumerate(self._stars):
            self._alike.setdefault(tuple(sorted(star)), []).append(a)
        self._origin = min(self._alike.values(), key=len)[0]

    def add_translations(self) -> None:
        """These show that a smaller cell would do."""
        tries = 0
        for image in self._alike[tuple(sorted(self._stars[self._origin]))]:
            if self.orbits[image] != self.orbits[self._origin] and tries < _MOST_TRIES:
                tries += not self._add(identity(self._cell.rank), image)

    def add_rotations(self) -> None:
        for matrix in self._embedding.rotations():
            if matrix not in self.matrices:
                images = self._alike.get(tuple(sorted(self._star(self._origin, matrix))), [])
                if any(self._add(matrix, image) for image in images[:_MOST_TRIES]):
                    self._generators.append(matrix)
                    self.matrices = generated(self._generators)

    def _star(self, a: int, matrix: Matrix | None) -> list[Vector]:
        """What tells a vertex's edges apart: each one's far end's degree, and its rough vector."""
        steps, moves = self._cell.steps, self._embedding.moves[a]
        return [
            (
                len(steps[b]),
                *[(x + _SKEW) // _GRAIN for x in (times(move, matrix) if matrix else move)],
            )
            for (b, _), move in zip(steps[a], moves, strict=True)
        ]

    def _add(self, matrix: Matrix, image: int) -> bool:
        """Follow the edges out from the origin and its image together. Ties go to the first."""
        self._meter.report("finding symmetries", len(self.matrices))
        steps, turned = self._cell.steps, {h: times(h, matrix) for h in self._cell.shifts}
        images, offsets = {self._origin: image}, {self._origin: self._cell.shifts[0]}
        queue, taken = [self._origin], {image}
        for a in queue:
            theirs = [*zip(self._stars[images[a]], steps[images[a]], strict=True)]
            for key, (b, h) in zip(self._star(a, matrix), steps[a], strict=True):
                if b not in images:
                    free = [step for own, step in theirs if own == key and step[0] not in taken]
                    if not free:
                        return False
                    images[b], shift = free[0]
                    offsets[b] = across(turned[h], shift, offsets[a])
                    queue.append(b)
                    taken.add(images[b])
        every = range(self._cell.size)
        if not is_symmetry(
            self._cell, matrix, [images[a] for a in every], [offsets[a] for a in every]
        ):
            return False
        self._join(images)
        return True

    def _join(self, images: dict[int, int]) -> None:
        orbits = self.orbits

        def least(a: int) -> int:
            while orbits[a] != a:
                orbits[a] = orbits[orbits[a]]
                a = orbits[a]
            return a

        for pair in images.items():
            low, high = sorted(map(least, pair))
            orbits[high] = low
        self.orbits = [*map(least, range(len(orbits)))]


def generated(generators: Sequence[Matrix]) -> set[Matrix]:
    """The finite group of all products of these."""
    found, queue = {*generators}, [*generators]
    for matrix in queue:
        for other in generators:
            if (product := tuple([times(row, other) for row in matrix])) not in found:
                found.add(product)
                queue.append(product)
    return found
