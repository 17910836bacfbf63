"""A net as a CIF, by the topology dictionary: written, and read."""

from collections import Counter
from random import Random

import gemmi
import numpy as np
import pytest
from cifs import CAGES, CYANIDE, NITRILE_FILE, cif, operators
from disguises import disguised
from helpers import json_lines, random_space_edges, tilewalk

from tilewalk import MapError, Net, identify, same_net

# A body-centred cell, whose corner and centre are each linked to their own translates: 2-fold pcu.
CELL = cif(4, "", "Po1 Po 0 0 0", more=operators("x,y,z", "x+1/2,y+1/2,z+1/2"))
NODES = "_topol_node.id 1\n_topol_atom.node_id 1\n_topol_atom.atom_label Po1\n"
SHIFTS = "1 0 0", "0 1 0", "0 0 1"


def links(tags, row, shifts=SHIFTS):
    heads = [f"_topol_link.{tag}" for tag in tags.split()]
    return "\n".join(["loop_", *heads, *map(row.format, shifts), ""])


XYZ = "translation_2_x translation_2_y translation_2_z"
LINKS = links(f"node_id_1 node_id_2 distance {XYZ}", "1 1 4.0 {}")
OLD = " ".join(f"site_symmetry_{tag}" for tag in ["symop_2", *XYZ.split()])
DIALECTS = {
    "0.9.7": CELL + NODES + LINKS,
    "CIF 2": "#\\#CIF_2.0\n"
    + CELL
    + NODES
    + links("node_id_1 node_id_2 translation_2", "1 1 [{}]"),
    "0.9.2, of atoms": CELL + links(f"node_label_1 node_label_2 {OLD}", "Po1 Po1 1 {}"),
    "0.9.1, of nodes": CELL
    + "_topol_repres_node.label A\n_topol_repres_node.atom_label Po1\n"
    + links(f"node_label_1 node_label_2 {OLD}", "A A 1 {}"),
    "no atoms": CELL.partition("loop_\n_atom")[0]
    + "_topol_node.id 1\n_topol_node.fract_x .1\n_topol_node.fract_y 0\n_topol_node.fract_z 0\n"
    + LINKS,
}


def described(net):
    return [(part.key, part.copies) for part in identify(net)]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_links_are_the_net(dialect):
    (part,) = identify(Net.parse(DIALECTS[dialect]))
    assert (part.names, part.copies, part.framework_key) == (("pcu",), 2, None)


def test_an_operator_moves_a_links_end():
    shifts = [f"{x} {y} {z}" for x in (0, -1) for y in (0, -1) for z in (0, -1)]
    own = links(f"node_id_1 node_id_2 distance symop_id_2 {XYZ}", "1 1 3.464 2 {}", shifts)
    assert identify(Net.parse(CELL + NODES + own))[0].names == ("bcu",)


def test_chosen_nodes_read_the_atoms_instead():
    text = CAGES + NODES.replace("Po1", "T2") + links("node_id_1 node_id_2 " + XYZ, "1 1 {}")
    assert identify(Net.parse(text))[0].names == ("pcu",)
    assert identify(Net.parse(text, nodes="Si"))[0].names == ("ast", "AST")
    with pytest.raises(MapError, match="a net that the CIF lists, so disorder="):
        Net.parse(text, disorder="keep")


def test_each_net_of_a_block_has_its_name():
    nets = "loop_\n_topol_net.id\n_topol_net.label\n1 cubes\n2 squares\n"
    nodes = "loop_\n_topol_node.id\n_topol_node.net_id\n1 1\n2 2\n"
    atoms = "loop_\n_topol_atom.node_id\n_topol_atom.atom_label\n1 Po1\n2 Po1\n"
    text = CELL + nets + nodes + atoms + LINKS + "2 2 4 1 0 0\n2 2 4 0 1 0\n"
    assert identify(Net.parse(text, name="cubes"))[0].names == ("pcu",)
    assert identify(Net.parse(text, name="squares"))[0].names == ("sql",)
    with pytest.raises(MapError, match="joins the nodes of two nets"):
        Net.parse(text + "1 2 4 0 0 1\n", name="cubes")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("4.0 0 0 1", "4.0 0 1 1", "row 3 .* gives its length as 4 Å, but its nodes are 5.657"),
        ("1 1 4.0 0 0 1", "1 7 4.0 0 0 1", "the node '7', which is not listed"),
        ("4.0 0 0 1", "4.0 0 0 .5", "for three whole numbers"),
        ("4.0 0 0 1", ". 0 0 0", "to itself"),
        ("link.distance", "link.symop_id_2", "the operator '4.0', which is not listed"),
        ("translation_2_z", "translation_z_2", "we do not know the tag"),
        ("atom_label Po1", "atom_label Po2", "is not made of listed atoms"),
        (
            "_topol_node.id 1",
            "loop_\n_topol_node.id\n1\n2",
            "no link .* ends at 2, so .* cut short",
        ),
        ("_topol_node.id 1", "loop_\n_topol_node.id\n1\n1", "have one label or id"),
    ],
)
def test_refusals(old, new, message):
    with pytest.raises(MapError, match=message):
        Net.parse(DIALECTS["0.9.7"].replace(old, new))


def test_a_written_net_is_read_back():
    nets = [Net.read(NITRILE_FILE), Net.parse(CYANIDE), disguised(Net.named("qtz"), Random(0))]
    nets += [Net.from_edges(random_space_edges(Random(seed))) for seed in range(25)]
    for net in nets:
        back = Net.parse(net.cif())
        assert {*back.vertices} == {*net.vertices} and len(back.edges) == len(net.edges)
        assert described(back) == described(net)
    assert same_net(Net.parse(Net.named("kagome").cif()), Net.named("kagome"))


def test_a_viewer_finds_the_edges_as_bonds():
    """gemmi reads the atoms, and both the listed bonds and the short distances are sod's edges."""
    block = gemmi.cif.read_string(disguised(Net.named("sod"), Random(1), 1).cif()).sole_block()
    structure = gemmi.make_small_structure_from_block(block)
    sites, degrees = {site.label: site.fract for site in structure.sites}, Counter()
    for a, b, code in block.find(
        "_geom_bond_", ["atom_site_label_1", "atom_site_label_2", "site_symmetry_2"]
    ):
        shift = gemmi.Fractional(*(int(digit) - 5 for digit in code[2:] or "555"))
        near, far = map(structure.cell.orthogonalize, (sites[a], sites[b] + shift))
        assert near.dist(far) == pytest.approx(1.5, abs=1e-3)
        degrees.update([a, b])
    assert {*degrees.values()} == {4}
    assert identify(Net.parse(Net.named("sod").cif(), nodes="C"))[0].names[0] == "sod"


def test_a_net_keeps_its_hand():
    def hand(net):
        first, *others = np.array([net.geometry[1][vertex] for vertex in "abcd"])
        return np.linalg.det(others - first) > 0

    points = dict(zip("abcd", [(1, 1, -3), (2, 1, -3), (1, 2, -3), (1, 1, -2)], strict=True))
    edges = [("a", end, 0, 0, 0) for end in "bcd"] + [("b", "c", 1, 0, 1)]
    for c in 9, -9:
        given = vars(Net.from_edges(edges)) | {
            "geometry": ([(9, 0, 0), (0, 9, 0), (0, 0, c)], points)
        }
        assert hand(Net.parse(Net(**given).cif())) == hand(Net(**given))


def test_a_written_file_that_is_cut_is_refused_or_whole():
    lines, refused = Net.named("lon").cif().splitlines(keepends=True), 0
    for end in range(len(lines)):
        try:
            assert identify(Net.parse("".join(lines[:end])))[0].names == ("lon",)
        except MapError:
            refused += 1
    assert 0 < refused < len(lines)


def test_the_command_writes_a_valid_block_for_each_net(tmp_path):
    (tmp_path / "odd.cgd").write_text(
        'PERIODIC_GRAPH\nNAME "it\' s #é"\nEDGES\n"a\' b" "_x" 0 0\n"a\' b" "_x" 1 0\nEND\n' * 2
    )
    text = tilewalk("net", "odd.cgd", NITRILE_FILE, "--cif", cwd=tmp_path).stdout
    assert text.isascii() and len({block.name for block in gemmi.cif.read_string(text)}) == 3
    lines = json_lines(tilewalk("name", "--json", stdin=text))
    assert [line["rank"] for line in lines] == [1, 1, 3] and lines[2]["names"] == ["pts"]
    assert "--cif prints only the net" in tilewalk("net", "dia", "--cif", "--json").stderr
