"""What a picture shows, apart from any format.

Positions are (x, y) in cells, and a cell's centre is at (col + 0.5, row + 0.5). Sizes are in cells.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import reduce
from math import ceil
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

XY = tuple[float, float]
SHADES = 8
_MOST_CELLS = 1000  # Along a side.


class Ink(IntEnum):
    """What a cell is. The reached plots use SHADES inks from REACHED on, nearest first."""

    BLANK = 0
    JUNK = 1
    LOOP = 2
    INSIDE = 3
    ROCK = 4
    PASSED = 5
    REACHED = 6


# Meaning is carried by lightness and by shape, so the pictures read in grey. Hues are blue and
# orange, the pair that survives every common kind of colour blindness.
WHITE, BLACK, GREY, NAVY, ORANGE, RED = (
    "#ffffff",
    "#1a1a1a",
    "#b9b9b9",
    "#12355b",
    "#f6b042",
    "#c2410c",
)
RAMP = ("#0b2a5b", "#0e3670", "#114284", "#144f97", "#175ca8", "#1b69b7", "#2276c3", "#2c83cd")
FILLS = (WHITE, "#f0f0f0", NAVY, ORANGE, "#b5ada0", "#e0ecf8", *RAMP)


@dataclass(frozen=True)
class Lines:
    name: str
    paths: Sequence[Sequence[XY]]
    color: str
    width: float
    fill: str | None = None


@dataclass(frozen=True)
class Dots:
    name: str
    points: Sequence[XY]
    color: str
    radius: float


@dataclass(frozen=True)
class Label:
    at: XY
    text: str
    size: float
    color: str = BLACK
    plate: str | None = None  # A colour to put behind it.
    centred: bool = True


Shape = Lines | Dots | Label


@dataclass(frozen=True)
class Key:
    """One entry of the legend. Its shapes are drawn in a single cell."""

    text: str
    glyph: str
    fill: str = WHITE
    shapes: Sequence[Shape] = ()


@dataclass(frozen=True)
class Scene:
    """Coloured cells with shapes on top. A terminal has no shapes, and uses the later fields."""

    caption: str
    cells: NDArray[np.uint8]
    shapes: Sequence[Shape]
    legend: Sequence[Key]
    fills: Sequence[str] = FILLS
    scale: int = 1  # Tiles along the side of a cell.
    subtitle: str = ""
    as_image: bool = False  # Whether an SVG must hold the cells as an image, for a script to swap.
    glyphs: NDArray[np.str_] | None = None  # Without these, each ink has one glyph.
    underlines: Mapping[int, str] = field(default_factory=dict)  # Text below a row.
    borders: tuple[Sequence[int], Sequence[int]] = ((), ())  # Before these rows and columns.
    notes: Sequence[str] = ()
    figure: Sequence[str] = ()  # Lines that stand in for the cells and the legend.


class View(Protocol):
    """Everything that can be drawn of one solved problem."""

    @property
    def limit(self) -> Scene | None:
        """The picture from far away, if `scene` can show only the beginning."""

    @property
    def origin(self) -> tuple[int, int]:
        """Where the map's first tile is, in tiles from the scene's first."""

    def scene(self) -> Scene:
        """The still picture."""

    def frames(self) -> Iterator[Scene]:
        """A film that ends on `scene`."""

    def page(self) -> tuple[Scene, dict[str, object]]:
        """The picture for an HTML page, and the data that its script looks up."""


def centres(mask: NDArray[np.bool_]) -> list[XY]:
    return [(col + 0.5, row + 0.5) for row, col in np.argwhere(mask).tolist()]


def start_mark(row: float, col: float, side: int) -> list[Shape]:
    """A ringed S, large enough to find on a picture that is `side` cells across."""
    at, radius = (col + 0.5, row + 0.5), max(0.4, side / 100)
    ring = [Dots("start", [at], WHITE, radius), Dots("start", [at], RED, radius * 0.84)]
    return [*ring, Label(at, "S", radius * 1.3, WHITE)]


def scale_for(side: int) -> int:
    """How many tiles one cell must span for a map with this longest side."""
    return ceil(side / _MOST_CELLS)


def pooled(cells: NDArray[np.uint8], by: int) -> NDArray[np.uint8]:
    """Each block's commonest ink. What is being counted weighs triple, so that it stays visible."""
    if by == 1:
        return cells
    cells = np.pad(cells, [(0, -side % by) for side in cells.shape], mode="edge")
    shade = by_blocks(np.maximum, cells, by)
    kinds, counter = np.minimum(cells, np.uint8(Ink.REACHED)), np.min_scalar_type(3 * by * by)
    best, ink = np.zeros(shade.shape, counter), np.zeros_like(shade)
    for kind in Ink:
        if (mask := kinds == kind.value).any():
            share = by_blocks(np.add, mask.view(np.uint8).astype(counter, copy=False), by)
            share *= 3 if kind in (Ink.INSIDE, Ink.REACHED) else 1
            ink[share > best], best = kind, np.maximum(best, share)
    return np.where(ink == Ink.REACHED, shade, ink)


def by_blocks(combine: np.ufunc, values: NDArray[Any], by: int) -> NDArray[Any]:
    rows = reduce(combine, (values[k::by] for k in range(by)))
    return reduce(combine, (rows[:, k::by] for k in range(by)))
