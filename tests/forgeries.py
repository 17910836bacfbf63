"""Certificates of version 2 that are made by hand, for both of the checkers of such a claim."""

from array import array
from itertools import product

from tilewalk.core.progress import Meter
from tilewalk.periodic import cell as graph
from tilewalk.periodic.graph import PeriodicGraph
from tilewalk.periodic.growth.proof import check, fan, fold
from tilewalk.periodic.growth.proof.fan import Core

X, Y = [1, 0, 0], [0, 1, 0]
LINE = [["v", "v", *X]]
SQUARE = [*LINE, ["v", "v", *Y]]
BOTH_WAYS = [[1, 1, 64], [-1, 1, 64]]
ROUND = [[1, 0, 1, 64], [0, 1, 1, 64], [-1, 0, 1, 64], [0, -1, 1, 64]]


def forged(edges, numbers, basis, rays, cones, images=None, **more):
    """`numbers` gives the list for a cell. The core is listed well past any threshold."""
    cells = [*product(range(-4, 5), repeat=len(basis))]
    return {
        "format": "tilewalk certificate",
        "version": 2,
        "question": {"edges": edges, "vertex": edges[0][0]},
        "scale": 1,
        "basis": basis,
        "images": images or {"v": [0, 0, 0, 0]},
        "rays": rays,
        "cones": cones,
        "patterns": [numbers(*s) for s in cells],
        "core": [[*s, n, 0] for n, s in enumerate(cells)],
    } | more


def on_a_line(numbers=lambda x: [abs(x)], edges=LINE, rays=BOTH_WAYS, cones=([0], [1]), **more):
    return forged(edges, numbers, [X], rays, [*cones], **more)


def on_a_square(rays=ROUND):
    cones = [[n, (n + 1) % len(rays)] for n in range(len(rays))]
    return forged(SQUARE, lambda x, y: [abs(x) + abs(y)], [X, Y], rays, cones)


HEXAGON = [[str(n), str((n + 1) % 6), 0, 0, 0] for n in range(6)]
COMB = [["a", "b", 0, 0, 0], ["b", "a", *X], ["a", "c", 0, 0, 0]]
# By the words of the guard in verify.py: a certificate that needs it, and the engine's own words.
NEEDS = {
    "the new cell has no size, or too many sides": (on_a_line(scale=0), "the new cell is flat"),
    "the new cell is flat": (on_a_square() | {"basis": [X, X]}, "the new cell is flat"),
    "two vertices have one image": (
        forged(
            HEXAGON, lambda: [0, 1, 1], [], [], [[]], {str(n): [n % 3, 0, 0, 0] for n in range(6)}
        ),
        "two vertices have one image",
    ),
    "a vertex with an image has a neighbour with none": (
        on_a_line(edges=[*LINE, ["v", "w", *X]]),
        None,
    ),
    "an edge leads to no whole new cell": (on_a_line(edges=SQUARE), "an edge has no image"),
    "two vertices with one number have different edges": (
        on_a_line(
            lambda x: [abs(x), abs(x) + 1],
            COMB,
            scale=2,
            images={"a": [0, 0, 0, 0], "b": [0, *X], "c": [1, 0, 0, 0]},
        ),
        "two copies of a vertex differ",
    ),
    "a ray takes no steps": (
        on_a_line(rays=[[1, -1, 128], [-1, 1, 64]]),
        "a ray takes no steps",
    ),
    "a threshold is below 1": (
        on_a_line(rays=[[1, 1, 0], [-1, 1, 0]]),
        "a threshold is not above 0",
    ),
    "a cone is flat": (on_a_line(rays=[[1, 1, 64], [0, 1, 64]]), "a cone is flat"),
    "a face does not have one cone on each side": (
        on_a_line(rays=[*BOTH_WAYS, [-2, 2, 64]], cones=[[0], [2], [1]]),
        "two cones are on one side of a face",
    ),
    "the cones do not fill space exactly once": (
        on_a_square([[2 * x, 2 * y, 2, 64] for x, y, _, _ in ROUND] + ROUND),
        "the cones go round more than once",
    ),
    "its question is not about a net": (
        on_a_line(question={"edges": LINE, "vertex": "v", "garden": ["S"]}),
        None,
    ),
    "a cell of the core has no numbers": (on_a_line(core=[[0, 4, 0], [1, 5, 0]]), None),
    "the start is not at 0": (on_a_line(lambda x: [abs(x) + 3]), "the start is not at 0"),
    "a number is not its neighbours' least plus 1": (
        on_a_line(edges=[*LINE, ["v", "v", 5, 0, 0]]),
        "a row fails",
    ),
}
# Without these, later lines would divide by zero or look up what is not there.
CRASHES = {
    "the new cell has no size, or too many sides",
    "the new cell is flat",
    "a vertex with an image has a neighbour with none",
    "a cone is flat",
    "a cell of the core has no numbers",
}


def cells_of(folded, rank):
    """The core's cells, from their keys."""
    half = folded.base // 2
    keys = [folded.keys[n] + folded.base**rank // 2 for n in range(folded.cells)]
    return [tuple(key // folded.base**k % folded.base - half for k in range(rank)) for key in keys]


def check_by_the_engine(certificate, extra=()):
    """Put the same claim to the checks that `net` relies on. Raises Rejected if it fails one."""
    number = {name: n for n, name in enumerate(certificate["images"])}
    given = PeriodicGraph({n: [] for n in number.values()})
    for a, b, *shift in certificate["question"]["edges"]:
        given[number[a]].append((number[b], tuple(shift)))
        given[number[b]].append((number[a], tuple(-x for x in shift)))
    images, rays = [*certificate["images"].values()], certificate["rays"]
    basis = tuple(map(tuple, certificate["basis"]))
    numbers, offsets = [row[0] for row in images], [tuple(row[1:]) for row in images]
    tidied = graph.CellGraph(given, graph.CellChange(certificate["scale"], basis, numbers, offsets))
    cones = fan.Fan([tuple(r[:-2]) for r in rays], [r[-2] for r in rays], certificate["cones"])
    folded = fold.Fold(cones, [ray[-1] for ray in rays], tidied.shifts, Meter())
    rows = {tuple(s): (n, base) for *s, n, base in certificate["core"]}
    patterns, bases = zip(*[rows[s] for s in cells_of(folded, len(basis))], strict=True)
    values = array("i", [d for pattern in certificate["patterns"] for d in pattern])
    core = Core(tidied.size, values, array("i", patterns), array("q", [*bases, *extra]))
    start = certificate["images"][certificate["question"]["vertex"]][0]
    failing = check.failing_rows(tidied, folded, start, core, Meter())
    check.require(not failing, "a row fails")
