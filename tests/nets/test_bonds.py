"""The bonds of each kind of solid, and the refusal of what cannot be a crystal."""

import re
from itertools import groupby
from math import cos, radians, sin
from random import Random

import gemmi
import pytest
from cifs import DIA, RUTILE, cif, terms
from solids import SOLIDS, THIRDS, degrees, hexagonal

from tilewalk import MapError, Net, identify
from tilewalk.crystals.bonds.shells import among_anions
from tilewalk.crystals.nodes import oxide_framework
from tilewalk.crystals.rules import BAND
from tilewalk.crystals.structure import Atom
from tilewalk.periodic.graph import PeriodicGraph


@pytest.mark.parametrize("name", SOLIDS)
def test_each_site_has_the_neighbours_of_the_textbooks(name):
    text, expected = SOLIDS[name]
    assert degrees(Net.parse(text)) == expected


@pytest.mark.parametrize("name", SOLIDS)
def test_noise_and_strain_change_no_bond(name):
    """The cell is filled by gemmi, made a little larger or smaller, and each atom is nudged."""
    (text, expected), random = SOLIDS[name], Random(name)
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(text)[0])
    cell, scale, sites = small.cell.parameters, random.uniform(0.98, 1.02), []
    for n, site in enumerate(small.get_all_unit_cell_sites()):
        place = (
            x + random.uniform(-0.004, 0.004) / a for x, a in zip(site.fract, cell[:3], strict=True)
        )
        sites.append("{0}{1} {0} {2} {3} {4}".format(site.label, n, *place))
    net = Net.parse(cif((*(scale * a for a in cell[:3]), *cell[3:]), "P1", *sites))
    assert {(re.sub(r"\d", "", k), n) for k, n in degrees(net).items()} == {*expected.items()}


def test_cuprite_is_two_diamond_nets():
    net = Net.parse(SOLIDS["cuprite"][0], nodes="O")
    assert terms(net) == DIA and "2 nets" in net.assumed["interpenetration"][0]


def test_uranyl_keeps_its_girdle():
    excesses = [length - 2.62 for length in [1.78] * 2 + [2.45] * 6 + [3.6] * 2]
    assert [among_anions(excesses, 1.8, lean) for lean in (-BAND, BAND)] == [8, 8]


def round_a_metal(metal, *rings):
    """Each ring is an element, a distance from the metal, and its atoms' angles in one plane."""
    sites = [
        f"{x}{n}{a} {x} {r * cos(radians(a)) / 20:.5f} {r * sin(radians(a)) / 20:.5f} 0"
        for n, (x, r, angles) in enumerate(rings)
        for a in angles
    ]
    return degrees(Net.parse(cif(20, "P1", f"M {metal} 0 0 0", *sites), nodes="all"))["M"]


def test_an_atom_behind_a_ligand_is_none():
    assert round_a_metal("Cd", ("O", 2.35, (28, 152, 208, 332)), ("C", 2.69, (0, 180))) == 4
    inner, outer = (17, 103, 137, 223, 257, 343), (45, 75, 165, 195, 285, 315)
    assert round_a_metal("Ni", ("C", 2.07, inner), ("C", 2.71, outer)) == 6


def test_boron_keeps_the_long_side_of_a_triangle():
    sites = "B1 B 0 0 0", "B2 B .5 .14 0"
    assert degrees(Net.parse(cif((1.96, 10, 10), "P1", *sites))) == {"B1": 4, "B2": 4}


def test_a_few_close_metal_atoms_make_no_alloy_of_an_organic_solid():
    chain = [f"C{n} C {n / 8} 0 0" for n in range(8)]
    cluster = "Au1 Au 0 .5 .5", "Au2 Au .25 .5 .5", "Au3 Au .125 .6 .5"
    net = Net.parse(cif((10.2, 22, 12), "P1", *chain, *cluster))
    assert {*degrees(net).values()} == {2} and "non-metals" in net.assumed["bonds"][0]


def test_a_tolerance_is_one_limit_for_every_pair():
    assert degrees(Net.parse(SOLIDS["lead zirconate"][0], bond_tolerance=0.4))["Pb"] == 8
    zinc = SOLIDS["zinc"][0]
    assert [degrees(Net.parse(zinc, bond_tolerance=x))["Zn"] for x in (0.4, 0.5)] == [6, 12]
    assert degrees(Net.parse(SOLIDS["palladium oxide"][0], bond_tolerance=0.3))["Pd"] == 4


def octahedra(far):
    """Layers of squares, whose copper atoms are also so far from two atoms between the layers."""
    return cif((3.9, 3.9, 2 * far), "P4/mmm", "Cu Cu 0 0 0", "F1 F .5 0 0", "F2 F 0 0 .5")


def test_a_doubt_names_choices_that_work():
    assert [degrees(Net.parse(octahedra(far)))["Cu"] for far in (2.3, 2.9)] == [6, 4]
    with pytest.raises(MapError, match="whether Cu-F2, 2.45 .* is a bond") as caught:
        Net.parse(octahedra(2.45))
    choices = re.findall(
        r'doubtful="(\w+)" gives .*?(\d)-connected .*?\((.*?)\)', str(caught.value)
    )
    assert [(side, count) for side, count, _ in choices] == [("drop", "4"), ("keep", "6")]
    for side, count, key in choices:
        net = Net.parse(octahedra(2.45), doubtful=side)
        assert (degrees(net)["Cu"], identify(net)[0].key) == (int(count), key)


def test_a_band_of_doubt_lies_between_any_two_readings():
    def count(far):
        try:
            return degrees(Net.parse(octahedra(far)))["Cu"]
        except MapError:
            return None

    counts = [count(2.2 + 0.01 * step) for step in range(60)]
    assert [n for n, _ in groupby(counts)] == [6, None, 4] and counts.count(None) >= 3


def test_silver_oxide_has_linear_and_square_silver():
    sites = "Ag1 Ag 0 0 0", "Ag2 Ag .5 0 .5", "O O .2959 .3452 .2221"
    net = Net.parse(cif((5.8592, 3.4842, 5.4995, 90, 107.506, 90), "P21/c", *sites))
    assert degrees(net) == {"Ag1": 2, "Ag2": 4, "O": 3}


def test_an_ion_has_no_secondary_contacts():
    excesses = [0, 0, *[0.6] * 4]
    assert [among_anions(excesses, 1.8, 0, is_ionic) for is_ionic in (False, True)] == [2, 6]


@pytest.mark.parametrize("salt", ["Na K Cl 5.9", "Na Ca Cl 5.6", "Mg Fe O 4.25"])
def test_the_elements_of_a_site_are_added_up(salt):
    *cations, anion, side = salt.split()
    sites = [f"{x} {x} 0 0 0 .4" for x in cations]
    net = Net.parse(cif(float(side), "Fm-3m", *sites, f"{anion} {anion} .5 .5 .5 1"))
    assert identify(net)[0].names == ("pcu",)


def test_a_contact_that_is_nearly_covalent_is_a_doubt_only_if_it_matters():
    def chains(side):
        return cif((2.1, side, 9), "P1", "S S 0 0 0")

    with pytest.raises(MapError, match="whether S-S, 2.55 Å .* rods .* gives sql layers"):
        Net.parse(chains(2.55))
    assert degrees(Net.parse(chains(2.65))) == {"S": 2}
    guests = "S2 S 0 .5 .5", "S3 S 0 .5 .783"
    assert Net.parse(cif((2.1, 9, 9), "P1", "Se Se 0 0 0", *guests), nodes="Se").vertices == ("Se",)


def test_an_octahedron_that_cations_hold_on_to_is_no_t_atom():
    """As in prehnite. With water in those two places, the solid is an oxide framework."""

    def is_framework(held):
        bonds = [("Al", f"O{n}", (0, 0, 0)) for n in range(6)]
        bonds += [("Si1", "O0", (0, 0, 0)), ("Si1", "O1", (1, 0, 0))]
        bonds += [("Si2", "O2", (0, 1, 0)), ("Si2", "O3", (0, 0, 1))]
        bonds += [("Si1", "O6", (0, 0, 0)), ("Si2", "O6", (0, 0, 0))]
        bonds += [("Ca", "O4", (0, 0, 0))] * held
        around = {}
        for a, b, shift in bonds:
            around.setdefault(a, []).append((b, shift))
            around.setdefault(b, []).append((a, tuple(-x for x in shift)))
        atoms = {name: Atom(name, name.rstrip("0123456"), (0, 0, 0)) for name in around}
        return oxide_framework(atoms, PeriodicGraph(around)) is not None

    assert (is_framework(False), is_framework(True)) == (True, False)


def test_the_nodes_are_whichever_of_the_elements_a_file_has():
    net = Net.parse(SOLIDS["cuprite"][0], nodes="O,Zn")
    assert terms(net) == DIA and net.assumed["atoms"][0] == "the O atoms are vertices"


def test_a_compound_without_its_anions_is_no_metal():
    with pytest.raises(MapError, match="too far apart for a metal.* cut short"):
        Net.parse(RUTILE[: RUTILE.index("O O")])
    assert degrees(Net.parse(RUTILE[: RUTILE.index("O O")], nodes="all", doubtful="drop"))


def test_an_oxide_needs_enough_oxygen():
    sites = "Ba Ba .5 .5 .5", "Ti Ti 0 0 0", "O1 O 0 0 .5", "O2 O .5 0 0"
    assert degrees(Net.parse(cif((3.99, 3.99, 4.03), "P4/mmm", *sites)))["Ti"] == 6
    with pytest.raises(MapError, match="anions are too few"):
        Net.parse(cif((3.99, 3.99, 4.03), "P4/mmm", *sites[:3]))


def phenylene(z):
    """The rows of a chain of benzene rings, with its carbon atoms first."""
    ring = [("C", 1.4, angle) for angle in range(0, 360, 60)]
    ring += [("H", 2.48, angle) for angle in (60, 120, 240, 300)]
    return [
        f"{x}{z}{n} {x} {r * cos(radians(a)) / 4.28:.4f} {r * sin(radians(a)) / 8:.4f} .{z}"
        for n, (x, r, a) in enumerate(ring)
    ]


def test_a_cut_of_an_organic_solid_is_refused_unless_it_leaves_whole_chains():
    rows, read = phenylene(0) + phenylene(5), []
    for count in range(1, len(rows) + 1):
        try:
            Net.parse(cif((4.28, 8, 7), "P1", *rows[:count]))
            read.append(count)
        except MapError:
            pass
    # Each has a carbon chain, or two. A chain's hydrogen does not matter.
    assert read == [4, *range(6, 11), 14, *range(16, 21)]


@pytest.mark.parametrize(
    "text",
    [
        cif(hexagonal(4.5, 7.32), "P63/mmc", f"O O {THIRDS} .062"),
        cif(20, "P1", "C C 0 0 0", "O O .06 0 0"),
        RUTILE.replace("_cell_angle_beta 90\n", ""),
        RUTILE.replace("loop_", "_title two words\nloop_"),
        RUTILE[: RUTILE.index("O O")] + "loop_\n_atom_type_symbol\nTi\n",
    ],
    ids=["ice", "molecules", "no angle", "invalid", "more follows"],
)
def test_nothing_is_called_cut_short_without_a_sign_of_it(text):
    with pytest.raises(MapError) as caught:
        Net.parse(text)
    assert "cut short" not in str(caught.value)
