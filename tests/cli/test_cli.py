import os
import select
import signal
import subprocess
import sys
from fractions import Fraction

import pytest
from helpers import COMMAND, MAPS, json_lines, tilewalk

import tilewalk as package
from tilewalk.cli import main
from tilewalk.cli.version import kernels

RING = "S-7\n|.|\nL-J\n"


def test_version_and_demo():
    assert tilewalk("--version").stdout == f"tilewalk {package.__version__} ({kernels()} kernels)\n"
    demo = tilewalk("demo")
    assert demo.returncode == 0 and "┏━" in demo.stdout and "law, proven" in demo.stdout
    plain = tilewalk("demo", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "F--" in plain.stdout and "\\u" not in plain.stdout


def test_every_public_name_exists():
    assert all(getattr(package, name).__name__ == name for name in package.__all__)
    with pytest.raises(AttributeError):
        package.missing  # noqa: B018


def test_pipes():
    assert tilewalk("pipes", "--quiet", stdin=RING).stdout == "4\n1\n"
    assert json_lines(tilewalk("pipes", "-", "--json", stdin=RING)) == [
        {
            "schema": 1,
            "file": "-",
            "length": 8,
            "farthest": 4,
            "enclosed": 1,
            "start": [0, 0],
            "start_pipe": "F",
        }
    ]


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    (good := tmp_path / "good").write_text(f"A title\n{RING}")
    (bad := tmp_path / ("bad" if os.name == "nt" else "bad\x1b[2J")).write_text("S")
    run = tilewalk("pipes", bad, "--json", good)
    first, second = json_lines(run)
    assert (run.returncode, first["file"], second["farthest"]) == (2, str(bad), 4)
    assert "no loop" in first["error"] and "title" in run.stderr and "\x1b" not in run.stderr


def test_garden_defaults_to_the_puzzles_questions():
    lines = json_lines(tilewalk("garden", "--json", stdin="S"))
    assert [(n["steps"], n["tiled"], n["plots"], n["proven"]) for n in lines] == [
        ("64", False, "0", True),
        ("26501365", True, str(26501366**2), True),
    ]
    assert (
        tilewalk("garden", "--tiled", "-q", "--start", "0,0", stdin=".").stdout
        == f"{26501366**2}\n"
    )


def test_steps_are_read_exactly():
    forms = "26,501,365", "26_501_365", "1e23", "10^1000", "2.5e3", "3:9:3"
    lines = json_lines(
        tilewalk("garden", "--tiled", "--json", *(f"--steps={n}" for n in forms), stdin="S")
    )
    steps = [26501365, 26501365, 10**23, 10**1000, 2500, 3, 6, 9]
    assert [(int(n["steps"]), int(n["plots"])) for n in lines] == [(n, (n + 1) ** 2) for n in steps]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        *((2, ["--steps", n]) for n in ("-1", "1.5", "1,23", "1e-3", "x", "9:3:1", "1:5:0", "٣")),
        *((3, ["--steps", n]) for n in ("1e1001", "9^99999999999", "0:1e18:1")),
        (2, ["--start", "9,9"]),
        (2, ["--tile"]),
        (3, ["--steps", "5", "--method", "law"]),
        (3, ["--tiled", "--method", "search"]),
        (3, ["--tiled", "--max-memory", "10"]),
    ],
)
def test_exit_codes(code, words):
    run = tilewalk("garden", *words, stdin="S")
    assert (run.returncode, run.stdout) == (code, "") and run.stderr


@pytest.mark.parametrize("number", ["9" * 2000 + "e2600", "9" * 5000, "3^9000"], ids=range(3))
def test_a_number_too_long_to_print_is_refused(number):
    for words in (["explain", "--my-answer"], ["generate", "pipes", "--seed"]):
        assert tilewalk(*words, number, stdin=RING).returncode == 3


def test_an_unproven_result_says_so_even_when_quiet():
    run = tilewalk("garden", "--method", "quadratic", "--quiet", stdin="S")
    assert run.stdout == f"0\n{26501366**2}\n" and "unproven" in run.stderr
    refused = tilewalk("garden", "--method", "quadratic", "--tiled", stdin="S.")
    assert refused.returncode == 3 and "square" in refused.stderr


@pytest.mark.parametrize("flag", ["--dimension", "--bond-tolerance", "--terms", "--max-seconds"])
def test_a_flag_that_takes_a_number_refuses_a_word(flag):
    run = tilewalk("net", "dia", flag, "x")
    assert run.returncode == 2 and f"argument {flag}" in run.stderr


def test_law():
    (line,) = json_lines(tilewalk("law", "--json", "--steps", 7, stdin="S"))
    assert (line["rank"], line["period"], line["rays"][0]) == (
        2,
        "2",
        {"copies": [1, 0], "steps": 1},
    )
    assert [*map(Fraction, line["quadratic"])] == [1, 2, 1]
    assert tilewalk("law", "--terms", 3, stdin="S").stdout == "0 1\n1 4\n2 8\n"
    assert "N^2 + 2*N + 1" in tilewalk("law", "--steps", 7, stdin="S").stdout


def test_a_long_law_says_so_once_without_a_terminal(monkeypatch, capsys):
    monkeypatch.setattr("tilewalk.cli.output._LONG", 0)
    words = ["law", str(MAPS / "garden-late-lane-15.txt")]
    for more, notes in (([], 1), (["--max-seconds=999"], 0)):
        assert main([*words, *more]) == 0
        assert capsys.readouterr().err.count("may take long") == notes
    assert main([*words, "--max-seconds=0.000001"]) == 3
    assert "--max-seconds" in capsys.readouterr().err


def test_colour():
    assert "\x1b" not in tilewalk("draw", stdin=RING).stdout
    assert "\x1b[" in tilewalk("draw", "--color", "always", stdin=RING).stdout
    assert "\x1b[" in tilewalk("draw", "--color", "-", stdin=RING).stdout


@pytest.mark.parametrize(("kind", "text"), [("pipes", RING), ("garden", "...\n.S.\n...\n")])
def test_solving_imports_nothing_heavy(kind, text):
    script = f"import sys, tilewalk.cli as c; c.main([{kind!r}]); print(*sys.modules)"
    run = subprocess.run(
        [sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True
    )
    loaded = set(run.stdout.split())
    assert f"tilewalk.cli.{kind}" in loaded
    assert not loaded & {"gemmi", "typing"}
    assert not loaded & {"numpy", "rich", "PIL", "dataclasses", "fractions", "json", "shutil"}


def test_a_closed_pipe_is_quiet():
    words = ["law", str(MAPS / "garden-staircase.txt"), "--terms", "200000"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        assert run.stdout.readline() == b"0 1\n"
        run.stdout.close()
        assert run.stderr.read() == b""


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen


@pytest.fixture
def terminal():
    ends = os.openpty() if hasattr(os, "openpty") else pytest.skip("Windows has no such terminal")
    yield ends
    for end in ends:
        os.close(end)


def test_no_file_at_a_terminal_is_a_usage_error(terminal):
    run = subprocess.run([*COMMAND, "pipes"], stdin=terminal[1], capture_output=True, timeout=60)
    assert run.returncode == 2 and b"name a map file" in run.stderr


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_at_a_terminal(terminal, no_color):
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "draw"], input=RING.encode(), stdout=terminal[1], env=env, check=True)
    assert (b"\x1b[" in read_until(terminal[0], b"junk")) == (not no_color)


def test_long_work_shows_progress_and_ctrl_c_stops_it(terminal):
    words = [
        "garden",
        str(MAPS / "garden-fit-fails.txt"),
        "--tiled",
        "--steps=1e6",
        "--method=search",
    ]
    with subprocess.Popen(
        [*COMMAND, *words],
        stderr=terminal[1],
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            read_until(terminal[0], b"searching")
            run.send_signal(signal.SIGINT)
            assert b"Traceback" not in read_until(terminal[0], b"interrupted")
            assert run.wait(60) == 130
        finally:
            run.kill()
