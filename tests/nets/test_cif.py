"""A CIF's text is read whole, or refused with the cause."""

from contextlib import nullcontext
from random import Random

import gemmi
import numpy as np
import pytest
from cifs import CAGES, CAGES_TERMS, DIA, DIAMOND, PCU, RUTILE, cif, operators, terms

from tilewalk import LimitError, MapError, Net
from tilewalk.crystals.geometry.groups import space_groups

CODE = "_space_group_IT_coordinate_system_code"
SYMBOL = "_space_group_name_H-M_alt  'F m -3 m'"
TRIPLETS = [op.triplet() for op in gemmi.SpaceGroup("Fm-3m").operations()]


def without_symbols(text, formula=""):
    lines = [line for line in text.splitlines() if "type_symbol" not in line]
    rows = [" ".join([w[0], *w[2:]]) if len(w := x.split()) == 7 else x for x in lines]
    return "\n".join([rows[0], f"_chemical_formula_sum '{formula}'", *rows[1:], ""])


@pytest.mark.parametrize(
    "text",
    [
        CAGES.replace("\n", "\r\n").encode("utf-16"),
        CAGES.replace("\n", "\r"),
        f"```cif\n{CAGES}```",
        CAGES.rstrip(),
        CAGES + "loop_\n_atom_site_aniso_label\n",
        CAGES.replace("  ", "\xa0").replace("0.000", "\u22121.000"),
        CAGES.replace("13.6", "13.600(2)").replace("Si ", "Si4+ ").replace(" O ", " O2- "),
        CAGES.replace("_cell_", "_Cell.").replace("_atom_site_", "_atom_site."),
        CAGES.replace("data_cages", "data_global\n_publ_author_name Müller\ndata_"),
        CAGES.replace(SYMBOL, "_space_group_name_Hall '-F 4 2 3'"),
        CAGES.replace(SYMBOL, operators(*TRIPLETS[::-1])),
        "# A long licence.\n" * 2000 + CAGES,
    ],
    ids=range(12),
)
def test_a_cif_as_people_keep_it(text):
    net = Net.parse(text)
    assert {site: terms(net, site) for site in CAGES_TERMS} == CAGES_TERMS
    assert len(net.vertices) == 40 and net.sites["T2:8"] == "T2"


def test_operators_are_trusted_over_the_symbol():
    net = Net.parse(CAGES.replace(SYMBOL, SYMBOL.replace("F", "P") + "\n" + operators(*TRIPLETS)))
    assert terms(net) == CAGES_TERMS["T1"]
    assert net.assumed["symmetry"] == (
        "the file's 192 operators, and not those of its symbol P m -3 m",
    )


def test_rhombohedral_axes_are_told_by_the_cell():
    assert (
        terms(Net.parse(cif((2.52, 2.52, 2.52, 60, 60, 60), "R -3 m", "C C .125 .125 .125"))) == DIA
    )


def test_a_repeated_tag_is_a_note_unless_it_could_change_the_net():
    (note,) = Net.parse(CAGES.replace(SYMBOL, f"{SYMBOL}\n_title a\n_title b\n{SYMBOL}")).notes
    assert note.startswith("_space_group_name_h-m_alt and _title: given twice")
    with pytest.raises(MapError, match="line 3: _cell_length_a is given again later, and differs"):
        Net.parse(CAGES.replace(SYMBOL, f"{SYMBOL}\n_cell_length_a 14"))


def test_repeated_labels_are_numbered():
    net = Net.parse(CAGES.replace("T1 ", "Si ").replace("T2 ", "Si "))
    assert [terms(net, "Si"), terms(net, "Si_2")] == [*CAGES_TERMS.values()]
    assert net.assumed["labels"][0].startswith("Si: repeated")


def test_an_element_comes_from_a_label_only_if_that_is_clear():
    sites = "CA1 . 0 0 0", "F1 . .25 .25 .25"
    with pytest.raises(MapError, match=r"the element of the site CA1 \(row 1 of the atoms\)"):
        Net.parse(without_symbols(cif(5.46, "Fm-3m", *sites)))
    assert terms(Net.parse(without_symbols(cif(5.46, "Fm-3m", *sites), "Ca F2")))[1] == 8
    with pytest.raises(MapError, match="not clear from 'T1'"):
        Net.parse(without_symbols(DIAMOND.replace("C1", "T1")))
    with pytest.raises(MapError, match="no site is mainly W; the sites are Si and O"):
        Net.parse(CAGES + "Wat1 . 0.5 0.5 0.5\n", nodes="W")


def test_several_blocks(tmp_path):
    text = DIAMOND.replace("data_x", "data_hard") + RUTILE.replace("data_x", "data_white")
    (path := tmp_path / "two.cif").write_text(text)
    assert [net.name for net in Net.read_all(path)] == ["hard", "white"]
    assert terms(Net.read(path, name="hard")) == DIA
    path.write_text(DIAMOND)
    assert [Net.read(path, name=name).name for name in (None, "two", "x")] == ["two", "two", "x"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CAGES.replace("0.250  0.250", "0.250"), "line 11: Wrong number of values in loop"),
        (CAGES.replace("0.250\n", "?\n"), r"a coordinate of the site T2 \(row 2 .* but is ''"),
        (CAGES.replace("13.6", "13,6"), "line 3: _cell_length_a should be a number"),
        (CAGES.replace("_cell_angle_beta   90", ""), "no value for _cell_angle_beta"),
        (CAGES.replace("c     13.6", "c 15"), "do not fit its symmetry"),
        (CAGES.replace("13.6", "1.36"), "too small for its atoms"),
        (CAGES.replace("fract", "other"), "has no coordinates"),
        (CAGES.replace("F m -3 m", "F m 5 m"), "'F m 5 m' names no setting"),
        (CAGES.replace(SYMBOL, "_space_group_IT_number 227"), "group 227 has 2 settings"),
        (CAGES.replace(SYMBOL, "_space_group_name_Hall Q"), "'Q' is no Hall symbol"),
        (CAGES.replace(SYMBOL, operators(*TRIPLETS[:-1])), "are no group, as they lack"),
        (CAGES.replace(SYMBOL, operators("x,x,z")), "'x,x,z' is no symmetry operator"),
        (CAGES.replace(SYMBOL, operators("x,y")), "'x,y' is no symmetry operator"),
        (CAGES + "loop_\n_topol_link.id\n1\n", "which is not listed"),
        (CAGES[:50], "it is empty, or has only comments"),
        (CAGES[:-3], "the last coordinate has fewer decimals"),
        (DIAMOND.replace(" :1", ""), "two choices of origin; add :1 or :2"),
        (DIAMOND.replace("0 1 .", "0 50 ."), "impossible occupancy"),
    ],
    ids=lambda value: value[:30] if "\n" not in value else "",
)
def test_refusals(text, message):
    with pytest.raises(MapError, match=message):
        Net.parse(text)


def test_a_file_that_is_cut_anywhere_is_refused():
    *head, t1, t2, o1, o2 = CAGES.splitlines(keepends=True)
    for text in CAGES, "".join([*head, o1, o2, t1, t2]), "".join([*head, t1, t2, o2, o1]):
        for end in range(text.index("data_") + 5, len(text) - 1):
            with pytest.raises(MapError) as caught:
                Net.parse(text[:end])
            has_silicon = " Si " in text[:end]  # Oxygen alone could be ice.
            assert "cut short" in str(caught.value) or not has_silicon


def test_the_formula_shows_that_rows_are_lost():
    sites = "Ti Ti 0 0 0", "O O .5 0 0"
    assert terms(Net.parse(cif(3.9, "Pm-3m", *sites, more="_chemical_formula_sum 'O3 Ti'")))[1] == 6
    with pytest.raises(MapError, match="the formula has more Sr than the atoms do"):
        Net.parse(cif(3.9, "Pm-3m", *sites, more="_chemical_formula_sum 'O3 Sr Ti'"))


def test_a_corrupt_file_gives_its_own_net_or_a_refusal():
    random, start, refused = Random(2), CAGES.index("data_"), 0
    for _ in range(150):
        at = random.randrange(start, len(CAGES))
        try:
            net = Net.parse(CAGES[:at] + random.choice("_'#; \n?x") + CAGES[at + 1 :])
        except MapError:
            refused += 1
        else:
            assert terms(net) == CAGES_TERMS["T1"]
    assert 75 < refused < 150


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lambda: CAGES + "#" * 50_000_000, "the limit is 50,000,000"),
        (lambda: cif(99, "P1", *["C C 0 0 0"] * 50_001), "more than 50,000 atoms"),
        (lambda: cif(99, "Fm-3m", *["C C 0 0 0"] * 1100), "at most 200,000"),
        (lambda: cif((1e-6, 1e4, 1e4), "P1", "C C 0 0 0"), "too crowded"),
    ],
)
def test_limits(text, message):
    with pytest.raises(LimitError, match=message):
        Net.parse(text())


@pytest.mark.parametrize("formula", ["O3 Ti", "O2.4 Ti"])
def test_a_formula_may_count_occupancies_or_not(formula):
    more = f"_chemical_formula_sum '{formula}'"
    assert terms(Net.parse(cif(3.9, "Pm-3m", "Ti Ti 0 0 0", "O O .5 0 0 .8", more=more)))[1] == 6


def test_a_dummy_row_is_no_atom():
    text = DIAMOND.replace("disorder_group", "calc_flag") + "Cg ? .06 .06 .06 1 dum\n"
    assert terms(Net.parse(text)) == DIA


FULL = "F 4/m -3 2/m"
CENTRINGS = "x,y,z", "x,y+1/2,z+1/2", "x+1/2,y,z+1/2", "x+1/2,y+1/2,z"


def magnetic(operation, centring):
    turns = [op.triplet() for op in gemmi.SpaceGroup("Pm-3m").operations()]
    loops = (operation, turns, "+1"), (centring, CENTRINGS, "-1")
    return "\n".join(f"loop_\n{tag}\n" + "\n".join(f"{x},{t}" for x in xs) for tag, xs, t in loops)


@pytest.mark.parametrize(
    "stated",
    [
        f"_space_group.name_H-M_full '{FULL}'",
        f"_symmetry_space_group_name_H-M {FULL.replace(' ', '')}",
        "_space_group_name_H-M_ref 'F m -3 m'",
        "_space_group_IT_number 225",
        magnetic("_space_group_symop_magn_operation.xyz", "_space_group_symop_magn_centering.xyz"),
        magnetic("_space_group_symop.magn_operation_xyz", "_space_group_symop.magn_centering_xyz"),
    ],
    ids=range(6),
)
def test_every_way_to_state_the_symmetry(stated):
    assert Net.parse(CAGES.replace(SYMBOL, stated)).td10() == Net.parse(CAGES).td10()


def test_full_symbols():
    for full, number in {
        "P 21/n 21/m 21/a": 62,
        "I 41/a 2/m 2/d": 141,
        "P 63/m 2/m 2/c": 194,
        "R -3 2/c": 167,
        "P -3 1 2/m": 162,
        "P 21/a -3": 205,
        "I 41/a -3 2/d": 230,
        "C 2/m 2/c 21/e": 64,
    }.items():
        assert {group.number for group in space_groups(full)} == {number}, full


def test_the_origin_may_have_a_tag_of_its_own():
    text = cif(
        3.567, "F d -3 m", "C C .125 .125 .125", more="_space_group.IT_coordinate_system_code 2"
    )
    assert terms(Net.parse(text)) == DIA


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ("_space_group.name_Schoenflies Oh.5", "states a symmetry"),
        ("_space_group_magn.name_BNS 'F m -3 m'", "states a symmetry"),
        ("_symmetry_cell_setting cubic", "states a symmetry"),
        ("_space_group_name_H-M_ref 'P n m a'", "has 6 settings"),
        ("_space_group_IT_number 231", "names no setting"),
        (f"_space_group_name_H-M_alt Pbnm\n{CODE} abc", "with the coordinate system code abc"),
        ("_space_group_name_H-M_alt P1\n_space_group_IT_number 225", "is not that of group 225"),
        (f"{SYMBOL}\n{operators('x,y,z')}", "lists only some of its symbol's operators"),
        ("_space_group_ssg_name Pm-3m(a00)000", "modulated"),
    ],
)
def test_a_symmetry_that_we_cannot_use_is_not_read_as_none(stated, message):
    with pytest.raises(MapError, match=message):
        Net.parse(CAGES.replace(SYMBOL, stated))


@pytest.mark.parametrize(
    "more",
    [
        "_symmetry_cell_setting triclinic\n_symmetry_Int_Tables_number 1",
        f"_space_group_name_H-M_alt 'I m -3 m'\n{operators('x,y,z')}",
    ],
)
def test_a_cell_that_lists_all_its_atoms_needs_no_operators(more):
    assert terms(Net.parse(cif(2.87, "", "A Fe 0 0 0", "B Fe .5 .5 .5", more=more)))[1] == 8


def with_assemblies(*sites):
    """A layer of copper and fluorine. Each site has its assembly last."""
    text = cif(3.8, "P1", "Cu Cu 0 0 0 .9 1 A", "F1 F .5 0 0 1 . .", "F2 F 0 .5 0 1 . .", *sites)
    return text.replace("_group\n", "_group\n_atom_site_disorder_assembly\n")


@pytest.mark.parametrize("codes", [("1", "2"), ("A", "B"), ("major", "minor"), ("9", "10")])
def test_a_disorder_groups_code_may_be_any_word(codes):
    first, second = (f"O{n} O {x} {x} .5 .5 {codes[n]} B" for n, x in enumerate((0.12, -0.12)))
    assert Net.parse(with_assemblies(second, first)).vertices == ("Cu", "F1", "F2", "O0")


def test_a_group_excludes_only_those_of_its_own_assembly():
    assert "O" not in Net.parse(with_assemblies("O O 0 0 .5 .45 2 A")).vertices
    with pytest.raises(MapError, match="partly occupied O count"):
        Net.parse(with_assemblies("O O 0 0 .5 .45 2 B"))


@pytest.mark.parametrize("row", ["H H ? ? ? 0 .", "X ? . . . ? .", "K K .5 .5 .5 -0.002(4) ."])
def test_an_empty_site_changes_nothing(row):
    assert Net.parse(f"{DIAMOND}{row}\n") == Net.parse(DIAMOND)


def cartesian(sides, more="", origin=(0, 0, 0)):
    """Graphite, with its cell's sides along these vectors."""
    places = {"A": (0, 0, 1 / 4), "B": (1 / 3, 2 / 3, 1 / 4)}
    rows = [f"{k} C " + " ".join(map(str, np.dot(x, sides) + origin)) for k, x in places.items()]
    return (
        cif((2.46, 2.46, 6.7, 90, 90, 120), "P63/mmc", *rows, more=more)
        .replace("fract_x", "Cartn_x")
        .replace("fract_y", "Cartn_y")
        .replace("fract_z", "Cartn_z")
    )


def test_cartesian_coordinates():
    usual = np.array([(2.46, 0, 0), (-1.23, 1.23 * 3**0.5, 0), (0, 0, 6.7)])
    turned = usual[:, [2, 0, 1]]

    def matrix(tag, rows):
        return "\n".join(f"{tag}{i + 1}{j + 1} {x:f}" for (i, j), x in np.ndenumerate(rows))

    forward = (
        matrix("_atom_sites_Cartn_tran_matrix_", turned.T) + "\n_atom_sites_Cartn_tran_vector_2 .7"
    )
    back = matrix("_atom_sites_fract_transform.mat_", np.linalg.inv(turned.T))
    for text in cartesian(usual), cartesian(turned, forward, (0, 0.7, 0)), cartesian(turned, back):
        assert Net.parse(text).td10() == Net.named("hcb").td10()
    with pytest.raises(MapError, match="on axes of its own"):
        Net.parse(cartesian(turned, "_atom_sites_Cartn_transform_axes 'c along x'"))


def template(side, more, *bonds, sites=("V V 0 0 0",)):
    tags = "atom_site_label_1 atom_site_label_2 distance site_symmetry_2".split()
    loop = "\n".join(["loop_", *(f"_geom_bond_{tag}" for tag in tags), *bonds])
    return f"{cif(side, '', *sites, more=more)}{loop}\n"


def test_listed_bonds_serve_where_distances_join_nothing():
    turns = operators("x,y,z", "y,z,x", "z,x,y")
    for length in ("10", "?"):
        net = Net.parse(template(10, turns, f"V V {length} 2_655"))
        assert terms(net) == PCU and "the file lists" in net.assumed["bonds"][0]
    near = "V V 0 0 0", "W V .2 0 0"
    assert terms(Net.parse(template(10, "", "V W 8 1_455", "V W 12 1_655", sites=near)))[1] == 2
    assert terms(Net.parse(template(2.6, "", "V V 2.6 1_655"))) == PCU
    for bond, message in (("V X 10 .", "not one of the atoms"), ("V V 10 7_555", "no listed op")):
        with pytest.raises(MapError, match=message):
            Net.parse(template(10, turns, bond))


def test_cif_2():
    more = """_title '''It's "quoted"\ntwice'''\nloop_\n_k.id\n_k.xyz\nk1 [0 0 [1/2 ']']]
    _table {'a':1 "b":[2]}\n_note\n;[ unclosed\n;\n_plain 'a [' # ]"""
    text = "#\\#CIF_2.0\n" + DIAMOND.replace("loop_", f"{more}\nloop_")
    assert terms(Net.parse(text)) == DIA
    with pytest.raises(MapError, match="This is CIF 2.0"):
        Net.parse(text + "_two words here\n")


def test_operators_are_refused_just_if_a_product_of_two_is_missing():
    random, every = Random(3), [*gemmi.SpaceGroup("P4/mmm").operations()]
    for _ in range(150):
        a, b = random.sample(every, 2)
        listed = {each.triplet() for each in (gemmi.Op("x,y,z"), a, b, a * b, b * a, a * a)}
        is_group = all((gemmi.Op(p) * q).triplet() in listed for p in listed for q in listed)
        text = cif(3.35, "", "Po Po 0 0 0", more=operators(*sorted(listed)))
        with nullcontext() if is_group else pytest.raises(MapError, match="no group"):
            Net.parse(text)
