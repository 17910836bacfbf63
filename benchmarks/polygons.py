"""Lists of corners and moves to race on, and both puzzles solved with Shapely."""

import subprocess

import numpy as np
import shapely

from tilewalk import Polygon
from tilewalk.debug.families import generate
from tilewalk.debug.kinds import PUZZLES
from tilewalk.debug.polygon.rings import as_corners, as_moves

STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
BATCH = 1024  # Rectangles that Shapely tests in one call, the largest first.


def ours(text):
    polygon = Polygon.parse(text)
    if polygon.kind == "moves":
        return polygon.covered, polygon.by_colours().covered
    return polygon.largest_rectangle(), polygon.largest_rectangle(inside=True)


def with_shapely(text):
    return (moves if text[0].isalpha() else corners)(text)


def valid(points):
    if not (polygon := shapely.Polygon(points)).is_valid:
        raise ValueError("the loop meets itself")
    return polygon


def moves(text):
    words = text.split()
    first = [*map("RDLU".index, words[::3])], [*map(int, words[1::3])]
    second = [int(code[7]) for code in words[2::3]], [int(code[2:7], 16) for code in words[2::3]]
    loops = (valid((STEPS[ways] * np.c_[lengths]).cumsum(0)) for ways, lengths in (first, second))
    return tuple(int(loop.area + loop.length // 2 + 1) for loop in loops)


def corners(text):
    points = np.array(text.replace(",", " ").split(), np.int64).reshape(-1, 2)
    shapely.prepare(polygon := valid(points))
    one, other = (points[ends] for ends in np.triu_indices(len(points), 1))
    tiles = (abs(one - other) + 1).prod(1)
    order = np.argsort(-tiles)
    for batch in np.array_split(order, 1 + len(order) // BATCH):
        fits = shapely.covers(polygon, shapely.box(*one[batch].T, *other[batch].T))
        if fits.any():
            return int(tiles.max()), int(tiles[batch[fits.argmax()]])
    return int(tiles.max()), 0


def agrees(run, right):
    try:
        return tuple(run()) == right
    except subprocess.CalledProcessError:
        return False


def made(kind, family, size=None, seed=0):
    return str(generate(PUZZLES[kind].families, family, size, seed))


def diamond(count, step=3):
    """Nearly every corner stays in play, which is the worst case of the search."""
    k, ring = count // 8, []
    quarter = [at for n in range(k) for at in ((n + 1, n - k), (n + 1, n + 1 - k))]
    quarter = [(x, y - 1) for x, y in quarter]
    for _ in range(4):
        ring += quarter
        quarter = [(-y, x) for x, y in quarter]
    return [((x + k + 1) * step, (y + k + 1) * step) for x, y in with_turns(ring, 2 * k)]


def with_turns(ring, each):
    """Each quarter is joined to the next by one more corner."""
    for start in range(0, len(ring), each):
        yield from ring[start : start + each]
        (x0, y0), (x1, y1) = ring[start + each - 1], ring[(start + each) % len(ring)]
        yield (x1, y0) if start // each % 2 == 0 else (x0, y1)


def comb(count):
    """Half of the sides cross most rows."""
    ring = []
    for k in range(count // 4):
        tip = 10 + k * 7919 % 9973 * 2
        ring += (4 * k, 2), (4 * k, tip), (4 * k + 2, tip), (4 * k + 2, 2)
    return [(0, 0), *ring[1:-1], (ring[-1][0], 0)][::-1]


def shapes():
    return {
        "496 corners, `puzzle`": made("corners", "puzzle"),
        "About 500 corners, `winding`": made("corners", "winding"),
        "A diamond of 500 corners": as_corners(diamond(500)),
        "A comb of 500 corners": as_corners(comb(500)),
        "About 700 moves, `puzzle`": made("moves", "puzzle"),
        "A comb of 700 moves": as_moves(comb(700), comb(700)),
    }


def samples():
    for kind in ("corners", "moves"):
        for family in PUZZLES[kind].families:
            yield kind, family, [made(kind, family, 8 + seed, seed) for seed in range(40)]


def large():
    winding = made("moves", "puzzle", (10**6, 10**4))
    return {
        "About a million moves, `puzzle`": winding,
        "The same, indented": winding.replace("\n", "\n  "),
        "A comb of a million moves": as_moves(comb(10**6), comb(10**6)),
        "10,000 corners, `puzzle`": made("corners", "puzzle", (10**4, 10**7)),
        "A comb of 10,000 corners": as_corners(comb(10**4)),
        "A diamond of 10,000 corners": as_corners(diamond(10**4)),
        "The same, 10^30 times as large": as_corners(diamond(10**4, 10**30)),
        "A diamond of 50,000 corners": as_corners(diamond(49_992)),
    }
