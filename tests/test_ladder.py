"""The plain maps that experiments work upwards from."""

import pytest

from tilewalk import generate_garden, generate_maze
from tilewalk.debug.dice import Dice
from tilewalk.debug.kinds import puzzle_of

STARTS = {"straight-at-start", "start-pipe", "orientation", "steps-parity", "copies-parity"}


def ladder(grid, resize, **options):
    problem = puzzle_of(grid).problem(grid, **options)
    return problem, problem.variants.ladder(resize, "steps" in options)


def features(problem):
    return {factor.id for factor, tags in problem.variants.features.items() if tags} - STARTS


@pytest.mark.parametrize("slack", range(4))
@pytest.mark.parametrize(
    ("grid", "options"),
    [
        (generate_maze(size=20), {}),
        (generate_garden(size=21), {"steps": 9}),
        (generate_garden(size=21), {"steps": 52, "tiled": True}),
    ],
    ids=["maze", "garden", "tiled garden"],
)
def test_every_feature_has_a_rung_and_the_first_rung_has_none(grid, options, slack):
    problem, rungs = ladder(grid, True, **options)
    firsts = [next(rung.problems(Dice(f"{slack} {n}"), slack)) for n, rung in enumerate(rungs)]
    assert not features(firsts[0])
    unused = {"past-edge" if options.get("tiled") else "many-copies"}
    every = {factor.id for factor in problem.variants.features} - STARTS - unused
    assert set().union(*map(features, firsts)) == every


def test_the_plain_mazes_have_every_kind_of_start():
    _, rungs = ladder(generate_maze(size=20), True)
    plain = [next(rung.problems(Dice(""), 0)) for rung in rungs if not rung.level]
    assert (
        len({(*problem.variants.features.values(),)[-1] for problem in plain}) == len(plain) == 12
    )


@pytest.mark.parametrize("grid", [generate_maze(size=(20, 23)), generate_garden()])
def test_a_size_that_is_built_in_is_kept(grid):
    _, rungs = ladder(grid, False)
    firsts = (next(rung.problems(Dice(""), 1)) for rung in rungs)
    assert {problem.shape for problem in firsts} == {grid.shape}
