"""Watched code does just what it did, and its numbers are traced to where they were made."""

import ast
import builtins
import os
import subprocess
import sys
from pathlib import Path
from shutil import copytree

import pytest

from tilewalk.debug.check import watch
from tilewalk.debug.check.code import Code
from tilewalk.debug.kinds import PUZZLES
from tilewalk.debug.trace import trace_of

AWKWARD = '''#!/usr/bin/env python3
"""Its docstring."""
from __future__ import annotations
import functools, sys
from dataclasses import dataclass, field
from fractions import Fraction
locals = "shadowed"
@dataclass
class Base:
    __hidden: int = 300 + 1
    seen: list[int] = field(default_factory=lambda: [1] * (2 + 1))
    table = [k * 2 for k in range(1 + 2)]
    def size(self) -> int | None:
        """A method's docstring."""
        self.__hidden += 1000
        return self.__hidden
class Child(Base):
    def size(self):
        return super().size() * 2
def noisy(value):
    print("evaluated", value)
    return value
def generate():
    total = 0
    while total < 3:
        total += (yield total + 1) or 1
@functools.cache
def depth(k):
    return k and depth(k - 1) + 1
def outer():
    count = 0
    def inner(*rest, **more):
        nonlocal count
        count += len(rest) + len(more)
        count = count + 1
    inner(*[1, 2], **{"a": 1}); inner(k for k in "ab")
    return count
shared = alias = [1]
alias += [2]
cells = {0: 1}
cells[noisy(0)] += noisy(500) - noisy(2)
try:
    noisy(noisy(1) / 0)
except ZeroDivisionError as error:
    print(error, sys.exc_info()[2].tb_lineno)
match (3 + 4j, -1):
    case (3 + 4j, -1 | 2): print("matched")
print(__doc__, __name__, Base.size.__doc__, Child().size(), Base().seen, Base.table, shared, cells)
print([*generate()], depth(300), outer(), (k := 2 ** 70) % 9, f"{k:>{20 + 5}}", "%d" % 7, eval("k"))
print(sum((Fraction(1, n) for n in range(1, 2000)), 0) > 8, sum(map(abs, [-1, 2])), sum([[1]], []))
print(sum(x * y for x in range(300) for y in range(300) if (x + y) % 7 == 0))
'''


def traced(source):
    scope = {}
    exec(compile(watch.instrumented(ast.parse(source), "", watch.start()), "s.py", "exec"), scope)
    return trace_of(watch.stop()), scope


def test_an_awkward_program_prints_the_same_under_watch(tmp_path):
    copytree(Path(watch.__file__).parent, tmp_path / watch.PACKAGE)
    env = os.environ | {watch.VARIABLE: str(tmp_path / "trace"), "PYTHONPATH": ""}
    runs = []
    for text in AWKWARD, watch.stub(AWKWARD, ""):
        (tmp_path / "s.py").write_text(text)
        command = [sys.executable, "-S", "s.py"]
        runs.append(subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True))
    assert (runs[0].returncode, runs[0].stderr) == (0, "") == (runs[1].returncode, runs[1].stderr)
    assert runs[0].stdout == runs[1].stdout and trace_of((tmp_path / "trace").read_text()).nodes


def test_a_number_is_traced_to_the_operation_that_made_it_and_not_to_an_equal_one():
    trace, _ = traced(
        "k = 500\nfirst = k + k\nsecond = 2 * k\nbox = {0: [first]}\nend = box[0][0] * 7"
    )
    node = trace.nodes[trace.node_of(7000)]
    assert trace.nodes[node.inputs[0]].variable == "first"


def test_a_hot_loop_leaves_a_small_record():
    trace, scope = traced("total = 0\nfor k in range(200_000):\n    total += k * k\nstr(total)")
    assert len(trace.nodes) < 20_000 and trace.nodes[trace.node_of(scope["total"])].kind == "opaque"
    assert not any(vars(builtins)[watch.BUDGETS])


@pytest.mark.parametrize("record", ["", "{", "[]", '{"nodes": {"1": [2]}}'])
def test_a_broken_record_is_no_trace(record):
    assert trace_of(record) is None


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.py", "n = 26_501_365 // 131 # 131", "n = 71 // 11 # 131"),
        (
            "a.py",
            "f('#', 26501365, 'in65.txt', 1.65, 65.0, 1 << 64)",
            "f('#', 71, 'in65.txt', 1.65, 5.0, 1 << 64)",
        ),
        (
            "a.rs",
            "fn f<'a>(x: &'a i64) { for _ in 0..=327 { 202_300_usize + 64u64 } }",
            "fn f<'a>(x: &'a i64) { for _ in 0..=27 { 6_usize + 4u64 } }",
        ),
        (
            "a.cpp",
            "long n = 26'501'365LL; /* 65 */ int64_t m = 196; // 131",
            "long n = 71LL; /* 65 */ int64_t m = 16; // 131",
        ),
        ("a.js", "const n = 26501365n, x65 = 1310 + 130;", "const n = 71n, x65 = 1310 + 10;"),
        ("a.py", 'print(f"65: {f(26501365):>131}")', 'print(f"65: {f(71):>131}")'),
        ("a.py", "size = 131  # The steps are 26501365.", None),
    ],
)
def test_the_puzzles_numbers_are_changed_in_code_alone(name, old, new):
    puzzle = PUZZLES["garden"]
    problem = puzzle.problem(puzzle.exercises()[0].input, steps=71, tiled=True)
    assert Code({Path(name): old}, is_scaled=True).sources(problem).get(Path(name)) == new
