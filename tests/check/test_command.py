import os
import re
import shlex
import shutil
import subprocess
import sys

import faulty
import oracles
import projects
import pytest
from helpers import COMMAND, json_lines, posix_only, tilewalk

pytestmark = pytest.mark.slow
FAULTY = [sys.executable, "-S", "faulty.py"]
OURS = [*COMMAND, "pipes", "--quiet"]


def script(shift, reading="sys.stdin.read()"):
    return projects.script(reading).replace("SHIFT", str(shift))


@pytest.fixture(autouse=True)
def in_a_small_project(tmp_path_factory, monkeypatch):
    """Otherwise our whole repository would be the solver's project."""
    monkeypatch.chdir(tmp_path_factory.mktemp("solver"))
    for module in (faulty, oracles):
        shutil.copy(module.__file__, os.curdir)


def check(kind, options, *command, **more):
    run = tilewalk("check", kind, "--json", *options.split(), "--", *command, **more)
    (line,) = json_lines(run)
    assert run.returncode == (line.get("verdict") != "pass"), line
    return line


@pytest.mark.parametrize(
    ("kind", "options", "command"),
    [
        ("pipes", "--all-families --cases 18 --jobs 2", [*OURS, "{input}"]),
        ("garden", "--all-families --cases 22 --jobs 2", [*FAULTY, "bounded", "none", "{steps}"]),
        ("garden", "--tiled --cases 9", [*FAULTY, "tiled", "none", "{steps}"]),
        ("garden", "--tiled --cases 9", [*FAULTY, "tiled", "three-point fit", "{steps}"]),
        ("garden", "--cases 3", [*COMMAND, "garden", "--quiet"]),
    ],
)
def test_correct_solvers_pass(kind, options, command):
    line = check(kind, options, *command)
    assert (line["verdict"], line["passed"]) == ("pass", int(re.search(r"cases (\d+)", options)[1]))


@pytest.mark.parametrize(
    ("words", "solver", "promises"),
    [
        ("pipes --family junk-at-start", ["pipes", "first pipe that points at S"], 1),
        ("garden --tiled", ["tiled", "bounded for tiled", "{steps}"], 0),
    ],
)
def test_a_failure_as_json(words, solver, promises):
    kind, options = words.split(maxsplit=1)
    line = check(kind, options + " --shrink-seconds 0", *FAULTY, *solver)
    if kind == "pipes":
        got, right = (faulty.pipes(line["map"], how)[line["part"] - 1] for how in (solver[1], ""))
    else:
        got, right = (oracles.simulate(line["map"], int(line["steps"]), t)[-1] for t in (0, 1))
        assert [mistake["name"] for mistake in line["mistakes"]] == [solver[1]]
    assert (line["verdict"], line["got"], line["expected"]) == (
        "wrong-answer",
        str(got),
        str(right),
    )
    assert len(line["broken_promises"]) == promises


def python(code):
    return [sys.executable, "-S", "-c", code]


def test_one_question_may_have_either_label():
    code = f"import runpy; print(end='Part 1: '); runpy.run_path({FAULTY[2]!r}, None, '__main__')"
    path = "import sys; sys.path[0] = '.'; "
    command = [*python(path + code), "tiled", "none", "{steps}"]
    assert check("garden", "--tiled --cases 2", *command)["verdict"] == "pass"


def replayed(report):
    ours = subprocess.list2cmdline(COMMAND) if os.name == "nt" else shlex.join(COMMAND)
    line = report.splitlines()[-1].strip().replace("tilewalk check", f"{ours} check")
    return subprocess.run(line, shell=True, capture_output=True, text=True)


@posix_only
def test_a_command_with_line_breaks_is_replayed():
    report = tilewalk(
        "check", "--shrink-seconds=0", "--experiment-seconds=0", "--", *python(script(1))
    ).stdout
    again = replayed(report)
    assert again.returncode == 1 and again.stdout.split("\n")[:6] == report.split("\n")[:6]


def test_the_report_saves_files_and_its_replay_works(tmp_path):
    solver = [*FAULTY, "pipes", "whole length for the farthest"]
    for options in ([], ["--save", tmp_path]):
        report = tilewalk(
            "check", "pipes", "--experiment-seconds=0", *options, "--", *solver
        ).stdout
        assert "Wrong: 4, and should be 2." in report and "Divide the length by 2" in report
        again = replayed(report)
        assert again.returncode == 1 and "Wrong: 4, and should be 2." in again.stdout
    assert (tmp_path / "failing-map.txt").read_text() in report


@pytest.mark.parametrize("name", ["input.txt", "data/day 10.txt", "../inputs/10"])
def test_a_fixed_name_never_touches_the_users_file(name, tmp_path):
    (work := tmp_path / "project" / "work").mkdir(parents=True)
    (own := work / name).parent.mkdir(exist_ok=True)
    own.write_text("mine")
    (work / "helper.py").write_text("from tilewalk.cli import main")
    code = f"import sys; sys.path[0] = '.'; import helper; helper.main(['pipes', '-q', {name!r}])"
    (tmp_path / "solve.py").write_text(f"{code}; open({name!r}, 'w').close()")
    run = tilewalk(
        "check",
        "pipes",
        "--cases=2",
        "--as",
        name,
        "--",
        sys.executable,
        "../../solve.py",
        cwd=work,
    )
    assert (run.returncode, own.read_text()) == (0, "mine")


@pytest.mark.parametrize(("word", "rest"), [("../inputs/10", ""), ("../inputs", "/10")])
def test_a_command_that_names_the_input_gets_ours(word, rest, tmp_path):
    for folder in ("work", "inputs"):
        (tmp_path / folder).mkdir()
    (own := tmp_path / "inputs" / "10").write_text("mine")
    code = script(0, f"open(sys.argv[1] + {rest!r}).read()") + f"open(sys.argv[1] + {rest!r}, 'w')"
    solver = [*python(code), word]
    line = check("pipes", "--cases 2 --as ../inputs/10", *solver, cwd=tmp_path / "work")
    assert (line["verdict"], own.read_text()) == ("pass", "mine")


@pytest.mark.parametrize(
    "words",
    [
        "pipes",
        "pipes -- no-such-program",
        "pipes --tiled -- cat",
        "pipes --family nope -- cat",
        "pipes --as /etc/input -- cat",
        "garden --steps 5 -- cat",
        "garden --size 4 -- cat",
        "garden --answer-regex ( -- cat",
    ],
)
def test_bad_usage(words):
    words = [sys.executable if word == "cat" else word for word in words.split()]
    assert tilewalk("check", *words).returncode == 2
