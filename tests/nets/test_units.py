"""Frameworks that are built from the lengths of their bonds, and the nets of their units."""

from math import cos, radians, sin, sqrt

import pytest
from cifs import CAGES, DIAMOND, NITRILE_FILE, cif
from helpers import json_lines, tilewalk

from tilewalk import MapError, Net, identify

MORE = "loop_\n_geom_note\nnone\n"  # After this, a file cannot have been cut among its atoms.


def names(text, nodes=None):
    return [name for part in identify(Net.parse(text, nodes=nodes)) for name in part.names[:1]]


def solid(cell, group, *sites):
    """A site is a label, its coordinates in ångströms, and maybe an occupancy and a group."""
    rows, is_hexagonal = [], len(cell) > 3
    for label, x, y, z, *rest in sites:
        place = (x + y / sqrt(3), 2 * y / sqrt(3), z) if is_hexagonal else (x, y, z)
        fractions = [f"{k / side:.5f}" for k, side in zip(place, cell, strict=False)]
        rows.append(" ".join([label, label.rstrip("0123456789"), *fractions, *map(str, rest)]))
    return cif(cell, group, *rows)


WHEEL = [("Zn", 0, 0, 1.45), ("O1", 2.0, 0, 1.11), ("C1", 2.58, 0, 0), ("C2", 4.06, 0, 0)]
RING = [("C3", 4.76, 0, 1.2)]
# A pyrazine, which the fourfold axis gives two orientations.
PILLAR = [("N", 0, 0, 3.5), ("C4", 1.14, 0, 4.2, 0.5)]


def wheels(*sites, height=9.78):
    """Paddle-wheels of zinc, which terephthalate joins into square layers."""
    return solid((10.92, 10.92, height), "P4/mmm", *sites)


def test_a_paddle_wheel_is_one_vertex_and_a_linker_with_two_ends_is_an_edge():
    net = Net.parse(wheels(*WHEEL, *RING, *PILLAR))
    assert net.vertices == ("Zn2",) and identify(net)[0].names == ("pcu",)
    assert net.assumed["atoms"] == (
        "the vertices are building units: Zn₂",
        "the edges run through C₈O₄ and C₄N₂",
    )


def test_bound_water_and_guests_are_dropped_and_named():
    wet = Net.parse(wheels(*WHEEL, *RING, ("O2", 0, 0, 3.5), ("Ar", 5.46, 5.46, 4.89)))
    assert wet == Net.parse(wheels(*WHEEL, *RING)) and identify(wet)[0].names == ("sql",)
    assert wet.assumed["guests"] == ("dropped as dead ends: 2 O", "dropped as guests: 1 Ar")


@pytest.mark.parametrize(
    "sites",
    [
        [("C3", 4.76, 0.7, 0.98, 0.5)],
        [("C3", 4.76, 0, 1.2, 0.4), ("C5", 4.76, 1.2, 0, 0.4)],
        [("C3", 4.76, 0, 1.2), ("C5", 4.76, 1.2, 0)],
        [*RING, ("O2", 0, 0, 3.5), ("O3", 0, 0, 4.89, 0.3)],
        [*RING, *((f"O{5 + n}", 5.46, 5.46, 1.2 * n, 0.3) for n in range(5))],
        [*RING, ("N", 4.06, 0, 2.4, 0.25), ("C5", 4.06, 0, 3.8, 0.25), ("C6", 4.06, 0, 4.89, 0.25)],
        [*RING, ("Na", 2.6, 2.6, 1.6)],
    ],
    ids=[
        "a tilted ring",
        "two rings",
        "two rings with no occupancies",
        "water between the layers",
        "a chain of water",
        "side chains that run into each other",
        "sodium",
    ],
)
def test_disorder_and_guests_that_cannot_change_the_net_are_no_reason_to_refuse(sites):
    assert names(wheels(*WHEEL, *sites) + MORE) == ["sql"]


def test_sodium_is_a_vertex_if_the_framework_needs_it():
    assert Net.parse(wheels(("Na", 0, 0, 1.65), *WHEEL[1:], *RING)).vertices == ("Na2",)


def test_wheels_stay_whole_if_single_bridges_join_them_without_end():
    assert names(wheels(*WHEEL, *RING, ("N", 0, 0, 3.35), height=7.8)) == ["pcu"]


@pytest.mark.parametrize(("apart", "vertices"), [(4.9, ("Zn2N2",)), (5.3, ("Zn", "Zn:2"))])
def test_a_bridge_makes_a_cluster_only_of_metals_that_are_near(apart, vertices):
    link = [("N1", 2, 0, apart / 2), ("C", 3.15, 0, apart / 2)]
    text = solid((7.7, 7.7, 12), "P4/mmm", ("Zn", 0, 0, apart / 2), ("N2", 0, 0, 0.55), *link)
    assert Net.parse(text).vertices == vertices


def test_a_linker_that_is_mostly_absent_is_refused():
    pillar = [("N", 0, 0, 3.5, 0.4), ("C4", 1.14, 0, 4.2, 0.2)]
    with pytest.raises(MapError, match="depends on disorder.* N and C4 count"):
        Net.parse(wheels(*WHEEL, *RING, *pillar))


def test_atoms_that_overlap_at_a_branch_point_are_refused():
    text = NITRILE_FILE.read_text() + "C3 C 0.04 0.5 0.0577\n"
    with pytest.raises(MapError, match="two atoms overlap"):
        Net.parse(text)


def test_a_doubtful_bond_is_refused_only_if_it_changes_the_net():
    rings = [("N", 0, 0, 4.025), ("C4", 1.14, 0, 4.725, 0.5)]
    with pytest.raises(MapError, match='whether Zn-N, .*"drop" gives sql layers.*"keep" gives pcu'):
        Net.parse(wheels(*WHEEL, *RING, *rings, height=10.83))
    assert names(wheels(*WHEEL, *RING, rings[0], height=12)) == ["sql"]


def test_the_two_nets_of_a_linker_with_two_branch_points():
    text = NITRILE_FILE.read_text()
    assert [names(text, nodes) for nodes in (None, "units", "Branches")] == [["pts"]] * 2 + [
        ["tfi"]
    ]
    assert Net.parse(text).vertices == ("Cu", "Cu:2", "C6N4", "C6N4:2")
    every = Net.parse(text, nodes="all")
    assert (len(every.vertices), every.nodes) == (22, "all")
    run = tilewalk(NITRILE_FILE, "--vertex", "C6N4", "--terms", "4", "--json")
    assert [(x["names"], x["terms"]) for x in json_lines(run)] == [(["pts"], [1, 4, 10, 24])]


def test_each_metal_atom_of_a_rod_is_a_vertex():
    """This is shaped like MIL-53, with a triple bond in place of its ring."""
    sites = []
    for x, y, z in (0, 0, 0), (6.265, 6.265, 3.3):
        for way, low in (1, z), (-1, z + 3.3):
            sites += [("Al", x, y, low), ("O", x, y - 0.8 * way, low + 1.65)]
            for label, reach, up in (
                ("O", 1.8, 0.55),
                ("O", 1.8, 2.75),
                ("C", 2.38, 1.65),
                ("C", 3.83, 1.65),
            ):
                across = reach / sqrt(2)
                sites += [(label, x + k * across, y + way * across, low + up) for k in (1, -1)]
    text = solid((12.53, 12.53, 6.6), "P1", *sites)
    assert [names(text, nodes) for nodes in ("units", "branches")] == [["bpq"], ["rna"]]
    assert "rods or sheets" in Net.parse(text).assumed["atoms"][-1]


def at(label, x, y, reach=0, degrees=0):
    return label, x + reach * cos(radians(degrees)), y + reach * sin(radians(degrees)), 0


def hexagonal(side, *sites):
    return solid((side, side, 3.6, 90, 90, 120), "P6/mmm", *sites)


def test_the_branching_rings_of_a_cof_are_its_vertices():
    centre = 6.86 * cos(radians(30)), 3.43
    sites = at("C1", *centre, 1.4, 270), at("C2", *centre, 2.83, 270), at("C3", *centre, 1.4, 210)
    net = Net.parse(hexagonal(6.86 * sqrt(3), *sites, at("H", *centre, 2.48, 210)))
    assert net.vertices == ("C6", "C6:2")
    assert identify(net)[0].names == ("hcb",)


def test_fused_rings_with_no_end_are_cut_at_their_pyrazines():
    centre = 4.15, 4.15 / sqrt(3)
    text = hexagonal(8.3, at("C", *centre, 1.42, 240), at("N", 2.76, 0))
    assert Net.parse(text).vertices == ("C6", "C6:2") and names(text) == ["hcb"]


@pytest.mark.parametrize(("x", "middle"), [(0.68, []), (1.4, [at("O", 0, 0)])])
def test_a_monomer_with_two_branch_points_is_one_unit(x, middle):
    sites = at("C1", x, 0), at("C2", x, 0, 1.45, 60), at("N", x, 0, 2.75, 60)
    text = solid((4 * x + 5.5, 9.526, 3.6), "Cmmm", *sites, *middle)
    assert [names(text, nodes) for nodes in (None, "branches")] == [["sql"], ["hcb"]]


def test_a_porphyrin_and_its_metal_are_one_vertex():
    ring = at("N", 1.44, 1.44), at("C1", 2.8, 1.25), at("C2", 3.49, 2.53), at("C3", 3.44, 0)
    sites = at("Zn", 0, 0), *ring, at("C4", 4.87, 0)
    assert Net.parse(solid((10.94, 10.94, 6), "P4/mmm", *sites)).vertices == ("ZnC20N4",)
    pillar = ("N2", 0, 0, 2.2), ("C5", 1.14, 0, 2.9, 0.5)
    assert names(solid((10.94, 10.94, 7.18), "P4/mmm", *sites, *pillar)) == ["pcu"]


def test_a_linker_that_a_poor_model_has_torn_is_refused():
    centre = 7.66 * cos(radians(30)), 3.83
    ring = at("C1", *centre, 1.4, 270), at("C3", *centre, 1.4, 210), at("H", *centre, 2.48, 210)
    text = hexagonal(7.66 * sqrt(3), *ring, at("C2", *centre, 2.83, 270))
    chain = [f"C{n} C 0 0 {n / 3:.4f}" for n in range(3)] + ["H9 H .08 0 0"]
    with pytest.raises(MapError, match="C2 and C2 are 2.00 Å apart with nothing to link"):
        Net.parse(text + "\n".join(f"{row} 1 ." for row in chain) + "\n")


def test_solids_with_no_organic_linker_keep_their_reading():
    calcite = cif(
        (4.99, 4.99, 17.06, 90, 90, 120), "R-3c", "Ca Ca 0 0 0", "C C 0 0 .25", "O O .257 0 .25"
    )
    assert [Net.parse(text).nodes for text in (DIAMOND, calcite, CAGES)] == ["all", "all", "T"]
    assert Net.parse(CAGES, nodes="units") == Net.parse(CAGES)
    assert names(DIAMOND, "branches") == ["dia"]
    assert names(CAGES.replace(" O ", " N "), "units") == ["ast"]  # Its cubes are not one unit.


def test_a_comma_after_a_citation_is_ignored():
    cited = "_citation_author_name 'A. B’C, and D. E',\r\n_cell_length_a"
    text = NITRILE_FILE.read_text()
    assert Net.parse(text.replace("_cell_length_a", cited)) == Net.parse(text)
