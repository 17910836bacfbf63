"""Slow, plain solvers that share no code or method with tilewalk."""

from cmath import phase
from collections import deque

MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
ARMS = {"|": "ns", "-": "ew", "L": "ne", "J": "nw", "7": "sw", "F": "se", ".": ""}
STEP = dict(zip("nesw", MOVES, strict=True))


def tiles(text):
    return {(r, c): tile for r, row in enumerate(text.split()) for c, tile in enumerate(row)}


def loops(text):
    """Try every pipe under S; give each loop that closes as its list of tiles."""
    grid = tiles(text)
    start = next(at for at, tile in grid.items() if tile == "S")

    def ends(at):
        return [(at[0] + STEP[arm][0], at[1] + STEP[arm][1]) for arm in ARMS[grid.get(at, ".")]]

    found = {}
    for pipe in "|-LJ7F":
        grid[start] = pipe
        path = [start, ends(start)[0]]
        while path[-2] in ends(path[-1]) and path[-1] != start:
            path.append(next(at for at in ends(path[-1]) if at != path[-2]))
        if path[-1] == start and path[-2] == ends(start)[1]:
            found[pipe] = path[:-1]
    return found


def flooded(text, path):
    """The enclosed tiles, by a flood fill at double resolution."""
    rows = text.split()
    wall = {(2 * r, 2 * c) for r, c in path}
    wall |= {(a[0] + b[0], a[1] + b[1]) for a, b in zip(path, path[1:] + path[:1], strict=True)}
    wet, todo = {(-1, -1)}, [(-1, -1)]
    while todo:
        r, c = todo.pop()
        for at in ((r + dr, c + dc) for dr, dc in MOVES):
            on_map = -1 <= at[0] < 2 * len(rows) and -1 <= at[1] < 2 * len(rows[0])
            if on_map and at not in wall and at not in wet:
                wet.add(at)
                todo.append(at)
    wet |= wall
    return {(r, c) for r, c in tiles(text) if (2 * r, 2 * c) not in wet}


def pick(path):
    pairs = zip(path, path[1:] + path[:1], strict=True)
    return (abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairs)) - len(path)) // 2 + 1


def _garden(text, tiled):
    rows = text.split()
    height, width = len(rows), len(rows[0])

    def neighbours(at):
        for r, c in ((at[0] + dr, at[1] + dc) for dr, dc in MOVES):
            if (tiled or (0 <= r < height and 0 <= c < width)) and rows[r % height][
                c % width
            ] != "#":
                yield r, c

    return divmod("".join(rows).index("S"), width), neighbours


def simulate(text, steps, tiled):
    """The puzzle's own rule, step by step: the count after 0, 1, ..., `steps` steps."""
    start, neighbours = _garden(text, tiled)
    now, counts = {start}, [1]
    for _ in range(steps):
        now = {there for at in now for there in neighbours(at)}
        counts.append(len(now))
    return counts


def distances(text, limit, tiled):
    start, neighbours = _garden(text, tiled)
    distance, queue = {start: 0}, deque([start])
    while queue and distance[at := queue.popleft()] < limit:
        for there in neighbours(at):
            if there not in distance:
                distance[there] = distance[at] + 1
                queue.append(there)
    return distance


def symmetries(text):
    """The map under all eight rotations and reflections."""
    for _ in range(4):
        rows = [row.translate(str.maketrans("|-7L", "-|L7")) for row in text.split()]
        text = "\n".join(map("".join, zip(*rows, strict=True)))
        yield text
        text = "\n".join(row[::-1] for row in text.split()).translate(str.maketrans("LJ7F", "JLF7"))
        yield text


def _around(edges):
    around = {}
    for a, b, *shift in edges:
        around.setdefault(a, []).append((b, *shift))
        around.setdefault(b, []).append((a, *(-x for x in shift)))
    return around


def rings(edges, start, count):
    """A net's vertices at each distance, in the plane or in space."""
    around = _around([(*edge, 0)[:5] for edge in edges])
    before, now, sizes = set(), {(start, 0, 0, 0)}, []
    for _ in range(count):
        sizes.append(len(now))
        ahead = {(b, x + i, y + j, z + k) for a, x, y, z in now for b, i, j, k in around[a]}
        before, now = now, ahead - now - before
    return sizes


def faces(edges, geometry, vertex):
    """The sizes of the faces round a vertex of a net that is laid out in the plane."""
    (one, other), around, sizes = (complex(*side) for side in geometry[0]), _around(edges), []
    places = {name: complex(*point) for name, point in geometry[1].items()}

    def heading(a, step):
        return places[step[0]] + step[1] * one + step[2] * other - places[a]

    for first in around[vertex]:
        at, step, size, moved = vertex, first, 0, 0
        while not size or abs(moved) > 0.01:
            way, at, size = heading(at, step), step[0], size + 1
            moved += way
            turns = {phase(heading(at, out) / way): out for out in around[at]}
            step = turns[max(turn for turn in turns if abs(turn) < 3.1)]
        sizes.append(size)
    return sorted(sizes)
