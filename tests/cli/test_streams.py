"""Closed, full and odd places to write to, and odd values to read."""

import errno
import io
import os
import stat
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from helpers import COMMAND, json_lines, posix_only, tilewalk

from tilewalk import Garden, Maze, cli, explain, growth_law, picture, reach

RING = "S-7\n|.|\nL-J\n"


def run(words, text="", **streams):
    streams = {"stdout": subprocess.PIPE} | streams
    return subprocess.run([*COMMAND, *words], input=text, text=True, **streams)


@pytest.fixture(params=["closed pipe", "/dev/full"])
def broken(request):
    if request.param == "/dev/full":
        end = os.open("/dev/full", os.O_WRONLY) if os.path.exists("/dev/full") else pytest.skip()
    else:
        reader, end = os.pipe()
        os.close(reader)
    yield end
    os.close(end)


def test_a_broken_stderr_costs_neither_answer_nor_exit_code(broken):
    noted = run(["pipes", "--json"], f"A title\n{RING}", stderr=broken)
    assert (noted.returncode, json_lines(noted)[0]["enclosed"]) == (0, 1)
    for words in (["pipes", "missing.txt"], ["pipes", "--nope"], []):
        assert run(words, stderr=broken).returncode == 2


@pytest.mark.parametrize("words", [["draw"], ["explain"], ["pipes"], ["demo"], ["--help"]])
@pytest.mark.parametrize("closed", [1, 2])
@posix_only
def test_a_closed_stream_is_a_clean_exit(words, closed):
    done = run(
        words, f"A title\n{RING}", stderr=subprocess.PIPE, preexec_fn=lambda: os.close(closed)
    )
    assert done.returncode == 0 and "Traceback" not in done.stderr and "note" not in done.stdout


@posix_only
def test_a_file_keeps_its_mode_and_a_fifo_is_written_into(tmp_path):
    drawn = picture(Maze.parse(RING))
    (private := tmp_path / "a.svg").touch(0o600)
    drawn.save(private)
    assert stat.S_IMODE(private.stat().st_mode) == 0o600
    os.mkfifo(fifo := tmp_path / "b.svg")
    writer = threading.Thread(target=drawn.save, args=[fifo])
    end = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    writer.start()
    writer.join()
    assert os.read(end, 1 << 16) == private.read_bytes() and fifo.is_fifo()
    os.close(end)


def test_no_output_overwrites_an_input(tmp_path):
    (path := tmp_path / "map.svg").write_text(RING)
    assert tilewalk("draw", path, "-o", path).returncode == 2
    assert path.read_text() == RING


def test_a_title_that_the_font_lacks_gets_a_stand_in():
    def png(title):
        return picture(Maze.parse(RING), title=title)._repr_png_()

    assert png("día21.txt") == png("dia21.txt") != png("dxa21.txt")
    assert png("日") == png("\\u65e5")


@pytest.mark.parametrize("kind", [np.uint8, np.uint32, np.int8, np.uint64])
def test_numpy_integers(kind):
    garden = Garden.parse("S", start=(kind(0), kind(0)), pick=kind(1))
    law = growth_law(garden)
    assert law.terms(kind(5)) == [1, 4, 8, 12, 16]
    assert law(kind(100)) == reach(garden, kind(100), tiled=True).plots == 101**2
    assert explain(Maze.parse(RING), my_answer=kind(4), row=kind(0)).correct


def test_repeated_flags_are_not_dropped_in_silence():
    lines = json_lines(tilewalk("law", "--json", "--steps", 10, "--steps", 11, stdin="S"))
    assert [line["plots"] for line in lines] == ["121", "144"]
    text = tilewalk("law", "--steps", 10, "--steps", 11, stdin="S").stdout
    assert "121 after 10" in text and "144 after 11" in text
    assert "only its last" in tilewalk("draw", "--steps", 1, "--steps", 2, stdin="S").stderr
    assert tilewalk("draw", "--steps", 2, stdin="S").stderr == ""


@pytest.mark.parametrize("words", ["generate pipes --seed", "law --terms", "garden --steps"])
def test_a_huge_number_is_refused_by_its_flag(words):
    message = tilewalk(*words.split(), "1e5000").stderr
    assert f"{words.split()[-1]}: " in message and message.count("steps") == words.count("steps")


class Counting(io.TextIOBase):
    lines, last = 0, ""

    def write(self, text):
        self.lines += text.count("\n")
        self.last = text.strip() or self.last


@pytest.mark.parametrize(
    ("flags", "first"),
    [("--tiled -q", 10**999), ("", 10**999), ("--tiled --json --method=search", 0)],
    ids=range(3),
)
def test_a_long_range_is_streamed(flags, first, tmp_path, monkeypatch):
    (path := tmp_path / "map").write_text("S#" if not first else "S.")
    monkeypatch.setattr(sys, "stdout", out := Counting())
    words = ["garden", str(path), *flags.split(), "--max-memory=1M"]
    assert cli.main([*words, f"--steps={first}"]) == 0
    tracemalloc.start()
    assert cli.main([*words, f"--steps={first}:{first + 2999}"]) == 0
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    last = reach(Garden.read(path), first + 2999, tiled="tiled" in flags).plots
    assert peak < 300_000 and out.lines > 3000 and str(last) in out.last


def test_lines_end_in_line_feeds_where_the_system_would_not(tmp_path, monkeypatch):
    (path := tmp_path / "map").write_text("S")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw := io.BytesIO(), newline="\r\n"))
    assert cli.main(["law", str(path), "--terms", "2"]) == 0
    assert raw.getvalue() == b"0 1\n1 4\n"


@pytest.mark.parametrize(("platform", "code"), [("win32", 0), ("linux", 2)])
def test_a_closed_pipe_as_windows_reports_it(platform, code, tmp_path, monkeypatch):
    def dispatch(argv):
        raise OSError(errno.EINVAL, "Invalid argument")

    with open(tmp_path / "out", "w") as out:
        monkeypatch.setattr(sys, "stdout", out)
        monkeypatch.setattr(sys, "platform", platform)
        monkeypatch.setattr(cli, "_dispatch", dispatch)
        assert cli.main([]) == code
