import os
import re
import shlex
import signal
import subprocess
import sys
import time

import faulty
import oracles
import pytest
from helpers import COMMAND, json_lines, tilewalk

pytestmark = pytest.mark.slow
FAULTY = [sys.executable, "-S", str(faulty.__file__)]
OURS = [*COMMAND, "pipes", "--quiet"]


def check(kind, options, *command, **more):
    run = tilewalk("check", kind, "--json", *options.split(), "--", *command, **more)
    (line,) = json_lines(run)
    assert run.returncode == (line["verdict"] != "pass")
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


def test_one_question_may_have_either_label():
    command = ["sh", "-c", f"printf 'Part 1: '; {shlex.join(FAULTY)} tiled none {{steps}}"]
    assert check("garden", "--tiled --cases 2", *command)["verdict"] == "pass"


def test_the_report_saves_files_and_its_replay_works(tmp_path):
    solver = [*FAULTY, "pipes", "whole length for the farthest"]
    for options in ([], ["--save", tmp_path]):
        report = tilewalk("check", "pipes", *options, "--", *solver).stdout
        assert "expected  2\n  got       4" in report and "Divide the length by 2" in report
        replay = report.splitlines()[-1].replace("tilewalk check", f"{shlex.join(COMMAND)} check")
        again = subprocess.run(replay, shell=True, capture_output=True, text=True)
        assert again.returncode == 1 and "expected  2\n  got       4" in again.stdout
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
    solver = ["sh", "-c", f'{shlex.join(OURS)} "$0{rest}" && : > "$0{rest}"', word]
    line = check("pipes", "--cases 2 --as ../inputs/10", *solver, cwd=tmp_path / "work")
    assert (line["verdict"], own.read_text()) == ("pass", "mine")


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip() and not state.startswith("Z")


def assert_all_ended(log):
    pids, deadline = log.read_text().split(), time.monotonic() + 10
    while any(map(alive, pids)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert pids and not any(map(alive, pids))


def with_a_child(log, then):
    return ["sh", "-c", f"sleep 300 & echo $$ $! >> {shlex.quote(str(log))}; {then}"]


@pytest.mark.parametrize(
    ("verdict", "options", "then"),
    [
        ("timeout", "--timeout 0.5", "trap '' TERM; sleep 300"),
        ("unreadable", "", "yes"),
        ("unreadable", "", "yes >&2"),
        ("unreadable", "", "echo no idea"),
        ("crash", "", "kill -SEGV $$"),
        ("flaky", "", "echo Part 1: $$"),
        ("pass", "--cases 2", shlex.join(OURS)),
    ],
    ids=["hang", "flood", "flood stderr", "words", "signal", "random", "child"],
)
def test_unruly_solvers_leave_nothing_behind(verdict, options, then, tmp_path):
    line = check("pipes", f"--shrink-seconds 0 {options}", *with_a_child(tmp_path / "pids", then))
    assert line["verdict"] == verdict
    assert then != "echo no idea" or line["stdout"] == "no idea\n"
    assert_all_ended(tmp_path / "pids")


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_every_solver(interrupt, tmp_path):
    (log := tmp_path / "pids").touch()
    then = f"[ $(wc -l < {shlex.quote(str(log))}) -gt 4 ] && sleep 300; {shlex.join(OURS)}"
    with subprocess.Popen(
        [*COMMAND, "check", "pipes", "--jobs=2", "--timeout=100", "--", *with_a_child(log, then)],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while log.read_text().count("\n") < 6 and run.poll() is None:
            time.sleep(0.05)
        os.kill(run.pid, interrupt)
        assert run.wait(60) == 130
    assert_all_ended(log)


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
    assert tilewalk("check", *words.split()).returncode == 2
