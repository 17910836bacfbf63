"""Find the counted tiles and the loop among the collections that a watched solver held."""

from collections.abc import Iterator, Sequence, Set
from itertools import product

from tilewalk.debug.problem import Tiles
from tilewalk.debug.trace import Collection, Place, Point

FEWEST = 5  # Fewer tiles could have the answer's number by chance, as an empty set does.
_FREE = 0.75  # The share of the counted tiles that must be of a kind that can count at all.
_OF_THE_LOOP = 0.9
# A solver may work on a map with a border, or at a larger scale: (scale, where tile 0 is).
_FRAMES = [(1, 0), (1, 1), *product([2], range(3)), *product([3], range(5))]


def _readings(points: Sequence[Point]) -> Iterator[frozenset[Point]]:
    """Points that lie between the tiles of a scaled map are left out."""
    for (scale, first), way in product(_FRAMES, (1, -1)):
        shifted = ((a - first, b - first)[::way] for a, b in points)
        yield frozenset((a // scale, b // scale) for a, b in shifted if a % scale == b % scale == 0)


def counted_tiles(
    collections: Sequence[Collection], truth: Tiles, answer: int
) -> tuple[Place, frozenset[Point]] | None:
    """The collection that has as many tiles as the answer, nearly all of which can count."""
    _, right = truth.counted()
    found = [
        (each.place, tiles)
        for each in collections
        if FEWEST <= answer == len({*each.points})
        for tiles in _readings(each.points)
        if len(tiles) == answer and sum(map(truth.can_count, tiles)) >= _FREE * answer
    ]
    return min(found, key=lambda pair: len(pair[1] ^ right), default=None)


def loop_tiles(
    collections: Sequence[Collection], truth: Tiles, counted: Set[Point]
) -> tuple[Place, frozenset[Point]] | None:
    """One near the loop that lacks a tile which was `counted`, or else the nearest to the loop."""
    loop = frozenset(truth.loop())
    found = [
        (each.place, tiles)
        for each in collections
        if loop
        and not each.is_tally
        and _OF_THE_LOOP * len(loop) <= len(each.points) <= 4 * len(loop)
        for tiles in _readings(each.points)
        if len(tiles ^ loop) <= (1 - _OF_THE_LOOP) * len(loop)
    ]
    return min(
        found,
        key=lambda pair: (counted.isdisjoint(loop - pair[1]), len(pair[1] ^ loop)),
        default=None,
    )
