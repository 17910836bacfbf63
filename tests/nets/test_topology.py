"""What a paper states of a net: its vertex symbols, its group and its kinds of vertex and edge."""

import csv
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from cifs import CAGES_FILE, NITRILE_FILE
from disguises import disguised
from helpers import json_lines, tilewalk

from tilewalk import Net, identify
from tilewalk.nets import identifying
from tilewalk.periodic import rings

# From RCSR. Of two groups that are mirror images, we give the lower number.
FACTS = {
    "pcu": (221, (1, 1), "4.4.4.4.4.4.4.4.4.4.4.4.*.*.*"),
    "dia": (227, (1, 1), "6(2).6(2).6(2).6(2).6(2).6(2)"),
    "lon": (194, (1, 2), "6(2).6(2).6(2).6(2).6(2).6(2)"),
    "srs": (214, (1, 1), "10(5).10(5).10(5)"),
    "nbo": (229, (1, 1), "6(2).6(2).6(2).6(2).8(2).8(2)"),
    "qtz": (180, (1, 1), "6.6.6(2).6(2).8(7).8(7)"),
    "sod": (229, (1, 1), "4.4.6.6.6.6"),
    "fcu": (225, (1, 1), None),
    "hcb": (None, (1, 1), "6.6.6"),
    "fes": (None, (1, 2), "4.8.8"),
}


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(identifying, "_VERTEX_SYMBOLS", {})


@pytest.mark.parametrize("name", FACTS)
def test_published_figures_in_any_cell(name):
    (part,) = identify(disguised(Net.named(name), Random(name)))
    group, transitivity, symbol = FACTS[name]
    assert (part.space_group, part.transitivity) == (group, transitivity)
    assert part.vertex_symbols == (symbol and (symbol,))


def smallest_rings(net, longest):
    """By walking every cycle through the first vertex, and testing each pair for a shortcut."""
    ends = {vertex: [] for vertex in net.vertices}
    for a, b, *shift in net.edges:
        ends[a].append((b, shift))
        ends[b].append((a, [-x for x in shift]))

    def around(lift):
        return [(b, tuple(map(sum, zip(lift[1], h, strict=True)))) for b, h in ends[lift[0]]]

    def is_nearer(a, b, steps):
        return steps > 0 and (a == b or any(is_nearer(c, b, steps - 1) for c in around(a)))

    start, found = (net.vertices[0], (0,) * net.dimension), Counter()
    for path in (paths := [[start]]):
        size = len(path)
        if size > 2 and start in around(path[-1]) and path[1] < path[-1]:
            pairs = combinations(range(size), 2)
            if not any(is_nearer(path[i], path[j], min(j - i, size + i - j)) for i, j in pairs):
                found[path[1], path[-1], size] += 1
        paths += [[*path, end] for end in around(path[-1]) if end not in path and size < longest]
    least = {key[:2]: (key[2], n) for key, n in sorted(found.items(), reverse=True)}
    return sorted(least.values())


def rings_in(symbol, longest):
    angles = (x.strip(")").partition("(") for x in symbol.split(".") if x != "*")
    return sorted((int(size), int(n or 1)) for size, _, n in angles if int(size) <= longest)


def test_rings_against_a_walk_of_every_cycle():
    compared = 0
    for seed in range(30):
        rng = Random(seed)
        ends = [*"aaaabbbccc"]
        rng.shuffle(ends)
        edges = [(*ends[n : n + 2], *rng.choices([-1, 0, 1], k=3)) for n in range(0, 10, 2)]
        if any(edge[0] == edge[1] and not any(edge[2:]) for edge in edges):
            continue
        net = Net.from_edges(edges)
        part = next(x for x in identify(net) if any("a" in site for site in x.sites))
        symbols = dict(zip(part.sites, part.vertex_symbols or (), strict=False))
        if symbol := next((text for site, text in symbols.items() if "a" in site), None):
            assert rings_in(symbol, 8) == smallest_rings(net, 8), seed
            compared += bool(rings_in(symbol, 8))
    assert compared > 10


def test_an_odd_cycle_has_a_shortcut_to_either_of_two_opposite_vertices():
    """One angle of a is on a cycle of 7, which is no ring."""
    ends = "ab", "ba", "ac", "ad", "db", "dc", "cd", "cb"
    shifts = (0, 0), (0, 1), (1, 1), (1, 0), (0, 1), (0, 0), (1, 0), (0, 0)
    net = Net.from_edges([(*pair, *shift) for pair, shift in zip(ends, shifts, strict=True)])
    (part,) = identify(net)
    assert {*part.vertex_symbols} == {"4.5.4.*.5.*", "4.5.4.*.5.5"}
    own = next(x for site, x in zip(part.sites, part.vertex_symbols, strict=True) if "a" in site)
    assert rings_in(own, 7) == smallest_rings(net, 7)


def test_a_symbol_past_its_limit_costs_no_other_figure(monkeypatch):
    monkeypatch.setattr(rings, "_MOST_WORK", 10)
    (part,) = identify(Net.named("dia"))
    assert (part.vertex_symbols, part.space_group, part.names) == (None, 227, ("dia",))
    assert "vertex symbol" not in part.sentence and "Fd-3m" in part.sentence


def test_an_unstable_net_has_no_group():
    ladder = [(a, a, *shift) for a in "ab" for shift in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]]
    (part,) = identify(Net.from_edges([*ladder, ("a", "b", 0, 0, 0)]))
    assert part.key and (part.space_group, part.transitivity) == (None, None)


def test_every_format_has_the_figures():
    (line,) = json_lines(tilewalk("name", CAGES_FILE, "--json"))
    symbols = dict(zip(line["point_symbols"], line["vertex_symbols"], strict=True))
    assert symbols == {"4^3.6^3": "4.6.4.6.4.6", "6^6": "6.6.6.6.6.6"}
    assert (line["space_group"], line["transitivity"], line["entangled"]) == (225, [2, 2], None)
    (row,) = csv.DictReader(tilewalk("name", CAGES_FILE, "--csv").stdout.splitlines())
    assert (row["space_group"], row["transitivity"]) == ("225", "[2 2]")
    assert (row["framework_key"], row["sentence"]) == (line["framework_key"], line["sentence"])


def test_the_report_ends_with_a_sentence_for_a_paper():
    last = tilewalk("name", NITRILE_FILE, "--nodes", "units").stdout.splitlines()[-1]
    assert last == (
        "With the building units C₆N₄ and Cu as vertices (the single-node convention), the "
        "structure has the binodal 4-connected net pts, with point symbol 4².8⁴, vertex symbols "
        "4.4.8₂.8₂.8₈.8₈ and 4.4.8₇.8₇.8₇.8₇, maximal symmetry P4₂/mmc (No. 131) and "
        "transitivity [2 1]."
    )
