"""Every run starts from the same state, so no solver is blamed for what an earlier one left."""

import os
import random
import sys
from pathlib import Path

import pytest
from careless import CARELESS
from helpers import json_lines, posix_only
from projects import MAP, QUICK, check, everything_in, lay_out, script, write

from tilewalk.debug.check.process import inotify
from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.scratch import Scratch
from tilewalk.debug.check.process.snapshot import remove

FEW = ["--json", "--cases=3", "--size=8", *QUICK]


@pytest.mark.slow
@pytest.mark.parametrize("habit", CARELESS)
def test_a_careless_solver_passes(habit, tmp_path):
    name, source = CARELESS[habit]
    if os.name == "nt" and name == "s.js":
        pytest.skip("Node is not installed under Wine")
    here = lay_out(tmp_path, {name: source, "input.txt": MAP})
    before = everything_in(tmp_path)
    (line,) = json_lines(check(here, "node s.js" if name == "s.js" else name, *FEW))
    assert (line.get("verdict"), line.get("parts")) == ("pass", [1, 2]), line
    assert line["input"] in ("input.txt", "aocd") and line["own"]["right"]
    assert everything_in(tmp_path) == before


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Wine does not show which files are read")
@pytest.mark.parametrize("shift", [0, 1])
def test_what_it_saved_for_the_users_own_input_is_left_out(shift, tmp_path):
    """Its cache holds half the work, so its answers would change with the map, and be wrong."""
    source = (
        script("t").rpartition("print")[0]
        + """import json, os
json.load(open("settings.json"))
one, two = solve(open("input.txt").read())
if not os.path.exists("half.json"):
    json.dump(one, open("half.json", "w"))
print(one, two + one - json.load(open("half.json")))"""
    )
    files = {"s.py": source, "input.txt": MAP, "half.json": "7", "settings.json": "{}"}
    (line,) = json_lines(check(lay_out(tmp_path, files, shift), "s.py", *FEW))
    assert line["verdict"] == ("wrong-answer" if shift else "pass")
    assert "saves in half.json," in line["notes"][0]


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("mkdir", "builds"), [("mkdir -p", "1"), ("mkdir", None)])
def test_a_build_is_kept_unless_it_is_in_the_way(mkdir, builds, tmp_path):
    """The script counts its builds outside the copy."""
    (top := tmp_path / "project").mkdir()
    wrapper = f"""set -e; LC_ALL=C {mkdir} out
[ -e out/a.o ] || {{ touch out/a.o; printf 1 >>{tmp_path}/builds; }}
[ ! -e out/log ]; touch out/log; {sys.executable} -S s.py"""
    here = lay_out(top, {"s.py": script("open(0).read()"), "go.sh": wrapper})
    (line,) = json_lines(check(here, "sh go.sh", "--unconfined", *FEW))
    assert line["verdict"] == "pass"
    assert ((tmp_path / "builds").read_text() == "1") == bool(builds)


@pytest.fixture(params=["inotify", "walk"])
def copy(request, tmp_path, monkeypatch):
    """A copy of a small project, and its folder in that."""
    if request.param == "walk":
        monkeypatch.setattr(inotify.Inotify, "changes", lambda self: None)
    files = {"s.py": "1", "a/b/c": "2", "a/d": "3", "Cargo.toml": "", "tool": "old"}
    monkeypatch.chdir(here := write(tmp_path / "project", files))
    (top := tmp_path / "copy").mkdir()
    scratch = Scratch(Project(["python", "s.py"]), top, lambda: None)
    yield scratch, scratch.copy_of(here)
    scratch.snapshot.close()


def state(top):
    return {
        p: (p.lstat().st_mode & 0o170700, p.is_file() and p.read_bytes()) for p in top.rglob("*")
    }


@posix_only
def test_any_run_of_changes_is_undone_and_no_link_is_followed(copy, tmp_path):
    (scratch, here), dice = copy, random.Random(1)
    outside = write(tmp_path / "outside", {"c": "mine", "b/c": "mine", "x": "mine"})
    before, theirs = state(scratch.top), everything_in(outside)
    deeds = [
        lambda path, _: path.write_text("new" * dice.randrange(3)),
        lambda path, _: remove(path),
        lambda path, _: path.mkdir(parents=True),
        lambda path, other: path.rename(other),
        lambda path, _: path.chmod(0o400),
        lambda path, _: (remove(path), path.symlink_to(outside)),
        lambda path, _: os.mkfifo(path.with_name("fifo")),
    ]
    names = ["s.py", "a", "a/b", "a/b/c", "a/d", "x", "x/y", "a/x", "."]
    for _ in range(300):
        for deed in dice.choices(deeds, k=4):
            paths = [here / name for name in dice.sample(names, 2)]
            if all(path.resolve().is_relative_to(scratch.top) for path in paths):
                try:
                    deed(*paths)
                except OSError:
                    continue
        scratch.restore()
        assert state(scratch.top) == before
    assert everything_in(outside) == theirs


def test_only_what_a_build_made_is_kept(copy):
    scratch, here = copy
    built = ["target/debug/a.json", "out/a.o", "Cargo.lock", "b/CMakeCache.txt", "b/Makefile"]
    others = ["out/log.txt", "build/cache", "a/target/x", "my.lock"]
    for _ in range(2):
        write(here, dict.fromkeys(built + others, "") | {"tool": "\x7fELF"})
        assert {Path.cwd() / name for name in others} <= scratch.restore()
        assert [name for name in built + others if (here / name).exists()] == built
        assert (here / "tool").read_text() == "\x7fELF"


def test_a_flood_of_changes_is_undone_too(copy):
    """They are more than the kernel will queue."""
    scratch, here = copy
    for n in range(20_000):
        os.utime(here / ("s.py", "a/d")[n % 2])
    (here / "late").touch()
    scratch.restore()
    assert not (here / "late").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "aocd.puzzle.examples[0]",
        "(first,) = aocd.puzzle.examples",
        "from aocd.models import default_user",
        "import aocd.transforms",
        "aocd.of_a_later_version",
        "aocd.puzzle.my_stats",
        "from aocd import *; utils.blocker()",
        "aocd.submit('-').status",
        "int(aocd.puzzle.answer_a)",
        "len(aocd.data) > 99 or aocd.puzzle.user",
    ],
)
def test_what_the_stand_in_lacks_is_not_the_solvers_bug(line, tmp_path):
    here = lay_out(tmp_path, {"s.py": script("aocd.data", f"import aocd\n{line}")})
    run = check(here, "s.py", "pipes", "--cases=3", "--size=8")
    assert run.returncode == 2 and "needs more than our stand-in for aocd" in run.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("hasattr(aocd, 'other'), [*aocd.puzzle.examples]\n1 / 0", 1),
        ("class Mine: examples = []\nMine.examples[0]", 1),
        ("import os; os.get_terminal_size()", 2),
    ],
    ids=["after a gap", "its own examples", "terminal"],
)
def test_its_own_crash_is_still_one(line, code, tmp_path):
    here = lay_out(tmp_path, {"s.py": script("text", f"import aocd\ntext = aocd.data\n{line}")})
    run = check(here, "s.py", "pipes")
    assert run.returncode == code and ("crash" in run.stdout or "needs a terminal" in run.stderr)
