"""The features of a garden and its steps that solvers trip over, and how to change each."""

from collections.abc import Iterator

import numpy as np

from tilewalk.debug.factors import NO, NOT_SQUARE, YES, Factor, Tags, shape_tags, yes_if
from tilewalk.debug.garden.solved import GardenCase, Mask
from tilewalk.puzzles.garden.lanes import blocked, blocked_edges
from tilewalk.puzzles.maps.grids import Garden, garden_of

_ODD_OR_EVEN = (frozenset({"even"}), frozenset({"odd"}))
_SAMPLED = 2  # The three samples of the usual fit cross up to this many whole maps.


def _by_parity(what: str) -> dict[Tags, str]:
    return {tags: f"{what} is {min(tags)}" for tags in _ODD_OR_EVEN}


ROCKS = Factor(
    "rocks",
    "Clearing the rocks",
    {YES: "the map has rocks"},
    "look at how you test for a rock, and at the row and column that you look it up by",
    is_sweeping=True,
)
DETOUR = Factor(
    "detour",
    "Removing the detours",
    {YES: "rocks force a detour to some plot"},
    "look for a distance that is worked out from coordinates, or a search that stops too early or "
    "never turns back",
)
POCKET = Factor(
    "pocket",
    "Opening the pockets",
    {YES: "some plots are walled in by rocks"},
    "look for code that counts plots which no search has reached",
)
LANES = Factor(
    "blocked-lanes",
    "Clearing those lanes",
    {YES: "there are rocks in S's row or column"},
    "look for code that assumes a straight walk from S to the edges",
)
BORDER = Factor(
    "rocks-on-border",
    "Clearing the edges",
    {YES: "there are rocks on the map's edges"},
    "look for code that assumes a straight walk along the edges, or that misreads them",
)
OFF_CENTRE = Factor(
    "start-off-centre",
    "Centring S",
    {YES: "S is not in the centre"},
    "look for code that uses half of the map's size where it means the position of S",
)
STEPS = Factor(
    "steps-parity",
    "Changing the steps",
    _by_parity("the number of steps"),
    "look for a parity that is built in, where it should be that of the steps",
)
COPIES = Factor(
    "copies-parity",
    "Changing the steps",
    _by_parity("`steps // size`"),
    "look at which copies of the map you take to be odd, and which even",
)
PAST_EDGE = Factor(
    "past-edge",
    "Taking fewer steps",
    {YES: "there are enough steps to walk off the map"},
    "look at your test for the edge of the map, which is a wall in part 1",
)
MANY_COPIES = Factor(
    "many-copies",
    "Taking fewer steps",
    {YES: f"`steps // size` is more than {_SAMPLED}"},
    "look at the formula that carries your counts on to more copies of the map",
)


def features(case: GardenCase, takes_steps: bool) -> dict[Factor, Tags]:
    garden = case.garden
    (rows, cols), (row, col) = garden.shape, garden.start
    found = {
        ROCKS: yes_if(not case.plots.all()),
        DETOUR: yes_if(_in_the_way(case).any()),
        POCKET: yes_if(case.sealed.any()),
        LANES: yes_if(blocked(garden, [row], [col])),
        BORDER: yes_if(blocked_edges(garden)),
        NOT_SQUARE: shape_tags(rows, cols),
        OFF_CENTRE: yes_if((2 * row + 1, 2 * col + 1) != (rows, cols)),
    }
    if takes_steps:
        found[PAST_EDGE] = yes_if(not case.tiled and case.steps > _to_edge(garden))
        found[MANY_COPIES] = yes_if(case.tiled and case.n > _SAMPLED)
        found[STEPS] = _ODD_OR_EVEN[case.steps % 2]
        found[COPIES] = _ODD_OR_EVEN[case.n % 2] if case.tiled else NO
    return found


def changed(case: GardenCase, factor: Factor) -> Iterator[tuple[str, Garden, int]]:
    """What was done, and the garden and steps that came of it, for a factor that this case has."""
    garden, steps = case.garden, case.steps
    if factor in (STEPS, COPIES, PAST_EDGE, MANY_COPIES):
        for other in _other_steps(case, factor):
            yield f"{other} steps in place of {steps}", garden, other
    elif factor in (NOT_SQUARE, OFF_CENTRE):
        garden = _enlarged(garden, factor is OFF_CENTRE)
        if case.tiled and steps % case.side == case.side // 2:
            steps = case.n * garden.shape[1] + garden.shape[1] // 2
        aim = "centre S" if factor is OFF_CENTRE else "make it square"
        yield f"plots added to {aim}", garden, steps
    elif factor in (POCKET, DETOUR):
        while (rocks := (_walls if factor is POCKET else _in_the_way)(case)).any():
            garden = garden_of(case.plots | rocks, garden.start)
            case = GardenCase(garden, steps, case.tiled, case.meter)
        yield "the pockets opened" if factor is POCKET else "the detours removed", garden, steps
    else:
        plots, (row, col) = case.plots.copy(), garden.start
        text, rows, cols = {
            ROCKS: ("the rocks cleared", [*range(len(plots))], []),
            LANES: ("S's row and column cleared", [row], [col]),
            BORDER: ("the edges cleared", [0, -1], [0, -1]),
        }[factor]
        plots[rows] = plots[:, cols] = True
        yield text, garden_of(plots, garden.start), steps


def _to_edge(garden: Garden) -> int:
    (rows, cols), (row, col) = garden.shape, garden.start
    return min(row, col, rows - 1 - row, cols - 1 - col)


def _other_steps(case: GardenCase, factor: Factor) -> list[int]:
    """Other steps to try. If tiled, they differ by whole maps, to end on the same tile."""
    stride = case.side if case.tiled else 1
    if factor in (STEPS, COPIES):
        return [steps for steps in (case.steps - stride, case.steps + stride) if steps >= stride]
    most = _SAMPLED * stride + case.steps % stride if case.tiled else _to_edge(case.garden)
    return [steps for steps in (most, most - stride) if steps > 0]


def _enlarged(garden: Garden, centred: bool) -> Garden:
    """Pad a garden with plots, to centre S or else to make it square. A square one stays square."""
    (rows, cols), (row, col) = garden.shape, garden.start
    if not centred:
        down, across = max(0, cols - rows), max(0, rows - cols)
        margins = [(more // 2, more - more // 2) for more in (down, across)]
    else:
        down, across = max(row, rows - 1 - row), max(col, cols - 1 - col)
        down, across = (max(down, across),) * 2 if rows == cols else (down, across)
        margins = [(down - row, down + row + 1 - rows), (across - col, across + col + 1 - cols)]
    plots = np.pad(garden.plots(), margins, constant_values=True)
    return garden_of(plots, (row + margins[0][0], col + margins[1][0]))


def _walls(case: GardenCase) -> Mask:
    """The rocks that touch a walled-in plot, even at a corner."""
    near = case.sealed
    for axis in (0, 1):
        near = near | np.roll(near, 1, axis) | np.roll(near, -1, axis)
    return near & ~case.plots


def _in_the_way(case: GardenCase) -> Mask:
    """A rock next to each reachable plot from which every step towards S is blocked.

    There is a detour exactly if there is such a plot. In a tiled garden, the eight copies round the
    first one are approached from every direction that any copy is.
    """
    copies, (rows, cols) = 3 if case.tiled else 1, case.garden.shape
    row, col = case.garden.start[0] + copies // 2 * rows, case.garden.start[1] + copies // 2 * cols
    r, c = np.nonzero(np.tile(case.plots & ~case.sealed, (copies, copies)))
    down, across = np.sign(row - r), np.sign(col - c)
    r, c = r % rows, c % cols
    stuck = (down != 0) | (across != 0)
    stuck &= (down == 0) | ~case.plots[(r + down) % rows, c]
    stuck &= (across == 0) | ~case.plots[r, (c + across) % cols]
    rocks = np.zeros_like(case.plots)
    rocks[((r + down) % rows)[stuck], ((c + across * (down == 0)) % cols)[stuck]] = True
    return rocks
