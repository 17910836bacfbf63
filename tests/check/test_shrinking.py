"""Faulty solvers are caught, their maps are shrunk, and their faults are named."""

from functools import partial

import faulty
import oracles
import pytest

from tilewalk import check_solver, generate_maze


def maze_solver(fault):
    return partial(faulty.pipes, fault=fault)


def tiles(report):
    return len(report.map.replace("\n", ""))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("fault", faulty.MAZE_FAULTS)
def test_faulty_maze_solvers_are_caught_and_shrunk(fault):
    report = check_solver("pipes", maze_solver(fault))
    assert (report.verdict, report.broken_promises) == ("wrong-answer", ())
    assert tiles(report) <= 40 and [mistake.name for mistake in report.mistakes] == [fault]
    for answer, how in ((report.got, fault), (report.expected, "none")):
        assert answer == faulty.pipes(report.map, how)[report.part - 1]


@pytest.mark.parametrize(
    ("fault", "family", "verdict", "promise"),
    [
        ("no bounds check", "border", "crash", "S off the border"),
        ("first pipe that points at S", "junk-at-start", "wrong-answer", "exactly two pipes at S"),
    ],
)
def test_a_family_exposes_what_the_puzzle_does_not(fault, family, verdict, promise):
    assert check_solver("pipes", maze_solver(fault), cases=12, size=6).verdict == "pass"
    report = check_solver("pipes", maze_solver(fault), families=[family])
    assert (report.verdict, report.broken_promises) == (verdict, (promise,)) and tiles(report) <= 40


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "tiled", "families", "most"),
    [
        ("parity ignored", False, [], 40),
        ("N off by one", False, [], 40),
        ("tiled for bounded", False, [], 40),
        ("bounded for tiled", True, [], 40),
        ("S not a plot", True, [], 40),
        ("three-point fit", True, ["no-lanes"], 40),
        ("Manhattan distance", True, [], 121),  # The ladder's least detour, between clear lanes.
        ("sealed pockets counted", True, [], 81),
    ],
)
def test_faulty_garden_solvers_are_caught_and_shrunk(fault, tiled, families, most):
    solve = partial(faulty.garden, fault=fault, tiled=tiled)
    report = check_solver("garden", solve, tiled=tiled, families=families)
    assert report.verdict == "wrong-answer" and tiles(report) <= most
    assert report.expected == oracles.simulate(report.map, report.steps, tiled)[-1]
    assert [mistake.name for mistake in report.mistakes] == [fault]
    broken = report.broken_promises
    assert "clear middle lanes" in broken if families else not broken


@pytest.mark.parametrize(
    ("fault", "part", "is_told"),
    [
        ("tiled for bounded", None, True),
        ("tiled for bounded", 1, False),
        ("N off by one", None, False),
    ],
)
def test_a_part_2_solver_that_was_asked_part_1_is_told_so_first(fault, part, is_told):
    solve = partial(faulty.garden, fault=fault, tiled=False)
    report = check_solver("garden", solve, part=part, shrink_seconds=0, experiment_seconds=0)
    before_the_verdict, _ = str(report).split("wrong-answer")
    assert ("tiled=True" in before_the_verdict) == is_told


@pytest.mark.sampled
def test_a_large_maze_shrinks_by_geometry():
    maze, solve = (
        generate_maze(family="squeeze", size=24),
        maze_solver("flood fill that cannot squeeze"),
    )
    report = check_solver("pipes", solve, map=maze, shrink_seconds=120)
    assert report.verdict == "wrong-answer" and tiles(report) <= 64
    (path,), grid = oracles.loops(report.map).values(), oracles.tiles(report.map)
    assert {grid[path[1]], grid[path[-1]]} <= {*"|-"}  # As in the maze. That takes some room.
