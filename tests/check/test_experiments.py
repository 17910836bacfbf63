"""Each fault is found by experiment, alone or among others, and nothing false is said of it."""

import itertools
import re

import copy_sums
import oracles
import planted
import pytest
from helpers import flat, unwatched

from tilewalk import Garden, Maze, check_solver, find_loop, reach

pytestmark = pytest.mark.slow
AMPLE = {"shrink_seconds": 600, "experiment_seconds": 3600}  # So that no result depends on speed.
# Each solver's part, the ids of its faults, and what the list that leads the report must say.
MAZE_FAULTS = {
    "fills_only_from_ground": (2, "junk-inside", "differently from `.`"),
    "squeezes_in_straight_lines": (2, "squeeze", "pass between pipes"),
    "steps_to_whatever_points_back": (1, "junk-outside", "both pipes open to each other"),
    "no_signed_crossing_out_of_start": (2, "start-pipe", "do not open to the east"),
    "always_leaves_southwards": (1, "start-pipe", "crashes when S hides -, L or J"),
    "loses_the_tile_after_start": (2, "plain-map", "exactly 1 too high"),
    "marks_start_at_column_and_row": (2, "plain-map", "exactly 1 too low"),
    "stretch_is_one_crossing": (2, "plain-map", "each unbroken stretch"),
    "junk_is_a_leak": (2, "junk-inside squeeze", "junk pipes inside"),
    "floods_from_tiles_on_the_border": (2, "loop-on-border", "a gap between two pipes on the map"),
    "leaves_by_any_pipe": (1, "junk-beside-start", "which must open towards S"),
    "swaps_the_bends_above_and_below": (1, "bend-at-start", "two bends, to its north and south"),
    "mishandles_l_below_start": (2, "bend-at-start", "joined to L on its south side"),
    "subtracts_one_and_never_replaces_start": (2, "plain-map start-pipe", "S is never counted"),
    "misses_tiles_beside_a_bend": (2, "only-bends", "beside a bend"),
    "leaves_start_out_of_the_loop": (2, "orientation", "S is left out of the loop"),
    "counts_start_when_inside": (2, "orientation", "leaves S out of the loop"),
    "forgets_that_l7_crosses": (2, "row-zigzag", "as in L-7, so"),
    "swaps_j_and_l_for_7_and_f": (2, "start-pipe", "when S hides L or J, so"),
    "skips_the_first_column": (2, "loop-on-border", "touches the left edge"),
    "takes_height_for_width": (2, "not-square", "wider than it is tall"),
    "assumes_clockwise": (2, "orientation", "assumes which way round"),
    "needs_two_things": (2, "not-square", "taller than it is wide, and also S hides 7 or F"),
    "counts_junk_inside_twice": (2, "junk-inside", "junk pipes inside"),
}
SEVERAL = [
    "swaps_j_and_l_for_7_and_f fills_only_from_ground",
    "misses_tiles_beside_a_bend takes_height_for_width",
    "loses_the_tile_after_start squeezes_in_straight_lines",
    "forgets_that_l7_crosses skips_the_first_column",
    "assumes_clockwise counts_junk_inside_twice squeezes_in_straight_lines",
    "marks_start_at_column_and_row swaps_j_and_l_for_7_and_f misses_tiles_beside_a_bend",
    "skips_the_first_column takes_height_for_width fills_only_from_ground",
]
GARDEN_FAULTS = {
    "adds_every_sealed_plot": ("pocket", False),
    "walks_only_away_from_start": ("detour", False),
    "counts_rocks_it_bumps_into": ("rocks", False),
    "counts_even_distances": ("steps-parity", False),
    "forgets_the_copies": ("past-edge", False),
    "is_right_for_even_copies": ("copies-parity", True),
}
WEIGHTS = {
    "large parity": "if the large edge copies counted the wrong parity.",
    "too many whole": "the odd whole copies were counted n^2 + 2*n + 1 times each, and not n^2 - 2",
    "n large": "the large edge copies were counted n times each, and not n - 1 times.",
    "one corner twice": "only in the map's corners (bottom right and bottom left)",
    "short": "gives single rocks their true weights",
}


def error(solve, text, part):
    (path,) = oracles.loops(text).values()
    try:
        return solve(text) - (len(path) // 2 if part == 1 else len(oracles.flooded(text, path)))
    except (ValueError, KeyError, IndexError):
        return None


def lead(report):
    return " ".join(report.sections[0].lines)


def assert_each_fault_has_its_own_evidence(report, solve, part):
    """Its map shows it, its twin shows only the error that every map has, and the counts agree."""
    usual = [error(solve, each.map, part) for each in report.conditions if each.id == "plain-map"]
    assert 0 not in usual
    for each in report.conditions:
        assert each.advice and len(each.map) < 120
        if each.id != "plain-map":
            assert error(solve, each.map, part) != error(solve, each.twin.map, part) == sum(usual)
            assert ", and" not in each.twin.change
            assert each.failed_otherwise == 0 < each.maps_otherwise
            assert each.mended == each.undone >= 3
            counts = f"{each.failed} of {each.maps} maps that met the condition, and on 0 of "
            assert f"{counts}{each.maps_otherwise} that did not" in flat(report)
    assert "We found no feature" not in flat(report)


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", MAZE_FAULTS)
def test_planted_faults_in_maze_solvers(name):
    solve, (part, ids, words) = getattr(planted, name), MAZE_FAULTS[name]
    report = check_solver("pipes", solve, part=part, **AMPLE)
    assert [each.id for each in report.conditions] == ids.split()
    assert words in lead(report) and re.search(r"S hides [-|LJ7F]\.", str(report))
    assert_each_fault_has_its_own_evidence(report, solve, part)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("names", SEVERAL)
def test_pairs_and_triples_of_faults_are_each_named(names):
    solve = planted.together(*(getattr(planted, name) for name in names.split()))
    report = check_solver("pipes", solve, part=2, **AMPLE)
    ids = sorted(MAZE_FAULTS[name][1] for name in names.split())
    assert sorted(each.id for each in report.conditions) == ids
    assert f"in {len(ids)} ways" in report.sections[0].title
    assert_each_fault_has_its_own_evidence(report, solve, 2)


def test_a_known_mistake_is_allowed_for_even_if_another_fault_hides_it_on_half_the_maps():
    report = check_solver("pipes", planted.gives_the_signed_area, part=2, **AMPLE)
    assert [each.id for each in report.conditions] == ["plain-map", "orientation"]
    assert "if the loop's area is given as the answer" in lead(report)


def test_a_condition_leads_with_its_own_advice_since_many_methods_give_the_same_numbers():
    told = lead(check_solver("pipes", planted.leaves_start_out_of_the_loop, part=2, **AMPLE))
    assert re.search(r"so look for code that .*\. It gives just the numbers that you get if", told)


def test_each_part_has_its_own_faults_and_a_right_one_is_said_to_be():
    def solve(text):
        return planted.steps_to_whatever_points_back(text), planted.assumes_clockwise(text)

    told = lead(check_solver("pipes", solve, **AMPLE))
    assert "part 2 goes wrong when the loop runs" in told and "is right" not in told
    assert "part 1 goes wrong when there are junk pipes" in told


def test_a_solver_that_is_wrong_everywhere_is_told_what_its_answer_depends_on():
    def solve(text):
        return planted.stretch_is_one_crossing(text) * 2 + planted.counts_junk_inside_twice(text)

    report = check_solver("pipes", solve, part=2, **AMPLE)
    assert "ground outside the loop, at the bottom, so look at how a scan along a column" in lead(
        report
    )
    assert "Junk inside the loop changes" in lead(report) and "Moving S" not in lead(report)
    assert report.conditions == ()


@pytest.mark.parametrize("name", GARDEN_FAULTS)
def test_planted_faults_in_garden_solvers(name):
    solve, (condition, tiled) = getattr(planted, name), GARDEN_FAULTS[name]
    report = check_solver("garden", solve, tiled=tiled, **AMPLE)
    assert [each.id for each in report.conditions] == [condition]
    twin = report.twin
    assert solve(twin.map, twin.steps) == oracles.simulate(twin.map, twin.steps, tiled)[-1]


@pytest.mark.sampled(5)
@pytest.mark.parametrize("fault", WEIGHTS)
def test_single_rocks_show_which_kind_of_copy_is_miscounted(fault):
    told = lead(
        check_solver("garden", unwatched(copy_sums.sums_the_copies(fault)), part=2, **AMPLE)
    )
    assert WEIGHTS[fault] in told and "Fault 2" not in told and "quadratic" not in told


@pytest.mark.sampled(4)
@pytest.mark.parametrize(("percent", "seed"), [(5, 0), (30, 1), (60, 0), (90, 1)])
def test_a_solver_that_fails_at_random_gets_no_condition(percent, seed):
    maze = planted.at_random(lambda text: find_loop(Maze.parse(text)).enclosed, percent, seed)
    garden = planted.at_random(lambda text, n: reach(Garden.parse(text), n).plots, percent, seed)
    options = {"seed": seed, "shrink_seconds": 0, "experiment_seconds": 3600}
    for report in (
        check_solver("pipes", maze, part=2, **options),
        check_solver("garden", lambda text, steps: garden(text, steps), **options),
    ):
        assert (report.verdict, report.conditions) == ("wrong-answer", ())
        assert "goes wrong when" not in lead(report) and "exactly" not in lead(report)


def test_ground_next_to_the_start_is_tried_and_a_crash_gets_advice_for_a_crash():
    def solve(text):
        (path,), grid = oracles.loops(text).values(), oracles.tiles(text)
        pipes = [grid[path[0][0] + down, path[0][1] + across] for down, across in oracles.MOVES]
        return len(path) // 2 // ("." not in pipes)

    assert "crashes even on the plainest maps, so start at its error" in lead(
        check_solver("pipes", solve, part=1, **AMPLE)
    )


@pytest.mark.sampled
def test_the_maps_are_counted_alike_wherever_they_are_counted():
    def solve(text):
        loop = find_loop(Maze.parse(text))
        return loop.farthest, erratic(text)

    erratic = planted.at_random(lambda text: find_loop(Maze.parse(text)).enclosed, 20, 0)
    told = lead(check_solver("pipes", solve, **AMPLE))
    right, tried = re.search(r"right on all (\d+) maps .* of the (\d+) maps", told).groups()
    assert right == tried


@pytest.mark.sampled
def test_two_known_mistakes_that_predict_every_answer_lead_the_report():
    solve = unwatched(copy_sums.sums_the_copies("swapped and one ring short"))
    told = lead(check_solver("garden", solve, part=2, **AMPLE))
    assert "plainest maps, with just the numbers that you get if the odd and even copies" in told
    assert told.count("is off by one") == 1


def test_a_slow_solver_gets_a_lead_from_its_first_few_runs(monkeypatch):
    """The clock moves on by two seconds with each run, and at no other time."""

    def solve(text):
        clock[0] += 2
        return planted.misses_tiles_beside_a_bend(text)

    clock = [0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    report = check_solver("pipes", solve, part=2)
    assert "It seems that part 2 goes wrong when an enclosed patch" in lead(report)
    assert "ran out of time" in lead(report) and report.conditions == ()
    assert len(report.map) < 220 and report.twin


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
    report = check_solver("pipes", planted.junk_is_a_leak, part=2, experiment_seconds=0)
    assert (report.verdict, report.conditions, report.twin) == ("wrong-answer", (), None)
