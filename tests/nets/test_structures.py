"""Structures from the real ASE and pymatgen, which `make test-structures` installs."""

import subprocess
import sys

import gemmi
import pytest
from cifs import CAGES, CAGES_FILE, CAGES_TERMS, DIA, HCB, OXYGEN, SILICON, cristobalite, terms
from helpers import json_lines, tilewalk
from solids import SOLIDS

from tilewalk import MapError, Net, coordination, picture

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]
load = pytest.importorskip


def test_ase():
    build, atoms = load("ase.build"), load("ase.io").read(CAGES_FILE, store_tags=True)
    net = Net.from_structure(atoms * (1, 1, 2))
    assert {site: terms(net, site) for site in CAGES_TERMS} == CAGES_TERMS
    assert len(net.vertices) == 80
    assert Net.from_structure(atoms, nodes="all").assumed["degrees"][1] == "2 at O1 and O2"
    diamond = build.bulk("C")
    diamond.positions[0] += 3 * diamond.cell[1]
    assert terms(Net.from_structure(diamond)) == DIA
    pairs = zip(*load("ase.neighborlist").neighbor_list("ijS", diamond, 1.7), strict=True)
    assert terms(Net.from_edges(pairs)) == DIA


def test_a_slab_has_no_bonds_across_its_vacuum():
    sheet = load("ase.build").graphene()
    for height in (0, 1.4):
        sheet.cell[2] = 0, 0, height
        assert terms(Net.from_structure(sheet)) == HCB
    sheet.pbc = False
    with pytest.raises(MapError, match="does not repeat"):
        Net.from_structure(sheet)


def test_occupancies_survive_both_libraries(tmp_path):
    text = cristobalite(f"{SILICON} .7", "Al1 Al 0 0 0 .3", OXYGEN, "Na1 Na .5 .5 .5 .3")
    (path := tmp_path / "a.cif").write_text(text.replace(" :1", ""))
    atoms = load("ase.io").read(path)
    for structure in atoms, load("pymatgen.core").Structure.from_file(path):
        net = Net.from_structure(structure)
        shared, partial = net.assumed["disorder"]
        assert terms(net) == DIA and "Si/Al" in shared and ": Na" in partial


def test_pymatgen():
    structure = load("pymatgen.core").Structure.from_str(CAGES, "cif")
    structure.add_oxidation_state_by_element({"Si": 4, "O": -2})
    structure.translate_sites([0, 50], [1, 0, -2], to_unit_cell=False)
    nearest = load("pymatgen.analysis.local_env").MinimumDistanceNN(cutoff=2.5)
    graph = load("pymatgen.analysis.graphs").StructureGraph.from_local_env_strategy(
        structure, nearest
    )
    net = Net.from_structure(structure)
    assert {site: terms(net, site) for site in CAGES_TERMS} == CAGES_TERMS
    assert Net.from_structure(graph) == net
    graph.graph.remove_edge(*next(iter(graph.graph.edges)))
    assert len(Net.from_structure(graph).edges) == len(net.edges) - 1
    with pytest.raises(MapError, match="bond_tolerance= does not apply"):
        Net.from_structure(graph, bond_tolerance=0.5)


@pytest.mark.parametrize("call", [coordination, picture, Net.parse, Net.read, Net.from_edges])
def test_atoms_in_the_wrong_place_are_sent_to_from_structure(call):
    with pytest.raises(TypeError, match="Net.from_structure"):
        call(load("ase.build").bulk("C"))


def test_neither_library_is_imported():
    code = "import sys, tilewalk.crystals.objects; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tilewalk" in loaded and not {"ase", "pymatgen"} & {*loaded}
    with pytest.raises(TypeError, match="for a file, see Net.read"):
        Net.from_structure("MFI.cif")


def test_occupancies_that_ase_passes_on_as_text(tmp_path):
    (path := tmp_path / "a.cif").write_text(
        cristobalite(f"{SILICON} ?", f"{OXYGEN} .").replace(" :1", "")
    )
    assert terms(Net.from_structure(load("ase.io").read(path))) == DIA


# Each of these differs for the reason given. Everywhere else, CrystalNN agrees with the textbooks.
NOT_AS_CRYSTALNN = {
    "lead zirconate": "it gives lead no neighbour",
    "gallium sulfide": "it misses the bond between two gallium atoms",
    "chromium silicide": "it leaves out the long bonds of a Frank-Kasper shell",
    "Laves phase": "the same",
}


@pytest.mark.parametrize("name", sorted(SOLIDS.keys() - {"argon"}))  # It finds no bond in argon.
def test_bonds_against_crystalnn(name):
    """Its choice is not mutual, so a pair counts as bonded if either atom chooses the other."""
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(SOLIDS[name][0])[0])
    sites, core = small.get_all_unit_cell_sites(), load("pymatgen.core")
    structure = core.Structure(
        core.Lattice.from_parameters(*small.cell.parameters),
        [site.element.name for site in sites],
        [[*site.fract] for site in sites],
    )
    oracle = load("pymatgen.analysis.local_env").CrystalNN().get_bonded_structure(structure)
    is_same = Net.from_structure(oracle) == Net.from_structure(structure)
    assert is_same == (name not in NOT_AS_CRYSTALNN)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("POSCAR", "vasp"),
        ("a@1[x].vasp", "vasp"),
        ("a.xyz", "extxyz"),
        ("a.extxyz", "extxyz"),
        ("a.res", "res"),
        ("a.PDB", "proteindatabank"),
        ("a.xsf", "xsf"),
    ],
)
def test_other_formats(name, format, tmp_path):
    load("ase.io").write(tmp_path / "a", load("ase.build").bulk("Si", cubic=True), format)
    text = (tmp_path / "a").read_text()
    (path := tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert terms(Net.read(path)) == DIA
    (line,) = json_lines(tilewalk(name, "--json", "--terms=6", "--certificate=c", cwd=tmp_path))
    assert line["terms"] == DIA
    for words in (["verify", name, "c"], ["draw", name, "-o", "a.svg"]):
        assert tilewalk(*words, cwd=tmp_path).returncode == 0
    assert "try `tilewalk net`" in tilewalk("pipes", path).stderr


def test_each_frame_is_a_net(tmp_path):
    bulk = load("ase.build").bulk
    load("ase.io").write(path := tmp_path / "a.xyz", [bulk("Si"), bulk("Cu")])
    assert [(net.name, terms(net)[1]) for net in Net.read_all(path)] == [("a-1", 4), ("a-2", 12)]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.pdb",
            "CRYST1    4.000    4.000    4.000  90.00  90.00  90.00 P 1 21 1",
            "has symmetry",
        ),
        ("a.pdb", "CRYST1    4.000    4.000    4.000  90.00  90.00  90.00 P -1", "has symmetry"),
        ("a.pdb", "CRYST1    4.000    4.000    4.000  90.00  90.00  90.00 P 1 c 1", "has symmetry"),
        ("a.pdb", "CRYST1    4.000    4.000    4.000  90.00  90.00  90.00 P 1 1 m", "has symmetry"),
        (
            "a.pdb",
            "CRYST1    4.000    4.000    4.000  90.00  90.00  90.00 P 1        1",
            "no atoms",
        ),
        ("a.cssr", "4 4 4", "ASE does not read"),
        ("a.xyz", "1\n\nFe 0.0 0.0 0.0", "does not repeat"),
        ("POSCAR", "Si\n1.0\n1.5", "ASE cannot read this file as vasp"),
    ],
)
def test_other_formats_that_are_refused(name, text, message, tmp_path):
    load("ase")
    (tmp_path / name).write_text(text)
    with pytest.raises(MapError, match=message):
        Net.read(tmp_path / name)


def test_without_ase_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "ase.io", None)
    (tmp_path / "POSCAR").write_text("Si\n1.0\n")
    (tmp_path / "POSCAR-edges").write_text("1 1 0 1\n1 1 1 0\n")
    assert "the extra `formats`" in tilewalk("POSCAR", cwd=tmp_path).stderr
    assert tilewalk("POSCAR-edges", cwd=tmp_path).returncode == 0
