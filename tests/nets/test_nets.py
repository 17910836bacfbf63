import pickle
from collections import Counter
from random import Random
from xml.etree import ElementTree

import oracles
import pytest
import sympy
from helpers import HONEYCOMB, block, gardens, json_lines, random_edges, tilewalk
from hypothesis import given, settings

from tilewalk import (
    Garden,
    LimitError,
    MapError,
    Net,
    coordination,
    generate_garden,
    growth_law,
    picture,
)
from tilewalk.nets.catalog.built_in import TILINGS

X, N = sympy.symbols("x n")


def assert_formula_holds(formula, terms):
    """Everything that it says, and that nothing less would do."""
    d, start = formula.denominator, formula.recurrence_from
    product = [sum(c * terms[n - k] for k, c in enumerate(d[: n + 1])) for n in range(len(terms))]
    assert product == ([*formula.numerator] + [0] * len(terms))[: len(terms)] and d[0] == 1
    if len(terms) < start + 4 * formula.period + 2:
        return

    def recurs(n):
        return terms[n] == sum(c * terms[n - 1 - k] for k, c in enumerate(formula.recurrence))

    assert all(map(recurs, range(start, len(terms))))
    assert start == len(formula.recurrence) or not recurs(start - 1)

    def is_polynomial(n, p):
        return terms[n + 3 * p] - 3 * terms[n + 2 * p] + 3 * terms[n + p] == terms[n]

    def from_here(first, p):
        return all(is_polynomial(n, p) for n in range(first, len(terms) - 3 * p))

    assert from_here(formula.holds_from, formula.period)
    assert not formula.holds_from or not from_here(formula.holds_from - 1, formula.period)
    assert not any(from_here(formula.holds_from, p) for p in sympy.divisors(formula.period)[:-1])
    for n in range(formula.holds_from, formula.holds_from + 2 * len(formula.closed_forms)):
        assert sympy.sympify(formula.closed_forms[n % formula.period]).subs(N, n) == terms[n]


def assert_lowest_terms(formula):
    top, bottom = (sympy.Poly(p[::-1], X) for p in (formula.numerator, formula.denominator))
    assert sympy.gcd(top, bottom).degree() == 0
    written = sympy.fraction(sympy.sympify(formula.text))
    assert sympy.Poly(written[0], X) * bottom == sympy.Poly(written[1], X) * top


@pytest.mark.parametrize("seed", range(60))
def test_random_nets_against_a_plain_search(seed):
    edges = random_edges(Random(seed))
    sequence = coordination(Net.from_edges(edges), edges[0][0], max_seconds=100)
    terms, formula = oracles.rings(edges, edges[0][0], 45), sequence.formula()
    assert sequence.terms(45) == terms == [sequence.at(n) for n in range(45)]
    assert sequence.within(44) == sum(terms)
    assert_formula_holds(
        formula, sequence.terms(max(45, formula.recurrence_from + 5 * formula.period))
    )
    assert_lowest_terms(formula)


@pytest.mark.slow
@pytest.mark.parametrize(
    "edges",
    [
        [(2, 2, 1, -1), (1, 1, 1, 0), (2, 3, 1, -1), (1, 2, 1, 0), (2, 3, -1, 0)],
        [(1, 1, 1, 0), (1, 1, 0, 2), (1, 2, 0, 0), (2, 2, 1, 1), (2, 2, 2, 0)],
        [(3, 1, 0, 0), (1, 2, -1, 0), (3, 3, -1, 1), (1, 1, 1, 1), (3, 3, 1, 0), (2, 3, -1, -1)],
        [
            (2, 2, 0, 1),
            (3, 3, 0, 1),
            (1, 2, 1, -1),
            (4, 2, -1, 1),
            (3, 2, 0, 1),
            (1, 1, 1, -1),
            (4, 3, 1, -1),
        ],
    ],
)
def test_edges_that_cross(edges):
    assert coordination(Net.from_edges(edges), 1, max_seconds=100).terms(120) == oracles.rings(
        edges, 1, 120
    )


@pytest.mark.parametrize(
    "text",
    [
        "7 7 -1 -1, 5 5 0 1, 3 6 -1 1, 7 6 -1 0, 1 5 -1 -1, 7 5 0 -1, 1 3 0 -1, 4 3 0 0, 2 6 0 1, "
        "2 3 0 1",
        "7 5 1 0, 7 7 1 1, 3 1 0 1, 8 3 1 -1, 5 8 -1 -1, 8 1 -1 1, 5 8 0 1, 6 9 1 -1, 1 6 0 1, "
        "9 6 1 -1, 5 4 -1 0, 4 7 -1 -1, 8 4 -1 0, 1 4 -1 1, 7 6 1 -1",
    ],
    ids=["one ray", "two rays"],
)
def test_walks_that_stray_far_from_their_cones(text):
    net = Net.parse(text.replace(", ", "\n"))
    found = coordination(net, "7", max_memory=16 << 20, max_seconds=100)
    assert found.terms(50) == oracles.rings(net.edges, "7", 50)


def test_a_net_that_needs_rays_between_its_polygons_corners():
    """Multiples of the corners alone would use up the memory without a proof."""
    edges = [(2, 2, -1, -1), (2, 1, 1, -1), (1, 1, 1, -1), (2, 2, -1, 0)]
    for vertex in (1, 2):
        found = coordination(Net.from_edges(edges), vertex, max_memory=4 << 20, max_seconds=100)
        assert found.terms(80) == oracles.rings(edges, vertex, 80)


@settings(max_examples=30)
@given(gardens)
def test_a_garden_and_its_own_net_agree(garden):
    law, sequence = growth_law(garden), coordination(Net.from_garden(garden), max_seconds=100)
    assert (sequence.rank, sequence.formula()) == (law.rank, law.formula())
    assert sequence.at(10**40) == law(10**40) - law(10**40 - 2) or not law(1)
    assert_formula_holds(law.formula(), law.terms(400))
    assert_formula_holds(law.count_formula(), [law(n) for n in range(400)])
    if len(law.formula().denominator) < 60 > len(law.formula().numerator):
        assert_lowest_terms(law.count_formula())


@pytest.mark.parametrize("symbol", TILINGS)
def test_each_uniform_tiling_has_its_polygons_at_every_vertex(symbol):
    """Walk round each face, turning as sharply as the layout allows."""
    net, names = Net.named(symbol), TILINGS[symbol][0]
    polygons = sorted(
        int(n) for name in names if name.replace(".", "").isdigit() for n in name.split(".")
    )
    assert all(
        oracles.faces(net.edges, net.geometry, vertex) == polygons for vertex in net.vertices
    )
    assert {Net.named(name.upper().replace(" ", "-")) for name in names} == {net}


@pytest.mark.parametrize(
    ("moves", "terms"),
    [
        ("knight", [1, 8, 32, 68, 96, 120, 148]),
        ("king", [1, 8, 16, 24]),
        ("hex", [1, 6, 12]),
        ("1,2 2,1", [1, 4, 8]),
        ([(0, 3)], [1, 2, 2]),
    ],
)
def test_moves(moves, terms):
    for text in ("S", "..\n.S\n.."):
        assert (
            coordination(Net.from_garden(Garden.parse(text), moves=moves)).terms(len(terms))
            == terms
        )


@pytest.mark.parametrize("seed", range(12))
def test_a_plane_nets_rays_run_anticlockwise_as_a_gardens_do(seed):
    garden = generate_garden(family="corridor" if seed > 8 else "scatter", size=(7, 9), seed=seed)
    assert coordination(Net.from_garden(garden)).rays == growth_law(garden).rays


def test_moves_leap_over_rocks_and_never_onto_them():
    net = Net.from_garden(Garden.parse("#.#\nS#."), moves="0,2")
    assert (net.vertex, net.vertices) == ("1,0", ("0,1", "1,0", "1,2"))
    assert (coordination(net).terms(3), coordination(net, "0,1").terms(2)) == ([1, 1, 0], [1, 0])


@pytest.mark.parametrize(
    ("moves", "offsets"),
    [("hex", [(1, 0), (0, 1), (1, 1)]), ("[(1, 2); (0, -1)]", [(1, 2), (0, -1)])],
)
def test_moves_that_differ_from_their_mirror_image(moves, offsets):
    """Each edge is one move long in the picture, and the counts are a plain search's."""
    rows = ["#..#.", ".S#..", "...#."]
    net = Net.from_garden(Garden.parse("\n".join(rows)), moves=moves)
    seen, front, rings = set(), {(1, 1)}, []
    while len(rings) < 15:
        rings.append(len(front))
        seen |= front
        reach = {(r + k * y, c + k * x) for r, c in front for y, x in offsets for k in (1, -1)}
        front = {(r, c) for r, c in reach - seen if rows[r % 3][c % 5] != "#"}
    assert (net.name, coordination(net).terms(15)) == (moves, rings)
    one, other = (complex(*side) for side in net.geometry[0])
    place = {name: complex(*point) for name, point in net.geometry[1].items()}
    lengths = {abs(place[b] + x * one + y * other - place[a]) for a, b, x, y in net.edges}
    assert {round(length**2, 9) for length in lengths} == ({1} if moves == "hex" else {1, 5})


@pytest.mark.parametrize("moves", ["queen", "1,2 2", "0,0 1,0", "", [], [(0, 0)]])
def test_moves_that_are_none(moves):
    with pytest.raises(MapError, match="moves are rook, king, knight, hex, or offsets"):
        Net.from_garden(Garden.parse("S"), moves=moves)


def test_the_limits_on_edges_are_exact(monkeypatch):
    monkeypatch.setattr("tilewalk.crystals.net_data.MOST_EDGES", 4)
    assert len(Net.from_garden(Garden.parse("S#\n.#\n##"), moves="1,0 2,0").edges) == 2
    with pytest.raises(LimitError, match="has 6 edges, and the limit is 4"):
        Net.from_garden(Garden.parse("S#\n.#\n#."))
    with pytest.raises(LimitError, match="edge 2: .* at most 10,000 cells"):
        Net.from_edges([(1, 1, 10_000, 0), (1, 1, 0, -10_001)])


def test_the_first_vertex_is_the_least_number():
    assert Net.from_edges([(10, 9, 0, 0), (100, 9, 0, 0)]).vertices == ("9", "10", "100")
    assert Net.named("Kagomé tiling").vertices == ("1", "2", "3")


def test_other_refusals():
    net = Net.named("hcb")
    for work in (
        lambda: Net.named("x"),
        lambda: coordination(net, 9),
        lambda: Net.from_edges([(1, 2, 3)]),
        lambda: picture(net, tiled=True),
    ):
        with pytest.raises(MapError):
            work()
    with pytest.raises(LimitError):
        Net.from_edges([(1, 1, 10**9, 0)])
    assert pickle.loads(pickle.dumps(coordination(net))).at(10**20) == 3 * 10**20


def test_each_distinct_sequence_once_for_every_kind_of_part():
    edges = [*HONEYCOMB, (3, 3, 2, 2), (4, 5, 7, 0), (5, 6, 0, 0)]
    lines = json_lines(
        tilewalk("net", "--json", "--terms=4", "--steps=1e30", stdin=block("m", edges))
    )
    assert [(n["vertices"], n["rank"], n["terms"], len(n["rays"])) for n in lines] == [
        (["1", "2"], 2, [1, 3, 6, 9], 6),
        (["3"], 1, [1, 2, 2, 2], 2),
        (["4", "6"], 0, [1, 1, 1, 0], 0),
        (["5"], 0, [1, 2, 0, 0], 0),
    ]
    assert (lines[1]["at"], lines[1]["within"]) == ("2", str(2 * 10**30 + 1))
    keys = ("recurrence", "recurrence_from", "period", "holds_from")
    assert [lines[0]["formula"][key] for key in keys] == [[2, -1], "3", "1", "1"]


def test_a_net_with_no_law_does_not_stop_the_rest():
    wide = [(1, 1, 1, 0), (1, 1, 0, 1), (1, 1, 9000, 0), (1, 1, 0, 9000)]
    text = block("wide", wide) + "TILING\nEND\n" + block("h", HONEYCOMB)
    run = tilewalk("net", "--json", "--max-memory=10M", stdin=text)
    assert [(n["net"], "formula" in n) for n in json_lines(run)] == [("wide", False), ("h", True)]
    assert run.returncode == 3 and run.stderr.count("skipped") == 1


def test_the_commands_text():
    assert (
        "(1 + 4*x + 6*x^2 + 6*x^3 + 3*x^4 - 2*x^5)/((1 - x)^2*(1 + x)^2)"
        in tilewalk("net", "kagome").stdout
    )
    lines = tilewalk("net", "--moves=king", "--terms=3", stdin="S").stdout.splitlines()
    assert [line for line in lines if line[0] != "#"] == ["0 1", "1 8", "2 16"]
    assert (
        tilewalk("law", "--formula", "-q", stdin="S").stdout
        == "(1 + 2*x + x^2)/(1 - x)^2\n(1 + x)/(1 - x)^3\n"
    )
    (line,) = json_lines(tilewalk("law", "--formula", "--json", stdin="S#\n##"))
    assert line["formula"]["text"] == line["count_formula"]["text"] == "1"


@pytest.mark.parametrize("net", [Net.named("kgm"), Net.from_edges([*HONEYCOMB, (1, 3, 0, 0)])])
def test_a_picture_has_each_vertex_at_its_distance(net, tmp_path):
    root = ElementTree.fromstring(picture(net, steps=5)._repr_svg_())
    rings = [len(ring) for ring in root.findall(".//{*}g[@class='shell']")]
    assert [1, *rings[::-1]] == oracles.rings(net.edges, "1", 6)
    places = Counter(
        (dot.get("cx"), dot.get("cy")) for dot in root.findall(".//{*}g[@class='shell']/*")
    )
    assert max(places.values()) == 1 and root.find(".//{*}path[@class='polygon']") is not None
    assert tilewalk("draw", "-o", tmp_path / "a.html", stdin=block("h", net.edges)).returncode == 0


def test_a_sequence_keeps_to_the_limits_it_was_given():
    net, stages = Net.named("kgm"), []
    sequence = coordination(net, progress=lambda *now: stages.append(now), max_memory=1 << 20)
    assert stages and sequence.terms(0) == []
    for limit, work in (
        ("max_memory", lambda: sequence.terms(10**5)),
        ("max_memory", lambda: coordination(net, max_memory=1)),
        ("max_seconds", lambda: coordination(net, max_seconds=1e-9)),
    ):
        with pytest.raises(LimitError, match=limit):
            work()
