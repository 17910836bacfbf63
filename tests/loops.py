"""Polygons counted tile by tile, with no code of tilewalk's, and random ones to count."""

from itertools import combinations, product

STEPS = {"R": (1, 0), "D": (0, 1), "L": (-1, 0), "U": (0, -1)}


def walk(corners):
    """Each tile of the loop in turn, with any repeats."""
    tiles = []
    for (x, y), end in zip(corners, [*corners[1:], corners[0]], strict=True):
        while (x, y) != end:
            tiles.append((x, y))
            x, y = x + (end[0] > x) - (end[0] < x), y + (end[1] > y) - (end[1] < y)
    return tiles


def is_simple(corners):
    tiles = walk(corners)
    return len({*tiles}) == len(tiles) >= 4


def covered(corners):
    """By a flood from the outside, at twice the size so that it passes between touching sides."""
    wall = {*walk([(2 * x, 2 * y) for x, y in corners])}
    xs, ys = (range(min(v) - 1, max(v) + 2) for v in zip(*wall, strict=True))
    free, stack = {*product(xs, ys)} - wall, [(xs[0], ys[0])]
    while stack:
        x, y = stack.pop()
        if (x, y) in free:
            free.remove((x, y))
            stack += [(x + dx, y + dy) for dx, dy in STEPS.values()]
    return {(x // 2, y // 2) for x, y in free | wall if x % 2 == y % 2 == 0}


def rectangle(one, other):
    return {*product(*(range(min(v), max(v) + 1) for v in zip(one, other, strict=True)))}


def rectangles(corners):
    """The tiles of the largest, and of the largest that fits."""
    tiles, every = covered(corners), [rectangle(*pair) for pair in combinations(corners, 2)]
    return max(map(len, every)), max(len(each) for each in every if each <= tiles)


def moves_of(corners):
    pairs = zip(corners, [*corners[1:], corners[0]], strict=True)
    return [
        ("RL"[x1 < x0] if y0 == y1 else "DU"[y1 < y0], abs(x1 - x0) + abs(y1 - y0))
        for (x0, y0), (x1, y1) in pairs
    ]


def corners_of(moves):
    corners = [(0, 0)]
    for way, length in moves[:-1]:
        corners.append(tuple(n + length * d for n, d in zip(corners[-1], STEPS[way], strict=True)))
    return corners


def any_ring(random, side):
    """Level and upright sides, which mostly do meet."""
    ring = [(0, 0)]
    for k in range(random.randint(2, 9)):
        axis, at = k % 2 if random.random() < 0.85 else 1 - k % 2, [*ring[-1]]
        at[axis] = random.randint(-side, side)
        ring.append(tuple(at))
    return [*ring, (0, ring[-1][1])]


def simple_ring(random, pushes):
    """A square whose sides are pushed in and out. Sides touch, and some corners do not turn."""
    ring = [(0, 0), (7, 0), (7, 7), (0, 7)]
    for _ in range(pushes):
        k = random.randrange(len(ring))
        a, b = ring[k - 1], ring[k]
        if len(along := sorted(rectangle(a, b), reverse=a > b)) > 1:
            p, q = (along[n] for n in sorted(random.sample(range(len(along)), 2)))
            by = random.choice((-3, -2, -1, 1, 2, 3))
            dx, dy = (by, 0) if a[0] == b[0] else (0, by)
            new = [p, (p[0] + dx, p[1] + dy), (q[0] + dx, q[1] + dy), q]
            pushed = [*ring[:k], *(at for at in new if at not in (a, b)), *ring[k:]]
            ring = pushed if is_simple(pushed) else ring
    start = random.randrange(len(ring))
    return [*ring[start:], *ring[:start]][:: random.choice((1, -1))]
