"""A command, a function and the playground's pasted code are all judged by one set of rules."""

import re
import sys

import pytest
from helpers import flat, tilewalk
from jobs import checked
from projects import QUICK
from solvers import PYTHON

from tilewalk import check_solver

RIGHT = PYTHON.replace("SHIFT", "0")
SOLVERS = {
    "pass": "solve(text) if len(text) < 10**5 else None",
    "wrong-answer": "solve(text, len(text.split()) == 32)",
    "crash": "solve(text)[2]",
    "unreadable": "'no idea'",
}
BADGES = dict(zip(SOLVERS, ("Pass", "Wrong answer", "Crash", "No clear answer"), strict=True))


def program(expression):
    return f"{RIGHT}\ntext = open(0).read()\nprint({expression})"


@pytest.mark.parametrize("verdict", SOLVERS)
def test_all_three_give_one_verdict_and_only_the_command_names_flags(
    verdict, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    source, scope = program(SOLVERS[verdict]), {}
    exec(RIGHT, scope)
    function = eval(f"lambda text: {SOLVERS[verdict]}", scope)
    words = "check", "pipes", "--cases=4", *QUICK, "--", sys.executable, "-Sc", source
    library = flat(check_solver("pipes", function, cases=4, shrink_seconds=0, experiment_seconds=0))
    page = checked(source, puzzle="pipes")["text"]
    for text in (tilewalk(*words).stdout, library):
        assert text.startswith(f"{verdict}: your solver")
    assert page.startswith(f"{BADGES[verdict]} Your solver")
    assert not re.search(r"--[a-z]", library + page) and not re.search(r"\w=", page)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("print(6942, 297)", "does not seem to read ours"),
        ("print(len(open(0).read()) ** 3)", "No answer matched any puzzle that we know."),
        ("import sys; sys.exit('broken')", "fails whatever it is given."),
    ],
)
def test_the_page_refuses_for_the_commands_reasons(source, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = checked(source)["text"]
    run = tilewalk("check", "--", sys.executable, "-Sc", source)
    assert run.returncode == 2 and reason in run.stderr
    assert page.startswith("No verdict") and reason in page and "--" not in page


def test_the_page_runs_the_experiments_too():
    source = program("solve(text, len(text.split()) > text.index(chr(10)))")
    page = checked(source, experiments=600, puzzle="pipes")["text"]
    assert "Part 2 goes wrong when the map is taller than it is wide" in page
    assert "always exactly 1 too high" in page and ", with ground added to make it square" in page
