"""Solvers in projects on disk, for the tests of `check` as a command."""

import os
import shutil
import sys

from helpers import lacking, tilewalk
from solvers import PYTHON

from tilewalk import generate_maze

OWN = generate_maze(size=60, seed=9)
MAP = str(OWN)
PY = [sys.executable, "-S"]
SHORT = 3 if os.name == "nt" else 0.5  # Seconds in which Python surely starts and solves a map.
QUICK = ["--shrink-seconds=0", "--experiment-seconds=0"]
CARGO = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'


def script(reading, before=""):
    return f"import sys\n{PYTHON}\n{before}\nprint(*solve({reading}), sep='\\n')\n"


def lay_out(top, files, shift=0):
    (top / ".git").mkdir()
    return write(top / "y" / "day", files, shift)


def write(here, files, shift=0):
    here.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_bytes(text.replace("SHIFT", str(shift)).encode())
    return here


def everything_in(top):
    """Every name under a folder, with each file's bytes and time, and each link's target."""
    found = {}
    for path in top.rglob("*"):
        is_file = path.is_file() and not path.is_symlink()
        found[path] = (path.read_bytes(), path.stat().st_mtime_ns) if is_file else path.resolve()
    return found


def command(words):
    program, *rest = words.split()
    if program.endswith(".py"):
        return [*PY, program, *rest]
    if "/" not in program and not shutil.which(program):
        lacking(program)
    return [program, *rest]


def check(here, words, *options):
    few = ["--cases=4", "--size=8", *QUICK] if not options else options
    return tilewalk("check", *few, "--", *command(words), cwd=here)
