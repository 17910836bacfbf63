"""Guess automorphisms from the embedding, and keep those that are checked to map edges to edges.

An automorphism takes vertex a of cell t to vertex images[a] of cell t * matrix + offsets[a]. One
that is missed costs only time.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from tilewalk.core.progress import Meter
from tilewalk.core.vectors import Matrix, Vector, across, det, identity, times
from tilewalk.periodic.cell import CellGraph
from tilewalk.periodic.embedding import UNIT, Embedding, transformed
from tilewalk.periodic.graph import merged_orbits

_GRAIN, _SKEW = UNIT >> 18, UNIT // 7919  # The skew keeps simple fractions off a rounding's edge.
_MOST_TRIES = 64  # Failed ones, for each matrix.


def is_automorphism(
    cell: CellGraph, matrix: Matrix, images: Sequence[int], offsets: Sequence[Vector]
) -> bool:
    """The exact check, which is all that is trusted here."""
    if abs(det(matrix)) != 1 or sorted(images) != [*range(cell.size)]:
        return False
    new_shift = cache(lambda near, shift, far: across(near, times(shift, matrix), far))
    for image, near, ends in zip(images, offsets, cell.graph.values(), strict=True):
        mapped = [(images[b], new_shift(near, h, offsets[b])) for b, h in ends]
        if sorted(mapped) != cell.graph[image]:
            return False
    return True


class Automorphisms:
    """`orbits` names each vertex's orbit by its least member. `matrices` are the point group.

    An edge's *signature* is its far end's degree and its rounded vector. An automorphism keeps
    those.
    """

    def __init__(self, cell: CellGraph, embedding: Embedding, meter: Meter) -> None:
        self._cell, self._embedding, self._meter = cell, embedding, meter
        self.orbits = [*range(cell.size)]
        self.matrices = {identity(cell.rank)}
        self._own = self._rotated_signatures(identity(cell.rank), slice(None))
        self._candidates: dict[tuple[Vector, ...], list[int]] = {}  # By their edges' signatures.
        for a, (first, end) in enumerate(pairwise(cell.first)):
            self._candidates.setdefault(tuple(sorted(self._own[first:end])), []).append(a)
        self._origin = min(self._candidates.values(), key=len)[0]

    def add_translations(self) -> None:
        """Find the translations, which show that a smaller cell would do."""
        tries, matrix = 0, identity(self._cell.rank)
        for image in self._possible_images(matrix):
            if self.orbits[image] != self.orbits[self._origin] and tries < _MOST_TRIES:
                tries += not self._add(matrix, self._own, image)

    def add_rotations(self) -> None:
        generators = []
        for matrix in self._embedding.rotations():
            if matrix not in self.matrices and (images := self._possible_images(matrix)):
                signatures = self._rotated_signatures(matrix, slice(None))
                if any(self._add(matrix, signatures, image) for image in images[:_MOST_TRIES]):
                    generators.append(matrix)
                    self.matrices = generated(generators)

    def _rotated_signatures(self, matrix: Matrix, edges: slice) -> list[Vector]:
        degrees = [len(self._cell.graph[b]) for b in self._cell.ends[edges]]
        vectors = transformed([column[edges] for column in self._embedding.vectors], matrix)
        rough = ([(x + _SKEW) // _GRAIN for x in column] for column in vectors)
        return [*zip(degrees, *rough, strict=True)]

    def _possible_images(self, matrix: Matrix) -> list[int]:
        """The vertices that the origin could go to under this matrix."""
        edges = slice(*self._cell.first[self._origin : self._origin + 2])
        return self._candidates.get(tuple(sorted(self._rotated_signatures(matrix, edges))), [])

    def _add(self, matrix: Matrix, signatures: list[Vector], image: int) -> bool:
        """Extend origin -> image to all vertices, breadth first. Of equal edges, take the first."""
        self._meter.report("finding symmetries", len(self.matrices))
        cell, first, ends = self._cell, self._cell.first, self._cell.ends
        rotated = [times(h, matrix) for h in cell.shifts]
        images, offsets = [-1] * cell.size, [cell.shifts[0]] * cell.size
        images[self._origin], queue, taken = image, [self._origin], {image}
        for a in queue:
            for edge in range(first[a], first[a + 1]):
                if images[b := ends[edge]] < 0:
                    for theirs in range(first[images[a]], first[images[a] + 1]):
                        if self._own[theirs] == signatures[edge] and ends[theirs] not in taken:
                            break
                    else:
                        return False
                    shift = cell.shifts[cell.slots[theirs]]
                    images[b] = ends[theirs]
                    offsets[b] = across(rotated[cell.slots[edge]], shift, offsets[a])
                    queue.append(b)
                    taken.add(images[b])
        if not is_automorphism(cell, matrix, images, offsets):
            return False
        self.orbits = merged_orbits(self.orbits, enumerate(images))
        return True


def generated(generators: Sequence[Matrix]) -> set[Matrix]:
    """The finite group of all products of these matrices."""
    found, queue = {*generators}, [*generators]
    for matrix in queue:
        for other in generators:
            if (product := tuple([times(row, other) for row in matrix])) not in found:
                found.add(product)
                queue.append(product)
    return found
