import json
from pprint import pformat
from xml.etree import ElementTree

import modelled
import numpy as np
import oracles
import pytest
from helpers import flat, gardens, json_lines, tilewalk
from hypothesis import given, settings

from tilewalk import (
    Garden,
    LimitError,
    MapError,
    Maze,
    explain,
    find_loop,
    generate_garden,
    generate_maze,
    picture,
    positions,
    reach,
)
from tilewalk.core.progress import Meter
from tilewalk.debug.garden.copies import kind_at
from tilewalk.debug.garden.solved import GardenCase

MAZE = generate_maze(family="squeeze", size=(12, 22), seed=2)
(PATH,) = oracles.loops(str(MAZE)).values()
INSIDE = oracles.flooded(str(MAZE), PATH)
LOST, ADDED = min(INSIDE), PATH[3]
MINE = sorted(INSIDE - {LOST} | {ADDED})


def marked(text, tiles, mark, rest=None):
    rows = [[rest or tile for tile in row] for row in text.split()]
    for row, col in tiles:
        rows[row][col] = mark
    return "\n".join(map("".join, rows))


MASK, MARKED = marked(str(MAZE), MINE, "1", "0"), marked(str(MAZE), MINE, "I")


@settings(max_examples=40)
@given(gardens)
def test_positions(garden):
    for steps, tiled in ((0, False), (7, False), (12, True), (13, True)):
        near = oracles.distances(str(garden), steps, tiled)
        ends = {at for at, d in near.items() if d % 2 == steps % 2 and (len(near) > 1 or not steps)}
        assert positions(garden, steps, tiled=tiled) == ends


def test_too_many_positions_are_refused():
    assert positions(Garden.parse("S."), 10**100) == {(0, 0)}
    with pytest.raises(LimitError):
        positions(Garden.parse("S"), 26501365, tiled=True)


@pytest.mark.parametrize(
    "form",
    [
        MINE,
        iter(MINE),
        np.array(MINE),
        np.array([[(r, c) in MINE for c in range(22)] for r in range(12)]),
        [[int((r, c) in MINE) for c in range(22)] for r in range(12)],
        str(set(MINE)),
        "row,col\r\n" + "".join(f"{r},{c}\r\n" for r, c in MINE),
        f"{len(MINE)} tiles:\n" + "\n".join(f"{r} {c}" for r, c in MINE),
        str([tuple(at) for at in np.array(MINE)]),
        str({complex(*at) for at in MINE}),
        ", ".join(f"Point {{ x: {c}, y: {r} }}" for r, c in MINE),
        marked(str(MAZE), MINE, "I"),
        "my map\n" + marked(str(MAZE), MINE, "I", "O"),
        marked(str(MAZE), MINE, "O").replace("S", "F"),
        marked(str(MAZE), MINE, "I", " ").replace(" \n", ".\n")[:-1] + ".",
        f"Part 1: 77\n{marked(str(MAZE), MINE, '*')}\nPart 2: {len(MINE)}",
        f"Day 10\nPart 1: 77\ninside = {pformat(set(MINE))}\nPart 2: {len(MINE)}",
        f"{len(MINE)}\n" + "\n".join(f"inside {r} {c}" for r, c in MINE),
        json.dumps(MINE, indent=1),
        json.dumps([{"row": r, "col": c} for r, c in MINE], indent=1),
        repr(np.array(MINE, np.int32)),
        "\n".join(f"Point {{ x: {c}, y: {r} }}" for r, c in MINE),
        MASK,
        "\n".join(map(" ".join, MASK.split())),
        str(np.array([[*map(float, row)] for row in MASK.split()])),
        pformat([[cell == "1" for cell in row] for row in MASK.split()]),
        "\n".join(["+" + "-" * 22 + "+", *(f"|{row}|" for row in MARKED.split()), "=" * 24]),
        "\n".join(["." * 24, *(f".{row}." for row in MARKED.split()), "." * 24]),
        "\n".join(str([*row]) for row in MARKED.split()),
        [[*row] for row in MARKED.split()],
        MARKED.split(),
        f"{MARKED}\nagain\n{MARKED}",
        f"{MAZE}{MARKED}",
        "\n".join("".join(tile * 2 for tile in row) for row in MARKED.split() for _ in "12"),
        "\n".join(row for line in MARKED.split() for row in (" ".join(line), " " * 43))[:-44],
        "".join(
            f"\x1b[31m{tile}\x1b[0m" if mark == "I" else tile
            for tile, mark in zip(str(MAZE), MARKED, strict=False)
        ),
    ],
    ids=lambda form: str(form)[:9] if isinstance(form, str) else type(form).__name__,
)
def test_every_form_of_tiles(form):
    found = explain(MAZE, my_tiles=form)
    assert (found.extra, found.missing) == ({ADDED}, {LOST})
    assert "lie on the loop" in flat(found)


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (lambda r, c: (c, r), "swapped"),
        (lambda r, c: (r + 1, c + 1), "from 1"),
        (lambda r, c: (r - MAZE.start[0], c - MAZE.start[1]), "from S"),
    ],
)
def test_other_ways_to_count_are_noticed(change, note):
    found = explain(MAZE, my_tiles=[change(*at) for at in MINE])
    assert (found.extra, found.missing) == ({ADDED}, {LOST}) and note in flat(found)


@pytest.mark.parametrize(
    "tiles",
    [
        "1 2 3",
        "no idea",
        "Part 1: 5262\nPart 2: 292",
        "292\n5262",
        "292 5262",
        f"{len(PATH) // 2} {len(INSIDE)}",
        "0 1 0 0\n0 1 1 0",
        "0,1,0,0\n0,1,1,0",
        "1 2\n3\n4 5",
        f"start: (1, 2)\n{MINE}",
        f"loop:\n{PATH}\ninside:\n{MINE}",
        "[(1, 2), (3, 4, 5)]",
        MARKED.replace("I", "*", 1).replace("I", "?"),
        MARKED[23:],
        [(1, 2, 3)],
        [(0.5, 1)],
        np.ones((3, 3), bool),
        np.arange(12 * 22).reshape(12, 22),
    ],
    ids=lambda tiles: str(tiles)[:9],
)
def test_what_is_no_list_of_tiles(tiles):
    with pytest.raises(MapError):
        explain(MAZE, my_tiles=tiles)


def test_a_map_with_only_the_outside_marked():
    outside = {*np.ndindex(12, 22)} - {*PATH} - INSIDE | {LOST}
    rows = marked(str(MAZE), outside, "O").split()
    found = explain(MAZE, my_tiles="\n".join(str([*row]) for row in rows))
    assert (found.extra, found.missing) == (set(), {LOST}) and "marks the outside" in flat(found)


@pytest.mark.parametrize("seed", range(5))
def test_swapped_coordinates_are_seen_even_if_most_tiles_are_wrong(seed):
    maze = generate_maze(size=40, seed=seed)
    right = find_loop(maze).inside()
    for mistakes in (["every-tile-crosses"], ["outside-counted"]):
        mine = set(modelled.ray_tiles(str(maze), mistakes))
        for tiles, swapped in ((mine, False), ({(c, r) for r, c in mine}, True)):
            found = explain(maze, my_tiles=tiles)
            assert found.extra == {at for at in mine if not right[at]}
            assert ("swapped" in flat(found)) == swapped


def test_tiles_name_their_cause():
    maze = generate_maze(size=40)
    found = explain(maze, my_tiles=modelled.ray_tiles(str(maze), ["only-ground"]))
    assert [(m.id, m.evidence) for m in found.mistakes] == [("only-ground", "strong")]
    assert not found.extra and "they are pipes that are not part of the loop" in flat(found)


@pytest.mark.parametrize(("junk", "evidence"), [(2, "weak"), (3, "strong")])
def test_a_match_on_under_three_tiles_is_weak(junk, evidence):
    maze = Maze.parse(f"S-----7\n|{'-' * junk:.<5}|\nL-----J")
    found = explain(maze, my_tiles=[(1, col) for col in range(1 + junk, 6)])
    assert [(m.id, m.evidence) for m in found.mistakes] == [("only-ground", evidence)]


def test_what_a_gardens_wrong_plots_have_in_common():
    garden = generate_garden(family="pockets", size=11)
    right = positions(garden, 16, tiled=True)
    for mine, common in (
        (right | positions(garden, 15, tiled=True), "odd number of steps"),
        (positions(garden, 14, tiled=True), "on the very last step"),
        (positions(garden, 16), "beyond the map's edge"),
    ):
        found = explain(garden, steps=16, tiled=True, my_tiles=mine)
        assert (found.extra, found.missing) == (mine - right, right - mine) and common in flat(
            found
        )
    copies = "\n".join([row * 3 for row in str(garden).replace("S", ".").split()] * 3)
    text = marked(copies, [(r + 11, c + 11) for r, c in right], "O")
    assert "All" in flat(explain(garden, steps=16, tiled=True, my_tiles=text))
    hidden = marked(str(garden), positions(garden, 4) - {garden.start}, "O")
    assert explain(garden, steps=4, my_tiles=hidden).missing == set()


def test_the_commands_list_and_draw_them(tmp_path):
    (mine := tmp_path / "mine").write_text(str(MINE), "utf-16")
    (line,) = json_lines(tilewalk("explain", "--json", "--my-tiles", mine, stdin=str(MAZE)))
    assert (line["extra"], line["missing"]) == ([[*ADDED]], [[*LOST]])
    rows = tilewalk("draw", "--my-tiles", mine, stdin=str(MAZE)).stdout.splitlines()
    assert (rows[ADDED[0]][ADDED[1]], rows[LOST[0]][LOST[1]]) == ("X", "?")
    root = ElementTree.fromstring(picture(MAZE, my_tiles=MINE)._repr_svg_())
    assert root.find(".//{*}path[@class='extra']").get("d").count("M") == 2


@pytest.mark.parametrize(("side", "n"), [(11, 1), (11, 2), (13, 3), (13, 4)])
def test_each_kind_of_copy_has_the_count_that_is_shown(side, n):
    garden, steps = generate_garden(family="pockets", size=side), side * n + side // 2
    kinds, counts = GardenCase(garden, steps, True, Meter()).copies.kinds(n), {}
    for (r, c), d in oracles.distances(str(garden), steps, True).items():
        counts[r // side, c // side] = counts.get((r // side, c // side), 0) + (d % 2 == steps % 2)
    assert {copy: kind_at(kinds, n, copy).plots for copy in counts} == counts
    assert all(kind.number == sum(kind_at(kinds, n, t) is kind for t in counts) for kind in kinds)
    assert f"They add up to {sum(counts.values())}" in flat(
        explain(garden, steps=steps, tiled=True)
    )


def test_a_puzzle_garden_is_drawn_by_kinds_of_copy():
    drawn = picture(garden := generate_garden(), tiled=True)
    assert "T E O E O E O E T" in str(drawn) and "202299 on each side" in drawn._repr_svg_()
    assert f"{reach(garden, 26501365, tiled=True).plots} plots" in str(drawn)


def test_a_chosen_row_has_numbered_crossings():
    for row in range(12):
        lines = explain(MAZE, row=row).sections[1].lines
        numbers = [
            line[10:].ljust(22) for line in lines[5:] if line.startswith(("  count", " " * 10))
        ]
        written = ["".join(column).strip() for column in zip(*numbers, strict=True)]
        down = sorted(
            min(a, b)[1] for a, b in modelled._steps(PATH) if {a[0], b[0]} == {row, row + 1}
        )
        assert {col: int(n) for col, n in enumerate(written) if n} == {
            c: k for k, c in enumerate(down, 1)
        }
    with pytest.raises(MapError, match="no row 12"):
        explain(MAZE, row=12)
