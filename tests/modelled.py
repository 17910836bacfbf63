"""Solvers that make any set of mistakes, given by id. They share no code with tilewalk."""

from fractions import Fraction
from functools import cache

import oracles

RAYS = {
    "start": ["s-always-crosses", "s-never-crosses", "s-not-on-loop"],
    "junk": ["junk-crosses"],
    "count": ["only-ground", "outside-counted"],
    "pipes": [
        "every-corner-crosses",
        "every-tile-crosses",
        "mismatched-corners",
    ],
    "loop": ["farthest-tile-lost"],
}
PICK = {
    "constant": ["pick-off-by-one"],
    "boundary": [
        "area-for-enclosed",
        "pick-whole-length",
        "pick-adds-boundary",
        "pick-corners-only",
    ],
    "half": ["shoelace-not-halved"],
    "sign": ["shoelace-sign"],
    "closing": ["shoelace-not-closed"],
}
PAINT = {"bends": ["painting-misses-bends"], "fill": ["painting-not-filled"]}
FLOOD = {"squeeze": ["flood-cannot-squeeze"], "margin": ["flood-without-margin"]}
WINDING = {"any": ["winding-sign", "first-bend"]}
FARTHEST = {"half": ["whole-length"], "one": ["farthest-off-by-one"]}
STRETCH = {"any": ["stretch-crosses"]}
CROW = {"any": ["farthest-as-the-crow-flies"]}


@cache
def _maze(text):
    ((pipe, path),) = oracles.loops(text).items()
    return oracles.tiles(text) | {path[0]: pipe}, path


def _steps(path):
    return zip(path, path[1:] + path[:1], strict=True)


def _spread(seeds, free):
    wet = {at for at in seeds if at in free}
    todo = [*wet]
    for r, c in todo:
        for at in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if at in free and at not in wet:
                wet.add(at)
                todo.append(at)
    return wet


def ray_tiles(text, ids):
    grid, path = _maze(text)
    lost = {"s-not-on-loop": path[0], "farthest-tile-lost": path[len(path) // 2]}
    lost = {at for name, at in lost.items() if name in ids}
    walls = dict(zip(RAYS["pipes"], ["|LJ7F", "|-LJ7F", "|L7"], strict=True))
    walls, loop, found = next((walls[i] for i in ids if i in walls), "|LJ"), {*path} - lost, set()
    inside = False
    for at, tile in grid.items():
        inside = inside and at[1] > 0
        if at not in loop and inside != ("outside-counted" in ids):
            found |= {at} if tile == "." or "only-ground" not in ids else set()
        if at == path[0] and {"s-always-crosses", "s-never-crosses"} & {*ids}:
            inside ^= "s-always-crosses" in ids
        elif at in loop or ("junk-crosses" in ids and at not in lost):
            inside ^= tile in walls
    return found


def rays(text, ids):
    return len(ray_tiles(text, ids))


def stretches(text, ids):
    grid, path = _maze(text)
    loop, count, inside = {*path}, 0, False
    for row, col in grid:
        inside = (inside and col > 0) ^ ((row, col) in loop and (row, col - 1) not in loop)
        count += inside and (row, col) not in loop
    return count


def pick(text, ids):
    grid, path = _maze(text)
    terms = [a[0] * b[1] - a[1] * b[0] for a, b in _steps(path)]
    area = Fraction(abs(sum(terms[:-1] if "shoelace-not-closed" in ids else terms)))
    area /= (1 if "shoelace-not-halved" in ids else 2) * (-1 if "shoelace-sign" in ids else 1)
    corners, length = sum(grid[at] in "LJ7F" for at in path), len(path)
    edge = dict(zip(PICK["boundary"], [1, length, -length // 2, corners // 2], strict=True))
    return (
        area
        - next((edge[i] for i in ids if i in edge), length // 2)
        + ("pick-off-by-one" not in ids)
    )


def paint(text, ids):
    grid, path = _maze(text)
    free = grid.keys() - path
    for hand in (1, -1):
        seeds = set()
        for a, b in _steps(path):
            dr, dc = hand * (b[1] - a[1]), hand * (a[0] - b[0])
            seeds |= {
                (r + dr, c + dc) for r, c in ([a] if "painting-misses-bends" in ids else [a, b])
            }
        if seeds <= grid.keys() and all(r and c for r, c in _spread(seeds, free)):
            return len(seeds & free if "painting-not-filled" in ids else _spread(seeds, free))
    raise AssertionError("one side is inside")


def flood(text, ids):
    grid, path = _maze(text)
    by, ring = 1 if "flood-cannot-squeeze" in ids else 2, "flood-without-margin" not in ids
    wall = {(by * r, by * c) for r, c in path}
    wall |= {(a[0] + b[0], a[1] + b[1]) for a, b in _steps(path) if by == 2}
    rows, cols = (range(-ring, by * last + 1 + ring) for last in max(grid))
    wet = _spread([(-ring, -ring)], {(r, c) for r in rows for c in cols} - wall)
    return sum((by * r, by * c) not in wet for r, c in grid.keys() - path)


def winding(text, ids):
    grid, path = _maze(text)
    moves = [(a, b[0] - a[0]) for a, b in _steps(path) if a[0] != b[0]]
    before = [None if "first-bend" in ids else moves[-1][1], *(way for _, way in moves)]
    signs = {at: way for (at, way), last in zip(moves, before, strict=False) if last in (None, way)}
    loop, numbers, number = set(path), [], 0
    for at in grid:
        number = (number if at[1] else 0) + signs.get(at, 0)
        numbers += [number] if at not in loop else []
    if "winding-sign" in ids:
        return min(numbers.count(1), numbers.count(-1))
    return len(numbers) - numbers.count(0)


def farthest(text, ids):
    _, path = _maze(text)
    if "farthest-as-the-crow-flies" in ids:
        return max(abs(r - path[0][0]) + abs(c - path[0][1]) for r, c in path)
    return len(path) // (1 if "whole-length" in ids else 2) + ("farthest-off-by-one" in ids)


MAZE_METHODS = [
    (rays, RAYS),
    (stretches, STRETCH),
    (pick, PICK),
    (paint, PAINT),
    (flood, FLOOD),
    (winding, WINDING),
    (farthest, FARTHEST),
    (farthest, CROW),
]

FIT = {
    "search": [
        "s-not-a-plot",
        "manhattan-distance",
        "pockets-counted",
        "bounded-for-tiled",
        "negative-remainder",
        "wrong-period",
    ],
    "rule": ["parity-ignored", "parity-flipped", "n-off-by-one", "samples-one-parity"],
    "at": ["fit-at-wrong-n", "fit-at-steps", "fit-at-fraction"],
    "samples": ["samples-at-whole-copies"],
    "a": ["fit-not-halved"],
    "b": ["fit-first-difference"],
}
SLIPS = (
    "odd-and-even-swapped edges-swapped tips-left-out small-edges-left-out edge-steps-off-by-one"
)
IN_FORMULAS = {"search": FIT["search"][:3], "rule": FIT["rule"][:3]}
KINDS = {name: [name] for name in SLIPS.split()} | IN_FORMULAS


@cache
def _distances(text, search):
    rows = text.split()
    side, half = len(rows), len(rows) // 2
    period = side - (search == "wrong-period")
    wrap = (lambda k: abs(k) % side) if search == "negative-remainder" else (lambda k: k % period)
    blocked = "#S" if search == "s-not-a-plot" else "#"
    reach = half if search == "bounded-for-tiled" else 2 * side + half + 2
    span = range(half - reach, half + reach + 1)
    plots = {(r, c) for r in span for c in span if rows[wrap(r)][wrap(c)] not in blocked}
    found, front = {(half, half): 0}, {(half, half)}
    for steps in range(1, 2 * side + half + 8):
        front = {(r + dr, c + dc) for r, c in front for dr, dc in oracles.MOVES} & plots
        front = {at for at in front if at not in found}
        found |= dict.fromkeys(front, steps)
    for r, c in plots if search in ("manhattan-distance", "pockets-counted") else ():
        if search == "manhattan-distance" or (r, c) not in found:
            found[r, c] = abs(r - half) + abs(c - half)
    return [d for d in found.values() if d or search != "s-not-a-plot"]


def fit(text, ids, steps=26501365):
    side = len(text.split())
    distances = _distances(text, next((i for i in ids if i in FIT["search"]), None))

    def count(limit):
        limit += "n-off-by-one" in ids
        parity = 0 if "samples-one-parity" in ids else (limit + ("parity-flipped" in ids)) % 2
        return sum(d <= limit and (d % 2 == parity or "parity-ignored" in ids) for d in distances)

    first = 0 if "samples-at-whole-copies" in ids else steps % side
    f0, f1, f2 = (count(first + k * side) for k in range(3))
    a = Fraction(f2 - 2 * f1 + f0, 1 if "fit-not-halved" in ids else 2)
    b = f1 - f0 - (0 if "fit-first-difference" in ids else a)
    at = dict(zip(FIT["at"], [steps // side - 1, steps, Fraction(steps, side)], strict=True))
    n = next((at[i] for i in ids if i in at), steps // side)
    return int(a * n * n + b * n + f0)


@cache
def _from_entry(text, row, col, search):
    rows = [[*line.replace("S", "#" if search == "s-not-a-plot" else ".")] for line in text.split()]
    is_counted = rows[row][col] == "."
    rows[row][col] = "S"
    found = oracles.distances("\n".join(map("".join, rows)), len(text), False)
    for (r, c), tile in oracles.tiles(text).items():
        guessed = search == "pockets-counted" and (r, c) not in found
        if tile != "#" and (guessed or search == "manhattan-distance"):
            found[r, c] = abs(r - row) + abs(c - col)
    return [d for d in found.values() if d or is_counted]


def _filled(text, ids, row, col, steps, beyond=-1):
    found = _from_entry(text, row, col, next((i for i in ids if i in FIT["search"]), None))
    more = "n-off-by-one" in ids
    parity = (steps + more + ("parity-flipped" in ids)) % 2
    counted = (d for d in found if d % 2 == parity or "parity-ignored" in ids)
    return sum(beyond < d <= steps + more for d in counted)


def diamond(text, ids, steps=26501365):
    side = len(text.split())
    n, half = steps // side, side // 2
    odd, even, cut, added = (
        _filled(text, ids, half, half, 4 * side + k, beyond)
        for beyond in (-1, half)
        for k in (1, 0)
    )
    return (n + 1) ** 2 * odd + n * n * even - (n + 1) * cut + n * added


def kinds(text, ids, steps=26501365):
    side = len(text.split())
    n, half, last, late = steps // side, side // 2, side - 1, "edge-steps-off-by-one" in ids
    odd, even = (_filled(text, ids, half, half, 2 * side + k) for k in (1, 0))
    odd, even = (even, odd) if "odd-and-even-swapped" in ids else (odd, even)
    tips = sum(
        _filled(text, ids, *at, last + late)
        for at in ((0, half), (last, half), (half, 0), (half, last))
    )
    small, large = (
        sum(_filled(text, ids, r, c, left + late) for r in (0, last) for c in (0, last))
        for left in (half - 1, side + half - 1)
    )
    smalls, larges = (n - 1, n) if "edges-swapped" in ids else (n, n - 1)
    edges = larges * large + (0 if "small-edges-left-out" in ids else smalls * small)
    return (n - 1) ** 2 * odd + n * n * even + edges + (0 if "tips-left-out" in ids else tips)


def rounded(text, ids, steps=26501365):
    """Solved by Lagrange's basis, and copied from a screen that shows six digits."""
    side = len(text.split())
    xs, total = [steps % side + k * side for k in range(3)], [0, 0, 0]
    for x in xs:
        p, q = (other for other in xs if other != x)
        weight = Fraction(fit(text, (), x), (x - p) * (x - q))
        total = [t + weight * k for t, k in zip(total, (1, -p - q, p * q), strict=True)]
    a, b, c = (Fraction(f"{float(k):.6g}") for k in total)
    return int(a * steps**2 + b * steps + c)


GARDEN_METHODS = [(fit, FIT), (kinds, KINDS), (rounded, {"any": ["rounded-coefficients"]})]
