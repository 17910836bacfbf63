"""Solvers with one deliberate fault each: `faulty.py KIND FAULT [STEPS]`, with the map on stdin.

They are written the way people write them, and share nothing with tilewalk's replays.
"""

import sys

import oracles

MAZE_FAULTS = [
    "S always a crossing",
    "S never a crossing",
    "junk counted as a crossing",
    "only ground counted as enclosed",
    "every corner a crossing",
    "flood fill that cannot squeeze",
    "Pick's theorem off by one",
    "whole length for the farthest",
]


def pipes(text, fault):
    grid = oracles.tiles(text)
    ((pipe, path),) = oracles.loops(text).items()
    start, loop = path[0], set(path)
    if fault == "first pipe that points at S":
        arms = [a for a, (dr, dc) in oracles.STEP.items() if _opens(grid, start, dr, dc)]
        pipe = next(p for p, both in oracles.ARMS.items() if set(both) == set(arms[:2]))
    if fault == "no bounds check":
        text.split()[start[0] + 1][start[1] + 1]
    grid[start] = {"S always a crossing": "|", "S never a crossing": "-"}.get(fault, pipe)
    walls = "|LJ7F" if fault == "every corner a crossing" else "|7F"
    enclosed = 0
    for (r, c), tile in grid.items():
        if c == 0:
            crossed = 0
        counts = tile == "." or fault != "only ground counted as enclosed"
        enclosed += (r, c) not in loop and counts and crossed % 2
        crossed += tile in walls and ((r, c) in loop or fault == "junk counted as a crossing")
    if fault == "flood fill that cannot squeeze":
        rows, cols = (n + 1 for n in max(grid))
        wet, front = set(), {(-1, -1)}
        while front:
            wet |= front
            around = {(r + dr, c + dc) for r, c in front for dr, dc in oracles.MOVES} - loop - wet
            front = {(r, c) for r, c in around if -1 <= r <= rows and -1 <= c <= cols}
        enclosed = len(grid.keys() - loop - wet)
    if fault == "Pick's theorem off by one":
        enclosed = oracles.pick(path) - 1
    return len(path) // (1 if fault == "whole length for the farthest" else 2), enclosed


def _opens(grid, at, dr, dc):
    arms = oracles.ARMS[grid.get((at[0] + dr, at[1] + dc), ".")]
    return (-dr, -dc) in [oracles.STEP[arm] for arm in arms]


def garden(text, fault, steps, tiled):
    rows = text.split()
    side = len(rows[0])
    n = steps // side
    tiled ^= fault in ("bounded for tiled", "tiled for bounded")
    steps += fault == "N off by one"
    if fault in ("three-point fit", "floating point", "32-bit overflow", "64-bit overflow"):
        f0, f1, f2 = (garden(text, "none", steps % side + k * side, True) for k in range(3))
        if fault == "floating point":
            a = (f2 - 2 * f1 + f0) / 2
            return int(a * n * n + (f1 - f0 - a) * n + f0)
        exact = f0 + (f1 - f0) * n + (f2 - 2 * f1 + f0) * n * (n - 1) // 2
        size = {"32-bit overflow": 4, "64-bit overflow": 8}.get(fault, 99)
        return int.from_bytes(exact.to_bytes(99, "little")[:size], "little", signed=True)
    if fault == "corner formula":
        found = oracles.distances(text, side * side, False).values()
        odd, even = ([d for d in found if d % 2 == k] for k in (1, 0))
        o, e = (sum(d > side // 2 for d in group) for group in (odd, even))
        return (n + 1) ** 2 * len(odd) + n * n * len(even) - (n + 1) * o + n * e
    row, col = divmod("".join(rows).index("S"), side)
    if fault == "S not a plot":
        seen, front, counts = set(), {(row, col)}, [0, 0]
        for step in range(1, steps + 1):
            front = {(r + dr, c + dc) for r, c in front for dr, dc in oracles.MOVES} - seen
            front = {(r, c) for r, c in front if rows[r % len(rows)][c % side] == "."}
            seen |= front
            counts[step % 2] += len(front)
        return counts[steps % 2] if steps else 1
    distance = oracles.distances(text, steps, tiled)
    if fault in ("Manhattan distance", "sealed pockets counted"):
        reachable = oracles.distances(text, steps + 4 * side, tiled)
        for (r, c), d in oracles.distances(text.replace("#", "."), steps, tiled).items():
            guessed = fault == "Manhattan distance" or (r, c) not in reachable
            if guessed and rows[r % len(rows)][c % side] != "#":
                distance[r, c] = d
    parities = {"parity ignored": (0, 1), "parity flipped": (1,)}.get(fault, (0,))
    return sum((steps - d) % 2 in parities for d in distance.values())


if __name__ == "__main__":
    kind, fault, *rest = sys.argv[1:]
    if kind == "pipes":
        print("tracing 1 loop\nPart 1: {}\nPart 2: {}".format(*pipes(sys.stdin.read(), fault)))
    else:
        print(garden(sys.stdin.read(), fault, int(rest[0]), kind == "tiled"))
