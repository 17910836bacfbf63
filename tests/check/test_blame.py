import modelled
import pytest

from tilewalk import Maze, find_loop, generate_maze
from tilewalk.debug.check.blame import blame
from tilewalk.debug.check.judge import Trial
from tilewalk.debug.check.runs import Run
from tilewalk.debug.kinds import PUZZLES

JUNK_INSIDE = ["S---7\n|-..|\nL---J", "S----7\n|.--.|\nL----J"]


def trial(text, more=0):
    problem = PUZZLES["pipes"].problem(Maze.parse(text))
    got = modelled.rays(text, ["only-ground"]) + more
    assert got != find_loop(problem.input).enclosed
    return Trial(problem, "wrong-answer", 2, {2: got}, Run("exit", 0, "", ""))


@pytest.mark.parametrize(("maps", "named"), [(1, False), (2, True)])
def test_a_mistake_is_named_only_after_two_wrong_answers(maps, named):
    failure, *seen = map(trial, JUNK_INSIDE[:maps])
    found = blame(failure, seen, "")
    ids = [cause.id for suspect in found.suspects for cause in suspect.causes]
    assert ("only-ground" in ids, bool(ids), found.answers) == (named, named, maps * named)


@pytest.mark.parametrize(("others", "fits"), [(1, 11), (4, 8), (5, None)])
def test_a_mistake_that_fits_most_answers_is_only_a_possibility(others, fits):
    mazes = (generate_maze(size=40 + n, seed=n) for n in range(12))
    failure, *seen = (trial(str(maze), -1000 * (n < others)) for n, maze in enumerate(mazes))
    found = blame(failure, seen, "")
    counts = {p.suspect.causes[0].id: (p.fits, p.wrong) for p in found.possibilities}
    assert not found.suspects and counts.get("only-ground") == (fits and (fits, 12))


@pytest.mark.parametrize(("both", "named"), [(1, False), (2, True)])
def test_a_second_mistake_needs_two_maps_that_show_it(both, named):
    pair = ["only-ground", "s-never-crosses"]
    mazes = [str(generate_maze(size=30, seed=n)) for n in range(60)]
    extra = {text: modelled.rays(text, pair) - modelled.rays(text, pair[:1]) for text in mazes}
    plain, odd = ([text for text in mazes if bool(extra[text]) == shows] for shows in (0, 1))
    failure, *seen = (trial(text, extra[text]) for text in plain[:6] + odd[:both])
    found = blame(failure, seen, "").suspects
    assert [[cause.id for cause in each.causes] for each in found[:1]] == [pair[::-1]] * named


def test_one_right_answer_rules_a_possibility_out():
    failure, *seen = (trial(str(generate_maze(size=40 + n, seed=n)), -(n < 1)) for n in range(9))
    clean = [PUZZLES["pipes"].problem(Maze.parse(f"S{'-' * n}7\nL{'-' * n}J")) for n in range(9)]
    junky = PUZZLES["pipes"].problem(Maze.parse(JUNK_INSIDE[0]))
    right = [Trial(p, "pass", None, {**p.answers}, failure.run) for p in (*clean, junky)]
    assert blame(failure, seen + right[:-1], "").possibilities
    assert not blame(failure, seen + right, "").possibilities
