"""Find symmetries from the embedding, and keep only those that are checked to map edges to edges.

A symmetry takes vertex a of cell t to vertex images[a] of cell t * matrix + offsets[a].
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from tilewalk.core.progress import Meter
from tilewalk.periodic.cell import Cell
from tilewalk.periodic.embedding import UNIT, Embedding, transformed
from tilewalk.periodic.vectors import Matrix, Vector, across, det, identity, times

_GRAIN, _SKEW = UNIT >> 18, UNIT // 7919  # The skew keeps simple fractions off a rounding's edge.
_MOST_TRIES = 64  # Failed ones, for each matrix.


def is_symmetry(
    cell: Cell, matrix: Matrix, images: Sequence[int], offsets: Sequence[Vector]
) -> bool:
    """The exact check, which is all that is trusted here."""
    if abs(det(matrix)) != 1 or sorted(images) != [*range(cell.size)]:
        return False
    new_shift = cache(lambda near, shift, far: across(near, times(shift, matrix), far))
    for image, near, steps in zip(images, offsets, cell.steps, strict=True):
        mapped = [(images[b], new_shift(near, h, offsets[b])) for b, h in steps]
        if sorted(mapped) != cell.steps[image]:
            return False
    return True


class Symmetries:
    """`orbits` names each vertex's orbit by its least member. `matrices` are a group.

    An edge's *mark* is its far end's degree and its rough vector. A symmetry keeps the marks.
    """

    def __init__(self, cell: Cell, embedding: Embedding, meter: Meter) -> None:
        self._cell, self._embedding, self._meter = cell, embedding, meter
        self.orbits = [*range(cell.size)]
        self.matrices = {identity(cell.rank)}
        self._marks = self._turned_marks(identity(cell.rank), slice(None))
        self._alike: dict[tuple[Vector, ...], list[int]] = {}  # Vertices, by their edges' marks.
        for a, (first, end) in enumerate(pairwise(cell.first)):
            self._alike.setdefault(tuple(sorted(self._marks[first:end])), []).append(a)
        self._origin = min(self._alike.values(), key=len)[0]

    def add_translations(self) -> None:
        """Find the translations, which show that a smaller cell would do."""
        tries, matrix = 0, identity(self._cell.rank)
        for image in self._possible_images(matrix):
            if self.orbits[image] != self.orbits[self._origin] and tries < _MOST_TRIES:
                tries += not self._add(matrix, self._marks, image)

    def add_rotations(self) -> None:
        generators = []
        for matrix in self._embedding.rotations():
            if matrix not in self.matrices and (images := self._possible_images(matrix)):
                marks = self._turned_marks(matrix, slice(None))
                if any(self._add(matrix, marks, image) for image in images[:_MOST_TRIES]):
                    generators.append(matrix)
                    self.matrices = generated(generators)

    def _turned_marks(self, matrix: Matrix, edges: slice) -> list[Vector]:
        degrees = [len(self._cell.steps[b]) for b in self._cell.ends[edges]]
        moves = transformed([column[edges] for column in self._embedding.moves], matrix)
        rough = ([(x + _SKEW) // _GRAIN for x in column] for column in moves)
        return [*zip(degrees, *rough, strict=True)]

    def _possible_images(self, matrix: Matrix) -> list[int]:
        """The vertices that the origin could go to under this matrix."""
        edges = slice(*self._cell.first[self._origin : self._origin + 2])
        return self._alike.get(tuple(sorted(self._turned_marks(matrix, edges))), [])

    def _add(self, matrix: Matrix, marks: list[Vector], image: int) -> bool:
        """Follow the edges out from the origin and its image together. Ties go to the first."""
        self._meter.report("finding symmetries", len(self.matrices))
        cell, first, ends = self._cell, self._cell.first, self._cell.ends
        turned = [times(h, matrix) for h in cell.shifts]
        images, offsets = [-1] * cell.size, [cell.shifts[0]] * cell.size
        images[self._origin], queue, taken = image, [self._origin], {image}
        for a in queue:
            for edge in range(first[a], first[a + 1]):
                if images[b := ends[edge]] < 0:
                    for theirs in range(first[images[a]], first[images[a] + 1]):
                        if self._marks[theirs] == marks[edge] and ends[theirs] not in taken:
                            break
                    else:
                        return False
                    shift = cell.shifts[cell.slots[theirs]]
                    images[b] = ends[theirs]
                    offsets[b] = across(turned[cell.slots[edge]], shift, offsets[a])
                    queue.append(b)
                    taken.add(images[b])
        if is_found := is_symmetry(cell, matrix, images, offsets):
            self._join(images)
        return is_found

    def _join(self, images: list[int]) -> None:
        """Put each vertex and its image in one orbit."""
        orbits = self.orbits

        def least(a: int) -> int:
            while orbits[a] != a:
                orbits[a] = orbits[orbits[a]]
                a = orbits[a]
            return a

        for pair in enumerate(images):
            low, high = sorted(map(least, pair))
            orbits[high] = low
        self.orbits = [*map(least, range(len(orbits)))]


def generated(generators: Sequence[Matrix]) -> set[Matrix]:
    """The finite group of all products of these matrices."""
    found, queue = {*generators}, [*generators]
    for matrix in queue:
        for other in generators:
            if (product := tuple([times(row, other) for row in matrix])) not in found:
                found.add(product)
                queue.append(product)
    return found
