"""Whatever tool runs the solver, the user's whole tree is the same afterwards.

Each solver writes beside its own source, and is wrong unless it reads the map that is there.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import json_lines, posix_only
from projects import MAP, check, command, everything_in, lay_out, script, write
from solvers import JAVASCRIPT, PYTHON

from tilewalk.debug.check.process.project import Project
from tilewalk.debug.check.process.scratch import Scratch

pytestmark = pytest.mark.slow
PACKAGE = f"""{PYTHON}
def main():
    import pathlib, installed_helper
    here = pathlib.Path(__file__).resolve().parent
    (here / "cache.txt").write_text("written")
    print(*solve((here / "input.txt").read_text()))
"""
PYTHON_PROJECT = {"src/aoc/__init__.py": PACKAGE, "src/aoc/input.txt": MAP}
PYPROJECT = """
[project]
name = "aoc"
version = "1"
requires-python = ">=3.11"
scripts = {{ aoc = "aoc:main" }}

[build-system]
requires = ["{}"]
build-backend = "{}"
"""


@pytest.fixture(autouse=True)
def tools(monkeypatch, tmp_path_factory):
    """uv and Poetry are installed beside pytest, and may use neither the network nor our home."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    for name in ("VIRTUAL_ENV", "CONDA_PREFIX", "CONDA_DEFAULT_ENV", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UV_OFFLINE", "1")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path_factory.mktemp("uv")))


def run(here, words):
    return subprocess.check_output(command(words), cwd=here, text=True).strip()


def add_helper(environment):
    (packages,) = Path(environment).glob("**/site-packages")
    (packages / "installed_helper.py").write_text("")


def assert_checked_and_unchanged(top, here, words, source):
    before = everything_in(top)
    (line,) = json_lines(check(here, words, "--json", "--cases=1", "--size=8"))
    assert (line.get("verdict"), line.get("input")) == ("pass", os.path.normpath(source)), line
    assert everything_in(top) == before


@pytest.mark.parametrize(
    "words", ["uv run aoc", ".venv/bin/aoc", "aoc", "sh reinstall.sh"], ids=lambda words: words
)
@posix_only
def test_uv_and_an_editable_install(words, tmp_path, monkeypatch):
    wrapper = "uv pip uninstall -q aoc; uv sync -q --reinstall && .venv/bin/aoc"
    files = {"pyproject.toml": PYPROJECT.format("uv_build", "uv_build"), "reinstall.sh": wrapper}
    here = lay_out(tmp_path, PYTHON_PROJECT | files)
    run(here, f"uv sync -q --python {sys.executable}")
    add_helper(here / ".venv")
    monkeypatch.setenv("PATH", str(here / ".venv/bin"), prepend=os.pathsep)
    assert_checked_and_unchanged(tmp_path, here, words, "src/aoc/input.txt")


@pytest.mark.parametrize("other", ["../y2022/venv", ".venv"])
@posix_only
def test_uv_syncs_in_the_copy_if_the_user_has_not(other, tmp_path):
    files = {"pyproject.toml": PYPROJECT.format("uv_build", "uv_build")}
    here = lay_out(tmp_path, PYTHON_PROJECT | files | {"src/installed_helper.py": ""})
    run(here, f"uv venv -q --python {sys.executable} {other}")
    run(here, f"uv pip uninstall -q --python {other} aoc")  # As in any that uv has used.
    run(here, f"uv lock -q --python {sys.executable}")
    words = f"uv run --python {sys.executable} aoc"
    assert_checked_and_unchanged(tmp_path, here, words, "src/aoc/input.txt")


@pytest.mark.sampled(2)
@pytest.mark.parametrize("conda", [None, "base"])
def test_poetry_with_its_environment_elsewhere(conda, tmp_path, monkeypatch, tmp_path_factory):
    if conda:
        monkeypatch.setenv("CONDA_DEFAULT_ENV", conda)
    monkeypatch.setenv("POETRY_VIRTUALENVS_PATH", str(tmp_path / "environments"))
    monkeypatch.setenv("POETRY_CACHE_DIR", str(tmp_path_factory.mktemp("poetry")))
    monkeypatch.setenv("POETRY_VIRTUALENVS_OPTIONS_NO_PIP", "true")
    (top := tmp_path / "project").mkdir()
    files = {"pyproject.toml": PYPROJECT.format("poetry-core", "poetry.core.masonry.api")}
    run(here := lay_out(top, PYTHON_PROJECT | files), "poetry install -q")
    add_helper(tmp_path / "environments")
    assert_checked_and_unchanged(tmp_path, here, "poetry run aoc", "src/aoc/input.txt")


def test_a_pythonpath_in_the_project_and_one_beside_it(tmp_path, monkeypatch):
    (top := tmp_path / "project").mkdir()
    here = lay_out(top, PYTHON_PROJECT | {"s.py": "import aoc; aoc.main()"})
    library = write(
        tmp_path / "library", {"installed_helper.py": "import deep.er", "deep/er.py": ""}
    )
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(here / "src"), str(library)]))
    assert_checked_and_unchanged(tmp_path, here, "s.py", "src/aoc/input.txt")


def test_an_npm_workspace(tmp_path):
    library = """const fs = require("fs"); fs.writeFileSync(__dirname + "/cache.txt", "written");
        solve(fs.readFileSync(__dirname + "/input.txt", "utf8"));"""
    files = {
        "package.json": '{"workspaces": ["lib"], "scripts": {"day": "node s.js"}}',
        "s.js": 'require("@aoc/lib")',
        "lib/package.json": '{"name": "@aoc/lib", "version": "1.0.0"}',
        "lib/index.js": JAVASCRIPT + library,
        "lib/input.txt": MAP,
    }
    command("npm")
    here = lay_out(tmp_path, files)
    subprocess.run("npm install --offline --no-audit", shell=True, cwd=here, check=True)
    assert_checked_and_unchanged(tmp_path, here, "npm run --silent day", "lib/input.txt")


@posix_only
def test_a_git_worktree_whose_wrapper_commits(tmp_path, monkeypatch):
    for name in ("AUTHOR_NAME", "AUTHOR_EMAIL", "COMMITTER_NAME", "COMMITTER_EMAIL"):
        monkeypatch.setenv(f"GIT_{name}", "test")
    wrapper = (
        'cd "$(git rev-parse --show-toplevel)" && git add -A && git commit -qm x --allow-empty'
    )
    files = {"s.py": script("open('m').read()"), "m": MAP}
    main = write(tmp_path / "main", files | {"go.sh": f"{wrapper} && {sys.executable} -S s.py"})
    for words in ("init -q", "add -A", "commit -qm first", "worktree add -q ../tree"):
        run(main, f"git {words}")
    assert_checked_and_unchanged(tmp_path, tmp_path / "tree", "sh go.sh", "m")


@pytest.mark.parametrize("marker", [".git/HEAD", "pyproject.toml", "notes.txt"])
def test_outside_the_project_only_what_is_named_is_taken(marker, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    source = "import sys; sys.path.append('../common'); import grid; open(f'../inputs/{10}.txt')"
    wanted = {"aoc/s.py": source, "common/grid.py": "import more", "common/more.py": ""}
    wanted["inputs/10.txt"] = MAP
    private = ["Documents/tax.txt", "Documents/grid.py", "work/.env", ".netrc", "inputs/session"]
    write(tmp_path, wanted | dict.fromkeys([*private, "common/.env", f"aoc/{marker}"], "secret"))
    monkeypatch.chdir(tmp_path / "aoc")
    taken = {*Project(["python", "s.py"]).files} - {tmp_path / "aoc" / marker}
    assert taken == {tmp_path / name for name in wanted}


UP = "import os, sys; UP = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))\n"


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("import os, copy, tools; os.path.dirname(__file__)", []),
        ("import sys, tools; sys.path.append(Path(__file__).resolve().parent / 'tools')", []),
        (UP + "import copy, tools; print('copy', 'tools')", []),
        (UP + "sys.path.append(UP)\nimport copy, numpy\nfrom collections import tools", []),
        (UP + "sys.path.append(UP)\nfrom tools import *", ["tools/__init__.py"]),
        (UP + "sys.path.append(UP)\nfrom bare import grid as g", ["bare/grid.py"]),
        (UP + "open(os.path.join(UP, 'bare', name))", ["bare/10.txt"]),
    ],
)
def test_a_neighbour_is_not_taken_for_sharing_a_name(source, wanted, tmp_path, monkeypatch):
    others = "copy/__init__.py tools/__init__.py numpy/setup.py numpy/a.py bare/grid.py bare/g.py"
    write(tmp_path, {"aoc/s.py": source, "bare/10.txt": MAP} | dict.fromkeys(others.split(), ""))
    monkeypatch.chdir(tmp_path / "aoc")
    assert Project(["python", "s.py"]).files[1:] == [tmp_path / name for name in wanted]


def test_a_solver_in_the_home_folder_gets_no_more_of_it(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    files = {"s.py": "", "in.txt": MAP, "tax.txt": "secret", "Documents/a.py": "", ".git/HEAD": ""}
    monkeypatch.chdir(write(tmp_path, files))
    assert {*Project(["python", "s.py"]).files} == {tmp_path / "s.py", tmp_path / "in.txt"}


@posix_only
def test_of_a_linked_folder_only_sources_and_maps_are_taken(tmp_path, monkeypatch):
    write(tmp_path, {"aoc/s.py": "", "box/tax.txt": "secret", "box/2023/10.txt": MAP})
    (tmp_path / "aoc/inputs").symlink_to(tmp_path / "box")
    monkeypatch.chdir(here := tmp_path / "aoc")
    assert Project(["python", "s.py"]).files == [here / "s.py", here / "inputs/2023/10.txt"]


def test_a_file_outside_that_the_solver_turns_out_to_need_is_fetched(tmp_path):
    (top := tmp_path / "project").mkdir()
    write(tmp_path, {"far/away.txt": MAP})
    here = lay_out(top, {"s.py": script("open(3 * (2 * chr(46) + '/') + 'far/away.txt').read()")})
    assert_checked_and_unchanged(tmp_path, here, "s.py", "../../../far/away.txt")


def test_save_replaces_only_its_own_files(tmp_path):
    here = lay_out(tmp_path, {"s.py": script("open(0).read()"), "expected.txt": "Part 1: 6\n"}, 1)
    before = everything_in(tmp_path)
    refused = check(here, "s.py", "--save=.")
    assert refused.returncode == 2 and "expected.txt" in refused.stderr
    assert everything_in(tmp_path) == before
    for code in (1, 1, 2):
        if code == 2:
            os.utime(here / "out/expected.txt", (2e9, 2e9))  # As if the user had edited it.
        assert check(here, "s.py", "--save=out", "--shrink-seconds=0").returncode == code


@posix_only
def test_a_fifo_is_refused_as_the_input_and_passed_over_in_the_project(tmp_path):
    here = lay_out(tmp_path, {"s.py": script("open(0).read()")})
    os.mkfifo(here / "input.txt")
    assert check(here, "s.py", "--as=input.txt").returncode == 2
    assert check(here, "s.py input.txt").returncode == 0


def test_a_file_that_is_restored_in_the_copy_looks_new_to_a_build_tool(tmp_path, monkeypatch):
    monkeypatch.chdir(here := lay_out(tmp_path, {"m": MAP}))
    os.utime(here / "m", (10**9, 10**9))
    (top := tmp_path / "copy").mkdir()
    scratch = Scratch(Project(["cargo", "run"]), top, lambda: None)
    with scratch.copy_of(here / "m").open():  # As a solver that is not yet quite gone has it.
        scratch.put({here / "m": b"ours"})
    assert scratch.copy_of(here / "m").read_text() == "ours"
    scratch.put({})
    restored = scratch.copy_of(here / "m")
    assert restored.read_text() == MAP and restored.stat().st_mtime > 10**9
