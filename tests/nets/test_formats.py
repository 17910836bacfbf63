"""SHELX's files, settings of space groups, Cartesian axes and gzip, against gemmi."""

import gzip
from random import Random

import gemmi
import numpy
import pytest
from cifs import CAGES, DIAMOND, cif
from helpers import tilewalk

from tilewalk import LimitError, MapError, Net, census, identify
from tilewalk.core import files
from tilewalk.crystals.formats.cif.symmetry import of_number, of_symbol

CODE = "_space_group_IT_coordinate_system_code"
CUBE = (
    "TITL x\nCELL .71 3.35 3.35 3.35 90 90 90\n{}\nSFAC C PO\nUNIT 0 2\nFVAR 1 .3\n{}\nHKLF 4\n{}"
)
RUTILE = """TITL rutile
CELL 0.71073 4.594 4.594 2.959 90 90 90
SYMM -X, -Y, Z
SYMM 1/2-Y, 1/2+X, 1/2+Z
SYMM 0.5+Y, 0.5-X, 0.5+Z
SYMM 1/2-X, 1/2+Y, 1/2-Z
SYMM 1/2+X, 1/2-Y, 1/2-Z
SYMM Y, X, -Z
SYMM -Y, -X, -Z
SFAC O Ti
REM O9 1 0.1 0.1 0.1 11.0 =
TI1 2 10.0 10.0 10.0 10.125 0.006 0.006 =
    0.005 0 0 0
O1 1 0.305 0.305 10.0 10.25 0.005 ! A comment.
END
"""


def names(nets):
    return [identify(net)[0].names[0] for net in nets]


def read(tmp_path, text):
    (path := tmp_path / "a.res").write_text(text)
    return Net.read_all(path)


@pytest.mark.parametrize(
    ("lattice", "atoms", "expected"),
    [
        ("LATT -1", "PO1 2 0 0 0 11 .05\nPO2 2 .5 .5 .5 11 .05", "bcu"),
        ("", "PO1 2 .25 .25 .25 11 .05", "bcu"),
        ("LATT -1", "PO1 2 .25 .25 .25", "pcu"),
        ("LATT 2", "PO1 2 10 10 10 10.5", "bcu"),
        ("LATT -1", "PO1 2 0 0 0\nPART 1\nPO2 2 .5 .5 .5 -21\nPART 2\nPO3 2 .5 .5 .3 21", "bcu"),
    ],
)
def test_a_res_file_is_read_as_shelx_reads_it(lattice, atoms, expected, tmp_path):
    peaks = "END\nWGHT 0.1\nQ1 1 .1 .2 .3 11 .05 1.2\n"
    assert names(read(tmp_path, CUBE.format(lattice, atoms, peaks))) == [expected]


def test_a_res_file_with_symmetry_and_special_positions(tmp_path):
    (net,) = read(tmp_path, RUTILE)
    assert names([net]) == ["rtl"] and net.assumed["composition"] == ("Ti2 O4 in the cell",)


def test_each_structure_of_a_packed_file_is_a_net(tmp_path):
    frames = [CUBE.format(f"LATT {n}", "Po 2 0 0 0 1.0", "END\n") for n in (-1, -2)]
    nets = read(tmp_path, "".join(frames))
    assert names(nets) == ["pcu", "bcu"] and [net.name for net in nets] == ["a-1", "a-2"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("END\n", "", "may be cut short"),
        ("SYMM Y, X, -Z\n", "", "no group"),
        ("O1 1", "O1 3", "line 14: .* no atom or instruction"),
        ("O1 1", "Q1 1", "line 14"),
        ("10.25", "31", "line 14"),
        ("SFAC", "MOVE 1 1 1 -1\nSFAC", "line 10"),
        ("4.594 4.594", "4.594 5.5", "does not fit"),
    ],
)
def test_a_res_file_that_we_cannot_follow_is_refused(old, new, message, tmp_path):
    with pytest.raises(MapError, match=message):
        read(tmp_path, RUTILE.replace(old, new))


def test_a_number_and_a_code_name_each_setting_of_the_tables():
    for group in gemmi.spacegroup_table_itb():
        code = group.ext.strip("\0").lower() + (group.qualifier or "abc" * (15 < group.number < 75))
        angles = (70, 70, 70) if group.ext == "R" else (90, 90, 120)
        assert [x.symbol for x in of_number(group.number, code, angles)] == [group.xhm()]
        assert [x.symbol for x in of_symbol(group.hm, code, angles)] == [group.xhm()]


@pytest.mark.parametrize(
    ("symbol", "code", "gamma", "expected"),
    [
        ("P 21", "c", 90, ["P 1 1 21"]),
        ("P 21", "", 91, ["P 1 1 21"]),
        ("P 21", "", 90, ["P 1 21 1"]),
        ("P 21/c", "b2", 90, ["P 1 21/n 1"]),
        ("P 21/n", "b1", 90, []),
        ("P 1 21 1", "c", 91, []),
        ("F d -3 m S", "", 90, ["F d -3 m:1"]),
        ("F d -3 m Z", "", 90, ["F d -3 m:2"]),
        ("F d -3 m Z", "1", 90, []),
    ],
)
def test_a_symbol_with_its_code_and_cell(symbol, code, gamma, expected):
    assert [each.symbol for each in of_symbol(symbol, code, (90, 90, gamma))] == expected


def test_the_code_reaches_the_net():
    copper = cif((3.6, 3.6, 2.55), "P 21", "Cu Cu .25 .25 0", more=f"{CODE} c")
    assert Net.parse(copper) == Net.parse(cif((3.6, 3.6, 2.55), "P 1 1 21", "Cu Cu .25 .25 0"))
    assert names([Net.parse(cif(3.567, "F d -3 m Z", "C C .125 .125 .125"))]) == ["dia"]


def sides_of(*cell):
    return numpy.array(gemmi.UnitCell(*cell).orth.mat.tolist()).T


def cartesian(text, is_turned):
    """The filled cell, on the usual axes or with c along z and b in the yz plane."""
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(text)[0])
    a, b, c, alpha, beta, gamma = cell = small.cell.parameters
    sides = sides_of(*cell)
    if is_turned:
        sides = sides_of(c, b, a, gamma, beta, alpha)[::-1, ::-1]
    rows = [
        "{0}{1} {0} {2:.4f} {3:.4f} {4:.4f}".format(x.element.name, n, *([*x.fract] @ sides))
        for n, x in enumerate(small.get_all_unit_cell_sites())
    ]
    return cif(cell, "P1", *rows).replace("fract", "Cartn")


@pytest.mark.parametrize(("is_turned", "axes"), [(False, "a along x"), (True, "c along z")])
def test_cartesian_coordinates_are_on_the_axes_that_give_a_sound_crystal(is_turned, axes):
    sites = "Si Si .4697 0 .66667", "O O .4135 .2669 .78577"
    net = Net.parse(cartesian(cif((4.916, 4.916, 5.405, 90, 90, 120), "P3221", *sites), is_turned))
    assert names([net]) == ["qtz"] and axes in net.assumed["coordinates"][0]


def test_axes_that_give_two_nets_are_refused():
    text = cif((3.21, 3.21, 5.213, 90, 90, 120), "P1", "A Mg 0 0 0", "B Mg .9266 1.605 2.6065")
    with pytest.raises(MapError, match="does not say which axes"):
        Net.parse(text.replace("fract", "Cartn"))


def test_a_packed_cif_is_read_as_the_plain_one(tmp_path):
    (path := tmp_path / "cages.cif.GZ").write_bytes(gzip.compress(CAGES.encode()))
    assert Net.read(path) == Net.parse(CAGES) and Net.read(path).name == "cages"
    assert [found.net for found in census(tmp_path)] == ["cages"]
    assert tilewalk("name", "-q", path).stdout == tilewalk("name", "-q", stdin=CAGES).stdout
    assert tilewalk(path, "-q").stdout == tilewalk("net", "-q", stdin=CAGES).stdout != ""


def test_a_packed_file_that_is_damaged_or_too_large_is_refused(tmp_path, monkeypatch):
    path, packed, random = tmp_path / "a.cif.gz", gzip.compress(DIAMOND.encode()), Random(0)
    for data in (packed[:-9], DIAMOND.encode(), packed[:20] + random.randbytes(99)):
        path.write_bytes(data)
        with pytest.raises(MapError, match="no whole gzip file"):
            Net.read(path)
    path.write_bytes(packed)
    monkeypatch.setattr(files, "MOST_NET_BYTES", len(DIAMOND) - 1)
    with pytest.raises(LimitError, match="unpacked"):
        Net.read(path)
