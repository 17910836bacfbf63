"""No file stops a census, no fault is a verdict, and no figure costs a name."""

import csv
import io
import os
import shutil
import signal
import subprocess
import time
from functools import partial
from random import Random
from threading import Thread

import pytest
from cifs import CAGES_FILE
from helpers import COMMAND, json_lines, posix_only, random_space_edges, tilewalk

from tilewalk import Net, census, identify, same_net
from tilewalk.crystals.formats.cif import structures
from tilewalk.nets import point_symbols as symbols
from tilewalk.output.spreadsheet import csv_line

POSCAR = "x\n1\n3 0 0\n0 3 0\n0 0 3\nPo\n1\nDirect\n0 0 0\n"
FRAME = '{}\nLattice="3 0 0 0 3 0 0 0 3"\nPo 0 0 0\n'
CUBIC = [(0, 0, 1, 0, 0), (0, 0, 0, 1, 0), (0, 0, 0, 0, 1)]


def rows(run):
    return [
        (os.path.basename(x["file"]), x["error"]) for x in csv.DictReader(io.StringIO(run.stdout))
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.vasp", POSCAR.replace("0 3 0", "3 0 0"), "enclose no volume"),
        ("a.vasp", POSCAR.replace("Po\n1", f"Po\n{10**11}"), "declares more atoms"),
        ("a.extxyz", FRAME.format(10**20), "declares more atoms"),
        ("a.extxyz", FRAME.format(1) + FRAME.format(10**8), "declares more atoms"),
    ],
    ids=range(4),
)
def test_a_bad_file_costs_only_its_row(name, text, cause, tmp_path):
    pytest.importorskip("ase")
    (tmp_path / name).write_text(text)
    shutil.copy(CAGES_FILE, tmp_path)
    bad, good = rows(tilewalk("name", "--csv", tmp_path))
    assert cause in bad[1] and good == ("cages.cif", "")
    assert tilewalk("same", tmp_path / name, "pcu").returncode == 2


def test_an_unforeseen_error_costs_only_its_row_and_is_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr(structures, "cif_nets", lambda *_: 1 / 0)
    run = tilewalk("name", "--csv", CAGES_FILE, "dia")
    bad, good = rows(run)
    assert run.returncode == 4 and "ZeroDivisionError" in bad[1] and good == ("dia", "")
    assert [bool(found.error) for found in census([CAGES_FILE, Net.named("sql")])] == [True, False]
    run = tilewalk("same", CAGES_FILE, "dia")
    assert run.returncode == 4 and "a fault in tilewalk" in run.stderr


@posix_only
def test_links_are_followed_once_and_a_fifo_is_not_opened(tmp_path):
    (top := tmp_path / "top").mkdir()
    (other := tmp_path / "other").mkdir()
    shutil.copy(CAGES_FILE, other)
    for link, target in (top / "link", other), (other / "back", top), (top / "lost.cif", "none"):
        link.symlink_to(target)
    os.mkfifo(top / "b.cif")
    found = rows(tilewalk("name", "--csv", top, env=None))
    assert [(name, error[:14]) for name, error in found] == [
        ("b.cif", "this is a pipe"),
        ("lost.cif", "cannot read th"),
        ("cages.cif", ""),
    ]
    assert [bool(each.error) for each in census(top)] == [True, True, False]


@posix_only
def test_a_held_ctrl_c_prints_no_traceback():
    words = [*COMMAND, "name", "--csv", "--jobs=2", *[str(CAGES_FILE)] * 3000]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heeds = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(words, text=True, process_group=0, preexec_fn=heeds, **pipes) as process:
        for _ in range(40):
            process.stdout.readline()
        Thread(target=process.stdout.read).start()  # Rows that are finished are still printed.
        while process.poll() is None:
            os.killpg(process.pid, signal.SIGINT)
            time.sleep(0.01)  # As fast as any keyboard repeats.
        assert process.returncode == 130
        assert process.stderr.read() == "tilewalk: interrupted\n"


@pytest.mark.parametrize("name", ["x;=1+1", "x; @a", 'x;"=1', "a,b;-1+1", ";+1;=2"])
def test_no_formula_follows_a_semicolon(name):
    line = csv_line([name, "pcu"])
    assert all(cell.lstrip(' "')[:1] not in [*"=+-@"] for cell in line.split(";"))
    assert next(csv.reader([line]))[0].replace("'", "") == name


def with_a_path(length):
    return Net.from_edges(
        [*CUBIC, *((n, n + 1, 0, 0, 0) for n in range(length)), (length, 0, 1, 1, 0)]
    )


def test_a_long_cycle_is_found_in_little_memory():
    (part,) = identify(with_a_path(100), max_memory=20_000_000)
    assert part.key and part.point_symbols.count("103") == len(part.sites) - 1


def test_the_search_from_both_ends_agrees_with_that_from_one(monkeypatch):
    nets = [Net.from_edges(random_space_edges(Random(seed))) for seed in range(60)]
    expected = [[part.point_symbols for part in identify(net)] for net in nets]
    monkeypatch.setattr("tilewalk.nets.analysis.Analysis.searcher", lambda *_: Blind())
    assert [[part.point_symbols for part in identify(net)] for net in nets] == expected


class Blind:
    def cycles(self, *_):
        return {}

    def search(self, _start, count, terms, _meter):
        terms[:] = [1] * count


def test_a_figure_past_its_limit_costs_neither_the_key_nor_the_verdict(monkeypatch):
    net = with_a_path(40)
    key = identify(net)[0].key
    monkeypatch.setattr(symbols, "_MOST_LIFTS", 0)
    (part,) = identify(net)
    assert part.key == key and "?" in part.point_symbols
    assert not same_net(net, with_a_path(41))
    text = "\n".join(" ".join(map(str, edge)) for edge in net.edges)
    assert "? stands for a figure" in tilewalk("name", stdin=text).stdout


def test_a_name_is_given_without_its_td10():
    (found,) = json_lines(tilewalk("name", "fcu", "--json", "--max-memory", "100kB"))
    assert (found["names"], found["td10"]) == (["fcu"], None)


def test_an_unknown_point_symbol_is_no_difference(monkeypatch):
    answers = iter(["?", "6^6"])
    monkeypatch.setattr(symbols.PointSymbols, "of", lambda *_: next(answers))
    (found,) = json_lines(tilewalk("same", "dia", "lon", "--json"))
    assert "sequence" in found["reason"]
