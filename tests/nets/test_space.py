"""Nets in space, from their edges to what is printed."""

import pickle
from fractions import Fraction
from itertools import product
from random import Random

import oracles
import pytest
from helpers import block, json_lines, random_edges, random_space_edges, tilewalk

from tilewalk import LimitError, Net, coordination
from tilewalk.nets import survey
from tilewalk.nets.catalog.built_in import CRYSTALS

CUBIC = [(1, 1, 1, 0, 0), (1, 1, 0, 1, 0), (1, 1, 0, 0, 1)]
# A cubic net with a dead end on each vertex, and one of two edges on each of those.
SPIKY = [*CUBIC, (1, 2, 0, 0, 0), (2, 3, 0, 0, 0), (2, 4, 0, 0, 0)]


def lines_for(edges, *flags):
    return json_lines(tilewalk("net", "--json", *flags, stdin=block("n", edges)))


def leading_coefficient(sequence, period):
    """That of within(n), from its differences a period apart."""
    values = [sequence.within(10**9 + k * period) for k in range(sequence.rank + 1)]
    for k in range(1, sequence.rank + 1):
        values = [Fraction(b - a, k * period) for a, b in zip(values, values[1:], strict=False)]
    return values[0]


@pytest.mark.parametrize(
    "seed", [*range(25), *(pytest.param(n, marks=pytest.mark.slow) for n in range(25, 140))]
)
def test_random_nets_against_a_plain_search(seed):
    edges = random_space_edges(Random(seed))
    net, start = Net.from_edges(edges), edges[0][0]
    sequence, terms = coordination(net, start), oracles.rings(edges, start, 20)
    assert sequence.terms(20) == terms == [sequence.at(n) for n in range(20)]
    assert sequence.within(19) == sum(terms)
    assert net.density(start) == leading_coefficient(sequence, sequence.formula().period)
    cum10s = [sum(oracles.rings(edges, int(name), 11)) for name in net.vertices]
    assert net.td10() == Fraction(sum(cum10s), len(cum10s))


@pytest.mark.parametrize("seed", range(30))
def test_a_plane_net_tilted_into_space_keeps_its_law(seed):
    edges = random_edges(Random(seed))
    plane = Net.from_edges(edges)
    tilted = Net.from_edges([(a, b, x, x + y, 2 * y) for a, b, x, y in edges])
    flat, solid = coordination(plane, max_seconds=100), coordination(tilted)
    assert (solid.rank, solid.formula()) == (flat.rank, flat.formula())
    assert (solid.at(10**40), solid.within(10**1000)) == (flat.at(10**40), flat.within(10**1000))
    assert (tilted.td10(), tilted.density()) == (plane.td10(), plane.density())

    def velocities(rays, place):
        return {tuple(Fraction(x, ray.steps) for x in place(*ray.copies)) for ray in rays}

    wanted = velocities(flat.rays, lambda x, y: (x, x + y, 2 * y))
    assert velocities(solid.rays, lambda *shift: shift) == wanted


# The first terms and TD10 of the nets that have these symbols in RCSR.
@pytest.mark.parametrize(
    ("symbol", "terms", "td10"),
    [
        ("pcu", [1, 6, 18, 38, 66], 1561),
        ("bcu", [1, 8, 26, 56, 98], 2331),
        ("fcu", [1, 12, 42, 92, 162], 3871),
        ("dia", [1, 4, 12, 24, 42], 981),
        ("lon", [1, 4, 12, 25, 44], 1027),
        ("srs", [1, 3, 6, 12, 24], 530),
        ("nbo", [1, 4, 12, 28, 50], 1169),
        ("qtz", [1, 4, 12, 30, 52], 1231),
        ("sod", [1, 4, 10, 20, 34], 791),
    ],
)
def test_the_built_in_nets(symbol, terms, td10):
    net = Net.named(symbol)
    assert {Net.named(name.title()) for name in CRYSTALS[symbol][0]} == {net}
    (line,) = json_lines(tilewalk("net", symbol, "--json", "--terms=16"))
    assert (line["terms"][:5], line["td10"], line["cum10"]) == (terms, td10, td10)
    assert line["terms"] == oracles.rings(net.edges, "1", 16)
    assert (line["dimension"], line["copies"], line["multiplicity"]) == (3, 1, len(net.vertices))


@pytest.mark.parametrize("axis", range(3))
def test_td10_tells_apart_places_that_differ_along_one_axis(axis):
    edges = [(1, 1, *(k * (n == axis) for n in range(3))) for k in (1, 37, 700, 9001)]
    assert Net.from_edges(edges).td10() == sum(oracles.rings(edges, 1, 11))


def enlarged(edges, sides, random):
    """The same net in a larger, skew cell, with its vertices moved to other cells at random."""
    homes, found = {}, []
    for (a, b, *shift), place in product(edges, product(*map(range, sides))):
        moved = [divmod(x + h, side) for x, h, side in zip(place, shift, sides, strict=True)]
        ends = f"{a}{place}", f"{b}{tuple(rest for _, rest in moved)}"
        near, far = (homes.setdefault(end, [random.randint(-3, 3) for _ in sides]) for end in ends)
        x, y, z = (k + there - here for (k, _), here, there in zip(moved, near, far, strict=True))
        found.append((*ends, x + 5 * y, y - 7 * z, z))
    return found


@pytest.mark.parametrize("symbol", ["dia", "qtz", "srs"])
def test_the_cell_that_a_net_is_given_in_does_not_matter(symbol):
    net = Net.named(symbol)
    other = Net.from_edges(enlarged(net.edges, (2, 1, 3), Random(0)))
    assert coordination(other).formula() == coordination(net).formula()
    assert (other.density(), other.td10()) == (net.density(), net.td10())
    certificate = coordination(other).certificate()
    assert len(certificate["patterns"][0]) == len(net.vertices)


def test_rays_are_in_the_given_cells():
    rays = coordination(Net.from_edges([(1, 2, 0, 0, 0), (2, 1, 1, 1, 0)])).rays
    assert [(ray.copies, ray.steps) for ray in rays] == [((1, 1, 0), 2), ((-1, -1, 0), 2)]


@pytest.mark.parametrize(("name", "proofs"), [("sod", 1), ("fxt", 1), ("spiky", 4)])
def test_one_vertex_of_each_orbit_is_proved(name, proofs, monkeypatch):
    """Two dead ends at one place look alike, but only their proofs show that they are."""
    calls, proven = [], survey.proven
    monkeypatch.setattr(survey, "proven", lambda *given: calls.append(1) or proven(*given))
    edges = SPIKY if name == "spiky" else Net.named(name).edges
    lines = lines_for(edges)
    assert len(calls) <= proofs
    assert sum(line["multiplicity"] for line in lines) == len(Net.from_edges(edges).vertices)


@pytest.mark.parametrize("make", [random_edges, random_space_edges])
@pytest.mark.parametrize("seed", range(200, 215))
def test_every_vertex_is_listed_under_its_own_sequence(make, seed):
    edges = make(Random(seed))
    for line in lines_for(edges, "--terms=11", "--max-seconds=100"):
        assert line["multiplicity"] == len(line["vertices"]) and line["cum10"] == sum(line["terms"])
        for name in line["vertices"]:
            assert line["terms"] == oracles.rings(edges, int(name), 11)


def test_layers_rods_molecules_and_interpenetrating_nets_are_named():
    doubled = [(1, 1, 1, 1, 0), (1, 1, 0, 1, 1), (1, 1, 1, 0, 1)]
    edges = [*doubled, (2, 2, 1, 0, 0), (2, 2, 0, 1, 1), (3, 4, 0, 0, 1), (4, 3, 0, 0, 0)]
    edges += [(5, 6, 1, 1, 1), (6, 7, 0, 0, 0)]
    assert [(n["rank"], n["copies"], n["density"]) for n in lines_for(edges)] == [
        (3, 2, "4/3"),
        (2, None, "2"),
        (1, None, "2"),
        (0, None, "3"),
        (0, None, "3"),
    ]
    text = tilewalk("net", stdin=block("n", edges)).stdout
    assert "which form 2 interpenetrating nets, layers, rods and molecules" in text
    assert "2, from vertex 2 or 3" in text


def test_several_sequences_lead_with_a_table_and_fold_away_the_rest(monkeypatch):
    monkeypatch.setattr("tilewalk.nets.report.summary._LONG_AMONG_OTHERS", 10)
    brief, full = (
        tilewalk("net", *more, stdin=block("n", SPIKY)).stdout for more in ([], ["--full"])
    )
    terms = oracles.rings(SPIKY, 3, 11)
    assert ["3", "2", str(sum(terms)), "proved", *map(str, terms)] in map(
        str.split, brief.split("\n")
    )
    assert "To see 3 long formulas and the rays, add --full." in brief and "G.f." not in brief
    assert (full.count("G.f."), full.count("cells in 1 step")) == (3, 18) and "--full" not in full


def test_a_b_file_has_the_whole_formula_above_it():
    lines = tilewalk("net", "sod", "--terms=40").stdout.splitlines()
    assert [line for line in lines if line[0] != "#"][39] == f"39 {2 * 39**2 + 2}"
    assert any("(1 + x + x^2 + x^3)/(1 - x)^3" in line for line in lines)


@pytest.mark.parametrize("limit", ["--max-seconds=0.000001", "--max-memory=1M"])
def test_a_net_with_no_law_still_gets_its_first_terms_and_figures(limit, monkeypatch):
    monkeypatch.setattr("tilewalk.nets.analysis._SPARE", 100)  # The machine may be busy.
    edges = [*CUBIC, (1, 1, 3000, 0, 0)]
    run = tilewalk("net", "--json", "--terms=13", limit, stdin=block("n", edges))
    (line,), terms = json_lines(run), oracles.rings(edges, 1, 13)
    if "memory" in limit:  # The search for the last terms is too large as well.
        terms = terms[: len(line["terms"])]
    assert run.returncode == 3 and limit.split("=")[0] in run.stderr and "formula" not in line
    assert (line["terms"], line["cum10"], line["td10"]) == (terms, sum(terms[:11]), sum(terms[:11]))
    assert line["density"] == "4000"
    text = tilewalk("net", limit, stdin=block("n", edges)).stdout
    assert "1, 8, 32, 88" in text and "not found within the limits" in text


def test_limits_progress_and_interruption():
    net, stages = Net.named("sod"), set()
    sequence = coordination(net, progress=lambda stage, *_: stages.add(stage))
    assert stages >= {"finding the limit polytope", "folding the cells", "proving"}
    assert pickle.loads(pickle.dumps(sequence)).at(10**20) == 2 * 10**40 + 2

    def interrupt(stage, *_):
        if stage == "proving":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        coordination(net, progress=interrupt)
    for limit in ({"max_memory": 20_000}, {"max_seconds": 1e-9}):
        with pytest.raises(LimitError, match=next(iter(limit))):
            coordination(net, **limit)
    with pytest.raises(LimitError):
        sequence.at(10**1000 + 1)


def test_parts_with_one_sequence_keep_their_own_copies():
    spread = [(2, 2, 2, 0, 0), (2, 2, 0, 1, 0), (2, 2, 0, 0, 1)]
    lines = lines_for([*CUBIC, *spread])
    assert [(x["vertices"], x["copies"], x["multiplicity"]) for x in lines] == [
        (["1"], 1, 1),
        (["2"], 2, 1),
    ]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_a_vertex_gets_the_same_figures_when_it_is_asked_for_alone(seed):
    random = Random(seed)
    edges = (random_space_edges if seed % 2 else random_edges)(random)
    edges += [(a + 10, b + 10, *shift) for a, b, *shift in edges]
    for line in lines_for(edges):
        assert line["multiplicity"] == len(line["vertices"]) > 1
        (alone,) = lines_for(edges, "--vertex", line["vertices"][-1])
        assert (alone["multiplicity"], alone["copies"]) == (line["multiplicity"], line["copies"])


def test_a_vertex_with_the_same_first_terms_is_not_counted():
    """All lie on a line with a dead end now and then, which the first terms do not reach."""

    def multiplicity(size, vertex):
        line = [(n, (n + 1) % size, int(n == size - 1), 0, 0) for n in range(size)]
        return lines_for([*line, (0, size, 0, 0, 0)], f"--vertex={vertex}")[0]["multiplicity"]

    assert (multiplicity(330, 164), multiplicity(330, 165)) == (2, 1)
    assert multiplicity(400, 199) is None  # Too many others look the same for 160 terms.


def test_the_limit_on_time_is_for_the_whole_net(monkeypatch):
    """Each reading of the clock takes a second here, so a law takes over ten."""
    ticks = iter(range(10**9))
    monkeypatch.setattr("tilewalk.core.progress.monotonic", ticks.__next__)
    monkeypatch.setattr("tilewalk.cli.deadline.monotonic", lambda: 0)
    many = [(n, n, *edge[2:]) for n in range(300) for edge in CUBIC]
    lines = lines_for(many, "--max-seconds=500")
    assert "formula" in lines[0] and lines[-1]["terms"] == [1] and lines[-1]["density"] is None
    assert next(ticks) < 2000
