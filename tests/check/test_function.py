import faulty
import oracles
import pytest
import solvers

from tilewalk import MapError, Maze, assert_solver, check_solver, find_loop, generate_maze

RIGHT = solvers.python()


@pytest.mark.parametrize(
    ("solve", "parts"),
    [
        (RIGHT, (1, 2)),
        (lambda text: RIGHT(text)[0], (1,)),
        (lambda text: str(RIGHT(text)[1]), (2,)),
        (lambda text: [*map(float, RIGHT(text))], (1, 2)),
    ],
)
def test_one_answer_or_a_pair(solve, parts):
    report = check_solver("pipes", solve, cases=8)
    assert (report.verdict, report.parts, report.passed, report.map) == ("pass", parts, 8, None)
    assert assert_solver("pipes", solve, cases=2) is None


def test_none_in_a_pair_is_a_wrong_answer_unless_that_part_is_left_out():
    def solve(text):
        return RIGHT(text)[0], None

    report = check_solver("pipes", solve)
    assert (report.verdict, report.part, report.got) == ("wrong-answer", 2, "None")
    assert check_solver("pipes", solve, part=1, cases=8).verdict == "pass"


def test_a_failure_is_shrunk_and_named():
    fault = "only ground counted as enclosed"
    with pytest.raises(AssertionError, match="Likely cause: only `.` tiles") as caught:
        assert_solver("pipes", lambda text: faulty.pipes(text, fault))
    report = caught.value.report
    assert (report.expected, report.got) == (
        RIGHT(report.map)[1],
        faulty.pipes(report.map, fault)[1],
    )
    assert len(report.map) < 50 and report.map in str(caught.value)
    assert [mistake.name for mistake in report.mistakes] == [fault]


@pytest.mark.slow
def test_steps_are_told_by_the_signature():
    def late(text, *, steps=64):
        return faulty.garden(text, "N off by one", steps, True)

    report = check_solver("garden", late, tiled=True, shrink_seconds=6)
    assert (report.verdict, report.part) == ("wrong-answer", 2) and len(report.map) < 20
    assert report.expected == oracles.simulate(report.map, report.steps, True)[-1]
    assert_solver("garden", lambda text, n, /: oracles.simulate(text, n, False)[-1], cases=3)
    assert_solver("garden", lambda text: faulty.garden(text, "none", 64, False), cases=1)


def test_an_exception_is_a_crash_with_its_traceback():
    def solve(text):
        return RIGHT(text) if text.count("\n") > 9 else {}["small"]

    report = check_solver("pipes", solve)
    assert report.verdict == "crash" and "KeyError: 'small'" in str(report)
    assert "tilewalk/debug/check" not in str(report)
    always = str(check_solver("pipes", lambda text: 1 / 0))
    assert "ZeroDivisionError" in always and "on this" not in always


def test_a_constant_is_a_wrong_answer():
    for constant in (0, (0, 0), 12345):
        assert check_solver("pipes", lambda text, c=constant: c).verdict == "wrong-answer"


def test_ctrl_c_names_the_map():
    seen = []

    def solve(text):
        seen.append(text)
        if len(text) < 99:
            raise KeyboardInterrupt
        return RIGHT(text)

    with pytest.raises(KeyboardInterrupt) as caught:
        check_solver("pipes", solve)
    assert seen[-1] == caught.value.map and seen[-1] in caught.value.__notes__[0]


def test_shrinking_looks_at_the_clock_between_moves(monkeypatch):
    """On a clock that ticks once at each look, a bound of 5 allows about five moves."""
    ticks, calls = iter(range(10**9)), []

    def solve(text):
        calls.append(text)
        loop = find_loop(Maze.parse(text))
        return loop.farthest, loop.enclosed + (text == str(maze))

    maze = generate_maze(size=300)
    monkeypatch.setattr(
        "tilewalk.debug.check.shrinking.time", type("Clock", (), {"monotonic": ticks.__next__})
    )
    report = check_solver("pipes", solve, map=maze, shrink_seconds=5, experiment_seconds=0)
    assert (report.verdict, report.map) == ("wrong-answer", str(maze))
    assert next(ticks) < 9 and len(calls) < 25 and len(str(report)) < 1000


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("maze", {}),
        ("pipes", {"tiled": True}),
        ("garden", {"steps": 5}),
        ("pipes", {"part": 3}),
        ("pipes", {"families": ["x"]}),
        ("pipes", {"cases": 0}),
    ],
)
def test_bad_options(kind, options):
    with pytest.raises(MapError, match=r"\w"):
        check_solver(kind, RIGHT, **options)
