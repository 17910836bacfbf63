"""Number the vertices of a finite graph in a way that does not depend on how they were given.

Each edge has a whole number as its label. Colours are ranks: they run from 0, with no gaps.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from tilewalk.core.errors import NoKey
from tilewalk.core.progress import Meter

Labelled = list[list[tuple[int, int]]]  # For each vertex, its edges' labels and far ends.
Code = tuple[tuple[int, int, int], ...]  # All the edges, between the vertices' new numbers.

_MOST_WORK, _DEEPEST = 3_000_000, 300  # Of one search: the edges looked at, and nested choices.


def ranked(values: Sequence[Any]) -> list[int]:
    """Each value's rank among the distinct ones.

    >>> ranked(["c", "a", "c"])
    [1, 0, 1]
    """
    rank = {value: n for n, value in enumerate(sorted({*values}))}
    return [rank[value] for value in values]


def refined(colours: list[int], graph: Labelled, meter: Meter) -> list[int]:
    """Split each colour by the labels and colours round its vertices, until none splits."""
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


def code_of(numbers: Sequence[int], graph: Labelled) -> Code:
    each = zip(numbers, graph, strict=True)
    return tuple(sorted([(a, label, numbers[b]) for a, own in each for label, b in own]))


def matching(numbers: Sequence[int], others: Sequence[int]) -> list[int]:
    """For each vertex, the one that has its number in the other numbering."""
    vertex = {number: a for a, number in enumerate(others)}
    return [vertex[number] for number in numbers]


def orbits_of(size: int, pairs: Iterable[tuple[int, int]]) -> list[int]:
    """For each vertex, the least one that these pairs connect it to."""
    parents = [*range(size)]

    def least(a: int) -> int:
        while parents[a] != a:
            parents[a] = parents[parents[a]]
            a = parents[a]
        return a

    for a, b in pairs:
        low, high = sorted([least(a), least(b)])
        parents[high] = low
    return [*map(least, range(size))]


class Search:
    """Where colours cannot be split, put each of their vertices first in turn.

    `numbers` are those that give the least `code`. Two ways to one code are a symmetry, which makes
    other choices needless. `symmetries` generate them all.
    """

    def __init__(self, colours: list[int], graph: Labelled, meter: Meter) -> None:
        self._graph, self._meter = graph, meter
        self._work, self._size = 0, len(graph) + sum(map(len, graph))
        self._found: dict[Code, tuple[list[int], list[int]]] = {}  # The numbers, and the choices.
        self.symmetries: list[list[int]] = []
        self._choose(colours, [])
        self.code = min(self._found)
        self.numbers = self._found[self.code][0]

    def _choose(self, colours: list[int], chosen: list[int]) -> int:
        """Returns how many of the choices so far are still worth going on with."""
        self._work += self._size
        if chosen and self._work > _MOST_WORK or len(chosen) > _DEEPEST:
            raise NoKey("too many of its vertices lie at one place and look alike")
        colours = refined(colours, self._graph, self._meter)
        if not (shared := [colour for colour, n in Counter(colours).items() if n > 1]):
            return self._finish(colours, chosen)
        first, tried = min(shared), list[int]()
        for a in [a for a, colour in enumerate(colours) if colour == first]:
            if not self._is_like(a, tried, chosen):
                tried.append(a)
                split = ranked([(colour, b != a) for b, colour in enumerate(colours)])
                if (kept := self._choose(split, [*chosen, a])) < len(chosen):
                    return kept
        return len(chosen)

    def _finish(self, numbers: list[int], chosen: list[int]) -> int:
        others, earlier = self._found.setdefault(code_of(numbers, self._graph), (numbers, chosen))
        if earlier is chosen:
            return len(chosen)
        self.symmetries.append(matching(numbers, others))
        return next(n for n, a in enumerate(chosen) if a != earlier[n])

    def _is_like(self, a: int, tried: list[int], chosen: list[int]) -> bool:
        """Whether the symmetries that keep the choices so far take a to a vertex that was tried."""
        keeping = [each for each in self.symmetries if all(each[b] == b for b in chosen)]
        orbit, queue = {a}, [a]
        for b in queue:
            self._work += len(keeping)
            queue += (new := {each[b] for each in keeping} - orbit)
            orbit |= new
        return not orbit.isdisjoint(tried)
