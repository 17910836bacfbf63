"""Canonical labelling of a finite graph whose edges have integer labels.

This is colour refinement (one-dimensional Weisfeiler-Leman), with individualisation where that
stalls. See McKay and Piperno, "Practical graph isomorphism, II" (2014). Colours run from 0, with no
gaps.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter

Labelled = list[list[tuple[int, int]]]  # For each vertex, its edges' labels and far ends.
Code = tuple[tuple[int, int, int], ...]  # The relabelled graph, as its sorted edges.

_MOST_WORK, _MAX_DEPTH = 3_000_000, 300  # For one search. Work is counted in edges visited.


def ranked(values: Sequence[Any]) -> list[int]:
    """Each value's rank among the distinct ones.

    >>> ranked(["c", "a", "c"])
    [1, 0, 1]
    """
    rank = {value: n for n, value in enumerate(sorted({*values}))}
    return [rank[value] for value in values]


def refine(colours: list[int], graph: Labelled, meter: Meter) -> list[int]:
    """Split each colour by its vertices' edges and neighbours, until the colouring is equitable."""
    size, before = len(graph), -1
    while before < max(colours) < size - 1:
        meter.report("telling the vertices apart", before := max(colours), size)
        colours = ranked(
            [
                (colour, *sorted([label * size + colours[b] for label, b in own]))
                for colour, own in zip(colours, graph, strict=True)
            ]
        )
    return colours


def encode(numbers: Sequence[int], graph: Labelled) -> Code:
    each = zip(numbers, graph, strict=True)
    return tuple(sorted([(a, label, numbers[b]) for a, own in each for label, b in own]))


def matching(numbers: Sequence[int], others: Sequence[int]) -> list[int]:
    """For each vertex, the one that has its number in the other numbering."""
    vertex = {number: a for a, number in enumerate(others)}
    return [vertex[number] for number in numbers]


class Labelling:
    """The individualisation-refinement search tree, pruned by the automorphisms that it finds.

    `numbers` is the leaf with the least `code`. Two leaves with one code give an automorphism, and
    the `automorphisms` found generate the whole group.
    """

    def __init__(self, colours: list[int], graph: Labelled, meter: Meter) -> None:
        self._graph, self._meter = graph, meter
        self._work, self._size = 0, len(graph) + sum(map(len, graph))
        self._found: dict[Code, tuple[list[int], list[int]]] = {}  # The numbers, and the choices.
        self.automorphisms: list[list[int]] = []
        self._choose(colours, [])
        self.code = min(self._found)
        self.numbers = self._found[self.code][0]

    def _choose(self, colours: list[int], chosen: list[int]) -> int:
        """Search below the vertices `chosen` so far. Returns the depth to backtrack to."""
        self._work += self._size
        if chosen and self._work > _MOST_WORK or len(chosen) > _MAX_DEPTH:
            raise NoKey("too many of its vertices lie at one place and look alike")
        colours = refine(colours, self._graph, self._meter)
        if not (shared := [colour for colour, n in Counter(colours).items() if n > 1]):
            return self._finish(colours, chosen)
        first, tried = min(shared), list[int]()
        for a in [a for a, colour in enumerate(colours) if colour == first]:
            if not self._is_equivalent(a, tried, chosen):
                tried.append(a)
                split = ranked([(colour, b != a) for b, colour in enumerate(colours)])
                if (kept := self._choose(split, [*chosen, a])) < len(chosen):
                    return kept
        return len(chosen)

    def _finish(self, numbers: list[int], chosen: list[int]) -> int:
        others, earlier = self._found.setdefault(encode(numbers, self._graph), (numbers, chosen))
        if earlier is chosen:
            return len(chosen)
        self.automorphisms.append(matching(numbers, others))
        return next(n for n, a in enumerate(chosen) if a != earlier[n])

    def _is_equivalent(self, a: int, tried: list[int], chosen: list[int]) -> bool:
        """Whether the pointwise stabiliser of `chosen` maps a to a vertex that was tried."""
        stabiliser = [each for each in self.automorphisms if all(each[b] == b for b in chosen)]
        orbit, queue = {a}, [a]
        for b in queue:
            self._work += len(stabiliser)
            queue += (new := {each[b] for each in stabiliser} - orbit)
            orbit |= new
        return not orbit.isdisjoint(tried)
