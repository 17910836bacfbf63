"""An example for day 10, with one bug. Can you see it?"""

MOVES = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1)}
BACK = {"N": "S", "S": "N", "W": "E", "E": "W"}
PIPES = {"|": "NS", "-": "WE", "L": "NE", "J": "NW", "7": "SW", "F": "SE"}

rows = open("input.txt").read().split()
tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
start = next(at for at, tile in tiles.items() if tile == "S")


def step(at: tuple[int, int], way: str) -> tuple[int, int]:
    return at[0] + MOVES[way][0], at[1] + MOVES[way][1]


way = next(w for w in MOVES if BACK[w] in PIPES.get(tiles.get(step(start, w), "."), ""))
loop, at = {start}, step(start, way)
while at != start:
    loop.add(at)
    way = PIPES[tiles[at]].replace(BACK[way], "")
    at = step(at, way)

enclosed = 0
for r, row in enumerate(rows):
    inside = False
    for c, tile in enumerate(row):
        if (r, c) in loop:
            inside ^= tile in "|LJ"
        else:
            enclosed += inside

print("Part 1:", len(loop) // 2)
print("Part 2:", enclosed)
