"""The two published methods in straightforward Python: shifted rays, and search with a fit."""

from collections import deque

NORTH, EAST, SOUTH, WEST = (-1, 0), (0, 1), (1, 0), (0, -1)
OPENINGS = {
    "|": {NORTH, SOUTH},
    "-": {EAST, WEST},
    "L": {NORTH, EAST},
    "J": {NORTH, WEST},
    "7": {SOUTH, WEST},
    "F": {SOUTH, EAST},
    ".": set(),
}


def parse(text):
    grid = [list(row) for row in text.split()]
    return grid, next((r, row.index("S")) for r, row in enumerate(grid) if "S" in row)


def pipes(text):
    grid, (row, col) = parse(text)
    sides = {
        (dr, dc)
        for dr, dc in (NORTH, EAST, SOUTH, WEST)
        if (-dr, -dc) in OPENINGS[grid[row + dr][col + dc]]
    }
    grid[row][col] = next(pipe for pipe, openings in OPENINGS.items() if openings == sides)
    loop, (dr, dc) = set(), min(sides)
    while (row, col) not in loop:
        loop.add((row, col))
        row, col = row + dr, col + dc
        ((dr, dc),) = OPENINGS[grid[row][col]] - {(-dr, -dc)}
    enclosed = 0
    for r, tiles in enumerate(grid):
        inside = False
        for c, tile in enumerate(tiles):
            if (r, c) in loop:
                inside ^= tile in "|7F"
            else:
                enclosed += inside
    return len(loop) // 2, enclosed


def garden(text):
    grid, start = parse(text)
    side = len(grid)
    samples = [side // 2 + side * n for n in range(3)]
    distance, queue = {start: 0}, deque([start])
    while distance[queue[0]] < samples[-1]:
        row, col = queue.popleft()
        for dr, dc in (NORTH, EAST, SOUTH, WEST):
            plot = row + dr, col + dc
            if plot not in distance and grid[plot[0] % side][plot[1] % side] != "#":
                distance[plot] = distance[row, col] + 1
                queue.append(plot)
    first, f0, f1, f2 = (
        sum(d <= steps and d % 2 == steps % 2 for d in distance.values())
        for steps in (64, *samples)
    )
    n = 26501365 // side
    return first, f0 + (f1 - f0) * n + (f2 - 2 * f1 + f0) * n * (n - 1) // 2
