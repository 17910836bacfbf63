"""Find the counted tiles and the loop among the collections that a watched solver held."""

from collections.abc import Iterator, Sequence, Set
from itertools import product
from typing import NamedTuple

from tilewalk.debug.problem import Tiles
from tilewalk.debug.trace import Collection, Place, Point
from tilewalk.puzzles.maps.arrays import points

FEWEST = 5  # Fewer tiles could have the answer's number by chance, as an empty set does.
_FREE = 0.75  # The share of the counted tiles that must be of a kind that can count at all.
_OF_THE_LOOP = 0.9
# A solver may work on a map with a border, or at a larger scale: (scale, where tile 0 is).
_FRAMES = [(1, 0), (1, 1), *product([2], range(3)), *product([3], range(5))]


class Counted(NamedTuple):
    place: Place
    tiles: frozenset[Point]
    is_the_rest: bool = False  # Whether they are the tiles off the loop that it does not hold.


def _readings(pairs: Sequence[Point]) -> Iterator[frozenset[Point]]:
    """Points that lie between the tiles of a scaled map are left out."""
    for (scale, first), way in product(_FRAMES, (1, -1)):
        shifted = ((a - first, b - first)[::way] for a, b in pairs)
        yield frozenset((a // scale, b // scale) for a, b in shifted if a % scale == b % scale == 0)


def counted_tiles(collections: Sequence[Collection], truth: Tiles, answer: int) -> Counted | None:
    """The tiles that are as many as the answer, nearly all of which can count.

    They are a collection's own, or else those off the loop that it leaves, as a flood fill does.
    """
    (_, right), found = truth.counted(), []
    free = points(truth.free)
    for each in collections if answer >= FEWEST else ():
        is_a_flood = truth.loop and not each.is_tally and len(each.points) >= len(free) - answer > 0
        for tiles in _readings(each.points) if is_a_flood or answer == len({*each.points}) else ():
            if len(tiles) == answer and len(tiles & free) >= _FREE * answer:
                found.append(Counted(each.place, tiles))
            elif is_a_flood and len(free - tiles) == answer:
                found.append(Counted(each.place, free - tiles, is_the_rest=True))
    return min(found, key=lambda each: (each.is_the_rest, len(each.tiles ^ right)), default=None)


def loop_tiles(
    collections: Sequence[Collection], truth: Tiles, counted: Set[Point]
) -> tuple[Place, frozenset[Point]] | None:
    """One near the loop that lacks a tile which was `counted`, or else the nearest to the loop."""
    loop = frozenset(truth.loop)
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
