"""Systre's CRYSTAL blocks."""

from fractions import Fraction
from random import Random

import gemmi
import pytest
from cifs import DIA, HCB, PCU, terms
from helpers import HONEYCOMB, block, json_lines, tilewalk

from tilewalk import LimitError, MapError, Net


def crystal(*lines):
    return "\n".join(["CRYSTAL", *lines, "END\n"])


PLANE = crystal("NAME flat", "GROUP p6mm", "NODE 1 3 1/3 2/3", "EDGE 1 2/3 1/3")
SPACE = crystal("NAME deep", "GROUP Fd-3m", "NODE 1 4 1/8 1/8 1/8", "EDGE 1 -1/8 -1/8 -1/8")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (PLANE, HCB),
        (crystal("group p6mm", "cell 1.7 1.7 120", "atom a 3 .33333 .66667"), HCB),
        (crystal("GROUP p3", "ATOMS", '"a" 3 .3333 .6667', "2 3 .6667 .3333", "BOND a 02"), HCB),
        (SPACE, DIA),
        (crystal("GROUP Fd-3m:1", "NODE 1 4 0 0 0", "EDGE 0 0 0 .25 .25 .25 # a comment"), DIA),
        (crystal("CELL 2 2 2 90 90 90", 'SPACE_GROUP "Fd3m"', "NODE 1 4 .125 .125 .125"), DIA),
        (crystal("GROUP Fd-3m", "NODE 1 4 1/8 1/8 1/8", "EDGE_CENTER e 2 0 0 0"), DIA),
        (crystal("NODE 1 0 0 0 0", "EDGES", "1 1 0 0", "1 0 1 0", "1 0 0 -1", "CS 6 18"), PCU),
        (crystal("GROUP R-3m", "NODE 1 6 0 0 0", "EDGE 1 2/3 1/3 1/3", "REMARK rare"), PCU),
        (crystal("GROUP R-3m:R", "NODE 1 6 0 0 0", "EDGE 1 1 0 0"), PCU),
        # CrystalNets lists every node of the cell, whatever the group.
        (crystal("GROUP P-1", "ATOM", "1 6 .25 0 0", "2 6 .75 0 0", "CELL 2 1 1 90 90 90"), PCU),
    ],
)
def test_each_form_of_block(text, expected):
    assert terms(Net.parse(text)) == expected
    assert json_lines(tilewalk("net", "--json", "--terms=6", stdin=text))[0]["terms"] == expected


@pytest.mark.parametrize("seed", range(25))
def test_an_edge_is_repeated_as_exact_arithmetic_repeats_it(seed):
    random = Random(seed)
    group = random.choice([*gemmi.spacegroup_table_itb()])
    ends = [[Fraction(random.choice([0, 6, 8, 12, 5, 31]), 24) for _ in "xyz"] for _ in "ab"]
    ends[1][0] += Fraction(1, 48)

    def moved(op, end):
        rows = zip(op.rot, op.tran, strict=True)
        return [(sum(k * x for k, x in zip(r, end, strict=True)) + t) / op.DEN for r, t in rows]

    edges = []
    for a, b in ([moved(op, end) for end in ends] for op in group.operations()):
        shift = [y // 1 - x // 1 for x, y in zip(a, b, strict=True)]
        edges.append((tuple(x % 1 for x in a), tuple(x % 1 for x in b), *shift))
    exact, texts = Net.from_edges(edges), [" ".join(f"{float(x):.5f}" for x in e) for e in ends]
    nodes = f"NODE a 0 {texts[0]}", f"NODE b 0 {texts[1]}"
    net = Net.parse(crystal(f"GROUP {group.xhm().replace(' ', '')}", *nodes, "EDGE a b"))
    assert (len(net.vertices), len(net.edges)) == (len(exact.vertices), len(exact.edges))
    assert terms(net, "a") == terms(exact, str(tuple(x % 1 for x in ends[0])))


def test_a_group_with_two_origins_has_the_second_under_any_name():
    nets = [
        Net.parse(crystal(f"GROUP {name}", "NODE 1 0 .1 .2 .3", "EDGE 1 -.1 -.2 -.3"))
        for name in ("Ccca:2", "Ccca", "Ccce")
    ]
    assert nets[0] == nets[1] == nets[2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLANE.replace("p6mm", "p5"), "line 3: 'p5' is no group"),
        (SPACE.replace("Fd-3m", "227"), "line 3: '227' is no group"),
        (SPACE.replace("Fd-3m", "Fd-3m:1"), "line 5: this edge, or a copy, ends at"),
        (PLANE.replace("1 3 ", "1 4 "), "line 4: the node 1 should have 4 edges, but has 3"),
        (PLANE.replace("EDGE 1 2/3", "EDGE 1 .6"), "line 5: .* ends at 0.6 0.33333, where no node"),
        (PLANE.replace("EDGE 1", "EDGE 7"), "line 5: there is no node '7'"),
        (PLANE.replace("EDGE", "EGDE"), "line 5: these numbers follow 'EGDE'"),
        (PLANE.replace("2/3 1/3", "1/3 2/3"), "line 5: both ends"),
        (PLANE.replace("2/3 1/3", "2/3 1/0"), "line 5: '1/0' should be a number"),
        (PLANE.replace("1/3 2/3", "nan 2/3"), "line 4: 'nan' should be a number"),
        (PLANE.replace("1/3 2/3", "1/3 2/3 0"), "line 4: a node has a name"),
        (PLANE.replace("END", "CELL 1 1 1 90 90 90\nEND"), "line 6: .* two lengths and an angle"),
        (PLANE.replace("END", "GROUP p1\nEND"), "line 6: this is a second line for the GROUP"),
        (PLANE.replace("END", "NODE 1 6 0 0\nEND"), "line 6: the node 1 is given twice"),
        (PLANE.replace("END", "NODE 2 6 2/3 1/3\nEND"), "line 6: .* lies on a copy of the node 1"),
        (PLANE[:-4], "line 1: this block has no END; the file may be cut short"),
        (crystal("NODE 1 4 0 0 0"), "line 2: the node 1 has more than 4 nearest"),
        (crystal("GROUP p4", "CELL 1 2 90", "NODE 1 2 0 0"), "CELL does not have the group's"),
        (crystal(), "line 1: this CRYSTAL block has no NODE"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(MapError, match=message):
        Net.parse(text)


def test_too_many_nodes_are_refused_before_they_are_repeated():
    nodes = [f"NODE {n} 4 0 0 0" for n in range(2000)]
    with pytest.raises(LimitError, match="at most 200,000"):
        Net.parse(crystal("GROUP Fm-3m", *nodes))


def test_which_nets_of_a_mixed_file_are_given(tmp_path):
    def names(text, **options):
        (tmp_path / "a").write_text(text)
        nets = Net.read_all(tmp_path / "a", **options)
        return [net.name for net in nets], *nets[0].notes

    listed, broken = block("listed", HONEYCOMB), crystal("NAME broken", "GROUP P0")
    assert names(PLANE + SPACE + listed) == (["flat", "deep", "listed"],)
    assert names(PLANE + SPACE + listed, dimension=2)[0] == ["flat", "listed"]
    assert names(PLANE + SPACE + listed, dimension=3)[0] == ["deep"]
    assert names(PLANE.replace("NAME flat", "") + block("", HONEYCOMB))[0] == ["a-2", "a-1"]
    assert terms(Net.parse(PLANE + SPACE + broken + listed, name="deep")) == DIA
    run = tilewalk("net", "--dimension=3", "--json", stdin=broken + SPACE)
    assert [(line["net"], "error" in line) for line in json_lines(run)] == [
        ("broken", True),
        ("deep", False),
    ]


def test_a_stated_sequence_must_be_that_of_its_node():
    def fluorite(*sequences):
        nodes = 'NODE "Ca" 8 0 0 0', "NODE 2 4 1/4 1/4 1/4"
        return crystal("GROUP Fm-3m", *nodes, 'EDGE "Ca" 2', "COORDINATION_SEQUENCES", *sequences)

    calcium, fluorine = "8 12 48 42 128 92 248 162 408 252 1401", "4 22 24 82"
    assert len(Net.parse(fluorite(calcium, fluorine)).vertices) == 12
    for lines, message in (
        ((fluorine, calcium), "states the sequence 4 22 24 82, but Ca has 8 12 48 42"),
        ((calcium, "4 22 24 83"), "but 2 has 4 22 24 82"),
        ((calcium, fluorine, fluorine), "more CS lines than nodes"),
    ):
        with pytest.raises(MapError, match=message):
            Net.parse(fluorite(*lines))


def test_a_title_is_no_block():
    text = "Crystal\nGroup A\n" + "".join("{} {} {} {}\n".format(*edge) for edge in HONEYCOMB)
    assert Net.parse(text) == Net.from_edges(HONEYCOMB)


@pytest.mark.parametrize("form", ["{}", "UNKNOWN {}", '  Systre key: "{}"\n'])
def test_a_key_by_itself(form):
    assert terms(Net.parse(form.format("3 1 1 -1 0 0 1 1 0 -1 0 1 1 0 0 -1"))) == PCU


def test_an_edges_centre_is_never_joined_to_another():
    net = Net.parse(crystal("GROUP Fm-3m", "NODE 1 12 0 0 0", "EDGE_CENTRE e 2 0 1/4 1/4"))
    assert terms(net)[:4] == [1, 12, 42, 92]
