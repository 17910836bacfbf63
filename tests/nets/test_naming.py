"""Names, point symbols and comparisons, in the library and the commands."""

import random
from collections import Counter
from itertools import combinations

import pytest
from cifs import CAGES_FILE, CYANIDE, NITRILE_FILE
from disguises import disguised, supercell
from helpers import HONEYCOMB, block, json_lines, random_edges, random_space_edges, tilewalk

from tilewalk import MapError, Net, identify, same_net

# These two have the same coordination sequence.
CUBIC = "CRYSTAL\nNAME {0}\nGROUP {1}\nCELL {2} {2} {2} 90 90 90\nNODE 1 4 {3}\nEND\n"
LTA = CUBIC.format("A", "Pm-3m", 3.8284, "0 .1847 .3694")
RHO = CUBIC.format("B", "Im-3m", 4.8284, ".25 .1036 .3964")
UNNAMED = [(1, 1, 1, 0, 0), (1, 1, 0, 1, 0), (1, 1, 0, 0, 1), (1, 1, 7, 3, 2)]


@pytest.fixture
def folder(tmp_path):
    texts = {"a.cgd": LTA, "b.cgd": RHO, "both.cgd": LTA + RHO, "cyanide.cif": CYANIDE}
    texts |= {"new.pgr": block("new", UNNAMED), "bad.cif": "data_x\n", "garden.txt": "S"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def naive_symbol(edges, vertex, longest):
    """By sets of places. A cycle of over `longest` edges is taken for none."""

    def around(a, cell):
        for p, q, *shift in edges:
            for near, far, way in (p, q, 1), (q, p, -1):
                if near == a:
                    yield far, tuple(x + way * y for x, y in zip(cell, shift, strict=True))

    home, lengths = (vertex, (0,) * len(edges[0][2:])), []
    for start, goal in combinations(around(*home), 2):
        seen, layer, length = {home, start}, {start}, 2
        while layer and goal not in layer and length < longest:
            seen |= (layer := {b for a in layer for b in around(*a)} - seen)
            length += 1
        lengths.append(length if goal in layer else 999)
    counts = sorted(Counter(lengths).items())
    return ".".join(f"{n}^{k}".replace("999", "*").removesuffix("^1") for n, k in counts) or "0"


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("dia", "6^6"),
        ("pcu", "4^12.6^3"),
        ("hcb", "6^3"),
        ("sod", "4^2.6^4"),
        ("kgm", "3^2.6^2.7^2"),
    ],
)
def test_published_point_symbols(name, symbol):
    assert identify(Net.named(name))[0].point_symbols == (symbol,)


def test_point_symbols_of_random_nets_with_dead_ends_and_rods():
    rng, seen = random.Random(1), set()
    for n in range(70):
        net = Net.from_edges((random_edges if n % 5 else random_space_edges)(rng))
        for part in identify(net):
            for site, symbol in zip(part.sites, part.point_symbols, strict=True):
                assert symbol == naive_symbol(net.edges, site[-1], 20), net.edges
                seen.add((part.rank, "*" in symbol))
    assert seen >= {(0, True), (1, True), (1, False), (2, True), (2, False)}


def test_a_rod_may_have_a_cycle_far_longer_than_its_cell():
    edges = [("a", "a", 1, 0), ("a", "a", 9, 0)]
    assert identify(Net.from_edges(edges))[0].point_symbols == (naive_symbol(edges, "a", 20),)


def test_nets_with_one_sequence_get_different_names():
    a, b = Net.parse(LTA), Net.parse(RHO)
    assert a.td10() == b.td10() and not same_net(a, b)
    assert [identify(net)[0].names for net in (a, b)] == [("lta", "LTA"), ("rho", "RHO")]


def test_distinct_parts_are_listed_by_rank_and_equal_ones_are_counted():
    cubes = [(name, name, *shift) for name in "ab" for shift in ((3, 0, 0), (0, 1, 0), (0, 0, 1))]
    layer = [(f"h{a}", f"h{b}", x, 0, y) for a, b, x, y in HONEYCOMB]
    parts = identify(Net.from_edges([("m", "n", 0, 0, 0), *layer, *cubes]))
    found = [(part.names, part.rank, part.copies, part.sites) for part in parts]
    assert found == [
        (("pcu",), 3, 6, (("a", "b"),)),
        (("hcb",), 2, None, (("h1", "h2"),)),
        ((), 0, None, (("m", "n"),)),
    ]
    assert same_net(Net.from_edges(layer), Net.named("honeycomb"))


def test_a_net_with_needless_vertices_is_not_given_the_plain_nets_name():
    (part,) = identify(Net.parse(CYANIDE, nodes="all"))
    assert (part.names, part.simplified_names, part.copies) == ((), ("dia",), 2)


def test_the_library_refuses_a_path_and_knows_names_that_are_not_built_in():
    with pytest.raises(TypeError, match="Net.read"):
        identify("a.cif")
    with pytest.raises(MapError, match="tbo is a known net.*name='tbo'"):
        Net.named("tbo")


@pytest.mark.parametrize("name", ["tbo", "mtn-e", "MFI", "SSZ-57"])
def test_the_command_says_how_to_give_a_known_nets_graph(name):
    run = tilewalk("net", name)
    assert run.returncode == 2 and "is a known net" in run.stderr and "--name=" in run.stderr


def test_name_gives_a_line_for_each_reading_and_goes_on_after_a_bad_file(folder):
    run = tilewalk("name", NITRILE_FILE, "bad.cif", CAGES_FILE, "new.pgr", "--json", cwd=folder)
    units, branches, bad, cages, new = json_lines(run)
    assert run.returncode == 2 and bad.keys() == {"schema", "file", "error"}
    found = [
        (x["nodes"], x["names"], x["rank"], x["copies"]) for x in (units, branches, cages, new)
    ]
    assert found == [
        ("units", ["pts"], 3, 1),
        ("branches", ["tfi"], 3, 1),
        ("T", ["ast", "AST"], 3, 1),
        (None, [], 3, 1),
    ]
    assert units["point_symbols"] == ["4^2.8^4"] * 2 and new["key"].startswith("k1-")
    assert new["td10"] == Net.from_edges(UNNAMED).td10()


def test_the_table_has_the_key_of_a_net_with_no_name(folder):
    (part,) = identify(Net.from_edges(UNNAMED))
    text = tilewalk("name", "both.cgd", "new.pgr", cwd=folder).stdout
    assert "lta, LTA" in text and "4³.6².8" in text and f"new: its key is {part.key}" in text
    assert tilewalk("name", "-q", "both.cgd", "new.pgr", cwd=folder).stdout.splitlines() == [
        "lta LTA",
        "rho RHO",
        part.key,
    ]


@pytest.mark.parametrize("command", ["name", "net"])
def test_an_archive_adds_its_names(command, folder):
    rng = random.Random(5)
    nets = {"mine": Net.from_edges(UNNAMED), "cubes": Net.named("pcu"), "fcc": Net.named("fcu")}
    text = "".join(block(name, disguised(net, rng).edges) for name, net in nets.items())
    (folder / "own.pgr").write_text(text)
    run = tilewalk(command, "new.pgr", "pcu", "dia", "--archive", "own.pgr", "--json", cwd=folder)
    assert [x["names"] for x in json_lines(run)] == [["mine"], ["pcu", "cubes"], ["dia"]]
    run = tilewalk(command, "pcu", "--archive", "bad.cif", cwd=folder)
    assert run.returncode == 2 and "--archive bad.cif" in run.stderr


def test_net_shows_names_in_its_heading_and_its_table(folder):
    assert "name       ast, AST\n" in tilewalk(CAGES_FILE).stdout
    rows = tilewalk("net", "a.cgd", "b.cgd", cwd=folder).stdout.splitlines()
    assert [row.split()[1] for row in rows[:3]] == ["name", "lta,LTA", "rho,RHO"]
    assert json_lines(tilewalk("net", "sodalite", "--json"))[0]["names"] == ["sod", "SOD"]


@pytest.mark.parametrize(
    ("words", "same", "reason"),
    [
        ("a.cgd b.cgd", False, "point symbol 4^3.6^2.8, and the second"),
        ("both.cgd both.cgd --name A --name B", False, "point symbol"),
        ("both.cgd a.cgd --name A", True, "edge by edge"),
        ("dia pcu", False, "degree 4, and the second has a vertex of degree 6"),
        ("dia lon", False, "sequence starts 1, 4, 12, 24"),
        ("dia square", False, "rank 3"),
        ("garden.txt triangular --moves hex", True, "edge by edge"),
        ("dia cyanide.cif --nodes all", False, "only the second has a vertex of degree 2"),
    ],
)
def test_same_gives_a_verdict_and_the_plainest_reason(words, same, reason, folder):
    run = tilewalk("same", *words.split(), "--json", cwd=folder)
    (line,) = json_lines(run)
    assert (line["same"], run.returncode) == (same, int(not same)) and reason in line["reason"]


def test_same_reports_interpenetration_separately(folder):
    run = tilewalk("same", "cyanide.cif", "dia", "--nodes", "units", cwd=folder)
    assert run.returncode == 0 and "the same net" in run.stdout
    assert "the first has 2 interpenetrating nets, and the second has one net" in run.stdout


def test_same_may_be_undecided(folder):
    tangle = [(2 * a + x, 2 * a + 1 - x, x, 0) for a in (0, 1) for x in (0, 1)]
    tangle += [(2 * a + x, 2 * (a ^ x) + x, 0, 1) for a in (0, 1) for x in (0, 1)]
    larger = disguised(Net.from_edges(supercell(tangle, (3, 1))), random.Random(1), 1)
    (folder / "one.pgr").write_text(block("one", tangle))
    (folder / "other.pgr").write_text(block("other", larger.edges))
    run = tilewalk("same", "one.pgr", "other.pgr", "--json", cwd=folder)
    assert (run.returncode, json_lines(run)[0]["same"]) == (3, None)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dia", "name two files"),
        ("both.cgd dia", "choose one with --name"),
        ("a.cgd b.cgd --name C", "no net is named 'C'"),
        ("a.cgd b.cgd --name B --name B", "no net is named 'B'"),
        ("dia pcu --nodes all", "--nodes does not apply"),
        ("dia bad.cif", "bad.cif"),
    ],
)
def test_same_refuses_bad_input(words, cause, folder):
    run = tilewalk("same", *words.split(), cwd=folder)
    assert (run.returncode, run.stdout) == (2, "") and cause in run.stderr
