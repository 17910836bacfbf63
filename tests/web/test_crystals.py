"""The page's reader of crystals, which has no gemmi, against the command's."""

import json
from importlib import import_module
from unittest.mock import patch

import cifs
import gemmi
import pytest
from helpers import json_lines, tilewalk
from jobs import messages, shown, text_of
from solids import SOLIDS
from tables import tables

from tilewalk import MapError, Net
from tilewalk.crystals import elements
from tilewalk.crystals.geometry import groups, source

pytest.importorskip("CifFile", reason="it is in the extra `site`")
PAGE = import_module("playground.crystals").PageSource(json.loads(json.dumps(tables())))
ODD = "_title\n;A text\nloop_\n;\n_a 'it's'\n_b ? # c\n"
ODD += "save_x\n_cell_length_a 9\nsave_\nloop_ _e\nloop_ _f 1"
CIFS = {path.name: path.read_text() for path in cifs.CAGES_FILE.parent.glob("*.cif")}
CIFS |= {name: text for name, (text, _) in SOLIDS.items()}
CIFS |= {name: getattr(cifs, name) for name in ("DIAMOND", "GRAPHITE", "CYANIDE")}
CIFS["odd"] = cifs.cif(3.567, "Fd3m:1", "C1 C 0 0 0", more=ODD).replace("data_x", "data_")
CIFS["hall"] = cifs.cif(3.567, "", "C1 C 0 0 0", more="_space_group_name_Hall 'F 4d 2 3 -1d'")


def in_the_page(call, *arguments):
    with patch.object(source, "SOURCE", PAGE):
        for each in vars(elements).values():
            getattr(each, "cache_clear", int)()
        return call(*arguments)


@pytest.mark.parametrize("name", CIFS)
def test_it_gives_the_commands_graph(name):
    ours, theirs = in_the_page(Net.parse, CIFS[name]), Net.parse(CIFS[name])
    assert (ours.edges, ours.sites, ours.assumed) == (theirs.edges, theirs.sites, theirs.assumed)


def test_a_cif_that_is_cut_anywhere_is_read_alike_or_refused_by_both():
    def edges(text):
        try:
            return Net.parse(text).edges
        except MapError:
            return None

    texts = [CIFS["odd"][:end] for end in range(0, len(CIFS["odd"]), 3)]
    assert in_the_page(lambda: [*map(edges, texts)]) == [*map(edges, texts)]


def test_every_setting_is_found_however_it_is_spelt():
    for group in gemmi.spacegroup_table():
        for symbol in (group.xhm().upper(), group.short_name(), group.hm.replace("-", ""), "P 7"):
            asked = symbol, 90, (90, 120)[group.ccp4 % 2]
            with patch.object(source, "SOURCE", PAGE):
                ours = groups.space_groups(*asked)
            assert ours == groups.space_groups(*asked)


@pytest.mark.parametrize("more", ["_space_group_name_Hall 'P 2 (0 0 5)'", "_note [1]"])
def test_what_the_page_cannot_read_gets_the_command(more):
    text = cifs.cif(1.5, "", "C1 C 0 0 0", more=more)
    error = in_the_page(lambda: shown("prove", net=text))["error"]
    assert error["command"] == "tilewalk net crystal.cif"


def test_the_table_and_picture_come_first_and_only_the_chosen_site_is_proved():
    every = messages("prove", net=cifs.CAGES + "\n\n", site="T2")
    first, picture, topology, last = filter(None, every)
    assert "2 kinds of vertex" in topology["topology_html"]
    assert "ast, AST" in first["overview_html"] and ">proved<" not in first["overview_html"]
    assert "picture" in picture
    assert "738 choose to prove" in text_of(last["overview_html"])
    (line,) = json_lines(tilewalk("net", cifs.CAGES_FILE, "--vertex=T2", "--json"))
    assert line["formula"]["text"] in last["details_html"]


def test_orbits_with_one_sequence_share_a_row_once_they_are_proved():
    two_squares = "a a 1 0\na a 0 1\nb b 1 0\nb b 0 1"
    assert shown("prove", net=two_squares)["overview_html"].count("radio") == 1


def test_the_same_net_of_other_atoms_is_described_afresh():
    silica, germania = cifs.CAGES, cifs.CAGES.replace(" Si ", " Ge ")
    results = [shown("prove", net=text) for text in (silica, germania)]
    assert results[0]["topology_html"] != results[1]["topology_html"]
    assert "Ge40" in results[1]["reading_html"]
