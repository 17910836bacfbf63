"""The picture of a crystal's net over its atoms."""

import json
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from cifs import CAGES, CYANIDE, FRAMEWORKS, GRAPHITE, NITRILE_FILE
from helpers import tilewalk
from PIL import Image

from tilewalk import LimitError, MapError, Maze, Net, picture
from tilewalk.nets.drawing import block
from tilewalk.output.render.solid import PALE


def bodies(net, folder, **options):
    """The cell, the atoms and the net, as the page has them."""
    picture(net, structure=True, **options).save(path := folder / "x.html")
    return json.loads(re.search(r'\{"kind":"solid".*\}', path.read_text())[0])["bodies"]


def lengths(body):
    points = np.array(body["points"])
    return np.array([np.linalg.norm(points[a] - points[b]) for a, b, *_ in body["sticks"]])


def test_the_cell_the_bonds_and_the_edges_are_to_one_scale(tmp_path):
    cell, atoms, net = bodies(Net.parse(CAGES), tmp_path)
    scale = 13.6 / lengths(cell).mean()
    assert lengths(atoms) * scale == pytest.approx(1.6, abs=0.05)
    assert lengths(net) * scale == pytest.approx(3.15 / 2, abs=0.05)
    assert {*Counter(a for a, *_ in net["sticks"]).values()} == {4}
    vertices = net["points"][: len(net["balls"])]
    assert len(vertices) >= 40 and all(point in atoms["points"] for point in vertices)


@pytest.mark.parametrize(("text", "count"), [(CYANIDE, 2), (GRAPHITE, 2), (CAGES, 1)])
def test_each_net_or_layer_has_its_own_colour(text, count, tmp_path):
    net = bodies(Net.parse(text), tmp_path)[2]
    assert len({colour for colour, _ in net["balls"]}) == count
    at_midpoints = {}
    for _, b, colour, _ in net["sticks"]:
        at_midpoints.setdefault(tuple(np.round(net["points"][b], 3)), []).append(colour)
    assert {len({*own}) for own in at_midpoints.values()} == {1}
    assert any(len(own) == 2 for own in at_midpoints.values())


def test_the_legend_names_each_unit_and_what_was_dropped(tmp_path):
    svg = picture(Net.read(NITRILE_FILE), structure=True)._repr_svg_()
    texts = [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert texts[0] == "pts: the net of the building units"
    assert {"C₆N₄, a vertex", "Cu, a vertex", "left out of the net"} < {*texts} and PALE in svg


def test_a_view_down_an_axis_hides_that_side_of_the_cell():
    svg = picture(Net.parse(CAGES), structure=True, view=(0, 1, 0))._repr_svg_()
    sides = re.findall(r'class="stick"[^>]*stroke="#b9b9b9"[^>]* d="M([^"]*)"', svg)
    ends = np.array([side.split() for side in sides], float)
    assert len(sides) == 12 and sum(np.hypot(*(ends[:, :2] - ends[:, 2:]).T) < 1) == 4


def test_the_command_saves_each_format(tmp_path):
    rods = FRAMEWORKS / "rod-sra.cif", "--structure", "--nodes", "points"
    assert "sra: the net of the points of extension" in tilewalk("draw", *rods).stdout
    for name in "x.png", "x.gif":
        tilewalk("draw", *rods, "--size", 200, "-o", tmp_path / name)
        with Image.open(tmp_path / name) as image:
            assert image.width == 200 and (getattr(image, "n_frames", 1) > 9) == (name == "x.gif")


def test_refusals(monkeypatch):
    with pytest.raises(MapError, match="not read from a crystal's atoms"):
        picture(Net.named("dia"), structure=True)
    with pytest.raises(MapError, match="structure= does not apply"):
        picture(Maze.parse("S7\nLJ"), structure=True)
    with pytest.raises(MapError, match="steps= does not apply"):
        picture(Net.parse(CAGES), structure=True, steps=3)
    monkeypatch.setattr(block, "_MOST_ATOMS", 100)
    with pytest.raises(LimitError, match="at most 100 atoms"):
        picture(Net.parse(CAGES), structure=True)
