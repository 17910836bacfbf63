"""Square layers of carbon chains, which are threaded through each other in known ways."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest
from cifs import GRAPHITE, in_p1, rewritten
from helpers import json_lines, tilewalk

from tilewalk import Net, identify, same_net
from tilewalk.crystals import entanglement

SIDE = 30


def layer(corner, along_x, along_y, axes=(0, 1, 2)):
    """Each of a cell's two edges passes through these heights, at equal steps."""
    points = [np.zeros(3)]
    for axis, heights in enumerate((along_x, along_y)):
        path = np.zeros((len(heights) + 2, 3))
        path[:, axis], path[1:-1, 2] = np.linspace(0, SIDE, len(path)), heights
        for a, b in pairwise(path):
            points += [*np.linspace(a, b, round(np.linalg.norm(b - a) / 1.45) + 1)[1:]]
        points.pop()
    return [point[[*axes]] + corner for point in points]


def crystal(height, *layers):
    cell = [SIDE, SIDE, height]
    return in_p1(np.diag(cell), [("C", *(x / cell % 1).round(6)) for own in layers for x in own])


def shifted(count, along_x, along_y, rise=0):
    """So many copies of one layer, spread evenly along the diagonal."""
    step = np.array([SIDE / count, SIDE / count, rise])
    return [layer(n * step, along_x, along_y) for n in range(count)]


CASES = {
    "stacked": (crystal(8, *shifted(2, [0], [0], 4)), False),
    # Each edge crosses the other layer's once, and both of the first layer's pass over.
    "interdigitated": (crystal(16, *shifted(3, [3, -3], [3, -3])[:2]), False),
    "nested": (crystal(4, layer([0, 0, 0], [6], [-6])), False),
    "interwoven in pairs": (crystal(16, *shifted(2, [3], [-3])), True),
    "polycatenated in parallel": (crystal(16, *shifted(2, [6], [-6], 8)), True),
    "inclined": (
        crystal(SIDE, layer([0, 0, 0], [0], [0]), layer([15, 15, 15], [0], [0], (0, 2, 1))),
        True,
    ),
    # Each of three layers lies over the next, so no two are linked, and none can be lifted off.
    "Borromean": (crystal(16, *shifted(3, [3, -3], [3, -3])), None),
}


@pytest.mark.parametrize("case", CASES)
def test_each_kind_in_any_cell(case):
    text, expected = CASES[case]
    rng = Random(case)
    for each in text, rewritten(text, rng), rewritten(text, rng, (2, 1, 2)):
        (part,) = identify(Net.parse(each, nodes="units"))
        assert (part.names, part.entangled) == (("sql",), expected)
        assert ("inclined" in part.sentence) == (case == "inclined")


def test_only_a_crystals_layers_are_judged():
    assert identify(Net.parse(GRAPHITE))[0].entangled is False
    assert identify(Net.named("hcb"))[0].entangled is None


def test_past_its_limit_it_is_unknown(monkeypatch):
    monkeypatch.setattr(entanglement, "_MOST_TESTS", 3)
    (part,) = identify(Net.parse(CASES["inclined"][0], nodes="units"))
    assert (part.names, part.entangled) == (("sql",), None) and part.framework_key


def test_entangled_layers_are_the_same_net_but_another_compound(tmp_path):
    files = []
    for case in "stacked", "inclined":
        files.append(tmp_path / f"{case}.cif")
        files[-1].write_text(CASES[case][0])
    assert same_net(*(Net.read(file, nodes="units") for file in files))
    (line,) = json_lines(tilewalk("same", *files, "--nodes", "units", "--json"))
    assert len({*line["framework_keys"]}) == 1 and line["same_compound"] is False
    table = tilewalk("name", *files, "--nodes", "units").stdout
    assert "inclined: the layers are catenated" in table and "same compound" not in table
