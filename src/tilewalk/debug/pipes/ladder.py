"""Small mazes with one feature each, from a bare rectangle upwards.

A shape is drawn as the squares that its loop outlines, as in `regions.py`, with / between rows.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from tilewalk.core.errors import MapError
from tilewalk.debug.dice import Dice
from tilewalk.debug.families import Size
from tilewalk.debug.pipes.changes import INWARD, OUTWARD, Layout, StartKind
from tilewalk.debug.pipes.factors import EDGES, features, strangers
from tilewalk.debug.pipes.solved import GROUND, MazeCase
from tilewalk.debug.regions import Mask, beside

_BOX, _RING = "###/###/###", "##/##"
_CROSS = ".###./#####/#####/.###."
_BITE, _WIDE_BITE = ".##/###/###", "..##/####/####"
_DENT = "##..##/######/######"
_SLIT, _ARM = "##.##/##.##/#####/#####", ".#./.#./###/###"
_TWO_ROOMS = "##.##/#####"
# On each side is a tile that has only bends round it. They turn opposite ways.
_PINWHEELS = "..#.....#../###.###.###/.#########./.#..###..#."
_POCKET = "##.###/##.###/#..###/#..###/######"
_CROOKED_POCKET = "#####.##/#..#..##/#....###/########"
_PIPES = np.frombuffer(b"|-LJ7F", np.uint8)


def _inside(case: MazeCase) -> Mask:
    return case.inside


def _outside(case: MazeCase) -> Mask:
    return ~case.inside & ~case.on_loop


def _by_the_loop(case: MazeCase) -> Mask:
    return _outside(case) & beside(case.on_loop)


def _by_start(case: MazeCase) -> Mask:
    return beside(case.maze.codes() == ord("S")) & ~case.on_loop


@dataclass(frozen=True)
class Design:
    """A shape, given so many quarter turns, and what else is put on its map.

    With `one_pipe`, only one of the tiles that `junk` picks gets a pipe. `longer` is the axis along
    which the map is not square.
    """

    shape: str = _BOX
    turns: int = 0
    junk: Callable[[MazeCase], Mask] | None = None
    one_pipe: bool = False
    touches: Sequence[str] = ()
    longer: int | None = None
    start_kinds: Sequence[StartKind] = ()  # If the start is being varied, the only kinds to use.
    is_unusual: bool = False  # Whether S is on the edge, or junk points at it.

    def mazes(self, size: Size | None, dice: Dice, slack: int) -> Iterator[MazeCase]:
        """The same loop with each kind of start. With more `slack`, the maze varies more."""
        drawn = np.array([[*row] for row in self.shape.split("/")]) == "#"
        loop = _varied(_bare(np.rot90(drawn, self.turns)), dice, slack)
        if not (layout := self._placed(loop, size, dice, slack)):
            return
        first = dice.between(0, len(OUTWARD) - 1)
        for start_kind in self.start_kinds or (*OUTWARD[first:], *OUTWARD[:first], *INWARD):
            if case := self._started(layout, start_kind, dice):
                with suppress(MapError):  # Junk that points at S may close a second loop.
                    case = self._littered(case, dice)
                    if not (self.is_unusual and self.junk) or len(case.pointing_at_start()) > 2:
                        yield case

    def _placed(self, loop: Layout, size: Size | None, dice: Dice, slack: int) -> Layout | None:
        """The loop among ground, on a map of that size if it fits, and otherwise a square one."""
        ends = (("top", "bottom"), ("left", "right"))
        widths = 1 + dice.between(0, slack), 1 + slack  # So no two slacks give the same margins.
        margins = [
            [width * (edge not in self.touches) for edge, width in zip(pair, widths, strict=True)]
            for pair in ends
        ]
        sides = [side + sum(pair) for side, pair in zip(loop.junk.shape, margins, strict=True)]
        wanted = size or [max(sides) * (1 + (axis == self.longer)) for axis in (0, 1)]
        stretch: list[list[int]] = [[], []]
        for axis, pair in enumerate(margins):
            if (spare := wanted[axis] - sides[axis]) < 0:
                return None
            if not any(pair) or axis == self.longer:
                stretch[axis] = [0] * spare
            else:
                before = spare // 2 if all(pair) else spare * bool(pair[0])
                pair[:] = pair[0] + before, pair[1] + spare - before
        (top, bottom), (left, right) = margins
        return loop.stretched(*stretch).padded(((top, bottom), (left, right)))

    def _started(self, layout: Layout, start_kind: StartKind, dice: Dice) -> MazeCase | None:
        """Put S on a tile of this kind, first cutting an inward corner if the loop lacks one."""
        if start_kind in INWARD and not layout.start_kinds()[start_kind].any():
            layout = _bitten(layout, start_kind)
        inland = np.pad(np.ones([side - 2 for side in layout.junk.shape], np.bool_), 1)
        on_edge = self.is_unusual and not self.junk
        spots = layout.start_kinds()[start_kind] & (inland != on_edge)
        while start := dice.spot(spots):
            if not strangers(case := replace(layout, start=start).solved()):
                return case
            spots[start] = False
        return None

    def _littered(self, case: MazeCase, dice: Dice) -> MazeCase:
        if not self.junk:
            return case
        tiles = self.junk(case)
        if self.one_pipe and (spot := dice.spot(tiles & ~_by_start(case))):
            tiles = np.zeros_like(tiles)
            tiles[spot] = True
        junk = np.where(tiles, _PIPES[dice.noise(*tiles.shape) % len(_PIPES)], GROUND)
        layout = Layout(case.region, junk, case.maze.start)
        return (layout if self.is_unusual else layout.started_at(layout.start)).solved()


def _bare(region: Mask) -> Layout:
    """The maze with no junk, and with S on the loop's first tile."""
    start = divmod(int(region.argmax()), region.shape[1])
    return Layout(region, np.full([side + 1 for side in region.shape], GROUND), start)


def _varied(loop: Layout, dice: Dice, slack: int) -> Layout:
    """Stretch it along one axis, but not so as to open a squeeze or lose some other feature."""
    axis = dice.between(0, 1)

    def form(layout: Layout) -> dict[str, object]:
        return {f.id: tags for f, tags in features(layout.solved()).items() if f.id != "not-square"}

    for _ in range(dice.between(slack // 2, slack)):
        line = [dice.between(0, loop.region.shape[axis] - 1)]
        longer = loop.stretched(*((line, []), ([], line))[axis])
        loop = longer if form(longer) == form(loop) else loop
    return loop


def _bitten(layout: Layout, start_kind: StartKind) -> Layout:
    """Take a square from a thick corner of the region, which leaves this inward corner."""
    down, across = {"J": (1, 1), "L": (1, -1), "7": (-1, 1), "F": (-1, -1)}[start_kind[0]]
    region = np.pad(layout.region, 1)
    for row, col in np.argwhere(region).tolist():
        is_thick = region[np.ix_([row, row + down], [col, col + across])].all()
        if is_thick and not region[row - down, col] and not region[row, col - across]:
            region[row, col] = False
            break
    return replace(layout, region=region[1:-1, 1:-1])


# A slow solver gets only the first of these, so each feature comes once before any comes twice.
PLAIN = [Design(start_kinds=[x]) for x in OUTWARD] + [
    Design(_CROSS, start_kinds=[x]) for x in INWARD
]
FEATURED = [
    Design(junk=_inside),
    Design(junk=_outside),
    Design(_WIDE_BITE),
    Design(_DENT),
    Design(_DENT, 1),
    Design(_SLIT),
    Design(_TWO_ROOMS),
    Design(_POCKET),
    Design(_PINWHEELS),
    Design(touches=("top", "left")),
    Design(touches=("bottom", "right")),
    Design(longer=1),
    Design(longer=0),
    Design(junk=_inside, one_pipe=True),
    Design(junk=_by_the_loop, one_pipe=True),
    Design(junk=_by_start),
    *(Design(_RING, start_kinds=[(pipe, True), (pipe, False)]) for pipe in "|-"),
    *(Design(_BITE, turns) for turns in (1, 2, 3)),
    Design(_DENT, 2),
    Design(_DENT, 3),
    Design(_ARM, 1),
    Design(_POCKET, 3),
    Design(_CROOKED_POCKET, 2),
    Design("####/####/####/####"),
    *(Design(touches=[edge]) for edge in EDGES),
    Design(_CROSS, touches=EDGES),
    Design(_POCKET, touches=["top"]),
    Design(junk=_by_start, is_unusual=True),
    Design(touches=EDGES, is_unusual=True),
]
