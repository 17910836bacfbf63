"""The features of maps, and the changes to them, against plain definitions."""

import oracles
from helpers import gardens, mazes
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewalk.debug.kinds import puzzle_of
from tilewalk.debug.problem import like

KEEP_THE_ANSWERS = "start-pipe orientation junk-inside junk-outside junk-beside-start junk-at-start"
# S is never moved to the edge of the map, so these may have nowhere to put it.
NEED_ROOM = "start-pipe orientation inward-corner row-zigzag column-zigzag dent"


def tags(problem):
    return {factor.id: own - {"split", "gap"} for factor, own in problem.variants.features.items()}


def yes(holds):
    return {"yes"} if holds else set()


def spread(seeds, free, near):
    wet = [*seeds]
    for at in wet:
        wet += near[at] & free - {*wet}
    return {*wet}


def maze_features(text):
    ((pipe, path),) = oracles.loops(text).items()
    grid, inside = oracles.tiles(text), oracles.flooded(text, path)
    (last_row, last_col), (row, col) = max(grid), path[0]
    junk = {at for at in grid.keys() - path if grid[at] != "."}
    outside = grid.keys() - path - inside
    rim = [(r, c) for r, c in outside if r in (0, last_row) or c in (0, last_col)]
    edges = {"top": (0, 0), "bottom": (0, last_row), "left": (1, 0), "right": (1, last_col)}
    joined = {frozenset(pair) for pair in zip(path, path[1:] + path[:1], strict=True)}
    near = {at: {(at[0] + dr, at[1] + dc) for dr, dc in oracles.MOVES} for at in grid}
    pipes = grid | {path[0]: pipe}
    loop = "".join(pipes[at] if at in path else "." for at in grid)
    rows = " ".join(loop[at : at + last_col + 1] for at in range(0, len(loop), last_col + 1))
    columns = " ".join(loop[at :: last_col + 1] for at in range(last_col + 1))
    seen = {at for at in inside if any(pipes[n] in "|-" for n in near[at] & {*path})}
    beside = {(row + dr, col + dc) for dr, dc in oracles.MOVES}
    first = min(path[1], path[-1], key=lambda at: oracles.MOVES.index((at[0] - row, at[1] - col)))
    twice = sum(a[1] * b[0] - a[0] * b[1] for a, b in zip(path, path[1:] + path[:1], strict=True))
    sides = {oracles.STEP[name[0]]: name for name in ("north", "east", "south", "west")}
    bends = [at for at in (path[1], path[-1]) if grid[at] in "LJ7F"]
    return {
        "bend-at-start": {f"{sides[r - row, c - col]} {grid[r, c]}" for r, c in bends}
        | ({pipe} & {*"|-"} if len(bends) == 2 else set()),
        "start-pipe": {pipe},
        "orientation": {f"{pipe} {'' if (twice > 0) == (first == path[1]) else 'anti'}clockwise"},
        "junk-inside": yes(junk & inside),
        "junk-outside": yes(junk & outside),
        "junk-beside-start": yes(
            {at for at in beside if grid.get(at, ".") != "."} - {path[1], path[-1]}
        ),
        "inward-corner": yes(sum(pipes[at] in "LJ7F" for at in path) > 4),
        "row-zigzag": {tag for tag in ("L7", "FJ") if tag in rows.replace("-", "")},
        "column-zigzag": {
            tag for tag, down in (("L7", "7L"), ("FJ", "FJ")) if down in columns.replace("|", "")
        },
        "side-by-side": yes(
            any(frozenset((a, b)) not in joined for a in path for b in near[a] & {*path})
        ),
        "separate-patches": yes(inside and spread([min(inside)], inside, near) != inside),
        "only-bends": yes(spread(seen, inside, near) != inside),
        "squeeze": yes(outside - spread(rim, outside, near)),
        "loop-on-border": {e for e, (n, k) in edges.items() if any(at[n] == k for at in path)},
        "start-on-border": yes(beside - grid.keys()),
    }


@settings(max_examples=60)
@given(mazes, st.booleans())
def test_each_change_to_a_maze_changes_its_factor(maze, resize):
    problem = puzzle_of(maze).problem(maze)
    assert maze_features(str(maze)).items() <= tags(problem).items()
    for factor, before in problem.variants.features.items():
        changes = [*problem.variants.changes(factor, resize)]
        assert changes or not before or not resize or factor.id in NEED_ROOM.split()
        for change in changes:
            after = change.problem
            assert resize or after.shape == maze.shape
            if before and resize and "mirrored" not in change.text:
                assert after.variants.features[factor] != before
            if factor.id in KEEP_THE_ANSWERS.split() and "room" not in change.text:
                assert after.answers == problem.answers


@settings(max_examples=40)
@given(mazes, mazes)
def test_a_likeness_has_no_feature_that_its_model_lacks(maze, other):
    problem, model = (puzzle_of(maze).problem(grid) for grid in (maze, other))
    if made := like(problem, model, True):
        wanted = maze_features(str(other))
        assert all(own <= wanted[name] for name, own in maze_features(made.text).items())
    assert like(problem, problem, True) is problem


def garden_features(text, tiled):
    rows = text.split()
    height, width = len(rows), len(rows[0])
    row, col = divmod("".join(rows).index("S"), width)
    found = oracles.distances(text, 6 * (height + width) if tiled else len(text), tiled)
    late = any(d > abs(r - row) + abs(c - col) for (r, c), d in found.items())
    return {"rocks": yes("#" in text), "detour": yes(late)}


@settings(max_examples=60)
@given(gardens, st.booleans())
def test_each_change_to_a_garden_takes_its_feature_away(garden, tiled):
    problem = puzzle_of(garden).problem(garden, steps=4 * garden.shape[1] + 1, tiled=tiled)
    expected, found = garden_features(str(garden), tiled), tags(problem)
    is_cut_off = tiled and "#" in str(garden).split()[0] + "".join(
        r[0] for r in str(garden).split()
    )
    assert found["rocks"] == expected["rocks"] and found["detour"] >= expected["detour"]
    assert is_cut_off or found["detour"] == expected["detour"]  # Whole copies may be out of reach.
    for factor, before in problem.variants.features.items():
        for change in problem.variants.changes(factor, True):
            is_parity = factor.id == "steps-parity" and tiled and garden.shape[1] % 2 == 0
            assert is_parity or not change.problem.variants.features[factor] & before
