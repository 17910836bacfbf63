"""From atoms to a net: bonds, vertices, guests and disorder."""

from random import Random

import gemmi
import pytest
from cifs import (
    CAGES,
    CAGES_TERMS,
    CYANIDE,
    CYANIDE_SITES,
    DIA,
    DIAMOND,
    GRAPHITE,
    HCB,
    OXYGEN,
    PCU,
    RUTILE,
    SILICON,
    cif,
    cristobalite,
    terms,
)

from tilewalk import MapError, Net, coordination

# A sheet of carbon atoms in squares, to hang other atoms on.
SHEET = "A C 0 0 0"


def sheet(*sites):
    return cif((1.5, 1.5, 10), "P1", SHEET, *sites)


def chains(*sites):
    """Zinc atoms 7 Å apart, joined in one direction by whatever else is given."""
    return cif((7, 10, 10), "P1", "Zn Zn 0 0 0", "N1 N .28 0 0", "N2 N .72 0 0", *sites)


@pytest.mark.parametrize(
    ("text", "options", "expected", "sites"),
    [
        (DIAMOND, {}, DIA, "C1"),
        (GRAPHITE, {}, HCB, "A B"),
        (cristobalite(SILICON, OXYGEN), {}, DIA, "Si1"),
        (cristobalite(SILICON, OXYGEN), {"nodes": "all"}, [1, 4, 4, 12, 12, 36], "Si1 O1"),
        (cif(5.64, "Fm-3m", "Na Na 0 0 0", "Cl Cl .5 0 0"), {}, PCU, "Na Cl"),
        (cif(2.87, "Im-3m", "Fe Fe 0 0 0"), {}, [1, 8, 26, 56, 98, 152], "Fe"),
        (RUTILE, {}, [1, 6, 10, 38, 34, 102], "Ti O"),
        (RUTILE, {"nodes": "ti"}, [1, 6, 10, 38, 34, 102], "Ti O"),
        (CYANIDE, {"nodes": ["Zn"]}, DIA, "Zn1 Zn2"),
        (cif(3.75, "Pm-3m", "Al Al 0 0 0", "O O .5 0 0"), {}, [1, 6, 6, 30, 18, 78], "Al O"),
        (
            cif(3.9, "Pm-3m", "Ti Ti 0 0 0", "O O .5 0 0", "Sr Sr .5 .5 .5"),
            {"nodes": "Ti"},
            PCU,
            "Ti",
        ),
        # Zinc is a T atom where the framework needs it, and a guest where it does not.
        (cif(8.1, "F-43m", "Zn Zn 0 0 0", "P P .25 .25 .25", "O O .14 .14 .14"), {}, DIA, "Zn P"),
        (cristobalite(SILICON, OXYGEN, "Mg Mg .5 .5 .5"), {}, DIA, "Si1"),
    ],
)
def test_which_atoms_are_vertices(text, options, expected, sites):
    net = Net.parse(text, **options)
    assert terms(net) == expected == coordination(net).terms(6)
    assert [*dict.fromkeys(net.sites.values())] == sites.split()


def test_shared_octahedra_make_no_oxide_framework():
    garnet = "Al Al 0 0 0", "Mg Mg .125 0 .25", "Si Si .375 0 .25", "O O .033 .050 .653"
    net = Net.parse(cif(11.46, "Ia-3d", *garnet))
    assert net.assumed["degrees"] == ("8 at Mg", "6 at Al", "4 at Si and O")


@pytest.mark.parametrize("seed", range(6))
def test_the_net_is_the_same_in_any_cell(seed):
    """gemmi fills the cell, which is then moved, sheared and shuffled."""
    random = Random(seed)
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(CAGES)[0])
    k, origin, sites = random.choice([-1, 1]), [random.random() for _ in "xyz"], []
    for n, site in enumerate(small.get_all_unit_cell_sites()):
        x, y, z = (a + b + random.randint(-2, 2) for a, b in zip(site.fract, origin, strict=True))
        sites.append(f"{site.label}x{n} {site.element.name} {x - k * z:.5f} {y:.5f} {z:.5f}")
    random.shuffle(sites)
    net = Net.parse(cif((13.6, 13.6, 13.6 * 2**0.5, 90, 90 - 45 * k, 90), "", *sites))
    assert len(net.vertices) == 40
    assert all(terms(net, name) == CAGES_TERMS[name[:2]] for name in net.vertices[:8])


def test_what_is_assumed():
    assert Net.parse(RUTILE).assumed == {
        "symmetry": ("that of the symbol P 42/m n m, as the file lists no operators",),
        "composition": ("Ti2 O4 in the cell",),
        "atoms": ("every atom is a vertex",),
        "bonds": (
            "each cation has the anions round it, out to a gap in their distances",
            "the longest taken is Ti-O, 1.98 Å (the radii -0.28)",
            "the nearest cations, which are not bonded, are Ti-Ti, 2.96 Å (the radii -0.24)",
            "the shortest left out is Ti-O, 3.49 Å (the radii +1.23)",
        ),
        "degrees": ("6 at Ti", "3 at O"),
    }
    assert Net.parse(DIAMOND).assumed["bonds"][2].endswith("out is C1-C1, 2.52 Å (the radii +1.06)")
    assumed = Net.parse(CYANIDE, nodes="Zn").assumed
    assert assumed["atoms"] == ("the Zn atoms are vertices", "each CN that joins two is an edge")
    assert assumed["interpenetration"][0].startswith("there are 2 nets")


def test_guests_are_left_out_and_named():
    net = Net.parse(CAGES + "K1 K .5 .5 .5\nOw O .5 .5 .3\n")
    assert net == Net.parse(CAGES)
    assert net.assumed["guests"] == ("left out 28 atoms that the net does not need: K1 and Ow",)


def test_a_linker_that_joins_more_than_two_is_a_vertex():
    sites = "Zn Zn 0 0 0", "C C .3333 .6667 0", "N N .2 .4 0", "Cl Cl 0 0 .22"
    net = Net.parse(cif((5.7, 5.7, 10, 90, 90, 120), "P3", *sites), nodes="Zn")
    assert net.vertices == ("Zn", "C-linker") and terms(net) == HCB
    assert net.assumed["atoms"][1] == "each CN3 that joins more is a vertex"
    assert net.assumed["guests"][0].endswith(": Cl")


def test_a_hydrogen_atom_has_one_bond():
    net = Net.parse(chains("S S .5 0 0", "H1 H .38 .075 0", "H2 H .5 .14 0"))
    assert net.assumed["degrees"] == ("4 at S", "2 at Zn, N1 and N2", "1 at H1 and H2")


@pytest.mark.parametrize(
    ("sites", "said"),
    [
        (
            ["P P 0 0 0 .3", f"{SILICON} .7", OXYGEN],
            "shared or split, and taken as one atom: Si1/P",
        ),
        ([SILICON, "Al1 Al 0 0 0", OXYGEN], "shared or split, and taken as one atom: Si1/Al1"),
        ([SILICON, "O1 O .125 .085 .165 .167"], "shared or split, and taken as one atom: O1"),
        ([SILICON, f"{OXYGEN} .9"], "taken as fully occupied: O1 (0.9)"),
        ([SILICON, OXYGEN, "Na Na .5 .5 .5 .2"], "left out, as at most half occupied: Na"),
    ],
)
def test_disorder_that_leaves_the_net_clear(sites, said):
    net = Net.parse(cristobalite(*sites))
    assert (terms(net), len(net.vertices), net.assumed["disorder"]) == (DIA, 8, (said,))


def test_alternatives_of_a_link():
    first, second = "S1 S .5 .08 0 .5", "S2 S .5 -.08 0 .5"
    assert "S1" in Net.parse(chains(f"{first} 1", f"{second} 2")).vertices
    assert len(Net.parse(chains(f"{first} 1", f"{second} 2")).vertices) == 4
    with pytest.raises(
        MapError, match="partly occupied S1 and S2 count.* gives only molecules.* rods"
    ):
        Net.parse(chains(first, second))
    assert Net.parse(chains(first, second), nodes="Zn").edges == (("Zn", "Zn", -1, 0, 0),)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (cristobalite(SILICON, f"{OXYGEN} .5"), {"nodes": "Si"}, "partly occupied O1 count"),
        (CAGES.replace("_z\n", "_z\n_atom_site_occupancy\n").replace("0.114\n", "0.114 1\n")
         .replace("0.250\n", "0.250 .4\n").replace("0.182\n", "0.182 1\n")
         .replace("0.137\n", "0.137 1\n"), {}, "partly occupied T2 count"),
        (DIAMOND.replace("0 1 .", "0 .5 ."), {}, "no site is occupied more than half"),
        (sheet("B C 0 0 .05"), {}, "two atoms overlap: A-B, 0.50 Å"),
        (sheet("F F 0 0 .135"), {}, "the carbon atom A has 5 neighbours"),
        (cif(20, "P1", "C C 0 0 0", "O O .06 0 0"), {}, 'only molecules.* nodes="all"'),
        (cif(3, "Pm-3m", "O O 0 0 0"), {}, "no two vertices are joined. .* bond_tolerance="),
        (sheet("F F 0 0 .135"), {"nodes": "F"}, "A are bonded .* without end"),
        (DIAMOND, {"nodes": "Zn"}, "no site is mainly Zn; the sites are C"),
        (DIAMOND, {"nodes": "zinc"}, "'zinc' is no element"),
        (DIAMOND, {"nodes": []}, "name at least one element"),
        (DIAMOND, {"bond_tolerance": float("nan")}, "from 0 to 2"),
        (DIAMOND, {"dimension": 2}, "has dimension 3"),
        ("1 1 0 1\n1 1 1 0", {"nodes": "Zn"}, "no atoms, so nodes= does not apply"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) and "\n" not in value else "",
)  # fmt: skip
def test_doubt_is_refused(text, options, message):
    with pytest.raises(MapError, match=message):
        Net.parse(text, **options)


def test_a_doubt_that_links_nothing_is_no_refusal():
    water = "Ow O 0 0 .27"
    assert len(Net.parse(chains("S S .5 0 0", water), nodes="Zn").edges) == 1


def test_an_interrupted_framework_need_not_list_its_loose_oxygen():
    layer = cif((5.4, 5.4, 10, 90, 90, 120), "P6mm", "T Si .3333 .6667 0", "O O .5 0 .04")
    assert terms(Net.parse(layer)) == HCB


def test_molecules_are_counted_when_asked_for():
    net = Net.parse(cif(20, "P1", "C C 0 0 0", "O O .06 0 0", "Ar Ar .5 0 0"), nodes="all")
    assert terms(net)[:3] == [1, 1, 0] and net.vertices == ("C", "O")


def test_a_linker_that_is_half_there_is_refused():
    with pytest.raises(MapError, match="partly occupied C and N count"):
        sites = (*CYANIDE_SITES[:2], *(f"{site} .5" for site in CYANIDE_SITES[2:]))
        Net.parse(cif(5.92, "P-43m", *sites), nodes="Zn")


@pytest.mark.parametrize(
    "text",
    [
        cif(3.8, "F-43m", "Be Be 0 0 0", "O O .25 .25 .25"),
        cif(
            (5.4, 5.4, 10, 90, 90, 120),
            "P6mm",
            "T Si .3333 .6667 0",
            "O O .5 0 .04",
            "K K 0 0 .1",
            "O2 O .3333 .6667 -.16",
        ),
    ],
    ids=["oxygen between four", "a layer with cations"],
)
def test_other_oxides_keep_every_atom(text):
    assert Net.parse(text).assumed["atoms"] == ("every atom is a vertex",)


def test_a_cation_on_four_of_the_frameworks_oxygen_atoms_is_a_guest():
    assert Net.parse(CAGES + "Zn Zn 0 0 .2\n") == Net.parse(CAGES)


@pytest.mark.parametrize(
    "sites",
    [
        ["C C .14 .05 0 .2"],
        ["S2 S .5 .03 0 .3"],
        ["F1 F 0 .2 0 .5", "F2 F 0 .19 .07 .5", "F3 F 0 .19 -.07 .5"],
        ["H1 H .5 .125 .045 .5", "H2 H .5 .125 -.045 .5"],
        ["O1 O .5 .5 .5", "O2 O .5 .55 .5"],
        ["O1 O .36 .4 .4", "O2 O .36 .6 .6", "O3 O .64 .4 .6", "O4 O .64 .6 .4"],
        ["O O 0 .66 .5", "Si Si 0 .5 .5"],
    ],
    ids=[
        "a partial atom in a bond",
        "an alternative on top of a whole atom",
        "near places that are more than one atom",
        "half hydrogen atoms",
        "guests that overlap",
        "a tetrahedron of water",
        "a lack of oxygen that is no cut",
    ],
)
def test_what_does_not_change_a_chain(sites):
    assert Net.parse(chains("S S .5 0 0", *sites)) == Net.parse(chains("S S .5 0 0"))


def test_a_hydride_may_bridge_two_metal_atoms_unevenly():
    net = Net.parse(cif((3.45, 9, 9), "P1", "Zn Zn 0 0 0", "H H .46 0 0"))
    assert net.assumed["degrees"] == ("2 at every site",)


def test_lost_oxygen_atoms_are_noticed():
    with pytest.raises(MapError, match="Si is bonded to only 1 oxygen atom"):
        Net.parse(chains("S S .5 0 0", "Si Si 0 .5 .5", "O O 0 .66 .5"))
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(CAGES)[0])
    sites = small.get_all_unit_cell_sites()[:-1]
    rows = ["{} {} {} {} {}".format(s.label, s.element.name, *s.fract) for s in sites]
    with pytest.raises(MapError, match=r"T1\w* and T1\w* lack an oxygen atom between them"):
        Net.parse(cif(13.6, "P1", *rows))
