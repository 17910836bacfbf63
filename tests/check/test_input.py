"""`check` with no flags, in projects laid out as people lay them out."""

import os
import subprocess
import sys

import pytest
from helpers import flat, json_lines
from projects import (
    CARGO,
    MAP,
    OWN,
    QUICK,
    SHORT,
    check,
    command,
    everything_in,
    lay_out,
    script,
    write,
)
from solvers import JAVASCRIPT, PYTHON, RUST

from tilewalk import Maze, find_loop, generate_maze
from tilewalk.debug.check.process.patience import Patience
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.runs import Ask, Feed, Run
from tilewalk.debug.kinds import PUZZLES

pytestmark = pytest.mark.slow

# Each has its files, the command that is run in y/day, and how it must be found to be fed.
LAYOUTS = {
    "stdin": ({"s.py": script("sys.stdin.read()"), "input.txt": MAP}, "s.py", "stdin"),
    "/dev/stdin": ({"s.py": script("open('/dev/stdin').read()")}, "s.py", "stdin"),
    "fixed name": (
        {"s.py": script("open('in').read()"), "in": MAP, "other.txt": MAP},
        "s.py",
        "in",
    ),
    "missing file": ({"s.py": script("open('data/10 a.txt').read()")}, "s.py", "data/10 a.txt"),
    "empty file": ({"s.py": script("open('x.txt').read()"), "x.txt": ""}, "s.py", "x.txt"),
    "missed in silence": (
        {
            "s.py": script(
                "open(n).read()", "import os; n = 'input.txt'\nos.path.exists(n) or sys.exit(3)"
            )
        },
        "s.py",
        "input.txt",
    ),
    "named in the command": ({"s.py": script("open(sys.argv[1]).read()"), "m": MAP}, "s.py m", "m"),
    "answers on stderr": (
        {"s.py": script("input0", "input0 = open(0).read(); sys.stdout = sys.stderr")},
        "s.py",
        "stdin",
    ),
    "wants a path": ({"s.py": script("open(sys.argv[1]).read()")}, "s.py", "argument"),
    "beside the source": (
        {
            "src/s.py": script(
                "(Path(__file__).resolve().parent / 'm.txt').read_text()",
                "from pathlib import Path",
            ),
            "src/m.txt": MAP,
        },
        "src/s.py",
        "src/m.txt",
    ),
    "sibling folder": (
        {"s.py": script("open('../inputs/10').read()"), "../inputs/10": MAP},
        "s.py",
        "../inputs/10",
    ),
    "library above": (
        {
            "s.py": "import sys; sys.path.append('..'); import lib\n"
            "print(lib.solve(open('m').read()))",
            "../lib.py": PYTHON,
            "m": MAP,
        },
        "s.py",
        "m",
    ),
    "asserts its example": (
        {
            "s.py": script("open('m').read()", "assert solve(open('example').read(), 0) == (4, 1)"),
            "example": ".....\n.S-7.\n.|.|.\n.L-J.\n",
            "m": MAP,
        },
        "s.py",
        "m",
    ),
    "own line ends": (
        {
            "s.py": script(
                "t", "t = open('m', newline='').read(); assert '\\r' in t and t[-1] != '\\n'"
            ),
            "m": MAP.strip().replace("\n", "\r\n"),
        },
        "s.py",
        "m",
    ),
    "no final newline": (
        {"s.py": script("t", "t = open('m').read(); [row[0] for row in t.split('\\n')]")},
        "s.py",
        "m",
    ),
    "writes files": (
        {
            "s.py": script(
                "open('m').read()", "open('out.txt', 'w'); open('../log', 'a').write('x')"
            ),
            "m": MAP,
            "out.txt": "mine",
            "../log": "mine",
        },
        "s.py",
        "m",
    ),
    "node": (
        {
            "s.js": "require('lib')(require('fs').readFileSync(__dirname + '/m.txt', 'utf8'))",
            "../../node_modules/lib/index.js": JAVASCRIPT + "module.exports = solve",
            "m.txt": MAP,
        },
        "node s.js",
        "m.txt",
    ),
    "cargo": (
        {
            "Cargo.toml": CARGO.format("day") + '[dependencies]\nlib = { path = "../../lib" }\n',
            "src/main.rs": 'fn main() { lib::solve(include_str!("../m.txt")) }',
            "../../lib/Cargo.toml": CARGO.format("lib"),
            "../../lib/src/lib.rs": RUST,
            "m.txt": MAP,
        },
        "cargo run --offline",
        "m.txt",
    ),
}


@pytest.mark.sampled(3)
@pytest.mark.parametrize("shift", [0, 1], ids=["right", "faulty"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, shift, tmp_path):
    files, words, source = LAYOUTS[layout]
    if layout == "/dev/stdin" and os.name == "nt":
        pytest.skip("Windows has no such file")
    here = lay_out(tmp_path, files, shift)
    before = everything_in(tmp_path)
    (line,) = json_lines(check(here, words, "--json", "--cases=3", "--size=8", *QUICK))
    assert (line["kind"], line["input"], line["parts"]) == (
        "pipes",
        os.path.normpath(source),
        [1, 2],
    )
    assert line["verdict"] == ("wrong-answer" if shift else "pass")
    assert not shift or (line["part"], int(line["got"])) == (2, int(line["expected"]) + 1)
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    "layout", ["fixed name", "missing file", "empty file", "asserts its example", "cargo"]
)
def test_layouts_where_reads_leave_no_trace(layout, tmp_path, monkeypatch):
    monkeypatch.setattr("tilewalk.debug.check.process.runner._was_read", lambda _: True)
    test_layouts(layout, 1, tmp_path)


def test_the_users_own_cargo_run_keeps_their_input(tmp_path):
    files, words, _ = LAYOUTS["cargo"]
    here = lay_out(tmp_path, files)
    wanted = f"Part 1: {find_loop(OWN).farthest}\n"
    for _ in range(2):
        assert wanted in subprocess.check_output(command(words), cwd=here, text=True)
        assert check(here, words, "--cases=1").returncode == 0
    built = check(here, str(here / "target/debug/day"))
    assert (
        built.returncode == 2 and "your own m.txt" in built.stderr and "cargo run" in built.stderr
    )


def test_large_folders_are_not_copied(tmp_path, monkeypatch):
    bulk = {
        f"{folder}/a/{n}": ""
        for folder in ("target", "node_modules", "../far/away")
        for n in range(30)
    }
    monkeypatch.chdir(here := lay_out(tmp_path, {"Cargo.toml": "", "target/debug/day": "", **bulk}))
    monkeypatch.setattr("tilewalk.debug.check.process.project.MOST_FILES", 40)
    project = Project(["target/debug/day"])
    assert project.files == [here / "Cargo.toml", here / "target/debug/day"]
    assert project.node_modules == [here / "node_modules"]


@pytest.mark.parametrize("kind", [[], ["pipes"]], ids=["any", "pipes"])
@pytest.mark.parametrize(
    ("source", "message"),
    [
        (script("open('HERE/m').read()"), "your own m|absolute path"),
        (script("open('/no/such/folder/input.txt').read()"), "absolute path"),
        (script(repr(MAP)), "your own m"),
        (script(repr(str(generate_maze(size=30)))), "the same answers"),
        (
            "import sys, time; sys.stdin.read(); print(7, 9); print('took', time.time())",
            "opens our map, but",
        ),
        (
            f"{PYTHON}\nprint('Part 1:', solve(open('m').read())[0])\n"
            f"print('Part 2:', solve({MAP!r})[1])",
            "--part 1",
        ),
    ],
    ids=["absolute", "absent", "pasted", "other map", "constant", "half"],
)
def test_a_solver_that_does_not_read_our_map_is_not_blamed(source, message, kind, tmp_path):
    here = lay_out(
        tmp_path, {"m": MAP, "s.py": source.replace("HERE", (tmp_path / "y/day").as_posix())}
    )
    run = check(here, "s.py", *kind, "--cases=2")
    assert (run.returncode, run.stdout) == (2, "")
    assert any(words in run.stderr for words in message.split("|"))


def test_one_finished_run_is_not_called_a_constant_answer(tmp_path):
    once = tmp_path / "ran"
    source = (
        f"import os\nif open('m').read() != {MAP!r}:\n    os.mkdir({str(once)!r})\nprint(77777)"
    )
    run = check(lay_out(tmp_path, {"m": MAP, "s.py": source}), "s.py", "pipes", "--unconfined")
    assert run.returncode == 2 and "finished on only one" in run.stderr


def test_a_solver_that_always_fails_gets_its_error_and_no_map(tmp_path):
    here = lay_out(tmp_path, {"s.py": "def (", "m": MAP})
    unknown, named = check(here, "s.py", "--cases=2"), check(here, "s.py", "pipes")
    assert (unknown.returncode, named.returncode) == (2, 1)
    for text in (unknown.stderr, named.stdout):
        assert "SyntaxError" in "".join(text.splitlines()[:6]) and "on this" not in text
        assert "tilewalk-scratch" not in text


@pytest.mark.parametrize("shift", [0, 1], ids=["right", "faulty"])
def test_a_size_that_is_built_in(shift, tmp_path):
    source = script("t", "t = open('m').read(); assert len(t.split()) == 2 * 70")
    run = check(lay_out(tmp_path, {"s.py": source, "m": MAP}, shift), "s.py", "--cases=4", QUICK[1])
    assert run.returncode == shift and "only at the size of a real input" in flat(run.stdout)
    assert "140x140 maps" in flat(run.stdout)
    assert run.stdout.count("\n") < 35


def test_a_slow_solver_is_told_just_that(tmp_path):
    slow = f"import time\n{PYTHON}\nt = open('m').read()\nprint('Part 1:', solve(t)[0])\n"
    slow += "time.sleep(99 * (len(t) > 10000))\nprint('Part 2:', solve(t)[1])"
    here = lay_out(tmp_path, {"s.py": slow, "m": MAP})
    (line,) = json_lines(check(here, "s.py", "--json", "--cases=12", f"--timeout={3 * SHORT}"))
    assert (line["verdict"], line["part"], line["passed"]) == ("timeout", 2, 8)
    text = check(here, "s.py", "--cases=12", f"--timeout={3 * SHORT}").stdout
    assert "too slow" in text and "part 1 came out right" in text and text.count("\n") < 13


CORNERS = """
rows = open("input.txt").read().split()
seen, todo = {(65, 65): 0}, [(65, 65)]
for r, c in todo:
    for at in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if 0 <= min(at) and max(at) < 131 and at not in seen and rows[at[0]][at[1]] != "#":
            seen[at] = seen[r, c] + 1
            todo.append(at)
count = lambda parity, far: sum(d % 2 == parity and d > far for d in seen.values())
n = 26501365 // 131
print(count(0, -1) - count(0, 64))
print((n + 1) ** 2 * count(1, -1) + n * n * count(0, -1)
      - (n + 1) * count(1, 65) + n * count(0, 65))
"""


@pytest.mark.sampled
def test_the_corner_formula_shrinks_to_a_few_rocks_on_one_screen(tmp_path):
    here = lay_out(tmp_path, {"s.py": CORNERS})
    (line,) = json_lines(check(here, "s.py", "--json"))
    assert (line["verdict"], line["kind"], line["part"]) == ("wrong-answer", "garden", 2)
    assert [divmod(at, 132) for at, c in enumerate(line["map"]) if c == "#"] == [
        *map(tuple, line["rocks"])
    ]
    assert len(line["rocks"]) <= 6 and line["broken_promises"] == []
    assert [mistake["id"] for mistake in line["mistakes"]] == ["corner-formula"]
    lines = check(here, "s.py", "--cases=9").stdout.splitlines()
    assert len(lines) <= 45 and max(map(len, lines)) <= 100
    assert str(tuple(line["rocks"][0])) in "".join(lines)


@pytest.mark.sampled
def test_a_number_in_the_source_does_not_turn_small_maps_off(tmp_path):
    source = '"""This took ~140s."""\n' + script("t", "import time; t = open('m').read()")
    source = source.replace("print(", "time.sleep(99 * (len(t) > 9000)); print(")
    here = lay_out(tmp_path, {"s.py": source, "m": MAP}, shift=1)
    (line,) = json_lines(
        check(here, "s.py", "--json", f"--timeout={2 * SHORT}", "--experiment-seconds=0")
    )
    assert (line["verdict"], line["notes"]) == ("wrong-answer", []) and len(line["map"]) < 99


def test_a_link_before_a_crash_is_not_taken_for_an_answer(tmp_path):
    ten = "S" + "-" * 7 + "7\n|.......|\nL" + "-" * 7 + "J\n"
    assert find_loop(Maze.parse(ten)).farthest == 10
    files = {"s.py": "print('See https://example.org/2023/day/10'); 1 / 0", "example.txt": ten}
    run = check(lay_out(tmp_path, files), "s.py", "--cases=2")
    assert "ZeroDivisionError" in run.stderr and "example.txt" not in run.stderr
    assert "fails whatever it is given" in run.stderr and "that copy is the cause" in run.stderr


def test_nodes_error_is_shown_and_not_only_its_stack(tmp_path):
    deep = "(function f(n) { if (n) return f(n - 1); throw Object.assign(new TypeError('no way'), "
    here = lay_out(
        tmp_path, {"s.js": deep + "{ code: 'E_WAY', detail: Array(50).fill(1) }) })(30)"}
    )
    assert "\n    TypeError: no way" in check(here, "node s.js", "pipes").stdout


def test_a_module_that_the_copy_lacks_is_no_verdict(tmp_path):
    run = check(lay_out(tmp_path, {"s.py": "import my_helpers"}), "s.py", "pipes")
    assert run.returncode == 2 and "that copy is the cause" in run.stderr


def test_a_solver_that_is_wrong_only_on_its_owners_map_does_not_pass(tmp_path):
    source = script("t, len(t) == len(MAP)", f"t = open('m').read(); MAP = {MAP!r}")
    here = lay_out(tmp_path, {"s.py": source, "m": MAP})
    run = check(here, "s.py", "--cases=3", *QUICK)
    assert run.returncode == 1 and "gets part 2 wrong on the 60x60 map" in run.stdout
    assert "Your m: part 1 is right, and part 2 is wrong" in flat(run.stdout)


def test_runs_that_time_out_are_not_said_to_ignore_our_map(tmp_path):
    """As with a build tool that is quick only the first time."""
    source = (
        "import os, time\nos.path.exists('a.o') and time.sleep(99)\nopen('a.o', 'w')\nprint(77)"
    )
    run = check(lay_out(tmp_path, {"s.py": source}), "s.py", f"--timeout={SHORT}")
    assert run.returncode == 2 and "does not seem to read" not in run.stderr
    assert "in each later run it runs out of time" in run.stderr


def test_the_time_limit_follows_what_was_measured():
    small, large = (PUZZLES["pipes"].problem(generate_maze(size=side)) for side in (9, 140))
    small, large = Ask(small, Feed()), Ask(large, Feed())
    quick, slow, told = (Patience(["python"], timeout) for timeout in (None, None, 2))
    assert (
        quick.seconds(small, True) == 60 and Patience(["cargo"], None).seconds(small, True) == 360
    )
    for patience, seconds in ((quick, 0.1), (slow, 20), (slow, 11), (told, 11)):
        patience.note(Run("exit", 0, "", "", seconds))
    limits = [[p.seconds(ask, False) for ask in (small, large)] for p in (quick, slow, told)]
    assert limits == [[10, 10], [38, 65], [2, 2]]


def test_a_solver_that_draws_pipes_is_not_killed_by_the_code_page(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    here = lay_out(tmp_path, {"s.py": script("open(0).read()", "print('\\u250c')")})
    assert check(here, "s.py").returncode == 0


def test_the_program_is_found_as_a_shell_finds_it(tmp_path, monkeypatch):
    """On Windows it is a .cmd file, as npm is, and has the name of our own interpreter."""
    here = lay_out(tmp_path, {"s.py": script("open(0).read()")})
    name, text = (
        ("python.cmd", '@"{}" s.py') if os.name == "nt" else ("python", "#!/bin/sh\n{} s.py")
    )
    (write(tmp_path / "active", {name: text.format(sys.executable)}) / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "active"), prepend=os.pathsep)
    assert check(here, "python missing.py").returncode == 0
