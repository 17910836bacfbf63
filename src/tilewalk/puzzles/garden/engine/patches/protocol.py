"""What the growth law needs to know of a periodic graph."""

from __future__ import annotations

from array import array
from typing import Protocol

from tilewalk.puzzles.maps.grids import Point


class Patch(Protocol):
    """A connected piece of the graph, whose translates hold each reachable vertex exactly once.

    A patch is named by its offset from the start's. An edge between two patches is a *link*, and
    the vertices at the ends of links are *gates*. Link i leads from gate near[i] to gate far[i] of
    another patch. Side s has the links from bounds[s] up to bounds[s + 1], which lead to the patch
    offsets[s] away. Each link is listed from both of its ends.
    """

    gates: int
    near: array[int]
    far: array[int]
    bounds: array[int]
    offsets: list[Point]
    rank: int  # In how many independent directions the patches connect.
    size: int  # More than any distance within the patch.

    def flood(self, times: array[int], from_start: bool) -> tuple[array[int], bytearray]:
        """Flood from each gate i at times[i], unless that is negative, and maybe the start at 0.

        Unless a seed is at time 0, it may reach nothing. Returns each gate's distance, or -1, and a
        1 for each *entry*: a gate whose distance comes from its own seed, and from no neighbour in
        the patch.
        """

    def changes(self) -> array[int]:
        """The last flood's vertices by distance, which must have reached them all.

        It is pairs, end to end and in any order: a distance, and how many more vertices lie at that
        distance and at every later one. So a long corridor takes four numbers.
        """
