import modelled
import pytest

from tilewalk import Maze, find_loop
from tilewalk.check.blame import blame
from tilewalk.check.detect.study import Study
from tilewalk.check.judge import Judge, Trial
from tilewalk.check.plan import Plan
from tilewalk.check.runs import Feed, Run, serve
from tilewalk.core.progress import Meter
from tilewalk.kinds import PUZZLES

JUNK_INSIDE = ["S---7\n|-..|\nL---J", "S----7\n|.--.|\nL----J"]


def trial(text):
    problem = PUZZLES["pipes"].problem(Maze.parse(text))
    got = modelled.rays(text, ["only-ground"])
    assert got < find_loop(problem.grid).enclosed
    return Trial(problem, "wrong-answer", 2, {2: got}, Run("exit", 0, "", ""))


@pytest.mark.parametrize(("maps", "named"), [(1, False), (2, True)])
def test_a_mistake_is_named_only_after_two_wrong_answers(maps, named):
    failure, *seen = map(trial, JUNK_INSIDE[:maps])
    study = Study(Plan(PUZZLES["pipes"], size=(3, 3)), Judge(Feed()), ())
    found = serve(blame(failure, seen, study, 0, Meter()), lambda ask: Run("exit", 1, "", ""))
    ids = [cause.id for suspect in found.suspects for cause in suspect.causes]
    assert ("only-ground" in ids, bool(ids), found.answers) == (named, named, maps * named)
