"""`check` with no flags, in projects laid out as people lay them out."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from helpers import COMMAND, json_lines, tilewalk
from solvers import JAVASCRIPT, PYTHON, RUST

from tilewalk import find_loop, generate_maze
from tilewalk.check.detect.command import project_of
from tilewalk.check.process import scratch

pytestmark = pytest.mark.slow

OWN = generate_maze(size=60, seed=9)
MAP = str(OWN)
PY = [sys.executable, "-S"]
CARGO = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'


def script(reading, before=""):
    return f"import sys, pathlib\n{PYTHON}\n{before}\nprint(*solve({reading}), sep='\\n')\n"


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
                "open(n).read()", "n = 'input.txt'\npathlib.Path(n).exists() or sys.exit(3)"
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
            "src/s.py": script("(pathlib.Path(__file__).resolve().parent / 'm.txt').read_text()"),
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


def lay_out(top, files, shift=0):
    (top / ".git").mkdir()
    (here := top / "y" / "day").mkdir(parents=True)
    for name, text in files.items():
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_bytes(text.replace("SHIFT", str(shift)).encode())
    return here


def everything_in(top):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in top.rglob("*") if p.is_file()}


def command(words):
    program, *rest = words.split()
    if program.endswith(".py"):
        return [*PY, program, *rest]
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return [program, *rest]


def check(here, words, *options):
    few = ["--cases=4", "--size=8", "--shrink-seconds=0"] if not options else options
    return tilewalk("check", *few, "--", *command(words), cwd=here)


@pytest.mark.parametrize("shift", [0, 1], ids=["right", "faulty"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout, shift, tmp_path):
    files, words, source = LAYOUTS[layout]
    here = lay_out(tmp_path, files, shift)
    before = everything_in(tmp_path)
    (line,) = json_lines(
        check(here, words, "--json", "--cases=3", "--size=8", "--shrink-seconds=0")
    )
    assert (line["kind"], line["input"], line["parts"]) == ("pipes", source, [1, 2])
    assert line["verdict"] == ("wrong-answer" if shift else "pass")
    assert not shift or (line["part"], int(line["got"])) == (2, int(line["expected"]) + 1)
    assert everything_in(tmp_path) == before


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


def test_ctrl_c_changes_nothing(tmp_path):
    waits = "import time; open('out.txt', 'w'); open('m', 'w')\n"
    waits += f"open({str(tmp_path / 'on')!r}, 'w'); time.sleep(99)"
    (top := tmp_path / "top").mkdir()
    (temporary := tmp_path / "temporary").mkdir()
    here = lay_out(top, {"s.py": waits, "m": MAP, "out.txt": "mine"})
    before = everything_in(top)
    with subprocess.Popen(
        [*COMMAND, "check", "--timeout=99", "--", *PY, "s.py"],
        cwd=here,
        env=os.environ | {"TMPDIR": str(temporary)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while not (tmp_path / "on").exists() and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        assert run.wait(60) == 130
    assert everything_in(top) == before and not os.listdir(temporary)


def test_large_folders_are_not_copied(tmp_path, monkeypatch):
    bulk = {
        f"{folder}/a/{n}": ""
        for folder in ("target", "node_modules", "../far/away")
        for n in range(30)
    }
    monkeypatch.chdir(here := lay_out(tmp_path, {"Cargo.toml": "", "target/debug/day": "", **bulk}))
    monkeypatch.setattr(scratch, "MOST_FILES", 40)
    project = project_of(["target/debug/day"], None)
    assert project.files == [here / "Cargo.toml", here / "target/debug/day"]
    assert project.links == [here / "node_modules"]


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
    here = lay_out(tmp_path, {"m": MAP, "s.py": source.replace("HERE", str(tmp_path / "y/day"))})
    run = check(here, "s.py", *kind, "--cases=2")
    assert (run.returncode, run.stdout) == (2, "")
    assert any(words in run.stderr for words in message.split("|"))


def test_one_finished_run_is_not_called_a_constant_answer(tmp_path):
    once = tmp_path / "ran"
    source = (
        f"import os\nif open('m').read() != {MAP!r}:\n    os.mkdir({str(once)!r})\nprint(77777)"
    )
    run = check(lay_out(tmp_path, {"m": MAP, "s.py": source}), "s.py", "pipes", "--cases=2")
    assert run.returncode == 2 and "finished on only one" in run.stderr


def test_a_solver_that_always_fails_gets_its_error_and_no_map(tmp_path):
    here = lay_out(tmp_path, {"s.py": "def (", "m": MAP})
    unknown, named = check(here, "s.py", "--cases=2"), check(here, "s.py", "pipes")
    assert (unknown.returncode, named.returncode) == (2, 1)
    for text in (unknown.stderr, named.stdout):
        assert "SyntaxError" in "".join(text.splitlines()[:6]) and "on this" not in text
        assert "tilewalk-scratch" not in text


@pytest.mark.parametrize("shift", [0, 1], ids=["right", "faulty"])
@pytest.mark.parametrize(
    ("size", "why"), [("140", "source has the number 140"), ("2 * 70", "only at the")]
)
def test_a_size_that_is_built_in(size, why, shift, tmp_path):
    source = script("t", f"t = open('m').read(); assert len(t.split()) == {size}")
    run = check(lay_out(tmp_path, {"s.py": source, "m": MAP}, shift), "s.py", "--cases=4")
    assert run.returncode == shift and why in run.stdout and "140x140 maps" in run.stdout
    assert run.stdout.count("\n") < 30


def test_a_slow_solver_is_told_just_that(tmp_path):
    slow = f"import time\n{PYTHON}\nt = open('m').read()\nprint('Part 1:', solve(t)[0])\n"
    slow += "time.sleep(99 * (len(t) > 10000))\nprint('Part 2:', solve(t)[1])"
    here = lay_out(tmp_path, {"s.py": slow, "m": MAP})
    (line,) = json_lines(check(here, "s.py", "--json", "--cases=12", "--timeout=2"))
    assert (line["verdict"], line["part"], line["passed"]) == ("timeout", 2, 8)
    text = check(here, "s.py", "--cases=12", "--timeout=2").stdout
    assert "too slow" in text and "part 1 came out right" in text and text.count("\n") < 9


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
    assert len(lines) <= 35 and max(map(len, lines)) <= 100
    assert str(tuple(line["rocks"][0])) in "".join(lines)
