"""A command, a function and the playground's pasted code are all judged by one set of rules."""

import json
import re
import sys
from html import unescape

import pytest
from helpers import flat, tilewalk
from playground import bridge, sandbox
from projects import QUICK
from solvers import PYTHON

from tilewalk import check_solver
from tilewalk.check.campaign import Budget

RIGHT = PYTHON.replace("SHIFT", "0")
SOLVERS = {
    "pass": "solve(text) if len(text) < 10**5 else None",
    "wrong-answer": "solve(text, len(text.split()) == 32)",
    "crash": "solve(text)[2]",
    "unreadable": "'no idea'",
}


def program(expression):
    return f"{RIGHT}\ntext = open(0).read()\nprint({expression})"


def on_the_page(source, puzzle, folder, monkeypatch, experiments=0):
    """Serve the playground's job as its JavaScript does, and give the text of its report."""
    monkeypatch.chdir(folder)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr("playground.checking._BUDGET", Budget(0, experiments))
    form = {"solver": source, "language": "python", "puzzle": puzzle}
    job = bridge.start("check", json.dumps(form), lambda *_: None)
    message = json.loads(next(job))
    while "run" in message:
        message = json.loads(job.send(sandbox.run(source, message["run"])))
    return flat(unescape(re.sub("<[^>]*>", " ", message["report_html"])))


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
    page = on_the_page(source, "pipes", tmp_path, monkeypatch)
    (tmp_path / "input.txt").unlink()
    for text in (tilewalk(*words).stdout, library, page):
        assert text.startswith(f"{verdict}: your solver")
    assert not re.search(r"--[a-z]", library + page) and not re.search(r"\w=", page)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("print(6942, 297)", "does not seem to read ours"),
        ("print(len(open(0).read()) ** 3)", "No answer matched either puzzle."),
        ("import sys; sys.exit('broken')", "fails whatever it is given."),
    ],
)
def test_the_page_refuses_for_the_commands_reasons(source, reason, tmp_path, monkeypatch):
    page = on_the_page(source, "", tmp_path, monkeypatch)
    (tmp_path / "input.txt").unlink()
    run = tilewalk("check", "--", sys.executable, "-Sc", source)
    assert run.returncode == 2 and reason in run.stderr
    assert page.startswith("No verdict") and reason in page and "--" not in page


@pytest.mark.parametrize("text", ["S7\nLJ\n\nS7\nLJ", "F7.\nLS7\n.LJ", "..\n.."])
def test_the_page_names_no_flag_for_a_map_that_needs_a_choice(text):
    form = json.dumps({"map": text, "steps": "", "tiled": False})
    *_, last = map(json.loads, bridge.start("solve", form, lambda *_: None))
    assert "--" in tilewalk("explain", stdin=text).stderr and not re.search("--|=", last["error"])


def test_the_page_runs_the_experiments_too(tmp_path, monkeypatch):
    source = program("solve(text, len(text.split()) > text.index(chr(10)))")
    page = on_the_page(source, "pipes", tmp_path, monkeypatch, experiments=600)
    assert "Part 2 goes wrong when the map is taller than it is wide" in page
    assert "always exactly 1 too high" in page and "Right: 0, with ground added" in page
