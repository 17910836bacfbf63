"""A crystal's framework key, and the duplicates that it finds."""

import csv
import json
from random import Random

import pytest
from cifs import CAGES, CYANIDE, FRAMEWORKS, GRAPHITE, NITRILE_FILE, cif, rewritten
from helpers import json_lines, tilewalk

from tilewalk import Net, census, identify

NITRILE, RODS = NITRILE_FILE.read_text(), (FRAMEWORKS / "rod-sra.cif").read_text()
CRYSTALS = {"nitrile": NITRILE, "rods": RODS, "cages": CAGES, "cyanide": CYANIDE}
CRYSTALS["graphite"] = GRAPHITE


def key(text, **options):
    return identify(Net.parse(text, **options))[0].framework_key


def squares(*more, metal="Ni"):
    """Layers of a metal and dicyanoacetylene, with room for more on each side of the metal."""
    chain = ["N1 N .1885 0 0", "C1 C .2970 0 0", "C2 C .4425 0 0"]
    return cif((10.6, 10.6, 14), "P 4/m m m", f"M {metal} 0 0 0", *chain, *more)


@pytest.mark.parametrize("name", CRYSTALS)
def test_stored_keys_stay_and_survive_any_cell_order_and_a_shake(name):
    stored = json.loads((FRAMEWORKS.parent / "framework-keys-version-1.json").read_text())
    rng = Random(name)
    assert key(CRYSTALS[name]) == stored[name]
    assert key(rewritten(CRYSTALS[name], rng, (1, 2, 1), shake=0.02)) == stored[name]


def test_it_does_not_depend_on_the_choice_of_vertices():
    assert {key(RODS, nodes=x) for x in ("units", "branches", "points", "all", "Al")} == {key(RODS)}


def test_guests_bound_solvent_and_hydrogen_do_not_count():
    water, bound = "O9 O .5 .5 .5", "O1 O 0 0 .148"
    nitrile = "N2 N 0 0 .148", "C3 C 0 0 .23", "C4 C 0 0 .335"
    assert key(squares()) == key(squares(water)) == key(squares(bound)) == key(squares(*nitrile))
    assert key(RODS) == key("\n".join(x for x in RODS.split("\n") if " H " not in x))


def test_elements_and_other_ligands_do():
    keys = key(squares()), key(squares(metal="Co")), key(squares("Cl Cl 0 0 .17"))
    assert all(keys) and len({*keys}) == 3


def test_a_nitrate_is_no_solvent():
    nitrate = "O1 O 0 0 .148", "N2 N 0 0 .238", "O2 O .102 0 .283"
    chain = "N3 N 0 .1885 0", "C3 C 0 .2970 0", "C4 C 0 .4425 0"
    bare, bound = (squares(*chain, *x).replace("P 4/m m m", "P m m m") for x in ((), nitrate))
    assert key(bare) == key(squares()) and key(bound) not in (None, key(bare))


def test_a_small_move_may_cost_the_key_but_gives_no_other():
    """A chloride is drawn away from the metal, in steps of 0.02 Å."""
    keys = [key(squares(f"Cl Cl 0 0 {length / 1400}")) for length in range(270, 292, 2)]
    assert [*dict.fromkeys(keys)] == [key(squares("Cl Cl 0 0 .17")), None, key(squares())]


def test_isomers_with_one_formula_and_one_net_differ():
    """A cyanide can be turned round, so that each zinc atom has both of its ends."""
    isomer = rewritten(CYANIDE, Random(0))
    net = Net.parse(isomer, nodes="all")
    carbon, nitrogen = next(e[:2] for e in net.edges if {e[0][0], e[1][0]} == {"C", "N"})
    for a, b in (carbon, nitrogen), (nitrogen, carbon):
        isomer = isomer.replace(f"\n{a} {a[0]} ", f"\n{a} {b[0]} ")
    assert identify(Net.parse(isomer))[0].names == ("dia",)
    assert key(isomer) not in (None, key(CYANIDE))


def test_a_disordered_framework_has_no_key_and_says_why():
    (part,) = identify(Net.parse(squares("F1 F .4425 0 .096 .25")))
    assert part.names == ("sql",) and part.framework_key is None
    assert part.why_no_framework_key == "part of its framework is disordered"
    assert identify(Net.named("dia"))[0].framework_key is None


@pytest.fixture
def folder(tmp_path):
    twin = rewritten(squares("O9 O .5 .5 .5"), Random(1), (2, 1, 1))
    for name, text in {"a": squares(), "b": squares(metal="Co"), "c": twin}.items():
        (tmp_path / f"{name}.cif").write_text(text)
    return tmp_path


def test_a_folder_says_which_files_are_duplicates(folder):
    first = str(folder / "a.cif")
    assert f"c: the same compound as {first}" in tilewalk("name", folder).stdout
    rows = csv.DictReader(tilewalk("name", folder, "--csv").stdout.splitlines())
    assert [row["duplicate_of"] for row in rows] == ["", "", first]
    results = census([folder], prove=False)
    assert [x.duplicate_of for x in results] == [None, None, first]


@pytest.mark.parametrize(("other", "verdict"), [("c.cif", True), ("b.cif", False), ("sql", None)])
def test_same_says_whether_two_are_one_compound(folder, other, verdict):
    run = tilewalk("same", "a.cif", other, "--json", cwd=folder)
    (line,) = json_lines(run)
    assert (run.returncode, line["same"], line["same_compound"]) == (0, True, verdict)
    text = tilewalk("same", "a.cif", other, cwd=folder).stdout
    assert ("compound  the same" in text) == bool(verdict)
