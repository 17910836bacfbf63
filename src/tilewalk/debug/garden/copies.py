"""The kinds of copy in a puzzle-style garden, which are why its count is a quadratic.

With clear lanes and border, the walk enters each copy at a corner or at the middle of an edge.
After N = s*n + s//2 steps, what is left to walk in a copy then takes only a few values. For n = 3:

        . . s T s . .
        . s L E L s .       O, E   whole copies, of alternating parity
        s L E O E L s       T      tips, entered at the middle of an edge with s - 1 steps left
        T E O E O E T       s      small edges, entered at a corner with s//2 - 1 steps left
        s L E O E L s       L      large edges, entered at a corner with s + s//2 - 1 steps left
        . s L E L s .
        . . s T s . .       Whole copies grow with n*n, edges with n, and the tips stay four.

A long detour can keep a copy from filling in time, so the sum is shown only if it is the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewalk.output.blocks import Table
from tilewalk.output.text import brief
from tilewalk.puzzles.garden.lanes import is_framed
from tilewalk.puzzles.maps.grids import Garden, Point

_TIPS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
_SIDES = {
    "north-east": (-1, 1),
    "south-east": (1, 1),
    "south-west": (1, -1),
    "north-west": (-1, -1),
}


@dataclass(frozen=True)
class Kind:
    letter: str
    where: str
    steps: int | None  # What is left to walk in it.
    plots: int
    formula: str  # How many there are,
    number: int  # and that at this n.

    @property
    def name(self) -> str:
        names = {
            "O": "whole, odd",
            "E": "whole, even",
            "T": "tip",
            "s": "small edge",
            "L": "large edge",
        }
        return ", ".join(filter(None, [names[self.letter], self.where]))


def is_puzzle_style(garden: Garden, steps: int) -> bool:
    side, half = garden.shape[0], garden.shape[0] // 2
    shaped = garden.shape[1] == side == 2 * half + 1 > 1 and garden.start == (half, half)
    return shaped and steps > side and steps % side == half and is_framed(garden)


class Copies:
    """Floods of a puzzle-style garden from where the walk enters each kind of copy."""

    def __init__(self, side: int, counts_from: Callable[[Point], NDArray[np.intp]]) -> None:
        """`counts_from` gives the number of plots at each distance from a tile of one copy."""
        self._side, half = side, side // 2
        ways = [(0, 0), *_TIPS.values(), *_SIDES.values()]
        self._counts = {w: counts_from((half - half * w[0], half - half * w[1])) for w in ways}

    def kinds(self, n: int, further: int = 0) -> list[Kind]:
        """With `further`, tips and edges are walked that many steps too far."""
        side, half = self._side, self._side // 2
        outer = half % 2  # The parity of the tips, and so of every second ring within them.
        kinds = [
            Kind("EO"[outer], "", None, self._whole(outer), "(n-1)^2", (n - 1) ** 2),
            Kind("OE"[outer], "", None, self._whole(1 - outer), "n^2", n * n),
        ]
        for letter, ways, steps, formula, number in (
            ("T", _TIPS, side - 1 + further, "1", 1),
            ("s", _SIDES, half - 1 + further, "n", n),
            ("L", _SIDES, side + half - 1 + further, "n-1", n - 1),
        ):
            for where, way in ways.items():
                plots = int(self._counts[way][steps % 2 : steps + 1 : 2].sum())
                kinds.append(Kind(letter, where, steps, plots, formula, number))
        return kinds

    def _whole(self, parity: int) -> int:
        return int(self._counts[0, 0][parity::2].sum())


def by_distance(distance: NDArray[np.int32]) -> NDArray[np.intp]:
    return np.bincount(distance[distance >= 0])


def kind_at(kinds: list[Kind], n: int, copy: Point) -> Kind | None:
    """The kind of the copy that lies (down, across) from the start's."""
    ring, way = abs(copy[0]) + abs(copy[1]), (int(np.sign(copy[0])), int(np.sign(copy[1])))
    if ring < n:
        return kinds[(n - ring) % 2]
    letter = {(n, False): "T", (n, True): "L", (n + 1, True): "s"}.get((ring, all(copy)))
    where = next(name for name, step in (_TIPS | _SIDES).items() if step == way)
    return next((kind for kind in kinds if (kind.letter, kind.where) == (letter, where)), None)


def small_n(n: int) -> int:
    """An n that is small enough to draw, and has the same kind in the middle."""
    return n if n < 5 else 4 - n % 2


def diagram(kinds: list[Kind], n: int) -> list[str]:
    span = range(-small_n(n), small_n(n) + 1)
    rows = ([kind_at(kinds, small_n(n), (down, across)) for across in span] for down in span)
    return [" ".join(kind.letter if kind else "." for kind in row) for row in rows]


def kinds_table(kinds: list[Kind]) -> Table:
    rows = [
        (k.letter, k.name, "" if k.steps is None else k.steps, k.plots, k.formula, brief(k.number))
        for k in kinds
    ]
    return Table(rows, "<<>>>>", ("", "kind of copy", "steps left", "plots", "copies", ""))
