"""The command, given crystals."""

import re
import shlex
import shutil

import pytest
from cifs import CAGES, CAGES_FILE, CAGES_TERMS, CYANIDE, DIA, DIAMOND, GRAPHITE, RUTILE
from helpers import json_lines, tilewalk

from tilewalk import Net


@pytest.fixture
def folder(tmp_path):
    files = {"cages": CAGES, "diamond": DIAMOND, "cut": CAGES[:300], "b/diamond": RUTILE}
    (tmp_path / "b").mkdir()
    for name, text in files.items():
        (tmp_path / f"{name}.cif").write_text(text)
    return tmp_path


def test_each_site_has_its_label_and_multiplicity():
    lines = json_lines(tilewalk(CAGES_FILE, "--json", "--terms=6"))
    assert [(x["vertices"], x["multiplicity"], x["terms"]) for x in lines] == [
        (["T1"], 32, CAGES_TERMS["T1"]),
        (["T2"], 8, CAGES_TERMS["T2"]),
    ]
    assert lines[0]["assumed"]["degrees"] == ["4 at every site"]
    run = tilewalk(CAGES_FILE, "--vertex", "T9")
    assert run.returncode == 2 and "the first are T1, T2" in run.stderr


def test_a_label_stands_for_its_copies_in_every_part():
    (line,) = json_lines(tilewalk("net", "--json", "--vertex=A", stdin=GRAPHITE))
    assert (line["vertices"], line["multiplicity"], line["rank"]) == (["A"], 4, 2)
    assert re.search(r"\nrank +2 \(layers\)\n", tilewalk("net", stdin=GRAPHITE).stdout)


def test_many_files_give_one_table_and_a_bad_one_stops_nothing(folder):
    names = "cut.cif", "cages.cif", "missing.cif", "diamond.cif", "b/diamond.cif"
    run = tilewalk(*names, "--steps=3", cwd=folder)
    head, *rows = map(str.split, run.stdout.split("\n\n")[0].splitlines())
    table = [dict(zip(head, row, strict=True)) for row in rows]
    assert [(row["net"], row["site"], row["at"]) for row in table] == [
        ("cages", "T1", "19"),
        ("cages", "T2", "18"),
        ("diamond.cif:diamond", "C1", "24"),
        ("b/diamond.cif:diamond", "Ti", "38"),
        ("b/diamond.cif:diamond", "O", "19"),
    ]
    assert (table[2]["TD10"], table[2]["density"], table[2]["formula"]) == ("981", "5/6", "proved")
    assert "\ncages: this is an oxide framework" in run.stdout
    assert run.returncode == 2 and re.findall(r"(\w+)\.cif: ", run.stderr) == ["cut", "missing"]
    lines = json_lines(tilewalk("net", "--json", *names, cwd=folder))
    assert [*dict.fromkeys(line["file"] for line in lines)] == [*names]


def test_edges_read_back_as_the_same_net():
    for text, flags in (CAGES, {}), (CYANIDE.replace("Zn1", "Z#1"), {"nodes": "Zn"}):
        run = tilewalk("net", "--edges", *(f"--{k}={v}" for k, v in flags.items()), stdin=text)
        assert {*Net.parse(run.stdout).edges} == {*Net.parse(text, **flags).edges}
    run = tilewalk("net", "--edges", stdin=DIAMOND.replace("C1", 'C1"'))
    assert tilewalk("net", "-q", "--terms=6", stdin=run.stdout).stdout.split() == [*map(str, DIA)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("cages.cif diamond.cif --certificate a.json", "name one file"),
        ("cages.cif --certificate a.json", "choose --vertex from T1, T2"),
        ("cages.cif --certificate cages.cif", "which is no certificate"),
        ("cages.cif --edges --steps 0", "--steps does not apply"),
        ("net dia --nodes C", "no atoms, so --nodes does not apply"),
        ("garden cages.cif", "this is a net, not a map"),
    ],
)
def test_refusals(folder, words, message):
    run = tilewalk(*words.split(), cwd=folder)
    assert (run.returncode, run.stdout) == (2, "") and message in run.stderr


@pytest.mark.parametrize("name", ["crystals.md", "naming.md", "claims.md", "../README.md"])
def test_the_manual_shows_what_the_command_prints(name, tmp_path):
    shutil.copy(CAGES_FILE.with_name("nitrile.cif"), tmp_path)
    shutil.copy(CAGES_FILE, tmp_path)
    shutil.copytree(CAGES_FILE.parent, tmp_path / "docs")
    page = (CAGES_FILE.parent / name).read_text("utf-8")
    runs = re.findall(r"(?ms)^\$ tilewalk (?!check)(.*?)\n(.*?)(?=^\$ |^```)", page)
    assert runs
    for words, shown in runs:
        pattern = re.escape(shown).replace(re.escape("...\n"), "(?s:.*)")
        assert re.fullmatch(pattern, tilewalk(*shlex.split(words), cwd=tmp_path).stdout), words
