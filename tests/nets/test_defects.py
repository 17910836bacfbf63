"""A net does not hang on a hair, and a defect is judged by what it does to the net."""

import csv
import io
import re
from random import Random

import gemmi
import pytest
from cifs import CAGES, CYANIDE, cif
from helpers import MAPS, tilewalk

from tilewalk import MapError, Net, identify

FOLDER = MAPS / "frameworks"
NETS = {
    "boronate-one-linker": "hcb",
    "boronate-two-linkers": "hcb",
    "chain-4.95-4.98": "sql",
    "chain-4.98-5.05": "sql",
    "chain-5.02-5.05": "sql",
    "listed-bonds": "pcu",
    "stray-hydrogen": "hcb",
    "woven-chelate": "sql",
}


def text_of(name):
    return (FOLDER / f"{name}.cif").read_text()


def names(text, **options):
    return [part.names for part in identify(Net.parse(text, **options))]


def in_p1(text, random=None):
    """The cell and its rows, as gemmi fills it. With `random`, each atom moves up to 0.02 Å."""
    small = gemmi.make_small_structure_from_block(gemmi.cif.read_string(text)[0])
    cell, rows = small.cell.parameters, []
    for n, site in enumerate(small.get_all_unit_cell_sites()):
        moves = [random.uniform(-0.0115, 0.0115) if random else 0 for _ in range(3)]
        place = [x + move / a for x, move, a in zip(site.fract, moves, cell, strict=False)]
        rows.append("{0}{1} {0} {2:.5f} {3:.5f} {4:.5f}".format(site.element.name, n, *place))
    return cell, rows


@pytest.mark.parametrize("name", NETS)
def test_a_framework_gets_the_net_that_a_chemist_draws(name):
    assert names(text_of(name)) == [(NETS[name],)]


@pytest.mark.parametrize("name", [name for name in NETS if name != "listed-bonds"])
def test_shaken_atoms_keep_their_net(name):
    for seed in range(4):
        cell, rows = in_p1(text_of(name), Random(seed))
        assert names(cif(cell, "P1", *rows)) == [(NETS[name],)]


@pytest.mark.parametrize("last", ["C", "N", "Ni"])
def test_a_framework_that_loses_its_last_rows_keeps_its_net_or_is_refused(last):
    cell, rows = in_p1(re.sub(r"O3 O .*\n", "", text_of("metal-overlap")))
    rows.sort(key=lambda row: row.split()[1] == last)
    assert names(cif(cell, "P1", *rows)) == [("pcu",)]
    for lost in (1, 2, 3):
        try:
            assert names(cif(cell, "P1", *rows[:-lost])) == [("pcu",)]
        except MapError as error:
            assert "cut short" in str(error) or "only molecules" in str(error)


def test_a_defect_that_cannot_change_the_net_is_a_note_in_every_form():
    path, note = FOLDER / "stray-hydrogen.cif", "no link within reach would change the net"
    assert note in tilewalk("name", path).stdout and note in tilewalk("name", path, "dia").stdout
    assert note in tilewalk("name", "-q", path).stderr
    for command in ("name", "net"):
        run = tilewalk(command, "--csv", path)
        assert run.returncode == 0
        assert note in next(csv.DictReader(io.StringIO(run.stdout)))["notes"]


def test_a_refusal_for_disorder_names_the_flag_for_each_net():
    run = tilewalk("name", path := FOLDER / "half-pillar.cif")
    choices = re.findall(r"(--disorder \w+) gives (\w+)", run.stderr)
    assert run.returncode == 2 and [net for _, net in choices] == ["sql", "pcu"]
    for flag, net in choices:
        assert tilewalk("name", "-q", path, *flag.split()).stdout.split() == [net]


def test_atoms_that_overlap_at_a_metal_are_refused():
    with pytest.raises(MapError, match="two atoms overlap: .*0.36 Å"):
        Net.parse(text_of("metal-overlap"))


def test_a_zeolite_without_its_last_row_lacks_atoms_and_needs_no_looser_bonds():
    for lost in (1, 2):
        with pytest.raises(MapError, match="atoms are missing.* It has .* in the cell") as caught:
            Net.parse("\n".join([*CAGES.splitlines()[:-lost], ""]))
        assert "tolerance" not in str(caught.value)


def test_zinc_cyanide_is_dia_and_a_simplified_name_has_a_column():
    assert tilewalk("name", "-q", stdin=CYANIDE).stdout == "dia\n"
    for flags, expected in ([], ("dia", "")), (["--nodes=all"], ("", "dia")):
        (row,) = csv.DictReader(
            io.StringIO(tilewalk("name", "--csv", *flags, stdin=CYANIDE).stdout)
        )
        assert (row["names"], row["simplified_names"]) == expected


@pytest.mark.parametrize("last", ["C", "O", "Mn"])
def test_a_carboxylate_that_loses_atoms_is_not_dropped_in_silence(last):
    cell, rows = in_p1(text_of("chain-4.95-4.98"))
    rows.sort(key=lambda row: row.split()[1] == last)
    for lost in range(1, 5):
        try:
            assert names(cif(cell, "P1", *rows[:-lost])) == [("sql",)]
        except MapError as error:
            assert "cut short" in str(error) or "only molecules" in str(error)


def test_disorder_in_a_molecule_is_no_doubt_about_a_net():
    sites = "C1 C 0 0 0", "C2 C .075 0 0", "S S .165 0 0 .4", "C3 C .255 0 0", "C4 C .33 0 0"
    with pytest.raises(MapError, match="form only molecules"):
        Net.parse(cif(20, "P1", *sites) + "loop_\n_geom_note\nnone\n")
    with pytest.raises(MapError, match="with 2 edges in the cell, and .* only molecules"):
        Net.parse(cif(20, "P1", *sites), nodes="all")


def test_a_carbon_atom_does_not_stand_in_for_its_lost_donors():
    """A large cation takes the carbon atom for an anion, once the oxygen before it is gone."""
    cell, rows = in_p1(text_of("chain-4.95-4.98").replace("Mn", "La"))
    oxygen = [row for row in rows if row[0] == "O"]
    kept = [row for row in rows if row[0] != "O"] + [oxygen[n] for n in (3, 4, 6)]
    with pytest.raises(MapError, match="cut short"):
        Net.parse(cif(cell, "P1", *kept))
