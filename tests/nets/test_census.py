"""Many nets at once: folders, CSV, every core, and the user's own executor."""

import csv
import io
import os
import pickle
import shutil
import signal
import subprocess
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from unittest.mock import patch

import pytest
from cifs import CAGES_FILE, CAGES_TERMS, DIA, NITRILE_FILE
from helpers import COMMAND, HONEYCOMB, block, json_lines, posix_only, tilewalk

from tilewalk import Net, census, identify
from tilewalk.cli import batch
from tilewalk.core.workers import processes
from tilewalk.nets import survey as laws
from tilewalk.nets.results import site_columns
from tilewalk.output.spreadsheet import csv_line

NETS = [
    ("bad.cif", None),
    ("cages.cif", "cages"),
    ("two.pgr", "-CLO"),
    ("two.pgr", "nan"),
    ("nitrile.cif", "nitrile"),
]


@pytest.fixture
def folder(tmp_path):
    (inner := tmp_path / "inner").mkdir()
    shutil.copy(CAGES_FILE, tmp_path)
    shutil.copy(NITRILE_FILE, inner)
    nets = block('"-CLO"', Net.named("dia").edges) + block("nan", HONEYCOMB)
    for name, text in {
        "two.pgr": nets,
        "bad.cif": "data_x\n",
        "notes.md": "",
        ".a.cif": "",
    }.items():
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(processes, "_WORTH_STARTING", -1)


def rows_of(run):
    return list(csv.DictReader(io.StringIO(run.stdout)))


def test_a_folder_gives_a_row_for_each_sequence_and_for_each_refusal(folder):
    run = tilewalk("net", ".", "--csv", "--steps", "1e9", cwd=folder)
    bad, first, second, diamond, honeycomb, nitrile, _ = rows_of(run)
    assert run.returncode == 2 and "skipped 1 file" in run.stderr
    assert bad["proved"] == "false" and "lists no atoms" in bad["error"] and not bad["a0"]
    for row in first, second:
        assert [int(row[f"a{n}"]) for n in range(6)] == CAGES_TERMS[row["sites"]]
    wanted = {"net": "'-CLO", "names": "dia", "multiplicity": "2", "td10": "981.0", "error": ""}
    wanted |= {"exact_density": "'5/6", "proved": "true", "at": "'2500000000000000002"}
    assert diamond.items() >= wanted.items() and float(diamond["density"]) == 5 / 6
    assert diamond["formula"] == "(1 + 2*x + 4*x^2 + 2*x^3 + x^4)/((1 - x)^3*(1 + x))"
    assert (honeycomb["net"], nitrile["names"]) == ("'nan", "pts")


def test_name_gives_a_row_for_each_part(folder):
    rows = rows_of(tilewalk("name", folder, "--csv"))
    assert [row["names"] for row in rows] == ["", "ast AST", "dia", "hcb", "pts", "tfi"]
    assert rows[0]["error"] and rows[2]["point_symbols"] == "6^6" and rows[2]["key"][:3] == "k1-"


def test_a_net_with_no_law_keeps_its_terms_and_its_cause():
    run = tilewalk("net", "sod", "--csv", "--max-memory", "200K")
    (row,) = rows_of(run)
    assert (run.returncode, row["proved"], row["a3"]) == (3, "false", "20") and "memory" in row[
        "error"
    ]


def test_a_folder_with_no_nets_is_refused(tmp_path):
    run = tilewalk("net", tmp_path)
    assert run.returncode == 2 and "no file in this folder" in run.stderr


@pytest.mark.parametrize(
    "text",
    [
        "-CLO",
        "=1+1",
        "+a",
        "@a",
        " =a",
        "'a",
        "12",
        "1e5",
        "5/8",
        "1-2",
        "mar-1",
        "nan",
        "NA",
        "TRUE",
    ],
)
def test_text_that_a_spreadsheet_would_change_is_marked(text):
    assert next(csv.reader([csv_line([text])])) == [f"'{text}"]


def test_other_text_is_left_alone_and_stays_on_one_line():
    cells = ["mar", "SSZ-57", "6^6", 'a "b", c', "1 + x"]
    assert next(csv.reader([csv_line(cells)])) == cells and "\n" not in csv_line(["a\nb"])


def test_pandas_reads_the_table(folder):
    pandas = pytest.importorskip("pandas")
    table = pandas.read_csv(io.StringIO(tilewalk("net", folder, "--csv").stdout))
    assert table["net"].str.removeprefix("'").tolist()[3:5] == ["-CLO", "nan"]
    assert (table["proved"].sum(), table["a1"].sum(), table["td10"].max()) == (6, 23, 981)


@pytest.mark.parametrize(
    "words",
    [
        "net .",
        "net . --json",
        "net . --csv",
        "net . --full",
        "net . --edges",
        "name .",
        "net cages.cif --full",
    ],
)
def test_output_does_not_depend_on_the_number_of_jobs(words, folder, at_once, monkeypatch):
    monkeypatch.setattr(laws, "_PATIENCE", 1000)
    one, two = (tilewalk(*words.split(), "--jobs", jobs, cwd=folder) for jobs in "12")
    assert (one.stdout, one.stderr, one.returncode) == (two.stdout, two.stderr, two.returncode)


def test_the_work_can_be_sent_to_workers_that_are_no_copies(folder, at_once, monkeypatch):
    """That is how they start on Windows and macOS."""
    expected = [tilewalk("net", name, "--json", cwd=folder).stdout for name in (".", "cages.cif")]
    start = processes.Processes.__init__

    def with_a_copy(self, work, *rest):
        start(self, pickle.loads(pickle.dumps(work)), *rest)

    monkeypatch.setattr(processes.Processes, "__init__", with_a_copy)
    assert [tilewalk("net", x, "--json", cwd=folder).stdout for x in (".", "cages.cif")] == expected


@posix_only
def test_a_worker_that_dies_costs_only_its_own_net(folder, at_once, monkeypatch):
    read, parent = batch.nets_of, os.getpid()

    def deadly(args, name, *rest):
        if "cages" in name and os.getpid() != parent:
            os.kill(os.getpid(), signal.SIGKILL)
        return read(args, name, *rest)

    monkeypatch.setattr(batch, "nets_of", deadly)
    run = tilewalk("net", "dia", "cages.cif", "two.pgr", "--csv", "--jobs", "2", cwd=folder)
    assert [row["proved"] for row in rows_of(run)] == ["true", "false", "true", "true"]
    assert run.returncode == 3 and "worker died" in rows_of(run)[1]["error"]


@posix_only
def test_rows_come_out_as_they_are_done_and_ctrl_c_keeps_them(tmp_path):
    (tmp_path / "a.pgr").write_text(block("a", Net.named("sod").edges) * 3000)
    command = [*COMMAND, "net", tmp_path, "--csv", "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    heeds = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(
        command, text=True, start_new_session=True, preexec_fn=heeds, **pipes
    ) as process:
        lines = [process.stdout.readline() for _ in range(20)]
        os.killpg(process.pid, signal.SIGINT)
        lines += process.stdout.readlines()
        assert (process.stderr.read(), process.wait()) == ("tilewalk: interrupted\n", 130)
    assert len({*lines[1:]}) == 1 and len(lines) < 3000


def test_a_slow_net_shows_its_figures_before_its_formulas(monkeypatch):
    monkeypatch.setattr(laws, "_PATIENCE", -1)
    run = tilewalk("net", CAGES_FILE)
    assert "T2               8    759  to come     1     4    12" in run.stderr
    assert "742.2" in run.stderr and "to come" not in run.stdout
    assert not tilewalk("net", CAGES_FILE, "--json").stderr


def test_a_pipe_among_files_is_read_once(folder, at_once):
    run = tilewalk("net", "dia", "-", "pcu", "--json", "--jobs", "2", stdin=block("a", HONEYCOMB))
    assert [line["names"] for line in json_lines(run)] == [["dia"], ["hcb"], ["pcu"]]


def check_census(folder, executor):
    *found, missing, last = census([folder, "no such file", Net.named("dia")], executor)
    assert [(os.path.basename(each.file), each.net) for each in found] == NETS
    assert [bool(each.error) for each in (*found, missing)] == [True] + [False] * 4 + [True]
    assert {site.vertices[0]: list(site.terms[:6]) for site in found[1].sites} == CAGES_TERMS
    (site,) = last.sites
    assert (last.file, site.density, list(site.terms[:6])) == (None, Fraction(5, 6), DIA)
    assert site.formula == found[2].sites[0].formula and site.formula.period == 2


def test_a_census_in_this_process(folder):
    check_census(folder, None)
    (found,) = census(NITRILE_FILE, nodes="branches", max_memory=200_000)
    assert "memory" in found.error and found.sites[0].formula is None


def test_a_census_gives_keys_and_point_symbols_with_or_without_proofs(monkeypatch):
    (part,) = identify(Net.read(NITRILE_FILE, nodes="branches"))
    (found,) = census(NITRILE_FILE, nodes="branches")
    assert found.parts == (part,) and {site.key for site in found.sites} == {part.key}
    assert {site.point_symbols for site in found.sites} == {("6^2.8^4",), ("6^2.8",)}
    monkeypatch.delattr("tilewalk.nets.analysis.Engine")
    (named,) = census(NITRILE_FILE, nodes="branches", prove=False)
    assert (named.parts, named.sites, named.error) == ((part,), (), None)


def test_every_output_has_every_figure_of_the_table():
    (site,) = next(census(Net.named("dia"))).sites
    (line,) = json_lines(tilewalk("net", "dia", "--json"))
    (row,) = csv.DictReader(tilewalk("net", "dia", "--csv").stdout.splitlines())
    one, many = tilewalk("net", "dia").stdout, tilewalk("net", "dia", "sod").stdout
    figures = [column.text for column in site_columns() if column.text]
    assert "cum10" in figures and site.cum10 == 981
    for name in figures:
        assert getattr(site, name) == line[name] == int(row[name]) and name in one and name in many


@pytest.mark.parametrize("kind", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_census_in_an_executor(kind, folder):
    with kind(2) as executor:
        check_census(folder, executor)


@pytest.mark.slow
def test_a_census_on_a_dask_cluster(folder):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    # Dask sets PYTHONHASHSEED, which later tests must not inherit.
    with patch.dict(os.environ), distributed.Client(host="127.0.0.1", **options) as client:
        check_census(folder, client.get_executor())
