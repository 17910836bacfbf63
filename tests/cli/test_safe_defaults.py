"""No output replaces a file of another kind, no question is swapped, and the time limit holds."""

import json
import subprocess
import time

import pytest
from helpers import COMMAND, MAPS, posix_only, tilewalk
from projects import PY, lay_out
from solvers import PYTHON

from tilewalk import Garden, MapError, Maze, Net, picture

CAGES = MAPS.parent.parent / "docs/cages.cif"
EDGES = "1 1 1 0\n1 1 0 1\n"
POSCAR = "Si\n1.0\n0.000 2.815 2.815\n2.815 0.000 2.815\n2.815 2.815 0.000\n{}\n1\nDirect\n0 0 0\n"


@pytest.mark.parametrize("words", ["net", "law"])
@pytest.mark.parametrize("mine", [EDGES, CAGES.read_text(), '{"format": "mine"}', "[1]", "\0\xff"])
def test_a_certificate_replaces_no_other_file(words, mine, tmp_path):
    (path := tmp_path / "mine").write_text(mine, "utf-8")
    run = tilewalk(words, "--certificate", path, stdin="S.\n.#")
    assert (run.returncode, run.stdout, path.read_text("utf-8")) == (2, "", mine)
    assert "is no certificate" in run.stderr


def test_a_certificate_replaces_an_empty_file_or_another_certificate(tmp_path):
    (path := tmp_path / "proof").touch()
    for name in ("dia", "kgm"):
        assert tilewalk("net", name, "--certificate", path).returncode == 0
        assert (proof := json.loads(path.read_text()))["question"]["edges"][0] == [
            *Net.named(name).edges[0]
        ]
        path.write_text(json.dumps(proof, indent=1, sort_keys=True))


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "-"])
def test_a_certificate_on_stdout_is_added_to_a_log(name, tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        words = [*COMMAND, "net", "kgm", "--certificate", name]
        run = subprocess.run(words, stdout=stream, stderr=subprocess.PIPE, cwd=tmp_path)
    earlier, proof = log.read_text().split("\n", 1)
    assert (run.returncode, earlier) == (0, "earlier") and b"G.f." in run.stderr
    assert tilewalk("verify", "-", stdin=proof).returncode == 0


@pytest.mark.parametrize(
    "words",
    [
        "net kgm --certificate",
        "law --certificate",
        "net kgm --vertex",
        "net - --moves",
        "check --save",
    ],
)
def test_an_empty_value_is_not_taken_for_no_flag(words):
    run = tilewalk(*words.split(), "", stdin="S")
    assert (run.returncode, run.stdout) == (2, "") and "empty value" in run.stderr


@pytest.mark.parametrize("suffix", ["svg", "png", "gif", "html"])
def test_a_picture_replaces_only_a_picture_of_its_kind(suffix, tmp_path):
    (path := tmp_path / f"a.{suffix}").write_text(EDGES)
    run = tilewalk("draw", "-o", path, stdin="S7\nLJ")
    assert (run.returncode, path.read_text()) == (2, EDGES) and "not replaced" in run.stderr
    with pytest.raises(FileExistsError):
        picture(Maze.parse("S7\nLJ")).save(path)
    path.unlink()
    assert [tilewalk("draw", "-o", path, stdin="S7\nLJ").returncode for _ in "12"] == [0, 0]


@pytest.mark.parametrize(
    "text",
    [
        "Dear all,\nSo\nthanks",
        "Dear all,\n\nSo...\n\nthanks",
        "Regards,\nS.",
        "Help!\nS.O.S.",
        '{"element": "Si"}',
        "# S\nis for sulfur",
        "notes\nSo\noo\nend",
        *(POSCAR.format(elements) for elements in ("Si", "Os", "S O")),
        POSCAR.format("Si").replace("Si", "silicon", 1),
    ],
)
def test_a_word_in_other_text_is_no_map(text):
    for kind in (Garden, Maze):
        with pytest.raises(MapError, match="is only a word among other text"):
            kind.parse(text)
    assert tilewalk("-", stdin=text).returncode == 2


@pytest.mark.parametrize(
    ("kind", "text", "rows"),
    [
        (Garden, "Dear all,\n\nSo\n\nhere it is:\n\nS.\n.#\n\nthanks", "S. .#"),
        (Garden, "Title\nS..#", "S..#"),
        (Garden, "Title\nS..", "S.."),
        (Garden, "Title\nOSO\n.#.", ".S. .#."),
        (Garden, "so", "S."),
        (Maze, "Title\nFS\nLJ", "FS LJ"),
    ],
)
def test_a_small_map_in_other_text_still_is_one(kind, text, rows):
    assert str(kind.parse(text)).split() == rows.split()


@pytest.mark.parametrize(
    ("words", "text", "note"),
    [
        ("garden --steps=1", "S.\n  .#", "indented unevenly"),
        ("garden --steps=1", "# S..\n# .#.", "before each row"),
        ("net", f"PERIODIC_GRAPH\n{EDGES}END\nNET\nEND", "skipped 1 block of the kind NET"),
        ("net", "CRYSTAL\nGROUP p4\nNODE 1 4 0 0\nEND", "joined to its nearest"),
        ("net", CAGES.read_text().rstrip() + "\nAr1 Ar 0 0 0\n", "left out 4 atoms"),
    ],
    ids=["indented", "prefix", "skipped", "nearest", "guests"],
)
def test_quiet_keeps_the_notes_that_bear_on_the_result(words, text, note):
    run = tilewalk(*words.split(), "-q", stdin=text)
    assert run.returncode == 0 and note in run.stderr


def test_a_quiet_pass_says_which_part_was_not_checked(tmp_path):
    here = lay_out(tmp_path, {"s.py": f"{PYTHON}print(solve(open(0).read())[0])"})
    run = tilewalk("check", "-q", "--cases=1", "--", *PY, "s.py", cwd=here)
    assert run.stdout == "pass\n" and "no answer to part 2" in run.stderr


def test_a_garden_among_crystals_is_not_taken_for_a_net(tmp_path):
    (path := tmp_path / "garden.txt").write_text("S.\n.#")
    run = tilewalk(path, CAGES, "-q")
    assert run.returncode == 2 and "this is a garden, among nets" in run.stderr
    assert tilewalk("net", path, CAGES, "-q").returncode == 0


def test_a_crystals_b_file_spells_out_its_units():
    text = tilewalk(CAGES, "--vertex=T1", "--terms=3").stdout
    assert text.isascii() and "1.61 angstroms" in text and "\\x" not in text


@pytest.mark.parametrize(
    ("words", "text", "slow"),
    [
        ("net", EDGES, "tilewalk.crystals.formats.any_text.lines_of"),
        ("net", EDGES, "tilewalk.nets.analysis.graph_of"),
        ("draw", EDGES, "tilewalk.nets.drawing.view.view_of"),
        ("garden", "Title\nS..", "tilewalk.puzzles.maps.tidy.find_blocks"),
        ("law --formula", "S..", "tilewalk.puzzles.garden.law.GrowthLaw.formula"),
    ],
)
def test_work_that_never_looks_at_the_clock_is_stopped(words, text, slow, tmp_path):
    (tmp_path / "input").write_text(text)
    program = f"""
import sys, time
from unittest.mock import patch
from tilewalk.cli import main

def without_end(*_):
    while True:
        time.sleep(0.01)

with patch({slow!r}, without_end):
    sys.exit(main({[*words.split(), "input", "--max-seconds=0.1"]}))
"""
    run = subprocess.run(
        [COMMAND[0], "-c", program], cwd=tmp_path, capture_output=True, text=True, timeout=100
    )
    assert run.returncode == 3 and "would pass the time limit of 0.1 s" in run.stderr


def test_each_net_of_a_file_has_the_whole_limit(monkeypatch):
    """Here each law seems to take 0.6 of the limit."""
    now = [time.monotonic()]
    for module in ("core.progress", "cli.deadline"):
        monkeypatch.setattr(f"tilewalk.{module}.monotonic", lambda: now[0])
    monkeypatch.setattr(
        "tilewalk.nets.survey.Survey._multiplicities", lambda *_: now.append(now.pop() + 60) or {}
    )
    text = f"PERIODIC_GRAPH\n{EDGES}END\n" * 3
    assert tilewalk("net", "-q", "--max-seconds=100", stdin=text).returncode == 0
