"""Whole programs that follow each usual method, and the edits that put a real bug into them.

They share no code with tilewalk. Each reads input.txt.
"""

GARDEN = """\
rows = open("input.txt").read().split()
size = len(rows)
half = size // 2
STEPS = 26501365


def distances(start, most, repeats=False):
    found, front, far = {start: 0}, [start], 0
    while front and far < most:
        far, last, front = far + 1, front, []
        for r, c in last:
            for at in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if at not in found and (repeats or 0 <= at[0] < size and 0 <= at[1] < size):
                    if rows[at[0] % size][at[1] % size] != "#":
                        found[at] = far
                        front.append(at)
    return found


def count(r, c, steps, repeats=False):
    return sum(d % 2 == steps % 2 for d in distances((r, c), steps, repeats).values())


print("Part 1:", count(half, half, 64))
"""

KINDS = (
    GARDEN
    + """\
n = STEPS // size
last = size - 1
odd = count(half, half, 2 * size + 1)
even = count(half, half, 2 * size)
tips = sum(count(r, c, last) for r, c in [(0, half), (half, 0), (last, half), (half, last)])
small = [count(r, c, half - 1) for r in (0, last) for c in (0, last)]
big_tl = count(last, last, size + half - 1)
big_tr = count(last, 0, size + half - 1)
big_bl = count(0, last, size + half - 1)
big_br = count(0, 0, size + half - 1)
total = (n - 1) ** 2 * odd + n * n * even + tips
total += n * sum(small)
total += (n - 1) * (big_tl + big_tr + big_bl + big_br)
print(f"Part 2: {total}")
"""
)

DIAMOND = (
    GARDEN
    + """\
n = STEPS // size
far = list(distances((half, half), 4 * size).values())
odd = len([d for d in far if d % 2 == 1])
even = len([d for d in far if d % 2 == 0])
odd_corners = len([d for d in far if d % 2 == 1 and d > 65])
even_corners = len([d for d in far if d % 2 == 0 and d > 65])
print("Part 2:", (n + 1) ** 2 * odd + n * n * even - (n + 1) * odd_corners + n * even_corners)
"""
)

FIT = (
    GARDEN
    + """\
n = STEPS // size
f0, f1, f2 = [count(half, half, half + k * size, True) for k in range(3)]
a = (f2 - 2 * f1 + f0) // 2
b = f1 - f0 - a
print("Part 2:", a * n * n + b * n + f0)
"""
)

TABLE = (
    GARDEN
    + """\
far = sorted(distances((half, half), 140, True).values())
tally = [0] * 141
for d in far:
    tally[d] += 1
for steps in range(1, 141):
    print("step", steps, "plots", sum(tally[steps % 2 : steps + 1 : 2]))
"""
)

SIMULATION = GARDEN + 'print("Part 2:", count(half, half, STEPS, True))\n'

EVERY_COPY = (
    GARDEN
    + """\
total, reach, known = 0, STEPS // size + 1, {}
for down in range(-reach, reach + 1):
    for across in range(-reach, reach + 1):
        entry = tuple(half - half * ((k > 0) - (k < 0)) for k in (down, across))
        left = STEPS - sum(abs(k) * size - half for k in (down, across) if k)
        if entry not in known:
            found = distances(entry, 4 * size)
            plots = [(r, c) for r in range(size) for c in range(size) if rows[r][c] != "#"]
            known[entry] = [found[at] for at in plots if at in found]
        if left >= 0:
            total += sum(d <= left and d % 2 == left % 2 for d in known[entry])
print("Part 2:", total)
"""
)

RETIRING = (
    GARDEN
    + """\
full = [count(half, half, 4 * size + parity) for parity in (0, 1)]
found, front, counts, retired = {(half, half)}, [(half, half)], {(0, 0): [1, 0]}, [0, 0]
for step in range(1, STEPS + 1):
    for copy in [copy for copy, pair in counts.items() if sum(pair) == sum(full)]:
        retired = [a + b for a, b in zip(retired, counts.pop(copy))]
    last, front = front, []
    for r, c in last:
        for at in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if at not in found and rows[at[0] % size][at[1] % size] != "#":
                found.add(at)
                front.append(at)
                counts.setdefault((at[0] // size, at[1] // size), [0, 0])[step % 2] += 1
print("Part 2:", sum(pair[STEPS % 2] for pair in counts.values()) + retired[STEPS % 2])
"""
)

MAZE = """\
rows = open("input.txt").read().split()
height, width = len(rows), len(rows[0])
WAYS = {"|": "ns", "-": "ew", "L": "ne", "J": "nw", "7": "sw", "F": "se", ".": ""}
STEP = {"n": (-1, 0, "s"), "e": (0, 1, "w"), "s": (1, 0, "n"), "w": (0, -1, "e")}
ACCEPTED = {"n": "|7F", "e": "-J7", "s": "|LJ", "w": "-LF"}
r, c = start = next((r, row.index("S")) for r, row in enumerate(rows) if "S" in row)
exits = [w for w in "nesw" if rows[r + STEP[w][0]][c + STEP[w][1]] in ACCEPTED[w]]
hidden = next((pipe for pipe in WAYS if set(WAYS[pipe]) == set(exits)), "|")
path, way = [], exits[0]
while not path or (r, c) != start:
    path.append((r, c))
    r, c = r + STEP[way][0], c + STEP[way][1]
    way = WAYS[hidden if (r, c) == start else rows[r][c]].replace(STEP[way][2], "")[0]
loop = set(path)
print("Part 1:", len(path) // 2)


def flood(seeds, is_wall, tall=height, wide=width):
    wet = {at for at in seeds if not is_wall(at)}
    front = list(wet)
    for r, c in front:
        for at in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if -1 <= at[0] <= tall and -1 <= at[1] <= wide and at not in wet and not is_wall(at):
                wet.add(at)
                front.append(at)
    return wet


def draw(mark):
    for r in range(height):
        print("".join(mark((r, c)) for c in range(width)))
"""

RAYS = (
    MAZE
    + """\
enclosed = 0
for r in range(height):
    inside = False
    for c in range(width):
        if (r, c) in loop:
            inside ^= (hidden if (r, c) == start else rows[r][c]) in "|7F"
        elif inside:
            enclosed += 1
print("Part 2:", enclosed)
"""
)

TRIPLED = (
    MAZE
    + """\
walls = set()
for (r, c), (r2, c2) in zip(path, path[1:] + path[:1]):
    walls |= {(3 * r + 1 + k * (r2 - r), 3 * c + 1 + k * (c2 - c)) for k in range(3)}
outside = flood([(-1, -1)], walls.__contains__, 3 * height, 3 * width)
tiles = [(r, c) for r in range(height) for c in range(width) if (r, c) not in loop]
inner = {(r, c) for r, c in tiles if (3 * r + 1, 3 * c + 1) not in outside}
"""
)
FLOOD = TRIPLED + 'print("Part 2:", len(inner))\n'
DRAWN = (
    TRIPLED + 'draw(lambda at: rows[at[0]][at[1]] if at in loop else "I" if at in inner else "O")\n'
)
LARGE_PICTURE = (
    TRIPLED
    + """\
for r in range(3 * height):
    row = [(r, c) for c in range(3 * width)]
    print("".join("*" if at in walls else "O" if at in outside else "." for at in row))
print("Part 2:", len(inner))
"""
)

PAINT = (
    MAZE
    + """\
sides = [set(), set()]
for (r, c), (r2, c2) in zip(path, path[1:] + path[:1]):
    for r3, c3 in (r, c), (r2, c2):
        sides[0].add((r3 + c2 - c, c3 - r2 + r))
        sides[1].add((r3 - c2 + c, c3 + r2 - r))
inner = next(wet for side in sides if (-1, -1) not in (wet := flood(side, loop.__contains__)))
draw(lambda at: rows[at[0]][at[1]] if at in loop else "I" if at in inner else ".")
draw(lambda at: "#" if at in loop else ".")
print("Part 2:", len(inner))
"""
)


def edited(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


_NO_SQUEEZE = (
    "outside = flood([(-1, -1)], walls.__contains__, 3 * height, 3 * width)",
    "outside = {(3 * r + 1, 3 * c + 1) for r, c in flood([(-1, -1)], loop.__contains__)}",
)
_AGAIN = "wet = flood([(-1, -1), (height // 2, width // 2)], loop.__contains__)\n"
_TRIPLE = "outside = {(3 * r + k // 3, 3 * c + k % 3) for r, c in wet for k in range(9)}"
_TYPED_IN = (
    *("count(half, half, 2 * size + 1)", "7331"),
    *("count(half, half, 2 * size)", "7282"),
)
_WRAPS = "def count(r, c, steps, repeats=False)", "def count(r, c, steps, repeats=True)"
_BIG = "big_tl = count(last, last, size + half - 1)"

FAULTY = {
    # What it prints.
    "no squeeze, drawn": edited(DRAWN, *_NO_SQUEEZE),
    "misses bends, asserts": edited(
        PAINT,
        *("in (r, c), (r2, c2):", "in [(r, c)]:"),
        *(
            "loop = set(path)\n",
            "loop = set(path)\nif min(path) != CORNER:\n    raise AssertionError\n",
        ),
    ),
    "floods again, large": edited(LARGE_PICTURE, _NO_SQUEEZE[0], _AGAIN + _TRIPLE),
    "floods again": edited(
        FLOOD,
        *(_NO_SQUEEZE[0], _AGAIN + _TRIPLE),
        'print("Part 2:"',
        'draw(lambda at: "*" if at in loop else "." if at in inner else "O")\nprint("Part 2:"',
    ),
    "S is no plot, table": edited(TABLE, '!= "#"', '== "."'),
    # Too slow for the puzzle's steps.
    "unreached are odd": edited(
        EVERY_COPY,
        "[found[at] for at in plots if at in found]",
        "[found.get(at, -1) for at in plots]",
    ),
    "never adds back": edited(RETIRING, " + retired[STEPS % 2]", ""),
    "searches wrap": edited(
        KINDS, *_WRAPS, "count(half, half, 2 * size + 1)", "count(half, half, STEPS)"
    ),
    # Its arithmetic.
    "one step more": edited(KINDS, _BIG, "big_tl = count(last, last, size + half)"),
    "typed in wholes": edited(KINDS, *_TYPED_IN),
    "typed in coefficients": edited(
        FIT, "(f2 - 2 * f1 + f0) // 2", "14909", "f1 - f0 - a", "15021"
    ),
    "large parity": KINDS.replace("size + half - 1)", "size + half - 2)"),
    "wraps by 132": edited(
        FIT,
        "rows[at[0] % size][at[1] % size]",
        "(rows + [rows[0]])[at[0] % 132].ljust(132, '.')[at[1] % 132]",
    ),
    "copies merged": edited(
        FIT,
        "return sum(d % 2 == steps % 2 for d in distances((r, c), steps, repeats).values())",
        "found = distances((r, c), steps, repeats).items()\n"
        "    return len({(a % size, b % size) for (a, b), d in found if d % 2 == steps % 2})",
    ),
    "wholes swapped": edited(KINDS, "** 2 * odd + n * n * even", "** 2 * even + n * n * odd"),
    "no small edges": edited(KINDS, "total += n * sum(small)\n", ""),
    "one corner twice": edited(KINDS, "big_br = count(0, 0,", "big_br = count(0, last,"),
    "b is the difference": edited(FIT, "f1 - f0 - a", "f1 - f0"),
    "n from 1": edited(FIT, "n = STEPS // size", "n = STEPS // size + 1"),
    "diamond, corners from 64": edited(DIAMOND, "== 1 and d > 65", "== 1 and d > 64"),
    "corrected by hand": edited(KINDS, "2 * size + 1)", "2 * size + 1) - 3"),
    "diamond wraps": GARDEN
    + """\
n = STEPS // size
even, odd = (count(half, half, size + half + k, True) for k in (4, 3))
even_corners, odd_corners = even - count(half, half, half - 1), odd - count(half, half, half)
print("Part 2:", (n + 1) ** 2 * odd + n * n * even - (n + 1) * odd_corners + n * even_corners)
""",
    "tallied, one step more": edited(
        KINDS,
        *(_BIG, "big_tl = count(last, last, size + half)"),
        "    return sum(d % 2 == steps % 2 for d in distances((r, c), steps, repeats).values())\n",
        "    total = 0\n    for d in distances((r, c), steps, repeats).values():\n"
        "        if d % 2 == steps % 2:\n            total += 1\n    return total\n",
    ),
    # Its weights.
    "32 bits": edited(
        KINDS, "(n - 1) ** 2 * odd + n * n *", "(n - 1) ** 2 % 2**32 * odd + n * n % 2**32 *"
    ),
    "one parity": edited(
        DIAMOND,
        "n * n * even - (n + 1) * odd_corners + n * even_corners",
        "n * n * odd - odd_corners",
    ),
    "cubic": GARDEN
    + "import numpy\ncounts = [count(half, half, k) for k in range(1, 65, 3)]\n"
    + 'print("Part 2:", int(numpy.polyval(numpy.polyfit(range(1, 65, 3), counts, 3), STEPS)))\n',
    # Bystanders.
    "short searches": GARDEN
    + """\
n, corners = STEPS // size, [(r, c) for r in (0, size - 1) for c in (0, size - 1)]
odd_corners, even_corners = (sum(count(r, c, k) for r, c in corners) for k in (63, 64))
odd, even = count(half, half, 65) + odd_corners, count(half, half, 64) + even_corners
print("Part 2:", (n + 1) ** 2 * odd + n * n * even - (n + 1) * odd_corners + n * even_corners)
""",
    "every tile crosses": edited(RAYS, ' in "|7F"\n', ' != "."\n'),
    "floods from the centre": edited(
        FLOOD,
        *("flood([(-1, -1)],", "flood([(3 * height // 2, 3 * width // 2)],"),
        *("not in outside}", "in outside}"),
    ),
    "| west of S": edited(RAYS, '"w": "-LF"', '"w": "|LF"'),
    # Its tiles.
    "ground only": edited(RAYS, "elif inside:", 'elif inside and rows[r][c] == ".":'),
    "loop lacks its end": edited(RAYS, "loop = set(path)", "loop = set(path[:-1])"),
}
