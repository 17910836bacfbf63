"""A run in the page leaves nothing for the next, so a right solver passes whatever its habits."""

import os

import pytest
from careless import CARELESS
from solvers import PYTHON
from visitor import needs_the_site

pytestmark = needs_the_site

# Each takes seconds, so the rest are for `make test-careless`. test_jobs.py has those in Python.
USUAL = [
    "logs each step",
    "logs its answers",
    "awaits the close event",
    "keeps its answers, in Node",
]
LEAVES_ALL_IT_CAN = """
import builtins, decimal, gc, json, logging, os, random, sys, warnings
state = [
    hasattr(builtins, "mine"), hasattr(json, "mine"), "MINE" in os.environ, "mine" in sys.path,
    "mine" in sys.modules, logging.root.handlers, not gc.isenabled(), sys.gettrace(),
    decimal.getcontext().prec == 5, sys.getrecursionlimit() == 4321, os.path.exists("/mine"),
    os.path.exists("/tmp/mine"), os.path.exists("mine"), sys.get_int_max_str_digits() == 0,
    warnings.filters[0][0] == "error", os.open(__file__, os.O_RDONLY) > 20,
]
assert not any(state), state
print(*solve(open("input.txt").read()))
builtins.mine = json.mine = sys.modules["mine"] = os.environ["MINE"] = "mine"
sys.path.append("mine"), logging.basicConfig(), gc.disable(), sys.settrace(lambda *_: None)
decimal.getcontext().prec = 5
sys.setrecursionlimit(4321), sys.set_int_max_str_digits(0), warnings.simplefilter("error")
for folder in ("/mine", "/tmp/mine", "mine"):
    os.makedirs(folder + "/deep")
    os.open(folder + "/deep/kept", os.O_CREAT | os.O_WRONLY)
os.chdir("mine")
"""


@pytest.mark.sampled(2)
@pytest.mark.parametrize("habit", CARELESS if os.environ.get("TILEWALK_EVERY_HABIT") else USUAL)
def test_a_careless_solver_passes(browser, habit):
    assert browser.check(CARELESS[habit][1]).startswith("Pass Your solver gets part 1 and part 2")


def test_a_python_run_leaves_nothing_for_the_next(browser):
    report = browser.check(PYTHON.replace("SHIFT", "0") + LEAVES_ALL_IT_CAN)
    assert report.startswith("Pass") and "skipped" not in report


@pytest.mark.skipif(not os.environ.get("TILEWALK_EVERY_HABIT"), reason="run by make test-careless")
def test_compiled_code_that_is_loaded_late_still_works(browser):
    lines = "import numpy as np\nnp.random.rand(), np.unique([1])\nprint(*solve(open(0).read()))"
    assert browser.check(PYTHON.replace("SHIFT", "0") + lines).startswith("Pass")
