"""A condition that only goes with the cause is not named, and the weights are put into words."""

import io

import numpy as np
import oracles
import pytest
from helpers import flat, tilewalk
from projects import PY, lay_out
from recipes import FAULTY, RAYS

from tilewalk import Garden, check_solver, generate_maze, reach
from tilewalk.debug.garden.mistakes.causes import S_NOT_A_PLOT
from tilewalk.debug.kinds import PUZZLES

pytestmark = pytest.mark.slow
AMPLE = {"shrink_seconds": 0, "experiment_seconds": 3600}


def function(source):
    """It has no source to watch, as a solver in another language has none."""
    code = compile(source, "<solver>", "exec")

    def solve(text):
        lines = []
        exec(code, {"open": lambda _: io.StringIO(text), "print": lambda *w: lines.append(w[-1])})
        return str(lines[-1]).split()[-1]

    return eval("lambda text: solve(text)", {"solve": solve})


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("every tile crosses", "with no column put through the loop"),
        ("floods from the centre", "look for code that depends on where the loop lies"),
    ],
)
def test_a_change_that_should_not_matter_is_named_in_place_of_a_bystander(name, words):
    report = check_solver("pipes", function(FAULTY[name]), part=2, **AMPLE)
    assert report.conditions == () and "goes wrong when" not in flat(report)
    assert words in f"{flat(report)} with {report.twin.change}"


def test_a_theory_that_the_ladder_supports_is_dropped_once_its_twins_fail():
    """It fails on dents, and on wide margins, which no plain map of the ladder has."""

    def solve(text):
        (path,), rows = oracles.loops(text).values(), text.split()
        is_dented = oracles.pick(path) < (max(path)[0] - min(path)[0] - 1) ** 2 // 3
        margin = len(rows) - 1 - max(path)[0]
        return oracles.pick(path) + (margin > 3 + len(rows) // 4 or "F7" in text and is_dented)

    report = check_solver("pipes", solve, part=2, **AMPLE)
    assert "ground added below and to the right" in flat(report)


def test_a_condition_whose_twins_fail_is_not_named(monkeypatch):
    def always(*_):
        yield from ()
        return True

    monkeypatch.setattr("tilewalk.debug.check.experiments.refutation._is_sensitive", always)
    report = check_solver("pipes", function(FAULTY["| west of S"]), part=2, **AMPLE)
    assert "straight-at-start" not in [condition.id for condition in report.conditions]


def test_a_constant_answer_is_typed_in_if_it_is_large():
    for constant, words in (0, "never returned"), (4321, "typed in"):
        solve = lambda text, n=constant: n  # noqa: E731
        assert words in flat(check_solver("pipes", solve, part=2, experiment_seconds=3600))


def test_a_constant_answer_is_seen_though_most_probes_crash():
    def solve(text):
        assert len(text.split()) <= 32  # Only the first probe is so small.
        return 0

    assert "gives 0, whatever the map" in flat(check_solver("pipes", solve, part=2, **AMPLE))


def test_a_straight_pipe_beside_s_is_a_condition_too():
    report = check_solver("pipes", function(FAULTY["| west of S"]), part=2, **AMPLE)
    assert report.conditions[0].text == "S is joined to - on its west side"


@pytest.mark.parametrize(
    ("own_fault", "words"),
    [
        (
            "start == OWN",
            "does not meet the condition of fault 1, but it too is right with S moved.",
        ),
        (
            "height == 32",
            "does not meet the condition of fault 1, and it still fails with S moved.",
        ),
    ],
)
def test_an_input_without_the_condition_gets_the_same_change(own_fault, words, tmp_path):
    rows = str(generate_maze(size=30, seed=2)).split()
    own = "".join(f".{row}.\n" for row in ["." * 30, *rows, "." * 30])
    start = divmod(own.index("S"), 33)
    fault = f"enclosed + (hidden == 'F' or width == 32 and rows[0] == '.' * 32 and {own_fault})"
    source = RAYS.replace("enclosed)", f"{fault})").replace("OWN", str(start))
    here = lay_out(tmp_path, {"s.py": source, "input.txt": own})
    options = "--shrink-seconds=0", "--experiment-seconds=3600"
    assert words in flat(tilewalk("check", *options, "--", *PY, "s.py", cwd=here).stdout)


def test_a_mistake_that_a_right_answer_refutes_is_not_offered_for_one_number():
    """The number is that of the diamond formula, with n taken off, and S never stepped on."""
    puzzle = PUZZLES["garden"]
    plots = np.ones((131, 131), bool)
    plots[33, 34] = plots[34, 33] = False
    garden = Garden.from_array(plots, (65, 65))
    predictions = puzzle.problem(garden).mistakes.predictions(2).items()
    wrong = next(
        number
        for model, number in predictions
        if model.causes == (S_NOT_A_PLOT,) and "diamond" in model.form and number
    )

    def solve(text):
        return (
            wrong if text == str(garden) else reach(Garden.parse(text), 26501365, tiled=True).plots
        )

    report = check_solver("garden", solve, part=2, map=garden, **AMPLE)
    assert report.verdict == "wrong-answer" and "onto S" not in flat(report)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("one parity", "neighbouring copies have opposite parities"),
        ("32 bits", "The number of copies overflows"),
        ("cubic", "its answer comes only from the first steps"),
        ("typed in wholes", "those two counts do not follow the map"),
    ],
)
def test_the_weights_are_put_into_words(name, words):
    report = check_solver("garden", function(FAULTY[name]), part=2, **AMPLE)
    assert words in flat(report) and "n^2" not in flat(report)


def test_a_count_of_walks_is_told_from_a_count_of_plots():
    def solve(text):
        garden = Garden.parse(text)
        plots, walks = garden.plots(), np.zeros(garden.shape, object)
        walks[garden.start] = 1
        for _ in range(40):
            walks = plots * sum(np.roll(walks, by, axis) for by in (1, -1) for axis in (0, 1))
        return int(walks.sum())

    report = check_solver("garden", solve, part=2, **AMPLE)
    assert "4^40, which is the number of walks of 40 steps" in flat(report)


def test_an_answer_that_only_a_wide_margin_changes_is_not_said_to_ignore_the_margin():
    def solve(text):
        return sum(map(oracles.pick, oracles.loops(text).values())) * (3 + len(text.split()) // 14)

    told = flat(check_solver("pipes", solve, part=2, **AMPLE))
    assert "depends on the map's size" in told and "changes nothing" not in told


def test_a_recursion_that_only_large_maps_overflow_is_named():
    def solve(text, deepest):
        (path,) = oracles.loops(text).values()
        if len(path) > deepest:
            raise RecursionError
        return len(path) // 2

    for deepest, leads in (100, ["deep-recursion"]), (0, []):
        report = check_solver("pipes", lambda text, n=deepest: solve(text, n), part=1, **AMPLE)
        assert [lead.id for lead in report.leads if lead.is_cause] == leads
