"""Pictures of tilings, layers and nets in space."""

import re
from collections import Counter
from math import dist
from xml.etree import ElementTree

import oracles
import pytest
from cifs import CAGES, CYANIDE, GRAPHITE
from helpers import tilewalk
from PIL import Image

from tilewalk import Net, picture
from tilewalk.output.scene import ORANGE

ROD = Net.from_edges([(1, 1, 0, 0, 1), (1, 2, 0, 0, 0)])
MOLECULE = Net.from_edges([(1, 2, 0, 0, 0)])


def drawn(net, **options):
    return ElementTree.fromstring(picture(net, **options)._repr_svg_())


def segments(root, name):
    paths = root.find(f".//{{*}}path[@class='{name}']").get("d").split("M")[1:]
    return [(tuple(x[:2]), tuple(x[2:])) for x in ([*map(float, p.split())] for p in paths)]


def test_a_net_is_drawn_at_its_own_coordinates():
    oblong = "CRYSTAL\nGROUP p2mm\nCELL 1 3 90\nNODE 1 4 0 0\nEDGE 1 1 0\nEDGE 1 0 1\nEND"
    lengths = sorted(dist(*ends) for ends in segments(drawn(Net.parse(oblong), steps=3), "edges"))
    assert lengths[-1] == pytest.approx(3 * lengths[0], rel=0.01)


def test_a_layer_is_laid_flat_and_its_tiling_fills_the_frame():
    sideways = GRAPHITE.replace("P 63/m m c", "P1").replace("0 0 .25", ".25 0 0")
    sideways = sideways.replace(".3333 .6667 .25", ".25 .3333 .6667").replace("a 2.46", "a 6.7")
    sideways = sideways.replace("c 6.7", "c 2.46").replace("alpha 90", "alpha 120")
    root = drawn(Net.parse(sideways.replace("gamma 120", "gamma 90")), steps=4)
    lengths = [dist(*ends) for ends in segments(root, "edges")]
    assert max(lengths) == pytest.approx(min(lengths), rel=0.01)
    assert all(float(dot.get("r")) < lengths[0] / 4 for dot in root.findall(".//{*}circle"))
    xs = [x for ends in segments(root, "tiling") for x, _ in ends]
    assert (min(xs), max(xs)) == (20, 1020)


@pytest.mark.parametrize(
    "net",
    [Net.named("dia"), Net.parse(CAGES), Net.from_edges(Net.named("sod").edges), ROD],
    ids=repr,
)
def test_a_net_in_space_has_a_ball_for_each_vertex(net):
    shells = oracles.rings(net.edges, net.vertex, 4)
    balls = Counter(g.get("fill") for g in drawn(net, steps=3).findall(".//{*}g[@class='ball']"))
    assert (balls[ORANGE], balls.total() - 1) == (shells[3], sum(shells))  # One is the legend's.


@pytest.mark.parametrize(("name", "corners"), [("pcu", [3] * 4), ("bcu", [4] * 3)])
def test_the_near_half_of_the_limit_polytope_is_drawn(name, corners):
    """The first is an octahedron, and the second a cube."""
    faces = [path.get("d") for path in drawn(Net.named(name)).findall(".//{*}path[@class='face']")]
    assert [len(face.split()) // 2 - 1 for face in faces] == corners
    for face in faces:  # Each runs the same way round, and never crosses itself.
        numbers = [*map(float, face[1:].split())]
        z = [complex(*pair) for pair in zip(numbers[:-2:2], numbers[1:-2:2], strict=True)]
        assert all(((z[n] - z[n - 1]) / (z[n - 1] - z[n - 2])).imag < 0 for n in range(len(z)))


@pytest.mark.parametrize("net", [Net.named("dia"), ROD, MOLECULE, Net.named("sql")], ids=repr)
def test_every_format_at_any_size(net, tmp_path):
    for steps, suffix in (0, "png"), (2, "gif"), (10**9, "html"), (None, "svg"):
        picture(net, steps=steps).save(path := tmp_path / f"a.{suffix}")
        assert path.stat().st_size > 500
    assert "1 vertex at distance 0" in str(picture(net, steps=0))


def test_the_command_draws_a_crystal():
    run = tilewalk("draw", "--nodes=Zn", "--vertex=Zn2", "--steps=2", stdin=CYANIDE)
    assert "12 vertices at distance 2, and 17 within it\nFrom vertex Zn2" in run.stdout
    assert re.search(r"\bS\b", run.stdout)


def test_a_crystal_is_not_drawn_as_its_mirror_image():
    leaning = "CRYSTAL\nGROUP p1\nCELL 1 1 60\nNODE 1 4 0 0\nEDGE 1 1 0\nEDGE 1 0 1\nEND"
    edges = segments(drawn(Net.parse(leaning), steps=1), "edges")
    slopes = [(y1 - y0) / (x1 - x0) for (x0, y0), (x1, y1) in edges]
    assert min(slopes) == pytest.approx(-(3**0.5), rel=0.01)  # On a page, y runs downwards.


def test_a_picture_has_the_width_that_is_asked_for(tmp_path):
    for name in ("a.png", "a.gif", "a.svg"):
        assert (
            tilewalk("draw", "dia", "--steps=2", "--size=333", "-o", tmp_path / name).returncode
            == 0
        )
    assert {Image.open(tmp_path / name).width for name in ("a.png", "a.gif")} == {333}
    assert 'width="333"' in (tmp_path / "a.svg").read_text()[:100]


@pytest.mark.parametrize(("view", "spots"), [("0,0,1", 5), ("[110]", 5), ("1,-1,1", 7), ("100", 5)])
def test_a_net_is_seen_from_the_direction_that_is_asked_for(view, spots, tmp_path):
    """Some of the seven vertices round one of the cubic net hide others."""
    tilewalk("draw", "pcu", "--steps=1", "--view", view, "-o", tmp_path / "a.svg")
    halos = re.findall(
        r'"halo"[^>]*><circle cx="(.*?)" cy="(.*?)"', (tmp_path / "a.svg").read_text()
    )
    assert (len(halos), len({*halos})) == (7, spots)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("kagome --view 0,0,1", "drawn flat"),
        ("dia --view 0,0,0", "not all 0"),
        ("dia --view 1,2", "three whole numbers"),
        ("dia --size 500", "SVG, PNG or GIF"),
        ("dia --size 99999 -o a.png", "6,000"),
    ],
)
def test_a_size_or_a_view_that_cannot_be_had_is_refused(words, cause, tmp_path):
    run = tilewalk("draw", *words.split(), cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr
