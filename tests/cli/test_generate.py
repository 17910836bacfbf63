import hashlib

import faulty
import oracles
import pytest
from helpers import json_lines, sizes, tilewalk

from tilewalk import (
    LimitError,
    MapError,
    explain,
    find_loop,
    generate_garden,
    generate_maze,
    growth_law,
)
from tilewalk.debug.garden.families import GARDENS
from tilewalk.debug.pipes.families import MAZES
from tilewalk.debug.polygon.families import CORNERS, MOVES

BREAKS = {
    "border": "S off the border",
    "junk-at-start": "exactly two pipes at S",
    "no-lanes": "clear middle lanes",
    "off-centre": "centred start",
    "oblong": "square",
    "even-side": "centred start",
    "pockets": "no sealed pockets",
    "detours": "no detours that matter",
    "fit-fails": "three-point fit is exact",
}


def broken(grid, **options):
    return {check.name for check in explain(grid, **options).checks if not check.holds}


@pytest.mark.parametrize("family", MAZES)
def test_mazes_break_only_what_they_mean_to(family):
    for seed, size in enumerate(sizes(MAZES[family], 9)):
        maze = generate_maze(family=family, size=size, seed=seed)
        assert maze.shape == size
        assert broken(maze) == {BREAKS.get(family)} - {None}
        fault = {
            "squeeze": "flood fill that cannot squeeze",
            "junk-inside": "only ground counted as enclosed",
        }
        if family in fault:
            assert faulty.pipes(str(maze), fault[family])[1] != find_loop(maze).enclosed


def test_the_puzzle_maze_is_long_and_hides_every_shape():
    assert {find_loop(generate_maze(size=12, seed=n)).start_pipe for n in range(40)} == set(
        "|-LJ7F"
    )
    assert find_loop(generate_maze()).length > 140 * 140 // 2


@pytest.mark.parametrize("family", GARDENS)
def test_gardens_break_what_they_mean_to(family):
    every = sizes(
        GARDENS[family], 31 if GARDENS[family].puzzle_like or family == "fit-fails" else 9
    )
    for seed, size in enumerate(every):
        garden = generate_garden(family=family, size=size, seed=seed)
        assert garden.shape == size
        if family in BREAKS or family == "puzzle":
            found = broken(garden, steps=size[1] * 1001 + size[1] // 2, tiled=True)
            wanted = {BREAKS.get(family)} - {None}
            assert found == wanted if GARDENS[family].puzzle_like else found >= wanted
            assert family != "fit-fails" or not found & {"clear middle lanes", "clear border"}
        elif family != "scatter":
            assert growth_law(garden).rank == (1 if family == "corridor" else 2)


def test_a_late_lane_takes_over_late():
    law = growth_law(generate_garden(family="late-lane", size=15))
    assert law.holds_from > 30 * 15


def test_the_same_seed_gives_the_same_map_everywhere():
    """Compiled or interpreted, on any platform. Change this digest only with the version."""
    maps = [generate_maze(family=name, size=size, seed=7) for name in MAZES for size in (9, 40)]
    for name, family in [*GARDENS.items()][:11]:
        maps.append(generate_garden(family=name, size=sizes(family, 33)[-1], seed=7))
    assert hashlib.sha256("".join(map(str, maps)).encode()).hexdigest()[:16] == "c1f1515cd97137cc"
    newer = "".join(str(generate_garden(family=name, size=33, seed=7)) for name in [*GARDENS][11:])
    assert hashlib.sha256(newer.encode()).hexdigest()[:16] == "da55efcc51d270e9"
    assert generate_maze(size=9, seed=1) != generate_maze(size=9, seed=2)


def test_refusals():
    for options in ({"size": 12}, {"size": (3, 5)}, {"size": -1}, {"family": "spiral"}):
        with pytest.raises(MapError):
            generate_garden(**options)
    with pytest.raises(LimitError):
        generate_maze(size=10_001)


def test_the_command():
    text = str(generate_maze(family="spiral", size=(7, 9), seed=3))
    words = "generate", "pipes", "--family", "spiral", "--size", "7x9", "--seed", 3
    assert tilewalk(*words).stdout == text
    (path,) = oracles.loops(text).values()
    answers = f"\nPart 1: {len(path) // 2}\nPart 2: {oracles.pick(path)}\n"
    assert tilewalk(*words, "--answers").stdout == text + answers
    listed = json_lines(tilewalk("generate", "--list", "--json"))
    assert [line["family"] for line in listed] == [*MAZES, *GARDENS, *CORNERS, *MOVES]
    assert tilewalk("generate", "garden", "--size", "4").returncode == 2
