"""Solvers with faults that tilewalk's catalogue lacks, written as people write them.

They share no code with tilewalk. Each takes a map's text, and gives its answer to one part.
"""

import hashlib
import re
from functools import lru_cache

import oracles
from oracles import ARMS, MOVES, STEP


@lru_cache(4)
def _maze(text):
    ((pipe, path),) = oracles.loops(text).items()
    return oracles.tiles(text) | {path[0]: pipe}, path


def _step(at, move):
    return at[0] + move[0], at[1] + move[1]


def _fill(seeds, can_enter):
    wet = {at for at in seeds if can_enter(at)}
    todo = [*wet]
    for at in todo:
        for there in (_step(at, move) for move in MOVES):
            if there not in wet and can_enter(there):
                wet.add(there)
                todo.append(there)
    return wet


def _rays(grid, loop, walls="|LJ", first_column=0):
    count = 0
    for at, tile in grid.items():
        if at[1] == 0:
            inside = False
        if at[1] >= first_column:
            inside ^= at in loop and tile in walls
            count += inside and at not in loop
    return count


def enclosed(text):
    return oracles.pick(_maze(text)[1])


def fills_only_from_ground(text):
    grid, path = _maze(text)
    inside = oracles.flooded(text, path)
    beside = {_step(at, move) for at in path for move in MOVES}
    return len(_fill([at for at in inside & beside if grid[at] == "."], inside.__contains__))


def squeezes_in_straight_lines(text):
    grid, path = _maze(text)
    loop, (rows, cols) = set(path), max(grid)
    links = {frozenset(pair) for pair in zip(path, path[1:] + path[:1], strict=True)}

    def is_free(at):
        return -1 <= at[0] <= rows + 1 and -1 <= at[1] <= cols + 1 and at not in loop

    wet, todo = {(-1, -1)}, [(-1, -1)]
    for at in todo:
        for move in MOVES:
            found = [_step(at, move)]
            for side in (move[::-1], (-move[1], -move[0])):
                one, other = _step(at, move), _step(_step(at, move), side)
                while {one, other} <= loop and frozenset((one, other)) not in links:
                    one, other = _step(one, move), _step(other, move)
                    found += [one, other]
            todo += [there for there in found if is_free(there) and there not in wet]
            wet.update(filter(is_free, found))
    return len(grid.keys() - loop - wet)


def steps_to_whatever_points_back(text):
    grid, path = _maze(text)
    distance, todo = {path[0]: 0}, [path[0]]
    for at in todo:
        for move in MOVES:
            there = _step(at, move)
            ends = [_step(there, STEP[arm]) for arm in ARMS[grid.get(there, ".")]]
            if at in ends and there not in distance:
                distance[there] = distance[at] + 1
                todo.append(there)
    return max(distance.values())


def no_signed_crossing_out_of_start(text):
    """A step down or up is marked on its lower tile."""
    grid, path = _maze(text)
    if STEP["e"] in [STEP[arm] for arm in ARMS[grid[path[0]]]] and grid[path[0]] != "-":
        path = [path[0], *path[:0:-1]]  # It tries east first, and then north.
    signs = {
        max(a, b): b[0] - a[0]
        for a, b in zip(path[1:], path[2:] + path[:1], strict=True)
        if a[0] != b[0]
    }
    loop, count, winding = set(path), 0, 0
    for at in grid:
        winding = (winding if at[1] else 0) + signs.get(at, 0)
        count += winding != 0 and at not in loop
    return count


def always_leaves_southwards(text):
    grid = oracles.tiles(text)
    start = next(at for at in grid if grid[at] == "S")
    before, at, length = start, _step(start, STEP["s"]), 1
    while grid[at] != "S":
        ends = [_step(at, STEP[arm]) for arm in ARMS[grid[at]]]
        ends.remove(before)
        before, at, length = at, ends[0], length + 1
    return length // 2


def loses_the_tile_after_start(text):
    _, path = _maze(text)
    return len(oracles.flooded(text, path) | {path[1]})


def marks_start_at_column_and_row(text):
    grid, path = _maze(text)
    outside = grid.keys() - oracles.flooded(text, path) - {*path}
    return len(grid) - len(outside) - len([*path, path[0][::-1]])


def stretch_is_one_crossing(text):
    grid, path = _maze(text)
    loop, count, (last_row, last_col) = set(path), 0, max(grid)
    for col in range(last_col + 1):
        inside = False
        for row in range(last_row + 1):
            inside ^= (row, col) in loop and (row - 1, col) not in loop
            count += inside and (row, col) not in loop
    return count


def junk_is_a_leak(text):
    grid, path = _maze(text)
    loop, ground, count = set(path), {at for at in grid if grid[at] == "."}, 0
    while ground:
        patch = _fill([min(ground)], ground.__contains__)
        count += len(patch) * ({_step(at, move) for at in patch for move in MOVES} - patch <= loop)
        ground -= patch
    return count


def swaps_j_and_l_for_7_and_f(text):
    grid, path = _maze(text)
    hidden = {"J": "7", "L": "F"}.get(grid[path[0]], grid[path[0]])
    return _rays(grid | {path[0]: hidden}, set(path))


def skips_the_first_column(text):
    grid, path = _maze(text)
    return _rays(grid, set(path), first_column=1)


def takes_height_for_width(text):
    grid, path = _maze(text)
    height = len(text.split())
    return _rays({at: tile for at, tile in grid.items() if at[1] < height}, set(path))


def assumes_clockwise(text):
    return gives_the_signed_area(text) - len(_maze(text)[1]) // 2 + 1


def needs_two_things(text):
    grid, path = _maze(text)
    return enclosed(text) + (grid[path[0]] in "7F" and max(grid)[0] > max(grid)[1])


def counts_junk_inside_twice(text):
    grid, path = _maze(text)
    return enclosed(text) + sum(grid[at] != "." for at in oracles.flooded(text, path))


def floods_from_tiles_on_the_border(text):
    """It floods at double resolution, but never starts from a gap between two tiles."""
    grid, path = _maze(text)
    rows, cols = max(grid)
    walls = {_step(at, at) for at in path} | {*map(_step, path, path[1:] + path[:1])}
    seeds = [_step(at, at) for at in grid if at[0] in (0, rows) or at[1] in (0, cols)]
    wet = _fill(seeds, lambda p: 0 <= p[0] <= 2 * rows and 0 <= p[1] <= 2 * cols and p not in walls)
    return sum(_step(at, at) not in wet and _step(at, at) not in walls for at in grid)


def leaves_by_any_pipe(text):
    grid, path = _maze(text)
    before, length = path[0], 1
    at = next(at for move in MOVES if grid.get(at := _step(before, move), ".") != ".")
    while at != path[0] and length <= len(grid):
        ends = [_step(at, STEP[arm]) for arm in ARMS[grid[at]]]
        before, at, length = at, ends[ends[0] == before], length + 1
    return length // 2


def _leaving_by(accepted, text):
    """It takes the first side whose pipe is among those `accepted` there."""
    grid, path = _maze(text)
    ways = [_step(path[0], STEP[side]) for side in accepted]
    first, *_ = (at for at, ok in zip(ways, accepted.values(), strict=True) if grid[at] in ok)
    if first not in (path[1], path[-1]):
        raise ValueError("the pipe does not lead back to S")
    return len(path) // 2


def swaps_the_bends_above_and_below(text):
    return _leaving_by({"e": "-J7", "w": "-LF", "n": "|LJ", "s": "|F7"}, text)


def mishandles_l_below_start(text):
    grid, path = _maze(text)
    below = _step(path[0], STEP["s"])
    return enclosed(text) + (below in (path[1], path[-1]) and grid[below] == "L")


def gives_the_signed_area(text):
    _, path = _maze(text)
    ways = [_step(path[0], move) for move in MOVES]
    if ways.index(path[-1]) < ways.index(path[1]):
        path = [path[0], *path[:0:-1]]
    return (
        sum(a[1] * b[0] - a[0] * b[1] for a, b in zip(path, path[1:] + path[:1], strict=True)) // 2
    )


def subtracts_one_and_never_replaces_start(text):
    grid, path = _maze(text)
    return _rays(grid | {path[0]: "S"}, set(path)) - 1


def misses_tiles_beside_a_bend(text):
    """It marks the tile on its inner hand as it leaves each tile, and fills from those."""
    _, path = _maze(text)
    inside, steps = oracles.flooded(text, path), zip(path, path[1:] + path[:1], strict=True)
    hands = [(a, (b[1] - a[1], a[0] - b[0])) for a, b in steps]
    marked = [_step(at, (row * way, col * way)) for at, (row, col) in hands for way in (1, -1)]
    return len(_fill(marked, inside.__contains__))


def leaves_start_out_of_the_loop(text):
    grid, path = _maze(text)
    return _rays(grid, set(path[1:]))


def counts_start_when_inside(text):
    """S still counts as a crossing, but it is not in the set of the loop's tiles."""
    grid, path = _maze(text)
    row, col = path[0]
    return (
        enclosed(text) + sum(grid[at] in "|LJ" for at in path if at[0] == row and at[1] < col) % 2
    )


def forgets_that_l7_crosses(text):
    grid, path = _maze(text)
    loop, width = {*path}, text.index("\n")
    tiles = "".join(tile if at in loop else "." for at, tile in grid.items())
    rows = [re.sub("F-*J", "|", tiles[at : at + width]) for at in range(0, len(tiles), width)]
    return sum(row[:c].count("|") % 2 for row in rows for c, tile in enumerate(row) if tile == ".")


def together(*solvers):
    """A solver that makes the errors of all of these."""
    return lambda text: sum(solve(text) for solve in solvers) - (len(solvers) - 1) * enclosed(text)


def at_random(solve, percent, salt):
    """Wrong on a share of all maps that has nothing to do with them, and the same each time."""

    def erratic(*asked):
        digest = hashlib.sha256(repr((salt, asked)).encode()).digest()
        return solve(*asked) + (int.from_bytes(digest) % 100 < percent) * (1 + digest[0] % 3)

    return erratic


def plots(text, steps, tiled=False):
    return sum((steps - d) % 2 == 0 for d in oracles.distances(text, steps, tiled).values())


def adds_every_sealed_plot(text, steps):
    return plots(text, steps) + len(_sealed(text))


def _sealed(text):
    reached = oracles.distances(text, len(text), False)
    return [at for at, tile in oracles.tiles(text).items() if tile == "." and at not in reached]


def walks_only_away_from_start(text, steps):
    grid = oracles.tiles(text)
    start = next(at for at in grid if grid[at] == "S")
    away = {at: abs(at[0] - start[0]) + abs(at[1] - start[1]) for at in grid}
    rings = [{start}]
    for step in range(1, steps + 1):
        ahead = {_step(at, move) for at in rings[-1] for move in MOVES}
        rings.append({at for at in ahead if away.get(at) == step and grid[at] != "#"})
    return sum(map(len, rings[steps % 2 :: 2]))


def counts_even_distances(text, steps):
    return sum(d % 2 == 0 for d in oracles.distances(text, steps, False).values())


def counts_rocks_it_bumps_into(text, steps):
    found, grid = oracles.distances(text, steps, False), oracles.tiles(text)
    bumped = {_step(at, move) for at, d in found.items() if d < steps for move in MOVES}
    return plots(text, steps) + sum(grid.get(at) == "#" for at in bumped)


def forgets_the_copies(text, steps):
    """It wraps positions round the map, where it should let them leave."""
    side = len(text.split())
    found = oracles.distances(text, steps, True)
    return len({(r % side, c % side) for (r, c), d in found.items() if (steps - d) % 2 == 0})


def is_right_for_even_copies(text, steps):
    n = steps // len(text.split())
    return plots(text, steps, True) + 4 * n * (n % 2)
