"""The features of a maze that solvers trip over. `changes` alters them."""

from itertools import combinations, permutations, product

from tilewalk.maps.factors import NOT_SQUARE, YES, Factor, Tags, shape_tags, yes_if
from tilewalk.pipes.kernels import OPENINGS
from tilewalk.pipes.loop import COMPASS, neighbours
from tilewalk.pipes.solved import MazeCase
from tilewalk.report.text import listed

EDGES = ("top", "right", "bottom", "left")


def _hides(pipes: tuple[str, ...]) -> str:
    if len(pipes) == len(OPENINGS) - 1:
        return f"S hides anything but {min(OPENINGS.keys() - pipes)}"
    text = f"S hides {listed(pipes, 'or')}"
    for side, name in enumerate(COMPASS):
        opening = {pipe for pipe, sides in OPENINGS.items() if side in sides}
        if opening == {*pipes}:
            return f"{text}, and so opens to the {name}"
        if opening == OPENINGS.keys() - pipes:
            return f"{text}, and so does not open to the {name}"
    return text


def _way_round(pipe: str, side: int, clockwise: bool) -> str:
    """The tag of a loop that runs this way round, when it leaves S by this side."""
    return f"{pipe} {'clockwise' if clockwise == (side == OPENINGS[pipe][0]) else 'anticlockwise'}"


def _orientations() -> dict[Tags, str]:
    """A solver picks one exit from each pipe under S, and most pick by a fixed order of sides."""
    found = {}
    for exits in product(*OPENINGS.values()):
        pairs = [*zip(OPENINGS, exits, strict=True)]
        ways = listed([f"{pipe} to the {COMPASS[side]}" for pipe, side in pairs])
        tags = frozenset(_way_round(pipe, side, False) for pipe, side in pairs)
        found[tags] = f"the loop runs anticlockwise from S, if you leave {ways}"
    # An order says the same as its reverse does of the other way round. Most put east before west.
    orders = (order for order in permutations(range(4)) if order.index(1) < order.index(3))
    for order, clockwise in product(orders, (False, True)):
        pairs = [(pipe, min(sides, key=order.index)) for pipe, sides in OPENINGS.items()]
        tags = frozenset(_way_round(pipe, side, clockwise) for pipe, side in pairs)
        found[tags] = (
            f"the loop runs {'' if clockwise else 'anti'}clockwise from S, if you leave S by the "
            f"first open side of {listed([COMPASS[side] for side in order])}"
        )
    return found


def _touches(edges: tuple[str, ...]) -> str:
    which = "an edge" if len(edges) == len(EDGES) else f"the {listed(edges, 'or')} edge"
    return f"the loop touches {which} of the map"


START_PIPE = Factor(
    "start-pipe",
    "Moving S",
    {frozenset(p): _hides(p) for n in range(1, 6) for p in combinations(OPENINGS, n)},
)
ORIENTATION = Factor("orientation", "Turning the loop the other way round", _orientations())
JUNK_INSIDE = Factor(
    "junk-inside", "Clearing the junk inside", {YES: "there are junk pipes inside the loop"}
)
JUNK_OUTSIDE = Factor(
    "junk-outside", "Clearing the junk outside", {YES: "there are junk pipes outside the loop"}
)
JUNK_BESIDE = Factor(
    "junk-beside-start", "Clearing the junk next to S", {YES: "a junk pipe is next to S"}
)
JUNK_POINTING = Factor("junk-at-start", "Turning that pipe away", {YES: "a junk pipe points at S"})
SQUEEZE = Factor(
    "squeeze",
    "Opening the squeeze",
    {YES: "some tile's way to the outside is a squeeze between two pipes"},
)
ON_BORDER = Factor(
    "loop-on-border",
    "Adding a margin",
    {frozenset(e): _touches(e) for n in range(1, 5) for e in combinations(EDGES, n)},
)
START_ON_BORDER = Factor("start-on-border", "Moving S", {YES: "S is on the edge of the map"})


def touched_edges(case: MazeCase) -> list[str]:
    loop = case.on_loop
    lines = loop[0], loop[:, -1], loop[-1], loop[:, 0]
    return [name for name, line in zip(EDGES, lines, strict=True) if line.any()]


def features(case: MazeCase) -> dict[Factor, Tags]:
    pipe, around = case.loop.start_pipe, neighbours(case.maze.start, case.maze.shape)
    return {
        JUNK_POINTING: yes_if(len(case.pointing_at_start()) > 2),
        JUNK_OUTSIDE: yes_if((case.junk & ~case.inside).any()),
        JUNK_INSIDE: yes_if((case.junk & case.inside).any()),
        JUNK_BESIDE: yes_if(any(case.junk[at] for _, at in around)),
        START_ON_BORDER: yes_if(len(around) < 4),
        ON_BORDER: frozenset(touched_edges(case)),
        NOT_SQUARE: shape_tags(*case.maze.shape),
        SQUEEZE: yes_if(case.squeezed.any()),
        START_PIPE: frozenset({pipe}),
        ORIENTATION: frozenset({_way_round(pipe, OPENINGS[pipe][0], case.twice_area < 0)}),
    }
