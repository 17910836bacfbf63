"""The scene of a garden after some number of steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tilewalk.core.errors import LimitError
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.copies import Kind, diagram, kind_at, kinds_table, small_n
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.render.page import packed
from tilewalk.output.render.polygon import limit_scene
from tilewalk.output.render.theme import DARK
from tilewalk.output.scene import (
    BLACK,
    FILLS,
    GREY,
    NAVY,
    RAMP,
    SHADES,
    WHITE,
    Dots,
    Ink,
    Key,
    Label,
    Lines,
    Scene,
    Shape,
    by_blocks,
    centres,
    pooled,
    scale_for,
    start_mark,
)
from tilewalk.output.text import brief, counted, table
from tilewalk.puzzles.garden.parity import NO_WALK, ending_parity
from tilewalk.puzzles.garden.positions import window
from tilewalk.puzzles.maps.grids import Garden, garden_of

_SIDE = 35  # Cells along a copy.
_FILLS = {"O": "#7fb2e5", "E": "#d3e5f6", "T": "#f08c4a", "L": "#f6c46f", "s": "#fde9c0"}
RADIUS = 1000  # How far from the start a tiled garden is drawn plot by plot.
_NUMBERED, _DOTTED = 34, 70  # The longest sides at which reached plots get a distance, or a dot.
_MOST_COPIES = 15  # Across the picture, for each to show its count.
_FRAMES = 40
_MOST_STOPS = 1200  # Of a page's slider.
_BYTES_A_TILE = 32

# The first and last row, and column, in tiles from the map's first.
Frame = Sequence[Sequence[int]]


def copies_scene(caption: str, kinds: list[Kind], n: int) -> Scene:
    shown, inks = small_n(n), {letter: Ink.REACHED + k for k, letter in enumerate(_FILLS)}
    size = (2 * shown + 1) * _SIDE
    cells = np.zeros((size, size), np.uint8)
    labels: list[Shape] = []
    for down, across in product(range(-shown, shown + 1), repeat=2):
        if kind := kind_at(kinds, shown, (down, across)):
            top, left = (down + shown) * _SIDE, (across + shown) * _SIDE
            cells[top : top + _SIDE, left : left + _SIDE] = inks[kind.letter]
            x, y = left + _SIDE / 2, top + _SIDE / 2
            text = str(kind.plots)
            labels.append(Label((x, y - 4), kind.letter, 7))
            labels.append(Label((x, y + 4), text, min(6, 50 / len(text))))
    cells[abs(np.indices(cells.shape) - size // 2).sum(axis=0) > size // 2] = Ink.BLANK
    rules = [[(0.0, at), (size, at)] for at in range(0, size + 1, _SIDE)]
    front = [(size / 2, 0.0), (size, size / 2), (size / 2, size), (0.0, size / 2), (size / 2, 0.0)]
    grid = Lines("borders", [*rules, *([(y, x) for x, y in rule] for rule in rules)], GREY, 0.3)
    legend = []
    for letter, fill in _FILLS.items():
        kind = next(kind for kind in kinds if kind.letter == letter)
        number = {"T": "4", "O": "{}", "E": "{}"}.get(letter, "{} on each side")
        name = kind.name if letter in "OE" else kind.name.partition(",")[0]
        text = f"{name}: {number.format(f'{kind.formula} = {brief(kind.number)}')}"
        legend.append(Key(text, "", fill, [Label((0.5, 0.5), letter, 0.75, BLACK)]))
    return Scene(
        caption,
        cells,
        [grid, Lines("front", [front], NAVY, 0.4), *labels],
        legend,
        fills=[*FILLS[: Ink.REACHED], *_FILLS.values()],
        subtitle=f"plots in each kind of copy, for n = {brief(n)}; drawn with n = {shown}",
        figure=[*diagram(kinds, n), "", *kinds_table(kinds).lines],
    )


def garden_view(case: GardenCase, frame: Frame | None = None) -> "GardenView":
    """The whole walk if it fits; or else its first few copies, and a picture from far away."""
    garden = case.garden
    if not (case.steps > RADIUS and (case.kinds or _goes_far(case))):
        whole = GardenView(garden, case.steps, case.tiled, case.meter, frame)
        if whole.fits:
            return whole
    opening = opening_view(garden, case.meter, frame)
    opening.limit = _from_afar(case)
    return opening


def _goes_far(case: GardenCase) -> bool:
    """Whether a law that is already known shows that the walk will not fit, which saves a flood."""
    rays = case.walks.law().rays if case.method == "law" else ()
    steps, side = case.steps - len(case.garden.cells), min(case.garden.shape)
    return any(steps // ray.steps * side * max(map(abs, ray.copies)) > 2 * RADIUS for ray in rays)


def opening_view(
    garden: Garden, meter: Meter, frame: Frame | None = None, copies: int = 2
) -> "GardenView":
    """How a long walk on the tiled garden begins: out to so many copies from the start's."""
    side = max(garden.shape)
    steps = min(max(copies * side + side // 2, 20), RADIUS // 2)
    return GardenView(garden, steps, True, meter, frame)


def _caption(plots: int, steps: int) -> str:
    return f"{counted(plots, 'plot')} after exactly {counted(steps, 'step')}"


def _from_afar(case: GardenCase) -> Scene:
    caption = _caption(case.answer, case.steps)
    if case.kinds:
        return copies_scene(caption, case.kinds, case.n)
    rows, cols = case.garden.shape
    rays = {
        f"{ray.copies} in {ray.steps}": (
            ray.copies[1] * cols / ray.steps,
            ray.copies[0] * rows / ray.steps,
        )
        for ray in case.walks.law().rays
    }
    if not rays:
        raise LimitError(f"this island is too large to draw; use at most {RADIUS} steps")
    return limit_scene(caption, rays)


class GardenView:
    """True distances in a window on the garden."""

    limit: Scene | None = None

    def __init__(
        self, garden: Garden, steps: int, tiled: bool, meter: Meter, frame: Frame | None = None
    ) -> None:
        """It covers the `frame` of an earlier picture too, so that an edit takes no copy away."""
        self.garden, self.steps, self.tiled = garden, steps, tiled
        radius = min(steps, RADIUS)
        rows, cols = map(self._span, garden.start, garden.shape, (radius, radius))
        meter.fresh().hold("the picture", _BYTES_A_TILE * len(rows) * len(cols))
        plots = window(garden, garden.plots(), rows, cols)
        distance = garden_of(plots, (-rows.start, -cols.start)).distances()
        near = (distance >= 0) & (distance <= min(steps, plots.size))
        edges = near[0], near[-1], near[:, 0], near[:, -1]
        self.fits = not tiled or steps == radius or not any(edge.any() for edge in edges)

        # Keep the copies that the walk enters, and note where each begins.
        self.borders: list[list[int]] = []
        crop = []
        for axis, span in enumerate((rows, cols)):
            entered = np.flatnonzero(near.any(axis=1 - axis))
            if frame:
                kept = np.subtract(frame[axis], garden.start[axis] + span.start)
                entered = np.union1d(entered, kept.clip(0, len(span) - 1))
            side = garden.shape[axis]
            starts = range((-span.start - garden.start[axis]) % side, len(span), side)
            first = max([0, *(at for at in starts if at <= entered[0])])
            end = min([len(span), *(at for at in starts if at > entered[-1])])
            self.borders.append([at - first for at in starts if first < at < end])
            crop.append(slice(first, end))
        self.start = -rows.start - crop[0].start, -cols.start - crop[1].start
        self.origin = self.start[0] - garden.start[0], self.start[1] - garden.start[1]
        self.rocks = ~plots[tuple(crop)]
        self.distance: NDArray[np.int32] = np.where(near, distance, -1)[tuple(crop)]
        self.farthest = int(self.distance.max())
        self._parity = (self.distance & 1).astype(np.int8)
        self._inks = self.shade(self.distance).astype(np.uint8)
        self.side = max(self.distance.shape)
        self.scale = scale_for(self.side)
        self.counted = tiled and self.side <= _MOST_COPIES * min(garden.shape)

    def _span(self, start: int, side: int, radius: int) -> range:
        """Offsets from the start: the map, or all within the radius, in whole copies if small."""
        if not self.tiled:
            return range(-start, side - start)
        if side > RADIUS // 3:
            return range(-radius, radius + 1)
        first, last = (start - radius) // side, (start + radius) // side
        return range(first * side - start, (last + 1) * side - start)

    def shade(self, distance: NDArray[np.int32]) -> NDArray[np.int32]:
        """The ink of a reached plot."""
        return Ink.REACHED + distance * SHADES // (self.farthest + 1)

    def _copy_counts(self, reached: NDArray[np.bool_]) -> list[list[int]]:
        down, across = ([0, *borders] for borders in self.borders)
        by_column = np.add.reduceat(reached, across, axis=1, dtype=np.int32)
        counts: list[list[int]] = np.add.reduceat(by_column, down, axis=0).tolist()
        return counts

    def frames(self) -> Iterator[Scene]:
        """The front spreading. A long film keeps to one parity, so that it does not flicker."""
        last = self._settled(self.steps)
        stride = 1 if last < _FRAMES else 2 * ceil(last / (2 * _FRAMES))
        yield from map(self.scene, range(last % stride, last, stride))
        yield self.scene()

    def scene(self, steps: int | None = None, marked: bool = True) -> Scene:
        steps = self.steps if steps is None else steps
        within = (self.distance >= 0) & (self.distance <= min(steps, self.farthest))
        reached = within & (self._parity == ending_parity(self.garden, steps, self.tiled))
        cells = self.rocks * np.uint8(Ink.ROCK)
        cells += within * np.uint8(Ink.PASSED) + reached * (self._inks - np.uint8(Ink.PASSED))
        counts = self._copy_counts(reached) if self.counted else []
        row, col = (n // self.scale for n in self.start)
        labels = self._count_labels(counts) if counts else []
        shapes = [
            *(self._marks(reached) if marked else ()),
            self._border_lines(),
            *start_mark(row, col, self.side // self.scale * (2 if self.side > _DOTTED else 1)),
            *labels,
        ]
        glyphs = None
        if self.scale == 1:
            glyphs = np.array(list(".???#+" + "O" * SHADES))[cells]
            glyphs[self.start] = "S"
        among = ", S among them" if reached[self.start] else ""
        return Scene(
            _caption(int(np.count_nonzero(reached)), steps) + among,
            pooled(cells, self.scale),
            shapes,
            self._legend(),
            scale=self.scale,
            glyphs=glyphs,
            borders=(self.borders[0], self.borders[1]) if counts else ((), ()),
            notes=["Plots in each copy:", *table(counts, ">" * len(counts[0]))] if counts else (),
        )

    def page(self) -> tuple[Scene, dict[str, object]]:
        last = self.steps if self.steps < _MOST_STOPS else min(self.steps, self.farthest + 2)
        stops = sorted({*range(0, last, (1 + last // _MOST_STOPS) | 1), last, self.steps})
        down, across = self.borders if self.counted else ([], [])
        copies = [
            b for band in np.split(self.distance, down) for b in np.split(band, across, axis=1)
        ]
        sums = np.array([self._parity_sums(copy) for copy in copies])
        return replace(self.scene(marked=False), as_image=True), {
            "kind": "garden",
            "fills": {"light": FILLS, "dark": [DARK[fill] for fill in FILLS]},
            "inks": {ink.name: ink.value for ink in Ink},
            "rocks": packed(self.rocks[:: self.scale, :: self.scale]),
            "nearest": [packed(self._nearest(parity)) for parity in (0, 1)],
            "farthest": self.farthest,
            "settled": last if last < self.steps else None,
            "start": self.garden.start,
            "shape": self.garden.shape,
            "stops": [self._stop(steps, sums) for steps in stops],
        }

    def _nearest(self, parity: int) -> NDArray[np.int32]:
        """Each cell's least distance of this parity; past the farthest if it has none."""
        none = self.farthest + 1
        found = np.where((self.distance >= 0) & (self._parity == parity), self.distance, none)
        padding = [(0, -side % self.scale) for side in found.shape]
        return by_blocks(np.minimum, np.pad(found, padding, constant_values=none), self.scale)

    def _parity_sums(self, distance: NDArray[np.int32]) -> NDArray[np.int64]:
        """At each distance, the plots there or nearer by an even number."""
        sums = np.bincount(distance[distance >= 0], minlength=self.farthest + 2)
        sums[::2], sums[1::2] = np.cumsum(sums[::2]), np.cumsum(sums[1::2])
        return sums

    def _stop(self, steps: int, sums: NDArray[np.int64]) -> dict[str, object]:
        parity = ending_parity(self.garden, steps, self.tiled)
        copies = sums[:, self._settled(steps)] if parity != NO_WALK else np.zeros(len(sums), int)
        return {
            "steps": str(steps),
            "within": min(steps, self.farthest),
            "parity": parity,
            "caption": _caption(int(copies.sum()), steps),
            "copies": copies.tolist() if self.counted else [],
        }

    def _settled(self, steps: int) -> int:
        """The fewest steps that end on the same plots."""
        return min(steps, self.farthest + (steps - self.farthest) % 2)

    def _marks(self, reached: NDArray[np.bool_]) -> list[Shape]:
        if self.side > _DOTTED:
            return []
        if self.side > _NUMBERED or self.tiled:
            return [Dots("reached", centres(reached), WHITE, 0.14)]
        numbers = zip(centres(reached), self.distance[reached].tolist(), strict=True)
        return [Label(at, str(distance), 0.45, WHITE) for at, distance in numbers if distance]

    def _border_lines(self) -> Lines:
        (rows, cols), k = self.distance.shape, self.scale
        paths = [[(0.0, at / k), (cols / k, at / k)] for at in self.borders[0]]
        paths += [[(at / k, 0.0), (at / k, rows / k)] for at in self.borders[1]]
        crowded = self.side > 60 * min(self.garden.shape)
        return Lines("borders", [] if crowded else paths, BLACK, self.side / k / 600)

    def _count_labels(self, counts: list[list[int]]) -> list[Shape]:
        """In each copy's top left corner, clear of a start in the middle."""
        size = min(self.side / 50, min(self.garden.shape) / 4) / self.scale
        tops, lefts = ([at / self.scale for at in (0, *borders)] for borders in self.borders)
        return [
            Label((left + 0.45 * size, top + 0.85 * size), str(count), size, BLACK, WHITE, False)
            for top, line in zip(tops, counts, strict=True)
            for left, count in zip(lefts, line, strict=True)
        ]

    def _legend(self) -> list[Key]:
        stripes = [
            Lines("key", [[(x0, 0.0), (x1, 0.0), (x1, 1.0), (x0, 1.0)]], shade, 0, shade)
            for (x0, x1), shade in zip(pairwise((0, 0.33, 0.67, 1)), RAMP[1::3], strict=True)
        ]
        keys = [
            Key("reached (darker is nearer)", "O", RAMP[0], stripes),
            Key("wrong parity", "+", FILLS[Ink.PASSED]),
            Key("rock", "#", FILLS[Ink.ROCK]),
        ]
        count = Key("a copy's count", "", shapes=[Label((0.5, 0.5), "9", 0.8)])
        return [*keys, count] if self.counted else keys
