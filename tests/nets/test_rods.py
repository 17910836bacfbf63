"""A rod MOF, read by its points of extension."""

from math import dist
from random import Random

import pytest
from cifs import FRAMEWORKS, NITRILE_FILE, rewritten
from helpers import json_lines, tilewalk

from tilewalk import MapError, Net, identify
from tilewalk.crystals.units import account, framework

FILE = FRAMEWORKS / "rod-sra.cif"


def test_name_gives_each_convention():
    lines = json_lines(tilewalk("name", FILE, "--json"))
    assert [(line["nodes"], line["names"][0]) for line in lines] == [
        ("units", "bpq"),
        ("branches", "rna"),
        ("points", "sra"),
    ]
    assert len({line["framework_key"] for line in lines}) == 1
    assert not any("duplicate_of" in line for line in lines)


def test_the_points_are_the_carboxylate_carbons_in_any_cell():
    net = Net.parse(rewritten(FILE.read_text(), Random(0), (1, 1, 2), 0.02), nodes="points")
    assert identify(net)[0].names[0] == "sra" and len(net.vertices) == 16
    assert {element for own in net.atoms.values() for _, element, _ in own} == {"C"}


def test_a_net_that_hangs_on_the_angle_says_so(monkeypatch):
    def notes():
        return " ".join(Net.read(FILE, nodes="points").assumed["atoms"])

    assert "hangs on an angle" not in notes()
    monkeypatch.setattr(account, "ANGLES_IN_DOUBT", (120, 181))  # Then trans donors count too.
    assert "hangs on an angle: with 181° in place of 135°" in notes()


def test_points_that_no_angle_joins_are_joined_to_their_neighbours(monkeypatch):
    monkeypatch.setattr(framework, "CIS", 60)
    net = Net.read(FILE, nodes="points")
    assert identify(net)[0].names[0] == "sra"
    assert "unless a third is nearer to both" in " ".join(net.assumed["atoms"])


def test_a_framework_with_no_rods_has_no_points():
    with pytest.raises(MapError, match="no endless rods"):
        Net.read(NITRILE_FILE, nodes="points")


@pytest.mark.parametrize("nodes", ["units", "branches", "Cu", "all"])
def test_a_vertex_lies_at_the_centre_of_its_atoms(nodes):
    net = Net.read(NITRILE_FILE, nodes=nodes)
    for vertex, atoms in net.atoms.items():
        points = [point for *_, point in atoms]
        centre = [sum(axis) / len(points) for axis in zip(*points, strict=True)]
        assert dist(centre, net.geometry[1][vertex]) < 1e-6
    assert net.atoms.keys() == {*net.vertices} and not Net.named("dia").atoms
