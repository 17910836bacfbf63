"""Faults that the catalogue lacks are found by experiment, and nothing false is said of them."""

import itertools
import re

import oracles
import planted
import pytest
from helpers import flat

from tilewalk import Garden, Maze, check_solver, find_loop, reach

pytestmark = pytest.mark.slow
AMPLE = {"shrink_seconds": 600, "experiment_seconds": 3600}  # So that no result depends on speed.
JUNK_INSIDE = ("junk-inside", "there are junk pipes inside the loop")
JUNK_OUTSIDE = ("junk-outside", "there are junk pipes outside the loop")
SQUEEZE = ("squeeze", "some tile's way to the outside is a squeeze between two pipes")
L_OR_J = ("start-pipe", "S hides L or J")
TALL = ("not-square", "the map is taller than it is wide")
# Each solver's part, the conditions that are true of it, and what else the report must say.
MAZE_FAULTS = {
    "fills_only_from_ground": (2, [JUNK_INSIDE], "always too low"),
    "squeezes_in_straight_lines": (2, [SQUEEZE], "always too high"),
    "steps_to_whatever_points_back": (1, [JUNK_INSIDE, JUNK_OUTSIDE], "never otherwise"),
    "no_signed_crossing_out_of_start": (
        2,
        [("start-pipe", "S hides |, J or 7, and so does not open to the east")],
        "Moving S mended",
    ),
    "always_leaves_southwards": (
        1,
        [("start-pipe", "S hides -, L or J, and so does not open to the south")],
        "Your solver crashes when",
    ),
    "loses_the_tile_after_start": (2, [], "It is always exactly 1 too high."),
    "marks_start_at_column_and_row": (2, [], "It is always exactly 1 too low."),
    "stretch_is_one_crossing": (2, [], "We found no feature"),
    "junk_is_a_leak": (2, [JUNK_INSIDE, SQUEEZE], "never otherwise"),
    "swaps_j_and_l_for_7_and_f": (2, [L_OR_J], "goes wrong only when"),
    "skips_the_first_column": (
        2,
        [("loop-on-border", "the loop touches the left edge of the map")],
        "Adding a margin mended",
    ),
    "takes_height_for_width": (2, [("not-square", "the map is wider than it is tall")], "square"),
    "assumes_clockwise": (
        2,
        [
            (
                "orientation",
                "the loop runs anticlockwise from S, if you leave S by the first open side of "
                "north, east, south and west",
            )
        ],
        "Right: 0, with the map mirrored",
    ),
    "has_two_faults": (2, [JUNK_INSIDE, L_OR_J], ", or when"),
    "needs_two_things": (2, [TALL, ("start-pipe", "S hides 7 or F")], ", and also"),
    "counts_junk_inside_twice": (
        2,
        [JUNK_INSIDE],
        "high by exactly the number of junk pipes inside",
    ),
}
GARDEN_FAULTS = {
    "adds_every_sealed_plot": ("pocket", False),
    "walks_only_away_from_start": ("detour", False),
    "counts_rocks_it_bumps_into": ("rocks", False),
    "counts_even_distances": ("steps-parity", False),
    "forgets_the_copies": ("past-edge", False),
    "is_right_for_even_copies": ("copies-parity", True),
}


def right_answer(text, part):
    (path,) = oracles.loops(text).values()
    return len(path) // 2 if part == 1 else len(oracles.flooded(text, path))


@pytest.mark.parametrize("name", MAZE_FAULTS)
def test_planted_faults_in_maze_solvers(name):
    solve, (part, conditions, words) = getattr(planted, name), MAZE_FAULTS[name]
    report = check_solver("pipes", solve, part=part, **AMPLE)
    assert sorted((each.id, each.text) for each in report.conditions) == sorted(conditions)
    assert words in flat(report) and re.search(r"S hides [-|LJ7F]\.", str(report))
    for each in report.conditions:
        assert each.failed_otherwise == 0 < each.maps_otherwise and each.mended == each.undone >= 3
    assert report.twin or not conditions
    if report.twin:
        assert solve(report.twin.map) == right_answer(report.twin.map, part)


@pytest.mark.parametrize("name", GARDEN_FAULTS)
def test_planted_faults_in_garden_solvers(name):
    solve, (condition, tiled) = getattr(planted, name), GARDEN_FAULTS[name]
    report = check_solver("garden", solve, tiled=tiled, **AMPLE)
    assert [each.id for each in report.conditions] == [condition]
    twin = report.twin
    assert solve(twin.map, twin.steps) == oracles.simulate(twin.map, twin.steps, tiled)[-1]


@pytest.mark.parametrize(("percent", "seed"), [*itertools.product((5, 30, 60, 90), range(2))])
def test_a_solver_that_fails_at_random_gets_no_condition(percent, seed):
    maze = planted.at_random(lambda text: find_loop(Maze.parse(text)).enclosed, percent, seed)
    garden = planted.at_random(lambda text, n: reach(Garden.parse(text), n).plots, percent, seed)
    options = {"seed": seed, "shrink_seconds": 0, "experiment_seconds": 3600}
    for report in (
        check_solver("pipes", maze, part=2, **options),
        check_solver("garden", lambda text, steps: garden(text, steps), **options),
    ):
        assert (report.verdict, report.conditions) == ("wrong-answer", ())
        assert "We found no feature" in flat(report)


def test_a_size_that_is_fixed_is_kept():
    def solve(text):
        sizes.add((len(text.split()), text.index("\n")))
        return planted.squeezes_in_straight_lines(text)

    sizes = set()
    options = AMPLE | {"shrink_seconds": 0}
    report = check_solver("pipes", solve, part=2, size=(18, 20), **options)
    assert [each.id for each in report.conditions] == ["squeeze"]
    assert {size for size in sizes if size[0] < 30} == {(18, 20)}  # The rest are the probes.


def test_no_map_is_less_like_a_real_input_than_the_failure():
    def solve(text):
        rows = text.split()
        assert "S" not in rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
        seen.append(text)
        return planted.swaps_j_and_l_for_7_and_f(text)

    seen, runs = [], itertools.count()
    report = check_solver("pipes", lambda text: (next(runs), solve(text))[1], part=2, **AMPLE)
    assert report.conditions and len(seen) == next(runs)


def test_without_time_there_are_no_experiments():
    report = check_solver("pipes", planted.has_two_faults, part=2, experiment_seconds=0)
    assert (report.verdict, report.conditions, report.twin) == ("wrong-answer", (), None)
