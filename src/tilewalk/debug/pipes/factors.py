"""The features of a maze that solvers trip over. `changes` takes them away."""

from itertools import combinations, product

import numpy as np

from tilewalk.debug.factors import NOT_SQUARE, YES, Factor, Tags, shape_tags, yes_if
from tilewalk.debug.pipes.solved import MazeCase
from tilewalk.debug.regions import Mask, beside
from tilewalk.output.text import listed
from tilewalk.puzzles.maps.flood import reached_from
from tilewalk.puzzles.pipes.kernels import OPENINGS, opposite
from tilewalk.puzzles.pipes.loop import COMPASS, neighbours

EDGES = ("top", "right", "bottom", "left")
_WALK = "look at whether each step along the loop checks that both pipes open to each other"
_BENDS = "LJ7F"
_WAYS = ("clockwise", "anticlockwise")


def _hides(pipes: tuple[str, ...]) -> str:
    if len(pipes) == len(OPENINGS) - 1:
        return f"S hides anything but {min(OPENINGS.keys() - pipes)}"
    text = f"S hides {listed(pipes, 'or')}"
    for side, name in enumerate(COMPASS):
        opening = {pipe for pipe, sides in OPENINGS.items() if side in sides}
        if opening == {*pipes}:
            return f"{text} (the pipes that open to the {name})"
        if opening == OPENINGS.keys() - pipes:
            return f"{text} (the pipes that do not open to the {name})"
    return text


def _touches(edges: tuple[str, ...]) -> str:
    which = "an edge" if len(edges) == len(EDGES) else f"the {listed(edges, 'or')} edge"
    return f"the loop touches {which} of the map"


def _bends_at_start() -> dict[Tags, str]:
    conditions, every = {}, set[str]()
    for side, name in enumerate(COMPASS):
        bends = [pipe for pipe in _BENDS if opposite(side) in OPENINGS[pipe]]
        every |= {f"{name} {pipe}" for pipe in bends}
        for some in (bends, bends[:1], bends[1:]):
            text = f"S is joined to {listed(some, 'or')} on its {name} side"
            conditions[frozenset(f"{name} {pipe}" for pipe in some)] = text
    return conditions | {
        frozenset(every): "S is joined to a bend",
        frozenset({"|"}): "S lies between two bends, to its north and south",
        frozenset({"-"}): "S lies between two bends, to its east and west",
        frozenset({"|", "-"}): "S lies in a straight line between two bends",
    }


def _zigzags(where: str, *forms: str) -> dict[Tags, str]:
    either = {frozenset({"L7", "FJ"}): " or ".join(forms)}
    shown = {frozenset({"L7"}): forms[0], frozenset({"FJ"}): forms[1]} | either
    return {tags: f"the loop has a zigzag {where}, as in {form}" for tags, form in shown.items()}


START_PIPE = Factor(
    "start-pipe",
    "Moving S",
    {frozenset(p): _hides(p) for n in range(1, 6) for p in combinations(OPENINGS, n)},
    "look at which way you leave S, and at whether S counts as the pipe that it hides",
)
BEND_AT_START = Factor(
    "bend-at-start",
    "Putting straight pipes next to S",
    _bends_at_start(),
    "look at which pipes you accept on each side of S, and at your first step from it",
)
STRAIGHT_AT_START = Factor(
    "straight-at-start",
    "Moving S",
    {
        frozenset({name}): f"S is joined to {'|-'[side % 2]} on its {name} side"
        for side, name in enumerate(COMPASS)
    },
    BEND_AT_START.advice,
)
# Each solver leaves each pipe by a side of its own choice, so we cannot say which way round it is.
ORIENTATION = Factor(
    "orientation",
    "Turning the loop the other way round",
    {
        frozenset(map(" ".join, zip(OPENINGS, ways, strict=True))): (
            "the loop runs one way round from S, and not when it runs the other way"
        )
        for ways in product(_WAYS, repeat=len(OPENINGS))
    },
    "look for code that assumes which way round the loop runs or which pipe S hides, or that "
    "leaves S out of the loop",
)
JUNK_INSIDE = Factor(
    "junk-inside",
    "Clearing the junk inside",
    {YES: "there are junk pipes inside the loop"},
    "look for code that treats a pipe which is not on the loop differently from `.`",
    advice_for_part_1=_WALK,
)
JUNK_OUTSIDE = Factor(
    "junk-outside",
    "Clearing the junk outside",
    {YES: "there are junk pipes outside the loop"},
    JUNK_INSIDE.advice,
    advice_for_part_1=_WALK,
)
JUNK_BESIDE = Factor(
    "junk-beside-start",
    "Clearing the tiles next to S",
    {YES: "a pipe that does not connect to S lies next to it"},
    "look at how you find S's two neighbours, which must open towards S",
)
JUNK_POINTING = Factor(
    "junk-at-start",
    "Turning that pipe away",
    {YES: "a junk pipe points at S"},
    "look for code that takes every pipe that points at S to be on the loop",
)
INWARD_CORNER = Factor(
    "inward-corner",
    "Making the loop a rectangle",
    {YES: "the loop is not a plain rectangle"},
    "look at how you treat a corner that turns inwards",
    is_sweeping=True,
)
ROW_ZIGZAG = Factor(
    "row-zigzag",
    INWARD_CORNER.undoing,
    _zigzags("along a row", "L-7", "F-J"),
    "look at how you treat such a pair of corners, which crosses the row once",
    is_sweeping=True,
)
COLUMN_ZIGZAG = Factor(
    "column-zigzag",
    INWARD_CORNER.undoing,
    _zigzags("down a column", "7 above L", "F above J"),
    "look at how you treat such a pair of corners, which crosses the column once",
    is_sweeping=True,
)
DENT = Factor(
    "dent",
    INWARD_CORNER.undoing,
    {
        frozenset({"row"}): "the loop has a dent in its top or bottom",
        frozenset({"column"}): "the loop has a dent in its left or right side",
        frozenset({"row", "column"}): "the loop has a dent",
    },
    "look at how you treat the U-turn at the end of the dent, and the outside tiles within it",
    is_sweeping=True,
)
SIDE_BY_SIDE = Factor(
    "side-by-side",
    "Moving those stretches apart",
    {YES: "two stretches of the loop run side by side"},
    "look for code that takes the tile next to a loop tile to be joined to it, or to be free",
    is_sweeping=True,
    advice_for_part_1=_WALK,
)
PATCHES = Factor(
    "separate-patches",
    "Joining the patches",
    {YES: "the enclosed tiles lie in separate patches"},
    "look for a fill that starts from only one enclosed tile",
    is_sweeping=True,
)
NOOK = Factor(
    "only-bends",
    "Putting a straight pipe beside it",
    {YES: "an enclosed patch touches the loop only at bends"},
    "look at which tiles you mark beside a bend, whose outer side faces two tiles",
)
SQUEEZE = Factor(
    "squeeze",
    "Opening the squeeze",
    {YES: "some tile's way to the outside is a squeeze between two pipes"},
    "look at whether your search for the outside can pass between pipes that are not joined",
)
ON_BORDER = Factor(
    "loop-on-border",
    "Adding a margin",
    {frozenset(e): _touches(e) for n in range(1, 5) for e in combinations(EDGES, n)}
    | {
        frozenset({"split"}): "the loop touches the map's edges so as to cut the outside in two",
        frozenset({"gap"}): "the only way out for some tiles is a gap between two pipes on the "
        "map's edge",
    },
    "look at where a fill or a scan starts, and for an index that goes past the edge",
    advice_for_part_1="look at your test for the edges, and for an index that goes past one",
)
START_ON_BORDER = Factor(
    "start-on-border",
    "Moving S",
    {YES: "S is on the edge of the map"},
    "look for an index that goes past the edge when you test S's neighbours",
)


def touched_edges(case: MazeCase) -> list[str]:
    loop = case.on_loop
    lines = loop[0], loop[:, -1], loop[-1], loop[:, 0]
    return [name for name, line in zip(EDGES, lines, strict=True) if line.any()]


def strangers(case: MazeCase) -> list[tuple[int, int]]:
    """The pipes next to S that it is not joined to."""
    joined = OPENINGS[case.loop.start_pipe]
    around = neighbours(case.maze.start, case.maze.shape)
    return [at for side, at in around if side not in joined and chr(case.tiles[at]) in OPENINGS]


def nooks(case: MazeCase) -> Mask:
    """The enclosed tiles whose patch touches the loop only at bends."""
    return case.inside & ~reached_from(case.inside, beside(case.crossings("|-")))


def features(case: MazeCase) -> dict[Factor, Tags]:
    """A factor comes before those that are special cases of it."""
    pipe, loop = case.loop.start_pipe, case.on_loop
    touching = np.count_nonzero(loop[1:] & loop[:-1]) + np.count_nonzero(loop[:, 1:] & loop[:, :-1])
    return {
        JUNK_OUTSIDE: yes_if((case.junk & ~case.inside).any()),
        JUNK_INSIDE: yes_if((case.junk & case.inside).any()),
        JUNK_BESIDE: yes_if(strangers(case)),
        JUNK_POINTING: yes_if(len(case.pointing_at_start()) > 2),
        ON_BORDER: _border_tags(case),
        START_ON_BORDER: yes_if(len(neighbours(case.maze.start, case.maze.shape)) < 4),
        NOT_SQUARE: shape_tags(*case.maze.shape),
        **_bends(case),
        SIDE_BY_SIDE: yes_if(touching > case.loop.length),
        PATCHES: yes_if(_is_in_pieces(case.inside)),
        NOOK: yes_if(nooks(case).any()),
        SQUEEZE: yes_if(case.squeezed.any()),
        BEND_AT_START: bend_tags(case),
        STRAIGHT_AT_START: straight_tags(case),
        START_PIPE: frozenset({pipe}),
        ORIENTATION: frozenset({f"{pipe} {_WAYS[case.twice_area > 0]}"}),
    }


def bend_tags(case: MazeCase) -> Tags:
    """The bends that S is joined to, and its own pipe if that runs straight between two."""
    hidden, around = case.loop.start_pipe, neighbours(case.maze.start, case.maze.shape)
    joined = {side: chr(case.tiles[at]) for side, at in around if side in OPENINGS[hidden]}
    tags = {f"{COMPASS[side]} {pipe}" for side, pipe in joined.items() if pipe in _BENDS}
    return frozenset(tags | {hidden} if len(tags) == 2 and hidden not in _BENDS else tags)


def straight_tags(case: MazeCase, start: tuple[int, int] | None = None) -> Tags:
    """The sides on which S, or another tile of the loop, is joined to a straight pipe."""
    row, col = start or case.maze.start
    around, joined = neighbours((row, col), case.maze.shape), OPENINGS[chr(case.tiles[row, col])]
    sides = (side for side, at in around if side in joined and chr(case.tiles[at]) not in _BENDS)
    return frozenset(COMPASS[side] for side in sides)


def _is_in_pieces(mask: Mask) -> bool:
    first = np.zeros_like(mask)
    first.flat[mask.argmax()] = True
    return bool((mask != reached_from(mask, first)).any())


def _border_tags(case: MazeCase) -> Tags:
    if not (tags := {*touched_edges(case)}):
        return frozenset()
    outside, free = ~case.region, ~case.on_loop & ~case.inside & ~case.squeezed
    wet = reached_from(outside, free[1:, 1:] | free[1:, :-1] | free[:-1, 1:] | free[:-1, :-1])
    more = {"split": _is_in_pieces(outside), "gap": (case.squeezed[:-1, :-1] & ~wet).any()}
    return frozenset(tags | {tag for tag, holds in more.items() if holds})


def _bends(case: MazeCase) -> dict[Factor, Tags]:
    """Each straight stretch of the loop is told apart by the corners at its two ends."""
    corners = case.path[case.any_of(_BENDS)[tuple(case.path.T)]]
    at = tuple(corners.T)
    is_f = case.tiles[at] == ord("F")
    inward = np.pad(case.region, ((0, 1), (0, 1)))[at] != is_f  # By the square to its south-east.
    rising = is_f | (case.tiles[at] == ord("J"))
    in_row = corners[:, 0] == np.roll(corners[:, 0], -1)
    zigzag, dent = inward != np.roll(inward, -1), inward & np.roll(inward, -1)

    def tags(**stretches: Mask) -> Tags:
        return frozenset(tag for tag, found in stretches.items() if found.any())

    return {
        INWARD_CORNER: yes_if(inward.any()),
        ROW_ZIGZAG: tags(FJ=zigzag & in_row & rising, L7=zigzag & in_row & ~rising),
        COLUMN_ZIGZAG: tags(FJ=zigzag & ~in_row & rising, L7=zigzag & ~in_row & ~rising),
        DENT: tags(row=dent & in_row, column=dent & ~in_row),
    }
