import pickle

import oracles
import pytest
from helpers import mazes
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewalk import MapError, Maze, find_loop

TWO_LOOPS = "F7..\nLS-7\n.|.|\n.L-J"


def assert_matches_oracles(text, pipe, path, loop):
    inside = oracles.flooded(text, path)
    assert (loop.start_pipe, loop.length, loop.farthest) == (pipe, len(path), len(path) // 2)
    assert loop.enclosed == len(inside) == oracles.pick(path)
    assert set(zip(*loop.inside().nonzero(), strict=True)) == inside
    assert [*map(tuple, loop.path().tolist())] in (path, path[:1] + path[:0:-1])


@given(mazes)
def test_agrees_with_flood_fill_and_pick_under_every_symmetry(maze):
    answers = set()
    for text in oracles.symmetries(str(maze)):
        ((pipe, path),) = oracles.loops(text).items()
        assert_matches_oracles(text, pipe, path, loop := find_loop(Maze.parse(text)))
        answers.add((loop.farthest, loop.enclosed))
    assert len(answers) == 1


@settings(max_examples=400)
@given(mazes, st.lists(st.tuples(st.integers(0, 200), st.sampled_from("|-LJ7F.")), max_size=4))
def test_a_damaged_maze_is_solved_or_refused_as_the_oracle_says(maze, damage):
    tiles = list(str(maze))
    for at, tile in damage:
        if tiles[at % len(tiles)] not in "S\n":
            tiles[at % len(tiles)] = tile
    found = oracles.loops(text := "".join(tiles))
    for pipe, path in found.items():
        assert_matches_oracles(text, pipe, path, find_loop(Maze.parse(text), start_pipe=pipe))
    if len(found) != 1:
        with pytest.raises(MapError, match=r"line \d+, column \d+: .*loop"):
            find_loop(Maze.parse(text))


@pytest.mark.parametrize("text", [*oracles.symmetries(TWO_LOOPS)])
def test_two_loops_need_a_choice(text):
    with pytest.raises(MapError, match="two loops.*start_pipe="):
        find_loop(Maze.parse(text))
    for pipe, path in oracles.loops(text).items():
        assert_matches_oracles(text, pipe, path, find_loop(Maze.parse(text), start_pipe=pipe))


@pytest.mark.parametrize("pipe", ["|", "X", "", "S", "FF"])
def test_a_wrong_start_pipe_is_refused(pipe):
    with pytest.raises(MapError):
        find_loop(Maze.parse(TWO_LOOPS), start_pipe=pipe)


def test_a_break_is_placed_in_the_source_file():
    with pytest.raises(MapError, match=r"line 5, column 7: .*'J'.* line 4, column 7"):
        find_loop(Maze.parse("My broken maze\n\n  S - 7\n  | . .\n  L - J\n"))


def test_a_row_does_not_continue_on_the_next():
    with pytest.raises(MapError, match="off the map"):
        find_loop(Maze.parse(".S-\n7|.\nLJ."))


def test_results_are_immutable_values():
    loop = find_loop(Maze.parse("S-7\n|.|\nL-J"))
    with pytest.raises(AttributeError):
        loop.enclosed = 5
    loop.inside()[:] = False
    assert loop.inside().sum() == 1
    assert {pickle.loads(pickle.dumps(loop))} == {loop}
